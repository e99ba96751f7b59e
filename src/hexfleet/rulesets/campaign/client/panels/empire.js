// The empire as a whole: research, relations, standing orders for encounters, and the governor.

import { button, checkField, field, flexRow, mutedText, selectField } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { seatBadge } from "../art.js";
import { figures, options, relationName, section } from "../parts.js";

/** @typedef {import("./orders.js").OrdersPanel} OrdersPanel */

export const ADVANCES = /** @type {Record<string, string>} */ ({
  tech: "Tech level",
  scout: "Scout limit",
  jammer: "Jammer limit",
});

const GAINS = /** @type {Record<string, string>} */ ({
  tech: "Each tech level raises your output, and lets you build the designs that need it.",
  scout: "A higher limit lets you build designs with a stronger Scout.",
  jammer: "A higher limit lets you build designs with a stronger Jammer.",
});

/** @type {(label: string, value: number, max: number, change: (value: number) => unknown, help?: string) => HTMLElement} */
function amount(label, value, max, change, help) {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => change(Math.max(0, Math.min(max, Math.floor(Number(target.value)) || 0)));
  // Once the box is left, it shows the figure that was taken.
  return field(label, h("input", { type: "number", min: 0, max, value, oninput, onchange: oninput }), help);
}

/** @param {OrdersPanel} panel */
export const empirePane = (panel) => [research(panel), relations(panel), standingOrders(panel), governor(panel)];

/** @param {OrdersPanel} panel */
function research(panel) {
  const { known, decision, budget } = panel;
  const [{ orders }, { empire, view, seat }] = [panel.draft, known];
  /** @param {number} points */
  const spend = (points) => panel.change(() => (orders.research = points));
  const [paid, price] = [empire.research ?? 0, decision.advance_price];
  const affordable = Math.min(decision.research_left, (budget?.left ?? 0) + (budget?.costs.research ?? 0));
  /** @type {(points: number, kind: string) => HTMLElement} */
  const part = (points, kind) => h("i", { class: kind, style: { width: `${Math.min(100, (100 * points) / price)}%` } });
  return section(
    ["Research", h("small", {}, `${paid} paid of ${price}`)],
    h("div", { class: "meter" }, part(paid, "paid"), part(orders.research, "planned")),
    figures({
      "Tech level": empire.tech ?? 0,
      "Scout limit": empire.scout_limit ?? 0,
      "Jammer limit": view.jammer_limits[seat],
    }),
    options("The next advance", ADVANCES, orders.advance, (advance) => panel.change(() => (orders.advance = advance))),
    mutedText(GAINS[orders.advance]),
    amount("Spend on research", orders.research, 1_000_000, spend, "It is repeated each turn until you change it."),
    flexRow(
      affordable > orders.research &&
        button(`Spend ${affordable}`, () => spend(affordable), { class: "small", "data-key": "most" }),
    ),
    panel.refusal("research", 0),
  );
}

/** @param {OrdersPanel} panel */
function relations(panel) {
  const { known, draft, decision } = panel;
  const { empire, view, board } = known;
  const choices = Object.fromEntries(board.relations.map((/** @type {string} */ each) => [each, relationName(each)]));
  const rows = Object.entries(decision.relations).map(([other, now]) => {
    const [wished, offer] = [empire.wishes?.[other] ?? now, empire.offers?.[other]];
    const notes = [
      `Now: ${now}.`,
      offer && `They offer: ${offer}.`,
      view.shunned[other] >= view.turn && `Shunned until after turn ${view.shunned[other]}.`,
    ];
    /** @param {string} wish */
    const seek = (wish) => panel.change(() => draft.put("relations", other, wish !== wished && wish));
    /** @param {boolean} on */
    const sneak = (on) => panel.change(() => draft.tick("sneak_attacks", other, on));
    return [
      selectField(
        [seatBadge(other), ` Relation to seek with ${other}`],
        choices,
        draft.get("relations", other) ?? wished,
        seek,
        {
          help: notes.filter(Boolean).join(" "),
          "data-key": `relation ${other}`,
        },
      ),
      now === "neutral" && checkField(`Sneak attack on ${other}`, draft.orders.sneak_attacks.includes(other), sneak),
    ];
  });
  return section("Relations", rows);
}

/**
 * The settings in force, and a way to change one.
 * @param {OrdersPanel} panel
 * @param {"standing" | "governor"} name
 */
function settings(panel, name) {
  const { orders } = panel.draft;
  const now = { ...panel.known.board.defaults[name], ...(orders[name] ?? panel.known.empire[name]) };
  /** @param {string} key */
  const setter = (key) => (/** @type {unknown} */ value) =>
    panel.change(() => (orders[name] = { ...now, [key]: value }));
  return [now, setter];
}

/** @param {OrdersPanel} panel */
function standingOrders(panel) {
  const [now, setter] = settings(panel, "standing");
  return section(
    "Standing orders for encounters",
    amount(
      "Ask me about battles above",
      now.ask_above,
      1_000_000,
      setter("ask_above"),
      "You are asked only if each side has more points of warships than this.",
    ),
    amount(
      "Least strength for a fight",
      now.fight_from,
      1000,
      setter("fight_from"),
      "In smaller battles, your ships withdraw if they have less than this percentage of the enemy's strength.",
    ),
    selectField("Settle smaller battles by", { quick: "Quick combat", bots: "Bots" }, now.method, setter("method")),
  );
}

/** @param {OrdersPanel} panel */
function governor(panel) {
  const [now, setter] = settings(panel, "governor");
  return section(
    ["Governor", h("small", {}, "From next turn")],
    checkField("Repairs damaged ships", now.repair, setter("repair")),
    checkField("Replaces lost flights", now.rearm, setter("rearm")),
    checkField("Sets idle convoys to trade", now.trade, setter("trade"), { help: "Only where one would earn more." }),
    amount(
      "Invests in Population",
      now.invest,
      100,
      setter("invest"),
      "Percent of the treasury, at most, and only where it pays for itself before the turn limit.",
    ),
  );
}
