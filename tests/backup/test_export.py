import json
import stat
from unittest.mock import patch

import pytest

from harness.client import refusal
from harness.gateways import command, store_variables
from harness.notebooks import BO, Notebook
from kith.backup.file_format import ExportEncoder
from kith.backup.repository import restore, snapshots
from kith.backup.service import backup
from kith.backup.service.check import check
from kith.core.errors import Conflict, Invalid, NotFound
from kith.db import graph_stream as graph_copy
from tests.support.graphs import busy, dump, full


async def exported(gateway, *clients):
    wanted = [each for each in await gateway.services.organizations.every() if each.id in {c.org for c in clients}]
    lines = []
    assert (await backup.export(gateway.database, wanted, lines.append)).unfit == 0
    return [line.decode() for line in lines]


@pytest.fixture(scope="module")
async def gone(gateway):
    """An organization that has been exported and deleted."""
    kith = await full(gateway)
    kith.graph, kith.lines = await dump(gateway, kith.org), await exported(gateway, kith)
    await gateway.services.organizations.delete(kith.org)
    return kith


def edited(lines, label, change):
    """With one line changed, and the checksum made right again."""
    values, encoder = [json.loads(line) for line in lines[:-1]], ExportEncoder()
    change(
        next(
            value
            for value in reversed(values)
            if (label is None and value is values[0]) or label in value.get("labels", ())
        )
    )
    encoder.nodes = len(values) - 1
    return [line.decode() for line in (*map(encoder._line, values), encoder.end())]


def setting(**properties):
    return lambda node: node["properties"].update(properties)


@pytest.mark.lifecycle
async def test_a_round_trip_by_command_gives_the_same_graph_and_answers(gateway, settings, shared, tmp_path):
    file, variables = tmp_path / "backup.jsonl", store_variables(settings)

    async def answers():
        hits = await shared.query("search", "entry { id }", query="plan")
        return [hit["entry"] for hit in hits], await Notebook(shared).sheets()

    graph, answered = await dump(gateway, shared.org), await answers()
    written = await command("export", "-o", file, "--org", shared.name, **variables)
    await gateway.services.organizations.delete(shared.org)
    read = await command("import", "-", stdin="\ufeff" + file.read_text().replace("\n", "\r\n\r\n"), **variables)

    assert (written.returncode, read.returncode) == (0, 0), written.stderr + read.stderr
    assert ([path.name for path in tmp_path.iterdir()], stat.S_IMODE(file.stat().st_mode)) == ([file.name], 0o600)
    assert (await dump(gateway, shared.org), await answers()) == (graph, answered)


async def test_an_export_under_writes_imports_clean(gateway, kith):
    async with busy(kith):
        lines = await exported(gateway, kith)
    await gateway.services.organizations.delete(kith.org)
    await backup.restore(gateway.database, lines)

    assert [breach async for breach in check(gateway.database, kith.org)] == []
    assert (await kith.query("conversations", "totalCount"))["totalCount"] > 0


async def test_what_is_forgotten_during_an_export_is_not_in_it_and_writes_go_on(gateway, kith):
    await Notebook(kith).note("Keeps a canary.", BO)
    warm_up = snapshots._Catching.warm_up

    async def meanwhile(*arguments):
        await kith.mutate("wipeContact", "notesDeleted", contactKey=BO)
        await kith.memorize("A late arrival.")
        await warm_up(*arguments)

    with patch.object(snapshots._Catching, "warm_up", meanwhile):
        text = "".join(await exported(gateway, kith))

    assert ("canar" in text, BO in text, "A late arrival." in text) == (False, False, True)


DAMAGE = {
    "cut short": lambda lines: lines[:-1],
    "cut short: it stops at line 9": lambda lines: [*lines[:8], lines[8][:30]],
    "line 9: it is not JSON": lambda lines: [*lines[:8], "{oops\n", *lines[9:]],
    "checksum": lambda lines: [line.replace("Friday", "Monday") for line in lines],
    "the file goes on": lambda lines: lines * 2,
    "not the header": lambda lines: lines[1:],
    "format 2.*Upgrade": lambda lines: edited(lines, None, lambda header: header.update(kith_export=2)),
    "newer Kith": lambda lines: edited(lines, None, lambda header: header["migrations"].append("9999_later")),
    "kith reembed": lambda lines: edited(lines, None, lambda header: header["model"].update(name="other")),
    "labels that no export has": lambda lines: edited(lines, "Entry", lambda n: n["labels"].append("X`) DELETE n //")),
    "link that no Entry has": lambda lines: edited(lines, "Entry", lambda n: n["links"][0].update(type="OPENS")),
    "name no export has": lambda lines: edited(lines, "Entry", setting(**{"a`b": 1})),
    "cannot be stored": lambda lines: edited(lines, "Entry", setting(tags=["a", 1])),
    "no valid `region`": lambda lines: edited(lines, "Organization", setting(region=7)),
    "not of the organization": lambda lines: edited(lines, "Key", setting(org="org_other")),
    "`space` that is not derived": lambda lines: edited(lines, "Note", setting(space="another")),
    "in another space": lambda lines: edited(lines, "Passage", setting(space="another")),
    "vector is not of": lambda lines: edited(lines, "Passage", setting(embedding={"float32": "AAAAAA=="})),
    "no Entity of its organization": lambda lines: edited(lines, "Review", lambda n: n["links"][0].update(key="ent_x")),
    "would not store": lambda lines: edited(lines, "Entity", setting(id="e" * 20_000)),
}


@pytest.mark.parametrize("message", DAMAGE)
async def test_a_damaged_file_is_refused_and_leaves_nothing(gateway, gone, message):
    with patch.object(graph_copy, "BATCH_NODES", 60), pytest.raises((Invalid, Conflict), match=message):
        await backup.restore(gateway.database, DAMAGE[message](gone.lines))

    assert await dump(gateway, gone.org) == []
    assert await gateway.services.organizations.unfinished_ids(gone.name) == []


async def test_an_id_or_a_name_that_is_taken_is_refused_and_its_owner_untouched(gateway, gone, shared):
    before = await dump(gateway, shared.org)

    with pytest.raises(Conflict, match="in this store already"):
        await backup.restore(gateway.database, edited(gone.lines, "Line", setting(id=shared.made["line"])))
    with pytest.raises(Conflict, match="exists in this store"):
        await backup.restore(gateway.database, await exported(gateway, shared))

    assert (await dump(gateway, gone.org), await dump(gateway, shared.org)) == ([], before)


async def test_a_killed_import_shows_nothing_and_can_be_repeated(gateway, gone):
    async def killed(_):
        raise OSError

    with patch.multiple(restore.Restoring, show=killed, abandon=killed), pytest.raises(OSError):
        await backup.restore(gateway.database, gone.lines)

    assert await dump(gateway, gone.org) != []
    assert (await refusal(gone.titles())).code == "UNAUTHENTICATED"
    assert gone.org not in {each.id for each in await gateway.services.organizations.every()}
    await backup.restore(gateway.database, gone.lines)
    assert await dump(gateway, gone.org) == gone.graph
    await gateway.services.organizations.delete(gone.org)


async def test_several_organizations_come_back_together_or_one_by_name(gateway, kith, stranger):
    organizations, clients = gateway.services.organizations, (kith, stranger)
    for client in clients:
        await client.memorize(client.org)
    lines = await exported(gateway, *clients)
    for client in clients:
        await organizations.delete(client.org)

    with pytest.raises(Invalid):
        await backup.restore(gateway.database, lines[:-1])
    with pytest.raises(NotFound):
        await backup.restore(gateway.database, lines, "nobody")
    assert [await dump(gateway, client.org) for client in clients] == [[], []]
    both = await backup.restore(gateway.database, lines)
    await organizations.delete(both[1].id)
    assert await backup.restore(gateway.database, lines, both[1].name) == both[1:]
    assert [await client.titles() for client in clients] == [[kith.org], [stranger.org]]
