"""The rules of Star Fleet Battles, as the engine plays them."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import cast

import msgspec

from hexfleet.authoring import (
    ENCOUNTER_ENDING,
    Action,
    Event,
    GameRules,
    InputError,
    Narration,
    Rules,
    Scenario,
    Step,
    of_kind,
    on_map,
    pack,
    setup_of,
)
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.model.state import Battlefield, SeatOrders, VariantState, World
from hexfleet.rulesets.sfb.play.digest import SfbDigest
from hexfleet.rulesets.sfb.play.kinds.seekers import Damaged, Impact, Launched, seeker_section
from hexfleet.rulesets.sfb.play.log import NarratedEvent, with_names_marked
from hexfleet.rulesets.sfb.play.module import Module, build_kit
from hexfleet.rulesets.sfb.play.scenario_rules import current_scores, knocked_out
from hexfleet.rulesets.sfb.play.view import BattleView, as_seen, guess_secrets
from hexfleet.rulesets.sfb.play.weapons.defined import WeaponSpent
from hexfleet.rulesets.sfb.play.weapons.fire import Fired
from hexfleet.rulesets.sfb.play.weapons.invented import check_designs


class SfbRules(GameRules[Kit, World, BattleView]):
    revision = 2
    has_secrets = True
    digest = SfbDigest

    def __init__(self, modules: Mapping[str, Module]) -> None:
        """A stored game may hold the types of any of `modules`."""
        self.modules = modules
        kinds = [kind for module in modules.values() for kind in module.types] + [WeaponSpent]
        self.steps, self.actions, self.events = of_kind(Step, kinds), of_kind(Action, kinds), of_kind(Event, kinds)
        self.world_type = Battlefield[reduce(or_, of_kind(VariantState, kinds))]  # type: ignore[misc,assignment]
        self.endings = {name: words for module in modules.values() for name, words in module.endings.items()}
        self.endings |= ENCOUNTER_ENDING

    def kit(self, scenario: Scenario, rules: Rules) -> Kit:
        setup, columns, rows = setup_of(scenario, Setup), rules["map.columns"], rules["map.rows"]
        for ship in (ship for side in setup.sides for ship in side.ships):
            if not on_map(ship.at(), columns, rows):
                raise InputError(f"{ship.name} starts in {ship.hex}, off a map of {columns} by {rows}.")
        kit = build_kit(rules, setup, self.modules)
        check_designs(kit)
        return kit

    def start(self, kit: Kit) -> tuple[World, Sequence[Step]]:
        world: World = Battlefield(bridges={seat: SeatOrders() for seat in kit.seats})
        return world, kit.scenario_rules.start(kit, world)

    @cached_property
    def _unpack_world(self) -> Callable[[bytes], World]:
        return cast("msgspec.msgpack.Decoder[World]", msgspec.msgpack.Decoder(self.world_type)).decode

    def view(self, table: Battle, seat: str | None) -> BattleView:
        kit, world = table.kit, self._unpack_world(pack(as_seen(table.world, seat)))
        rings = [ring for overlay in kit.overlays for ring in overlay(kit, world)]
        steps = msgspec.to_builtins(table.state.stack)
        return BattleView(world=world, steps=steps, rings=rings, scores=current_scores(kit, world))

    def sample(self, kit: Kit, view: BattleView, rng: random.Random) -> tuple[World, list[Step]]:
        world = self._unpack_world(pack(view.world))
        guess_secrets(kit, world, view.seat, rng)
        kinds = {str(kind.__struct_config__.tag): kind for kind in self.steps}
        return world, [msgspec.convert(step, kinds[str(step["step"])]) for step in view.steps]

    def eliminated(self, world: World) -> Sequence[str]:
        return knocked_out(world)

    def narrate(self, kit: Kit, event: NarratedEvent) -> Narration:
        told = with_names_marked(event).tell()
        if isinstance(event, Fired):
            fired = {shot.weapon for shot in event.shots}
            told.rule = next((each.key for each in kit.rules.all_inventions if each.name in fired), "")
        elif isinstance(event, Launched | Impact | Damaged):
            told.rule = seeker_section(kit, event)
        return told
