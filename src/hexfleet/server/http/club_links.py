"""The links that admit someone to the club. The secret is in the fragment, which no browser sends to any server."""

from urllib.parse import urlsplit

import segno
from msgspec import Struct

from hexfleet.server.access import Access, is_loopback
from hexfleet.server.http.callers import Caller
from hexfleet.server.notices.webhooks import origin_of


class ClubLink(Struct):
    code: str
    url: str
    # The same address as a QR code, in a `data:` URL of an SVG picture.
    qr: str
    # In seconds since 1970. Null if it lasts until it is replaced.
    expires: int | None


def origin_used(request: Caller) -> str:
    """The server's address as the caller reaches it."""
    access: Access = request.app.state.access
    return access.public_url or origin_of(f"{request.scope['scheme']}://{request.url.netloc}")


def club_link(request: Caller, kind: str, code: str, expires: int | None = None) -> ClubLink:
    access, origin = request.app.state.access, origin_used(request)
    # It is opened on another device, where the loopback address would be that device itself.
    if access.local_urls and not access.public_url and is_loopback(urlsplit(origin).hostname or ""):
        origin = access.local_urls[0]
    url = f"{origin}/club#{kind}={code}"
    return ClubLink(code, url, segno.make_qr(url, error="m").svg_data_uri(scale=5, light="#fff"), expires)
