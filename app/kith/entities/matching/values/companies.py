"""Organizations' names. The normal form is their words, unabbreviated and without a legal form."""

from functools import lru_cache

from rapidfuzz.distance import OSA

from kith.core.text.folding import numbers_apart, spellings, vocabulary, words
from kith.entities.matching.evidence import DIFFERENT, PARTIAL, SAME, SIMILAR, Agreement
from kith.entities.matching.values.names import UNSPACED, spare_words

LEGAL_FORMS = vocabulary("inc incorporated llc llp ltd limited corp corporation company gmbh plc pty nfp sarl srl ltda")
_IGNORED = LEGAL_FORMS | vocabulary("the of and at for in co ag sa bv")
_SPELLINGS = spellings(
    """center/centre/ctr/cntr/centers school/sch/schl/schools academy/acad elementary/elem/es community/comm/cmty
    services/service/svc/svcs development/dev/devel saint/st mount/mt association/assn/assoc international/intl
    national/natl university/univ institute/inst department/dept child/children/childrens/childs learning/lrng
    technology/technologies/tech brothers/bros manufacturing/mfg hospital/hosp program/programme/programs
    1/i/one 2/ii/two 3/iii/three 4/iv/four jr/junior sr/senior"""
)
# Words that say what sort of organization it is, rather than which.
_SORTS = vocabulary(
    """center school academy elementary community services development association international national university
    institute department learning technology manufacturing hospital program group holdings partners solutions systems
    industries enterprises consulting labs foundation agency clinic college daycare childcare preschool nursery
    kindergarten restaurant cafe hotel store pharmacy library ministries centre ctr technologies"""
)
_COMMON = _SORTS | vocabulary(
    "child care day early public family head start education saint new bank church house site"
)
# Neighbours often share a name, such as their district's, and differ in their trade.
_TRADES = spellings(
    """clinic/hospital/medical/health dental/dentist/dentistry pharmacy/chemist library law/legal/attorneys/solicitors
    restaurant/cafe/coffee/pizza/pizzeria/grill/bakery/diner/bistro/deli hotel/motel tax/accounting/accountants
    holdings partners solutions systems industries consulting labs foundation bank insurance realty salon/barber
    gym/fitness garage/motors/auto school/academy/elementary/daycare/childcare/preschool/kindergarten/nursery"""
)
_NOBODYS_NAME = LEGAL_FORMS | _SORTS | frozenset(_TRADES) - vocabulary("law barber bank grill")
# These tell only in numbers, or in a long name if they are not surnames too.
_SURNAMES = vocabulary("child day early head saint new bank church house little park tower")
_HINTS = _COMMON | _SURNAMES | vocabulary("of the for kids kiddie tots club mission office county city")


def read_company(text: str) -> str:
    parts = words(numbers_apart(text.replace(".", "")))
    return " ".join([_SPELLINGS.get(part, part) for part in parts if part not in _IGNORED] or parts)


def names_an_organization(name: str) -> bool:
    parts = words(name)
    # `Kapil Dev` is no development.
    spelt = [part if part in ("dev", "es") else _SPELLINGS.get(part, part) for part in parts]
    if not _NOBODYS_NAME.isdisjoint(spelt[1:]):
        return True
    hints = _HINTS.intersection(spelt)
    return len(hints) > 1 or (len(parts) > 3 and "(" not in name and not hints <= _SURNAMES)


def own_words(name: str) -> list[str]:
    """The words that tell this organization from others of its sort."""
    parts = name.split()
    return [part for part in parts if part not in _COMMON and len(part) > 1 and not part[0].isdigit()] or parts


def is_host_of(domain: str, name: str) -> bool:
    """Whether a host spells this name or its initials. Any other may be a provider's, which strangers share."""
    host, initials = domain.partition("/")[0].replace("-", ""), "".join(part[0] for part in name.split())
    own = [word for word in own_words(name) if len(word) > 2]
    return any(word in host for word in own) or not {initials, name.replace(" ", "")}.isdisjoint(host.split(".")[:-1])


def named_apart(name: str, other: str, written: str) -> bool:
    """Whether like names are two: in one word, as `Block A` and `Block B` are, or by what the other adds to this one.

    A name that is `written` with its legal form is complete.
    """
    spare, added = spare_words(name, other, same_word), spare_words(other, name, same_word)
    one_word = len(spare) == len(added) == 1 and _COMMON.isdisjoint(spare + added)
    numbered = all(any(word[0].isdigit() for word in each) for each in (spare, added))
    return one_word or numbered or bool(added and LEGAL_FORMS.intersection(words(written.replace(".", ""))))


@lru_cache(maxsize=1 << 14)
def compare_companies(name: str, other: str) -> Agreement:
    """Similar names have the own words of one among those of the other; partial ones share some."""
    if name.replace(" ", "") == other.replace(" ", ""):
        return SAME
    trades, other_trades = ({_TRADES[part] for part in each.split() if part in _TRADES} for each in (name, other))
    if trades and other_trades and trades.isdisjoint(other_trades):
        return DIFFERENT
    few, many = sorted((own_words(name), own_words(other)), key=len)
    shared = sum(any(same_word(word, candidate) for candidate in many) for word in few)
    if shared == len(few) or (len(few) < len(many) and same_word("".join(few), "".join(many))):
        return SIMILAR
    initials = ((one, "".join(part[0] for part in two.split())) for one, two in ((name, other), (other, name)))
    if any(one == short or any(len(word) > 2 and word in short for word in own_words(one)) for one, short in initials):
        return SIMILAR if len(few) == 1 else PARTIAL
    if same_word(few[0], many[0]):
        # One first word and no more is what the tenants of `Lakeview Plaza` have in common.
        return PARTIAL if shared > 1 else DIFFERENT
    # Each may have its operator's name before the site's.
    return SIMILAR if shared > 1 else PARTIAL if shared else DIFFERENT


def same_word(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    if len(short) < 4 or short[0].isdigit() or UNSPACED.search(short):
        return short.lstrip("0") == long.lstrip("0")
    return long.startswith(short) or OSA.distance(short, long, score_cutoff=2) <= 1 + (len(short) > 7)
