"""Email addresses, phone numbers, national ids and web domains."""

import re
from collections.abc import Collection

from rapidfuzz.distance import OSA

from kith.core.errors import Invalid
from kith.core.text.contacts import contact_key, normal_email, normal_phone
from kith.core.text.folding import is_placeholder, letters_changed, squash, transposed, vocabulary, words
from kith.core.text.phones import canonical_number
from kith.entities.matching.evidence import DIFFERENT, PARTIAL, SAME, SIMILAR, Agreement
from kith.entities.matching.values.names import is_variant, latin

LOCAL_DIGITS = 7
"""The length of the shortest phone number that is evidence: one without its area code."""

_ROLES = """info information contact us hello hi office admin administrator sales support help desk service customer
    client billing account accounting payable receivable ap finance invoice order purchasing team staff hr job career
    marketing press media legal it enquiries inquiries reception front back main booking reservation mail general
    webmaster postmaster security ops operation home root user guest walk in cash counter shop store manager care
    kontakt buero empfang kunde accueil bureau contacto contato ventas vendas cliente oficina recepcion ufficio"""
_ROLE = re.compile(rf"(?:(?:{'|'.join(_ROLES.split())})s?){{1,3}}\d*|.*(?:famil|household).*")
_NOBODY = vocabulary("noreply donotreply nomail nobody no noone fake dummy sample example email")
_NOWHERE = re.compile(r".*[@.](?:localhost|localdomain|invalid)")
_SHARED_HOSTS = re.compile(
    r"(gmail|googlemail|yahoo|ymail|hotmail|outlook|live|msn|aol|icloud|me|mac|protonmail|proton|gmx|mail|yandex|qq|163"
    r"|comcast|att|sbcglobal|verizon|facebook|instagram|linkedin|twitter|x|yelp|sites\.google)(\.com?)?\.[a-z]{2,3}"
)
_HOST = re.compile(r"(?:[a-z]+://)?(?:www\.)?([\w-]+(?:\.[\w-]+)+)(?::\d+)?([/?#].*)?")
_FRONT_PAGE = re.compile(r"(?:[/#]+(?:en|\w\w-\w\w|(?:index|home|default|about|contact)(?:-?us)?(?:\.\w+)?))*[/#]*")
_TRACKING = re.compile(r"[?&](?:utm_\w+|ref|[a-z]+clid)=[^&#]*|#[\w-]*$")
_MISTYPED = re.compile(r"[\w.+@-]+@[\w.,@-]{5,}")
_SPACED_AT = re.compile(r" *@ *")
_TAG = re.compile(r"\+[^@]*")
_FILLER = re.compile(r"(\d)\1+|0?1234567(8|89|890)?|9876543210?")
_DIGITS = re.compile(r"\d+")
_NOT_DIGIT = re.compile(r"\D")
_LOOSE_PHONE = re.compile(r"(?i)[^\d+(]*([+(]*\d[\d ()./-]*)(?:,? ?(?:ext\w*\.?|x|#) ?(\d+))?\D*")


def read_email(text: str) -> str | None:
    """A mistyped address, such as `ann@example,com`, is kept: it is still close to the real one."""
    text = _SPACED_AT.sub("@", text)
    email = normal_email(text) or (text.lower() if _MISTYPED.fullmatch(text) else "")
    mailbox = email.rpartition("@")[0]
    return None if is_placeholder(mailbox) or squash(mailbox) in _NOBODY or _NOWHERE.fullmatch(email) else email


def is_role_address(email: str) -> bool:
    """Whether the address belongs to a desk or a family, which any number of people may give as theirs."""
    return _ROLE.fullmatch(squash(_mailbox(email))) is not None


def is_own_address(email: str, given: Collection[str], family: Collection[str]) -> bool:
    """Whether the address shows itself to be one person's, by spelling their name. Any other may be a till's."""
    parts = words(_DIGITS.sub(" ", _mailbox(email)))
    mailbox, families = "".join(parts), [latin(name) for name in family]
    return not is_role_address(email) and any(
        (len(name) > 2 and name in mailbox)
        or any(is_variant(name, part) for part in parts)
        or any(mailbox in (name[0] + last, last + name[0], name[0] + last[:1]) for last in families)
        for name in filter(None, map(latin, given))
    )


def _mailbox(email: str) -> str:
    return email.rpartition("@")[0].partition("+")[0]


def compare_emails(email: str, other: str) -> Agreement:
    """Similar is one typo and partial a few. Other digits are none: they are how providers tell namesakes apart."""
    if ("+" in email) != ("+" in other) and _TAG.sub("", email) == _TAG.sub("", other):
        return SIMILAR
    distance = OSA.distance(email, other, score_cutoff=4)
    if distance > 4:
        return DIFFERENT
    changed = letters_changed(email, other)
    if _NOT_DIGIT.sub("", email.partition("@")[0]) != _NOT_DIGIT.sub("", other.partition("@")[0]):
        return PARTIAL if distance > 1 and not changed else DIFFERENT
    if distance == 1 or not changed:
        return SIMILAR
    return PARTIAL if changed <= 3 else DIFFERENT


def surely_mistyped(email: str, other: str) -> bool:
    """Whether similar addresses differ as colleagues' would not. `ann@` and `anna@` may well be two people's."""
    return email.rpartition("@")[0] == other.rpartition("@")[0] or transposed(email[2:], other[2:])


def read_phone(text: str, region: str) -> str | None:
    """The number as a contact key, or else its bare digits, as when it lacks an area code."""
    typed = _LOOSE_PHONE.fullmatch(text)
    phone = normal_phone(text, region)
    if typed and not phone and "+52" in text:
        # Mexico's mobile prefix is still written, though it no longer makes a possible number.
        phone = normal_phone(canonical_number("+" + _NOT_DIGIT.sub("", text)), region)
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
    phone, other = canonical_number(phone), canonical_number(other)
    if phone == other:
        return SAME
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
    return (
        None
        if len(_NOT_DIGIT.sub("", value)) < (4 if len(value) > 8 and "xx" not in value else 5)
        or _FILLER.fullmatch(value)
        else value
    )


def compare_national_ids(value: str, other: str) -> Agreement:
    return PARTIAL if OSA.distance(value, other, score_cutoff=1) == 1 else DIFFERENT


def read_domain(text: str) -> str | None:
    """The host of an email or web address, with its path if it has one, since that may be a shop in a marketplace."""
    found = _HOST.fullmatch(text.lower() if "/" in text else text.lower().rpartition("@")[2])
    if not found:
        return None
    path = _TRACKING.sub("", found[2] or "")
    if not _FRONT_PAGE.fullmatch(path):
        return f"{found[1]}/{path.strip('/')}"
    return None if _SHARED_HOSTS.fullmatch(found[1]) else found[1]


def compare_domains(domain: str, other: str) -> Agreement:
    """Partial is one host, and not one page of it."""
    return PARTIAL if domain.partition("/")[0] == other.partition("/")[0] else DIFFERENT
