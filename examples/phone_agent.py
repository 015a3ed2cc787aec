"""A restaurant's phone agent notices what its lines ask for, rereads it on the next call, and forgets on request.

Run it against a running server, with a key that may read, write and manage:

    KITH_API_KEY=... python examples/phone_agent.py
"""

import asyncio

import kith_client

LINES = ["Their allergies", "Their favourite table"]
FIRST_CALL = [
    {"role": "assistant", "content": "Good evening. How can I help?"},
    {"role": "user", "content": "I have nut allergies."},
    {"role": "user", "content": "My favourite table is the one by the window."},
    {"role": "assistant", "content": "Noted. Which card shall I hold the booking on?"},
    {"role": "user", "content": "It's 4111 1111 1111 1111."},
]


async def main() -> None:
    async with kith_client.get_async_memory(agent_name="example-host") as mem:
        present = [line.text for line in await mem.notebooks.lines()]
        for text in LINES:
            if text not in present:
                await mem.notebooks.add_line(text, about="person")

        call = await mem.conversations.start("(312) 555-0142")
        for message in FIRST_CALL:
            await mem.conversations.say(call.id, message)
        call = await mem.conversations.end(call.id, wait=True)
        print(f"The last turn was stored as: {(await mem.conversations.turns(call.id))[-1].text}")
        print(f"The first call left {len(call.noted)} notes. {call.reason or ''}".strip())

        # The same person, in another spelling of their number.
        call = await mem.conversations.start("whatsapp:+13125550142")
        print("Before the second call, the agent rereads:")
        for content in sorted(note.content for note in call.reread):
            print(f"  {content}")
        await mem.conversations.end(call.id)

        for sheet in await mem.notebooks.sheets("555 0142"):
            print(f"The sheet of {sheet.contact_key} has {sheet.note_count} notes.")
            forgotten = await mem.people.forget(sheet.contact_key)
            print(f"Asked to forget, the agent deletes {forgotten.notes_deleted}.")


asyncio.run(main())
