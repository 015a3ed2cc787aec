"""Runs random histories of relating, merging, undoing and erasing against a simple model."""

import asyncio
from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.support.identity import merged, undo
from tests.support.machines import run_machine
from tests.support.relations import relate

NAMES = ("Gail Ames", "Hugo Best", "Ines Roth", "Karl Dietz", "Lena Park", "Omar Said")
RELATIONS = "id relations(first: 100) { nodes { origin subject { id } object { id } } }"
people = st.runner().flatmap(lambda history: st.sampled_from(list(history.homes)))
choices = st.integers(0, 50)


def email(name):
    return f"{name.replace(' ', '.').lower()}@gmail.com"


class History(RuleBasedStateMachine):
    """The model relates people, whatever entities they are filed under."""

    def __init__(self, gateway, loop, tally):
        super().__init__()
        self.wait = lambda call: asyncio.run_coroutine_threadsafe(call, loop).result()
        self.gateway, self.tally, self.kith = gateway, tally, self.wait(gateway.organization())
        self.homes = {name: self.file(name) for name in NAMES}
        self.merges = {}
        """By whom each absorbed: who was kept, and its id."""
        self.facts = {}
        """By the id of what makes each true: its origin, subject and object."""
        for one, other, third in zip(NAMES[::2], NAMES[1::2], NAMES[::-2], strict=True):
            self.state(one, other)
            self.write(other, third)
            self.set_manager(one, third)

    def file(self, name, **more):
        return self.wait(self.kith.resolve("hr", name, name=name, email=email(name), **more))

    def root(self, name):
        return self.root(self.merges[name][0]) if name in self.merges else name

    def expected(self):
        ends = ((origin, self.root(one), self.root(other)) for origin, one, other in self.facts.values())
        return [(origin, self.homes[one], self.homes[other]) for origin, one, other in ends if one != other]

    @rule(one=people, other=people)
    def state(self, one, other):
        if self.root(one) != self.root(other):
            self.facts[self.wait(relate(self.kith, self.homes[one], "knows", self.homes[other]))] = "STATED", one, other

    @rule(one=people, other=people)
    def set_manager(self, one, other):
        self.file(one, manager_email=email(other))
        self.facts[one] = "RECORD", one, other

    @rule(one=people, other=people)
    def write(self, one, other):
        fact = "TEXT", self.homes[self.root(one)], self.homes[self.root(other)]
        if fact[1] != fact[2] and self.expected().count(fact) < 3:
            self.facts[self.wait(self.kith.memorize(f"{one} is {other}'s cousin."))["id"]] = "TEXT", one, other
            self.wait(self.gateway.link_statements(self.kith.org))

    @rule(which=choices)
    def forget(self, which):
        if texts := [key for key, (origin, _, _) in self.facts.items() if origin == "TEXT"]:
            del self.facts[self.wait(self.kith.mutate("purgeEntry", "id", id=texts[which % len(texts)]))["id"]]

    @rule(one=people, other=people)
    def merge(self, one, other):
        if (kept := self.root(one)) != (absorbed := self.root(other)):
            self.merges[absorbed] = kept, self.wait(merged(self.kith, self.homes[kept], self.homes[absorbed]))

    @precondition(lambda self: self.merges)
    @rule(which=choices)
    def unmerge(self, which):
        self.wait(undo(self.kith, self.merges.pop(list(self.merges)[which % len(self.merges)])[1]))
        self.tally["undone"] += 1

    @precondition(lambda self: len(self.homes) - len(self.merges) > 2)
    @rule(one=people)
    def erase(self, one):
        self.wait(self.kith.mutate("eraseEntity", "entityId", id=self.homes[self.root(one)]))
        gone = {name for name in self.homes if self.root(name) == self.root(one)}
        self.homes = {name: home for name, home in self.homes.items() if name not in gone}
        self.merges = {name: merge for name, merge in self.merges.items() if name not in gone}
        self.facts = {key: fact for key, fact in self.facts.items() if gone.isdisjoint(fact)}
        self.tally["erased"] += 1
        self.tally["erased with a merge"] += len(gone) > 1

    @invariant()
    def each_entity_has_the_relations_of_its_people(self):
        homes = [home for name, home in self.homes.items() if name not in self.merges]
        fields = " ".join(f'e{n}: entity(id: "{home}") {{ {RELATIONS} }}' for n, home in enumerate(homes))
        found = self.wait(self.kith(f"{{ {fields} __typename }}"))
        for n, home in enumerate(homes):
            own = {
                (it["origin"], it["subject"]["id"], it["object"]["id"]) for it in found[f"e{n}"]["relations"]["nodes"]
            }
            assert own == {fact for fact in self.expected() if home in fact}

    def teardown(self):
        while self.merges:
            self.unmerge(0)
            self.each_entity_has_the_relations_of_its_people()
        assert self.wait(self.gateway.breaches(self.kith.org)) == []


async def test_relations_follow_their_people_through_merges_undos_and_erasure(gateway):
    loop, tally = asyncio.get_running_loop(), Counter()

    await run_machine(lambda: History(gateway, loop, tally), examples=3, seeded=1)

    assert tally["undone"] >= 5
    assert tally["erased with a merge"] >= 1
