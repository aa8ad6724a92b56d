"""What a phone is asked to remember. Cookies are shared between ports, so ours have a prefix."""

from datetime import timedelta
from urllib.parse import quote, unquote

from flask import Response, after_this_request, request

from referee.settings import settings

# The longest that browsers allow. Opening the Play tab renews them all.
LIFETIME = timedelta(days=400)


def recall(name: str) -> str:
    return unquote(request.cookies.get(f"kozel_{name}", ""))


def over_https() -> bool:
    return request.is_secure or (settings().public_url or "").startswith("https:")


def keep(name: str, value: str) -> None:
    @after_this_request
    def store(response: Response) -> Response:
        response.set_cookie(
            f"kozel_{name}",
            quote(value),
            max_age=LIFETIME,
            # The cached Play tab chooses its language, and marks its owner's row, by itself.
            httponly=name not in ("language", "who"),
            samesite="Lax",
            secure=over_https(),
        )
        return response


def renew(name: str) -> None:
    if value := recall(name):
        keep(name, value)


def names_under(prefix: str) -> list[str]:
    start = f"kozel_{prefix}"
    return [name.removeprefix("kozel_") for name in request.cookies if name.startswith(start)]
