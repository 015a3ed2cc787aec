"""A field declares, and a feature registers, all that whole-graph work needs to know of it."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, get_args, get_type_hints

import pytest

import kith as package
from harness.notebooks import Notebook
from kith.core.fields import SERVERS, Form, declared
from kith.core.registry import features, kinds
from kith.db.statements import CYPHER
from kith.entries.models import Entry, MemorizeInput
from kith_client._internal.shapes import camel

CARD = "4111 1111 1111 1111"


def undeclared(model):
    def holds_text(hint):
        return hint is str or any(map(holds_text, get_args(hint)))

    return {name for name, hint in get_type_hints(model).items() if holds_text(hint)} - declared(model).keys()


@pytest.mark.parametrize("label", [label for label, kind in kinds().items() if kind.texts])
def test_every_text_field_of_a_memory_is_declared(label):
    assert undeclared(kinds()[label].model) == set(), "Annotate these with `Stored`, or with `SERVERS`."


def test_a_field_without_a_declaration_is_noticed():
    @dataclass
    class Memory:
        id: Annotated[str, SERVERS]
        remarks: list[str] | None

    assert undeclared(Memory) == {"remarks"}


def test_every_package_that_registers_a_feature_is_listed():
    assert {path.parent.name for path in Path(package.__file__).parent.glob("*/feature.py")} == features().keys()


@pytest.mark.parametrize("name", features())
def test_a_feature_says_how_it_is_exported_merged_and_erased(name):
    feature = features()[name]
    about_people = any({"Entity", "Contact"} & set(kind.links.values()) for kind in feature.kinds.values())
    has_texts = any(kind.fields for kind in feature.kinds.values())

    assert (CYPHER / name / "kinds/_all.cypher").is_file()
    assert all(bool(kind.texts) == bool(kind.metadata) == ("Memory" in kind.labels) for kind in feature.kinds.values())
    if name != "entities":
        assert callable(feature.regrouping) or not about_people
        assert callable(feature.holdings) or not (about_people or has_texts)


def value_of(name, text):
    is_list = next(each for each in fields(Entry) if each.name == name).default_factory is list
    return {"said": text} if declared(Entry)[name].form is Form.JSON else [text] if is_list else text


@pytest.mark.parametrize("name", [name for name, each in declared(Entry).items() if each.form])
async def test_an_entrys_field_is_redacted_searched_filtered_and_purged_as_it_declares(kith, gateway, name):
    field = declared(Entry)[name]
    assert name in MemorizeInput.model_fields
    await kith.memorize(title="Decoy")
    entry = await kith.memorize(**{"title": "Wanted", camel(name): value_of(name, f"Ocelot {CARD}")})

    assert bool(await gateway.holders_of(CARD, kith.org)) != field.redacted
    assert ("Passage" in await gateway.holders_of("ocelot", kith.org)) == (field.form is Form.SEARCHED)
    if field.facet or field.mark:
        stored = f"Ocelot {'[card]' if field.redacted else CARD}"
        wanted = {camel(field.filter or name): stored if field.filter else value_of(name, stored)}
        assert await kith.titles(filter=wanted) == await kith.search("anything", **wanted) == ["Wanted"]
    await kith.mutate("purgeEntry", "id", id=entry["id"])
    assert bool(await gateway.holders_of("ocelot", kith.org)) != field.purged


async def test_the_other_kinds_redact_what_they_declare(kith, gateway):
    desk = Notebook(kith)
    line = await desk.line(CARD)
    await kith.mutate("countLine", "id", id=line, question=CARD, answers=[CARD, "Other"])
    await desk.note(CARD, conversationId=await desk.start("anonymous", CARD))
    for end in ".!":
        await kith.mutate("writePage", "id", key="plan", content=CARD + end)

    for label in ("Line", "Note", "Turn", "Page", "PageRevision"):
        [stored] = await gateway.cypher(f"MATCH (n:{label} {{org: $org}}) RETURN properties(n)", org=kith.org)
        redacted = {name for name in kinds()[label].fields if "[card]" in str(stored.get(name))}
        assert redacted == {name for name, field in kinds()[label].fields.items() if field.redacted}
