"""Passwords and keys with no shape of their own, known by their place: in a setting, a URL, a header or a command."""

import re
from collections.abc import Iterator

from kith.core.redaction.literals import CLOSING, Place, is_secret
from kith.core.redaction.spans import Marker, Span

_QUOTE = r"\\?[\"'`]"
_NAME = (
    r"(?:(?P<password>pass(?:[ _-]?(?:word|phrase)|wd|wort)|pwd|psk|kennwort|contraseña|mot de passe|senha|пароль|密码"
    r"|(?<!ing.)(?<!ing)(?<!day.)(?<!first.)(?<!season.)(?:(?<=[_.])(?:pass|pw)|(?-i:(?<=[a-z])Pass))"
    r"|(?<![\w-])(?<!\w )pass|(?:db|store|key|require|ssh)pass)"
    r"|(?P<key>(?:api|secret|access|(?P<private>private)|signing|encryption)[ _.-]?key(?:_base)?|secret)"
    r"|(?:account|app|auth|client|master|shared|subscription)[ _.-]?key|credentials?|(?<!:o)auth|(?<=[?&])sig"
    r"|(?<!page)(?<!page.)(?<!next)(?<!next.)token)(?:_?\d|_(?:value|prod|production|staging|dev))?"
)
_JOINTS = (
    rf"(?:{_QUOTE}\]?|\*\*|: str)?(?P<sign> {{0,16}}(?::=|=>|=(?!=)|[:：](?![:?]|//)(?:\*\*)?)[ \t]{{0,16}})",
    r"(?P<prose>(?: (?:for|to|of|on)(?: [\w.'@-]{1,40}){1,3}?)? (?:is|was|ist|es|est)(?: now| still)?:? |[是为]"
    r"|(?: (?:was|is|has been))? (?:set|changed|reset) to )",
    rf"(?P<cell> {{1,16}}\| {{1,16}}|\((?={_QUOTE}))",  # A table's next cell, or a setter's argument.
    r">(?=[^<\n]{1,200}</)",  # XML
    rf"(?:{_QUOTE})?,?\s{{1,20}}\"?value\"? ?[:=] ?",  # A name and its value, as Kubernetes and .NET list them.
    rf"(?P<argument>{_QUOTE}, ?(?={_QUOTE}))",
    r"(?P<space> (?:to )?)",
)
_SETTING = re.compile(rf"(?=[a-z][a-z]|[п密]){_NAME}(?:{'|'.join(_JOINTS)})", re.IGNORECASE)
_NAMED = re.compile(rf"{_NAME}$")
_ASKED = re.compile(r"\b(?:your|the) (?:\w+ )?pass(?:word|phrase)\b[^.!?]*(?:\?|please\.?)\s*$", re.IGNORECASE)


def _option(commands: str, option: str) -> str:
    return rf"(?:{commands})(?: (?:[^\n|;]|(?<=\\)\n){{0,200}}?)? (?:{option})"


_READS_ONE = r"(?:password|token|secret)-stdin|passwd --stdin|sudo -S|(?<=\w )(?<!grep )login "
_PASSWORD_AFTER = (
    _option(r"curl", rf"(?:-[a-zA-Z]{{0,3}}[uU] ?|--(?:proxy-)?user[ =])(?:{_QUOTE})?[^\s:]{{1,100}}:"),
    _option(r"mysql[a-z]*|mariadb", r"-p(?! )"),
    _option(r"sshpass|login(?= -| \S+\.)|mongo[a-z]*", r"-p "),
    _option(r"sqlcmd|ipmitool|mosquitto_[ps]ub", r"-P "),
    _option(r"redis-cli", r"-a "),
    _option(r"ldap[a-z]+", r"-w "),
    r"htpasswd -[a-zA-Z]*b[a-zA-Z]* (?:-\S{1,9} )?\S{1,200} \S{1,100} ",
    r"echo [\"']?[\w.-]{1,40}:(?=\S{1,200} ?\| ?(?:sudo )?chpasswd)|ConvertTo-SecureString (?:-String )?",
    rf"(?:echo(?: -n)?|printf(?: \S?%s\S{{0,3}})?) (?=[^\n|]{{1,200}}\|[^\n|]{{0,200}}?(?:{_READS_ONE}))",
    rf"(?:{_READS_ONE})[^\n<]{{0,200}}<<< ?",
    r"pass(?:in|out)? pass:",  # OpenSSL
    r"(?i:identified (?:with \w+ )?by |(?:with|login|encrypted) password )(?=')",
    rf"(?:auth ?= ?|Auth)\({_QUOTE}[^\s\"']{{1,100}}{_QUOTE}, ?(?={_QUOTE})",
)
_SYNTAX = re.compile(
    r"(?:://[^\s/:@]{0,100}:(?!\d+[/?#])|(?:oracle:\w+:|(?:sqlplus|sqlldr|[a-z]{3}dp) (?:-\w |userid=)?)\w{1,100}/)"
    r"(?P<url>[^\s/\"]{1,200}|[^\s@\"]{1,200})@(?=[\w\[(/])"
    r"|(?<=\w):(?=[^\s:]{1,100}@tcp\()"
    rf"|(?<![A-Za-z])(?:{'|'.join(_PASSWORD_AFTER)})"
    rf"|(?i:(?P<header>authorization(?:{_QUOTE}\]?)? ?(?:[:=]|,(?= ?{_QUOTE})) ?(?:{_QUOTE})?"
    r"(?:(?P<scheme>basic|bearer|token|api-?key|bot) )?"
    r"|bearer |cookie: (?:[^\n;]{0,100}; ){0,5}?[\w.-]{0,30}(?:sess|sid|auth)\w{0,20}=))"
)
# A YAML block scalar, or a value in ODBC's braces, which a template's variable has too.
_ENCLOSED = re.compile(
    r"[|>][+-]?\d?[ \t\r]*+\n(?P<indent> ++)(?P<block>[^\r\n]++(?:\r?\n(?P=indent)[^\r\n]++){0,200}+)"
    r"|\{(?P<braced>(?:[^\n{}]|\}\}){1,200})\}(?=[;\s\"']|\Z)"
)
_VALUE = re.compile(
    rf"(?P<quote>{_QUOTE})(?![\s),;\]}}])(?P<quoted>(?:(?!(?P=quote))(?:\\.|[^\n\\]))*+)(?P=quote)(?!\w)"
    r"|(?:[\"'](?=\w))?(?P<bare>(?:(?![&;,][\w ]{1,30}=|</|@tcp\(|\\[nr\"])[^\s\"'`\u2000-\uffff])++)"
)
_HEADING = r'[\w "#()./\ufeff-]{0,40}+'
_HEADER = re.compile(rf"(?m)^{_HEADING}(?P<separator>[,;\t|])(?:{_HEADING}(?P=separator))*+{_HEADING}(?<![,;])\r?\n")
_CELL = r'(?<![^\n{0}]) *+(?:"(?P<quoted>(?:[^"]|"")*+)"|(?P<bare>[^{0}\r]*+))[{0}]?'
_LINE = re.compile(r".+")
_IDENTIFIER = r"[\w.-]*\Z"
_IN_COMMAND = re.compile(rf"(?:(?<!\S)(?:--?(?=\w|\Z)|ENV |configure set |login \S+\s+)|[?&;=]){_IDENTIFIER}")
_STARTS_LINE = re.compile(rf"(?:\A|\n)[ \t-]*{_IDENTIFIER}")
_ENDS_LINE = re.compile(r"[ \t]*(?:[\r\n#]|\Z)")
_SYNTAX_HINTS = re.compile(r"://|@tcp| -|pass|oracle|sql|dp |echo|printf|identified|auth|bearer|cookie")
_NAME_HINTS = re.compile(r"pass|pw|psk|secret|key|token|credential|auth|sig=|kennwort|seña|senha|пароль|密码")
"""Most texts hold none of these, which are quick to look for."""
_BEFORE = 60
_REREAD = 200


def in_syntax(text: str, start: int) -> Iterator[Span]:
    """Those in URLs, headers and the options of common commands."""
    position = 0 if _SYNTAX_HINTS.search(text.lower()) else len(text)
    while found := _SYNTAX.search(text, position):
        position = found.end()
        if found["url"]:
            if is_secret(found["url"], Place.LITERAL, 1) and found.start("url") >= start:
                yield Span(*found.span("url"), Marker.PASSWORD)
        elif value := _VALUE.match(text, position):
            position = value.end()
            marker, shortest = (Marker.TOKEN, 9 if found["scheme"] else 20) if found["header"] else (Marker.PASSWORD, 1)
            place = Place.LOOSE if found["header"] else Place.QUOTED if value["quote"] else Place.LITERAL
            yield from _span(value, place, marker, shortest, start)


def in_settings(text: str, start: int) -> Iterator[Span]:
    """Those that follow a name such as `DB_PASSWORD`, in a configuration file, code, a command or a sentence."""
    position = 0 if _NAME_HINTS.search(text.lower()) else len(text)
    while name := _SETTING.search(text, position):
        position = name.end()
        marker, shortest = _kind(name)
        whole = _ENCLOSED.match(text, position) if name["sign"] else None
        part, place = ("block", Place.QUOTED) if whole and whole["block"] else ("braced", Place.LOOSE)
        if whole and position >= start and is_secret(whole[part].splitlines()[0], place, shortest):
            position = whole.end()
            yield Span(*whole.span(part), marker)
        elif value := _VALUE.match(text, position):
            spans = list(_span(value, at, marker, shortest, start)) if (at := _place(name, value)) else []
            yield from spans
            if spans or len(value[0]) > _REREAD:
                position = value.end()


def in_columns(text: str, start: int) -> Iterator[Span]:
    """Those under such a name in a table: the lines that follow a header, as long as they have as many cells."""
    position = start if "\n" in text and _NAME_HINTS.search(text.lower()) else len(text)
    while header := _HEADER.search(text, position):
        position, separator = header.end(), header["separator"]
        names = [_NAMED.search(name.strip(' "\r\n').lower()) for name in header[0].split(separator)]
        # Sentences and the tables of manuals are padded, and a `pass` may be an exam's.
        cell, padded = re.compile(_CELL.format(separator)), f"{separator} " in header[0]
        for line in _LINE.finditer(text, position) if any(names) else ():
            cells = list(cell.finditer(text, *line.span()))
            if len(cells) != len(names):
                break
            position = line.end()
            for name, found in zip(names, cells, strict=True):
                value = found[part := found.lastgroup or 0].rstrip()
                place = Place.QUOTED if name and name[0] != "pass" and not padded else Place.LOOSE
                if name and is_secret(value, place, _kind(name)[1]):
                    yield Span(found.start(part), found.start(part) + len(value), _kind(name)[0])


def in_answer(text: str, start: int, previous: str) -> Iterator[Span]:
    """The one that a short turn gives, when the turn before asked for a password."""
    if len(text) <= _BEFORE and "pass" in previous and _ASKED.search(previous):
        for value in _VALUE.finditer(text):
            if "@" not in value[0] or "." not in value[0]:
                yield from _span(value, Place.LOOSE, Marker.PASSWORD, 6, start)


def named(label: str, value: str) -> Marker | None:
    """What a whole value is, if the words of its key say that it is a secret."""
    if not (name := _NAMED.search(label.replace(" ", "_"))):
        return None
    marker, shortest = _kind(name)
    return marker if is_secret(value, Place.QUOTED, shortest) else None


def _place(name: re.Match[str], value: re.Match[str]) -> Place | None:
    before = name.string[max(0, name.start() - _BEFORE) : name.start()]
    if name["argument"]:  # As in `define('DB_PASSWORD', '…')`, and unlike a list of names.
        if not re.search(rf"\w\({_QUOTE}{_IDENTIFIER}", before):
            return None
        return Place.QUOTED if name[0].isupper() else Place.LOOSE
    if name["cell"]:
        return Place.MENTION if name["password"] else None
    if name["space"]:
        if name["space"] == " " and (_IN_COMMAND.search(before) or name[0].startswith("require")):
            return Place.QUOTED if value["quote"] else Place.SETTING
        told = name["space"] == " " or re.search(r"(?i)(?:set|changed?) \w+ (?:\w+ )?$", before)
        return Place.MENTION if told and name["password"] else None
    if value["quote"] and (name["password"] or not name["prose"]):
        return Place.QUOTED
    if name["sign"] == "=" and (name[0].isupper() or _IN_COMMAND.search(before)):
        return Place.LITERAL
    unspaced = name["sign"] == "=" and not value[0].endswith((",", ")"))
    alone = unspaced or (_STARTS_LINE.search(before) and _ENDS_LINE.match(name.string, value.end()))
    return Place.SETTING if name["password"] and not name["prose"] and (alone or not name["sign"]) else Place.LOOSE


def _kind(name: re.Match[str]) -> tuple[Marker, int]:
    """The marker, and the shortest value. `token` and the like name much else, so only a long value is theirs."""
    if name["password"]:
        return Marker.PASSWORD, 4
    shortest = 8 if name["key"] else 9 if name[0].isupper() else 16
    return Marker.PRIVATE_KEY if name["private"] else Marker.TOKEN, shortest


def _span(value: re.Match[str], place: Place, marker: Marker, shortest: int, start: int) -> Iterator[Span]:
    begin, end = value.span("quoted" if value["quote"] else "bare")
    if begin >= start and is_secret(value.string[begin:end], place, shortest):
        yield Span(begin, end if value["quote"] else begin + len(value["bare"].rstrip(CLOSING)), marker)
