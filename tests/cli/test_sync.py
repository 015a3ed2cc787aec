import pytest

from harness.documents import archive, mail, mbox, pdf, word, write
from harness.gateways import command

ANN, BO = "Ann Lee <ann@acme.test>", "Bo Ek <bo@acme.test>"
ASKED = mail(
    "Can the lease start tomorrow?",
    From=ANN,
    To=BO,
    Subject="Lease",
    Message_ID="<1@acme.test>",
    Date="Mon, 2 Mar 2026 23:30:00 -0800",
)
ANSWERED = mail("<p>Yes.</p>", "html", From=BO, To="ann@acme.test", Subject="Re: Lease", References="<1@acme.test>")
SLACK = {
    "users.json": [
        {"id": "U1", "name": "ann", "profile": {"real_name": "Ann Lee", "email": "ann@acme.test"}},
        {"id": "U2", "name": "bo", "profile": {"real_name": "Bo Ek"}},
    ],
    "channels.json": [{"id": "C1", "name": "général"}],
    "groups.json": [{"id": "G1", "name": "board"}],
    "dms.json": [{"id": "D1", "members": ["U1", "U2"]}],
    "général/2026-03-02.json": [
        {"user": "U2", "ts": "1772442000.000100", "subtype": "channel_join", "text": "<@U2> has joined"},
        {
            "user": "U1",
            "ts": "1772442060.000100",
            "thread_ts": "1772442060.000100",
            "text": "<@U2> R&amp;D is in <#C2|lab>",
        },
    ],
    "général/2026-03-03.json": [{"user": "U2", "ts": "1772528400.5", "thread_ts": "1772442060.000100", "text": "Good"}],
    "board/2026-03-02.json": [{"user": "U1", "ts": "1772442000.1", "text": "We sell"}],
    "D1/2026-03-02.json": [{"user": "U1", "ts": "1772442000.2", "text": "Lunch?"}],
    "unlisted/2026-03-02.json": [{"user": "U1", "ts": "1772442000.3", "text": "Psst"}],
}


@pytest.fixture
def run(kith, gateway):
    return lambda *arguments: command(*arguments, KITH_URL=gateway.url, KITH_API_KEY=kith.secret)


async def entries(kith, fields="sourceId"):
    return (await kith.query("entries", f"nodes {{ {fields} }}"))["nodes"]


async def test_a_hit_says_its_file_and_its_page_or_heading_and_what_is_unread_is_named(kith, run, tmp_path):
    filler = "Sales were flat in every region. " * 30
    files = {
        "q3.pdf": pdf(filler, "", f"The warehouse roof leaks. {filler}", filler),
        "hr/q3.docx": word({"Pay": filler, "Leave": "Parents get twenty weeks off."}),
        "q3.html": "<h1>Office</h1><p>We are in Leeds.<h2>Parking</h2><p>Bicycles go in the basement.",
        "q3.md": f"Runbook\n=======\n{filler}\n\n## Restarts\n```\n# a comment\n```\nDrain the queue first.",
        "q3.txt": "The wifi is called Otter.",
        "Priya.md": "---\nemployer: Halcyon\n---\n",
        "lease.eml": ASKED,
        "template.md": "---\ncreated: {{date}}\n---\n",
        "long slug.md": f"---\nslug: {'x' * 501}\n---\nText",
        "long tag.md": f"---\ntags: {'x' * 501}\n---\nText",
        "scan.pdf": pdf(None),
        "logo.png": "x",
    }
    write(tmp_path, files)

    done = await run("sync", tmp_path)

    assert (done.returncode, done.stdout) == (3, "7 created, 0 updated, 0 unchanged\n")
    named = {line.removeprefix(f"Skipped {tmp_path}/").partition(":")[0] for line in done.stderr.splitlines()}
    assert named == {"template.md", "long slug.md", "long tag.md", "scan.pdf", "logo.png"}
    for question, source in {
        "does the roof leak?": "q3.pdf, page 3",
        "how many weeks do parents get?": "hr/q3.docx, Leave",
        "where do bicycles go?": "q3.html, Parking",
        "drain the queue": "q3.md, Restarts",
        "wifi": "q3.txt",
        "who works for Halcyon?": "Priya.md",
        "when can the lease start?": "lease.eml, Lease",
    }.items():
        assert await kith.query("searchMemory", "source", query=question, limit=1) == [{"source": source}]
    assert "q3.pdf, page 3" in (await run("search", "roof")).stdout


async def test_mail_keeps_its_date_thread_and_people_and_is_one_entry_wherever_it_lies(kith, run, tmp_path):
    write(tmp_path, {"a/all.mbox": mbox(ASKED, ANSWERED), "a/saved.eml": ASKED, "b/inbox.mbox": mbox(ASKED)})

    assert (await run("sync", tmp_path / "a")).stdout == "2 created, 0 updated, 0 unchanged\n"
    assert (await run("sync", tmp_path / "b/inbox.mbox")).stdout == "0 created, 0 updated, 1 unchanged\n"
    answered, asked = await entries(kith, "occurredAt sessionId entities { id }")
    assert asked["occurredAt"].startswith("2026-03-03T07:30:00")
    assert asked["sessionId"] == answered["sessionId"] is not None
    assert asked["entities"] == answered["entities"] and len(asked["entities"]) == 2


async def test_syncing_again_does_not_bring_back_somebody_who_was_erased(kith, run, gateway, tmp_path):
    write(
        tmp_path, {"all.mbox": mbox(ASKED, mail("To do.", From=ANN)), "rota.md": "Mondays: ann@acme.test, till five."}
    )
    write(tmp_path, {"policy.md": "Names become [erased]."})
    await run("sync", tmp_path)
    await kith.mutate("erasePerson", "entriesDeleted", contactKey="ann@acme.test")

    again = await run("sync", tmp_path, "--prune")

    assert again.stdout == "0 created, 0 updated, 1 unchanged, 0 archived\n"
    assert again.stderr.count("was erased") == 3
    assert await gateway.holders_of("ann@acme.test", kith.org) == set()


async def test_slack_gives_public_channels_and_the_rest_only_if_asked(kith, run, tmp_path):
    write(tmp_path, {"export.zip": archive(SLACK)})

    done = await run("sync", tmp_path)

    assert (done.returncode, done.stderr.count("It is private")) == (0, 3)
    reply, first = await entries(kith, "title content occurredAt sessionId entities { id }")
    assert (first["title"], first["content"]) == ("#général", "Ann Lee: @Bo Ek R&D is in #lab")
    assert first["occurredAt"].startswith("2026-03-02T09:01:00")
    assert first["sessionId"] == reply["sessionId"]
    assert (len(first["entities"]), len(reply["entities"])) == (2, 1)

    (tmp_path / "export.zip").unlink()
    write(tmp_path / "export", SLACK)
    assert (await run("sync", tmp_path, "--private")).stdout == "3 created, 2 updated, 0 unchanged\n"
    assert (await run("sync", tmp_path, "--prune")).stdout == "0 created, 0 updated, 2 unchanged, 0 archived\n"


async def test_a_slack_channel_can_be_excluded_and_is_then_not_pruned(kith, run, tmp_path):
    write(tmp_path, {"export.zip": archive(SLACK), "a.md": "Text"})

    await run("sync", tmp_path, "--exclude", "général")
    assert [each["sourceId"] for each in await entries(kith)] == ["a"]

    await run("sync", tmp_path)
    done = await run("sync", tmp_path, "--prune", "--exclude", "./export.zip/gén*/")
    assert done.stdout == "0 created, 0 updated, 1 unchanged, 0 archived\n"


async def test_prune_archives_what_was_deleted_and_never_what_was_skipped(kith, run, tmp_path):
    files = {
        "gone.md": "Gone",
        "broken.pdf": pdf("Kept"),
        "drafts/a.txt": "Draft",
        "old.md": "Old",
        "stays.md": "Stays",
    }
    write(tmp_path, files)
    await run("sync", tmp_path)
    ids = {each["sourceId"]: each["id"] for each in await entries(kith, "id sourceId")}
    await kith.mutate("setEntryStatus", "id", id=ids["old"], status="ARCHIVED")
    (tmp_path / "gone.md").unlink()
    write(tmp_path, {"broken.pdf": "damaged"})

    assert (await run("sync", tmp_path / "stays.md", "--prune")).stdout.endswith("1 unchanged, 0 archived\n")
    assert (await run("sync", tmp_path, "--prune", "--exclude", "drafts")).stdout.endswith("2 unchanged, 1 archived\n")
    assert {each["sourceId"] for each in await entries(kith)} == {"broken.pdf", "drafts/a.txt", "stays"}

    write(tmp_path, files)
    assert (await run("sync", tmp_path)).stdout == "0 created, 1 updated, 4 unchanged\n"
    assert {each["sourceId"] for each in await entries(kith)} == ids.keys() - {"old"}


async def test_pages_are_not_made_of_mail(run, tmp_path):
    write(tmp_path, {"m.eml": ASKED, "a.md": "Text"})

    alone, among = await run("pages", "import", tmp_path / "m.eml"), await run("pages", "import", tmp_path)

    assert (alone.returncode, "`kith sync` reads" in alone.stderr) == (1, True)
    assert (among.stdout[:9], "m.eml: It is not markdown" in among.stderr) == ("1 created", True)


async def test_claudes_export_becomes_one_users_conversations_and_grows_with_the_next(kith, run, tmp_path):
    def chat(account, *said):
        thought = {"type": "thinking", "thinking": "Hm."}
        messages = [
            {"sender": ("human", "assistant")[n % 2], "created_at": f"2025-05-01T10:0{n}:00Z", "text": "Hm."}
            | {"content": [thought, {"type": "text", "text": text}]}
            for n, text in enumerate(said)
        ]
        return {"uuid": f"of-{account}", "account": {"uuid": account}, "chat_messages": messages}

    said, file = ["I keep bees.", "How many hives?", "Four."], tmp_path / "conversations.json"
    write(tmp_path, {file.name: [chat("a1", *said[:2])]})
    assert "--user" in (await run("import", file)).stderr
    assert (await run("import", file, "--user", "ann")).stdout == "1 conversations with 2 turns are stored.\n"
    write(tmp_path, {file.name: [chat("a1", *said), chat("b2", "I keep goats.")]})
    assert "--account" in (await run("import", file, "--user", "ann")).stderr
    await run("import", file, "--user", "ann", "--account", "a1")

    [held] = (await kith.query("conversations", "nodes { turns { nodes { text } } }"))["nodes"]
    assert [turn["text"] for turn in held["turns"]["nodes"]] == said
    [hit] = await kith.query("searchMemory", "content occurredAt", query="bees", userId="ann", kinds=["TURN"], limit=1)
    assert (hit["content"], hit["occurredAt"][:16]) == ("I keep bees.", "2025-05-01T10:00")
