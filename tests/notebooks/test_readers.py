"""Runs random histories of a notebook against a simple model, and compares all that each reader sees."""

import asyncio
from dataclasses import dataclass, field

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from harness.client import Refused
from harness.notebooks import ANN, BO, Notebook

AGENTS, PEOPLE, AUDIENCES = ("a", "b"), (ANN, BO), (None, "x", "y")
READERS = {"all": {}, "x": {"audiences": ["x"]}, "y of a": {"audiences": ["y"], "agent": "a"}}
agents, people, audiences, readers = map(st.sampled_from, (AGENTS, PEOPLE, AUDIENCES, list(READERS)))
choices = st.integers(0, 50)

VIEW = """query ($agent: String!) {
  notes(filter: {agent: $agent}, first: 100) { totalCount nodes { id content conversation { id } } }
  stats { notes(filter: {agent: $agent}) { total } }
  sheets(agent: $agent) { totalCount nodes { contactKey noteCount notes { nodes { id } } } }
  worded: sheets(agent: $agent, q: "secret") { nodes { contactKey } }
  recallNotes(agent: $agent, scope: PER_CONTACT, contactKey: "+15550101234", query: "secret", limit: 99) { note { id } }
  conversations(filter: {agent: $agent}, first: 100) { totalCount nodes { id reread { id content } noted { id } } }
}"""


@dataclass
class Talk:
    agent: str
    person: str
    audience: str | None
    enabled: bool
    reread: dict = field(default_factory=dict)


@dataclass
class Fact:
    agent: str
    scope: str
    person: str | None
    talk: str | None
    content: str


class History(RuleBasedStateMachine):
    def __init__(self, gateway, loop, tally):
        super().__init__()
        self.wait = lambda call: asyncio.run_coroutine_threadsafe(call, loop).result()
        self.tally = tally
        self.kith = self.wait(gateway.organization())
        everything = ["READ", "WRITE", "MANAGE"]
        self.keys = {name: self.wait(self.kith.key(permissions=everything, **reach)) for name, reach in READERS.items()}
        self.talks, self.facts, self.off, self.written = {}, {}, set(), 0
        for audience in ("x", "y"):
            self.start("a", ANN, audience)
            self.note_in(len(self.talks) - 1, "PER_CONTACT")

    def holds(self, reader, agent, audience):
        reach = READERS[reader]
        return reach.get("agent", agent) == agent and (
            audience is None or audience in reach.get("audiences", [audience])
        )

    def may_read(self, reader, fact):
        private = fact.talk and fact.scope != "AGENT_GLOBAL"
        return self.holds(reader, fact.agent, self.talks[fact.talk].audience if private else None)

    def code(self, call):
        """The code that a call is refused with, or else its answer."""
        try:
            return self.wait(call)
        except Refused as refused:
            return refused.code

    def words(self):
        self.written += 1
        return f"secret number{self.written}"

    def add(self, fact, **fields):
        answer = self.code(Notebook(self.kith, fact.agent).note(fact.content, scope=fact.scope, **fields))
        if fact.agent in self.off or (fact.talk and not self.talks[fact.talk].enabled):
            assert answer == "CONFLICT"
        else:
            self.facts[answer] = fact

    @rule(agent=agents, person=people, audience=audiences)
    def start(self, agent, person, audience):
        talk = Talk(agent, person, audience, agent not in self.off)
        for note, fact in self.facts.items():
            about = fact.scope == "AGENT_GLOBAL" or (fact.scope, fact.person) == ("PER_CONTACT", person)
            if talk.enabled and fact.agent == agent and about:
                talk.reread[note] = fact.content
        self.talks[self.wait(Notebook(self.kith, agent).start(person, audience=audience))] = talk

    @rule(which=choices, scope=st.sampled_from(["PER_CONTACT", "PER_SESSION", "AGENT_GLOBAL"]))
    def note_in(self, which, scope):
        conversation, talk = pick(self.talks, which)
        person = None if scope == "AGENT_GLOBAL" else talk.person
        self.add(Fact(talk.agent, scope, person, conversation, self.words()), conversationId=conversation)

    @rule(agent=agents, person=people)
    def note_alone(self, agent, person):
        self.add(Fact(agent, "PER_CONTACT", person, None, self.words()), contactKey=person)

    @rule(which=choices, audience=audiences)
    def change_audience(self, which, audience):
        conversation, talk = pick(self.talks, which)
        self.wait(self.kith.mutate("setConversationAudience", "id", id=conversation, audience=audience))
        talk.audience = audience

    @rule(agent=agents)
    def flip_switch(self, agent):
        self.off ^= {agent}
        self.wait(self.kith.mutate("setMemoryEnabled", "name", agent=agent, enabled=agent not in self.off))

    @precondition(lambda self: self.facts)
    @rule(reader=readers, which=choices)
    def correct(self, reader, which):
        (note, fact), words = pick(self.facts, which), self.words()
        answer = self.code(self.keys[reader].mutate("correctNote", "content", id=note, content=words))
        if not self.may_read(reader, fact):
            assert answer == "NOT_FOUND"
        elif fact.scope == "PER_SESSION":
            assert answer == "INVALID"
        else:
            fact.content = answer["content"]

    @precondition(lambda self: self.facts)
    @rule(reader=readers, which=choices)
    def delete(self, reader, which):
        note, fact = pick(self.facts, which)
        allowed = self.may_read(reader, fact)
        assert self.code(self.keys[reader].mutate("deleteNote", id=note)) == (note if allowed else "NOT_FOUND")
        if allowed:
            del self.facts[note]

    @rule(reader=readers, person=people)
    def forget(self, reader, person):
        doomed = {i: f for i, f in self.facts.items() if (f.agent, f.scope, f.person) == ("a", "PER_CONTACT", person)}
        seen = sum(self.may_read(reader, fact) for fact in doomed.values())
        answer = self.code(self.keys[reader].mutate("forgetContact", "notesDeleted", agent="a", contactKey=person))
        assert answer == ({"notesDeleted": seen} if seen else "NOT_FOUND")
        self.facts = {note: fact for note, fact in self.facts.items() if not (seen and note in doomed)}

    @rule(person=people)
    def wipe(self, person):
        seen = sum(fact.person == person and self.may_read("x", fact) for fact in self.facts.values())
        assert self.wait(self.keys["x"].mutate("wipeContact", "notesDeleted", contactKey=person)) == {
            "notesDeleted": seen
        }
        self.facts = {note: fact for note, fact in self.facts.items() if fact.person != person}

    @invariant()
    def each_reader_sees_and_counts_exactly_what_it_may(self):
        for reader, key in self.keys.items():
            for agent in [READERS[reader]["agent"]] if "agent" in READERS[reader] else AGENTS:
                self.compare(reader, agent, self.wait(key(VIEW, agent=agent)))

    def compare(self, reader, agent, view):
        own = {note: fact for note, fact in self.facts.items() if fact.agent == agent}
        facts = {note: fact for note, fact in own.items() if self.may_read(reader, fact)}
        talks = {
            i: talk
            for i, talk in self.talks.items()
            if talk.agent == agent and self.holds(reader, agent, talk.audience)
        }
        sheets = {p: {i for i, f in facts.items() if (f.scope, f.person) == ("PER_CONTACT", p)} for p in PEOPLE}
        listed = {person: notes for person, notes in sheets.items() if notes}
        self.tally["hidden"] += len(own) - len(facts)
        self.tally["shown"] += len(facts)

        assert view["notes"]["totalCount"] == view["stats"]["notes"]["total"] == len(facts)
        assert view["notes"]["nodes"] == [
            {"id": note, "content": fact.content, "conversation": {"id": fact.talk} if fact.talk in talks else None}
            for note, fact in reversed(facts.items())
        ]
        assert view["sheets"]["totalCount"] == len(listed)
        assert [(s["contactKey"], s["noteCount"], ids(s["notes"]["nodes"])) for s in view["sheets"]["nodes"]] == [
            (person, len(listed[person]), listed[person])
            for person in sorted(listed, key=lambda p: max(listed[p]), reverse=True)
        ]
        assert {sheet["contactKey"] for sheet in view["worded"]["nodes"]} == listed.keys()
        assert ids(hit["note"] for hit in view["recallNotes"]) == (set() if agent in self.off else sheets[ANN])
        assert view["conversations"]["totalCount"] == len(talks)
        assert {
            each["id"]: ({note["id"]: note["content"] for note in each["reread"]}, ids(each["noted"]))
            for each in view["conversations"]["nodes"]
        } == {
            conversation: (
                {note: words for note, words in talk.reread.items() if note in facts},
                {note for note, fact in facts.items() if fact.talk == conversation},
            )
            for conversation, talk in talks.items()
        }


def pick(things, which):
    return list(things.items())[which % len(things)]


def ids(nodes):
    return {node["id"] for node in nodes}


async def test_no_reader_ever_sees_or_counts_a_note_that_it_may_not_read(gateway):
    loop, tally = asyncio.get_running_loop(), {"hidden": 0, "shown": 0}
    brief = settings(
        max_examples=4,
        stateful_step_count=15,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )

    await asyncio.to_thread(run_state_machine_as_test, seed(4)(lambda: History(gateway, loop, tally)), settings=brief)

    assert min(tally.values()) > 50
