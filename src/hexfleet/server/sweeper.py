"""The background loop with which a server looks in the database for work that has fallen due."""

import logging
import threading
from collections.abc import Callable

log = logging.getLogger("hexfleet.server")


class Sweeper:
    """Calls `sweep` in its own thread every `seconds`, and at once when woken. A failure is logged and tried again.

    `sweep` may give the seconds until it next has work, and is then called that soon. `looks_for` names that work.
    """

    def __init__(self, looks_for: str, sweep: Callable[[], float | None], seconds: float) -> None:
        self._looks_for, self._sweep, self._seconds = looks_for, sweep, seconds
        self._thread = threading.Thread(target=self._run, name=looks_for, daemon=True)
        self._woken = threading.Event()
        self.closed = False

    def start(self, *, at_once: bool = False) -> None:
        """Unless `at_once`, the first sweep comes after one interval."""
        if at_once:
            self.wake()
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        """Stop, and wait for any sweep that is under way."""
        self.closed = True
        self.wake()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        wait = self._seconds
        while True:
            self._woken.wait(wait)
            # Cleared before the sweep and before `closed` is read, so that no later wake is lost.
            self._woken.clear()
            if self.closed:
                return
            try:
                sooner = self._sweep()
            except Exception as error:
                sooner = None
                log.warning("Cannot look for %s: %s", self._looks_for, error)
            wait = self._seconds if sooner is None else min(self._seconds, sooner)
