"""The typed calls beyond the everyday verbs."""

import pytest

import kith_client

BO = {"email": "bo@acme.test"}
ANN = "+15550101234"


async def test_namesakes_are_reviewed_merged_and_split_again(mem):
    identity = mem.identity
    await identity.declare_source("crm", {"who": "name", "note": None}, kind="person")
    records = [{"source_name": "crm", "external_id": n, "data": {"who": "Ann Okafor", "city": "Denver"}} for n in "12"]
    first, second = await identity.resolve_many(records)

    [review] = await identity.reviews()
    assert (review.kind, review.entity_id, review.other_id) == ("near_miss", second.entity_id, first.entity_id)
    assert ("last_name", "same") in [(reason.field, reason.agreement) for reason in review.reasons]
    accepted = await identity.accept_review(review.id)
    assert (await identity.entity(second.entity_id)).id == first.entity_id
    assert {record.external_id for record in await identity.records(first.entity_id)} == {"1", "2"}
    assert [merge.id for merge in await identity.merges(first.entity_id)] == [accepted.merge_id]
    assert (await identity.undo_merge(accepted.merge_id)).undone
    assert [entity.label for entity in await identity.entities()] == ["Ann Okafor"] * 2
    assert await identity.records("ent_nothing") == []
    with pytest.raises(kith_client.Conflict):
        await identity.reject_review(review.id)


async def test_agents_see_each_others_intents_and_records(mem, connect):
    mine, theirs = mem.coordination, connect("closer").coordination
    held = await mine.declare_intent("Calling Bo", entity_fields=BO, exclusive=True)
    refused = await theirs.declare_intent("Emailing Bo", entity_fields=BO)
    assert (refused.granted, refused.intent, refused.others) == (False, None, [held.intent])
    assert await theirs.intents(entity_fields=BO) == [held.intent]
    assert "Calling Bo" in (await connect().briefing(entity_fields=BO)).text
    assert (await mine.renew_intent(held.intent.entry.id)).granted
    assert (await mine.end_intent(held.intent.entry.id)).status == "resolved"

    assert await mine.sync_knowledge([{"slug": "refunds", "content": "Refunds take 5 days."}]) == kith_client.Synced(
        1, 0, 0
    )
    assert [expert.agent for expert in await theirs.experts("refunds")] == ["qualifier"]
    assert kith_client.Outcome("intent", "resolved", 1) in (await theirs.track_record("qualifier")).outcomes
    with pytest.raises(TypeError):
        await theirs.experts("refunds", userid="u1")


async def test_a_withheld_caller_is_identified_and_their_notes_are_corrected_exported_and_erased(mem):
    notebooks = mem.notebooks
    line = await notebooks.reword_line((await notebooks.add_line("Diets", "business")).id, "Their diet", "person")
    assert await notebooks.lines() == [line]
    await notebooks.remove_line(line.id)
    note = await notebooks.add_note("Vegan", contact_key="(555) 010-1234")
    assert (await notebooks.correct_note(note.id, "Vegetarian")) == await notebooks.note(note.id)
    assert [hit.note.content for hit in await notebooks.recall("food", contact_key=ANN)] == ["Vegetarian"]
    assert await notebooks.sheets() == [await notebooks.sheet("555-010-1234")]

    call = await mem.conversations.start("anonymous")
    assert (call.identified, call.reread) == (False, [])
    assert [each.content for each in (await mem.conversations.identify(call.id, ANN)).reread] == ["Vegetarian"]
    with pytest.raises(kith_client.Invalid):
        await notebooks.add_note("Is in debt", conversation_id=call.id)

    assert [each["content"] for each in (await mem.people.export(contact_key=ANN))["notes"]] == ["Vegetarian"]
    assert (await mem.people.erase(contact_key=ANN, dry_run=True)).notes_deleted == 1
    assert (await mem.people.erase(contact_key=ANN)).conversations_deleted == 1
    assert (await notebooks.notes(), await mem.conversations.get(call.id)) == ([], None)


async def test_folders_under_another_are_covered_only_when_asked_for(mem, kith):
    pages = mem.pages
    folders = ["team", "team-b", "team/a", "team/a/x", "team/ab", "team0"]
    for folder in folders:
        await pages.write("Plan!", f"The plan of {folder}", folder=folder)

    async def searched(folder, **arguments):
        return sorted(hit.page.folder for hit in await pages.search("plan", folder=folder, **arguments))

    assert await searched("team") == ["team"]
    assert await searched("team/a", nested=True) == ["team/a", "team/a/x"]
    nested = await pages.listed(folder="team", nested=True)
    assert [page.folder for page in nested] == await searched("team", nested=True) == ["team", *folders[2:5]]
    assert await searched("team", nested=True, among=[nested[1].id]) == ["team/a"]
    assert await searched("team", nested=True, among=[]) == []
    assert [folder.name for folder in await pages.folders(under="team")] == folders[2:5]
    assert [match.line for match in await pages.grep("plan", folder="team")] == ["The plan of team"]

    walked, after = [], None
    for _ in nested:
        selection = "totalCount nodes { folder } pageInfo { endCursor hasNextPage }"
        one = await kith.query("pages", selection, folder="team", nested=True, first=1, after=after)
        walked.append((one["nodes"][0]["folder"], one["pageInfo"]["hasNextPage"], one["totalCount"]))
        after = one["pageInfo"]["endCursor"]
    assert walked == [(page.folder, page is not nested[-1], 4) for page in nested]
