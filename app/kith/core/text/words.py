"""Turns texts and questions into the terms that the words arm of search compares.

Stored passages hold the output of `terms`, so changing it means indexing them again.
"""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Literal

import regex
import Stemmer

from kith.core.text.english import BASE_FORMS, STOP_WORDS

ENGLISH = "english"
LANGUAGES = [name for name in Stemmer.algorithms() if "porter" not in name]
MAX_TERM_LENGTH = 64
MAX_QUERY_TERMS = 64

_AROUND_WORDS = '.,:;!?"()'

# Korean has spaces, but attaches its particles to the word, so it needs the same treatment.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--{_UNSPACED}]++"
_TOKEN = regex.compile(
    rf"""(?P<word>{_LETTERS}(?:(?:[-_./@'+&]|(?<=\d),(?=\d{{3}}\b)){_LETTERS})*+
            (?:(?<=\p{{L}})(?:\+\+|(?<=\b\p{{L}})\#(?!\w)))?)
      | (?P<unspaced>[{_UNSPACED}--\p{{P}}]++)
      | \p{{Regional_Indicator}}{{2}} | \p{{Extended_Pictographic}}""",
    regex.VERBOSE | regex.V1,
)
# Marks that people leave out when typing. Those of Indic scripts, Thai and kana change the word, so they stay.
_IGNORED = regex.compile(
    r"[\u0300-\u036f\u0640[\p{Mn}&&[\u0590-\u06ff]]\p{Cf}\p{Variation_Selector}--\u200b]+", regex.V1
)
_PILED_MARKS = regex.compile(r"([\p{M}\p{Grapheme_Extend}]{8})[\p{M}\p{Grapheme_Extend}]+")
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"},
)
_CONTRACTION = regex.compile(r"'(?:s|m|d|ll|re|ve)$", regex.IGNORECASE)
_JOINT = regex.compile(r"[-_./@'&]|\+(?=\w)(?<!\+\+)|(?<=\p{Ll}{2})(?=\p{Lu})")
_PLAIN_WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+")
_NUMBER = regex.compile(r"v?(\d++(?:\.\d++)++)", regex.IGNORECASE)
_LETTERS_AND_DIGITS = regex.compile(r"(\p{L}{2,}+)(\d++)|(\d++)(\p{L}{2,}+)")


def terms(text: str, language: str = ENGLISH) -> list[str]:
    """The text's terms in order, with repeats. Stop words stay, for questions that hold nothing else."""
    snowball: Callable[[str], str] = Stemmer.Stemmer(language, 0).stemWord  # One is not safe to share among threads.

    def stem(word: str) -> str:
        if language != ENGLISH:
            return snowball(word) or word
        return word if word in STOP_WORDS else snowball(BASE_FORMS.get(word, word))

    found: list[str] = []
    for chunk in _without_accents(text).split():
        bare = chunk.strip(_AROUND_WORDS)
        # Most words are plain, and the tokenizer would take several times as long to say so.
        if bare.isascii() and _is_simple(bare):
            found.append(stem(bare.lower()[:MAX_TERM_LENGTH]))
        else:
            found.extend(_tokenized(chunk, stem))
    if language != ENGLISH and not text.isascii():
        # People leave accents out, but a stemmer needs them to know some endings, so such a word has both stems.
        for word in _PLAIN_WORD.findall(_normalized("NFC", text).lower()):
            if (bare := _folded(word)) != word and len(word) <= MAX_TERM_LENGTH and word.isalpha():
                found += set(_folded(stem(word)).split()) - {stem(bare)}
    return found


def query_terms(text: str, language: str = ENGLISH) -> list[str]:
    """The distinct terms worth looking for. Of too many, codes and long words are kept, as the likeliest to be rare."""
    return list(_query_terms(text, language))


@lru_cache(maxsize=32)  # Each search asks several times, and few are under way at once.
def _query_terms(text: str, language: str) -> list[str]:
    if language == ENGLISH:
        found = [term for term in terms(text) if term not in STOP_WORDS]
    else:  # Stop words are stemmed like any other here, so that no stored term depends on their list.
        chunks = ((chunk, set(_PLAIN_WORD.findall(_folded(chunk)))) for chunk in text.split())
        found = terms(" ".join(chunk for chunk, own in chunks if not own or own - _stop_words(language)), language)
    telling = list(dict.fromkeys(found or terms(text, language)))
    if len(telling) <= MAX_QUERY_TERMS:
        return telling
    kept = set(sorted(telling, key=lambda term: (term.isalpha(), -len(term)))[:MAX_QUERY_TERMS])
    return [term for term in telling if term in kept]


def plain_words(text: str) -> set[str]:
    """The text's words, folded but not stemmed, without stop words. Much quicker than `terms`, for comparing names."""
    return set(_PLAIN_WORD.findall(_without_accents(text).casefold())) - STOP_WORDS


def _tokenized(text: str, stem: Callable[[str], str]) -> Iterator[str]:
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "word":
            for piece in _pieces(token[0]):
                word = (piece.lower() if piece.isascii() else piece.casefold().translate(_PLAIN))[:MAX_TERM_LENGTH]
                yield stem(word) if word.isalpha() else word
        elif token.lastgroup == "unspaced":
            yield from _characters_and_pairs(token[0])
        else:
            yield token[0]


@cache
def _stop_words(language: str) -> frozenset[str]:
    """Snowball's short lists. Those of the stop-word packages hold words such as "account" and "job"."""
    from bm25s import stopwords

    return frozenset(map(_folded, getattr(stopwords, f"STOPWORDS_{language.upper()}", ())))


def _folded(text: str) -> str:
    return _without_accents(text).casefold().translate(_PLAIN)


def _is_simple(word: str) -> bool:
    return word.isalpha() and (word.islower() or word.istitle())


def _without_accents(text: str) -> str:
    if text.isascii():
        return text
    decomposed = _normalized("NFKD", text).replace("’", "'").replace("‐", "-")
    return _normalized("NFC", _IGNORED.sub("", decomposed))


def _normalized(form: Literal["NFC", "NFKD"], text: str) -> str:
    # Normalising sorts each run of marks in quadratic time, and no language stacks more than a few.
    return unicodedata.normalize(form, _PILED_MARKS.sub(r"\1", text))


def _pieces(word: str) -> list[str]:
    """A compound's parts and then the whole, so that `INV-2041`, `inv2041` and `INV 2041` find each other."""
    if _is_simple(word):
        return [word]
    word = _CONTRACTION.sub("", word).replace(",", "")
    if word[-3:].lower() == "n't":
        return ["not"]
    if number := _NUMBER.fullmatch(word):
        return [number[1]]
    parts = [part for part in _JOINT.split(word) if part]
    if len(parts) > 1:
        return [*parts, word if "@" in word else "".join(parts)]
    if code := _LETTERS_AND_DIGITS.fullmatch(word):
        return [*filter(None, code.groups()), word]
    return parts


def _characters_and_pairs(run: str) -> Iterator[str]:
    for index, character in enumerate(run):
        if index:
            yield run[index - 1 : index + 1]
        yield character
