"""The noticer that asks an OpenAI-compatible chat endpoint.

The model only points at sentences. A note's words come from the conversation, through the same rules as the local
noticer's, so a model that a caller has steered has no way to write one.
"""

import asyncio
import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from itertools import groupby
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ConfigDict, TypeAdapter

from kith.core.errors import SetupError
from kith.ml.noticer import prompts
from kith.ml.noticer.candidates import Sentence, batches, in_order, sentences
from kith.ml.noticer.interface import NoticingFailed
from kith.ml.noticing import Cue, Noticed, Turn
from kith.ml.noticing.english import words

T = TypeVar("T")

LINE_BYTES = 1_500
WINDOW_BYTES = 2_500
"""How much of the lines, and of a conversation, goes in one request. It leaves room to reply within 4,000 tokens."""
MAX_REPLY_BYTES = 1_000_000
MAX_RETRY_AFTER = 3600.0

_MOST_BRACKETS = 2_000
_NOT_JSON = "The noticing endpoint's reply is not the JSON that was asked for."


class _Citation(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    line: str
    turn: int
    quote: str


class _Statement(BaseModel):
    sentence: int
    subject: str
    type: str
    object: str
    role: str | None = None


class _CutShort(NoticingFailed):
    """The reply ran out of tokens."""


class _Withheld(NoticingFailed):
    """The server's content filter stopped the reply."""


class _BadRequest(NoticingFailed):
    """How servers refuse a parameter that they do not have."""


class EndpointNoticer:
    """`base_url` is the address before `/chat/completions`, and `timeout` the seconds that one request may take.

    It never retries: the failure says whether and when the job should.
    """

    def __init__(self, base_url: str, model: str, api_key: str | None = None, timeout: float = 60) -> None:
        key = (api_key or "").strip()
        if not (key.isascii() and key.isprintable()):
            raise SetupError("The noticing endpoint's API key holds a character that cannot be sent in a header.")
        self._url = _chat_url(base_url)
        self._model = model
        self._timeout = timeout
        self._structured = True
        self._client = httpx.AsyncClient(headers={"Authorization": f"Bearer {key}"} if key else {}, timeout=None)

    async def prepare(self) -> None:
        """There is nothing to fetch."""

    async def notice(self, lines: Sequence[Cue], turns: Sequence[Turn]) -> list[Noticed]:
        said = await asyncio.to_thread(lambda: list(sentences(turns)))
        chosen = []
        for window in batches(said, WINDOW_BYTES, lambda sentence: sentence.text):
            for some in batches(lines, LINE_BYTES, lambda line: line.text):
                chosen += await self._choose(some, window)
        return in_order(chosen)

    async def sort(self, question: str, answers: Sequence[str], notes: Sequence[str]) -> list[str | None]:
        schema, known = {"type": "string", "enum": [*answers, "Other"]}, {each.casefold(): each for each in answers}
        given: list[str | None] = [None] * len(notes)
        for place, note in enumerate(notes):
            document = {
                "question": question,
                "answers": answers,
                "note": note.encode()[:LINE_BYTES].decode(errors="ignore"),
            }
            with suppress(_Withheld):
                answer = await self._ask(prompts.SORT, document, "answer", schema, TypeAdapter(str))
                given[place] = known.get(answer.casefold())
        return given

    async def relate(
        self, named: Mapping[str, Collection[str]], types: Sequence[str], roles: Sequence[str]
    ) -> list[tuple[str, str, str, str, str | None]]:
        """Given each sentence's names, what it states of them: the sentence, subject, type, object and role."""
        item = _object(
            sentence={"type": "integer"},
            subject={"type": "string"},
            type={"type": "string", "enum": types},
            object={"type": "string"},
            role={"type": "string", "enum": [*roles, ""]},
        )
        found = []
        for some in batches(list(named), LINE_BYTES, str):
            document = {"sentences": [{"id": n, "text": it, "names": list(named[it])} for n, it in enumerate(some)]}
            schema = {"type": "array", "items": item, "maxItems": 4 * len(some)}
            with suppress(_Withheld, _CutShort):
                found += [
                    (text, it.subject, it.type, it.object, it.role if it.role in roles else None)
                    for it in await self._ask(
                        prompts.RELATE, document, "relations", schema, TypeAdapter(list[_Statement])
                    )
                    if (text := dict(enumerate(some)).get(it.sentence)) and {it.subject, it.object} <= set(named[text])
                ]
        return found

    async def close(self) -> None:
        await self._client.aclose()

    async def _choose(self, lines: Sequence[Cue], window: Sequence[Sentence]) -> list[tuple[Sentence, Cue]]:
        """The sentences that are quoted. An unknown line or turn, or words not said there, match none."""
        numbered = {str(number): line for number, line in enumerate(lines, 1)}
        turns = {turn: list(said) for turn, said in groupby(window, lambda sentence: sentence.turn)}
        texts = {turn: " ".join(sentence.text for sentence in said) for turn, said in turns.items()}
        document = {
            "lines": [{"id": number, "about": line.about, "text": line.text} for number, line in numbered.items()],
            "asked_before": window[0].asked,
            "turns": [{"turn": turn, "speaker": turns[turn][0].speaker, "text": text} for turn, text in texts.items()],
        }
        item = _object(
            line={"type": "string", "enum": list(numbered)},
            turn={"type": "integer", "enum": list(turns)},
            quote={"type": "string"},
        )
        schema = {"type": "array", "items": item, "maxItems": len(lines) * len(window)}
        try:
            citations = await self._ask(prompts.NOTICE, document, "notes", schema, TypeAdapter(list[_Citation]))
        except _CutShort:
            if not (half := len(window) // 2):
                raise
            return await self._choose(lines, window[:half]) + await self._choose(lines, window[half:])
        chosen = (
            (sentence, line)
            for each in citations
            if (line := numbered.get(each.line)) and (quote := _plain(each.quote)).strip()
            if quote in _plain(texts.get(each.turn, ""))
            for sentence in turns[each.turn]
            if (text := _plain(sentence.offered(line))).strip() and (quote in text or text in quote)
        )
        return sorted(dict.fromkeys(chosen), key=lambda pair: window.index(pair[0]))

    async def _ask(self, instructions: str, document: object, name: str, schema: object, kind: TypeAdapter[T]) -> T:
        """The value under `name` in the reply. There is no temperature, which reasoning models refuse."""
        messages = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": json.dumps(document, ensure_ascii=False)},
        ]
        request = {"model": self._model, "messages": messages}
        if self._structured:
            wanted = {"name": name, "strict": True, "schema": _object(**{name: schema})}
            with suppress(_BadRequest):
                body = await self._post(request | {"response_format": {"type": "json_schema", "json_schema": wanted}})
                return _read(body, name, kind)
        body = await self._post(request)
        self._structured = False
        return _read(body, name, kind)

    async def _post(self, request: dict[str, Any]) -> bytes:
        body = bytearray()
        try:
            # httpx's own timeout is for each read, which a reply that trickles in never reaches.
            async with asyncio.timeout(self._timeout), self._client.stream("POST", self._url, json=request) as response:
                if not response.is_success:
                    raise _refusal(response)
                async for chunk in response.aiter_bytes():
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES:
                        raise NoticingFailed(f"The noticing endpoint's reply is over {MAX_REPLY_BYTES:,} bytes.")
        except TimeoutError:
            raise NoticingFailed(f"The noticing endpoint did not answer within {self._timeout:g} s.") from None
        except httpx.HTTPError as error:
            raise NoticingFailed(f"The request to the noticing endpoint failed ({type(error).__name__}).") from None
        return bytes(body)


def _chat_url(base_url: str) -> httpx.URL:
    try:
        url = httpx.URL(base_url.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise SetupError("The noticing endpoint must be an http or https address, such as http://localhost:11434/v1.")
    return url.copy_with(path=url.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions")


def _object(**properties: object) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _refusal(response: httpx.Response) -> NoticingFailed:
    """Leaves the body out: servers quote the request and the key in it."""
    status = response.status_code
    message = f"The noticing endpoint answered with status {status}."
    if status in (408, 409, 425, 429) or status >= 500:
        return NoticingFailed(message, retry_after=_seconds(response.headers.get("Retry-After", "")))
    setting = "API key" if status in (401, 403) else "address and model name"
    failure = _BadRequest if status in (400, 422) else NoticingFailed
    return failure(f"{message} Check its {setting}.", retryable=False)


def _seconds(retry_after: str) -> float | None:
    try:
        if retry_after.replace(".", "", 1).isdecimal():
            seconds = float(retry_after)
        else:
            when = parsedate_to_datetime(retry_after)
            seconds = (when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    except (ValueError, OverflowError):
        return None
    return min(max(seconds, 0), MAX_RETRY_AFTER)


def _read(body: bytes, name: str, kind: TypeAdapter[T]) -> T:
    try:
        choice = json.loads(body)["choices"][0]
        if choice.get("finish_reason") == "length":
            raise _CutShort("The noticing endpoint's reply was cut short. Give its model a longer context or reply.")
        if choice.get("finish_reason") == "content_filter":
            raise _Withheld("The noticing endpoint's content filter withheld its reply.", retryable=False)
        if isinstance(text := choice["message"]["content"], list):
            text = "".join(part["text"] for part in text if part["type"] == "text")
        # Models put their reasoning, a code fence or a sentence around the JSON. The last value that fits is meant.
        for value in reversed(list(_values(text.rpartition("</think>")[2]))):
            with suppress(ValueError, KeyError):
                return kind.validate_python(value[name] if isinstance(value, dict) else value)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise NoticingFailed(_NOT_JSON) from None
    raise NoticingFailed(_NOT_JSON)


def _values(text: str) -> Iterator[object]:
    """The outermost objects and lists in a text."""
    end = 0
    for opening in list(re.finditer(r"[{\[]", text))[-_MOST_BRACKETS:]:
        if opening.start() >= end:
            with suppress(ValueError):
                value, end = json.JSONDecoder().raw_decode(text, opening.start())
                yield value


def _plain(text: str) -> str:
    return f" {' '.join(words(text))} "
