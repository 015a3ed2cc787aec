"""Numbers as a transcript spells them: `four eight two one`, `forty-eight twenty-one`, `double seven`."""

import re

_UNITS = (
    "zero one two three four five six seven eight nine",
    "cero uno dos tres cuatro cinco seis siete ocho nueve",
    "zero un deux trois quatre cinq six sept huit neuf",
    "null eins zwei drei vier funf sechs sieben acht neun",
)
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {
    **{word: value for language in _UNITS for value, word in enumerate(language.split())},
    **{word: 10 + value for value, word in enumerate(_TEENS.split())},
    **{word: 20 + 10 * value for value, word in enumerate(_TENS.split())},
    **dict.fromkeys(("oh", "o", "nought"), 0),
}
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_ZEROS = {"hundred": 2, "thousand": 3}

WORDS = frozenset({*_VALUES, *_REPEATS, *_ZEROS})
WORD = rf"(?<![a-z])(?:{'|'.join(sorted(WORDS))})(?![a-z'])"
_PART = re.compile(r"\d+|[a-z]+")


def digits_of(number: str) -> str:
    """The digits of a folded number, written or spelled out."""
    digits: list[str] = []
    repeat = 1
    room = 0  # Trailing zeros that the next word fills, as `one` does in `twenty one`.
    for part in _PART.findall(number):
        if part.isdigit():
            digits += part * repeat
            repeat, room = 1, 0
        elif part in _REPEATS:
            repeat, room = _REPEATS[part], 0
        elif part in _ZEROS:
            zeros = _ZEROS[part]
            if zeros == 2 and len(digits) >= 4 and digits[-3:-1] == ["0", "0"]:  # `four thousand eight hundred`
                digits[-3:] = digits[-1]
            digits += "0" * zeros
            room = zeros
        elif part in _VALUES:
            value = _VALUES[part]
            written = str(value)
            if value and len(written) <= room:
                del digits[-len(written) :]
            digits += written * repeat
            repeat, room = 1, int(value >= 20)
    return "".join(digits)
