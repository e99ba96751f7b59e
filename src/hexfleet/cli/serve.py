"""`hexfleet serve`."""

import logging
import os
import sys
import threading
import webbrowser

from hexfleet.server.access import KEY_FILE, VARIABLE
from hexfleet.server.http.listening import Server
from hexfleet.server.storage.database import shown
from hexfleet.support.report import Report
from hexfleet.support.text import join


def serve(
    *,
    host: str = "127.0.0.1",
    port: int = 8642,
    db: str | None = None,
    no_browser: bool = False,
    public_url: str = "",
    webhook_host: list[str] | None = None,
    rate_limit: int | None = None,
    data: str | None = None,
) -> Report:
    """Run the game server, and open its home page.

    Args:
        host: The address to listen on. The default serves this computer alone, and 0.0.0.0 its whole network.
        port: The port to listen on. 0 takes any that is free.
        db: A PostgreSQL URL, or the path of a SQLite file. By default, one in your user data folder.
        no_browser: Do not open a browser.
        public_url: The address that friends use, such as a proxy's. Links are made with it.
        webhook_host: A host that players' notices may be sent to, such as discord.com. Give it once for each.
        rate_limit: Requests a second from one address, or 0 for no limit. By default 100 on a shared server.
        data: A folder for the host key and the lab's runs. By default, one beside the database.
    """
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    hosts = webhook_host or ()
    server = Server(host, port, db, data=data, public_url=public_url, webhook_hosts=hosts, rate_limit=rate_limit)
    access, database = server.access, shown(server.service.database.url)
    key_file = None if os.environ.get(VARIABLE, "").strip() else str(server.service.folder / KEY_FILE)
    friends = [access.public_url] if access.public_url else list(access.local_urls)

    def run() -> None:
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()

    lines = [f"Hexfleet is at {server.url}"]
    if friends:
        lines.append(f"Friends can reach it at {join(friends, 'or')}")
    if access.shared and sys.stdout.isatty():
        # Only to a terminal, so that it never lands in a log.
        lines.append(f"Starting a game takes the host key, which your browser will ask for: {access.host_key}")
    if access.shared:
        lines.append(f"The club's invitation is on the host's page, at {access.public_url or server.url}/host")
    lines.append(f"The host key is in {key_file or VARIABLE}")
    lines.append(f"Every move is saved in {database}. Press Ctrl+C to stop.")
    facts = {"url": server.url, "db": database, "friends_urls": friends, "host_key_file": key_file}
    return Report(facts, [*lines], afterwards=run)
