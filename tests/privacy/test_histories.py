"""Runs random histories of linking, changing contact details, erasing and exporting against a simple model."""

import asyncio
import json
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from harness.notebooks import Notebook
from tests.support.machines import run_machine

NAMES = ("Gail Ames", "Hugo Best", "Ines Roth", "Karl Dietz", "Lena Park", "Omar Said", "Tess Vega", "Yuri Kosh")
PHONES = ("+13125550177", "+14155550188", "+12065550199")
FORMATS = ("{0}{1}{2}", "({0}) {1}-{2}", "+1 {0} {1} {2}", "{0}.{1}.{2}")
choices, phones = st.integers(0, 50), st.sampled_from(PHONES)


@dataclass
class Person:
    name: str
    phone: str | None
    entity: str = ""
    private: set = field(default_factory=set)
    """The words of what is theirs alone."""

    @property
    def email(self):
        return f"{self.name.replace(' ', '.').lower()}@home.test"


class History(RuleBasedStateMachine):
    def __init__(self, gateway, loop, tally):
        super().__init__()
        self.wait = lambda call: asyncio.run_coroutine_threadsafe(call, loop).result()
        self.gateway, self.tally, self.kith = gateway, tally, self.wait(gateway.organization())
        self.desk, self.unborn, self.numbers = Notebook(self.kith), list(NAMES), count()
        self.people, self.entries, self.wordings = [], {}, {}
        for phone in PHONES[:2]:
            self.arrive(phone)
            self.call(phone)
            self.memorize(len(self.people) - 1)

    def secret(self, *about):
        word = f"secret{next(self.numbers)}x"
        if len(about) == 1:
            about[0].private.add(word)
        return word

    def pick(self, which):
        return self.people[which % len(self.people)]

    def file(self, person):
        data = {"name": person.name, "email": person.email, "phone": person.phone}
        person.entity = self.wait(self.kith.resolve("crm", person.name, **data))

    @precondition(lambda self: self.unborn)
    @rule(phone=phones)
    def arrive(self, phone):
        self.people.append(Person(self.unborn.pop(), phone))
        self.file(self.people[-1])

    @rule(which=choices, phone=st.none() | phones)
    def change_number(self, which, phone):
        self.pick(which).phone = phone
        self.file(self.pick(which))

    @rule(phone=phones)
    def call(self, phone):
        if holders := [person for person in self.people if person.phone == phone]:
            talk = self.wait(self.desk.start(phone, word := self.secret(*holders)))
            self.wait(self.desk.note(word, phone, conversationId=talk))

    @rule(which=choices)
    def memorize(self, which):
        person = self.pick(which)
        word = self.secret(person)
        self.entries[self.wait(self.kith.memorize(word, entityIds=[person.entity]))["id"]] = (person, word)

    @precondition(lambda self: self.entries)
    @rule(entry=choices, which=choices, reworded=st.booleans())
    def relink(self, entry, which, reworded):
        (entry_id, (before, word)), person = list(self.entries.items())[entry % len(self.entries)], self.pick(which)
        if reworded:
            word = self.secret(person)
        else:
            before.private.remove(word)
            person.private.add(word)
        change = {"content": word, "entityIds": [person.entity]}
        self.wait(self.kith.mutate("updateEntry", "created", id=entry_id, input=change))
        self.entries[entry_id] = (person, word)

    @rule(which=choices, where=st.sampled_from(["entry", "page", "turn", "note"]), form=st.sampled_from(FORMATS))
    def mention(self, which, where, form):
        person = self.pick(which)
        phone = person.phone or PHONES[0]
        text = f"Try {person.email.upper()} or {form.format(phone[2:5], phone[5:8], phone[8:])}."
        calls = {
            "entry": lambda: self.kith.memorize(text, metadata={"seen": text}),
            "page": lambda: self.kith.mutate("writePage", "id", key="contacts", content=text),
            "turn": lambda: self.desk.start("user:visitor", text),
            "note": lambda: self.desk.note(text, "user:visitor"),
        }
        self.wait(calls[where]())

    @precondition(lambda self: len(self.people) > 1)
    @rule(which=choices)
    def erase(self, which):
        self.people.remove(person := self.pick(which))
        self.wait(self.kith.mutate("erasePerson", "entityId", contactKey=person.email))
        # An entry goes with all of its wordings, also those from when it was about somebody else.
        gone = {i for i, (whose, _) in self.entries.items() if whose is person}
        self.entries = {i: each for i, each in self.entries.items() if i not in gone}
        traces = [person.email, *person.private]
        if person.phone and all(other.phone != person.phone for other in self.people):
            traces += [form.format(person.phone[2:5], person.phone[5:8], person.phone[8:]) for form in FORMATS]
        assert {trace for trace in traces if self.wait(self.gateway.holders_of(trace, self.kith.org))} == set()
        for other in self.people:
            other.private = other.private.difference(*(self.wordings[entry_id] for entry_id in gone))
        self.tally["erased"] += 1

    @invariant()
    def each_export_has_all_that_is_one_persons_and_no_briefing_has_anothers(self):
        for entry_id, (_, word) in self.entries.items():
            self.wordings.setdefault(entry_id, set()).add(word)
        for person in self.people:
            export = json.dumps(self.wait(self.kith.query("exportPerson", entityId=person.entity)))
            briefing = self.wait(self.kith.query("briefing", "text", agent="desk", entityId=person.entity))["text"]
            assert set(re.findall(r"secret\d+x", export)) == person.private
            assert set(re.findall(r"secret\d+x", briefing)) <= person.private
            self.tally["briefed"] += "secret" in briefing

    def teardown(self):
        if self.people[1:]:
            self.erase(0)
            self.each_export_has_all_that_is_one_persons_and_no_briefing_has_anothers()
        assert self.wait(self.gateway.breaches(self.kith.org)) == []


async def test_nobody_is_given_anothers_text_and_an_erasure_leaves_no_identifier(gateway):
    loop, tally = asyncio.get_running_loop(), Counter()

    await run_machine(lambda: History(gateway, loop, tally), examples=5, seeded=4)

    assert tally["erased"] >= 5
    assert tally["briefed"] > 50
