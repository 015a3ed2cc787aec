import asyncio
import json
import os
import pty
import subprocess

import pytest

from harness.gateways import KITH, command, environment
from harness.notebooks import ANN, BO, Notebook

HOSTILE = "[bold]red[/bold] :smile: \x1b[2J\x9b31m\u202e\nmem_forged"


@pytest.fixture
def run(gateway, kith):
    async def ran(*arguments, status=0, **named):
        done = await command(*arguments, KITH_URL=gateway.url, KITH_API_KEY=kith.secret, **named)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout if status == 0 else done.stderr

    return ran


@pytest.fixture
def at_a_terminal(gateway, kith):
    def answered(arguments, answer):
        ours, theirs = pty.openpty()
        os.write(ours, f"{answer}\n".encode())
        env = environment(KITH_URL=gateway.url, KITH_API_KEY=kith.secret)
        try:
            return subprocess.run([KITH, *arguments], env=env, stdin=theirs, capture_output=True, text=True, timeout=60)
        finally:
            os.close(ours)
            os.close(theirs)

    return lambda *arguments, answer: asyncio.to_thread(answered, arguments, answer)


async def test_what_is_memorized_is_searched_and_recalled(run, kith):
    options = ["--title", "Enterprise lead", "--type", "Decision", "--field", "email=bo@acme.test", "--tag", "sales"]
    entry_id = (await run("memorize", "-", *options, stdin="Has 500 staff.", KITH_AGENT_NAME="Zoë")).strip()
    await kith.memorize("The office closes at six.")

    table, hits, recalled, nothing = await asyncio.gather(
        run("search", "big", "company", "--type", "decision"),
        run("search", "enterprise", "--limit", 1, "--json"),
        run("recall", "--field", "Email = Bo@Acme.test", "--json"),
        run("recall", "--user", "nobody"),
    )

    header, row = (line.split(maxsplit=4) for line in table.splitlines())
    assert header[:4] == ["ID", "DATE", "TYPE", "AUTHOR"]
    assert [row[0], *row[2:4], row[4].strip()] == [entry_id, "decision", "Zoë", "Enterprise lead: Has 500 staff."]
    assert [hit["entry"] for hit in json.loads(hits)] == json.loads(recalled)
    assert (json.loads(recalled)[0]["tags"], nothing) == (["sales"], "")


async def test_a_wrong_kind_or_type_is_answered_with_the_right_ones(run):
    kind, type_ = await asyncio.gather(
        run("search", "x", "--kind", "bogus", status=1), run("memorize", "x", "--type", "bogus", status=1)
    )

    assert kind == "kith: --kind must be one of entry, note, turn, page, relation, not bogus.\n"
    assert type_.startswith("kith: --type must be one of decision, ")


async def test_stored_text_reaches_the_terminal_as_text(run, kith):
    await kith.memorize(HOSTILE, author=HOSTILE)
    await Notebook(kith).note(HOSTILE, ANN)

    *tables, as_json = await asyncio.gather(
        run("search", "red"), run("sheet", "(555) 010-1234", "--agent", "desk"), run("search", "red", "--json")
    )

    for table in tables:
        assert "[bold]red[/bold] :smile: �[2J�31m� mem_forged" in table
        assert table.replace("\n", "").isprintable()
    assert as_json.isascii() and json.loads(as_json)[0]["entry"]["content"] == HOSTILE


async def test_a_sheet_holds_every_note_and_the_list_every_person(run, kith):
    notes = [{"agent": "desk", "scope": "PER_CONTACT", "contactKey": ANN, "content": f"Fact {n}"} for n in range(101)]
    await kith.mutate("addNotes", "id", inputs=notes)
    await Notebook(kith).note("Vegan", BO)

    sheet, listed = await asyncio.gather(
        run("sheet", ANN, "--json", KITH_AGENT_NAME="desk"), run("sheet", "--agent", "desk")
    )

    assert len({note["content"] for note in json.loads(sheet)["notes"]}) == 101
    assert [line.split()[:2] for line in listed.splitlines()[1:]] == [[BO, "1"], [ANN, "101"]]


async def test_forgetting_needs_a_yes(run, at_a_terminal, kith):
    desk, other = Notebook(kith), Notebook(kith, "other")
    for notebook in (desk, other):
        await notebook.note("Vegan", ANN)
    kept = await desk.note("Tall", BO)

    piped, declined = await asyncio.gather(
        run("forget", ANN, stdin="y\n", status=1), at_a_terminal("forget", ANN, answer="")
    )
    assert "--yes" in piped
    assert (declined.returncode, "cannot be undone" in declined.stderr) == (1, True)
    assert await other.listed() == ["Vegan"]

    assert (await at_a_terminal("forget", "555 010 1234", answer="y")).stdout == "Deleted notes: 2.\n"
    assert (await desk.listed(), await other.listed()) == (["Tall"], [])
    assert "withdrew any turns" in await run("forget", "--note", kept, "--yes")
    assert await desk.listed() == []


async def test_a_turn_or_a_conversation_that_a_search_found_can_be_forgotten(run, kith):
    desk = Notebook(kith)
    held = await desk.add(ANN, "I keep bees.", "How many hives?", "Which train goes to Ghent?")
    [hit] = json.loads(await run("search", "I keep bees", "--contact", ANN, "--limit", 1, "--json"))

    assert "turns from search: 2" in await run("forget", "--turn", hit["id"], "--yes")
    assert await desk.search("bees") == ["Which train goes to Ghent?"]
    assert "turns from search: 1" in await run("forget", ANN, "--yes")
    assert "conversations: 1" in await run("forget", "--conversation", hit["source"], "--yes")
    assert await kith.query("conversation", "id", id=held) is None


async def test_erasing_says_what_will_go_first(run, at_a_terminal, kith):
    await kith.memorize("Booked a table.", userId="u1")

    dry = json.loads(await run("forget", "user:u1", "--erase", "--dry-run", "--json"))
    assert (dry["entriesDeleted"], await kith.titles()) == (1, ["Booked a table."])

    erased = await at_a_terminal("forget", "user:u1", "--erase", answer="y")
    assert "entries: 1" in erased.stderr
    assert (erased.stdout.startswith("Deleted"), await kith.titles()) == (True, [])


async def test_mistakes_say_what_to_change(run):
    mistakes = {
        ("recall",): "Say whom",
        ("memorize", "x", "--field", "email"): "NAME=VALUE",
        ("memorize", "x", "--type", "rumour"): "preference, not rumour",
        ("forget", ANN, "--dry-run", "--yes"): "need --erase",
        ("forget", ANN, "--erase", "--agent", "desk", "--yes"): "--agent",
    }
    said = await asyncio.gather(*(run(*arguments, status=1) for arguments in mistakes))
    assert [message for message, wanted in zip(said, mistakes.values(), strict=True) if wanted not in message] == []
