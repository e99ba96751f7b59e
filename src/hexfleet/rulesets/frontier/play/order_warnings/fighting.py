"""Warnings about the choices of a battle."""

from collections.abc import Iterator

from hexfleet.authoring import Action, OrderWarning, percent, plural
from hexfleet.rulesets.frontier.model.world import FrontierTable, World
from hexfleet.rulesets.frontier.play.battlefield import (
    attacker_chance,
    battle_fleets,
    current_battle,
    current_side,
    default_line_up,
    engaged,
    falls_with,
    holds_capital,
)
from hexfleet.rulesets.frontier.play.order_warnings.campaign import chance_text
from hexfleet.rulesets.frontier.play.order_warnings.rehearsal import happened, rehearse
from hexfleet.rulesets.frontier.play.removal import FightersLost, PsiLost
from hexfleet.rulesets.frontier.play.wording import force_text, piece_name, weapon_name
from hexfleet.rulesets.frontier.ships.odds.battle import estimate
from hexfleet.rulesets.frontier.ships.pieces import Force, among

# By how much a line-up may raise the chance of a Capital's fall before it is taken to be a slip.
TOLERATED = 0.01


def line_up(table: FrontierTable, seat: str, action: Action, attacking: bool) -> Iterator[OrderWarning]:
    kit, world, combat = table.kit, table.world, table.kit.combat
    side, force = current_side(rehearse(table, seat, action).world, attacking), engaged(kit, world, attacking)
    if unused := len(combat.default_helped(side.line_up, force, attacking)) - len(side.helped):
        text = f"Your flagships could give best of three to {unused} more {plural('ship', unused)} of this line-up."
        yield OrderWarning(text, "flagships")
    if not attacking and holds_capital(kit, force):
        best = default_line_up(kit, world, False)
        if sorted(best) != sorted(side.line_up):
            least = falls_with(kit, world, best, combat.default_helped(best, force, False))
            if (chance := falls_with(kit, world, side.line_up, side.helped)) >= least + TOLERATED:
                named = force_text(kit, {key: best.count(key) for key in best})
                exact = estimate(combat, *battle_fleets(kit, world)).exact
                text = f"With this line-up the chance that your Capital falls is {chance_text(chance, exact)}."
                yield OrderWarning(f"{text} With {named} it is {chance_text(least, exact)}.", "capital-defence")


def losses(table: FrontierTable, seat: str, action: Action, lost: Force, candidates: Force) -> Iterator[OrderWarning]:
    kit, world, count = table.kit, table.world, sum(lost.values())

    def spared(keys: list[str]) -> bool:
        """Whether the losses could be taken from other pieces."""
        return sum(n for key, n in candidates.items() if key not in keys) >= count

    precious = [key for key in candidates if kit.pieces[key].unit in ("capital", "flagship")]
    for key in lost:
        piece = kit.pieces[key]
        if piece.unit == "capital" and spared([key]):
            seat_left = any(world.liege[f] == f != piece.faction and world.seat_of(f) == seat for f in world.liege)
            result = "all that answers to it changes sides" if seat_left else "you are out of the game"
            yield OrderWarning(f"If you lose the {piece_name(kit, key)}, {result}. Another piece could go.", "conquest")
        elif piece.unit == "flagship" and not piece.buildable and spared(precious):
            yield OrderWarning(f"The {piece.name} cannot be rebuilt. Another piece could go.", "flagships")
    for event in happened(rehearse(table, seat, action), PsiLost):
        last = [key for key in lost if kit.pieces[key].ship and event.weapon.startswith(kit.pieces[key].faction)]
        if spared([*last[:1], *precious]):
            text = f"No ship would be left to hold {weapon_name(event.weapon)}, so it would be lost too."
            yield OrderWarning(text, "psi-carrying")


def retreat(table: FrontierTable, seat: str, action: Action, attacking: bool) -> Iterator[OrderWarning]:
    kit, after = table.kit, rehearse(table, seat, action)
    for event in happened(after, FightersLost):
        yield OrderWarning(f"This loses {force_text(kit, event.pieces)}, for want of a berth.", "fighters")
    left = engaged(kit, after.world, attacking)
    # A Fort is always left behind.
    if any(kit.pieces[key].unit != "fort" for key in left):
        was, now = (estimate(kit.combat, *battle_fleets(kit, world)) for world in (table.world, after.world))
        chances = [chance_text(o.attacker_wins if attacking else 1 - o.attacker_wins, o.exact) for o in (was, now)]
        stake = "hold your Capital" if holds_capital(kit, left) else "win"
        yield OrderWarning(
            f"This leaves {force_text(kit, left)} to fight on alone. "
            f"Your chance to {stake} goes from {chances[0]} to {chances[1]}.",
            "retreat",
        )


def retreat_limit(
    table: FrontierTable, attacking: bool, below: int, ask: bool, routes: list[str]
) -> Iterator[OrderWarning]:
    """Warnings about a Fight to the end order that has a chance below which to retreat."""
    force = engaged(table.kit, table.world, attacking)
    if not below or not among(force, table.kit.all_kinds.can_retreat):
        return
    if not routes:
        text = f"No retreat is open, so you will fight on even if your chance falls below {below}%."
        yield OrderWarning(text, "retreat")
    elif not ask and holds_capital(table.kit, force):
        text = f"If your chance falls below {below}%, your ships will retreat and leave your Capital behind."
        yield OrderWarning(text, "standing-orders")


def retreat_at_once(table: FrontierTable, attacking: bool, below: int) -> Iterator[OrderWarning]:
    chance = attacker_chance(table.kit, table.world)
    text = f"Your chance to win is {percent(chance if attacking else 1 - chance)}, which is below {below}%"
    yield OrderWarning(f"{text}, so this retreats at once.", "standing-orders")


def needless_foresight(table: FrontierTable) -> Iterator[OrderWarning]:
    defenders = engaged(table.kit, table.world, False)
    if len(defenders) == 1 or sum(defenders.values()) <= table.kit.combat.slots[0]:
        text = "The defender has only one line-up to make, so this gains nothing, and gives up the right to undo."
        yield OrderWarning(text, "white")


def needless_undo(table: FrontierTable, seat: str, action: Action) -> Iterator[OrderWarning]:
    kit, foreseen = table.kit, current_battle(table.world).foreseen
    own, after = kit.kinds_of(current_side(table.world, True).factions).keys, rehearse(table, seat, action).world

    def pieces(world: World) -> int:
        return sum(sum(among(force, own).values()) for force in world.forces.values())

    if foreseen and pieces(after) == pieces(table.world):
        text = f"You lost no piece in this attack. Undoing it spends {weapon_name(foreseen.weapon)}"
        yield OrderWarning(f"{text}, and gives the defender back its losses.", "white")
