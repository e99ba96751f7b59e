"""The sequence of play. A step runs by itself, or returns the seats that must decide."""

from hexfleet.authoring import Action, Decision, Hex, IllegalActionError, Pick, Step, hexes
from hexfleet_salvage.events import Drifted, Grappled, Moved, Pulled, TurnBegan
from hexfleet_salvage.model import HOLE, SalvageTable, World


class Plot(Action, tag="plot"):
    # A tug that is left out stays where it is.
    courses: dict[str, Hex]


class PlotDecision(Decision, tag="plot"):
    reach: dict[str, list[Hex]]

    def build(self, pick: Pick) -> Plot:
        courses = {}
        for tug, reach in self.reach.items():
            by_label = {hexes.label(at): at for at in reach}
            courses[tug] = by_label[pick(f"Where does {tug} go?", list(by_label))]
        return Plot(courses)


def tugs_of(world: World, crew: str) -> dict[str, Hex]:
    return {name: tug.at for name, tug in world.tugs.items() if tug.crew == crew}


class NextTurn(Step, tag="next-turn"):
    def run(self, table: SalvageTable) -> None:
        world = table.world
        ending = "turn-limit" if table.state.turn == table.kit.turns else ""
        ending = "picked-clean" if not world.wrecks else "all-tugs-lost" if not world.tugs else ending
        if ending:
            standing = {crew: (haul, len(tugs_of(world, crew))) for crew, haul in world.haul.items()}
            best = [crew for crew in standing if standing[crew] == max(standing.values())]
            table.finish(best if len(best) == 1 else [], ending)
            return
        table.state.turn += 1
        table.emit(TurnBegan(table.state.turn))
        table.call(*TURN)


class Plotting(Step, tag="plotting"):
    accepts = (Plot,)
    rule = "plotting"

    def run(self, table: SalvageTable) -> tuple[str, ...] | None:
        world = table.world
        flying = [crew for crew in table.kit.crews if tugs_of(world, crew)]
        if waiting := tuple(crew for crew in flying if crew not in world.plots):
            return waiting
        table.reveal()
        for crew in flying:
            courses = tugs_of(world, crew) | world.plots.pop(crew)
            for name, at in courses.items():
                world.tugs[name].at = at
            table.emit(Moved(crew, courses))
        table.then()
        return None

    def decision(self, table: SalvageTable, seat: str) -> PlotDecision:
        return PlotDecision({name: table.kit.reach(at) for name, at in tugs_of(table.world, seat).items()})

    def check(self, table: SalvageTable, seat: str, action: Plot) -> None:
        reach = self.decision(table, seat).reach
        for name, at in action.courses.items():
            if name not in reach:
                raise IllegalActionError(f"The {seat} have no tug called '{name[:40]}'.", self.rule)
            if at not in reach[name]:
                raise IllegalActionError(f"{name} cannot reach that hex.", self.rule)

    def apply(self, table: SalvageTable, seat: str, action: Plot) -> None:
        table.world.plots[seat] = dict(action.courses)


class Grappling(Step, tag="grappling"):
    def run(self, table: SalvageTable) -> None:
        kit, world = table.kit, table.world
        for name, wreck in list(world.wrecks.items()):
            rolls = {key: (tug.crew, table.roll(6)) for key, tug in world.tugs.items() if tug.at == wreck.at}
            if not rolls:
                continue
            best = max(roll for _, roll in rolls.values())
            leaders = {crew for crew, roll in rolls.values() if roll == best}
            winner = leaders.pop() if len(leaders) == 1 and best >= kit.needs[wreck.kind] else None
            table.emit(Grappled(name, wreck.kind, rolls, winner))
            if winner:
                world.haul[winner] += kit.worth[wreck.kind]
                del world.wrecks[name]
        table.then()


class Pull(Step, tag="pull"):
    def run(self, table: SalvageTable) -> None:
        for name, tug in list(table.world.tugs.items()):
            if lost_on := table.kit.lost_on(tug.at):
                roll = table.roll(6)
                table.emit(Pulled(tug.crew, name, roll, lost_on))
                if roll <= lost_on:
                    del table.world.tugs[name]
        table.then()


class Drift(Step, tag="drift"):
    def run(self, table: SalvageTable) -> None:
        wrecks = table.world.wrecks
        if courses := {name: table.kit.drifted(wreck.at, table.state.turn) for name, wreck in wrecks.items()}:
            for name, at in courses.items():
                wrecks[name].at = at
                if at == HOLE:
                    del wrecks[name]
            table.emit(Drifted(courses, [name for name in courses if name not in wrecks]))
        table.then()


# These steps hold no data of their own, so one of each serves every turn.
TURN = (Plotting(), Grappling(), Pull(), Drift())
