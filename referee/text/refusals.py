"""The ways to say no. Each carries a stable code, and a message in the user's language."""


class Refusal(Exception):
    code = "refused"

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code


class Malformed(Refusal):
    code = "not_json"


class NoKey(Refusal):
    code = "no_key"


class Forbidden(Refusal):
    code = "weak_key"


class NotFound(Refusal):
    code = "not_found"


class Deleted(Refusal):
    """The league has been deleted, and is not yet erased."""

    code = "league_deleted"


class Conflict(Refusal):
    code = "conflict"


class Stale(Conflict):
    """The sender acted on a match that has changed since they saw it."""

    code = "stale"


class Unconfirmed(Refusal):
    """The change can be made, once the sender has heard what it does."""

    code = "unconfirmed"


class TooLarge(Refusal):
    code = "too_large"


class Invalid(Refusal):
    code = "invalid"


class TooOften(Refusal):
    code = "too_often"


class Busy(Refusal):
    code = "busy"


def ask_first(warning: str) -> None:
    """Stops a write that would change a past champion, so that its author can be asked."""
    raise Unconfirmed(warning, "champion")
