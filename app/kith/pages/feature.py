"""What whole-graph work needs to know of pages."""

from kith.core.changes import Subject
from kith.core.registry import Feature, Kind, Unaffected, Values
from kith.pages.models import Page, PageRevision, page_key, passage_metadata, texts
from kith.pages.service.holdings import PageHoldings


def _blanked(before: Values, after: Values) -> Values:
    """The version moves on, so that an editor who has the page open does not write the person back into it."""
    changes = {"bytes": len(after["content"].encode()), "version": after.get("version", 1) + 1}
    renamed = next((after[name] for name in ("spelling", "key") if after.get(name) != before.get(name)), None)
    return changes | ({"key": page_key(renamed[-60:]), "spelling": None} if renamed else {})


FEATURE = Feature(
    {
        "Page": Kind(
            Page,
            labels=["Memory"],
            subject=Subject.PAGE,
            blanked=_blanked,
            texts=lambda page: texts(page.key, page.content),
            metadata=lambda node: passage_metadata(node.properties["org"], node.read()),
        ),
        "PageRevision": Kind(
            PageRevision, part_of="Memory", links={"REVISION_OF": "Memory"}, echoed={"REVISION_OF": "id"}
        ),
    },
    Unaffected("A page names its person by a user id or an entity's id, and both follow merges by themselves."),
    PageHoldings.find,
)
