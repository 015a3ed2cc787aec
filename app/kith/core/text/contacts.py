"""Contact keys: one spelling for each phone number and email address, however it was typed.

Doubt keeps two keys apart, because a shared key shows one person's notes to another.
"""

import re
import unicodedata

import phonenumbers

from kith.core.errors import Invalid

# Full-width forms become ASCII. Direction marks and zero-width characters, which come along with a paste, go.
_AS_TYPED: dict[int, int | None] = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], ord("-")),
    **dict.fromkeys([0xAD, *range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x206A), 0xFEFF]),
}
_LONGEST = 1000
"""No number or address is longer, even with a display name."""

_NAMED = re.compile(r'(?:"[^"]*" ?|[^<>@]*|[^<> ,;]+ ?)<([^<>]+)>(?:;tag=\S*)?')
_COMMENTED = re.compile(r"([^ ]+@[^ ]+?)(?: \([^()@]*\)|[.,;])")
"""An address with its name after it, or with the punctuation of the sentence or list that it was copied from."""
_PHONE_SCHEME = re.compile(r"(?:tel|sms|mms|whatsapp|signal|callto|phone|fax) ?:(?://)? ?", re.I)
_SIP = re.compile(r"sips?:(?P<user>[^@]+)@(?P<host>[^;]+)(?P<parameters>.*)", re.I)
_SIP_ROUTING = re.compile(r"(?:;user=phone|;transport=\w+)*", re.I)
_PHONE = re.compile(
    r"(?P<number>[ (]*\+?[ (]*\d[\d ()./ー-]*+)"
    r"(?:(?:[,;]? ?(?:extension|extn?|x|#)[.:= ]*|[,;]+ ?)(?P<extension>\d+)[#)]?)?",
    re.I,
)
_EMAIL = re.compile(r"[^\s@<>()\[\]\\,;:\"]+@(?:[^\s@<>()\[\]\\,;:\"/?#&=.]+\.)+[^\W\d][\w-]+")
_WITHHELD = re.compile(
    r"(?:client:)?(?:(?:number|caller(?: id)?) )?"
    r"(?:anonymous|restricted|unknown|unavailable|private|withheld|blocked|hidden|suppressed|no (?:caller id|number)"
    r"|out of area|not available|n/a|none|null|undefined)(?: number| caller| call)?"
)
# Carriers report a hidden number as ANONYMOUS, RESTRICTED, BLOCKED, UNKNOWN or UNAVAILABLE spelled on a keypad.
_WITHHELD_DIGITS = frozenset({"266696687", "7378742833", "2562533", "8656696", "86282452253"})
_COUNTING = frozenset({"123456789", "1234567890", "0123456789", "9876543210"})


def normal_phone(text: str, region: str) -> str | None:
    """The number in E.164, followed by `;ext=N` if it has an extension.

    None when the text cannot be a full number in the region, or is a placeholder or a withheld number.
    """
    typed = _PHONE.fullmatch(_dialled(text))
    return None if typed is None or _is_filler(typed["number"], region) else _e164(typed, region)


def normal_email(text: str) -> str | None:
    """The bare address in lower case, or None when the text is not one address. Dots and `+` tags are kept."""
    address = _bare(text).lower()
    if address.startswith("mailto:"):
        address = address.removeprefix("mailto:").partition("?")[0].strip()
    address = unicodedata.normalize("NFC", address)
    return address if _EMAIL.fullmatch(address) else None


def contact_key(text: str, region: str) -> str | None:
    """The key under which a person's notes are stored, or None for a withheld number, which is nobody."""
    handle = text.strip()
    if handle.startswith("user:") and handle != "user:":
        return handle
    dialled = _dialled(handle)
    if handle == "user:" or (len(handle) <= _LONGEST and not dialled.strip("+-()./<> ")):
        raise Invalid(
            "The contact key is blank. Give a phone number, an email address or a handle.", field="contact_key"
        )
    if _is_withheld(dialled):
        return None
    typed = _PHONE.fullmatch(dialled)
    if typed is None:
        return normal_email(handle) or handle
    if _is_filler(typed["number"], region):
        return None
    number = _e164(typed, region)
    if number is None:
        raise Invalid(
            f"The contact key cannot be a full phone number in the region {region}. Give its area code, or + and its "
            "country code, or change the organization's `region` setting. For an id, use `user:ID`.",
            field="contact_key",
        )
    return number


def _bare(text: str) -> str:
    """The address without its display name, or nothing when the text is too long to be one."""
    text = text.strip()
    if len(text) > _LONGEST:
        return ""
    text = " ".join(text.translate(_AS_TYPED).split())
    named = _NAMED.fullmatch(text) or _COMMENTED.fullmatch(text)
    return named[1].strip() if named else text


def _dialled(text: str) -> str:
    """The address without a scheme that only wraps a phone number."""
    address = _bare(text)
    if scheme := _PHONE_SCHEME.match(address):
        return address[scheme.end() :].replace("%2B", "+").replace("%2b", "+")
    # Without the plus, a SIP user is an extension that means something only at its own host.
    sip = _SIP.fullmatch(address)
    if sip and sip["user"].startswith("+") and _SIP_ROUTING.fullmatch(sip["parameters"]):
        return sip["user"]
    return address


def _is_withheld(address: str) -> bool:
    address = address.lower()
    if sip := _SIP.fullmatch(address):
        if sip["user"].lstrip("+") in _WITHHELD_DIGITS or sip["host"] == "anonymous.invalid":
            return True
        address = sip["user"]
    words = re.sub(r"[ _-]+", " ", address).strip("()[]\"'. ")
    return address.endswith("@anonymous.invalid") or _WITHHELD.fullmatch(words) is not None


def _is_filler(number: str, region: str) -> bool:
    """Whether these digits stand in for a number that was hidden or not known."""
    digits = phonenumbers.normalize_digits_only(number)
    if digits in _WITHHELD_DIGITS or not digits.strip("0"):
        return True
    parsed = _parse(number, region)
    national = phonenumbers.national_significant_number(parsed) if parsed else digits
    if _COUNTING & {digits, national}:  # In some countries these are real numbers.
        return not (parsed and phonenumbers.is_valid_number(parsed))
    return len(national) >= 7 and len(set(national)) == 1


def _e164(typed: re.Match[str], region: str) -> str | None:
    parsed = _parse(typed["number"], region)
    # `is_possible_number` also accepts a number without its area code, which many people share.
    if not parsed or phonenumbers.is_possible_number_with_reason(parsed) != phonenumbers.ValidationResult.IS_POSSIBLE:
        return None
    number = phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.E164)
    if _parse(number, region) != parsed:  # A doubled trunk prefix: read again, the key would be another number.
        return None
    return f"{number};ext={phonenumbers.normalize_digits_only(typed['extension'])}" if typed["extension"] else number


def _parse(number: str, region: str) -> phonenumbers.PhoneNumber | None:
    # Given punctuation, the library would take the end of `555 010 1234 - 12` for an extension by rules of its own.
    digits = phonenumbers.normalize_digits_only(number)
    try:
        return phonenumbers.parse(f"+{digits}" if "+" in number else digits, region.upper())
    except phonenumbers.NumberParseException:
        return None
