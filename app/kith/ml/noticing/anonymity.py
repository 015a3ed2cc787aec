"""Takes a caller's name, number and address out of a business note, which other callers' conversations reread."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from kith.ml.noticing.english import FUNCTION_WORDS, any_word, pattern, tidy, words
from kith.ml.noticing.sentences import gist, is_question, split
from kith.ml.noticing.values import Speaker, Turn

_DIGIT_WORD = r"(?:zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple)"
_STREET = (
    r"(?:street|st|avenue|ave|road|rd|lane|ln|boulevard|blvd|crescent|terrace|highway|hwy|parkway|gardens|mews|alley)"
)
_ALSO_A_WORD = r"(?:drive|dr|court|ct|place|pl|way|close|square|circle|row|hill|grove|park|walk|trail|loop)"
_NAME_PART = r"(?!(?:the|a|to|on|in|at|of|for|and|down|up|from|your|my|minutes?|hours?|miles?|times)\b)[\w'.-]{1,30}"
_CAPITALISED = r"(?-i:[^\W\d_a-zß-ÿ][\w'-]{1,30})"
_UNIT = r"(?:apartment|apt|flat|suite|unit)\.? #?\d{1,5}[a-z]?"
_SHAPES = [
    ("[email]", pattern(r"(?<![\w.+-])[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)*")),
    ("[email]", pattern(r"\b\w{1,30}(?:(?: dot |\.)\w{1,30}){0,3} at \w{1,30}(?:(?: dot \w+)+|\.(?:com|org|net)\b)")),
    (
        "[address]",
        pattern(
            rf"\b(?:{_UNIT},? )?(?:\d{{1,6}}[a-z]?,? (?:{_NAME_PART} ){{1,3}}(?:{_STREET}|{_ALSO_A_WORD})"
            rf"|p\.? ?o\.? box \d+)\b(?:\.?,? {_UNIT})?(?:, {_CAPITALISED}(?: {_CAPITALISED})?(?=[,.]| \d|$)){{0,2}}"
            r"(?:,? (?-i:[A-Z]{2} )?\d{5}(?:-\d{4})?\b)?"
        ),
    ),
    ("[address]", pattern(r"\b[a-z]{1,2}\d[a-z\d]? \d(?!am|pm|st|nd|rd|th)[a-z]{2}\b")),
    (
        "[phone]",
        pattern(
            r"(?<![\w$€£])(?<!\d[.,-])(?!\d{4}-\d\d-\d\d\b|\d\d?[.-]\d\d?[.-]\d{4}\b)[+(]{0,2}\d(?:[ ().-]{0,3}\d){6,}"
        ),
    ),
    ("[phone]", pattern(rf"\b{_DIGIT_WORD}(?:[ ,-]{{1,2}}{_DIGIT_WORD}){{6,}}\b")),
]

_SAYS_NAME = pattern(r"\b(?:my (?:\w+ )?(?:sur)?name(?: is|'s)|(?:the|^) ?name(?: is|'s)|under the name(?: of)?),? ")
_MAY_SAY_NAME = pattern(
    r"(?:\b(?:this is|i am|i'm|it's|it is|call me|i go by|under|regards,?|thanks,)|\b(?:mr|mrs|ms|miss|dr)\.?) "
    rf"(?={_CAPITALISED})|^(?:hi|hello|hey)\W+(?:this is|it's) "
)
_NAME_FIRST = pattern(rf"^({_CAPITALISED}(?: {_CAPITALISED}){{0,2}}) (?:here|speaking|calling)\b")
_GREETS = pattern(
    r"(?:\b(?:hi|hello|thanks|thank you|morning|afternoon|welcome back|sorry|speaking (?:to|with)|is (?:this|that)),?"
    rf"|\b(?:mr|mrs|ms|miss)\.?) (?={_CAPITALISED})"
)
_ASKS_NAME = any_word(r"your (?:\w+ )?(?:sur)?name|(?:what|which|a) name|who(?:'s| is| am i) (?:calling|speaking|this)")
_ASKS_ADDRESS = any_word(r"address|where do you live|post ?code|zip")
_SAYS_ADDRESS = pattern(
    r"\b(?:(?:(?:i|we)(?: live|'m living| stay)|(?:my|our) (?:house|home|flat|apartment)(?: is)?)(?: over)? (?:at|on)"
    r"|(?:my|our) (?:home )?(?:address|post ?code|zip(?: code)?) is) "
    r"(?P<place>.{2,80}?)(?= (?:and|but|so|which|where|is|was|has)\b|[,;!?]|\.(?: |$)|$)"
)
_LEAD_IN = pattern(r"^(?:it's|it is|that's|this is|i'm|i am)(?: at)? ")
_NOT_A_NAME = FUNCTION_WORDS - {"will", "may"} | {"from", "calling", "speaking", "not", "no", "spelled", "spelt"}
_NOT_A_PLACE = _NOT_A_NAME | {"[email]", "[phone]"}
_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr"})
_WORD = re.compile(r"\[\w+\]|[^\W_]+")
_LONGEST_PLACE = 12


class Anonymizer:
    """Knows the names and addresses that the caller gave anywhere in one conversation."""

    def __init__(self, turns: Sequence[Turn] = (), names: Iterable[str] = (), keys: Iterable[str] = ()) -> None:
        self._names = {word for name in names for word in words(name)}
        self._places: set[tuple[str, ...]] = set()
        self._keys = [pattern(rf"(?<!\w){re.escape(key)}(?!\w)") for key in map(_handle, keys) if key]
        asked = ""
        for turn in turns:
            for text in split(turn.text):
                if turn.speaker == Speaker.AGENT:
                    self._names.update(_names_after(_GREETS, text))
                    asked = text if is_question(text) or _ASKS_NAME.search(text) else asked
                elif gist(text):
                    self._listen(text, asked)
                    asked = ""
        self._names -= _TITLES

    def clean(self, text: str) -> str:
        text = tidy(text)
        for sentence in split(text):
            self._listen(sentence, "")
        for marker, shape in _SHAPES:
            text = shape.sub(marker, text)
        for key in self._keys:
            text = key.sub("[contact]", text)
        return re.sub(r"(\[\w+\])(?:[ '-]\1)+", r"\1", "".join(self._without_known(text)))

    def _listen(self, text: str, asked: str) -> None:
        answer = _LEAD_IN.sub("", gist(text))
        self._names.update(_names_after(_SAYS_NAME, text), _names_after(_MAY_SAY_NAME, text))
        if first := _NAME_FIRST.match(answer):
            self._names.update(_name(first[1]))
        if _ASKS_NAME.search(asked) and not _SAYS_NAME.search(text):
            self._names.update(_name(answer))
        places = [match["place"] for match in _SAYS_ADDRESS.finditer(text)]
        if _ASKS_ADDRESS.search(asked) and not places:
            places = answer.split(",")
        for place in places:
            parts = tuple(_WORD.findall(place.casefold()))[:_LONGEST_PLACE]
            # The street alone points to the caller as well.
            street = parts[1:] if parts and parts[0][0].isdigit() else parts
            self._places.update(known for known in (parts, street) if set(known) - _NOT_A_PLACE)

    def _without_known(self, text: str) -> Iterator[str]:
        found = list(_WORD.finditer(text))
        folded = tuple(word[0].casefold() for word in found)
        done = 0
        for index, word in enumerate(found):
            if word.start() < done:
                continue
            runs = (folded[index : index + size] for size in range(_LONGEST_PLACE, 0, -1))
            if place := next((run for run in runs if run in self._places), None):
                yield text[done : word.start()] + "[address]"
                done = found[index + len(place) - 1].end()
            elif self._is_name(word[0]):
                yield text[done : word.start()] + "[name]"
                done = word.end()
        yield text[done:]

    def _is_name(self, word: str) -> bool:
        # "Will" is a name and "will" is not.
        folded = word.casefold()
        return folded in self._names and not (folded in FUNCTION_WORDS and (word.islower() or len(word) == 1))


def anonymize(
    texts: Iterable[str], turns: Sequence[Turn] = (), *, names: Iterable[str] = (), keys: Iterable[str] = ()
) -> list[str]:
    """The texts with [name], [phone], [email], [address] or [contact] in place of whatever identifies the caller.

    Every phone number, email address and numbered street address goes, whoever it belongs to. So does each word of
    `names`, each contact key in `keys`, and any name or address that the caller gave in `turns` or in the text itself.
    """
    return list(map(Anonymizer(turns, names, keys).clean, texts))


def _handle(key: str) -> str:
    """A contact key as somebody would say it: `user:ann42` is ann42."""
    return key.strip().split(":", 1)[-1]


def _names_after(opening: re.Pattern[str], text: str) -> Iterator[str]:
    for match in opening.finditer(text):
        yield from _name(text[match.end() :])


def _name(text: str) -> list[str]:
    """The words of the name that the text starts with."""
    start = re.split(r"[,;:!?\[]|(?<=\w{4})\.", text, maxsplit=1)[0].split()[:4]
    name = list(takewhile(lambda word: re.split(r"\W", word.casefold())[0] not in _NOT_A_NAME, start))
    while len(name) > 1 and name[0][0].isupper() and not name[-1][0].isupper():
        name.pop()
    return [word for word in words(" ".join(name)) if word.isalpha() and word not in _TITLES]
