// Choosing which boxes the hits cross off.

import { actions, button, checkField, flexRow } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { counted } from "/static/lib/words.js";
import { DraftPanel } from "./panel.js";

/** @typedef {{ship: string, system: string, hits: number, boxes: (number | string)[]}} HitsToPlace */

/** @typedef {{chosen: number[][], automatic: boolean}} Choice For each system, places in its list of boxes. */
/** @typedef {{owed: HitsToPlace[]}} Decision */

/** @extends {DraftPanel<Choice, Decision>} */
export class LossesPanel extends DraftPanel {
  #owed = this.decision.owed;

  units() {
    return [...new Set(this.#owed.map(({ ship }) => ship))];
  }

  /** The boxes come with the least missed first, which is also the captain's choice. */
  fromAction() {
    return { chosen: this.#owed.map(({ hits }) => [...Array(hits).keys()]), automatic: false };
  }

  async firstDraft() {
    return this.fromAction();
  }

  action() {
    const losses = this.units().map((ship) => {
      const boxes = this.#owed.flatMap((owing, n) =>
        owing.ship === ship ? this.draft.chosen[n].map((at) => owing.boxes[at]) : [],
      );
      return {
        ship,
        mounts: boxes.filter((box) => typeof box === "number"),
        equipment: boxes.filter((box) => typeof box === "string"),
      };
    });
    return { type: "losses", losses, automatic: this.draft.automatic };
  }

  /** @type {(owing: HitsToPlace, n: number) => HTMLElement} */
  #system = ({ ship, system, hits, boxes }, n) => {
    const sheet = this.battle.fixed.ships[ship];
    const { chosen } = this.draft;
    const buttons = boxes.map((box, at) => {
      const name =
        typeof box === "number" ? sheet.mounts[box].arcs : sheet.equipment.find(({ id }) => id === box)?.name;
      // Choosing one more lets go of the oldest choice, so the count is always right.
      const choose = () => this.edit(() => (chosen[n] = [...chosen[n].filter((each) => each !== at), at].slice(-hits)));
      return button(name, choose, {
        class: "small sm-loss",
        "aria-pressed": chosen[n].includes(at),
        "data-key": `box ${n} ${at}`,
      });
    });
    const what = sheet.batteries.find(({ letter }) => letter === system)?.name ?? "equipment";
    return h(
      "div",
      {},
      h("h3", {}, `${sheet.name} loses ${counted(hits, "box", "boxes")} of ${what}`),
      flexRow(buttons),
    );
  };

  async prepare() {
    return () => {
      const { draft } = this;
      this.table.prompt(
        "Choose the boxes to cross off.",
        "losses",
        "Those that you would miss least are struck out already.",
      );
      render(
        this.table.orders,
        this.#owed.map(this.#system),
        checkField("Choose for me from now on", draft.automatic, (on) => this.edit(() => (draft.automatic = on))),
        actions(this.confirm("Cross them off")),
      );
    };
  }
}
