"""Four agents know one customer by different identifiers, and end up reading each other's entries.

Run it against a running server, with a key that may read and write:

    KITH_API_KEY=... python examples/four_agents.py
"""

import kith_client

# Each agent, the system that it works in, what that system knows of the customer, and what the agent concludes.
PIPELINE = [
    ("qualifier", "website", {"email": "Bo@Acme.test"}, "Enterprise lead with 500 staff"),
    ("receptionist", "phone", {"phone": "(312) 555-0177"}, "Wants a demo before March"),
    ("closer", "crm", {"name": "Bo Chen", "email": "bo@acme.test", "mobile": "+1 312 555 0177"}, "Signed for a year"),
    ("support", "helpdesk", {"phone_number": "312.555.0177"}, "Needs single sign-on set up"),
]

for agent, system, data, conclusion in PIPELINE:
    with kith_client.get_memory(agent_name=agent) as mem:
        customer = mem.resolve(system, "1", data)
        print(f"{agent} knows {', '.join(data)}, and reads:")
        for entry in customer.entries:
            print(f"  {entry.title} ({entry.author})")
        mem.memorize(
            title=conclusion, entry_type="decision", entity_ids=[customer.entity_id], source_id=f"example-{agent}"
        )
