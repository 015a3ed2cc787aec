from collections import Counter

import pytest

from kith.entities.matching import MAX_HOLDERS, Profile, decide, pool, read_profile


class Registry:
    """Files records as the store does: by their keys, against stored profiles."""

    def __init__(self):
        self.entities = {}
        self.filed = []

    def verdict(self, data, kind=None):
        profile = read_profile(data, region="US", kind=kind)
        wanted = {*profile.keys, *profile.counted}
        held = {id_: wanted.intersection(other.keys + other.counted) for id_, other in self.entities.items()}
        holders = Counter(key for keys in held.values() for key in keys)
        usable = {key for key in profile.keys if holders[key] <= MAX_HOLDERS}
        candidates = {id_: self.entities[id_] for id_, keys in held.items() if keys & usable}
        return decide(profile, candidates, {key: holders[key] for key in wanted}, len(self.entities))

    def add(self, *records, kind=None):
        for data in records:
            matched = [match.entity_id for match in self.verdict(data, kind).matches]
            kept = matched[0] if matched else f"ent_{len(self.filed)}"
            profiles = [*(self.entities.pop(id_) for id_ in matched), read_profile(data, region="US", kind=kind)]
            self.entities[kept] = Profile.loads(pool(profiles).dumps())
            self.filed = [*(kept if id_ in matched else id_ for id_ in self.filed), kept]


@pytest.fixture
def registry():
    return Registry()


@pytest.fixture
def new_registry():
    return Registry


@pytest.fixture
def filed_in_both_orders():
    """How many entities the records make, forwards and backwards."""

    def count(records):
        registry = Registry()
        registry.add(*records)
        return len(registry.entities)

    return lambda records: {count(records), count(records[::-1])}
