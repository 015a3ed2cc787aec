"""Private keys and API tokens, known by their armour or their issuers' prefixes."""

import re
from collections.abc import Iterator

from kith.core.redaction.spans import Marker, Span

_ISSUED = (
    r"kith_[\w-]{43}(?![\w-])",
    r"sk-(?:proj|svcacct|admin|ant|or)-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,}",  # OpenAI, Anthropic, OpenRouter
    r"sk-[A-Za-z\d]{20,}",
    r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}",  # Stripe
    r"gh[pousr]_[A-Za-z\d]{30,}",
    r"github_pat_\w{30,}",
    r"gl(?:pat|rt|dt|ptt)-[\w-]{20,}(?:\.\w\w\.\w{9})?",  # GitLab
    r"(?:xox[abeoprs]|xapp)-\d[A-Za-z\d-]{9,}",  # Slack
    r"hooks\.slack\.com/services/[\w/]{24,}",
    r"discord(?:app)?\.com/api/webhooks/\d+/[\w-]{30,}",
    r"(?:AKIA|ASIA)[A-Z\d]{16}\b",  # AWS
    r"AIza[\w-]{35,}|ya29\.[\w.-]{19,}[\w-]|GOCSPX-[\w-]{24,}",  # Google
    r"SG\.[\w-]{16,32}\.[\w-]{30,}",  # SendGrid
    r"SK[a-f\d]{32}\b",  # Twilio
    r"(?:hf|npm|gsk|r8|lin_api|ntn|sbp|do[opr]_v1|shp(?:at|ca|pa|ss))_[A-Za-z\d]{30,}",
    r"(?:xai|pplx)-[A-Za-z\d]{40,}",
    r"(?:pypi-AgE|dckr_pat_|hvs\.|sq0(?:atp|csp)-|ATATT3)[\w=-]{22,}",
    r"dapi[a-f\d]{32}\b",  # Databricks
    r"\d{8,10}:AA[\w-]{33}",  # Telegram
    r"(?<!-)(?<!_)eyJ[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]+|\.\.[\w-]+){0,3}",  # JWT
)
_TOKEN = re.compile(
    rf"(?:(?<![A-Za-z\d])|(?<=\\[nt])|(?<=%3D)|(?<=%20))"
    rf"(?:(?:{'|'.join(_ISSUED)})|(?P<age>AGE-SECRET-KEY-1[A-Z\d]{{58}}))",
    re.ASCII,
)
_LONG_WORD = re.compile(r"[\w+/.~-]{20}", re.ASCII)

_ARMOUR = r"[A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{3,5}"
_BREAK = r"(?:[\s>\"',+#]|\\{1,2}[nr]){0,40}+"
_HEADER = r"(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,200}"
_BASE64 = r"(?:[A-Za-z\d+/=]|\\/)"
_END = rf"-{{3,5}} ?END {_ARMOUR}"
_PRIVATE_KEY = re.compile(
    # Whole, whatever a mail program or a logger did to its lines, but not across a sentence.
    rf"-{{3,5}} ?BEGIN {_ARMOUR}(?:(?=[^-]{{0,400}}?(?:{_BASE64}{{16}}|{_HEADER}))"
    rf"(?:{_HEADER}|(?! [a-z]+ [a-z]+[ .,])[^-]|-(?!--))*+{_END}"
    # Cut short: the lines that follow, the last of which may be a fragment.
    rf"|(?:{_BREAK}{_HEADER})*+(?:{_BREAK}{_BASE64}{{16,}}+)*+"
    rf"(?:{_BREAK}(?=[a-z]{{0,15}}[A-Z\d+/=])(?![A-Z][a-z]+\b){_BASE64}{{4,}}+)?(?<!-)(?:{_BREAK}{_END})?)"
    # Its start cut off.
    rf"|(?<![A-Za-z\d+/=])(?:{_BASE64}{{16,}}+{_BREAK})++(?:{_BASE64}{{1,15}}+{_BREAK})?(?P<end>{_END})?(?(end)|(?P<open>))"
)


def private_keys(text: str, start: int) -> Iterator[Span]:
    if "PRIVATE KEY" in text:
        for found in _PRIVATE_KEY.finditer(text, start):
            if found["open"] is None:
                yield Span(*found.span(), Marker.PRIVATE_KEY)


def tokens(text: str, start: int) -> Iterator[Span]:
    for found in _TOKEN.finditer(text) if _LONG_WORD.search(text) else ():
        if found.start() >= start:
            yield Span(*found.span(), Marker.PRIVATE_KEY if found["age"] else Marker.TOKEN)
