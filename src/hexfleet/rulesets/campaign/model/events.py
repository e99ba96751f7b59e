"""What can happen in a campaign, each with its words for the log and the report."""

import sys

from hexfleet.authoring import Event, counted, declared_in, join, of_kind

# A roll on the combat table: the seat, its factors, its modifier, and the hits that it scored.
Throw = tuple[str, int, int, int]


class News(Event):
    def words(self) -> str:
        raise NotImplementedError


class TurnBegan(News, tag="turn-began"):
    rule = "turn"
    turn: int

    def words(self) -> str:
        return f"Turn {self.turn}"


class Collected(News, tag="collected"):
    rule = "income"
    seat: str
    output: int
    trade: int
    upkeep: int
    treasury: int

    def words(self) -> str:
        trade = f" and {self.trade} of trade" * bool(self.trade)
        return (
            f"{self.seat} collected {self.output} of output{trade}, and paid {self.upkeep} of upkeep. "
            f"The treasury holds {self.treasury}."
        )


class Spent(News, tag="spent"):
    rule = "orders"
    seat: str
    # By the heading of the accounts.
    costs: dict[str, int]

    def words(self) -> str:
        return f"{self.seat} spent {join([f'{cost} on {heading}' for heading, cost in self.costs.items()])}."


class Scrapped(News, tag="scrapped"):
    rule = "upkeep"
    seat: str
    units: list[str]
    unpaid: bool = False

    def words(self) -> str:
        return f"{self.seat} {'could not pay its upkeep, and ' * self.unpaid}scrapped {join(self.units)}."


class OrderRefused(News, tag="order-refused"):
    rule = "orders"
    seat: str
    text: str
    # The section of the manual that forbids it.
    cites: str

    def words(self) -> str:
        return f"An order of {self.seat} was refused. {self.text}"


class Moved(News, tag="moved"):
    rule = "movement"
    seat: str
    ids: list[str]
    units: list[str]
    start: str
    path: list[str]
    system: str
    stopped: bool = False

    def words(self) -> str:
        who = join(self.units) if len(self.units) < 4 else f"{self.units[0]} and {len(self.units) - 1} others"
        return f"{who} moved from {self.start} to {self.system}{', where enemy ships barred the way' * self.stopped}."


class Sighted(News, tag="sighted"):
    rule = "fog"
    seat: str
    system: str
    forces: list[str]

    def words(self) -> str:
        return f"{self.seat} sighted {join(self.forces)} at {self.system}."


class DesignMet(News, tag="design-met"):
    rule = "designs"
    seat: str
    owner: str
    design: str

    def words(self) -> str:
        return f"{self.seat} met the {self.design} class of {self.owner}, and now knows its design."


class Scanned(News, tag="scanned"):
    rule = "scouting"
    seat: str
    system: str
    units: int

    def words(self) -> str:
        return f"{self.seat} scanned {self.system}, and counted {counted(self.units, 'foreign unit')}."


class Offered(News, tag="offered"):
    rule = "relations"
    seat: str
    other: str
    relation: str

    def words(self) -> str:
        return f"{self.seat} offered {self.other} {'peace' if self.relation == 'neutral' else self.relation}."


class RelationChanged(News, tag="relation-changed"):
    rule = "relations"
    seat: str
    other: str
    relation: str
    # `agreed`, `declared`, `sneak-attack` or `outrage`.
    cause: str

    def words(self) -> str:
        now = {"war": "at war", "neutral": "neutral", "alliance": "allies"}.get(self.relation, "pledged not to attack")
        why = {
            "agreed": "By agreement",
            "declared": f"By the choice of {self.seat}",
            "sneak-attack": f"After a sneak attack by {self.seat}",
            "outrage": f"In outrage at {self.seat}",
        }
        return f"{why[self.cause]}, {self.seat} and {self.other} are now {now}."


class Shunned(News, tag="shunned"):
    rule = "terror"
    seat: str
    deed: str
    until: int

    def words(self) -> str:
        return f"{self.seat} {self.deed}. Nobody will improve relations with it until after turn {self.until}."


class ForcesMet(News, tag="forces-met"):
    rule = "encounters"
    seat: str
    other: str

    def words(self) -> str:
        return f"Forces of {self.seat} and {self.other} have met."


class Fought(News, tag="fought"):
    rule = "encounters"
    system: str
    attackers: list[str]
    defenders: list[str]
    kind: str
    method: str
    # The commander of the side that holds the system, if only one does.
    holder: str
    # By seat, the units that were destroyed, were crippled, and escaped.
    destroyed: dict[str, list[str]] = {}
    crippled: dict[str, list[str]] = {}
    escaped: dict[str, list[str]] = {}
    # The design of each unit that was destroyed, by seat.
    wrecks: dict[str, list[str]] = {}
    # Quick combat, round by round.
    rounds: list[str] = []
    shots: list[Throw] = []
    # Why it was not settled by the method that was chosen.
    note: str = ""

    def words(self) -> str:
        how = {"quick": "by quick combat", "bots": "by bots", "board": "on the board"}[self.method]
        kind = {"interception": "an interception", "defensive": "a defensive battle", "pursuit": "a pursuit"}[self.kind]
        told = [f"{join(self.attackers)} fought {join(self.defenders)} at {self.system}, in {kind} settled {how}."]
        for fate, units in (("Destroyed", self.destroyed), ("Crippled", self.crippled), ("Escaped", self.escaped)):
            if units:
                told.append(f"{fate}: {'; '.join(f'{join(names)} of {seat}' for seat, names in units.items())}.")
        return " ".join([*told, f"{self.holder or 'Neither side'} holds the field.", self.note]).rstrip()


class Withdrew(News, tag="withdrew"):
    rule = "withdrawal"
    seat: str
    units: list[str]
    system: str
    to: str

    def words(self) -> str:
        return f"{join(self.units)} of {self.seat} withdrew from {self.system} to {self.to}."


class Abandoned(News, tag="abandoned"):
    rule = "withdrawal"
    seat: str
    units: list[str]
    designs: list[str]
    system: str

    def words(self) -> str:
        return f"{self.seat} scuttled {join(self.units)}, which had no way out of {self.system}."


class Bombarded(News, tag="bombarded"):
    rule = "bombardment"
    seat: str
    owner: str
    system: str
    points: int
    fortification: int = 0
    troops: int = 0
    population: int = 0

    def words(self) -> str:
        lost = [f"{self.fortification} Fortification"] * bool(self.fortification)
        lost += [counted(self.troops, "troop")] * bool(self.troops)
        lost += [f"{self.population} Population"] * bool(self.population)
        effect = f"{self.owner} lost {join(lost)}" if lost else "It has destroyed nothing yet"
        return f"{self.seat} bombarded {self.system} with {counted(self.points, 'point')}. {effect}."


class WorldDestroyed(News, tag="world-destroyed"):
    rule = "terror"
    seat: str
    owner: str
    system: str

    def words(self) -> str:
        return f"A Planetkiller of {self.seat} destroyed {self.system}, a world of {self.owner}."


class Landed(News, tag="landed"):
    rule = "invasion"
    seat: str
    system: str
    troops: int

    def words(self) -> str:
        return f"{self.seat} landed {counted(self.troops, 'troop')} on {self.system}."


class GroundFought(News, tag="ground-fought"):
    rule = "invasion"
    seat: str
    owner: str
    system: str
    # The invader's and then the defender's.
    lost: list[int]
    left: list[int]
    shots: list[Throw] = []

    def words(self) -> str:
        return (
            f"On the ground at {self.system}, {self.seat} lost {counted(self.lost[0], 'troop')} and has "
            f"{self.left[0]} left. {self.owner} lost {self.lost[1]} and has {self.left[1]}."
        )


class Captured(News, tag="captured"):
    rule = "invasion"
    seat: str
    owner: str
    system: str

    def words(self) -> str:
        return f"{self.seat} took {self.system} from {self.owner}."


class Colonised(News, tag="colonised"):
    rule = "colonies"
    seat: str
    system: str
    population: int

    def words(self) -> str:
        return f"{self.seat} founded a colony of Population {self.population} at {self.system}."


class TaskFailed(News, tag="task-failed"):
    rule = "tasks"
    seat: str
    system: str
    task: str
    why: str

    def words(self) -> str:
        return f"The order of {self.seat} to {self.task} came to nothing at {self.system}: {self.why}."


class BlockadeChanged(News, tag="blockade-changed"):
    rule = "blockade"
    seat: str
    system: str
    blockaded: bool

    def words(self) -> str:
        return f"{self.system} is {'no longer ' * (not self.blockaded)}under blockade."


class OutOfSupply(News, tag="out-of-supply"):
    rule = "supply"
    seat: str
    system: str
    units: list[str]
    crippled: list[str] = []
    destroyed: list[str] = []
    wrecks: list[str] = []

    def words(self) -> str:
        crippled = f" Attrition crippled {join(self.crippled)}." * bool(self.crippled)
        destroyed = f" Attrition destroyed {join(self.destroyed)}." * bool(self.destroyed)
        return (
            f"{self.seat} has {counted(len(self.units), 'unit')} out of supply at {self.system}.{crippled}{destroyed}"
        )


class Built(News, tag="built"):
    rule = "building"
    seat: str
    system: str
    units: list[str]

    def words(self) -> str:
        return f"{self.seat} completed {join(self.units)} at {self.system}."


class Repaired(News, tag="repaired"):
    rule = "repair"
    seat: str
    units: list[str]
    healed: bool = False
    price: int = 0

    def words(self) -> str:
        who = join(self.units)
        return f"{who} healed a little." if self.healed else f"{self.seat} repaired {who}, for {self.price}."


class Developed(News, tag="developed"):
    rule = "colonies"
    seat: str
    system: str
    what: str
    level: int

    def words(self) -> str:
        return f"{self.seat} raised the {self.what} of {self.system} to {self.level}."


class Advanced(News, tag="advanced"):
    rule = "technology"
    seat: str
    advance: str
    level: int

    def words(self) -> str:
        what = {"tech": "tech level", "scout": "Scout limit", "jammer": "Jammer limit"}[self.advance]
        return f"{self.seat} raised its {what} to {self.level}."


class UnrestChanged(News, tag="unrest-changed"):
    rule = "morale"
    seat: str
    system: str
    unrest: bool

    def words(self) -> str:
        return f"{self.system} is {'no longer ' * (not self.unrest)}in unrest."


class EmpireFell(News, tag="empire-fell"):
    rule = "victory"
    seat: str
    conqueror: str = ""

    def words(self) -> str:
        heir = f" Its colonies surrender to {self.conqueror}." * bool(self.conqueror)
        return f"{self.seat} has lost its homeworld, and is out.{heir}"


class Corrected(News, tag="corrected"):
    rule = "moderator"
    text: str
    reason: str = ""

    def words(self) -> str:
        return " ".join(filter(None, [f"The moderator {self.text}", self.reason]))


EVENTS = of_kind(News, declared_in(sys.modules[__name__]))
