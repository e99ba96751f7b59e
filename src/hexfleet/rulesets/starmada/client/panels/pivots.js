// The Overthrusters' free turn.

import { actions, button } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { DraftPanel } from "./panel.js";

/** @type {Record<string, [string, number]>} */
const TURNS = { P: ["↶ Port", 5], "": ["No turn", 0], S: ["Starboard ↷", 1] };

/** @typedef {{ships: string[]}} Decision */

/** @extends {DraftPanel<Record<string, string>, Decision>} */
export class PivotPanel extends DraftPanel {
  units() {
    return this.decision.ships;
  }

  /** @param {{pivots?: {ship: string, turn: string}[]}} action */
  fromAction({ pivots = [] }) {
    return Object.fromEntries(pivots.map(({ ship, turn }) => [ship, turn]));
  }

  action() {
    const pivots = Object.entries(this.draft).flatMap(([ship, turn]) => (turn ? [{ ship, turn }] : []));
    return { type: "pivots", pivots };
  }

  async prepare() {
    const { battle, selected, draft } = this;
    const chosen = draft[selected] ?? "";
    const { cover, path } = await this.ask("plot", { ship: selected, pivot: TURNS[chosen][1] });
    return () => {
      battle.shade(cover, null);
      battle.showGhosts(chosen ? [{ ship: selected, pose: path.at(-1) }] : []);
      this.table.prompt(`${this.subject} may make one free turn on its Overthrusters.`, "overthrusters");
      const buttons = Object.entries(TURNS).map(([turn, [label]]) =>
        button(label, () => this.edit(() => (draft[selected] = turn)), { "aria-pressed": turn === chosen }),
      );
      render(
        this.table.orders,
        this.chips((id) => h("small", {}, TURNS[draft[id] ?? ""][0])),
        h("div", { class: "sm-pad" }, buttons),
        actions(this.confirm("Done turning")),
      );
    };
  }
}
