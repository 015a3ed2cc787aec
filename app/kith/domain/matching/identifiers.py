"""Email addresses, phone numbers, national ids and web domains."""

import re

from rapidfuzz.distance import OSA

from kith.domain.contacts import normal_email, normal_phone
from kith.domain.matching.evidence import DIFFERENT, PARTIAL, SIMILAR, Agreement
from kith.domain.matching.text import is_placeholder, squash, vocabulary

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
_FILLER = re.compile(r"(\d)\1+|0?12345678(90?)?|9876543210?")
_NOT_DIGIT = re.compile(r"\D")
_EXTENSION = re.compile(r"(?i)\s*(?:ext\w*\.?|x|#)\s*\d+$")


def read_email(text: str) -> str | None:
    email = normal_email(text)
    if email is None:
        return None
    mailbox = email.rpartition("@")[0]
    return None if is_placeholder(mailbox) or squash(mailbox) in _NOBODY else email


def is_role_address(email: str) -> bool:
    """Whether the address belongs to a desk, which any number of people may give as theirs."""
    return squash(email.rpartition("@")[0].partition("+")[0]) in _ROLES


def compare_emails(email: str, other: str) -> Agreement:
    """Similar is a typo. Other digits are no typo: they are how providers tell namesakes apart."""
    distance = OSA.distance(email, other, score_cutoff=4)
    if distance > 4 or sorted(_NOT_DIGIT.sub("", email)) != sorted(_NOT_DIGIT.sub("", other)):
        return DIFFERENT
    if distance == 1 or sorted(email) == sorted(other):
        return SIMILAR
    return PARTIAL if distance == 2 else DIFFERENT


def read_phone(text: str, region: str) -> str | None:
    """The number in E.164, or else its bare digits, as when it lacks an area code."""
    digits = _NOT_DIGIT.sub("", _EXTENSION.sub("", text))
    if _FILLER.fullmatch(digits) or len(set(digits[-LOCAL_DIGITS:])) == 1 or _FILLER.fullmatch(digits[-10:]):
        return None
    if phone := normal_phone(text, region):
        return phone
    return digits if LOCAL_DIGITS <= len(digits) <= 15 else None


def compare_phones(phone: str, other: str) -> Agreement:
    return SIMILAR if phone.endswith(other) or other.endswith(phone) else DIFFERENT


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
