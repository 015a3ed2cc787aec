"""The company's CRM, what its agents have stated, and a crowd of strangers with the same concerns."""

import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import product

from benchmarks.business import company
from benchmarks.business.company import Entry, Question, rows

Record = dict[str, str]

_FIRMS = ("Arden", "Boreal", "Calloway", "Dunmore", "Elstow", "Farrant", "Glenrock", "Hexham", "Iverna", "Juniper")
_GIVEN = ("Alma", "Boris", "Chloe", "Darius", "Edith", "Farid", "Gwen", "Hugo", "Imani", "Joel")
_FAMILY = ("Abbot", "Castro", "Dietz", "Engel", "Fontaine", "Grady", "Hoxha", "Ivanov", "Jansen", "Keogh")
_FEATURES = (
    "door sensors",
    "a weekly summary",
    "single sign-on",
    "a cheaper plan",
    "maps in the app",
    "longer history",
)
_OF_PEOPLE = (
    *("Wants {feature}.", "Has been asking for {feature}.", "Says that the top priority is {feature}."),
    *("Worried that we will never deliver {feature}.", "Unhappy about the wait for {feature}."),
    *("Pleased with {feature}.", "Away on holiday for {number} days next month.", "Can sign for up to ${number},000."),
    *("Best reached by phone, after {number} minutes' notice.", "Does not eat pork or shellfish."),
    *("Is leaving in {number} weeks.", "Reported a bug in {feature}.", "Would like training on {feature}."),
    "Their manager has to approve {feature}.",
)
_OF_FIRMS = (
    *("Holds contract CT-{number}90 for three years.", "Renews in {number} weeks.", "Has {number} vehicles."),
    *("Pays {number} days after the invoice.", "Is on a trial of {feature}.", "Has put spending on hold."),
    *("Its parent company sets the rules for vendors.", "Is opening {number} new sites.", "Owes us ${number},000."),
)


def records() -> Iterator[tuple[str, Record]]:
    """Each with its source. The people come first, and so name companies and managers that are not yet known."""
    for cells in (*rows("related/contacts.txt"), *_strangers()):
        yield "contacts", dict(zip(("Name", "Email", "Title", "Company", "Reports To"), cells, strict=True))
    others = [[f"{firm} Logistics", f"{firm.lower()}.example", f"{firm} Capital"] for firm in _FIRMS]
    owners = [[f"{firm} Capital", f"{firm.lower()}capital.example", ""] for firm in _FIRMS]
    for cells in (*rows("related/accounts.txt"), *others, *owners):
        yield "accounts", dict(zip(("Company", "Website", "Parent Company"), cells, strict=True))


def entries(now: datetime) -> list[Entry]:
    written = [*company.entries(now), *company.written(now, "related/entries.txt"), *_distractors()]
    return sorted(written, key=lambda entry: entry.at)


def questions() -> Iterator[Question]:
    for name in ("questions", "held_out"):
        for kind, text, answers in rows(f"related/{name}.txt"):
            yield Question(kind, text, set(answers.split()), held_out=name == "held_out")


def _strangers() -> Iterator[list[str]]:
    for (place, firm), (rank, given) in product(enumerate(_FIRMS), enumerate(_GIVEN)):
        family, boss = _FAMILY[(place + rank) % len(_FAMILY)], f"{_GIVEN[0]} {_FAMILY[place]}" if rank else ""
        yield [f"{given} {family}", f"{given}@{firm}.example".lower(), "", f"{firm} Logistics", boss]


def _distractors() -> Iterator[Entry]:
    chance = random.Random(0)
    firms = [f"{firm} {sort}" for firm in _FIRMS for sort in ("Logistics", "Capital")]
    for names, texts in (([person[0] for person in _strangers()], _OF_PEOPLE), (firms, _OF_FIRMS)):
        for name in names:
            for number, text in enumerate(chance.sample(texts, 3)):
                at = datetime(2025, 1, 1, 9, tzinfo=UTC) + timedelta(days=chance.randrange(300))
                said = text.format(feature=chance.choice(_FEATURES), number=chance.randrange(5, 60))
                yield Entry(f"{name} {number}", at, "knowledge", [name], said)
