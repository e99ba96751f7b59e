// The questions that a seat is asked only if its standing orders say so.

import { Panel } from "/static/battle/panel.js";
import { actions, button } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { counted, list } from "/static/lib/words.js";

/** @extends {Panel<import("../battle.js").SfbBattle>} */
class Question extends Panel {
  /**
   * @param {[string, object][]} answers Each button's words, and its action.
   * @param {number} best
   */
  offer(answers, best) {
    this.battle.showSheet(this.decision.unit);
    this.battle.drawCounters([this.decision.unit]);
    const buttons = answers.map(([words, action], n) =>
      button(words, () => this.table.act(action), { class: n === best && "primary" }),
    );
    this.table.keep(answers[best][1]);
    this.table.preview(answers[best][1]);
    render(this.table.orders, h("h2", {}, this.decision.unit), actions(buttons));
  }
}

export class BoxPanel extends Question {
  /** @param {any} [action] */
  open(action = this.kept) {
    const { roll, entry, left, boxes, order } = this.decision;
    this.table.prompt(
      `Choose the box to lose to a hit on ${entry.replace("-", " ")}.`,
      "internals",
      `The roll was ${roll}, with ${counted(left, "hit")} to place.`,
    );
    /** @type {string[]} */
    const keys = order;
    this.offer(
      keys.map((box) => [boxes[box], { type: "give-up", box }]),
      Math.max(0, keys.indexOf(action?.box)),
    );
  }

  suggest = this.open;
}

export class ReservePanel extends Question {
  /** @param {any} [action] */
  open(action = this.kept) {
    const { amount, sides, most } = this.decision;
    const shields = list(sides.map((/** @type {number} */ side) => `#${side}`));
    this.table.prompt(
      `${amount} damage is about to strike ${sides.length > 1 ? `${sides.length} sides` : `side ${shields}`}. Reinforce from the batteries?`,
      "reserve",
      sides.length > 1 ? `It strikes sides ${shields}.` : "",
    );
    const answers = Array.from({ length: most + 1 }, (_, energy) => [
      energy ? `Use ${energy}` : "Keep them",
      { type: "reinforce", energy },
    ]);
    this.offer(/** @type {[string, object][]} */ (answers), action?.energy ?? 0);
  }

  suggest = this.open;
}
