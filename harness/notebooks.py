"""Short ways to use one agent's notebook."""

from harness.client import Client
from harness.waiting import until

ANN, BO = "+15550101234", "+15550109876"


class Notebook:
    def __init__(self, kith: Client, agent="desk"):
        self.kith = kith
        self.agent = agent

    async def line(self, text, about="PERSON"):
        return (await self.kith.mutate("addLine", "id", agent=self.agent, text=text, about=about))["id"]

    async def note(self, content, contact=None, /, **fields):
        """A business note, or one about `contact`. Returns its id."""
        scope = {"scope": "PER_CONTACT", "contactKey": contact} if contact else {"scope": "AGENT_GLOBAL"}
        given = {"agent": self.agent, "content": content, **scope, **fields}
        return (await self.kith.mutate("addNote", "id", input=given))["id"]

    async def start(self, contact=ANN, /, *said, **fields):
        """A conversation in which the caller has said these things. Returns its id."""
        given = {"agent": self.agent, "contactKey": contact, **fields}
        started = (await self.kith.mutate("startConversation", "id", input=given))["id"]
        if said:
            await self.say(started, *said)
        return started

    async def say(self, conversation, *said):
        turns = [{"speaker": "CONTACT", "text": text} for text in said]
        await self.kith.mutate("addTurns", "id", conversationId=conversation, turns=turns)

    async def add(self, contact=ANN, /, *said, **fields):
        """Hand over a conversation in which the caller and the agent take turns. Returns its id."""
        given = {"agent": self.agent, "contactKey": contact, **fields}
        turns = [{"speaker": ("CONTACT", "AGENT")[place % 2], "text": text} for place, text in enumerate(said)]
        return (await self.kith.mutate("addConversation", "id", input=given, turns=turns))["id"]

    async def search(self, query, contact=ANN, /, select="content", **arguments):
        """One field of each hit."""
        named = {"agent": self.agent, "contactKey": contact} | arguments
        return [hit[select] for hit in await self.kith.query("searchMemory", select, query=query, **named)]

    async def transcript(self, conversation):
        found = await self.kith.query("conversation", "turns { nodes { text } }", id=conversation)
        return [turn["text"] for turn in found["turns"]["nodes"]]

    async def end(self, conversation):
        await self.kith.mutate("endConversation", "id", id=conversation)
        return conversation

    async def reread(self, contact=ANN):
        """What a conversation that starts now rereads."""
        given = {"agent": self.agent, "contactKey": contact}
        return contents((await self.kith.mutate("startConversation", "reread { content }", input=given))["reread"])

    async def listed(self, **filter):
        found = await self.kith.query("notes", "nodes { content }", filter={"agent": self.agent, **filter}, first=100)
        return contents(found["nodes"])

    async def recall(self, query, contact=None, /, **arguments):
        scope = {"scope": "PER_CONTACT", "contactKey": contact} if contact else {"scope": "AGENT_GLOBAL"}
        hits = await self.kith.query(
            "recallNotes", "note { content }", agent=self.agent, query=query, **scope | arguments
        )
        return [hit["note"]["content"] for hit in hits]

    async def sheets(self, **arguments):
        found = await self.kith.query("sheets", "totalCount nodes { contactKey }", agent=self.agent, **arguments)
        assert found["totalCount"] == len(found["nodes"])
        return [node["contactKey"] for node in found["nodes"]]

    async def noticed(self, conversation):
        """The conversation, once its job has finished."""
        selection = "noticing reason attempts noted { id content scope lineText hearsay }"

        async def finished():
            found = await self.kith.query("conversation", selection, id=conversation)
            return found["noticing"] != "PENDING" and found

        return await until(finished, pause=0.05)


def contents(notes):
    return [note["content"] for note in notes]
