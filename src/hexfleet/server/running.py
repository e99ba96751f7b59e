"""Listening on a port."""

import errno
import socket
from types import FrameType

import uvicorn

from hexfleet.core.errors import InputError
from hexfleet.server.access import Access, host_key
from hexfleet.server.app import create_app
from hexfleet.server.database import folder_beside, open_database
from hexfleet.server.guard import is_loopback
from hexfleet.server.referee import Referee


class Server(uvicorn.Server):
    """Binds when it is made, so that its address is known and a failure is a plain error."""

    def __init__(self, host: str, port: int, database: str | None) -> None:
        self.socket = _listen(host, port)
        try:
            engine = open_database(database)
            self.referee = Referee(engine, folder_beside(engine.url))
            loopback = is_loopback(self.socket.getsockname()[0])
            self.access = Access(loopback, host_key="" if loopback else host_key(self.referee.folder))
        except BaseException:
            self.socket.close()
            raise
        shown = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, f"[{host}]" if ":" in host else host)
        self.url = f"http://{shown}:{self.socket.getsockname()[1]}"
        app = create_app(self.referee, self.access)
        config = uvicorn.Config(app, interface="asgi3", log_level="warning", timeout_graceful_shutdown=5)
        super().__init__(config)

    def serve_forever(self) -> None:
        self.run([self.socket])

    def stop(self) -> None:
        self.referee.updates.close()
        self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.referee.updates.close()
        super().handle_exit(sig, frame)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError(f"--port must be from 0 to 65535, not {port}.")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            hint = f"If Hexfleet is already running, open http://{host}:{port}. If not, choose another --port."
            raise InputError(f"Port {port} is in use. {hint}") from error
        raise InputError(f"Cannot listen on {host}, port {port}: {error}.") from error
    # Accepted connections inherit this. Without it each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
