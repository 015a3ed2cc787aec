"""Mail: one message in an .eml file, or many in an mbox."""

import codecs
import email
import email.policy
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from email.message import MIMEPart
from pathlib import Path

from kith.cli.readers import markup
from kith.cli.readers.models import FILE_BYTES, Message, Person, Skipped, check_size, reason, storable
from kith.core.errors import Invalid
from kith.core.ids import token

SYSTEM = "mail"
# Python's `mailbox` also splits at a sentence that starts with "From", and reads a whole file before its first mail.
_SEPARATOR = re.compile(rb"From \S+ .*\d\d:\d\d.*\d{4}")
_ESCAPED = re.compile(rb"^>(>*From )")
_ID = re.compile(r"<([^<>\s]+)>")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_MEANT = {"ascii": "cp1252", "iso8859-1": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949", "shift_jis": "cp932"}
"""The supersets that mailers mean by these names, as browsers read them."""
_THUNDERBIRD_DELETED = re.compile(r"[0-9a-f]{3}[89a-f]", re.IGNORECASE)


def eml(file: str, data: bytes) -> Iterator[Message]:
    yield _message(file, _parsed(data))


def mbox(file: str, path: Path) -> Iterator[Message | Skipped]:
    for line, data in _split(path):
        try:
            check_size(len(data))
            mail = _parsed(data)
            labels = {label.strip() for label in mail.get("X-Gmail-Labels", "").split(",")}
            if not (labels & {"Spam", "Trash"} or _THUNDERBIRD_DELETED.match(mail.get("X-Mozilla-Status", ""))):
                yield _message(file, mail)
        except Exception as error:
            yield Skipped(file, f"The mail at line {line}: {reason(error)}")


def _split(path: Path) -> Iterator[tuple[int, bytes]]:
    start, held = 1, bytearray()
    with path.open(encoding="latin-1") as stream:  # Every byte stays itself, and any line end is one.
        for number, line in enumerate((each.encode("latin-1") for each in stream), 1):
            if _SEPARATOR.match(line.removeprefix(codecs.BOM_UTF8)):
                if held.strip():
                    yield start, bytes(held)
                start, held = number, bytearray()
            elif len(held) <= FILE_BYTES:
                held += _ESCAPED.sub(rb"\1", line)
    if held.strip():
        yield start, bytes(held)


def _parsed(data: bytes) -> MIMEPart:
    mail = email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=email.policy.default)
    if not any(name in mail for name in ("From", "To", "Subject")):
        raise Invalid("It has no From, To or Subject, so it is no mail.")
    return mail


def _message(file: str, mail: MIMEPart) -> Message:
    people = [person for _, listed in _people(mail) for person in listed if "@" in person.email]
    subject, content = " ".join(mail.get("Subject", "").split()), _words(mail)
    sent_at: datetime | None = getattr(mail["Date"], "datetime", None)
    named = {name.lower(): _ID.findall(storable(str(value))) for name, value in mail.raw_items()}
    # Some mailers give many mails one id, and drafts have none.
    own = token(*named.get("message-id") or [storable(content)], storable(subject), str(sent_at), str(people[:1]))
    root = [*named.get("references", ()), *named.get("in-reply-to", ()), *named.get("message-id", ()), own][0]
    return Message(
        f"{SYSTEM}:{own}",
        file,
        subject or "(no subject)",
        content,
        system=SYSTEM,
        thread=f"{SYSTEM}:{token(root)}",
        sent_at=sent_at,
        people=people,
    )


def _people(mail: MIMEPart) -> Iterator[tuple[str, list[Person]]]:
    """Not Bcc, which the others were not meant to see."""
    for name in ("From", "To", "Cc"):
        listed = [each for header in mail.get_all(name, ()) for each in header.addresses if each.username]
        if listed:
            yield name, [Person(storable(each.display_name), storable(each.addr_spec).lower()) for each in listed]


def _words(mail: MIMEPart) -> str:
    head = "\n".join(
        f"{name}: " + ", ".join(f"{each.name} <{each.email}>" if each.name else each.email for each in listed)
        for name, listed in _people(mail)
    )
    return f"{head}\n\n{_body(mail)}".strip()


def _body(part: MIMEPart) -> str:
    kind = part.get_content_type()
    if kind in _ENCRYPTED:
        raise Invalid("It is encrypted, or wrapped in S/MIME.")
    if kind == "multipart/alternative" and part.is_multipart():
        # The last is the richest. A plain one often says only that the mail is in HTML.
        return next(filter(None, map(_body, reversed([p for p in part.iter_parts() if _is_text(p)]))), "")
    if kind == "message/rfc822":
        return f"Subject: {part.get_content().get('Subject', '')}\n{_words(part.get_content())}"
    if part.is_multipart():
        return "\n\n".join(filter(None, map(_body, part.iter_parts())))
    if part.get_content_maintype() == "multipart" and str(part.get_payload()).strip():
        raise Invalid("It is damaged: its parts cannot be told apart.")
    if part.is_attachment() or not _is_text(part):
        return f"Attachment: {name}" if (name := part.get_filename()) else ""
    text = _decoded(part.get_payload(decode=True), part.get_content_charset())  # type: ignore[arg-type]
    if text.lstrip().startswith("-----BEGIN PGP MESSAGE"):
        raise Invalid("It is encrypted.")
    return markup.read(text)[1] if kind == "text/html" else re.sub(r"\r\n?", "\n", text).strip()


def _is_text(part: MIMEPart) -> bool:
    return part.is_multipart() or part.get_content_type() in ("text/plain", "text/html")


def _decoded(data: bytes, charset: str | None) -> str:
    """Mailers often misname UTF-8, which other text hardly ever passes for."""
    with suppress(UnicodeError):
        if not data.isascii():
            return data.decode()
    try:
        declared = codecs.lookup(charset or "ascii").name
        return data.decode(_MEANT.get(declared, declared), "replace")
    except LookupError:
        return data.decode("cp1252", "replace")
