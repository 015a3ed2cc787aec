import pytest

from harness.gateways import command
from kith.cli.client import markdown
from kith.cli.readers import documents


@pytest.fixture
def run(kith, gateway):
    return lambda *arguments: command(*arguments, KITH_URL=gateway.url, KITH_API_KEY=kith.secret)


@pytest.mark.parametrize(
    ("last", "files"), [("", ["memory.md"]), ("Intro\n\n## Projects\n\nKith\n", ["a.md", "b.md"])], ids=["one", "each"]
)
async def test_an_export_and_an_import_change_nothing(kith, run, tmp_path, last, files):
    pages = [{"key": "a", "content": "\nZoë\r\n\n"}, {"key": "b", "content": last}]
    for page in pages:
        await kith.mutate("writePage", "key", **page)

    await run("pages", "export", tmp_path / "out")
    imported = await run("pages", "import", tmp_path / "out", "--folder", "copy")

    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == files
    assert imported.stdout == "2 created, 0 updated, 0 unchanged\n"
    assert (await kith.query("pages", "nodes { key content }", folder="copy"))["nodes"] == pages


async def test_an_export_overwrites_nothing(kith, run, tmp_path):
    await kith.mutate("writePage", "key", key="a", content="new")
    (tmp_path / "memory.md").write_text("mine")

    done = await run("pages", "export", tmp_path)

    assert (done.returncode, (tmp_path / "memory.md").read_text()) == (1, "mine")
    assert "memory.md is in the way" in done.stderr


async def test_sync_keeps_an_entry_for_each_markdown_file(kith, run, tmp_path):
    files = {"a.md": "# Refunds\nFive days.", "sub/a.MD": "Plain.", ".git/x.md": "x", "empty.md": "", "x.png": "x"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)

    assert (await run("sync", tmp_path)).stdout == "2 created, 0 updated, 0 unchanged\n"
    (tmp_path / "sub/a.MD").write_text("Changed.")
    assert (await run("sync", tmp_path)).stdout == "0 created, 1 updated, 1 unchanged\n"
    assert (await kith.query("entries", "nodes { sourceId title content }"))["nodes"] == [
        {"sourceId": "sub/a", "title": "a", "content": "Changed."},
        {"sourceId": "a", "title": "Refunds", "content": "# Refunds\nFive days."},
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_knowledge_reads_the_same_however_it_was_saved(encoding, ending):
    text = "---\nTitle: No\nslug: 2.10\ntags: tea, café\n---\n\n# Zoë’s café\n\nOpen late.\n".replace("\n", ending)

    [read] = documents.markdown("x.md", text.encode(encoding))

    assert (read.slug, read.title, read.tags) == ("2.10", "No", ["tea", "café"])
    assert (read.content, read.summary) == ("# Zoë’s café\n\nOpen late.", None)


@pytest.mark.parametrize("text", ["", "Ã©", "§¶±×÷ ½", "É;Ø;ß", "¯\\_(ツ)_/¯", "# coding: latin-1\né"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_taken_for_another_encoding(text, encoding):
    assert markdown.decode(text.encode(encoding)) == text


def folders(root, **files):
    for name, text in files.items():
        (root / name).mkdir(parents=True, exist_ok=True)
        (root / name / "README.md").write_text(text)


async def held(kith):
    return {
        each["sourceId"]: each["content"]
        for each in (await kith.query("entries", "nodes { sourceId content }"))["nodes"]
        if each["sourceId"]
    }


async def test_folders_with_the_same_file_names_keep_an_entry_each(kith, run, tmp_path):
    names = ("hr", "eng", "old/eng")
    folders(tmp_path, **{name: f"# Welcome\nThis is the folder of {name}" for name in names})
    for name in names:
        await run("sync", tmp_path / name)
        # A few entries are listed. Among more, each slug is looked up.
        await kith.mutate("memorizeMany", "created", inputs=[{"content": "Other", "project": "other"}] * 5)

    folders(tmp_path, eng="DB_PASSWORD=swordfish")
    again = await run("sync", tmp_path / "hr/../eng")

    assert (again.stdout, again.stderr) == ("0 created, 1 updated, 0 unchanged\n", "Sensitive numbers replaced: 1.\n")
    assert await held(kith) == {
        "README": "# Welcome\nThis is the folder of hr",
        "eng:README": "DB_PASSWORD=[password]",
        "eng-2:README": "# Welcome\nThis is the folder of old/eng",
    }


async def test_entries_that_name_no_folder_or_a_moved_one_go_to_the_folder_that_has_their_text(kith, run, tmp_path):
    texts = {"README": "Leave is 25 days.", "a/README": "Pay day is the 28th.", "b/README": "Ask Dana."}
    await kith.mutate(
        "syncKnowledge", "created", entries=[{"slug": s, "title": "README", "content": t} for s, t in texts.items()]
    )
    folders(tmp_path, eng="Deploy on Tuesdays.", hr="Rewritten.", **{"hr/a": texts["a/README"], "hr/b": "Ask Dana."})

    assert (await run("sync", tmp_path / "eng")).stdout == "1 created, 0 updated, 0 unchanged\n"
    assert (await run("sync", tmp_path / "hr")).stdout == "0 created, 1 updated, 2 unchanged\n"
    moved = (tmp_path / "hr").rename(tmp_path / "people")
    assert (await run("sync", moved)).stdout == "0 created, 0 updated, 3 unchanged\n"
    assert await held(kith) == texts | {"README": "Rewritten.", "eng:README": "Deploy on Tuesdays."}
