"""People's names: their parts, and which differences are only spelling."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache

from anyascii import anyascii
from nameparser import Signal, locales, parser_for
from nicknames import NickNamer
from rapidfuzz.distance import OSA

from kith.core.text.folding import letters_changed, numbers_apart, spellings, squash, transposed, vocabulary, words
from kith.entities.matching.evidence import CLOSE, DIFFERENT, PARTIAL, RANK, SAME, SIMILAR, Agreement
from kith.entities.matching.fields import Field

GENDERS = spellings("male/m/man/mr/sir/herr/sr/dhr/sig female/f/woman/mrs/ms/miss/madam/frau/mme/mlle/sra/srta/mevr")
TITLES = vocabulary("mr mrs ms miss mx sir madam herr frau mme dr prof rev")
_DEGREES = vocabulary("phd md dds esq mba cpa")
GENERATIONS = spellings("jr/junior/jnr/ii/2nd/filho/fils/hijo/ifj/jun sr/senior/snr/sen/padre/pere iii/3rd/neto iv/4th")
_ASIDE = re.compile(r'(?i)\((?!(?:[js]n?r|junior|senior|ii+|iv)\.?\)).*?\)|".*?"|<.*?>')
# What the parser would take for a surname.
_TRAILING = re.compile(r"(?i)(?<=\w)(?:[ ,#(]+(\d\w*)|(?<=\w\w)[ ,(]+(senior|hijo|padre|p[eè]re|jun\.|sen\.))[.)]* *$")
_ONE_LETTER_GENERATIONS = {"i": "sr", "v": "v"}
UNSPACED = re.compile(r"[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+")
_SOUNDS = ((re.compile("ph|v"), "f"), (re.compile("ck|ch?"), "k"), (re.compile("(ie|e[iye])$|y"), "i"))
_SILENT = re.compile(r"(?<=.)h|(.)(?=\1)")
_FEMININE_ENDINGS = vocabulary("la le na ne ina ine")

_VOWELS = re.compile("[aeiouyw]")
_ROMANIZED = str.maketrans({"x": "ks", "g": "k", "q": "k", "j": "y"})
_LONG_NAME = 7
_MOST_WORDS = 6
"""Of each part of a name, since every word is compared with every other."""

# The two packs only add patronymics, which tell the order of a name by themselves.
_PARSER = parser_for(locales.RU, locales.TR_AZ)
_NICKNAMER = NickNamer()
_NICKNAMES = _NICKNAMER.nickname_lookup
_KNOWN = frozenset(_NICKNAMES) | frozenset(_NICKNAMER.canonical_lookup)


def read_name(field: Field, text: str) -> Iterator[tuple[Field, str]]:
    """The normalised parts in a whole name, or in one part as typed."""
    text = _ASIDE.sub(" ", numbers_apart(text))
    found = _whole(text) if field is Field.NAME else _part(field, words(text))
    return ((part, " ".join(name[:_MOST_WORDS])) for part, name in found if name)


def _part(field: Field, name: list[str]) -> Iterator[tuple[Field, list[str]]]:
    if name and name[0] in TITLES and field is not Field.LAST_NAME and (title := name.pop(0)) in GENDERS:
        yield Field.GENDER, [GENDERS[title]]
    while len(name) > 1 and (name[-1] in GENERATIONS or name[-1] in _DEGREES or name[-1][0].isdigit()):
        if (word := name.pop()) not in _DEGREES:
            yield Field.SUFFIX, [GENERATIONS.get(word, word)]
    yield field, name


def _whole(text: str) -> Iterator[tuple[Field, list[str]]]:
    trailing = _TRAILING.search(text)
    text = text[: trailing.start()] if trailing else text
    # In capitals, names such as `CHI` would be taken for credentials.
    name = _PARSER.parse(text.title() if text.isupper() and "," not in text else text)
    titles, given, family = words(name.title), words(f"{name.given} {name.middle}"), words(name.family)
    genders = {GENDERS[title] for title in titles if title in GENDERS}
    yield Field.GENDER, list(genders) if len(genders) == 1 else []
    for word in words(f"{name.generation} {trailing[0] if trailing else ''}"):
        yield Field.SUFFIX, [(GENERATIONS | _ONE_LETTER_GENERATIONS).get(word, word)]
    yield Field.SUFFIX, ["jr"] if "jr" in map(GENERATIONS.get, titles) else []
    if len(whole := given + family) == 1 and UNSPACED.fullmatch(whole[0]):
        # The parser cannot tell Chinese from Japanese. Cut wrongly, a name still equals only itself.
        cut = 1 if len(whole[0]) < 4 else 2
        if len(whole[0]) > 2 or not name.honorifics:
            given, family = words(whole[0][cut:]), [whole[0][:cut]]
    elif len(family) > 1 and all(map(is_initial, family)):
        given, family = family, given
    yield from ((Field.FIRST_NAME, given[:1]), (Field.MIDDLE_NAME, given[1:]), (Field.LAST_NAME, family))
    yield Field.LAST_NAME, words(name.maiden)


@lru_cache(maxsize=1 << 12)
def is_titled(name: str) -> bool:
    parsed = _PARSER.parse(name)
    return bool(parsed.title or parsed.honorifics)


def is_initial(name: str) -> bool:
    return len(name) == 1 and not UNSPACED.match(name)


def is_usual(name: str) -> bool:
    """Whether this is in the list of nicknames, which is mostly English and takes in `little`, `green` and `honey`."""
    return name in _KNOWN


def is_given(name: str) -> bool:
    """Whether this is a common given name anywhere, and seldom anything else."""
    return latin(name) in _NICKNAMES or Signal.GIVEN_NAME in _signals(name)


def is_personal(name: str) -> bool:
    """Whether any word of a name is a known given name or surname."""
    return any(is_usual(word) or is_given(word) or is_family(word) for word in words(name)[:_MOST_WORDS])


def is_family(name: str) -> bool:
    return Signal.SURNAME in _signals(name)


@lru_cache(maxsize=1 << 14)
def _signals(name: str) -> Collection[Signal]:
    """The parser's lists of common names show only in how it votes on the order of a name."""
    return _PARSER.suggest([f"{latin(name)} qxz"]).names[0].votes if latin(name).isalpha() else ()


def spelt_out(names: Collection[str]) -> Collection[str]:
    """One person's names without the short forms: once `J` is John or `Alex` Alexander, it is no longer anyone else."""
    if len(names) < 2:
        return names
    full = [name for name in names if not is_initial(name)] or list(names)
    return [name for name in full if not any(len(name) < len(other) and _is_short_for(name, other) for other in full)]


def spare_words(name: str, other: str, alike: Callable[[str, str], bool]) -> list[str]:
    """The words of a name that are like none of the other's, and no stretch of one that a space has cut."""
    theirs, joined = other.split(), other.replace(" ", "")
    whole = (word for word in name.split() if len(word) < 2 or word.isdigit() or word not in joined)
    return [word for word in whole if not any(alike(word, each) for each in theirs)]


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
    if is_other_gender(name, other):
        return DIFFERENT
    if is_variant(name, other):
        return SIMILAR
    if name in _KNOWN and other in _KNOWN:
        if not _of_one_name(name, other):
            return SIMILAR if len(name) >= _LONG_NAME and transposed(name, other) else DIFFERENT
        return SIMILAR if name[1:3] == other[1:3] and len(name) <= 5 >= len(other) else PARTIAL
    agreement = compare_names(name, other)
    one_letter = max(len(name), len(other)) == 3 and name.isascii() and OSA.distance(name, other) == 1
    return PARTIAL if agreement is DIFFERENT and one_letter else agreement


@lru_cache(maxsize=1 << 16)
def compare_names(name: str, other: str) -> Agreement | None:
    if name.isascii() != other.isascii():
        # Transliteration is loose, and some scripts write no vowels.
        name, other = latin(name).translate(_ROMANIZED), latin(other).translate(_ROMANIZED)
        if not (name and other):
            return None
        if name == other or compare_names(name, other) in CLOSE or _sound(name) == _sound(other):
            return SIMILAR
        return PARTIAL if name == other[0] or other == name[0] or _consonants(name) == _consonants(other) else DIFFERENT
    short, long = sorted((name.replace(" ", ""), other.replace(" ", "")), key=len)
    if short == long:
        return SAME
    if UNSPACED.match(short):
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


def is_slip(name: str, other: str) -> bool:
    """Whether surnames that are alike are no further apart than one slip, or one spelling of a sound, puts them."""
    if name.isascii() != other.isascii() or name in other.split() or other in name.split():
        return True
    one, two = latin(name), latin(other)
    slipped = OSA.distance(one, two) < 2 and (one[:1] == two[:1] or transposed(one, two))
    return slipped or is_initial(one) or is_initial(two) or _sound(one) == _sound(two)


def is_variant(name: str, other: str) -> bool:
    """Whether one is a nickname or another spelling of the other, rather than a typo."""
    return _is_short_for(name, other) or _is_short_for(other, name) or _sound(name) == _sound(other)


@lru_cache(maxsize=1 << 14)
def could_be_two(name: str, other: str, typos: bool) -> bool:
    """Whether two given names that are alike may be siblings', as `Jayden` and `Kayden` may, and `Jonh` may not.

    Two known names are two. Otherwise it takes signs of a typo, one of which is that `typos` are common.
    """
    if " " in name and name.count(" ") == other.count(" "):
        return any(could_be_two(*pair, typos) for pair in zip(name.split(), other.split(), strict=True))
    if name.isascii() != other.isascii() or name in other.split() or other in name.split():
        return False
    short, long = sorted((latin(name), latin(other)), key=len)
    if len(short) < 2 or _sound(short) == _sound(long):
        return False
    known = sum(is_usual(each) or is_given(each) for each in (short, long))
    if is_variant(short, long) or (short[:3] == long[:3] and _of_one_name(short, long)):
        # The list has `Mary` as short for `Maria`, and `Louis` for `Louise`.
        if long in (f"{short[:-1]}se", f"{short[:-1]}le"):
            return True
        return "a" in (short[-1], long[-1]) and len(long) - len(short) < 2 and is_given(short) and is_given(long)
    shape, long_shape = (_VOWELS.sub("a", each) for each in (short, long))
    if len(long) >= _LONG_NAME and shape == long_shape and (short[0], short[-1]) == (long[0], long[-1]):
        return False  # Such as `Mohammed` and `Muhammad`.
    if known == 2 or not letters_changed(short, long):
        return known == 2
    if short[0] != long[0]:
        return not (typos and known and len(short) < len(long))
    # Names differ in their endings, and by a vowel for a vowel or a consonant for a consonant. A finger hits any key.
    inside = short[-1] == long[-1] and OSA.distance(short, long) == 1
    slipped = len(short) < len(long) or shape.count("a") != long_shape.count("a")
    signs = known + (len(long) >= _LONG_NAME)
    return not (signs or slipped) if typos else not (inside and signs and slipped)


def _of_one_name(name: str, other: str) -> bool:
    return not _NICKNAMER.canonicals_of(name).isdisjoint(_NICKNAMER.canonicals_of(other))


def _is_short_for(name: str, other: str) -> bool:
    return name in _NICKNAMES.get(other, ()) or (3 <= len(name) <= len(other) - 3 and other.startswith(name))


def _sound(name: str) -> str:
    for pattern, sound in _SOUNDS:
        name = pattern.sub(sound, name)
    return _SILENT.sub("", name)


def _consonants(name: str) -> str:
    return _sound(_VOWELS.sub("", name))


def is_other_gender(name: str, other: str) -> bool:
    short, long = sorted((latin(each.replace("ة", "a").replace("ה", "a")) for each in (name, other)), key=len)
    if len(short) == len(long):
        return short[:-1] == long[:-1] and {short[-1:], long[-1:]} in ({"a", "o"}, {"a", "w"})
    if len(short) < 3 or short[-1] in "aeiy" or not long.startswith(short):
        return False
    return long == f"{short}a" or (short in _KNOWN and long.removeprefix(short) in _FEMININE_ENDINGS)
