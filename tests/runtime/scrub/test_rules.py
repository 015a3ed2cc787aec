from dataclasses import replace
from datetime import datetime, time

import numpy as np
import pytest

from kith.backup.fingerprint import Fingerprint
from kith.core.errors import SetupError
from kith.core.graph import Link, Node
from kith.runtime.scrub.keeper import next_time
from kith.settings import load_settings

VECTOR = np.zeros(2000, np.float32)
LINKS = [Link("OF", "a", {"n": 1}), Link("OF", "b", {})]
NODE = Node(["Passage", "Other"], {"size": 1, "embedding": VECTOR}, LINKS)


def fingerprint(*nodes):
    made = Fingerprint()
    for node in nodes:
        made.add(node)
    return made


def test_a_fingerprint_ignores_order_and_nothing_else():
    reordered = Node(NODE.labels[::-1], dict(reversed(NODE.properties.items())), LINKS[::-1])
    nudged = VECTOR.copy()
    nudged[1000] = 1e-30
    changed = [
        replace(NODE, labels=["Passage"]),
        replace(NODE, properties={"size": 1.0, "embedding": VECTOR}),
        replace(NODE, properties={"size": 1, "embedding": nudged}),
        replace(NODE, links=[Link("OF", "a", {"n": 2}), LINKS[1]]),
        replace(NODE, links=[LINKS[0], Link("OF", "c", {})]),
    ]

    assert fingerprint(NODE, changed[0]) == fingerprint(changed[0], reordered)
    assert [node for node in changed if fingerprint(node) == fingerprint(NODE)] == []


@pytest.mark.parametrize(
    ("given", "read"), [("4", time(4)), ("04:00", time(4)), ("22:30", time(22, 30)), ("Off", None)]
)
def test_the_time_of_day_is_read_as_people_write_it(given, read):
    assert load_settings(scrub_at=given).scrub_at == read


def test_a_time_that_is_none_names_the_setting():
    with pytest.raises(SetupError, match=r"KITH_SCRUB_AT.*24-hour"):
        load_settings(scrub_at="24:00")


def test_the_scheduled_time_comes_once_a_day():
    day = datetime.fromisoformat
    assert next_time(time(3), day("2027-01-31 02:59")) == day("2027-01-31 03:00")
    assert next_time(time(3), day("2027-01-31 03:00")) == day("2027-02-01 03:00")
    assert next_time(None, day("2027-01-31 03:00")).year == 9999
