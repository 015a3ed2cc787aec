"""Works out what is one person's: what an erasure takes, and an export gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kith.domain import entity_contacts, phones
from kith.domain.blanking import Identifier, Name
from kith.domain.callers import Caller
from kith.domain.contacts import normal_email, normal_phone
from kith.domain.entities import EntityKind
from kith.domain.erasure import LinkHistory, wording_ends
from kith.domain.errors import NotFound
from kith.domain.graph import Node
from kith.domain.matching import Field, Profile
from kith.domain.matching.identifiers import local_part
from kith.domain.matching.keys import holding_key
from kith.domain.matching.text import words
from kith.domain.notebooks.readers import Reader, reach_of
from kith.domain.people import Person
from kith.services import people
from kith.services.notebooks.forgetting import own_key
from kith.store import erasure
from kith.store.database import Runner
from kith.store.spool import Unit


@dataclass(slots=True)
class Belongings:
    found: people.Found
    kept: people.Kept
    histories: Mapping[str, LinkHistory]
    """By the id of each entry that is or was about them."""
    name: Name
    entry_nodes: Mapping[Unit, Mapping[str, Node]] = field(default_factory=dict)
    """Those entries with their revisions. For an erasure, only the ones that stay."""
    revisions: dict[str, str] = field(default_factory=dict)
    """The earlier wordings from while an entry was about them, each with its entry's id."""
    own_revisions: dict[str, str] = field(default_factory=dict)
    """Those from while it was about them alone."""
    pages: list[str] = field(default_factory=list)
    page_revisions: dict[str, str] = field(default_factory=dict)
    identifiers: list[Identifier] = field(default_factory=list)
    """The ones that they alone hold."""
    sharers: list[str] = field(default_factory=list)
    """The entities that hold one of the others."""
    held_as_user_id: bool = False

    @property
    def own_entries(self) -> list[str]:
        return [entry_id for entry_id, history in self.histories.items() if history.alone()]

    @property
    def shared_entries(self) -> list[str]:
        return [entry_id for entry_id, history in self.histories.items() if history.about() and not history.alone()]


async def belongings(
    runner: Runner, caller: Caller, person: Person, *, erasing: bool, must_exist: bool = True
) -> Belongings:
    org = caller.org
    key = own_key(caller, person.contact_key) if person.contact_key else people.named_key(caller, person)
    found = await people.find(runner, org, person.entity_id, key)
    if must_exist and person.entity_id is not None and found.entity is None:
        raise NotFound("There is no entity with this id.", field="id")
    kept = await people.kept(
        runner, Reader(org, expired_too=True) if erasing else reach_of(caller), found, erasing=erasing
    )
    profiles = [Profile.loads(record.profile) for record in found.held.records]
    histories = {entry_id: LinkHistory(found.entity_id or "", links) for entry_id, links in found.held.entries}
    theirs = Belongings(found, kept, histories, _name(profiles))

    wanted = [Unit("Memory", entry_id) for entry_id, history in histories.items() if not (erasing and history.alone())]
    theirs.entry_nodes = await erasure.texts(runner, org, wanted)
    for (_, entry_id), nodes in theirs.entry_nodes.items():
        entry, *revisions = (node.properties for node in nodes.values())
        for revision_id, end in wording_ends(entry, revisions).items():
            if histories[entry_id].about(end):
                theirs.revisions[revision_id] = entry_id
            if histories[entry_id].alone(end):
                theirs.own_revisions[revision_id] = entry_id

    for page_id, page_revision in await erasure.pages(runner, org, found.user_ids, found.held.ids):
        if page_revision is None:
            theirs.pages.append(page_id)
        else:
            theirs.page_revisions[page_revision] = page_id

    spellings = _identifiers(profiles, found, person.contact_key, caller.organization.region)
    asked = [(holding_key(each.field, each.value), written) for each, written in spellings.items()]
    for identifier, held in zip(spellings, await erasure.sharers(runner, org, asked), strict=True):
        others = [each for each in (*held.entity_ids, *held.user_entity_ids) if each != found.entity_id]
        other_user = not set(held.user_ids) <= set(found.user_ids)
        if not others and not other_user:
            theirs.identifiers.append(identifier)
        elif identifier.certain:
            theirs.sharers += [each for each in others if each not in theirs.sharers]
            theirs.held_as_user_id |= other_user
    return theirs


def _identifiers(
    profiles: list[Profile], found: people.Found, typed: str | None, region: str
) -> dict[Identifier, set[str]]:
    """Each of their identifiers, with the ways in which it was written. A user id can be one too."""
    spellings: dict[Identifier, set[str]] = {}

    def add(field: Field, value: str | None, *written: str) -> None:
        if value:
            spellings.setdefault(Identifier(field, value), {value}).update(written)

    for profile in profiles:
        for kind in (Field.EMAIL, Field.PHONE, Field.NATIONAL_ID):
            for value, (_, written) in profile.values.get(kind, {}).items():
                add(kind, value, written)
    for key in found.contact_keys:
        text = entity_contacts.user_id(key) or key
        as_typed = [typed.strip()] if typed and key == found.contact_keys[0] else []
        add(Field.EMAIL, normal_email(text), text, *as_typed)
        add(Field.PHONE, normal_phone(text, region) if text.startswith("+") else None, text, *as_typed)
    for identifier in [each for each in spellings if each.field is Field.PHONE and ";" not in each.value]:
        for spelled in (*phones.spellings(identifier.value), local_part(identifier.value)):
            add(Field.PHONE, spelled)
    return spellings


def _name(profiles: list[Profile]) -> Name:
    """Only people are blanked by name. An organization's is as often a product's or a place's."""
    profiles = [profile for profile in profiles if profile.kind is EntityKind.PERSON]

    def part(*fields: Field) -> set[str]:
        return {written for p in profiles for each in fields for _, written in p.values.get(each, {}).values()}

    given, family = part(Field.FIRST_NAME, Field.MIDDLE_NAME), part(Field.LAST_NAME)
    written = {profile.label for profile in profiles if profile.label} | {b + a for a in given for b in family}
    return Name(
        frozenset(word for each in given or family for word in words(each) if word[1:]),
        frozenset(word for each in (family if given else ()) for word in words(each) if word[1:]),
        frozenset(written),
    )
