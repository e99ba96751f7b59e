// Web at the table: each strand with its strength, and the throw of a caster.

import { labelled } from "/static/hex/hexes.js";
import { render, svg } from "/static/lib/dom.js";
import { webbing } from "./art.js";

/** @typedef {{seat: string, hexes: import("../types.js").Hex[], strength: number, solid: number}} Strand */

/** @param {import("../battle.js").SfbBattle} battle */
export function install(battle) {
  const layer = battle.board.ground.appendChild(svg("g"));
  battle.effects["web-cast"] = ({ board }, { hexes }, pace) =>
    Promise.all(
      hexes.map((/** @type {string} */ hex) =>
        board.burst(labelled(hex), { tone: "accent", milliseconds: 450 * pace }),
      ),
    );
  battle.effects["web-caught"] = ({ board }, { unit }, pace) => {
    board.float(unit, "Caught", { tone: "accent", milliseconds: 1100 * pace });
  };
  return {
    draw() {
      const { board, world } = battle;
      /** @type {Strand[]} */
      const strands = world.annexes.webs?.strands ?? [];
      /** @type {(strand: Strand, hexes?: Strand["hexes"]) => SVGElement} */
      const drawn = (strand, hexes = strand.hexes) => webbing(hexes, battle.side(strand.seat), strand.strength > 0);
      const wait = (/** @type {Strand} */ { solid }) => Math.max(0, solid - world.clock);
      const words = (/** @type {Strand} */ strand) =>
        strand.strength ? "Web, and its strength" : wait(strand) ? "Web, solid in +N impulses" : "Web with no strength";
      render(
        layer,
        strands.map((strand) => drawn(strand)),
      );
      board.paths(
        "web",
        strands.map((strand) => ({
          hexes: [strand.hexes[Math.floor(strand.hexes.length / 2)]],
          tone: `side-${battle.side(strand.seat)}`,
          labels: [wait(strand) ? `+${wait(strand)}` : String(strand.strength)],
        })),
      );
      // The web itself explains its figure better than the figure's own swatch would.
      board.stage.legend.show(
        "paths web",
        strands.map((strand) => ({ words: words(strand), swatch: drawn(strand, [[0, 0]]) })),
      );
    },
  };
}
