// The review's layout: the board with its gauge, the graph and the controls beneath it, and the panels beside it.

import { button, labelledGroup } from "../lib/controls.js";
import { h, render, set } from "../lib/dom.js";
import { percent, titled } from "../lib/words.js";
import { setTitle } from "../pages/frame.js";
import { navigation } from "../pages/navigation.js";
import { OrderWarnings } from "../table/order-warnings.js";

/** @typedef {import("./address.js").Spot} Spot */

export class ReviewLayout {
  board = h("div", { class: "board" });
  overlay = h("div", { class: "overlay" });
  graph = h("div", { class: "graph-area" });
  controls = h("div", { class: "replay" });
  tools = h("div", { class: "tools" });
  /** The heading of a puzzle, above its orders. */
  puzzle = h("div", { class: "puzzle" });
  orders = h("section", { class: "orders", "aria-label": "Orders", tabindex: 0 });
  review = h("section", { class: "review-panel", "aria-label": "Review", tabindex: 0 });
  report = h("section", { class: "report-panel", "aria-label": "Report", tabindex: 0 });
  sheet = h("section", { class: "sheet", "aria-label": "Record sheet", tabindex: 0 });
  log = h("section", { class: "log-panel", "aria-label": "Log", tabindex: 0 });
  #gauge = h("div", { class: "chance-gauge", role: "img" });
  #offline = h("div", { class: "offline", role: "status", hidden: true }, "Reconnecting to the server…");
  #tabs = labelledGroup("Panels", "tabs");
  #side = h("div", { class: "side" });

  /**
   * @param {string} title
   * @param {(rule: string) => void} showRule
   */
  constructor(title, showRule) {
    this.warningBox = new OrderWarnings(showRule);
    const panels = [this.review, this.report, this.sheet, this.log];
    this.#side.append(this.puzzle, this.orders, this.warningBox.element, this.#tabs, ...panels);
    const over = [this.board, this.overlay, this.#gauge, this.#offline];
    setTitle(`Review of ${title}`);
    document.body.className = "at-table at-review";
    document.body.replaceChildren(
      h(
        "header",
        { class: "bar" },
        navigation({ compact: true }),
        h("h1", { title }, `Review of ${title}`),
        this.tools,
      ),
      h("main", {}, h("div", { class: "board-area" }, over, this.graph, this.controls), this.#side),
    );
  }

  /**
   * @param {Spot} spot
   * @param {(tab: Spot["tab"]) => unknown} choose
   */
  showTabs({ tab, mode }, choose) {
    const trying = mode === "try";
    document.body.classList.toggle("trying", trying);
    // The table's own styles show the orders and the sheet by these names.
    this.#side.dataset.tab = trying && tab !== "sheet" ? "orders" : tab;
    /** @type {Spot["tab"][]} */
    const names = trying ? ["review", "sheet"] : ["review", "report", "sheet", "log"];
    const buttons = names.map((name) =>
      button(trying && name === "review" ? "Orders" : titled(name), () => choose(name), {
        class: "quiet",
        "data-key": name,
        "aria-pressed": name === tab,
      }),
    );
    render(this.#tabs, buttons);
  }

  /** @param {{seat: string, colour: string, chance: number}[]} shares From the bottom up. */
  showGauge(shares) {
    const words = shares.map(({ seat, chance }) => `${seat} ${percent(chance)}`).join(", ");
    set(this.#gauge, { hidden: !shares.length, "aria-label": `Chances to win: ${words}`, title: words });
    const bands = shares.map(({ colour, chance }) => h("i", { style: { background: colour, "flex-grow": chance } }));
    render(this.#gauge, bands);
  }

  /** @param {boolean} online */
  reachable(online) {
    this.#offline.hidden = online;
  }
}
