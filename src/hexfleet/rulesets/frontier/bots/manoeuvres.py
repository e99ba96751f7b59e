"""The captain's movement: guard the Capital, attack where the odds are good, and march the rest to the front."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from hexfleet.rulesets.frontier.bots.situation import Situation
from hexfleet.rulesets.frontier.combat import mean_roll
from hexfleet.rulesets.frontier.pieces import Force, add, free_berths, remove
from hexfleet.rulesets.frontier.steps.movement import Move, MoveDecision
from hexfleet.rulesets.frontier.supply import fort_owners
from hexfleet.rulesets.frontier.world import Order, colour, owner

ACCEPTED_DANGER = 0.2
WANTED_CHANCE = 0.9
LEAST_CHANCE = 0.65
LEAST_CHANCE_AT_CAPITAL = 0.55


class Ship(NamedTuple):
    origin: str
    key: str


class Plan:
    def __init__(self, situation: Situation, decision: MoveDecision) -> None:
        self.situation = situation
        self.decision = decision
        self.kit = kit = situation.kit
        self.free = [
            Ship(origin, key)
            for origin, force in decision.ready.items()
            for key, count in force.items()
            if kit.pieces[key].move
            for _ in range(count)
        ]
        self.reach = {ship: decision.destinations(ship.origin, {ship.key: 1}, []) for ship in set(self.free)}
        self.sent: dict[tuple[str, str], Force] = {}
        self.attacked: set[str] = set()
        self.goal = situation.objective

    def orders(self) -> Move:
        self._spread_fortresses()
        self._seize_capitals(0.85)
        for capital in self.situation.capitals:
            self._guard(capital, ACCEPTED_DANGER)
        self._seize_capitals(LEAST_CHANCE_AT_CAPITAL)
        self._expand(LEAST_CHANCE, WANTED_CHANCE)
        self._march()
        return Move(self._written(), done=True)

    def _send(self, ships: list[Ship], to: str) -> None:
        for ship in ships:
            self.free.remove(ship)
            if ship.origin != to:
                add(self.sent.setdefault((ship.origin, to), {}), {ship.key: 1})

    def _able(self, system: str) -> list[Ship]:
        return [ship for ship in self.free if ship.origin == system or system in self.reach[ship]]

    def _force(self, ships: list[Ship]) -> Force:
        """With the Fighters that would ride along."""
        force: Force = {}
        aboard: dict[str, Force] = {}
        for origin, key in ships:
            add(force, {key: 1})
            piece = self.kit.pieces[key]
            if piece.berths:
                taken = aboard.setdefault(origin, {})
                left = self.decision.ready[origin].get(piece.carries, 0) - taken.get(piece.carries, 0)
                if left:
                    add(taken, {piece.carries: min(left, piece.berths)})
                    add(force, {piece.carries: min(left, piece.berths)})
        return force

    def _spread_fortresses(self) -> None:
        """A second Fortress in a system builds nothing, so it looks for a system of its own."""
        forces, pieces = self.situation.world.forces, self.kit.pieces
        fortresses = [ship for ship in self.free if not pieces[ship.key].attack]
        yards = [
            name
            for name, force in forces.items()
            for k, n in force.items()
            if pieces[k].unit == "fortress"
            for _ in range(n)
        ]
        for ship in fortresses:
            connected = self.situation.view.accounts[owner(ship.key)].connected
            sites = [name for name in connected if name not in yards]
            to = ship.origin
            if sites and self.reach[ship] and (yards.count(ship.origin) > 1 or ship.origin not in connected):
                to = min(self.reach[ship], key=lambda name: min(self.kit.distance[name][site] for site in sites))
                yards.remove(ship.origin)
                yards.append(to)
            self._send([ship], to)

    def _guard(self, capital: str, accepted: float) -> None:
        pieces, situation = self.kit.pieces, self.situation
        self._send([ship for ship in self._able(capital) if pieces[ship.key].unit == "monitor"], capital)
        if capital not in situation.threats:
            return
        fixed = situation.own(capital)
        remove(fixed, self._force([ship for ship in self.free if ship.origin == capital]))
        ships = sorted(self._able(capital), key=lambda ship: (-pieces[ship.key].defence, ship.origin != capital))

        def safe(count: int) -> bool:
            garrison = dict(fixed)
            add(garrison, self._force(ships[:count]))
            return situation.danger(capital, garrison) <= accepted

        self._send(ships[: 0 if safe(0) else bisect_left(range(len(ships)), True, key=safe)], capital)

    def _chance(self, ships: list[Ship], system: str) -> float:
        origins = {(ship.origin, owner(ship.key)) for ship in ships}
        yellow = [
            owner(w) for w, at in self.decision.psi.items() if colour(w) == "yellow" and (at, owner(w)) in origins
        ]
        return self.situation.odds(self._force(ships), system, yellow).attacker_wins if ships else 0

    def _attack(self, system: str, least: float, wanted: float) -> None:
        """With as few ships as give the wanted chance, or with all if that gives the least."""
        pieces = self.kit.pieces
        ships = [ship for ship in self._able(system) if not pieces[ship.key].no_retreat]
        if system in self.attacked or self._chance(ships, system) < least:
            return
        ships.sort(key=lambda ship: (-mean_roll(pieces[ship.key], True), self.kit.distance[system][ship.origin]))
        ships = ships[
            : bisect_left(range(len(ships)), True, 1, key=lambda n: self._chance(ships[:n], system) >= wanted)
        ]
        self._send(ships, system)
        self.attacked.add(system)
        if not any(pieces[ship.key].places_forts for ship in ships):
            self._send_settler(system)

    def _send_settler(self, system: str) -> None:
        settlers = [ship for ship in self._able(system) if self.kit.pieces[ship.key].places_forts]
        settlers.sort(key=lambda ship: (ship.origin != system, self.kit.pieces[ship.key].cost))
        self._send(settlers[:1], system)

    def _seize_capitals(self, least: float) -> None:
        for capital in self.situation.enemy_capitals:
            self._attack(capital, least, 0.98)

    def _expand(self, least: float, wanted: float) -> None:
        situation, kit = self.situation, self.kit
        forts = fort_owners(kit, situation.world)
        supplied = {name for faction in situation.factions for name in situation.view.accounts[faction].connected}

        def prize(system: str) -> float:
            pays = system in supplied or any(beside in supplied for beside in kit.links[system])
            return kit.income[system] * (3 if pays else 1) + situation.value(situation.enemies.get(system, {}))

        for system in sorted(kit.links, key=prize, reverse=True):
            if system in situation.enemies:
                self._attack(system, least, wanted)
            elif system not in forts:
                self._send_settler(system)

    def _march(self) -> None:
        goal, situation = self.goal, self.situation
        if goal is None:
            return
        away = self.kit.distance[goal]
        for ship in dict.fromkeys(self.free):
            if self.kit.pieces[ship.key].no_retreat:
                continue
            open_to = [n for n in (ship.origin, *self.reach[ship]) if n not in situation.enemies or n in self.attacked]
            if open_to:
                # Among equals, ships gather where the most already are.
                to = min(open_to, key=lambda name: (away[name], -self._gathered(name)))
                self._send([ship] * self.free.count(ship), to)

    def _gathered(self, system: str) -> float:
        coming = sum(self.situation.value(force) for (_, to), force in self.sent.items() if to == system)
        return coming + self.situation.value(self.situation.own(system))

    def _flotillas(self) -> Iterator[tuple[tuple[str, str], Force]]:
        """Under house rules a slow picket and a faster ship can each have a route, and none together."""
        pieces = self.kit.pieces
        for (origin, to), force in self.sent.items():
            if to in self.decision.destinations(origin, force, []):
                yield (origin, to), force
            else:
                for picket in (True, False):
                    yield (origin, to), {key: n for key, n in force.items() if pieces[key].picket == picket}

    def _written(self) -> list[Order]:
        """The strongest flotilla from each system takes its Psi weapons, and every carrier takes its Fighters."""
        pieces, decision = self.kit.pieces, self.decision
        left = {origin: dict(force) for origin, force in decision.ready.items()}
        carried: set[str] = set()
        orders = []
        for (origin, to), force in sorted(self._flotillas(), key=lambda sent: -self.situation.value(sent[1])):
            for key, berths in free_berths(pieces, force).items():
                if count := min(berths, left[origin].get(key, 0)):
                    force[key] = count
            remove(left[origin], force)
            psi = [w for w in decision.weapons_for(origin, force) if w not in carried and self._goes(w, origin)]
            carried.update(psi)
            orders.append(Order(origin, to, force, psi))
        return orders

    def _goes(self, weapon: str, origin: str) -> bool:
        """Weapons that work from anywhere stay at home."""
        return colour(weapon) in ("yellow", "white", "orange", "green") or origin not in self.situation.capitals
