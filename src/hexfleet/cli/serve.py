"""`hexfleet serve`."""

import logging
import threading
import webbrowser

from hexfleet.core.report import Report
from hexfleet.server.running import Server


def serve(*, host: str = "127.0.0.1", port: int = 8642, db: str | None = None, no_browser: bool = False) -> Report:
    """Run the game server, and open its home page.

    Args:
        host: The address to listen on. The default serves this computer alone.
        port: The port to listen on. 0 takes any that is free.
        db: A database URL, or the path of a SQLite file. By default, one in your user data folder.
        no_browser: Do not open a browser.
    """
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    server = Server(host, port, db)
    database = server.referee.database.url.render_as_string()

    def run() -> None:
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()

    lines = [f"Hexfleet is at {server.url}", f"Every move is saved in {database}. Press Ctrl+C to stop."]
    return Report({"url": server.url, "db": database}, [*lines], afterwards=run)
