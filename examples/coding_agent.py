"""A coding agent records what it finds and decides. The next session searches that before it starts.

Run it against a running server, with a key that may read and write:

    KITH_API_KEY=... python examples/coding_agent.py
"""

import kith_client

PROJECT = "example-shop"

# A `source_id` makes a second run update these entries, and not repeat them.
with kith_client.get_memory(agent_name="coder") as mem:
    mem.memorize(
        "The payment provider resends a webhook after 5 s of silence, and the handler takes 7 s.",
        title="Customers are charged twice",
        entry_type="finding",
        tags=["payments"],
        project=PROJECT,
        source_id="double-charge",
    )
    stopgap = mem.memorize(
        title="Stop double charges by making the webhook handler faster",
        entry_type="decision",
        project=PROJECT,
        source_id="double-charge-stopgap",
    )
    fix = mem.memorize(
        "A unique index on the event id makes a resent webhook harmless, however slow the handler is.",
        title="Stop double charges by storing each webhook's event id",
        entry_type="decision",
        metadata={"files": ["payments/webhooks.py"]},
        project=PROJECT,
        source_id="double-charge-fix",
    )
    mem.entries.set_status(stopgap.id, "superseded", superseded_by=fix.id)

with kith_client.get_memory(agent_name="reviewer") as mem:
    print("What was decided about duplicate payments?")
    for hit in mem.search("duplicate payments", entry_type="decision", project=PROJECT):
        print(f"  {hit.title} ({hit.entry and hit.entry.status})")
    for expert in mem.coordination.experts("payment webhooks", project=PROJECT):
        print(f"Ask {expert.agent}, who has {expert.entry_count} entries on it.")
