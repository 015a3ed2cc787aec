"""Four agents know one customer by different identifiers, and end up reading each other's entries.

Run it against a running server, with a key that may read and write:

    KITH_API_KEY=... python examples/four_agents.py
"""

import os

import httpx

KITH = httpx.Client(
    base_url=os.environ.get("KITH_URL", "http://127.0.0.1:8700"),
    headers={"Authorization": f"Bearer {os.environ['KITH_API_KEY']}"},
    timeout=60,
)

RESOLVE = """mutation ($record: ResolveInput!) {
  resolve(input: $record) { entity { id entries { nodes { title author { name } } } } }
}"""
MEMORIZE = "mutation ($entry: MemorizeInput!) { memorize(input: $entry) { created } }"

# Each agent, the system that it works in, what that system knows of the customer, and what the agent concludes.
PIPELINE = [
    ("qualifier", "website", {"email": "Bo@Acme.test"}, "Enterprise lead with 500 staff"),
    ("receptionist", "phone", {"phone": "(312) 555-0177"}, "Wants a demo before March"),
    ("closer", "crm", {"name": "Bo Chen", "email": "bo@acme.test", "mobile": "+1 312 555 0177"}, "Signed for a year"),
    ("support", "helpdesk", {"phone_number": "312.555.0177"}, "Needs single sign-on set up"),
]


def call(agent, query, **variables):
    answer = KITH.post(
        "/graphql", json={"query": query, "variables": variables}, headers={"X-Kith-Agent": agent}
    ).json()
    if "errors" in answer:
        raise SystemExit(answer["errors"][0]["message"])
    return answer["data"]


for agent, system, data, conclusion in PIPELINE:
    customer = call(agent, RESOLVE, record={"sourceName": system, "externalId": "1", "data": data})["resolve"]["entity"]
    print(f"{agent} knows {', '.join(data)}, and reads:")
    for entry in customer["entries"]["nodes"]:
        print(f"  {entry['title']} ({entry['author']['name']})")
    entry = {"type": "DECISION", "title": conclusion, "entityIds": [customer["id"]], "sourceId": f"example-{agent}"}
    call(agent, MEMORIZE, entry=entry)
