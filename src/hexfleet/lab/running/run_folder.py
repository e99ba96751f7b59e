"""How a run's own process and the servers talk: through files in its folder, which is that process's working one."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from hexfleet.support.errors import HexfleetError
from hexfleet.support.files import write_bytes

RUN, STATUS = "run.json", "status.json"
# Any server on the data folder stops the run by making this file, and ends it at once by removing RUN.
STOP = "stop"
STATUS_SECONDS = 0.5


def save_status(status: object) -> None:
    # Windows will not replace a file while the server is reading it.
    for _ in range(20):
        with suppress(HexfleetError):
            return write_bytes(Path(STATUS), msgspec.json.encode(status))
        time.sleep(0.05)
    return None


def watch_for_stop() -> threading.Event:
    """An event that is set when the run is asked to stop."""
    stop = threading.Event()

    def watch() -> None:
        while Path(RUN).exists():
            if Path(STOP).exists():
                stop.set()
            time.sleep(0.1)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
    return stop
