import io
import os
from contextlib import closing
from datetime import date
from itertools import count

import pytest
import xlsxwriter

from harness.documents import archive, mail, mbox, pdf, word, write
from kith.cli.client.record_import import read_file
from kith.cli.readers import chats, folders, markup
from kith.cli.readers.models import FILE_BYTES, Skipped
from kith.cli.readers.records import vcards
from kith.cli.readers.worker import Worker
from kith.core.errors import Invalid, SetupError
from kith.core.limits import TEXT_LENGTH
from kith.entities.importing.plans import plan
from kith.entities.importing.tables import read_table

LOCKED = b"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%s> /U <%s> >>" % (b"1" * 64, b"2" * 64)


@pytest.fixture(scope="module")
def worker():
    with closing(Worker()) as started:
        yield started


@pytest.fixture
def read(worker, tmp_path):
    def documents(name, held):
        write(tmp_path, {name: held})
        return list(worker.run(folders.read, folders.File(name, tmp_path / name), False))

    return documents


@pytest.mark.parametrize(
    ("name", "held", "cause"),
    [
        ("a.pdf", pdf("Secret", trailer=LOCKED), "encrypted"),
        ("a.pdf", pdf(None, None), "scanned"),
        ("a.pdf", pdf("Cut short")[:90], "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(500), "encrypted"),
        ("a.docx", word({"Cut": "short"})[:200], "damaged"),
        ("a.txt", b"\x7fELF\0\0\1", "NUL"),
        ("a.eml", "Just some words.", "no mail"),
        ("a.eml", mail("-----BEGIN PGP MESSAGE-----\nhQEM", From="a@acme.test"), "encrypted"),
        ("a.md", "---\ncreated: {{date}}\n---\nText", "not YAML"),
        ("a.md", "---\ntitle: [a, b]\n---\nText", "must be text"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 12 else "",
)
def test_a_file_that_cannot_be_read_says_why(read, name, held, cause):
    with pytest.raises(Invalid, match=cause):
        read(name, held)


def test_a_file_past_the_size_is_refused_unread(tmp_path):
    with (tmp_path / "a.pdf").open("wb") as file:
        file.truncate(FILE_BYTES + 1)

    with pytest.raises(Invalid, match="larger than 100 MB"):
        list(folders.read(folders.File("a.pdf", tmp_path / "a.pdf"), False))


@pytest.mark.parametrize(
    ("bounds", "job", "cause"),
    [
        ({"seconds": 0.1}, (map, sum, [range(10**15)]), "0.1 seconds"),
        ({"megabytes": 200}, (map, list, [count(1000)]), "200 MB"),
        ({}, (map, os._exit, [1]), "crashed"),
    ],
)
def test_a_reader_that_hangs_swells_or_crashes_is_stopped_and_the_next_one_runs(bounds, job, cause):
    with closing(Worker(**bounds)) as worker:
        with pytest.raises(Invalid, match=cause):
            list(worker.run(*job))

        worker.seconds = 30
        assert list(worker.run(iter, "ab")) == ["a", "b"]


def test_a_pdf_that_is_scanned_in_part_names_those_pages(read):
    document, skipped = read("a.pdf", pdf("One", None, "Three"))

    assert document.content.split("\f") == ["One\n\n", "\n\n", "Three"]
    assert skipped == Skipped("a.pdf, page 2", "It holds only pictures.", failed=False)


def test_a_text_too_long_for_one_entry_loses_nothing(read):
    text = "\n\n".join(f"Paragraph {n} of the log." for n in range(60_000))

    parts = read("log.txt", text)

    assert [part.slug for part in parts] == ["log.txt", "log.txt#2"]
    assert "".join(part.content for part in parts) == text
    assert len(parts[0].content) <= TEXT_LENGTH and parts[0].content.endswith("of the log.")


def test_html_gives_the_text_that_a_reader_sees():
    page = """<title>A &amp; B</title><style>p {}</style><nav>Home</nav><h2>Fees <i>due</i></h2><p>Pay <b>now</b>,
      or<br>later<script>x()</script><ul><li>One<li>Two</ul><table><tr><td><p>a<td><td>c<tr><td>1<td>2<td>3</table>
      <pre># code\n  kept</pre>"""

    assert markup.read(page) == (
        "A & B",
        "## Fees due\n\nPay now, or\nlater\n\n- One\n- Two\n\na | | c\n1 | 2 | 3\n\n```\n# code\n  kept\n```",
    )


@pytest.mark.parametrize(
    ("meta", "encoding", "text"),
    [("", "cp1252", "Zoë’s café"), ("", "utf-16", "Zoë’s café"), ("<meta charset=koi8-r>", "koi8-r", "Привет")],
)
def test_html_is_read_in_its_own_encoding(read, meta, encoding, text):
    assert read("a.html", f"{meta}<p>{text}".encode(encoding))[0].content == text


def test_a_mail_gives_its_words_once_and_names_its_attachments(read):
    sent = mail("See the HTML.", From='"Lée, Ann" <Ann@acme.test>', Bcc="cy@acme.test", Subject="Grüße")
    sent.add_alternative("<p>The <b>lease</b> is signed.</p>", "html")
    sent.add_attachment(b"%PDF", "application", "pdf", filename="lease.pdf")
    sent.add_attachment(mail("Please sign.", From="bo@acme.test", Subject="Lease"))

    [found] = read("a.eml", bytes(sent).replace(b"\n", b"\r\n"))

    assert (found.title, found.people) == ("Grüße", [("Lée, Ann", "ann@acme.test", "")])
    assert found.content.split("\n\n") == [
        "From: Lée, Ann <ann@acme.test>",
        "The lease is signed.",
        "Attachment: lease.pdf",
        "Subject: Lease\nFrom: bo@acme.test",
        "Please sign.",
    ]


@pytest.mark.parametrize(("charset", "encoding"), [("", "utf-8"), ("iso-8859-1", "cp1252"), ("unheard-of", "utf-8")])
def test_a_mail_that_misnames_its_charset_is_read_right(read, charset, encoding):
    head = f"From: Zoë <z@acme.test>\nDate: soon\nContent-Type: text/plain; charset={charset}\n\n".encode()

    [found] = read("a.eml", head + "It’s €5.".encode(encoding))

    assert (found.content, found.sent_at) == ("From: Zoë <z@acme.test>\n\nIt’s €5.", None)


def test_an_mbox_is_split_only_between_mails_and_one_bad_mail_costs_only_itself(read):
    held = mbox(
        mail("Hello.\n\nFrom now on we ship.\n>From here.", Subject="One"),
        b"no headers",
        mail("Win!", Subject="Junk", X_Gmail_Labels="Unread,Spam"),
        mail("Bye.", Subject="Two"),
    )

    one, skipped, two = read("a.mbox", held)

    assert (one.content, two.content) == ("Hello.\n\nFrom now on we ship.\nFrom here.", "Bye.")
    assert skipped.reason.startswith("The mail at line 12:")


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def test_a_workbook_reads_as_its_csv_would_and_its_rows_keep_their_numbers(tmp_path):
    rows = [
        ["Customers"],
        [],
        ["id", "name", "phone", "dob", "note"],
        [7, "Ann Lee", 3125550177, date(1980, 4, 3), 'Two\n"lines"'],
        [1234567890123456789, "Bo Ek", "", "", ""],
    ]

    found = plan(read_table(read_file(workbook(tmp_path / "a.xlsx", People=rows, Empty=[]), None)), {}, {}, None, None)

    assert found.records == [
        (4, "7", {"id": "7", "name": "Ann Lee", "phone": "3125550177", "dob": "1980-04-03", "note": 'Two\n"lines"'})
    ]
    assert [(line, "rounded" in message) for line, message in found.skipped] == [(5, True)]


def test_of_several_sheets_one_must_be_named(tmp_path):
    file = workbook(tmp_path / "a.xlsx", Old=[["name"], ["Ann"]], New=[["name"], ["Bo"]])

    with pytest.raises(SetupError, match="--sheet`: `Old`, `New`"):
        read_file(file, None)
    assert read_table(read_file(file, None, "New")).rows == [(2, {"name": "Bo"})]


def test_vcards_of_each_version_become_records_and_a_damaged_one_is_reported():
    cards = [
        "VERSION:2.1\nN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:M=C3=BCller;Zo=\n=C3=AB;;;\nTEL;CELL:312-555-0177\n"
        "PHOTO;ENCODING=BASE64;JPEG:/9j/4\n AAQ\n",
        "no colon here",
        "VERSION:3.0\nN:;;;;\nFN:Acme\\, Inc\nORG:Acme\\, Inc;\nitem1.EMAIL:a@acme.test\nEMAIL:b@acme.test",
        "VERSION:4.0\nUID:1\nFN:Bo\n  Ek\nBDAY:19800403\nTEL;VALUE=uri:tel:+1-312-555-0101\nADR:;;1 Elm St;Lima;;45801",
    ]

    table = vcards("".join(f"BEGIN:VCARD\n{card}\nEND:VCARD\n" for card in cards).replace("\n", "\r\n"))
    found = plan(table, {}, {}, None, None)

    assert [record.data for record in found.records] == [
        {"first name": "Zoë", "last name": "Müller", "phone": "312-555-0177"},
        {"company": "Acme, Inc", "email": "a@acme.test", "email 2": "b@acme.test"},
        {"name": "Bo Ek", "phone": "+1-312-555-0101", "birth date": "1980-04-03"}
        | {"address": "1 Elm St", "city": "Lima", "postcode": "45801"},
    ]
    assert all(found.fields.values())
    assert [line for line, _ in found.skipped] == [10]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_of_vcards_is_known_by_its_content(tmp_path, encoding):
    (file := tmp_path / "contacts").write_bytes(
        "BEGIN:VCARD \nVERSION:3.0\n \nFN:Zoë \n Ek\nEND:VCARD".encode(encoding)
    )

    assert read_file(file, None).rows == [(1, {"name": "Zoë Ek"})]


def test_a_chatgpt_export_gives_the_branch_that_was_shown_without_tools_or_hidden_messages():
    def node(parent, role, text, kind="text", **more):
        return {
            "parent": parent,
            "message": {"author": {"role": role}, "content": {"content_type": kind, "parts": text}} | more,
        }

    mapping = {
        "root": {"parent": None, "message": None},
        "hidden": node("root", "user", ["About me"], metadata={"is_visually_hidden_from_conversation": True}),
        "asked": node("hidden", "user", [{"asset_pointer": "file"}, "What is this?"], "multimodal_text"),
        "call": node("asked", "assistant", ["search()"], recipient="web"),
        "result": node("call", "tool", ["Results"]),
        "answer": node("result", "assistant", ["A fern.\ue200cite\ue202turn0\ue201"], create_time=1700000060.0),
        "retried": node("asked", "assistant", ["A palm."]),
    }
    chat = {"id": "c1", "create_time": 1700000000, "mapping": mapping, "current_node": "answer"}
    held = archive({"conversations-000.json": [chat, {"mapping": 3}], "user.json": {}})

    [found], skipped = chats.read(io.BufferedReader(io.BytesIO(held)))

    assert found.turns == [
        {"speaker": "CONTACT", "text": "What is this?", "occurredAt": "2023-11-14T22:13:20+00:00"},
        {"speaker": "AGENT", "text": "A fern.", "occurredAt": "2023-11-14T22:14:20+00:00"},
    ]
    assert [line[:26] for line in skipped] == ["Conversation 2 is skipped."]
