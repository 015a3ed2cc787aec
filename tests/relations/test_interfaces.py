"""Naming a relation's ends, and relations through REST, MCP, the SDK and the command line."""

import json
from datetime import UTC, datetime
from functools import partial

import pytest

import kith_client
from harness.client import refusal
from harness.gateways import command
from tests.api.clients import listed, rest, tool
from tests.support.identity import merged, undo
from tests.support.relations import RELATION, company, people, relate, triples


async def test_a_name_leads_to_the_one_entity_that_has_it_whole(kith, stranger):
    (zoe, raj), acme = await people(kith, "Zoë Diaz", "Raj Patel"), await company(kith, "Acme Ltd.")
    await company(kith, "Acme Labs")
    await people(stranger, "Zoë Diaz")
    cpp, _ = [await kith.resolve("tools", name, type="product", name=name) for name in ("C++", "C#")]

    for name, meant in {"zoe DIAZ": zoe, "Acme": acme, "c++": cpp}.items():
        assert (await relate(kith, raj, "knows", {"name": name}, select=RELATION))["object"]["id"] == meant
        assert (await kith.query("relations", "totalCount", of={"name": name}))["totalCount"] == 1


async def test_a_name_that_would_take_a_guess_is_refused_with_the_candidates(kith):
    raj, lee, _ = await people(kith, "Raj Patel", "Jordan Lee", "Ana Ruiz")
    namesake = await kith.resolve("crm", "1", name="Ana Ruiz", email="ana@else.test", dob="1950-01-01")
    await company(kith, "Jordan")
    for name, code, named in [
        ("Ana Ruiz", "CONFLICT", namesake),
        ("Jordan", "CONFLICT", lee),
        ("Lee", "NOT_FOUND", lee),
        ("Nobody *) OR (", "NOT_FOUND", "fields"),
        ("?", "NOT_FOUND", "fields"),
    ]:
        refused = await refusal(relate(kith, raj, "knows", {"name": name}))
        assert (refused.code, refused.extensions["field"], named in refused.message) == (code, "object", True)
    blind = await kith.key(permissions=["READ", "WRITE"])
    assert (await refusal(relate(blind, raj, "knows", {"name": "Jordan Lee"}))).code == "FORBIDDEN"
    assert await triples(kith, raj) == set()


async def test_an_end_named_by_a_record_is_stated_once_across_a_merge_and_follows_its_undo(kith, stranger):
    carla, monica, raj = await people(kith, "Carla Reyes", "Monica Hall", "Raj Patel")
    [record] = (await kith.query("entity", "records { nodes { id } }", id=monica))["records"]["nodes"]
    end = {"recordId": record["id"]}
    first, merge = await relate(kith, end, "knows", raj), await merged(kith, carla, monica)

    assert await relate(kith, end, "knows", raj) == first
    await relate(kith, end, "mentors", raj)
    await undo(kith, merge)
    assert await triples(kith, raj) == {(monica, "knows", raj), (monica, "mentors", raj)}
    refused = await refusal(relate(stranger, {"userId": "u1"}, "knows", end))
    assert refused.extensions == {"code": "NOT_FOUND", "field": "object"}
    assert (await stranger.query("relations", "totalCount", of=end))["totalCount"] == 0


async def test_reading_the_relations_of_a_stranger_makes_nobody(kith):
    for unknown in ({"userId": "u1"}, {"fields": {"email": "bo@acme.test"}}, {"entityId": "ent_0"}):
        assert await kith.query("relations", "nodes { id } totalCount", of=unknown) == {"nodes": [], "totalCount": 0}
    assert (await kith.query("entities", "totalCount"))["totalCount"] == 0


async def by_rest(client, name, /, **given):
    if name == "end_relation":
        return await rest(client, "PUT", f"/v1/relations/{given.pop('id')}/end", **given)
    return await rest(client, "POST" if name == "relate" else "GET", "/v1/relations", **given)


@pytest.mark.parametrize("interface", [by_rest, tool])
async def test_rest_and_mcp_state_list_and_end_relations(kith, interface):
    call, [bo] = partial(interface, kith), await people(kith, "Bo Diaz")
    job = await call("relate", subject="Bo Diaz", type="Works at", object={"fields": {"company": "Acme"}}, role="buyer")
    friend = await call("relate", subject="user:u1", type="knows", object="bo.diaz@gmail.com")

    assert (job["subject"], job["type"]) == ({"id": bo, "kind": "person", "label": "Bo Diaz"}, "works_at")
    page = await call("list_relations", of=bo, limit=1)
    assert page["relations"] == (await call("list_relations", of="user:u1"))["relations"] == [friend]
    assert (await call("list_relations", of=bo, after=page["end_cursor"]))["relations"] == [job]
    assert (await call("list_relations", of="Bo Diaz", direction="OUTGOING"))["relations"] == [job]
    ended = await call("end_relation", id=job["id"])
    assert (await call("list_relations", of="Acme"))["relations"] == []
    assert (await call("list_relations", of="Acme", history=True))["relations"] == [ended] != [job]

    assert (await kith.http.put(f"/v1/relations/{job['id']}/end", headers=kith.headers)).json() == ended

    blind = await kith.key(permissions=["READ"])
    assert (await interface(blind, "list_relations", of=bo))["relations"][0]["object"]["label"] is None
    for subject, code in {"Cy Young": "NOT_FOUND", " ": "INVALID", "user:": "INVALID"}.items():
        refused = await refusal(call("relate", subject=subject, type="knows", object=bo))
        assert refused.extensions == {"code": code, "field": "subject"}


async def test_mcp_lists_the_tools_only_when_asked(kith):
    asked = list(await listed(kith, "/mcp?tools=relations"))
    assert asked == ["relate", "list_relations", "end_relation"]
    assert (await listed(kith)).keys().isdisjoint(asked)


async def test_the_sdk_states_follows_and_ends_relations(gateway, kith):
    (bo, ana), then = await people(kith, "Bo Diaz", "Ana Ruiz"), datetime(2020, 1, 1, tzinfo=UTC)
    async with kith_client.get_async_memory(url=gateway.url, api_key=kith.secret) as mem:
        relations = mem.relations
        job = await relations.relate("Bo Diaz", "worksAt", {"fields": {"company": "Acme"}}, valid_from=then)
        [kin] = await relations.relate_many([{"subject": ana, "type": "family", "object": bo, "role": "sister"}])

        assert (job.subject.label, job.type, job.origin, job.valid_from) == ("Bo Diaz", "works_at", "stated", then)
        assert await relations.of(bo, type="worksAt") == await relations.of(bo, direction="outgoing") == [job]
        assert await relations.path(ana, job.object.id) == (await relations.neighbourhood(ana)).relations == [kin, job]
        assert (await relations.end(job.id)).valid_until > then
        assert await relations.path(ana, job.object.id) is None
        await relations.delete(kin.id)
        assert [each.id for each in await relations.of("Bo Diaz", history=True)] == [job.id]
        with pytest.raises(kith_client.Invalid):
            await relations.of(None)


async def test_the_command_line_states_lists_and_ends_relations(gateway, kith):
    await people(kith, "Bo Diaz", "Ana Ruiz")
    run = partial(command, "relation", KITH_URL=gateway.url, KITH_API_KEY=kith.secret)

    added = await run("add", "Ana Ruiz", "family", "Bo Diaz", "--role", "sister", "--since", "1990-05-01")
    made, *row = added.stdout.splitlines()[1].split()
    assert " ".join(row) == "Ana Ruiz family Bo Diaz sister 1990-05-01 stated"
    await run("end", made, "--until", "2001-01-01")
    [past] = json.loads((await run("list", "bo.diaz@gmail.com", "--as-of", "2000-01-01", "--json")).stdout)
    assert (past["id"], past["validUntil"][:10]) == (made, "2001-01-01")
