"""A seeded directory of sites, as several registers would list them: with noisy names, addresses and phones."""

import random

from harness.synthetic.households import Data, Record, World

_SORTS = ("Learning Center", "Academy", "Community Services", "Elementary School", "Child Development Center", "Clinic")
_SHORT = {
    "Center": "Ctr",
    "Academy": "Acad.",
    "Community": "Comm",
    "Services": "Svcs",
    "Elementary": "Elem",
    "Development": "Dev",
    "Street": "St.",
    "Avenue": "Ave",
    "Road": "Rd",
    "North": "N",
    "South": "S.",
}


def mistyped(chance: random.Random, text: str) -> str:
    at = chance.randrange(1, len(text) - 1)
    dropped, swapped = text[:at] + text[at + 1 :], text[:at] + text[at + 1] + text[at] + text[at + 2 :]
    return chance.choice((dropped, swapped))


def _listed(chance: random.Random, site: Data) -> Data:
    data = dict(site)
    for field in ("name", "address"):
        if chance.random() < 0.5:
            data[field] = " ".join(_SHORT.get(word, word) for word in data[field].split())
        if chance.random() < 0.1:
            data[field] = mistyped(chance, data[field])
    if chance.random() < 0.3:
        data["name"] += chance.choice((", Inc.", " II", " - Head Start", f" ({site['address'].split()[2]})"))
    if chance.random() < 0.4:
        data["phone"] = data["phone"][3:]
    data = {field: value for field, value in data.items() if field in ("name", "address") or chance.random() < 0.75}
    return {field: value.upper() for field, value in data.items()} if chance.random() < 0.3 else data


def sites(owners: int, seed: int = 0) -> list[Record]:
    """One owner in five is a chain of up to 20 branches under one name, and half of those list one phone for all."""
    world = World(seed)
    chance, records = world.random, []
    for owner in range(owners):
        name, phone, one_phone = f"{world.word(3)} {chance.choice(_SORTS)}", world.phone(), chance.random() < 0.5
        for branch in range(chance.randint(2, 20) if chance.random() < 0.2 else 1):
            home = world.home()
            number, street = home["address"].split(" ", 1)
            site = {
                "name": name,
                "address": f"{number} {chance.choice(('North', 'South'))} {street}",
                "zip": home["zip"],
                "phone": phone if one_phone else world.phone(),
            }
            records += [(f"site-{owner}/{branch}", _listed(chance, site)) for _ in range(chance.randint(1, 5))]
    chance.shuffle(records)
    return records
