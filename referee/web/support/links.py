"""Links and QR codes that another phone can follow."""

import segno
from flask import request
from markupsafe import Markup

from referee import network
from referee.settings import settings
from referee.web.support import access


def base_for_phones() -> str:
    if settings().public_url:
        return str(settings().public_url)
    asked = access.asked_host()
    if asked and not network.is_loopback(asked) and asked not in network.EVERY_ADDRESS:
        return request.host_url.rstrip("/")
    # Seen from the laptop itself, whose own name for the server is of no use to a phone.
    host, port = request.server or ("localhost", None)
    return network.address_for_phones(host, port or 80)


def other_addresses() -> list[str]:
    """The laptop's addresses on its other networks, to try if the first guess is wrong."""
    host, port = request.server or ("localhost", None)
    if settings().public_url or host not in network.EVERY_ADDRESS:
        return []
    every = (network.address_for_phones(own, port or 80) for own in network.own_addresses())
    return [address for address in every if address != base_for_phones()]


def qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=3))
