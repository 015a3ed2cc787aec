"""The address of every screen of the dashboard but an erasure's receipt, in the demo organization."""

from urllib.parse import quote

SETTLED = "main:has(h1, .state):not(:has([aria-busy]))"
"""Matches once every part of a screen has its data."""


async def maya(ask):
    """The entity of the demo's best-known customer."""
    return (await ask('{ entities(q: "Maya Okafor") { nodes { id } } }'))["nodes"][0]["id"]


async def addresses(ask):
    """`ask` sends a query with the demo's key, and returns its root field."""
    entry = await ask("{ entries(first: 1, filter: {statuses: [SUPERSEDED]}) { nodes { id } } }")
    conversation = await ask('{ conversations(filter: {sessionKey: "call-1001"}) { nodes { id } } }')
    lines = (await ask('{ agent(name: "front-desk") { lines { id question } } }'))["lines"]
    counted, person = next(line["id"] for line in lines if line["question"]), await maya(ask)
    school = (await ask('{ entities(q: "Fernhill School") { nodes { id } } }'))["nodes"][0]["id"]
    screens = {
        "overview": "",
        "entries": "search",
        "search": "search?q=wheel+rims+recalled",
        "relation search": "search?q=where+does+Maya+Okafor+work",
        "briefing": f"search?q=how+far+does+she+ride&entity={person}&agent=front-desk",
        "entry": f"entries/{entry['nodes'][0]['id']}",
        "entities": "entities",
        "entity search": "entities?q=okafor",
        "entity": f"entities/{person}",
        "archived": f"entities/{person}?status=ARCHIVED",
        "facts": f"entities/{person}/facts",
        "relations": f"entities/{person}/relations",
        "path": f"entities/{person}/relations?goal={school}&depth=3",
        "notes and calls": f"entities/{person}/notes",
        "reviews": "reviews",
        "agents": "agents",
        "lines": "agents/front-desk",
        "tally": f"agents/front-desk/tallies/{counted}?answer=A+friend",
        "notes": "agents/front-desk/notes",
        "sheets": "agents/front-desk/sheets",
        "sheet": f"agents/front-desk/sheets/{quote('+15035550111')}",
        "conversations": "agents/front-desk/conversations",
        "conversation": f"conversations/{conversation['nodes'][0]['id']}",
        "pages": "pages?folder=handbook&key=service-prices",
        "page search": "pages?q=service+prices",
        "revision": "pages?folder=handbook&key=service-prices&version=1",
        "keys": "keys",
        "audit": "audit",
        "explorer": "explorer",
    }
    return {name: f"/#/{address}" for name, address in screens.items()}
