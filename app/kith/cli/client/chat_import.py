"""`kith import FILE --user ID`: somebody's conversations with ChatGPT or Claude."""

import io
from collections import Counter

from kith.cli.output import messages, plain, progress_bars, results, say_redactions
from kith.cli.readers import chats
from kith.core.errors import Invalid
from kith.entities.contact_keys import USER
from kith.runtime.client import Refused, Remote

_ADD = """mutation ($input: StartConversationInput!, $turns: [TurnInput!]!) {
  addConversation(input: $input, turns: $turns) { redactions }
}"""
_ME = "{ me { boundAgent } }"
_USUAL_AGENT = "assistant"
"""The SDK's."""


def import_chats(remote: Remote, stream: io.BufferedReader, user: str, account: str | None, agent: str | None) -> bool:
    """Returns whether anything was skipped."""
    if not user.strip():
        raise Invalid("`--user` must not be blank.")
    found, skipped = chats.read(stream)
    accounts = Counter(chat.account for chat in found if chat.account)
    if account not in accounts and (account or len(accounts) > 1):
        listed = ", ".join(f"{each} ({count})" for each, count in accounts.most_common(20)) or "none"
        raise Invalid(f"Say whose conversations to take, with `--account` and an id from its users.json: {listed}.")
    for line in skipped:
        messages.print(plain(line))
    agent = agent or remote(_ME)["boundAgent"] or _USUAL_AGENT
    counts: Counter[str] = Counter(skipped=len(skipped))
    with progress_bars() as progress:
        for key, _, turns in progress.track([c for c in found if account in (None, c.account)], description="Sending"):
            start = {"agent": agent, "contactKey": USER + user, "sessionKey": key, "occurredAt": turns[0]["occurredAt"]}
            try:
                counts.update(remote(_ADD, input=start, turns=turns), conversations=1, turns=len(turns))
            except Refused as refused:
                if refused.extensions.get("code") != "LIMIT_EXCEEDED":
                    raise
                messages.print(plain(f"The conversation {key} is skipped. {refused.message}"))
                counts["skipped"] += 1
    say_redactions(counts["redactions"])
    results.print(f"{counts['conversations']:,} conversations with {counts['turns']:,} turns are stored.")
    return bool(counts["skipped"])
