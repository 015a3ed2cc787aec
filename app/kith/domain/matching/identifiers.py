"""Email addresses, phone numbers, national ids and web domains."""

import re

from rapidfuzz.distance import OSA

from kith.domain.contacts import contact_key, normal_email, normal_phone
from kith.domain.errors import Invalid
from kith.domain.matching.evidence import DIFFERENT, PARTIAL, SIMILAR, Agreement
from kith.domain.matching.text import is_placeholder, letters_changed, squash, transposed, vocabulary

LOCAL_DIGITS = 7
"""The length of the shortest phone number that is evidence: one without its area code."""

_ROLES = vocabulary(
    """info information contact contactus hello hi office admin administrator sales support help helpdesk service
    services customerservice billing accounts accounting accountspayable ap finance invoices orders purchasing team
    staff hr jobs careers marketing press media legal it enquiries inquiries reception frontdesk bookings reservations
    mail general webmaster postmaster security ops operations family home kontakt"""
)
_NOBODY = vocabulary("noreply donotreply nomail nobody no noone fake dummy sample example email")
_SHARED_HOSTS = re.compile(
    r"(gmail|googlemail|yahoo|ymail|hotmail|outlook|live|msn|aol|icloud|me|mac|protonmail|proton|gmx|mail|yandex|qq|163"
    r"|comcast|att|sbcglobal|verizon|facebook|instagram|linkedin|twitter|x|yelp|sites\.google)(\.com?)?\.[a-z]{2,3}"
)
_HOST = re.compile(r"(?:[a-z]+://)?(?:www\.)?([\w-]+(?:\.[\w-]+)+)(?:[/:?#].*)?")
_MISTYPED = re.compile(r"[\w.+@-]+@[\w.,@-]{5,}")
_SPACED_AT = re.compile(r" *@ *")
_TAG = re.compile(r"\+[^@]*")
_FILLER = re.compile(r"(\d)\1+|0?1234567(8|89|890)?|9876543210?")
_NOT_DIGIT = re.compile(r"\D")
_LOOSE_PHONE = re.compile(r"(?i)[^\d+(]*([+(]*\d[\d ()./-]*)(?:,? ?(?:ext\w*\.?|x|#) ?(\d+))?\D*")


def read_email(text: str) -> str | None:
    """A mistyped address, such as `ann@example,com`, is kept: it is still close to the real one."""
    text = _SPACED_AT.sub("@", text)
    email = normal_email(text) or (text.lower() if _MISTYPED.fullmatch(text) else "")
    mailbox = email.rpartition("@")[0]
    return None if is_placeholder(mailbox) or squash(mailbox) in _NOBODY else email


def is_role_address(email: str) -> bool:
    """Whether the address belongs to a desk, which any number of people may give as theirs."""
    return squash(email.rpartition("@")[0].partition("+")[0]) in _ROLES


def compare_emails(email: str, other: str) -> Agreement:
    """Similar is one typo and partial a few. Other digits are none: they are how providers tell namesakes apart."""
    if ("+" in email) != ("+" in other) and _TAG.sub("", email) == _TAG.sub("", other):
        return SIMILAR
    distance = OSA.distance(email, other, score_cutoff=4)
    if distance > 4:
        return DIFFERENT
    changed = letters_changed(email, other)
    if _number_in(email) != _number_in(other):
        return PARTIAL if distance > 1 and not changed else DIFFERENT
    if distance == 1 or not changed:
        return SIMILAR
    return PARTIAL if changed <= 3 else DIFFERENT


def surely_mistyped(email: str, other: str) -> bool:
    """Whether similar addresses differ as colleagues' would not. `ann@` and `anna@` may well be two people's."""
    return email.rpartition("@")[0] == other.rpartition("@")[0] or transposed(email[2:], other[2:])


def _number_in(email: str) -> str:
    return _NOT_DIGIT.sub("", email.partition("@")[0])


def read_phone(text: str, region: str) -> str | None:
    """The number as a contact key, or else its bare digits, as when it lacks an area code."""
    typed = _LOOSE_PHONE.fullmatch(text)
    phone = normal_phone(text, region)
    if typed and not phone:
        number, extension = _NOT_DIGIT.sub("", typed[1]), f";ext={typed[2]}" if typed[2] else ""
        try:
            # Only a placeholder or a withheld number is nobody; one that is not whole is refused.
            phone = contact_key(typed[1].strip() + extension, region) if len(number) >= LOCAL_DIGITS else None
        except Invalid:
            phone = number + extension if len(number) <= 15 and not _FILLER.fullmatch(number) else None
    return phone if phone and len(set(local_part(phone))) > 1 else None


def local_part(phone: str) -> str:
    return phone.partition(";")[0][-LOCAL_DIGITS:]


def compare_phones(phone: str, other: str) -> Agreement:
    """Similar is one number with and without its area code; partial is a switchboard and one of its extensions."""
    (number, _, extension), (other_number, _, other_extension) = phone.partition(";"), other.partition(";")
    if not (number.endswith(other_number) or other_number.endswith(number)):
        return DIFFERENT
    if extension == other_extension:
        return SIMILAR
    return DIFFERENT if extension and other_extension else PARTIAL


def compare_mistyped_phones(phone: str, other: str) -> Agreement:
    """As `compare_phones`, but numbers a digit apart are partial. So are neighbours' lines, so it proves nothing."""
    agreement = compare_phones(phone, other)
    if agreement is not DIFFERENT or ";" in phone + other:
        return agreement
    short, long = sorted((phone, other), key=len)
    ends = (long[-len(short) - extra :] for extra in (0, 1))
    return PARTIAL if any(OSA.distance(short, end, score_cutoff=1) == 1 for end in ends) else DIFFERENT


def read_national_id(text: str) -> str | None:
    """A masked id (`***-**-1234`) is too short to name anyone."""
    value = squash(text)
    return None if len(_NOT_DIGIT.sub("", value)) < 5 or _FILLER.fullmatch(value) else value


def compare_national_ids(value: str, other: str) -> Agreement:
    return PARTIAL if OSA.distance(value, other, score_cutoff=1) == 1 else DIFFERENT


def read_domain(text: str) -> str | None:
    """The host of a web or email address, unless it is one that anybody can use."""
    host = _HOST.fullmatch(text.lower().rpartition("@")[2])
    return host[1] if host and not _SHARED_HOSTS.fullmatch(host[1]) else None
