"""People's names: their parts, and which differences are only spelling."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from anyascii import anyascii
from nicknames import NickNamer
from rapidfuzz.distance import OSA

from kith.domain.matching.evidence import CLOSE, DIFFERENT, PARTIAL, RANK, SAME, SIMILAR, Agreement
from kith.domain.matching.fields import Field
from kith.domain.matching.text import letters_changed, numbers_apart, spellings, squash, vocabulary, words

_GENDERS = spellings("male/m/man/mr/sir/herr female/f/woman/mrs/ms/miss/madam/frau/mme")
TITLES = vocabulary("mr mrs ms miss mx sir madam herr frau mme dr prof rev")
_DEGREES = vocabulary("phd md dds esq mba cpa")
_GENERATIONS = spellings("jr/junior/jnr/ii/2nd sr/senior/snr iii/3rd iv/4th")
_PARTICLES = vocabulary("van von der den de del della di da dos du la le bin ibn al el st mc mac o")
_ASIDE = re.compile(r'(?i)\((?!(?:[js]n?r|junior|senior|ii+|iv)\.?\)).*?\)|".*?"|<.*?>')
_ONE_LETTER_GENERATIONS = {"i": "sr", "v": "v"}
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_SOUNDS = ((re.compile("ph|v"), "f"), (re.compile("ck|ch?"), "k"), (re.compile("(ie|ey|ee)$|y"), "i"))
_SILENT = re.compile(r"(?<=.)h|(.)(?=\1)")
_FEMININE_ENDINGS = vocabulary("la le na ne ina ine")

_NICKNAMER = NickNamer()
_NICKNAMES = _NICKNAMER.nickname_lookup
_KNOWN = frozenset(_NICKNAMES) | frozenset(_NICKNAMER.canonical_lookup)


def read_name(field: Field, text: str) -> Iterator[tuple[Field, str]]:
    """The normalised parts in a whole name, or in one part as typed."""
    before, _, after = _ASIDE.sub(" ", numbers_apart(text)).partition(",")
    parts, rest = words(before), words(after)
    family_first = field is Field.NAME and any(word not in _GENERATIONS and word not in _DEGREES for word in rest)
    family, parts = (parts, rest) if family_first else ([], parts + rest)
    if parts and parts[0] in TITLES and field is not Field.LAST_NAME:
        title = parts.pop(0)
        if title in _GENDERS:
            yield Field.GENDER, _GENDERS[title]
        if len(parts) == 1 and field is Field.NAME and not family:
            field = Field.LAST_NAME
    if field is Field.NAME and not family and len(parts) > 2 and parts[-1] in _ONE_LETTER_GENERATIONS:
        yield Field.SUFFIX, _ONE_LETTER_GENERATIONS[parts.pop()]
    for part in (family, parts):
        while len(part) > 1 and (part[-1] in _GENERATIONS or part[-1] in _DEGREES or part[-1][0].isdigit()):
            if (word := part.pop()) not in _DEGREES:
                yield Field.SUFFIX, _GENERATIONS.get(word, word)
    split = _split(parts, family) if field is Field.NAME else {field: parts}
    yield from ((part, " ".join(found)) for part, found in split.items() if found)


def _split(parts: list[str], family: list[str]) -> dict[Field, list[str]]:
    if not family and len(parts) == 1 and _UNSPACED.fullmatch(parts[0]):
        cut = 1 if len(parts[0]) < 4 else 2
        return {Field.LAST_NAME: [parts[0][:cut]], Field.FIRST_NAME: words(parts[0][cut:])}
    if not family and len(parts) == 2 and _UNSPACED.fullmatch(parts[0]):
        return {Field.LAST_NAME: parts[:1], Field.FIRST_NAME: parts[1:]}
    if not family and len(parts) > 1:
        cut = len(parts) - 1
        while cut > 1 and parts[cut - 1] in _PARTICLES:
            cut -= 1
        parts, family = parts[:cut], parts[cut:]
    return {Field.FIRST_NAME: parts[:1], Field.MIDDLE_NAME: parts[1:], Field.LAST_NAME: family}


def read_suffix(text: str) -> str | None:
    return _GENERATIONS.get(squash(text))


def read_gender(text: str) -> str | None:
    return _GENDERS.get(squash(text))


def is_initial(name: str) -> bool:
    return len(name) == 1 and not _UNSPACED.match(name)


def is_usual(name: str) -> bool:
    """Whether this is a given name in the list of nicknames, which is mostly English."""
    return name in _KNOWN


def has_nicknames(name: str) -> bool:
    """A surer sign of a given name than `is_usual`, which takes in words such as `little`, `green` and `honey`."""
    return name in _NICKNAMES


def spelt_out(names: Collection[str]) -> Collection[str]:
    """One person's names without the short forms: once `J` is John or `Alex` Alexander, it is no longer anyone else."""
    if len(names) < 2:
        return names
    full = [name for name in names if not is_initial(name)] or list(names)
    return [name for name in full if not any(len(name) < len(other) and _is_short_for(name, other) for other in full)]


def latin(name: str) -> str:
    """The name as one word in Latin letters."""
    return name.replace(" ", "") if name.isascii() else squash(anyascii(name))


@lru_cache(maxsize=1 << 16)
def compare_given_names(name: str, other: str) -> Agreement | None:
    """Given names tell housemates apart, so `Mark` and `Mary` or `Paul` and `Paula` are not taken for typos."""
    if " " in name and name.count(" ") == other.count(" "):
        pairs = zip(name.split(), other.split(), strict=True)
        each = [SAME if one == two else compare_given_names(one, two) or PARTIAL for one, two in pairs]
        return max(each, key=RANK.__getitem__)
    if _is_other_gender(name, other):
        return DIFFERENT
    if is_variant(name, other):
        return SIMILAR
    if name in _KNOWN and other in _KNOWN:
        if _NICKNAMER.canonicals_of(name).isdisjoint(_NICKNAMER.canonicals_of(other)):
            return DIFFERENT
        return SIMILAR if name[1:3] == other[1:3] and len(name) <= 5 >= len(other) else PARTIAL
    return compare_names(name, other)


@lru_cache(maxsize=1 << 16)
def compare_names(name: str, other: str) -> Agreement | None:
    if name.isascii() != other.isascii():
        # Transliteration is too loose to show that two names differ.
        name, other = latin(name), latin(other)
        return SIMILAR if name == other or compare_names(name, other) in CLOSE else None
    short, long = sorted((name.replace(" ", ""), other.replace(" ", "")), key=len)
    if short == long:
        return SAME
    if _UNSPACED.match(short):
        return DIFFERENT
    if len(short) == 1:
        return PARTIAL if long.startswith(short) else DIFFERENT
    distance = OSA.distance(short, long)
    if distance == 1 and (len(long) > 3 or sorted(short) == sorted(long)):
        return SIMILAR
    if name in other.split() or other in name.split() or (distance == 2 and len(short) > 6):
        return SIMILAR
    scrambled = distance <= 4 and letters_changed(short, long) <= (2 if len(short) > 4 else 1)
    if scrambled or long.startswith(short) or (distance == 2 and len(long) > 5):
        return PARTIAL
    return DIFFERENT


def is_variant(name: str, other: str) -> bool:
    """Whether one is a nickname or another spelling of the other, rather than a typo."""
    return _is_short_for(name, other) or _is_short_for(other, name) or _sound(name) == _sound(other)


def _is_short_for(name: str, other: str) -> bool:
    return name in _NICKNAMES.get(other, ()) or (3 <= len(name) <= len(other) - 3 and other.startswith(name))


def _sound(name: str) -> str:
    for pattern, sound in _SOUNDS:
        name = pattern.sub(sound, name)
    return _SILENT.sub("", name)


def _is_other_gender(name: str, other: str) -> bool:
    short, long = sorted((latin(name), latin(other)), key=len)
    if len(short) == len(long):
        return short[:-1] == long[:-1] and {short[-1:], long[-1:]} in ({"a", "o"}, {"a", "w"})
    if len(short) < 3 or short[-1] in "aeiy" or not long.startswith(short):
        return False
    return long == f"{short}a" or (short in _KNOWN and long.removeprefix(short) in _FEMININE_ENDINGS)
