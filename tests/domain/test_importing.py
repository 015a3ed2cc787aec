import pytest

from kith.domain.errors import Invalid
from kith.domain.importing.birth_dates import DateOrder
from kith.domain.importing.plans import plan, read_corrections
from kith.domain.importing.tables import read_table

CLEAN = 'name,email,dob\n"Lee, Ann",ann@acme.test,1980-04-23\nBo Roe,,1975-02-01\n'
SAVED = {
    "semicolons": "name;email;dob\r\nLee, Ann;ann@acme.test;23.04.1980\r\nBo Roe;;01.02.1975\r\n",
    "tabs": "name\temail\tdob\rLee, Ann\tann@acme.test\t4/23/1980\rBo Roe\t\t2/1/1975",
    "a title": f"Company\nExported today, by Cy\n\n{CLEAN}",
    "a row of totals": f"{CLEAN}Total,,\n",
    "a separator line": f"sep=,\n{CLEAN}",
    "empty cells": ',name,email,dob,,\n,,,,,\n,"Lee, Ann",ann@acme.test,1980-04-23,,\n\n,Bo Roe,,1975-02-01\n',
    "padding and other names": 'DOB, Name, E-mail\n23 Apr 1980, "Lee, Ann", ann@acme.test \n27426, Bo Roe, \n',
    "JSON Lines": '{"name": "Lee, Ann", "email": "ann@acme.test", "dob": "1980-04-23"}\n\n'
    '{"name": "Bo Roe", "email": null, "dob": "1975-02-01"}',
}


def planned(text, *corrections, id=None, dates=None):
    corrected = read_corrections(corrections)
    return plan(read_table(text, corrected), {}, corrected, id, dates)


def ids(text, **options):
    return [record.external_id for record in planned(text, **options).records]


@pytest.mark.parametrize("how", SAVED)
def test_a_file_gives_the_same_records_however_it_was_saved(how):
    assert ids(SAVED[how]) == ids(CLEAN)
    assert len(set(ids(CLEAN))) == 2


@pytest.mark.parametrize("others", ["", "13/01/1980\n01/13/1980\n"])
def test_the_order_of_day_and_month_is_never_guessed(others):
    text = f"dob\n03/04/1980\n{others}"

    with pytest.raises(Invalid, match=r"`03/04/1980` on line 2.*--dates day-first"):
        planned(text)
    read = [planned(text, dates=order).records[0].data["dob"] for order in DateOrder]
    assert read == ["1980-04-03", "1980-03-04", "03/04/1980"]


def test_bad_rows_are_named_by_line_and_the_rest_are_read():
    found = planned('id,name\n1,"Ann\nLee"\n2,"Bo\n3,Cy,extra\n,Di\n1,Ed\nTotal\n4,"Flo"\n4,Flo\n')

    assert [problem.line for problem in found.skipped] == [4, 5, 6, 7, 8]
    assert [(record.line, record.external_id) for record in found.records] == [(2, "1"), (9, "4")]
    assert [problem.line for problem in planned('{"name": "Ann"}\n{"name": \n[1]\n{}').skipped] == [2, 3, 4]


def test_a_column_of_ids_is_one_that_names_each_row():
    text = "account_id,ContactID,name\n7,a,Ann\n7,b,Bo\n"

    assert ids(text) == ["a", "b"]
    assert ids("id,name\n7.0,Ann\n") == ["7"]
    assert ids(text, id="NAME") == ["Ann", "Bo"]
    assert planned(text, id="none").id_column is None
    assert len(set(ids("name\nAnn Lee\nAnn Lee\n"))) == 2


@pytest.mark.parametrize(
    ("text", "corrections", "cause"),
    [
        (" \n", [], "empty"),
        ('[{"name": "Ann"}]', [], "JSON array"),
        ("Ann Lee,ann@acme.test\n", [], "Give the file a header"),
        (CLEAN, ["nom=name"], "no column `nom`"),
        (CLEAN, ["name=title"], "The fields are email"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(text, corrections, cause):
    with pytest.raises(Invalid, match=cause):
        planned(text, *corrections)
