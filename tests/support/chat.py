"""A chat endpoint to notice with."""

import asyncio
import json

from aiohttp import web


class ChatEndpoint:
    """An OpenAI-compatible server whose model cites each turn that holds a line's last word.

    It sorts a note into the first answer that it holds, whatever the case. It says that a sentence's first name both
    reports to and works at its last, and a name that is not there.
    """

    def __init__(self):
        self.failures = []
        """Responses to give before any real one."""
        self.related = []
        """The sentences that it was asked for relations in."""
        self.asked = asyncio.Event()
        self.may_answer = asyncio.Event()
        self.may_answer.set()
        self.application = web.Application()
        self.application.router.add_post("/v1/chat/completions", self._complete)

    async def _complete(self, request):
        document = json.loads((await request.json())["messages"][1]["content"])
        self.asked.set()
        await self.may_answer.wait()
        if self.failures:
            return self.failures.pop(0)
        if "answers" in document:
            answer = next((each for each in document["answers"] if each.lower() in document["note"].lower()), "Other")
            return web.json_response({"choices": [{"message": {"content": json.dumps({"answer": answer})}}]})
        if "sentences" in document:
            self.related += (each["text"] for each in document["sentences"])
            stated = [
                {"sentence": each["id"], "subject": each["names"][0], "type": kind, "object": other, "role": ""}
                for each in document["sentences"]
                for kind in ("reports_to", "works_at")
                for other in (each["names"][-1], "Nobody Named")
            ]
            return web.json_response({"choices": [{"message": {"content": json.dumps({"relations": stated})}}]})
        notes = [
            {"line": line["id"], "turn": turn["turn"], "quote": turn["text"]}
            for turn in document["turns"]
            for line in document["lines"]
            if line["text"].split()[-1] in turn["text"]
        ]
        return web.json_response({"choices": [{"message": {"content": json.dumps({"notes": notes})}}]})
