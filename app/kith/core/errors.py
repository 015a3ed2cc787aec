"""The refusals that callers see, with the same code in every interface."""

from typing import ClassVar, TypeVar

T = TypeVar("T")


class KithError(Exception):
    """A refusal whose message says what to change. Any other exception is masked and logged."""

    code: ClassVar[str]

    def __init__(self, message: str, *, field: str | None = None, index: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.index = index
        """The position of the refused item, when the call was a batch."""

    def __str__(self) -> str:
        return self.message if self.index is None else f"Item {self.index}: {self.message}"

    def details(self) -> dict[str, str | int]:
        """The machine-readable part of the refusal."""
        named = {"code": self.code, "field": self.field, "index": self.index}
        return {name: value for name, value in named.items() if value is not None}


class Unauthenticated(KithError):
    code = "UNAUTHENTICATED"


class Forbidden(KithError):
    code = "FORBIDDEN"


class NotFound(KithError):
    code = "NOT_FOUND"


class Invalid(KithError):
    code = "INVALID"


class Conflict(KithError):
    code = "CONFLICT"


class LimitExceeded(KithError):
    code = "LIMIT_EXCEEDED"

    def __init__(
        self, message: str, *, bound: str, limit: int, field: str | None = None, index: int | None = None
    ) -> None:
        super().__init__(message, field=field, index=index)
        self.bound = bound
        self.limit = limit

    def details(self) -> dict[str, str | int]:
        return super().details() | {"bound": self.bound, "limit": self.limit}


class RateLimited(KithError):
    code = "RATE_LIMITED"

    def __init__(self, message: str, *, retry_after: int = 1) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        """Seconds."""

    def details(self) -> dict[str, str | int]:
        return super().details() | {"retry_after": self.retry_after}


class Unavailable(KithError):
    code = "UNAVAILABLE"


def existing(found: T | None, what: str, field: str = "id") -> T:
    """What the id in this field led to, which must be something."""
    if found is None:
        raise NotFound(f"There is no {what} with this id.", field=field)
    return found


class SetupError(Exception):
    """Kith cannot start as it is set up. The command line prints the message, with no traceback."""
