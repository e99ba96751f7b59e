"""A turn of the log in brief: the economy, the moves, and each battle with its result."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from hexfleet.authoring import (
    Event,
    Summary,
    Topic,
    TurnDigest,
    capitalised,
    counted,
    join,
    join_some,
    mention,
    said_of,
    sentences,
)
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.play.conquest import Conquered, Eliminated, GameEnded
from hexfleet.rulesets.frontier.play.removal import FightersLost, PsiLost
from hexfleet.rulesets.frontier.play.steps.alliances import AllianceAnswered, AllianceBroken
from hexfleet.rulesets.frontier.play.steps.battles import BattleBegan, BattleEnded
from hexfleet.rulesets.frontier.play.steps.casualties import PiecesLost
from hexfleet.rulesets.frontier.play.steps.forts import FortPlaced
from hexfleet.rulesets.frontier.play.steps.movement import Moved
from hexfleet.rulesets.frontier.play.steps.opening import FleetPlaced
from hexfleet.rulesets.frontier.play.steps.prescience import AttackUndone
from hexfleet.rulesets.frontier.play.steps.production import Built, IncomeCollected
from hexfleet.rulesets.frontier.play.steps.retreat import Retreated, Stranded
from hexfleet.rulesets.frontier.play.steps.rolling import RoundFought
from hexfleet.rulesets.frontier.play.wording import force_text, seat_name, the
from hexfleet.rulesets.frontier.ships.factions import adjective

_FIGHTING = (RoundFought, PiecesLost, Retreated, Stranded, BattleEnded)
# A side's losses are listed if they are of no more kinds than this, and otherwise counted.
LISTED_KINDS = 2


def _system(name: str) -> str:
    return mention(name, place=name)


def _system_of(event: Event) -> str:
    return event.path[0] if isinstance(event, Retreated) else getattr(event, "system", "")


class FrontierDigest(TurnDigest[Kit]):
    major = (Conquered, Eliminated, GameEnded, AllianceBroken)
    quiet = (FleetPlaced,)

    def topics(self) -> Iterator[Topic | None]:
        battle: Topic | None = None
        for number, event in enumerate(self.events):
            at_battle = battle is not None and battle[1] == _system_of(event)
            if isinstance(event, BattleBegan) or (isinstance(event, _FIGHTING) and not at_battle):
                battle = ("battle", _system_of(event), number)
            match event:
                case IncomeCollected(cut_off=[]) | Built():
                    yield ("economy",)
                case Moved():
                    yield ("moves",)
                case FortPlaced():
                    yield ("forts",)
                case FleetPlaced():
                    yield ("placings",)
                case FightersLost() | PsiLost() | AttackUndone():
                    yield battle if at_battle else None
                case _:
                    yield battle if isinstance(event, (BattleBegan, *_FIGHTING)) else None

    def summary(self, topic: Topic, events: Sequence[Event]) -> Summary:
        if topic[0] == "battle":
            return self._battle(_system(str(topic[1])), events)
        if topic[0] == "placings":
            placed = the(faction for event in events if isinstance(event, FleetPlaced) for faction in event.factions)
            return Summary(capitalised(f"{placed} place their ships."), "quiet")
        if topic[0] == "forts":
            places = [_system(event.system) for event in events if isinstance(event, FortPlaced)]
            return Summary(f"{'Forts are' if places[1:] else 'A Fort is'} placed at {join_some(places, 4)}.", "quiet")
        return Summary(self._economy(events) or self._moves(events), "quiet")

    def headline(self) -> str:
        won: list[str] = []
        held: list[str] = []
        news = []
        for event in self.events:
            match event:
                case BattleEnded(system, _, defenders, capital_fell):
                    (held if defenders and not capital_fell else won).append(_system(system))
                case AttackUndone(system=system):
                    won, held = ([name for name in names if name != _system(system)] for names in (won, held))
                case Conquered(faction):
                    news.append(f"The {adjective(faction)} Capital falls.")
                case AllianceBroken(_, seat):
                    news.append(f"The alliance with {seat_name(seat)} is broken.")
                case AllianceAnswered(offered_by, seat, True):
                    news.append(f"An alliance joins {seat_name(offered_by)} and {seat_name(seat)}.")
        taken = f"They win at {join_some(won, 4)}." * bool(won)
        return sentences(taken, said_of(held, "holds", "hold"), *news, self._toll()) or sentences(
            self._economy(self.events, "They"), self._moves(self.events)
        )

    def _toll(self) -> str:
        """What each side lost in the turn's battles, leaving out any attack that was undone."""
        losses: list[PiecesLost | Stranded | FightersLost] = []
        for event in self.events:
            if isinstance(event, PiecesLost | Stranded | FightersLost):
                losses.append(event)
            elif isinstance(event, AttackUndone):
                losses = [each for each in losses if each.system != event.system]
        lost: Counter[str] = Counter()
        for each in losses:
            for key, count in each.pieces.items():
                lost[self.kit.pieces[key].flag] += count
        parts = [
            f"{the([flag])} lose {count if place else counted(count, 'piece')}"
            for place, (flag, count) in enumerate(lost.most_common())
        ]
        return capitalised(join(parts) + ".") if parts else ""

    def _economy(self, events: Sequence[Event], who: str = "") -> str:
        incomes = [event for event in events if isinstance(event, IncomeCollected)]
        builds = [event for event in events if isinstance(event, Built)]
        pieces = counted(sum(sum(each.pieces.values()) + len(each.psi) for each in builds), "piece")
        cost = sum(each.cost for each in builds)
        if not incomes:
            return f"They spend {cost} on {pieces}." * bool(builds)
        collected = f"{who or the(each.faction for each in incomes)} collect {sum(each.income for each in incomes)}"
        return capitalised(collected + f", and spend {cost} on {pieces}" * bool(builds) + ".")

    def _moves(self, events: Sequence[Event]) -> str:
        """The systems that most pieces go to come first."""
        arrivals: Counter[str] = Counter()
        for event in events:
            if isinstance(event, Moved):
                arrivals[_system(event.path[-1])] += sum(event.pieces.values()) + len(event.psi)
        places, pieces = join_some((name for name, _ in arrivals.most_common()), 4, "other system"), arrivals.total()
        return f"{counted(pieces, 'piece')} {'moves' if pieces == 1 else 'move'} to {places}." * bool(arrivals)

    def _flags(self, force: Mapping[str, int]) -> str:
        return the(sorted({self.kit.pieces[key].flag for key in force}))

    def _battle(self, system: str, events: Sequence[Event]) -> Summary:
        began = next((event for event in events if isinstance(event, BattleBegan)), None)
        ended = next((event for event in events if isinstance(event, BattleEnded)), None)
        sides = {
            True: self._flags(began.attackers) if began else "the attackers",
            False: self._flags(began.defenders) if began else "the defenders",
        }
        if any(isinstance(event, AttackUndone) for event in events):
            return Summary(f"The attack on {system} is undone by Prescience, and nothing is lost.")
        if not ended:
            text = f"{sides[True]} attack {sides[False]} at {system}."
        elif ended.defenders and not ended.capital_fell:
            text = f"{system} holds against {sides[True]}."
        else:
            text = f"{sides[True]} beat {sides[False]} at {system}."

        losses: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
        others: Counter[str] = Counter()
        fled = {}
        for event in events:
            if isinstance(event, PiecesLost):
                losses[event.attacking].update(event.pieces)
            elif isinstance(event, Stranded | FightersLost):
                others.update(event.pieces)
            elif isinstance(event, Retreated):
                fled[event.attacking] = f"retreat to {_system(event.path[-1])}"
        told = []
        for attacking, side in sides.items():
            deeds = [f"lose {self._lost(losses[attacking], side)}"] * bool(losses[attacking])
            deeds += [fled[attacking]] if attacking in fled else []
            told.append(capitalised(f"{side} {', and '.join(deeds)}.") * bool(deeds))
        told.append(f"Stranded and lost: {self._lost(others)}." * bool(others))
        grave = any(self._is_grave(key) for lost in (*losses.values(), others) for key in lost)
        weighty = grave or (ended and ended.capital_fell)
        return Summary(capitalised(text), "major" if weighty else "normal", sentences(*told))

    def _is_grave(self, piece: str) -> bool:
        return self.kit.pieces[piece].unit in ("flagship", "capital")

    def _lost(self, force: Counter[str], side: str = "") -> str:
        """A side that has lost only its own pieces need not have its name said again."""
        factions = list(dict.fromkeys(self.kit.pieces[key].faction for key in force))
        if len(force) <= LISTED_KINDS:
            own = len(factions) == 1 and the(factions) == side and not any(map(self._is_grave, force))
            listed = force_text(self.kit, force)
            return listed.replace(f" {adjective(factions[0])} ", " ") if own else listed
        grave = {key: count for key, count in force.items() if self._is_grave(key)}
        rest = force.total() - sum(grave.values())
        if not grave:
            return counted(rest, "piece")
        return join([force_text(self.kit, grave), *[counted(rest, "other piece")] * bool(rest)])
