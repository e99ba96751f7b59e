"""Cruel Voltage's terms of victory, which are not a matter of points."""

from collections.abc import Sequence

from hexfleet.authoring import counted
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.state import World
from hexfleet.rulesets.sfb.model.terms import Victory, figure
from hexfleet.rulesets.sfb.variants.voltage.figures import game_figures, turns_in
from hexfleet.rulesets.sfb.variants.voltage.state import VoltageState, monster_seat, voltage_state


def charged_by(game: VoltageState) -> str:
    """The player in whose direction the voltage is fatal, if it is."""
    return game.players[game.voltage < 0] if abs(game.voltage) >= game.terms.volts else ""


class VoltageVictory(Victory):
    kit: Kit

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.goal = 0

    def scores(self, world: World) -> dict[str, float]:
        return {}

    def winners(self, world: World, conceded: Sequence[str] = ()) -> list[str]:
        game = voltage_state(world)
        seat = charged_by(game) or monster_seat(self.kit) * (round(game.lost, 1) >= game.terms.goal)
        return [seat] if seat and seat not in conceded else []

    def consequence(self, before: World, after: World, conceded: Sequence[str] = ()) -> str:
        was, now = voltage_state(before), voltage_state(after)
        if now.lost == was.lost:
            return ""
        gain, total = figure(round(now.lost - was.lost, 1)), figure(round(now.lost, 1))
        return f"The Monster is credited with {gain} BPV, which makes {total} of the {now.terms.goal} that it needs."

    def rules_in_words(self) -> list[str]:
        values, terms = self.values, game_figures(self.values)
        turns, odd = values["voltage.turns"], values["voltage.odd_round"]
        length = f"{counted(terms.ships, 'round')} of {counted(turns, 'turn')}"
        found = [f"The game has {length}, with one ship from each player in each."]
        if terms.rounds > terms.ships:
            found.append("One more round follows if at least two ships have got away, and is flown with those.")
        if 0 < odd <= terms.rounds and (other := turns_in(values, odd)) != turns:
            found.append(f"Round {odd} lasts {counted(other, 'turn')} instead.")
        return [
            *found,
            "Each point that Player A scores on the Monster adds a volt, and each of Player B's takes one away. "
            f"Player A wins at once at +{terms.volts}, and Player B at −{terms.volts}. A toss decides who is A.",
            "A ship is lost if it is destroyed by anyone, leaves by any edge but its player's own, or is still on the "
            "map when its round ends. It counts at its price in the pool, with all that was bought for it.",
            f"After the last round the Monster wins if {terms.goal} BPV or more is lost. If not, it is a draw.",
            "If both players concede, the ships on the map are lost, and the game ends there in the same way.",
        ]
