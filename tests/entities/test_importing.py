import pytest

from kith.cli.client.record_import import read_file
from kith.core.errors import Invalid, SetupError
from kith.entities.importing.birth_dates import DateOrder
from kith.entities.importing.plans import plan, read_corrections
from kith.entities.importing.tables import read_table
from kith.entities.matching import read_profile

CLEAN = 'name,email,dob\n"Lee, Ann",ann@acme.test,1980-04-23\nBo Roe,,1975-02-01\n'
ACCOUNTS = "Account Name,Contact,Phone\nHooli,Ann Lee,312-555-0100\nHooli,Bo Chen,312-555-0100\n"
SAVED = {
    "semicolons": "name;email;dob\r\nLee, Ann;ann@acme.test;23.04.1980\r\nBo Roe;;01.02.1975\r\n",
    "tabs": "name\temail\tdob\rLee, Ann\tann@acme.test\t4/23/1980\rBo Roe\t\t2/1/1975",
    "a title": f"Company\nExported today, by Cy\n\n{CLEAN}",
    "a row of totals": f"{CLEAN}Total,,\n",
    "the header again": CLEAN.replace("Bo", "NAME,EMAIL,DOB\nBo"),
    "a list of settings": f"Company,Acme,\nEmail,reports@acme.test,\n,,\n{CLEAN}",
    "a markdown table": "| name | email | dob |\n|---|---|---|\n| Lee, Ann | ann@acme.test | 1980-04-23 |\n"
    "| Bo Roe | | 1975-02-01 |\n",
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
        ('{"data": {"people": [{"name": "Ann"}]}}', [], "No column has a usual name"),
        ("Ann Lee,ann@acme.test,Phone\nBo Roe,bo@acme.test,Email\n", [], "Give the file a header"),
        ("Ann Lee,ann@acme.test\n", [], "Give the file a header"),
        ("Lead,Number,Via,Prefers\nAnn Lee,3125550100,Ad,Post\nBo Roe,3125550101,Website,Phone\n", [], "line 3 could"),
        ("Kunde;Quelle;Kanal\nAnn Lee;Messe;Post\nBo Roe;Website;Email\n", [], "Line 1 or line 3 could be"),
        ("name,email\nAnn Lee,ann@acme.test\nemail,name\nbo@acme.test,Bo Roe\n", [], "Line 3 is another header"),
        (f"{CLEAN}\nCompany,Phone,Size,Zip\nAcme,3125550100,4,60614\n", [], "Line 5 is another header"),
        (ACCOUNTS, [], "`Contact` holds people's names"),
        (ACCOUNTS.replace("Contact", "Ansprechpartner"), [], "--map 'Ansprechpartner=name'"),
        (CLEAN, ["nom=name"], "no column `nom`"),
        (CLEAN, ["name=title"], "The fields are email"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(text, corrections, cause):
    with pytest.raises(Invalid, match=cause):
        planned(text, *corrections)


@pytest.mark.parametrize(
    "text",
    [
        "Lead,Email,Source,Prefers\nAnn Lee,ann@acme.test,Ad,Post\nBo Roe,bo@acme.test,Website,Phone\n",
        "Lead,Email,Source,Prefers\nAnn Lee,,Website,Phone\nBo Roe,,Business,Email\n",
        "Name;Channel;Prefers\nAnn Lee;Website;Mobile\nBo Roe;Store;Mail\n",
        ",Name,2023,Prefers\n0,Ann Lee,12,Phone\n1,Bo Roe,7,Email\n",
    ],
)
def test_a_row_whose_values_are_names_of_fields_is_no_header(text):
    found = planned(text)

    assert ([record.line for record in found.records], found.skipped) == ([2, 3], [])


@pytest.mark.parametrize(
    "footer",
    [
        "Exported 2024-05-01 by Cy,,",
        "Total,2,",
        "Exported by,Cy Dow,",
        "Erstellt am 01.05.2024,,",
        "This list must not be shared,,\nAcme Corporation,,",
        "*** End of report ***",
    ],
)
def test_a_footer_is_reported_and_a_sparse_record_above_it_is_read(footer):
    found = planned(f"{CLEAN}Total Energies,,\nLudwig van Beethoven,,\n,,\n{footer}\n")

    assert [record.line for record in found.records] == [2, 3, 4, 5]
    assert [problem.line for problem in found.skipped] == list(range(7, 8 + footer.count("\n")))


@pytest.mark.parametrize("label", ["Gesamt", "合计", "Общий итог", "Toplam", ""])
@pytest.mark.parametrize("figures", ["5 6 11 2 3 5 16", "1.000,50 0,5 1.001 -1 3€ 2,00€ 1.003"])
def test_a_row_that_sums_up_others_is_reported_in_any_language(label, figures):
    labels = ["Ann Lee", "Bo Roe", label, "Adaeze Obi", "Cy Dow", label, label]
    rows = "".join(f"{name};;{figure}\n" for name, figure in zip(labels, figures.split(), strict=True))

    assert [problem.line for problem in planned(f"name;email;amount\n{rows}").skipped] == [4, 7, 8]
    assert planned("name,visits\nAnn Lee,1\nBo Roe,2\nMary Dow,3\n").skipped == []


def test_a_file_that_could_be_read_in_two_ways_is_read_once_a_column_is_named():
    assert len(planned("Kunde;Quelle;Kanal\nAnn Lee;Messe;Post\nBo Roe;Website;Email\n", "Kunde=name").records) == 2
    assert planned(ACCOUNTS, "Contact=ignore").fields["Account Name"] == "name"
    found = planned(ACCOUNTS, "Contact=name")
    labels = [read_profile(each.data, region="US", mapping=found.overrides).label for each in found.records]
    assert labels == ["Ann Lee", "Bo Chen"]


def test_a_spreadsheets_error_is_reported_in_the_columns_that_are_read():
    found = planned("id,name,apt,worth\n1,Ann,#4,#DIV/0!\n#N/A,Fay,,\n3,#REF!,,\n4,#BEZUG!,,\n5,#####,,\n")

    assert [line for line, message in found.skipped if "spreadsheet's error" in message] == [3, 4, 5, 6]
    assert [record.line for record in found.records] == [2]


def test_numbers_that_a_spreadsheet_rounded_are_reported_and_whole_ones_are_put_back():
    found = planned("customer_id;phone;worth\n1;5.55E+09;\n1,2E+15;;\n3;3.125550177E+09;1E+09\n")

    assert [(line, "scientific notation" in message) for line, message in found.skipped] == [(2, True), (3, True)]
    assert found.records == [(4, "3", {"customer_id": "3", "phone": "3125550177", "worth": "1E+09"})]


@pytest.mark.parametrize(
    ("held", "cause"),
    [
        (b"name\r\nZo\xc3\xab\r\nAnn\r\nJos\xe9\r\n", "Line 4 is not UTF-8"),
        (b"\xef\xbb\xbfname\nJos\xe9\n", "Line 2 is not UTF-8"),
        (b"PK\x03\x04\x14\x00\xc3\xab\xff", "a workbook"),
        (b"%PDF-1.7\nname\n", "a PDF"),
        (b"BEGIN:VCALENDAR\nVERSION:2.0\nEND:VCALENDAR\n", "iCalendar"),
        (b'<?xml version="1.0"?>\n<name>\nAnn\n</name>\n', "XML"),
        (b"dn: cn=Ann,dc=acme\nmail: ann@acme.test\n", "LDIF"),
        (b"- name: Lee, Ann\n  address:\n    city: Lima\n", "YAML"),
        (b"-- dump\nINSERT INTO people (id, name, email, x) VALUES\n(1, 'Ann', 'a@acme.test', 2);\n", "SQL"),
        (b'[{"name": "Ann"}]', "JSON array"),
        (b'{\n  "name": "Ann",\n  "email": "ann@acme.test"\n}\n', "JSON over several lines"),
    ],
)
def test_a_file_of_mixed_encodings_or_another_format_is_refused_by_name(tmp_path, held, cause):
    (file := tmp_path / "people.csv").write_bytes(held)

    with pytest.raises(SetupError, match=cause):
        read_file(file, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["name,price\nÅsa,€5\n", "Report: all\nBy: Cy\nOn: Monday\nname;note\nZoë;„Gruß“\n"])
def test_a_table_reads_the_same_in_each_usual_encoding(tmp_path, text, encoding):
    (file := tmp_path / "people.csv").write_bytes(text.encode(encoding))

    assert read_file(file, None) == read_file(file, encoding) == text
