"""Events in plain words."""

from hexfleet.authoring import DiceGroup, Event, Narration, ShownDie, capitalised, join, mention, plural, with_mentions
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.play.conquest import Conquered, Eliminated, GameEnded
from hexfleet.rulesets.frontier.play.removal import FightersLost, PsiLost
from hexfleet.rulesets.frontier.play.steps.alliances import AllianceAnswered, AllianceBroken
from hexfleet.rulesets.frontier.play.steps.battles import BattleBegan, BattleEnded
from hexfleet.rulesets.frontier.play.steps.casualties import PiecesLost
from hexfleet.rulesets.frontier.play.steps.forts import FortPlaced
from hexfleet.rulesets.frontier.play.steps.loans import FlotillaJoined, FlotillaReturned, LoanAnswered
from hexfleet.rulesets.frontier.play.steps.movement import Moved
from hexfleet.rulesets.frontier.play.steps.opening import AllyChosen, FleetPlaced
from hexfleet.rulesets.frontier.play.steps.prescience import AttackUndone, PrescienceUsed
from hexfleet.rulesets.frontier.play.steps.production import Built, IncomeCollected
from hexfleet.rulesets.frontier.play.steps.psi import PsiStruck
from hexfleet.rulesets.frontier.play.steps.retreat import Retreated, Stranded
from hexfleet.rulesets.frontier.play.steps.rolling import Roll, RoundFought
from hexfleet.rulesets.frontier.play.steps.turn import TurnBegan
from hexfleet.rulesets.frontier.play.steps.withdrawal import Withdrew
from hexfleet.rulesets.frontier.play.wording import force_text, piece_name, seat_name, the, weapon_name
from hexfleet.rulesets.frontier.ships.factions import adjective


def narrate(kit: Kit, event: Event) -> Narration:
    event = with_mentions(event, place=("system", "origin", "path", "cut_off"))
    if isinstance(event, RoundFought):
        return _round(kit, event)
    if isinstance(event, PsiStruck):
        return _strike(kit, event)
    text = _campaign(kit, event) or _fleets(kit, event) or _fighting(kit, event)
    return Narration(capitalised(text), heading=isinstance(event, TurnBegan))


def _seat(seat: str) -> str:
    return mention(seat_name(seat), seat=seat)


def _side(kit: Kit, factions: list[str]) -> str:
    """The factions that play a turn together, marked as the seat whose own they are."""
    seat = next((player.name for player in kit.setup.seats if set(player.factions) & set(factions[:1])), "")
    return mention(the(factions), seat=seat)


def _campaign(kit: Kit, event: Event) -> str:
    match event:
        case TurnBegan(turn, factions):
            return f"Turn {turn}: {_side(kit, factions)}"
        case AllyChosen(seat, faction, rebels):
            return f"{the([faction])} are chosen as the ally of {_seat(seat)}, and {the(rebels)} rebel."
        case FleetPlaced(factions, by_scenario=True):
            return f"{the(factions)} start where the scenario places them."
        case FleetPlaced(factions, by_default):
            return f"{the(factions)} place their ships{' in the default way' * by_default}."
        case IncomeCollected(faction, income, systems, cut_off):
            lost = f" Cut off: {join(cut_off)}." if cut_off else ""
            return f"{the([faction])} collect {income} from {systems} {plural('system', systems)}.{lost}"
        case Built(system, pieces, psi, cost):
            return f"{system} builds {force_text(kit, pieces, psi)} for {cost}."
        case FortPlaced(system, faction):
            return f"{the([faction])} place a Fort at {system}."
        case AllianceAnswered(offered_by, seat, agreed):
            answer = "accepted" if agreed else "refused"
            return f"An alliance is offered by {_seat(offered_by)}, and {answer} by {_seat(seat)}."
        case AllianceBroken(broken_by, seat):
            return f"The alliance with {_seat(seat)} is broken by {_seat(broken_by)}."
        case Conquered(faction, by, vassals):
            too = f", and so do those of {the(vassals)}" if vassals else ""
            return f"The {adjective(faction)} Capital has fallen. Its forces now serve {the([by])}{too}."
        case Eliminated(seat, by, system):
            how = f" It was taken by {the([by])}, at {system}." if by else ""
            return f"That was the last Capital of {_seat(seat)}, now out of the game.{how}"
        case GameEnded(winners, conceded=conceded):
            outcome = f"victory for {_seat(winners[0])}" if winners else "a draw"
            passed_over = f" Having conceded, {join(map(_seat, conceded))} cannot win." * bool(conceded)
            return f"{_why_it_ended(event)}: {outcome}.{passed_over}"
    return ""


def _why_it_ended(event: GameEnded) -> str:
    incomes = join(f"{income} for {_seat(seat)}" for seat, income in event.incomes.items())
    if event.terms:
        feat = "Every objective is held" if event.terms == "objectives" else "The winning income is reached"
        return feat + f", with {incomes}" * bool(incomes)
    if incomes:
        return f"The turn limit is reached, with incomes of {incomes}" + ". The highest is shared" * (not event.winners)
    return "No rival in the running has a Capital left" if event.conceded else "No rival has a Capital left"


def _fleets(kit: Kit, event: Event) -> str:
    match event:
        case Moved(path, pieces, psi):
            via = f", through {join(path[1:-1])}" if path[2:] else ""
            verb = "moves" if sum(pieces.values()) + len(psi) == 1 else "move"
            return f"{force_text(kit, pieces, psi)} {verb} from {path[0]} to {path[-1]}{via}."
        case Withdrew(path, pieces):
            return f"{force_text(kit, pieces)} must leave {path[0]}, which an ally holds, for {path[-1]}."
        case LoanAnswered(faction, host, system, agreed):
            answer = "agree" if agreed else "refuse"
            return f"The {adjective(faction)} flotilla at {system} offers to wait for {the([host])}, who {answer}."
        case FlotillaJoined(host, system, pieces):
            return f"At {system}, {the([host])} take command of {force_text(kit, pieces)}."
        case FlotillaReturned(faction, host):
            return f"The {adjective(faction)} flotilla leaves {the([host])} and is under its own flag again."
        case PsiLost(system, weapon):
            return f"{weapon_name(weapon)} is lost at {system}, with the last ship that could hold it."
        case FightersLost(system, pieces):
            return f"Lost at {system} for want of a berth: {force_text(kit, pieces)}."
    return ""


def _fighting(kit: Kit, event: Event) -> str:
    match event:
        case BattleBegan(system, attackers, defenders):
            return f"Battle at {system}: {force_text(kit, attackers)} against {force_text(kit, defenders)}."
        case PiecesLost(_, attacking, pieces):
            return f"The {'attacker' if attacking else 'defender'} loses {force_text(kit, pieces)}."
        case Retreated(path, pieces, attacking, forced, psi, below):
            side = ("attacker" if attacking else "defender") + " has no shot left, and" * forced
            why = f" Its standing order was to retreat below {below}%." * bool(below)
            return f"The {side} retreats to {path[-1]} with {force_text(kit, pieces, psi)}.{why}"
        case Stranded(system, pieces):
            return f"Lost at {system}, with no shot left and no way to retreat: {force_text(kit, pieces)}."
        case BattleEnded(system, attackers, defenders, capital_fell):
            if defenders and not capital_fell:
                return f"{system} holds, with {force_text(kit, defenders)}."
            return f"The attacker wins at {system}, with {force_text(kit, attackers)} left."
        case PrescienceUsed(weapon, first):
            return f"{weapon_name(weapon)} " + (
                "makes the defender deploy first." if first else "may undo this attack."
            )
        case AttackUndone(weapon, system):
            return f"{weapon_name(weapon)} is spent to undo the attack on {system}. Both sides have their losses back."
    raise ValueError(f"No words for {event!r}")


def _round(kit: Kit, event: RoundFought) -> Narration:
    def shown(rolls: list[Roll], wins: list[bool]) -> list[ShownDie]:
        dice = []
        for number, roll in enumerate(rolls):
            faces = f"best of {', '.join(map(str, roll.faces))}" if roll.faces[1:] else str(roll.faces[0])
            note = f"{piece_name(kit, roll.piece)}, d{roll.sides}: {faces}" + f" + {roll.bonus}" * bool(roll.bonus)
            dice.append(ShownDie(roll.sides, roll.total, wins[number] if number < len(wins) else None, note))
        return dice

    pairs = [
        f"{a.total} {'ties with' if a.total == d.total else 'beats' if won else 'loses to'} {d.total}"
        + f", which goes to the {'attacker' if won else 'defender'}" * (a.total == d.total)
        for a, d, won in zip(event.attack, event.defence, event.wins, strict=False)
    ]
    attack = DiceGroup("Attack", shown(event.attack, event.wins))
    defence = DiceGroup("Defence", shown(event.defence, [not won for won in event.wins]))
    return Narration(f"Round {event.round}: {'; '.join(pairs)}.", [attack, defence])


def _strike(kit: Kit, event: PsiStruck) -> Narration:
    target = f"the {piece_name(kit, event.target)}" if event.target in kit.pieces else weapon_name(event.target)
    outcome = "destroys it" if event.hit else "misses, and is destroyed" if event.backfired else "misses"
    dice = [
        DiceGroup("Attack", [ShownDie(*event.attack, event.hit)]),
        DiceGroup("Defence", [ShownDie(*event.defence, not event.hit)]),
    ]
    rolled = f"rolls {event.attack[1]} against {event.defence[1]}"
    return Narration(f"Striking {target} at {event.system}, {weapon_name(event.weapon)} {rolled} and {outcome}.", dice)
