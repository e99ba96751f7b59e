"""Serving the browser client: the shared files, each ruleset's own, and the one page that loads them."""

import mimetypes
from pathlib import Path

from litestar import MediaType, Response, get
from litestar.static_files import create_static_files_router
from litestar.types import ControllerRouterHandler

from hexfleet.engine.registry import rulesets

WEB = Path(__file__).parents[3] / "web"
SECTIONS = ("build", "games", "generate", "lab", "manual", "new", "rules", "tools", "tour", "tours", "workshop")
PAGES = ["/", "/scenarios", "/lab", "/workshop", "/club", "/host"]
PAGES += [f"/{section}/{{rest:path}}" for section in SECTIONS]
PAGES += [f"/{section}{rest}" for section in ("tables", "leagues", "ratings") for rest in ("", "/{rest:path}")]


@get(PAGES, media_type=MediaType.HTML, include_in_schema=False, sync_to_thread=False)
def page() -> bytes:
    return _shell()


def _shell() -> bytes:
    return (WEB / "index.html").read_bytes()


def missing_page() -> Response[bytes]:
    """The client finds that it has no page for the address, and says so."""
    return Response(_shell(), status_code=404, media_type=MediaType.HTML)


def handlers() -> list[ControllerRouterHandler]:
    # Some Windows registries call these plain text, which a browser will not run or apply.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    folders = {"/static": WEB} | {f"/rulesets/{game.id}": game.folder / "client" for game in rulesets()}
    return [page, *(create_static_files_router(path, [folder], name=path) for path, folder in folders.items())]
