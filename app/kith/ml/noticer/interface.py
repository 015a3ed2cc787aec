"""What every noticer offers, and how it fails."""

from collections.abc import Sequence
from typing import Protocol

from kith.ml.noticing import Cue, Noticed, Turn


class NoticingFailed(Exception):
    """Safe to show and to log: neither it nor its traceback holds any of the conversation's words, or an API key."""

    def __init__(self, message: str, *, retryable: bool = True, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.retryable = retryable
        """False when the same call will fail until somebody changes a setting."""
        self.retry_after = retry_after
        """The seconds to wait before another try, when the endpoint has said."""


class Noticer(Protocol):
    async def prepare(self) -> None:
        """Fetches the model, which can take minutes: call it in the background. Returns at once when it is there.

        `notice` does this itself if need be. Raises `NoticingFailed`.
        """

    async def notice(self, lines: Sequence[Cue], turns: Sequence[Turn]) -> list[Noticed]:
        """The sentences that answer each line, in the order they were said. Raises `NoticingFailed`.

        It keeps nothing, so a call can be repeated or cancelled. Its time grows with the conversation and has no
        bound, so a job's lease must be renewed while it runs.
        """

    async def sort(self, question: str, answers: Sequence[str], notes: Sequence[str]) -> list[str | None]:
        """For each note, the answer that it gives to the question, if any. Raises `NoticingFailed`."""

    async def close(self) -> None:
        """Gives back its process or its connections."""
