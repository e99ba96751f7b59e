// Starting a tour: a navy, and a name for the squadron.

import { api, rulesetCard } from "../lib/api.js";
import { bullets, field } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { holdTour } from "../lib/my-tours.js";
import { Problem } from "../lib/problems.js";
import { create, leave, send } from "../lib/sending.js";
import { pageFrame } from "../pages/frame.js";
import { loadArt, shipPicture } from "./art.js";
import { gameLinks } from "./game-links.js";
import { ownDesigns } from "./own-designs.js";
import { route } from "./route.js";

const NAMES = ["The Long Watch", "The Grey Lancers", "The Night Errand", "The Iron Larks", "The Far Pickets"];

/** @param {string[]} path */
export async function show([id]) {
  /** @type {import("./types.js").MissionsCard} */
  const card = await api(`/rulesets/${encodeURIComponent(id)}/missions`);
  const ruleset = await rulesetCard(id);
  const [emblem, games] = await Promise.all([loadArt(ruleset.id), gameLinks("tour", ruleset.id)]);
  const draft = Kept.forVisit("tour");
  const choice = draft.read() ?? { navy: card.navies[0].id, name: NAMES[Math.floor(Math.random() * NAMES.length)] };
  const choose = (/** @type {object} */ changes) => draft.write(Object.assign(choice, changes));
  const problem = new Problem();
  choose({});
  const own = await ownDesigns(ruleset);

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    send(async () => {
      const made = await create("/tours", { ruleset: ruleset.id, ...choice, ...(await own.body()) });
      holdTour(made.id, made.token);
      leave(`/tours/${made.id}`);
    }, problem);
  }

  const navies = card.navies.map(({ id: navy, title, about, designs }) =>
    h(
      "label",
      { class: "card navy" },
      h("input", { type: "radio", name: "navy", checked: navy === choice.navy, onchange: () => choose({ navy }) }),
      h("b", {}, title),
      h("span", { class: "navy-ships" }, ...designs.map(({ look }) => shipPicture(emblem, look, 0))),
      h("small", {}, about),
    ),
  );
  const name = h("input", { type: "text", required: true, maxlength: 40, value: choice.name });
  name.addEventListener("input", () => choose({ name: name.value }));
  const lead =
    `Take one squadron through ${card.tour_ladder.length} missions. You start with ${card.tour_points} points of ` +
    "ships. Damage, losses and prizes carry over, and the enemy's commanders get better.";
  pageFrame("A new tour", { ruleset }).append(
    h("h1", {}, "A new tour"),
    games,
    h("p", { class: "lead" }, lead),
    route({ ladder: card.tour_ladder, missions: [], ending: "" }),
    problem.watch(
      h(
        "form",
        { class: "new-tour", onsubmit: submit },
        h("fieldset", {}, h("legend", {}, "Your navy"), h("div", { class: "navies" }, navies)),
        h(
          "div",
          { class: "card" },
          field("The squadron's name", name),
          own.element,
          h("div", { class: "actions" }, problem.element, h("button", { class: "button primary" }, "Begin the tour")),
        ),
      ),
    ),
    h("section", { class: "tour-rules" }, h("h2", {}, "How a tour works"), bullets(card.tour_rules)),
  );
}
