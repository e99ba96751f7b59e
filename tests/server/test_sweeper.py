"""The loop behind the bots, the clocks, the notices and the leagues."""

from queue import Queue

from hexfleet.server.sweeper import Sweeper


def test_a_sweeper_comes_back_when_asked_outlives_a_failure_and_stops(caplog):
    # Its own interval is an hour, so each sweep here has another cause: the start, the sweep's answer, and a wake.
    answers, swept = [0.0, OSError("no database"), None], Queue()

    def sweep():
        swept.put(answer := answers.pop(0))
        if isinstance(answer, OSError):
            raise answer
        return answer

    sweeper = Sweeper("deadlines", sweep, 3600)
    sweeper.start(at_once=True)
    assert swept.get(timeout=30) == 0.0
    assert isinstance(swept.get(timeout=30), OSError)
    sweeper.wake()
    assert swept.get(timeout=30) is None
    sweeper.close()
    assert swept.empty()
    assert "Cannot look for deadlines: no database" in caplog.text
