// A tour's ships and its yard.

import { actions, bullets, button, checkField, dialog, field, mutedText, question } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";
import { Problem } from "../lib/problems.js";
import { send } from "../lib/sending.js";
import { counted, percent, titled } from "../lib/words.js";
import { shipPicture } from "./art.js";

/** @typedef {import("./types.js").TourShip} TourShip */
/** @typedef {import("./tour-page.js").TourPage} TourPage */

/** @param {TourShip} ship */
export const career = ({ crew, battles, kills }) =>
  `${titled(crew)} crew · ${counted(battles, "battle")} · ${counted(kills, "kill")}`;

/** @param {TourPage} page */
export function squadronSection(page) {
  const { ships, repair_all: bill, funds, most_ships: most, battle } = page.tour;
  const serving = ships.filter(({ fate }) => !fate);
  const repairAll = button(`Repair all for ${bill}`, () => send(() => page.order({ type: "repair-all" })), {
    ...{ class: "small", disabled: bill > funds, "data-key": "repair all" },
  });
  return h(
    "section",
    { class: "squadron", "aria-label": "The squadron" },
    h(
      "header",
      {},
      h("h2", {}, "The squadron ", h("small", {}, `${serving.length} of ${most} ships`)),
      !battle && serving.filter(({ repair }) => repair !== null).length > 1 && repairAll,
    ),
    serving.map((ship) => shipCard(page, ship)),
    !serving.length && mutedText("You have no ship. Buy one in the yard to go on."),
    !battle && yard(page, serving.length >= most),
  );
}

/** @type {(page: TourPage, ship: TourShip) => HTMLElement} */
function shipCard(page, ship) {
  const { name, kind, damage, lost } = ship;
  const tags = { Flagship: ship.flagship, Prize: ship.prize, Crippled: ship.crippled, "In port": ship.in_port };
  const state = damage > 0 ? `${percent(damage)} damaged` : lost ? "Needs a refit" : "Undamaged";
  const gauge = h("i", { style: { width: `${100 * (1 - damage)}%` } });
  return h(
    "article",
    { class: classes("card tour-ship", ship.in_port && "in-port"), "aria-label": name, "data-key": `ship ${name}` },
    shipPicture(page.emblem, kind.look, 0),
    h(
      "div",
      {},
      h(
        "h3",
        {},
        name,
        Object.entries(tags).map(([tag, has]) => has && [" ", h("span", { class: "badge" }, tag)]),
      ),
      h("small", {}, `${kind.design} ${kind.role.toLowerCase()} · ${kind.points} points`),
      h("small", {}, career(ship)),
      h(
        "div",
        { class: classes("condition", damage > 0 && "hurt", ship.crippled && "crippled") },
        h("span", { class: "gauge" }, gauge),
        state,
      ),
    ),
    !page.tour.battle && repairs(page, ship),
    h(
      "details",
      {},
      h("summary", {}, page.tour.battle ? "Its record" : "Its record, renaming and sale"),
      mutedText(kind.summary, ".", lost && ` Lost: ${lost}.`),
      mutedText(`Experience: ${ship.experience}${ship.next_rank ? `, of ${ship.next_rank} for the next rank` : ""}.`),
      bullets(ship.history),
      !page.tour.battle && otherOrders(page, ship),
    ),
  );
}

/** @type {(page: TourPage, ship: TourShip) => HTMLElement | false} */
function repairs(page, { name, repair, half_repair: half, in_port: stays }) {
  /** @type {(words: string, cost: number, half: boolean) => HTMLElement} */
  const offer = (words, cost, half) =>
    button(`${words} for ${cost}`, () => send(() => page.order({ type: "repair", ship: name, half })), {
      ...{ class: "small", disabled: cost > page.tour.funds, "data-key": `repair ${name} ${half}` },
    });
  // If the order fails, the box must go back to what the server has.
  const keep = (/** @type {boolean} */ stays) =>
    send(() => page.order({ type: "port", ship: name, stays })).then(page.draw);
  return (
    (repair !== null || stays) &&
    h(
      "div",
      { class: "row" },
      repair !== null && offer("Repair", repair, false),
      half && offer(`Patch to ${percent(half[1])}`, half[0], true),
      checkField("Stay in port", stays, keep, { "data-key": `port ${name}` }),
    )
  );
}

/** @type {(page: TourPage, ship: TourShip) => HTMLElement} */
function otherOrders(page, { name, sale, unused }) {
  async function sell() {
    const words = h("p", {}, `You get ${sale} points. The ship and its crew leave the squadron for good.`);
    if (unused || (await question(`Sell ${name}?`, words, { Sell: "danger", "Keep it": "" })) === "Sell")
      await page.order({ type: "sell", ship: name });
  }
  const words = `${unused ? "Trade in" : "Sell"} for ${sale}`;
  return h(
    "div",
    { class: "row" },
    button("Rename", () => rename(page, name), { class: "small", "data-key": `rename ${name}` }),
    sale !== null && button(words, () => send(sell), { class: "small", "data-key": `sell ${name}` }),
  );
}

/** @type {(page: TourPage, ship: string) => void} */
function rename(page, ship) {
  const input = h("input", { type: "text", required: true, maxlength: 40, autofocus: true, value: ship });
  const problem = new Problem();
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send(() => page.order({ type: "rename", ship, name: input.value }).then(() => shown.close()), problem);
  };
  const done = actions(problem.element, h("button", { class: "button primary" }, "Rename"));
  const shown = dialog(`Rename ${ship}`, problem.watch(h("form", { onsubmit }, field("Name", input), done)));
  input.select();
}

/** @type {(page: TourPage, full: boolean) => HTMLElement} */
function yard(page, full) {
  const { for_sale: designs, funds, ships } = page.tour;
  const affordable = full ? 0 : designs.filter(({ points }) => points <= funds).length;
  const rows = designs.map(({ design, role, summary, look, points }) =>
    h(
      "li",
      {},
      shipPicture(page.emblem, look, 0),
      h("span", {}, h("b", {}, design), h("small", {}, `${titled(role)} · ${summary}`)),
      button(`Buy for ${points}`, () => send(() => page.order({ type: "buy", design })), {
        ...{ class: "small", disabled: full || points > funds, "aria-label": `Buy for ${points}: ${design}` },
      }),
    ),
  );
  const note = full
    ? "the squadron is full"
    : affordable
      ? `you can afford ${counted(affordable, "design")}`
      : "ships for sale";
  return h(
    "details",
    { class: "card yard", "data-key": "yard", open: ships.every(({ fate }) => fate) || null },
    h("summary", {}, "The yard", h("small", { class: classes(affordable && "gold") }, `: ${note}`)),
    h("ul", { class: "fleet-list" }, rows),
    mutedText("A ship that has not yet fought can be traded in for its whole price."),
  );
}
