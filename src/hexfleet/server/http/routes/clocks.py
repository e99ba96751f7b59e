"""The route that starts an abandoned game's clocks again."""

from litestar import post
from litestar.params import FromPath

from hexfleet.server.access import OPEN
from hexfleet.server.http.routes.common import GAME, HttpRequest, service_of, token_of
from hexfleet.server.play.status import Summary, summary
from hexfleet.server.storage import deadlines
from hexfleet.server.storage.stored_game import StoredGame


@post(GAME + "/clock/resume", status_code=200, opt=OPEN, sync_to_thread=True)
def resume_clock(request: HttpRequest, game_id: FromPath[str]) -> Summary:
    """Start the clocks again, if they stopped because everyone had gone. A move does that too."""
    token = token_of(request)

    def resume(stored: StoredGame) -> bool:
        seat = stored.metadata.seat(token)
        if deadlines.pause(stored.game, stored.metadata) != "abandoned":
            return False
        for own in stored.metadata.clocks.values():
            own.missed = 0
        stored.say(f"{seat} has started the clocks again.")
        return True

    return summary(service_of(request).change(game_id, resume, token), token)


HANDLERS = [resume_clock]
