// What lies over the board: the impulse track, the range to the pointer, and two ships' shields.

import { distance, label } from "/static/hex/hexes.js";
import { button, dialog } from "/static/lib/controls.js";
import { classes, h, render } from "/static/lib/dom.js";
import { send } from "/static/lib/sending.js";
import { shieldDiagram, unitSheet } from "./sheet.js";

/** @typedef {import("./types.js").Unit} Unit */
/** @typedef {{unit: string, target: string, side?: number}} Aim `side` is the number of the shield that would be struck. */

export class Overlay {
  /** @type {Unit | undefined} The track shows when it moves, and ranges are measured from it. */
  selected;
  /** @type {Aim | null} While fire is being chosen, the gauges show who fires and who is struck. */
  aim = null;
  #track = h("div", { class: "sfb-track" });
  #gauges = h("div", { class: "sfb-gauges" });

  /** @param {import("./battle.js").SfbBattle} battle */
  constructor(battle) {
    this.battle = battle;
    const readout = h("div", { class: "sfb-readout" });
    battle.table.overlay.append(this.#track, readout, this.#gauges);
    battle.board.onHover = (hex) => {
      const from = this.selected;
      render(readout, hex && [label(hex), from && ` · ${distance(from.at, hex)} from ${from.id}`]);
    };
  }

  /**
   * @param {number} now
   * @param {number} [speed] That of the selected unit, unless its energy form is about to give it another.
   */
  showImpulse(now, speed = this.selected?.speed ?? 0) {
    const moves = this.battle.fixed.impulses[speed] ?? [];
    const ticks = Array.from({ length: 32 }, (_, n) =>
      h("i", { class: classes(moves.includes(n + 1) && "moves", n + 1 < now && "past", n + 1 === now && "now") }),
    );
    render(
      this.#track,
      h("b", {}, now ? `Impulse ${now}` : "Before impulse 1"),
      h("span", { "aria-hidden": true }, ticks),
      this.selected && h("small", {}, speed ? [h("i", { class: "moves" }), `moves at speed ${speed}`] : "stopped"),
    );
  }

  /** @param {Unit | undefined} shown Gives it, or else a ship of the player's, and the nearest ship of another side. */
  #pair(shown) {
    const { battle } = this;
    const ships = battle.units.filter((unit) => unit.shields.length);
    const [firing, target] = [this.aim?.unit, this.aim?.target].map((id) => ships.find((ship) => ship.id === id));
    const first =
      firing ?? ships.find((ship) => ship === shown) ?? ships.find(({ seat }) => seat === battle.seat) ?? ships[0];
    const others = ships.filter(({ seat }) => seat !== first.seat);
    const [nearest] = others.toSorted((a, b) => distance(a.at, first.at) - distance(b.at, first.at));
    return [first, target && target !== first ? target : nearest].filter(Boolean);
  }

  /** @param {Unit | undefined} shown Each gauge opens its ship's whole sheet. */
  showGauges(shown) {
    const { battle } = this;
    const pair = this.#pair(shown).toSorted((a, b) => battle.side(a.seat) - battle.side(b.seat));
    const buttons = pair.map((unit) => {
      const open = async () => dialog("Ship sheet", unitSheet(battle, unit, await battle.statusOf(unit.id)));
      const struck = unit.id === this.aim?.target ? this.aim.side : 0;
      const diagram = shieldDiagram(unit, battle.design(unit), battle.side(unit.seat), struck);
      return button([diagram, h("span", {}, unit.id)], () => send(open), {
        title: "Open the whole sheet",
        "data-key": unit.id,
      });
    });
    render(this.#gauges, buttons);
  }
}
