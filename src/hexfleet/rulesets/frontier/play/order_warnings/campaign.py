"""Warnings about diplomacy, building, moving and Forts."""

from collections.abc import Iterator, Mapping, Sequence

from hexfleet.authoring import Action, OrderWarning, capitalised, join, percent
from hexfleet.rulesets.frontier.model.world import FrontierTable, colour, owner
from hexfleet.rulesets.frontier.play.battlefield import attackers, endings_at, enemy_fleet, fleet
from hexfleet.rulesets.frontier.play.order_warnings.rehearsal import happened, rehearse
from hexfleet.rulesets.frontier.play.steps.withdrawal import Withdrew
from hexfleet.rulesets.frontier.play.supply import accounts, seat_incomes
from hexfleet.rulesets.frontier.play.wording import force_text, the, weapon_name
from hexfleet.rulesets.frontier.ships.odds.battle import Odds, estimate
from hexfleet.rulesets.frontier.ships.pieces import Force

# The Psi weapons that help their flotilla to reach a battle or to fight it. The others gain nothing by going.
FLOTILLA_WEAPONS = ("yellow", "white", "orange")
# An attack with less chance than this is taken to be a slip.
LONG_SHOT = 0.2
# A smaller chance of losing a weapon is not worth a warning.
SLIGHT_RISK = 0.01


def chance_text(chance: float, exact: bool = True) -> str:
    return "about " * (not exact) + percent(chance)


def broken_alliance(table: FrontierTable, seat: str, action: Action) -> Iterator[OrderWarning]:
    kit, after = table.kit, rehearse(table, seat, action)
    was, now = seat_incomes(kit, table.world)[seat], seat_incomes(kit, after.world)[seat]
    if now < was:
        before, own = accounts(kit, table.world), [f for f in kit.factions if table.world.seat_of(f) == seat]
        lost = [
            s
            for f, each in accounts(kit, after.world).items()
            if f in own
            for s in each.cut_off
            if s in before[f].paying
        ]
        text = f"Your supply runs through their Forts. This cuts off {join(lost)}"
        yield OrderWarning(f"{text}, and your income falls from {was} to {now}.", "income")


def unspent_income(faction: str, left: int, open_yards: Sequence[str]) -> Iterator[OrderWarning]:
    if open_yards:
        where = f"{join(open_yards)} could still build"
        yield OrderWarning(f"{capitalised(the([faction]))} leave {left} unspent, which is lost. {where}.", "production")


def moves(table: FrontierTable, seat: str, action: Action, done: bool) -> Iterator[OrderWarning]:
    kit, after = table.kit, rehearse(table, seat, action)
    world = after.world
    made = world.moves[len(table.world.moves) :]
    for system in dict.fromkeys(order.to for order in (world.moves if done else made)):
        force, enemy = attackers(kit, world, system, world.active), enemy_fleet(kit, world, system)
        risked = [w for order in made if order.to == system for w in order.psi if colour(w) not in FLOTILLA_WEAPONS]
        if not (force and enemy.pieces and (done or risked)):
            continue
        odds = estimate(kit.combat, fleet(kit, world, system, force), enemy)
        yield from _weapons_at_risk(after, system, risked, odds)
        if done and odds.attacker_wins < LONG_SHOT:
            text = f"Your chance to win at {system} is {chance_text(odds.attacker_wins, odds.exact)}."
            if pinned := {key: count for key, count in force.items() if kit.pieces[key].no_retreat}:
                text += f" There is no retreat for {force_text(kit, pinned)}."
            yield OrderWarning(f"{text} You must fight at least one round.", "battles")
    for withdrawal in happened(after, Withdrew):
        origin, haven = withdrawal.path
        text = f"An ally holds {origin}, so this withdraws {force_text(kit, withdrawal.pieces)} to {haven}."
        yield OrderWarning(text, "allies")


def _weapons_at_risk(table: FrontierTable, system: str, weapons: list[str], odds: Odds) -> Iterator[OrderWarning]:
    endings = endings_at(table.kit, table.world, system, odds) if weapons else []
    for faction in dict.fromkeys(map(owner, weapons)):
        crews = [key for key, piece in table.kit.pieces.items() if piece.ship and piece.faction == faction]
        lost = sum(chance for attacker, _, chance in endings if not any(map(attacker.force.get, crews)))
        if lost >= SLIGHT_RISK:
            names = [weapon_name(weapon) for weapon in weapons if owner(weapon) == faction]
            them = "them" if names[1:] else "it"
            yield OrderWarning(
                f"This takes {join(names)} into the attack on {system}, which gains nothing by {them}. If the ships "
                f"sent so far fight to the end, the chance of losing {them} is {chance_text(lost, odds.exact)}.",
                "psi-carrying",
            )


def _at_war(table: FrontierTable, faction: str, other: str) -> bool:
    return other not in table.world.friends(table.world.command[faction])


def lending(table: FrontierTable, faction: str, host: str, pieces: Force) -> Iterator[OrderWarning]:
    if _at_war(table, faction, host):
        text = f"{capitalised(the([host]))} are not your allies. If they agree, they command"
        yield OrderWarning(f"{text} {force_text(table.kit, pieces)} in their next turn, and may lose them.", "green")


def hosting(table: FrontierTable, faction: str, host: str) -> Iterator[OrderWarning]:
    if _at_war(table, host, faction):
        yield OrderWarning(f"If you agree, you cannot attack {the([faction])} in your next turn.", "green")


def forts(
    table: FrontierTable, seat: str, action: Action, chosen: Mapping[str, str], sites: Mapping[str, list[str]]
) -> Iterator[OrderWarning]:
    found = accounts(table.kit, rehearse(table, seat, action).world)
    for system, faction in chosen.items():
        if system in found[faction].cut_off and (able := [f for f in sites[system] if system in found[f].connected]):
            income = table.kit.income[system] + found[able[0]].bonus
            text = f"At {system} the Fort of {the([faction])} is cut off, and pays nothing."
            yield OrderWarning(f"{text} One of {the(able[:1])} would pay {income} a turn.", "income")


def passed_strikes(weapons: Sequence[str]) -> Iterator[OrderWarning]:
    names = capitalised(join(map(weapon_name, weapons)))
    yield OrderWarning(f"{names} can still strike this turn, and a miss costs nothing.", "psi-strikes")


def risky_strike(weapon: str, chance: float) -> Iterator[OrderWarning]:
    text = f"If this misses, {weapon_name(weapon)} is destroyed. The chance of that is {percent(1 - chance)}."
    yield OrderWarning(text, "psi-strikes")
