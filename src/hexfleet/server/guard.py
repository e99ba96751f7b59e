"""Keeps other web pages from driving the server, and its own pages from loading anything foreign."""

import ipaddress
from urllib.parse import urlsplit

import msgspec
from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send

HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    # With no build step a module's address never changes, so the browser must ask before it reuses one.
    (b"cache-control", b"no-cache"),
]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _refusal(host: str, origin: str | None, loopback: bool) -> str:
    try:
        if loopback and not is_loopback(urlsplit(f"//{host}").hostname or ""):
            return "This server answers only at localhost."
        if origin is not None and urlsplit(origin).netloc != host:
            return "Requests from other web pages are refused."
    except ValueError:
        return "The Host or Origin header is malformed."
    return ""


def guarded(app: ASGIApp, loopback: bool) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.HTTP:
            await app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = {name for name, _ in HEADERS}
                message["headers"] = [*(h for h in message.get("headers", ()) if h[0].lower() not in own), *HEADERS]
            await send(message)

        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        if refusal := _refusal(headers.get("host", ""), headers.get("origin"), loopback):
            json = [(b"content-type", b"application/json")]
            await send_with_headers({"type": "http.response.start", "status": 403, "headers": json})
            body = msgspec.json.encode({"detail": refusal})
            await send({"type": "http.response.body", "body": body, "more_body": False})
        else:
            await app(scope, receive, send_with_headers)

    return guard
