"""What was done to one seat, for a player who was not shown it."""

from collections.abc import Iterable, Iterator

from hexfleet.authoring import Event, Incident, capitalised
from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.model.world import World
from hexfleet.rulesets.frontier.play.conquest import Conquered, Eliminated
from hexfleet.rulesets.frontier.play.narration import narrate
from hexfleet.rulesets.frontier.play.steps.alliances import AllianceBroken
from hexfleet.rulesets.frontier.play.steps.battles import BattleBegan, BattleEnded
from hexfleet.rulesets.frontier.play.steps.opening import AllyChosen
from hexfleet.rulesets.frontier.play.steps.prescience import AttackUndone
from hexfleet.rulesets.frontier.play.steps.psi import PsiStruck
from hexfleet.rulesets.frontier.play.wording import force_text, the
from hexfleet.rulesets.frontier.ships.factions import adjective


def incidents(kit: Kit, world: World, seat: str, events: Iterable[tuple[int, Event]]) -> Iterator[Incident]:
    own = {faction for faction in world.command if world.seat_of(faction) == seat}
    # The attack on the seat that is being fought or has just been, and its first frame.
    attack, began = None, 0

    for frame, event in events:
        match event:
            case AllyChosen(chooser, faction) if chooser == seat:
                own.add(faction)
            case BattleBegan(defenders=defenders):
                attack, began = event if any(kit.pieces[key].flag in own for key in defenders) else None, frame
            case BattleEnded(capital_fell=False) if attack:
                yield Incident(began, frame, _battle(kit, attack, event))
            case AttackUndone() if attack:
                yield Incident(began, frame, narrate(kit, event).text)
            case PsiStruck(target=target, hit=True) if target.partition(".")[0] in own:
                attack = None
                yield Incident(frame, frame, narrate(kit, event).text)
            case AllianceBroken(seat=left) if left == seat:
                yield Incident(frame, frame, narrate(kit, event).text)
            case Conquered(faction, by, vassals) if by in own:
                own |= {faction, *vassals}
            case Conquered(faction, by, vassals) if faction in own:
                own -= {faction, *vassals}
                text = f"{the([by])} take the {adjective(faction)} Capital, at {kit.capitals[faction]}."
                yield Incident(began if attack else frame, frame, capitalised(text))
            case Eliminated(fallen) if fallen == seat:
                yield Incident(frame, frame, "That was your last Capital.", final=True)
                return


def _battle(kit: Kit, began: BattleBegan, ended: BattleEnded) -> str:
    attackers = the([*dict.fromkeys(kit.pieces[key].flag for key in began.attackers)])
    if ended.defenders:
        return capitalised(f"{attackers} attack {ended.system}, which holds with {force_text(kit, ended.defenders)}.")
    return capitalised(f"{attackers} win at {ended.system}, against {force_text(kit, began.defenders)}.")
