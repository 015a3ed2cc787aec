"""Seeded records of people who have much in common, yet are different people.

Each generator returns `(truth, data)` pairs, shuffled: two records are one person exactly when their truths are equal.
A truth is `GROUP/N`. Every person has one to three records, written as different systems would write them.
"""

import random
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta

Data = dict[str, str]
Record = tuple[str, Data]

_GIVEN = """James Mary Robert Patricia John Jennifer Michael Linda David Elizabeth William Barbara Richard Susan
    Joseph Jessica Thomas Sarah Charles Karen Daniel Danielle Mark Maria Mario Paul Paula Andrew Andrea Joan Jane Tim
    Tom Eric Erin Olivia Oliver Emma Ella Liam Noah Mia Ava Ethan Lucas Sofia Aisha Omar Fatima Priya Rahul Anika Wei
    Ming Yuki Kenji Chloe Zoë José Lucía Mateo Ivan Olga Kwame Amara Nadia Samir Leila Hugo Inès Lars Ingrid Tariq Mei
    Diego Carmen Ravi Sunita Jamal Keisha Connor Siobhan Marek Agnieszka Giulia Luca Hana Minh Tuan Femi"""
_FAMILY = """Smith Johnson Williams Brown Jones Garcia Miller Davis Rodriguez Martinez Hernandez Lopez Wilson Anderson
    Taylor Moore Jackson Lee Perez Thompson White Harris Clark Lewis Robinson Walker Young King Wright Nguyen Hill
    Flores Patel Khan Chen Wang Kim Singh Müller Rossi Kowalski Okafor O'Brien Silva Tanaka Cohen Novak Haddad Larsen
    Dubois"""
_SYLLABLES = "al ber cor dan el fen gar hol ing jas kel lor mar nor ost pen quin ros sut tam ull ven wes yar"
_CITIES = "Chicago Denver Austin Boston Seattle Portland Atlanta Phoenix Madison Raleigh"
_AREA_CODES = (212, 303, 312, 404, 415, 503, 512, 602, 617, 919)
_PHONE_FORMATS = ("({}) {}-{}", "{}-{}-{}", "+1{}{}{}", "{}.{}.{}")
_DATE_FORMATS = ("%Y-%m-%d", "%m/%d/%Y", "%d %b %Y")


class World:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def word(self, syllables: int) -> str:
        return "".join(self.random.choices(_SYLLABLES.split(), k=syllables)).title()

    def given_names(self, count: int) -> list[str]:
        return self.random.sample(_GIVEN.split(), count)

    def family_name(self) -> str:
        return self.random.choice(_FAMILY.split()) if self.random.random() < 0.4 else self.word(3)

    def phone(self) -> str:
        return f"{self.random.choice(_AREA_CODES)}{self.random.randrange(200_0000, 1000_0000)}"

    def birth_date(self) -> str:
        return str(date(1940, 1, 1) + timedelta(self.random.randrange(65 * 365)))

    def home(self) -> Data:
        street = f"{self.word(2)} {self.random.choice(('Street', 'Avenue', 'Road'))}"
        return {
            "address": f"{self.random.randrange(1, 4000)} {street}",
            "city": self.random.choice(_CITIES.split()),
            "zip": str(self.random.randrange(10000, 99999)),
        }

    def email(self, given: str, family: str) -> str:
        host = self.random.choice(("gmail.com", "outlook.com", "yahoo.com"))
        return f"{given}.{family}{self.random.randrange(1000)}@{host}".lower()

    def some(self, *fields: str) -> set[str]:
        return {field for field in fields if self.random.random() < 0.5}

    def written(self, person: Data) -> Data:
        data = dict(person)
        if phone := data.get("phone"):
            data["phone"] = self.random.choice(_PHONE_FORMATS).format(phone[:3], phone[3:6], phone[6:])
        if born := data.get("dob"):
            data["dob"] = date.fromisoformat(born).strftime(self.random.choice(_DATE_FORMATS))
        if self.random.random() < 0.5:
            data["name"] = f"{data.pop('first_name')} {data.pop('last_name')}"
        if self.random.random() < 0.2:
            data = {field: value.upper() for field, value in data.items()}
        return data


def _without(person: Data, fields: set[str]) -> Data:
    return {field: value for field, value in person.items() if field not in fields}


def _household(world: World, size: int, born: str | None = None) -> Iterator[Data]:
    shared = world.home() | {"last_name": world.family_name(), "phone": world.phone()}
    unknown = world.some("phone", "email") | (set() if born else world.some("dob"))
    for given in world.given_names(size):
        own = {"first_name": given, "dob": born or world.birth_date(), "email": world.email(given, shared["last_name"])}
        yield _without(shared | own, unknown)


def _office(world: World) -> Iterator[Data]:
    company = world.word(3)
    shared = {"company": f"{company} Inc", "phone": world.phone()}
    desk, unknown = world.random.random() < 0.5, world.some("phone")
    given_names = world.random.choices(_GIVEN.split(), k=world.random.randint(2, 16))
    for given, family in dict.fromkeys((given, world.family_name()) for given in given_names):
        email = f"{'info' if desk else f'{given}.{family}'}@{company}.com".lower()
        yield _without(shared | {"first_name": given, "last_name": family, "email": email}, unknown)


def _namesakes(world: World) -> Iterator[Data]:
    given, family, city = world.given_names(1)[0], world.family_name(), world.home()["city"]
    unknown = world.some("phone", "email", "dob")
    for _ in range(world.random.randint(2, 3)):
        own = {"dob": world.birth_date(), "email": world.email(given, family), "phone": world.phone()}
        yield _without(world.home() | own | {"first_name": given, "last_name": family, "city": city}, unknown)


def _records(name: str, group: Callable[[World], Iterable[Data]], groups: int, seed: int) -> list[Record]:
    world = World(seed)
    records = [
        (f"{name}-{number}/{member}", world.written(person))
        for number in range(groups)
        for member, person in enumerate(group(world))
        for _ in range(world.random.randint(1, 3))
    ]
    world.random.shuffle(records)
    return records


def housemates(groups: int, seed: int = 0) -> list[Record]:
    """Two to four people with one surname and address, and in half the homes one phone."""
    return _records("home", lambda world: _household(world, world.random.randint(2, 4)), groups, seed)


def twins(groups: int, seed: int = 0) -> list[Record]:
    """Housemates with one birth date too. A quarter of the pairs have neither a phone nor an email address."""
    return _records("twins", lambda world: _household(world, 2, world.birth_date()), groups, seed)


def colleagues(groups: int, seed: int = 0) -> list[Record]:
    """Up to sixteen people of one company, who often share its switchboard or its `info@` address."""
    return _records("office", _office, groups, seed)


def namesakes(groups: int, seed: int = 0) -> list[Record]:
    """Two or three people with one name in one city."""
    return _records("name", _namesakes, groups, seed)
