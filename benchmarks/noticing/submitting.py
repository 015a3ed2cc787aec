"""Leaves labelled calls with a gateway to be noticed."""

from benchmarks.noticing.written import Business
from benchmarks.support.gateway import Client

ADD_LINE = """mutation ($text: String!, $about: LineSubject!) {
  addLine(agent: "listener", text: $text, about: $about) { id }
}"""
ADD = """mutation ($key: String!, $turns: [TurnInput!]!) {
  addConversation(input: {agent: "listener", contactKey: $key}, turns: $turns) { id }
}"""
WAITING = "{ conversations(filter: {noticing: PENDING}, first: 0) { totalCount } }"


async def submit(kith: Client, business: Business) -> list[str]:
    """Each call has a caller of its own. Returns the conversations' ids."""
    for line in business.lines:
        await kith(ADD_LINE, text=line.text, about=line.about.name)
    ids = []
    for number, call in enumerate(business.calls):
        said = [{"speaker": turn.speaker.name, "text": turn.text} for turn in call]
        ids.append((await kith(ADD, key=f"user:{number}", turns=said))["id"])
    return ids


async def waiting(kith: Client) -> int:
    return (await kith(WAITING))["totalCount"]
