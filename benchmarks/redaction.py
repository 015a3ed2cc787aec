"""How much redaction catches, how much it harms, and how fast it runs.

python -m benchmarks.redaction --data DIR    (DIR holds numbers/ and sentences/)
"""

import argparse
import gzip
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from harness.synthetic.redaction_texts import generated
from kith.core.redaction import redact
from kith.core.redaction.spans import Marker

SENSITIVE = {"CREDIT_CARD", "IBAN_CODE", "US_SSN", "AccountNumber", "PIN"}
HARMLESS = {"PHONE_NUMBER", "DATE_TIME", "ZIP_CODE", "STREET_ADDRESS"}
AWKWARD = {
    "prose": "We met on the 3rd and agreed to ship order 48213 to 12 Mill Road by Friday. ",
    "one number": "7",
    "spaced digits": "1 ",
    "groups of four": "4111 1112 ",
    "cards": "4111111111111111 ",
    "cue words": "pin account number card ",
    "cued numbers": "pin 4821 ",
    "labelled numbers": "account order 4821, ",
    "number words": "one two ",
    "one word": "a",
    "hexadecimal": "de12a9f0",
    "IBAN starts": "de12 ",
    "token starts": "eyJ-",
    "key headers": "-----BEGIN " + "PRIVATE KEY----- ",
    "rows of figures": "4590 5318 5034 4682\n",
    "accounts": "bank 447700900123 ",
    "settings": "password=a1b2c3 ",
    "nested settings": "token=",
    "open quotes": 'password="\\"',
    "addresses": "a://b:",
    "commands": "curl mysql -x ",
    "pipes": "echo a | b login ",
    "nested blocks": " password: |\n",
    "columns": "user,password\nbob,a1b2c3\n",
}


def labelled(data: Path) -> Iterator[tuple[str, str, str, int, int]]:
    """Each span's kind, with its text, the turn before, and its offsets."""
    for row in json.loads((data / "numbers/presidio.json").read_bytes()):
        for span in row["spans"]:
            yield span["entity_type"], row["full_text"], "", span["start_position"], span["end_position"]
    for row in map(json.loads, (data / "numbers/star_bank.jsonl").read_bytes().splitlines()):
        for span in row["spans"]:
            yield span["type"], row["text"], row["previous"], span["start"], span["end"]


def surviving(text: str, redacted: str) -> set[int]:
    """The offsets in the text of the characters that are still in its redacted form."""
    for marker in Marker:
        redacted = redacted.replace(marker, "\0")
    first, *others = redacted.split("\0")
    kept, done = set(range(len(first))), len(first)
    for place, part in enumerate(others, 1):
        # Where a part fits in several places this takes the first, which can only count against redaction.
        start = len(text) - len(part) if place == len(others) else text.index(part, done + 1)
        done = start + len(part)
        kept.update(range(start, done))
    return kept


def report(name: str, outcomes: list[bool]) -> None:
    print(f"{name:32}{sum(outcomes):>7} of {len(outcomes):<7}{sum(outcomes) / len(outcomes):>9.3%}")


def seconds(text: str) -> float:
    """Processor time, which other work on the machine disturbs less than it does the clock."""
    started = time.process_time()
    redact(text)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--errors", action="store_true", help="print each text that came out wrong")
    parser.add_argument("--seed", type=int, default=1, help="for the generated texts")
    options = parser.parse_args()

    outcomes = defaultdict(list)
    for kind, text, previous, start, end in labelled(options.data):
        redacted = redact(text, previous).text
        kept = surviving(text, redacted)
        if kind in SENSITIVE:
            right = not any(text[at].isdigit() and at in kept for at in range(start, end))
            outcomes[f"caught: {kind}"].append(right)
        elif kind in HARMLESS:
            right = kept.issuperset(range(start, end))
            outcomes[f"changed: {kind}"].append(not right)
        else:
            continue
        if options.errors and not right:
            print(f"{kind}: {previous!r} {redacted!r}")

    for kind, text, secret in generated(options.seed, 2000):
        redacted = redact(text).text
        right = redacted == text
        if secret:
            start = text.index(secret)
            right = surviving(text, redacted).isdisjoint(range(start, start + len(secret)))
        outcomes[f"{'caught' if secret else 'changed'}: {kind}"].append(right == bool(secret))
        if options.errors and not right:
            print(f"{kind}: {text!r} {redacted!r}")

    sentences = gzip.decompress((options.data / "sentences/sentences.txt.gz").read_bytes()).decode().splitlines()
    outcomes["changed: sentences"] = [redact(sentence).text != sentence for sentence in sentences]
    for sentence, changed in zip(sentences, outcomes["changed: sentences"], strict=True):
        if options.errors and changed:
            print(f"sentence: {sentence!r} {redact(sentence).text!r}")
    for name in sorted(outcomes):
        report(name, outcomes[name])

    times = [seconds(sentence) * 1e6 for sentence in sentences]
    print(f"\nOne sentence: median {statistics.median(times):.1f} µs, mean {statistics.mean(times):.1f} µs\n")
    print(f"{'':20}{'100 kB':>10}{'1 MB':>10}")
    for name, unit in AWKWARD.items():
        print(f"{name:20}" + "".join(f"{seconds(unit * (size // len(unit))):>9.3f}s" for size in (10**5, 10**6)))


if __name__ == "__main__":
    main()
