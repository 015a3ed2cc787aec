"""Things, such as projects, products and places. One is known by its type and its name, and by nothing else."""

import re
import unicodedata
from collections.abc import Mapping

from kith.core.ids import token
from kith.core.text.folding import words
from kith.entities.matching.fields import Field, field_named
from kith.entities.matching.profiles import Profile
from kith.entities.models import EntityKind

TYPES = ("project", "product", "place")
"""Records of people and companies have a `type` too, so any other needs its kind to be given."""
LONGEST_NAME = 300
OF_USER = "ofUser"
_OWNED = re.compile(r"[^:]*:@(\w{24}) ")


def folded_type(text: str) -> str:
    return "_".join(words(text))


def folded_name(name: str) -> str:
    """Symbols count, as `C++` is not `C#`."""
    symbols = [char for char in name if char == "#" or unicodedata.category(char) in ("Sm", "Sc", "So")]
    return " ".join([*words(name), *symbols]) or name


def is_thing(data: Mapping[str, object], read: list[str]) -> bool:
    """Whether data of no given kind describes one. `read` is what matching would otherwise go by."""
    if data.get("kind") in (EntityKind.THING, EntityKind.THING.name):
        return True
    return read in ([], [Field.NAME]) and stated_type(data) in TYPES and bool(read_thing(data, {}).label)


def stated_type(data: Mapping[str, object]) -> str:
    stated = (value for key, value in data.items() if key.lower() == "type" and isinstance(value, str))
    return folded_type(next(stated, "")[:LONGEST_NAME])


def owner(profile: Profile) -> str | None:
    """A token of the user whose own it is. It is nobody's once it has been merged with a thing that is not theirs."""
    names = profile.values.get(Field.NAME, ()) if profile.kind is EntityKind.THING else ()
    owners = {found[1] if (found := _OWNED.match(name)) else None for name in names}
    return owners.pop() if len(owners) == 1 else None


def read_thing(data: Mapping[str, object], mapping: Mapping[str, Field | None]) -> Profile:
    """Its one value is `type:name`, folded, or `type:@owner name` if it is one user's own."""
    named = (value for key, value in data.items() if mapping.get(key, field_named(key)) is Field.NAME)
    name = next((str(each) for each in named if type(each) in (str, int) and str(each).strip()), "")
    name = name.encode(errors="ignore").decode().strip()
    if not 0 < len(name) <= LONGEST_NAME:
        return Profile(EntityKind.THING, None, {})
    whose = "" if (user := data.get(OF_USER)) is None else f"@{token(str(user))} "
    normal = f"{stated_type(data) or EntityKind.THING}:{whose}{folded_name(name)}"
    return Profile(EntityKind.THING, name, {Field.NAME: {normal: (1, name)}})
