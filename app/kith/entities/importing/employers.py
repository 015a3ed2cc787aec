"""The companies that a table of people names, for those who have no table of companies."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from kith.entities.importing.plans import ImportPlan, Numbered
from kith.entities.matching import Field, read_profile
from kith.entities.matching.values.companies import is_host_of
from kith.entities.matching.values.identifiers import read_domain


def employers(plan: ImportPlan) -> Iterator[Numbered]:
    """A record for each, whose id is its normalised name. It has a website if its people's addresses spell that."""
    first: dict[str, tuple[int, str]] = {}
    hosts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line, _, data in plan.records:
        profile = read_profile(data, region="US", mapping=plan.overrides)
        for name, (_, written) in profile.values.get(Field.COMPANY, {}).items():
            if written in profile.references.get(Field.WORKS_AT, ()):
                first.setdefault(name, (line, written))
                found = map(read_domain, profile.values.get(Field.EMAIL, ()))
                hosts[name].update(host for host in found if host and is_host_of(host, name))
    for name, (line, written) in first.items():
        website = {"website": hosts[name].most_common(1)[0][0]} if hosts[name] else {}
        yield Numbered(line, name, {"company": written} | website)
