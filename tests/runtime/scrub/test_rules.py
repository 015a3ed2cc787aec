from datetime import datetime, time

import pytest

from kith.core.errors import SetupError
from kith.runtime.scrub.keeper import next_time
from kith.settings import load_settings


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
