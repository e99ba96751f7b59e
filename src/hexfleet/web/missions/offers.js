// The missions that a tour offers, and the battle that it is in.

import { button, mutedText, question } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { send } from "../lib/sending.js";
import { counted, list, titled } from "../lib/words.js";
import { missionMap } from "./art.js";
import { conditions, fleetList, victoryTerms } from "./briefing.js";

/** @typedef {import("./types.js").Offer} Offer */
/** @typedef {import("./tour-page.js").TourPage} TourPage */

/** @param {TourPage} page */
export function offersSection(page) {
  const { offers, missions, ladder } = page.tour;
  return h(
    "section",
    { class: "offers", id: "missions", "aria-label": "The missions on offer" },
    h("header", {}, h("h2", {}, `Choose mission ${missions.length + 1} of ${ladder.length}`)),
    offers.some(({ briefing }) => briefing)
      ? h("div", { class: "offer-cards" }, ...offers.map((offer, n) => offerCard(page, offer, n)))
      : h("p", { class: "tip" }, "No ship is ready to sail. Buy one, or bring one out of port, to see the missions."),
  );
}

/** @type {(page: TourPage, offer: Offer, number: number) => HTMLElement | null} */
function offerCard(page, offer, number) {
  const { briefing, risk, fee, bot, advantage, odds } = offer;
  if (!briefing) return null;
  const [own, enemy] = briefing.sides;
  const lent = own.ships.filter(({ charge }) => charge);
  const share = h("i", { style: { width: `${(100 * advantage) / (1 + advantage)}%` } });
  const take = async () => (await agreed(page, offer)) && page.launch(number);
  return h(
    "article",
    { class: `card offer ${risk}`, "aria-label": briefing.title },
    h("header", {}, h("span", { class: "risk" }, titled(risk)), h("span", {}, "Fee ", h("b", { class: "gold" }, fee))),
    h("h3", {}, briefing.title),
    h("div", { class: "row" }, conditions(briefing)),
    mutedText(briefing.story),
    h("p", {}, h("b", {}, "Your orders: "), own.aim),
    h(
      "div",
      { class: "balance" },
      h(
        "span",
        {},
        h("b", {}, odds),
        h("small", {}, `${advantage.toFixed(2)} to 1, allowing for the navies and the mission`),
      ),
      h("span", { class: "gauge" }, share),
    ),
    h("h4", {}, `${enemy.navy}, under the ${bot} bot`),
    fleetList(page.emblem, enemy.ships, 1),
    lent.length > 0 && [h("h4", {}, "In your care"), fleetList(page.emblem, lent, 0)],
    victoryTerms(briefing, missionMap(page.emblem, briefing)),
    button("Take this mission", () => send(take), { class: "primary", "data-key": `take ${number}` }),
  );
}

/** @type {(page: TourPage, offer: Offer) => Promise<boolean>} It asks first if the squadron could be readier. */
async function agreed({ tour }, { title, advantage }) {
  const serving = tour.ships.filter(({ fate }) => !fate);
  const mendable = serving.filter(({ repair, in_port }) => !in_port && repair !== null && repair <= tour.funds);
  const canBuy = serving.length < tour.most_ships && tour.for_sale.some(({ points }) => points <= tour.funds);
  const warnings = [
    mendable.length > 0 && `You can afford to repair ${list(mendable.map(({ name }) => name))}.`,
    canBuy && advantage < 1 && "You are the weaker side, and you can afford another ship.",
  ].flatMap((text) => (text ? h("p", {}, text) : []));
  if (!warnings.length) return true;
  return (await question(title, warnings, { "Sail anyway": "danger", "Back to port": "" })) === "Sail anyway";
}

/** @param {TourPage} page */
export function battleSection(page) {
  const { battle, missions, withdrawal, defeats, most_defeats: most } = page.tour;
  if (!battle) return null;
  async function withdraw() {
    const left = most - defeats - 1;
    const then = left ? `${counted(left, "more defeat")} would then end the tour.` : "This defeat would end the tour.";
    const answers = { Withdraw: "danger", "Fight on": "" };
    if ((await question("Withdraw the squadron?", [h("p", {}, withdrawal), h("p", {}, then)], answers)) === "Withdraw")
      await page.withdraw(battle?.game ?? "");
  }
  return h(
    "section",
    { class: "card in-battle", "aria-label": "The battle" },
    h("span", { class: "risk" }, `Mission ${missions.length + 1} is under way`),
    h("h2", {}, battle.title),
    mutedText(`The ${battle.bot} bot commands the enemy. A victory earns a fee of ${battle.fee}.`),
    h(
      "div",
      { class: "row" },
      button("Return to the battle", () => send(() => page.openBattle(battle.game)), { class: "primary" }),
      button("Withdraw the squadron", () => send(withdraw)),
    ),
  );
}
