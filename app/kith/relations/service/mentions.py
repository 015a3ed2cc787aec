"""Mentions, which are worked out when they are read. So they follow merges, and need no upkeep.

Names are record data: whoever calls the functions here shows the result only to a key with `records`.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from kith.core.caller import Caller, Permission
from kith.core.concurrency.offload import compute
from kith.core.errors import Invalid
from kith.core.graph import Unit
from kith.core.organization import Organization
from kith.core.text.folding import squash
from kith.core.time import now
from kith.db.backend import Service
from kith.db.database import Runner
from kith.entities.models import Entity, EntityKind
from kith.entities.repository import entities
from kith.entries import indexing
from kith.entries.models import EntryFilter
from kith.relations.mentions import Mention, Sentence, Words, sentences, spellings, text_of
from kith.relations.repository import mentions as repository
from kith.search.models import Scope

_SLOWNESS = 10
"""Reading for names takes this many times as long as most work on a text."""


class Mentions(Service):
    async def in_texts(self, caller: Caller, texts: Collection[str]) -> dict[str, list[Entity]]:
        """Whom each names, in order."""
        if not caller.may(Permission.RECORDS):
            return {}
        found = await mentioned(self._database, caller.organization, list(texts))
        ids = [dict.fromkeys(each.entity_id for each in own) for own in found]
        known = await entities.by_ids(self._database, caller.org, set[str]().union(*ids))
        return {text: [known[i] for i in own if i in known] for text, own in zip(texts, ids, strict=True)}

    async def entries(
        self, caller: Caller, entity_id: str | None, wanted: EntryFilter, as_of: datetime | None
    ) -> tuple[str, ...]:
        """The ids that a recall adds to an entity's own entries. It still applies its filter to them."""
        caller.require(Permission.RECORDS)
        if as_of is not None:
            raise Invalid("Mentions are found in today's texts, so they cannot be read for a past time.", field="as_of")
        scopes = indexing.scopes(caller.org, wanted.in_zone(caller.organization.time_zone), None, now())
        entity = (await entities.by_ids(self._database, caller.org, [entity_id or ""])).get(entity_id or "")
        if not entity:
            return ()
        return tuple(await mentioning(self._database, caller.organization, entity.id, scopes, wanted.user_id))


async def mentioned(runner: Runner, organization: Organization, texts: Sequence[str]) -> list[list[Mention]]:
    """The entities that each text names unmistakably, in the order of their places. It takes one statement."""
    size = _SLOWNESS * sum(map(len, texts))

    def read() -> tuple[list[list[tuple[int, Sentence]]], set[Words], set[str]]:
        split = [[(at, Sentence(each, organization.region)) for at, each in sentences(text)] for text in texts]
        every = [sentence for own in split for _, sentence in own]
        return split, {w for s in every for w in s.lookups()}, {key for s in every for key in s.identifiers.values()}

    split, lookups, keys = await compute(size, read)
    named, identified = await repository.holders(runner, organization.id, list(lookups), list(keys))

    def link(own: list[tuple[int, Sentence]]) -> list[Mention]:
        found = ((at, each) for at, sentence in own for each in sentence.mentions(named.get, identified.get))
        return [replace(each, start=each.start + at, end=each.end + at) for at, each in found]

    return await compute(size, lambda: [link(own) for own in split])


async def mentioning(
    runner: Runner,
    organization: Organization,
    entity_id: str,
    scopes: Sequence[Scope] | None,
    user_id: str | None = None,
) -> dict[str, Unit]:
    """The ids of the entries, notes and turns that mention an entity, which was not absorbed, with no link to it.

    Each has the thing that it is, or is a part of, and the newest come first. For a person, or whoever is asked
    about as the user `user_id`, entries about another person are left out, unless `scopes` is None, which is
    everything. The caller checks each memory again: one that was found by a phone number is only known to be in one
    of the scopes' spaces.
    """
    known = (await entities.pools(runner, organization.id, [entity_id])).get(entity_id)
    possible = list(spellings(known.profile)) if known and scopes != [] else []
    # A name that others have too is not worth looking for.
    answers = await mentioned(runner, organization, [f"{name} said" for name in possible])
    own = {name: found[0] for name, found in zip(possible, answers, strict=True) if found and found[0].start == 0}
    if not (names := [name for name, it in own.items() if it.entity_id == entity_id and it.end == len(name)]):
        return {}
    as_user = known is not None and user_id in known.user_ids
    nobodys = scopes is not None and (as_user or own[names[0]].kind is EntityKind.PERSON)
    rows = await repository.candidates(runner, organization, entity_id, names, scopes, nobodys=nobodys)
    kept = await among(runner, organization, entity_id, names, {each: text_of(written) for each, _, written in rows})
    return {each: unit for each, unit, _ in rows if each in kept}


async def among(
    runner: Runner, organization: Organization, entity_id: str, names: Collection[str], texts: Mapping[str, str]
) -> set[str]:
    """The keys of the texts that mention an entity. Only the sentences that hold a part of its `names` are read."""
    hints = {name[-4:] if name[0] == "+" else squash(name.split()[0]).removesuffix("s") for name in names}

    def hinting(text: str) -> str:
        squashed = ((each, squash(each)) for _, each in sentences(text))
        return "\n".join(each for each, letters in squashed if any(hint in letters for hint in hints))

    read = await compute(sum(map(len, texts.values())), lambda: list(map(hinting, texts.values())))
    found = await mentioned(runner, organization, read)
    return {key for key, own in zip(texts, found, strict=True) if any(each.entity_id == entity_id for each in own)}
