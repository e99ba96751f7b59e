"""The terms of victory: one object that decides the game, states itself in words and tells the bots the stakes."""

from collections.abc import Mapping, Sequence

from hexfleet.authoring import Result, Rules, concession, counted

ENDINGS = {
    "conquest": "no rival had a homeworld left",
    "dominance": "the winning share of all output was held",
    "turn-limit": "the turn limit was reached, and outputs were compared",
}


class Victory:
    def __init__(self, empires: int, rules: Rules) -> None:
        self.turn_limit: int = rules["turn_limit"]
        # The percentage of all empires' output that wins, or 0.
        self.share: int = rules["victory.output_share"]
        self._empires = empires

    def after_turn(self, turn: int, outputs: Mapping[str, int], conceded: Sequence[str]) -> Result | None:
        """`outputs` has each empire that still holds its homeworld."""
        running = {seat: output for seat, output in outputs.items() if seat not in conceded}
        if len(running) < 2:
            return Result(tuple(running), "conquest" if len(running) == len(outputs) else concession.ENDING)
        best = max(running.values())
        leaders = tuple(seat for seat, output in running.items() if output == best)
        if len(leaders) == 1 and self.share and 100 * best >= self.share * sum(outputs.values()):
            return Result(leaders, "dominance")
        return Result(leaders if len(leaders) == 1 else (), "turn-limit") if turn >= self.turn_limit else None

    def sentences(self) -> list[str]:
        """The terms of victory in words, in the order in which they are judged at the end of each turn."""
        terms = ["An empire whose homeworld is taken or destroyed is out, and the last one left wins."]
        if self.share:
            terms.append(f"An empire with {self.share}% or more of all output, and more than any other, wins.")
        turns = counted(self.turn_limit, "turn")
        terms.append(f"Otherwise the highest output wins after {turns}, and a tie for the highest is a draw.")
        if self._empires > 2:
            terms.append("Only one empire wins, even among allies. One that has conceded is out of the running.")
        return terms
