"""Runs random histories of a notebook against a simple model, and compares all that each reader sees."""

import asyncio
from dataclasses import dataclass, field, replace

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from harness.client import Refused
from harness.notebooks import ANN, BO, Notebook
from kith.notebooks.models.turns import turn_id
from tests.support.machines import run_machine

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
  searchMemory(agent: $agent, contactKey: "+15550101234", query: "secret", limit: 99) { content }
  conversations(filter: {agent: $agent}, first: 100) { totalCount nodes { id reread { id content } noted { id } } }
}"""


@dataclass
class Talk:
    agent: str
    person: str
    audience: str | None
    enabled: bool
    reread: dict = field(default_factory=dict)
    searchable: bool = False
    turns: dict = field(default_factory=dict)
    """Whether each was withdrawn, by its words."""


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
        self.talks, self.facts, self.off, self.shared, self.written = {}, {}, set(), set(), 0
        for audience in ("x", "y"):
            self.start("a", ANN, audience, True)
            self.say(len(self.talks) - 1)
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

    @rule(agent=agents, person=people, audience=audiences, searchable=st.booleans())
    def start(self, agent, person, audience, searchable):
        talk = Talk(agent, person, audience, agent not in self.off, searchable=searchable and agent not in self.off)
        for note, fact in self.facts.items():
            about = fact.scope == "AGENT_GLOBAL" or (fact.scope, fact.person) == ("PER_CONTACT", person)
            if talk.enabled and fact.agent == agent and about:
                talk.reread[note] = fact.content
        self.talks[self.wait(Notebook(self.kith, agent).start(person, audience=audience, searchable=searchable))] = talk

    @rule(which=choices)
    def say(self, which):
        conversation, talk = pick(self.talks, which)
        self.written += 1
        self.wait(Notebook(self.kith).say(conversation, words := f"said{self.written}x"))
        talk.turns[words] = False

    @rule(which=choices, searchable=st.booleans())
    def change_searchable(self, which, searchable):
        conversation, talk = pick(self.talks, which)
        answer = self.code(self.kith.mutate("setConversationSearchable", "id", id=conversation, searchable=searchable))
        assert (answer == "CONFLICT") == (searchable and not talk.enabled)
        talk.searchable = searchable and talk.enabled

    @rule(reader=readers, which=choices)
    def withdraw(self, reader, which):
        conversation, talk = pick(self.talks, which)
        answer = self.code(self.keys[reader].mutate("withdrawTurn", "advice", id=turn_id(conversation, 0)))
        assert (answer != "NOT_FOUND") == bool(talk.turns and self.holds(reader, talk.agent, talk.audience))
        if answer != "NOT_FOUND":
            talk.turns[next(iter(talk.turns))] = True

    @precondition(lambda self: len(self.talks) > 2)
    @rule(reader=readers, which=choices)
    def delete_conversation(self, reader, which):
        conversation, talk = pick(self.talks, which)
        answer = self.code(self.keys[reader].mutate("deleteConversation", "advice", id=conversation))
        assert (answer != "NOT_FOUND") == self.holds(reader, talk.agent, talk.audience)
        if answer != "NOT_FOUND":
            del self.talks[conversation]
            self.facts = {i: f for i, f in self.facts.items() if f.talk != conversation or f.scope == "AGENT_GLOBAL"}

    @rule(agent=agents)
    def flip_sharing(self, agent):
        self.shared ^= {agent}
        self.wait(self.kith.mutate("setNotebookShared", "name", agent=agent, shared=agent in self.shared))

    def withdraw_all(self, person, agents):
        for talk in self.talks.values():
            if talk.person == person and talk.agent in agents:
                talk.turns = dict.fromkeys(talk.turns, True)

    def remembered(self, reader, person, agents):
        """The turns with a person that are in search, and whose audience the reader holds."""
        talks = [t for t in self.talks.values() if t.searchable and t.person == person and t.agent in agents]
        held = [talk for talk in talks if self.holds(reader, READERS[reader].get("agent"), talk.audience)]
        return {words for talk in held for words, withdrawn in talk.turns.items() if not withdrawn}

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
        found = seen or self.remembered(reader, person, "a")
        assert answer == ({"notesDeleted": seen} if found else "NOT_FOUND")
        self.facts = {note: fact for note, fact in self.facts.items() if not (found and note in doomed)}
        self.withdraw_all(person, "a" if found else "")

    @rule(person=people)
    def wipe(self, person):
        seen = sum(fact.person == person and self.may_read("x", fact) for fact in self.facts.values())
        assert self.wait(self.keys["x"].mutate("wipeContact", "notesDeleted", contactKey=person)) == {
            "notesDeleted": seen
        }
        self.facts = {note: fact for note, fact in self.facts.items() if fact.person != person}
        self.withdraw_all(person, AGENTS)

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
        read = set() if agent in self.off else ({agent} | self.shared) - self.off
        said = self.remembered(reader, ANN, read)
        noted = {
            fact.content
            for fact in self.facts.values()
            if (fact.scope, fact.person) == ("PER_CONTACT", ANN)
            and fact.agent in read
            and self.may_read(reader, replace(fact, agent=agent))
        }
        self.tally["said"] += len(said)
        assert {hit["content"] for hit in view["searchMemory"]} == said | noted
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


async def test_no_reader_ever_sees_or_counts_a_note_or_a_turn_that_it_may_not_read(gateway):
    loop, tally = asyncio.get_running_loop(), {"hidden": 0, "shown": 0, "said": 0}

    await run_machine(lambda: History(gateway, loop, tally), examples=4, seeded=4)

    assert min(tally.values()) > 50
