"""Tells a secret from what else may stand in its place: code, a placeholder or a remark."""

import re
from enum import Enum, auto


class Place(Enum):
    QUOTED = auto()
    LITERAL = auto()  # In a URL, a command or an environment variable, where any word is the secret itself.
    SETTING = auto()  # Alone after its name, where a word may also be a variable or a remark.
    LOOSE = auto()  # In a sentence or in code, where it has to look like no word.
    MENTION = auto()  # After its name and a mere space, where it has to look like a good password.


_PLACEHOLDER = re.compile(
    r"\$(?:[{(].*|[A-Z_]+\d?|[a-z_]+|\d|env:.*)|.?\{[\w .:-]*\}?|\{\{.*|[<\[][A-Za-z_ -]*(?:[>\]].*)?|%\(?\w*\)?[s%]"
    r"|\+\w+\+|[\Wx_X]*|.*(?:\*\*\*|\.\.\.|…|xxx$|\[[a-z-]+\]).*|(?:~|\.{0,2})/[a-z_]+(?:/[\w./-]*)?|[a-z]+://.*|arn:.*"
    r"|![A-Z]?[a-z]+|--?[a-z-]+|[A-Z]+(?:_[A-Z]+\d?)+"
    r"|(?i:(?:my|the|new|old)?[ _-]?(?:pass|pwd|password|secret|token|(?:api.?|secret.?)?key)"
    r"|(?:your|insert|enter|replace)[ _-].*|.*[ _-]here|redacted|null|none|true|false|undefined|empty|hidden|unknown"
    r"|required|optional|string|text|varchar|boolean|number|lambda|include|same-origin|1password|(?:sha|aes|base|argon)-?\d+[\w-]{0,12})"
)
_SENTENCE = re.compile(r"(?i)(?:^| )(?:the|an?|is|are|was|be|must|not|to|of|in|for|and|your|password|required)(?: |$)")
_CALL = re.compile(
    r"\{?[A-Za-z_]\w*(?:[._:][\w.:>?!=-]*[(\[]|[(\[](?:.*[(\[)\]},;]$|$|[a-z_]+(?:[=.]|$))|\)\.)|[(\[{*][a-z_.]*(?:$|[(!,:])|\(.*\)"
)
_MEMBER = re.compile(
    r"[A-Za-z_]\w*(?:(?:\??\.|::|->)\w+)*(?:\??\.|->)[A-Za-z_]+(?:\d_\w+)?|[a-z_]+\d?_[a-z_]+|\w*[a-z]Key[A-Za-z]*"
)
_NAMES_ONE = re.compile(r"(?i)pass|pw|secret|token|key|hash|cred")
_WORDS = re.compile(r"(?:[A-Z]?[^\W\d_A-Z]{2,}+|[A-Z]{2,}+(?![a-z])|[-_./' ]|\d++(?=-[a-z]+$))++[!?*]*|\d+[a-z]{1,5}")
_REMARK = re.compile(r"[A-Za-z-]+(?:ed|ing|able|less)|.{0,5}")
_JUDGED = 200
CLOSING = ".,;:)]}"
"""What follows a bare value, and is no part of it."""


def is_secret(written: str, place: Place, shortest: int) -> bool:
    """`shortest` is how many characters it must have. Where that is more than 8, words will not do."""
    written = written[:_JUDGED]
    value = written if place is Place.QUOTED else written.rstrip(CLOSING)
    if len(value) < shortest or _PLACEHOLDER.fullmatch(value) or _PLACEHOLDER.fullmatch(written):
        return False
    if not any(map(str.isalpha, value)):  # Four to twelve digits are a PIN, which has rules of its own.
        return place in (Place.QUOTED, Place.LITERAL) and not (value.isdigit() and 4 <= len(value) <= 12)
    wordy = _WORDS.fullmatch(value) is not None
    if (wordy and shortest > 8) or (" " in value and (shortest > 4 or _SENTENCE.search(value))):
        return False
    if place in (Place.QUOTED, Place.LITERAL):
        return place is Place.QUOTED or not (_CALL.match(written) or re.search(r"\benv\.\w|\.[A-Z]+_[A-Z_]+$", value))
    variable = _NAMES_ONE.search(value) and _WORDS.fullmatch(re.sub(r"\d$", "", value))
    if variable or _CALL.match(written) or _MEMBER.fullmatch(value):
        return False
    if place is Place.MENTION:
        return len(value) >= 8 and all(re.search(kind, value) for kind in ("[a-z]", "[A-Z]", r"\d", r"^\S+$"))
    return not wordy or (place is Place.SETTING and not _REMARK.fullmatch(value))
