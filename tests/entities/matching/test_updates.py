import pytest

from kith.entities.matching import read_profile
from kith.entities.matching.updates import describes_another

KIM = {"name": "Kim Ash", "email": "kim@ash.test", "phone": "312-555-0177"}
ADAEZE = {"name": "Adaeze Obi", "email": "ao@mail.test"}
ACME = {"company": "Acme Ltd", "website": "acme.test"}
ELSEWHERE = {"email": "new@mail.test", "phone": "415-555-0142"}


def reused(before, after):
    return describes_another(*(read_profile(data, region="US") for data in (after, before)))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (KIM, {"name": "Lou Birch", "email": "lou@birch.test"}),
        (KIM, {"name": "Lou Birch"}),
        (KIM, KIM | {"name": "Lou Ash"}),
        (KIM, {"name": "Kim Birch"} | ELSEWHERE),
        (KIM, ELSEWHERE),
        (KIM, ACME),
        (KIM | {"dob": "1980-03-04"}, {"name": "Kim Ash", "dob": "1999-11-21"} | ELSEWHERE),
        ({"name": "Wang Wei", "email": "ww@a.test"}, {"name": "Wang Fang", "email": "fang@b.test"}),
        ({"name": "Tran Van Minh", "email": "tm@a.test"}, {"name": "Tran Duc Minh", "email": "duc@b.test"}),
        ({"name": "Jayden Cole", "email": "jayden@a.test"}, {"name": "Kayden Cole", "email": "kayden@a.test"}),
        ({"name": "王伟"}, {"name": "李芳"}),
        (ACME, {"company": "Globex Ltd", "website": "globex.test"}),
    ],
)
def test_somebody_else_under_an_id_is_noticed(before, after):
    assert reused(before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (KIM, KIM | {"email": "kim@work.test"}),
        (KIM, KIM | ELSEWHERE),
        (KIM, KIM | {"name": "Kim Birch"}),
        (KIM, KIM | {"name": "Kim Birch", "email": "kim@birch.test"}),
        (KIM, {"name": "Kim Birch", "email": "kim@birch.test"}),
        (KIM, KIM | {"name": "Kimberly Ash"}),
        (KIM, KIM | {"name": "Ash, K."}),
        (KIM | {"name": "Kmi Ahs"}, KIM),
        (KIM | {"name": "Lim Ash"}, KIM),
        (KIM | {"dob": "1980-03-04"}, KIM | {"dob": "1999-11-21"}),
        (KIM | {"dob": "1980-03-04"}, KIM | {"name": "Lou Ash", "dob": "1980-03-04"}),
        (KIM | {"ssn": "219-09-9999"}, {"name": "Lou Birch", "ssn": "219-09-9999"}),
        (ADAEZE, ADAEZE | {"name": "Adaeze Eze"}),
        ({"email": "kim@ash.test"}, KIM),
        ({"email": "kim@ash.test"}, {"email": "ka@work.test"}),
        (KIM, {"tier": "gold"}),
        (ACME, ACME | {"company": "Globex Ltd"}),
        ({"name": "Acme"}, ACME),
    ],
)
def test_an_ordinary_update_is_not_taken_for_somebody_else(before, after):
    assert not reused(before, after)
