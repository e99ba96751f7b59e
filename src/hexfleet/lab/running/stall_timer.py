"""Interrupting a bot or a rule that never returns, so that its game is cut off at the very action."""

import _thread
import signal
import threading
import time

# Of processor time, so that a busy or sleeping computer cuts nothing off.
STALL_SECONDS = 120.0
# It is only simulated, which works on Windows too.
_SIGNAL = getattr(signal, "SIGVTALRM", signal.SIGABRT)


class StalledError(BaseException):
    """Raised in a game that is stuck. It is not an Exception, so that the stuck code cannot swallow it."""


def _raise_stalled(number: int, frame: object) -> None:
    raise StalledError


class StallTimer:
    """Raises StalledError in its block if `steps` stops rising. Like any signal handler, it needs the main thread."""

    def __init__(self) -> None:
        self.steps = 0
        self._left = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> "StallTimer":
        self._handler_before = signal.signal(_SIGNAL, _raise_stalled)
        self._watcher.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._left.set()
        self._watcher.join()
        signal.signal(_SIGNAL, self._handler_before or signal.SIG_DFL)

    def _watch(self) -> None:
        seen, since = self.steps, time.process_time()
        while not self._left.wait(STALL_SECONDS / 20):
            if self.steps != seen:
                seen, since = self.steps, time.process_time()
            elif time.process_time() - since > STALL_SECONDS:
                since = time.process_time()
                _thread.interrupt_main(_SIGNAL)
