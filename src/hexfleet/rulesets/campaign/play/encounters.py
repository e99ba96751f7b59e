"""Who meets whom in a contested system, what each commander is shown, and what their choices come to."""

from collections.abc import Iterable, Sequence

from hexfleet.authoring import Flights
from hexfleet.rulesets.campaign.model.actions import METHODS, Choice, Method, Stance
from hexfleet.rulesets.campaign.model.kit import CampaignTable, Kit
from hexfleet.rulesets.campaign.model.world import BattleKind, Briefing, Contact, Meeting, Unit
from hexfleet.rulesets.campaign.play.fog import contacts_of
from hexfleet.rulesets.campaign.play.units import combatant
from hexfleet.rulesets.campaign.ships import quick_combat
from hexfleet.rulesets.campaign.ships.field_chances import Known, field_chances
from hexfleet.rulesets.campaign.ships.quick_combat import CombatTerms


def contested(table: CampaignTable) -> list[str]:
    world = table.world
    seats = {system: {unit.seat for unit in units} for system, units in world.by_system().items()}
    return [system for system, there in seats.items() if any(world.at_war(a, b) for a in there for b in there)]


def side_of(seats: Sequence[str], units: Iterable[Unit]) -> list[Unit]:
    """The units in a system that belong to a side. One that has fled there does not fight again."""
    return [unit for unit in units if unit.seat in seats and not unit.fled]


def forces(table: CampaignTable, meeting: Meeting) -> tuple[list[Unit], list[Unit]]:
    """The attackers and the defenders."""
    there = [unit for unit in table.world.units.values() if unit.at == meeting.system]
    return side_of(meeting.attackers, there), side_of(meeting.defenders, there)


def next_meeting(table: CampaignTable, system: str, there: Sequence[Unit]) -> Meeting | None:
    """Enemies fight in pairs, the greatest AS first, and each brings the allies that are at war with the other."""
    kit, world = table.kit, table.world
    present = {seat: units for seat in world.remaining if (units := side_of([seat], there))}
    power = {
        seat: quick_combat.firepower([combatant(kit, u) for u in units], kit.rules) for seat, units in present.items()
    }
    order = sorted(present, key=lambda seat: -power[seat])
    for place, seat in enumerate(order):
        for enemy in order[place + 1 :]:
            if not power[seat] or not world.at_war(seat, enemy) or (system, seat, enemy) in world.fought:
                continue
            ours = [seat, *(s for s in order if s != seat and world.friends(seat, s) and world.at_war(s, enemy))]
            theirs = [enemy, *(s for s in order if s != enemy and world.friends(enemy, s) and world.at_war(s, seat))]
            world.fought += [pair for a in ours for b in theirs for pair in ((system, a, b), (system, b, a))]
            if meeting := _face(table, system, there, ours, theirs):
                return meeting
    return None


def _face(
    table: CampaignTable, system: str, there: Sequence[Unit], ours: list[str], theirs: list[str]
) -> Meeting | None:
    """The side with the colony defends, or else that with bases, or else the weaker. Bases cannot attack."""
    kit, world = table.kit, table.world
    owner = world.colonies[system].owner if system in world.colonies else ""

    def rooted(seats: list[str]) -> tuple[bool, bool, bool]:
        bases = [kit.class_of(unit).figures.is_base for unit in side_of(seats, there)]
        return all(bases), owner in seats, any(bases)

    attackers, defenders = (theirs, ours) if rooted(ours) > rooted(theirs) else (ours, theirs)
    if rooted(attackers)[0]:
        return None
    victims = [victim for seat, victim in world.ambushes if {seat, victim} == {ours[0], theirs[0]}]
    if victims and victims[0] in attackers and not rooted(defenders)[0]:
        attackers, defenders = defenders, attackers
    ambushed = "".join(victim for victim in victims if victim in defenders)
    return Meeting(system, attackers, defenders, ambushed, "defensive" if rooted(defenders)[2] else "interception")


def guessed(kit: Kit, contacts: Iterable[Contact]) -> list[quick_combat.Combatant]:
    """Others' units as they seem: in supply, and a Q-Ship as the convoy that it looks like."""
    seen = [(each, kit.classes[each.seat][each.design]) for each in contacts for _ in range(each.count)]
    return [
        quick_combat.Combatant(
            f"{each.seat}/{n}", kind.figures, each.crippled, True, kind.civilian, Flights(**each.flights)
        )
        for n, (each, kind) in enumerate(seen)
    ]


def becomes_pursuit(kind: BattleKind, stance: Stance, *, attacking: bool) -> bool:
    """Whether a side's stance has it run, as the defender of a pursuit. One with bases stands by them."""
    return stance == "withdraw" and (attacking or kind != "defensive")


def brief(
    table: CampaignTable, meeting: Meeting, there: Sequence[Unit], known: Known, *, attacking: bool
) -> Briefing | Choice:
    """What a commander is shown, or else the choice that its standing orders make. Both rest on what it can see."""
    kit, rules = table.kit, table.kit.rules
    side, enemy = (meeting.attackers, meeting.defenders)[:: 1 if attacking else -1]
    own, standing = side_of(side[:1], there), table.world.empires[side[0]].standing
    allies, contacts = contacts_of(kit, side_of(side[1:], there)), contacts_of(kit, side_of(enemy, there))
    ours, theirs = [*(combatant(kit, unit) for unit in own), *guessed(kit, allies)], guessed(kit, contacts)
    strength, enemy_strength = quick_combat.strength(ours, rules), quick_combat.strength(theirs, rules)
    methods: list[Method] = list(METHODS) if rules["battles.method"] == "ask" else [rules["battles.method"]]
    default = Choice(
        "cautious" if 100 * strength >= standing.fight_from * enemy_strength else "withdraw",
        standing.method if standing.method in methods else methods[0],
    )
    size = min(sum(unit.figures.cost for unit in units if not unit.civilian) for units in (ours, theirs))
    if size * kit.scale <= standing.ask_above:
        return default
    terms = CombatTerms(kind=meeting.kind, sneak_attack=bool(meeting.ambushed))
    if attacking:
        chance, enemy_chance = field_chances(ours, theirs, terms, rules, known)
    else:
        enemy_chance, chance = field_chances(theirs, ours, terms, rules, known)
    ids = [unit.id for unit in own]
    return Briefing(
        meeting.system, enemy[0], attacking, ids, allies, contacts, strength, enemy_strength, chance, enemy_chance,
        methods, default,
    )  # fmt: skip


def join_battle(table: CampaignTable, meeting: Meeting, there: Sequence[Unit]) -> list[list[str]]:
    """Settle a meeting's kind, method and stances from the two choices. If there is no battle, gives the sides that
    leave."""
    kit, world = table.kit, table.world
    sides = [meeting.attackers, meeting.defenders]
    choices = [world.empires[side[0]].choices.get(meeting.system, Choice()) for side in sides]
    running = [choice.stance == "withdraw" for choice in choices]
    at_home = meeting.kind == "defensive" or (
        meeting.system in world.colonies and world.colonies[meeting.system].owner in sides[1]
    )
    if all(running):
        return sides[: 1 if at_home else 2]
    if any(becomes_pursuit(meeting.kind, each.stance, attacking=not n) for n, each in enumerate(choices)):
        if running[0]:
            sides, choices, meeting.ambushed = sides[::-1], choices[::-1], ""
        meeting.attackers, meeting.defenders, meeting.kind = sides[0], sides[1], "pursuit"
        hunters = quick_combat.present(
            [combatant(kit, unit) for unit in side_of(sides[0], there)], "pursuit", attacking=True
        )
        if not quick_combat.firepower(hunters, kit.rules):
            return sides[1:]
    meeting.stances = (choices[0].stance, choices[1].stance)
    wanted = max((choice.method for choice in choices), key=METHODS.index)
    method = wanted if kit.rules["battles.method"] == "ask" else kit.rules["battles.method"]
    # A hex game has no counters for civilians, so it needs a warship on each side.
    meeting.method = method if all(any(map(kit.hull_of, side_of(side, there))) for side in sides) else "quick"
    return []
