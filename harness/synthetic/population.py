"""A seeded, noisy customer base in which four people in five have a single record.

With so few true pairs, each wrong merge and each missed one costs far more than where everybody has several records.
"""

import string
from collections.abc import Callable

from harness.synthetic.households import Data, Record, World

_SHORT_FORMS = """James/Jim Robert/Bob Patricia/Pat Jennifer/Jenny Michael/Mike David/Dave Elizabeth/Liz William/Bill
    Richard/Rick Susan/Sue Joseph/Joe Thomas/Tom Charles/Charlie Daniel/Dan Andrew/Andy"""
_NICKNAMES = dict(pair.split("/") for pair in _SHORT_FORMS.split())
_RHYMING = ("Aiden Jaiden", "Layla Kayla", "Riya Diya", "Nora Cora", "Ramesh Rajesh", "Lena Lina", "Jaylen Jayden")
_FAMILY_FIRST = {
    "Zhang": "Wei Lei Jing Ling Fang Min",
    "Nagy": "Anna Hanna Bence Eszter Péter",
    "Sato": "Yuki Yuko Haruto Ren Mei",
    "Pham": "Van_Minh Duc_Minh Van_Binh Thi_Lan Thi_Mai",
}
_TILL = ("laufkunde@shop.test", "sincorreo@gmail.com", "counter@shop.test", "declined2give@yahoo.com")
_MISSING, _MISTYPED = 0.1, 0.06
"""The chances for each value of each record."""


def _person(world: World, given: str | None = None, family: str | None = None, **shared: str) -> Data:
    given = given or (world.given_names(1)[0] if world.random.random() < 0.8 else world.word(2))
    family = family or world.family_name()
    own = {"email": world.email(given, family).replace(" ", ""), "phone": world.phone(), "dob": world.birth_date()}
    return {"first_name": given, "last_name": family} | own | world.home() | shared


def _home(world: World) -> Data:
    """An address, and in some homes one phone or one email address."""
    shared = {"phone": world.phone(), "email": f"{world.word(3).lower()}@gmail.com"}
    return world.home() | {field: shared[field] for field in sorted(world.some(*shared))}


def _household(world: World) -> list[Data]:
    home, family = _home(world), world.family_name()
    return [_person(world, given, family, **home) for given in world.given_names(world.random.randint(2, 4))]


def _family_first(world: World) -> list[Data]:
    home, family = _home(world), world.random.choice(list(_FAMILY_FIRST))
    given_names = world.random.sample(_FAMILY_FIRST[family].split(), 2)
    return [_person(world, family, given.replace("_", " "), **home) | {"whole": "yes"} for given in given_names]


def _twins(world: World) -> list[Data]:
    home, family = _home(world) | {"dob": world.birth_date()}, world.family_name()
    given_names = world.random.choice(_RHYMING).split() if world.random.random() < 0.3 else world.given_names(2)
    return [_person(world, given, family, **home) for given in given_names]


def _father_and_son(world: World) -> list[Data]:
    home, father = world.home(), _person(world)
    return [father | home, _person(world, father["first_name"], father["last_name"], suffix="Jr", **home)]


def _colleagues(world: World) -> list[Data]:
    company = world.word(3)
    desk = {"phone": world.phone(), "email": f"{world.random.choice(('frontoffice', 'empfang'))}@{company}.com".lower()}
    shared = {field: desk[field] for field in sorted(world.some(*desk))}
    return [_person(world, company=f"{company} Inc", **shared) for _ in range(world.random.randint(2, 8))]


def _namesakes(world: World) -> list[Data]:
    first = _person(world)
    return [first, _person(world, first["first_name"], first["last_name"], city=first["city"])]


def _walk_in(world: World) -> list[Data]:
    return [{"email": world.random.choice(_TILL), "phone": world.phone(), "exact": "yes"}]


_GROUPS: dict[Callable[[World], list[Data]], int] = {
    lambda world: [_person(world)]: 68,
    _household: 15,
    _namesakes: 5,
    _colleagues: 3,
    _family_first: 3,
    _walk_in: 3,
    _father_and_son: 2,
    _twins: 1,
}


def _mistyped(world: World, text: str) -> str:
    """A character dropped, added or changed, or two swapped."""
    chance = world.random
    at = chance.choice([at for at, char in enumerate(text) if char.isalnum()])
    other = chance.choice(string.digits if text[at].isdigit() else string.ascii_lowercase)
    before, char, after = text[:at], text[at], text[at + 1 :]
    slips = [before + other + after, before + after[:1] + char + after[1:]]
    return chance.choice(slips if char.isdigit() else [*slips, before + after, before + char + other + after])


def _later(world: World, person: Data) -> Data:
    """The same person when another system met them."""
    chance, changed = world.random, dict(person)
    if chance.random() < 0.2:
        changed["first_name"] = _NICKNAMES.get(person["first_name"], person["first_name"])
    if chance.random() < 0.01 and "whole" not in person:
        changed["last_name"] = world.family_name()
    if chance.random() < 0.03:
        changed["first_name"], changed["last_name"] = changed["last_name"], changed["first_name"]
    new = _person(world, person["first_name"], person["last_name"])
    for fields in (("email",), ("phone",), ("address", "city", "zip")):
        if chance.random() < 0.08:
            changed |= {field: new[field] for field in fields}
    return changed


def _typed(world: World, person: Data) -> Data:
    chance, data = world.random, {}
    for field, value in person.items():
        if field.endswith("_name") or chance.random() > _MISSING:
            data[field] = _mistyped(world, value) if chance.random() < _MISTYPED and field != "suffix" else value
    data.pop("whole", None)
    if "whole" in person or chance.random() < 0.5:
        parts = (data.pop(field, "") for field in ("first_name", "last_name", "suffix"))
        data["name"] = " ".join(filter(None, parts))
    return data


def population(groups: int, seed: int = 0) -> list[Record]:
    world, records = World(seed), []
    for number, group in enumerate(world.random.choices(list(_GROUPS), list(_GROUPS.values()), k=groups)):
        for member, person in enumerate(group(world)):
            more = world.random.choices(range(4), (80, 13, 5, 2))[0]
            if person.pop("exact", None):
                written = [person] * (1 + more)
            else:
                written = [_typed(world, each) for each in (person, *(_later(world, person) for _ in range(more)))]
            records += [(f"group-{number}/{member}", data) for data in written]
    world.random.shuffle(records)
    return records
