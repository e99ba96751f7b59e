// The campaign's part of the new-game page: each empire's navy, the rules for battles, and a moderator.

import { houseRulesPicker } from "/static/editors/rules/picker.js";
import { api, rulesetCard } from "/static/lib/api.js";
import { checkField, flexRow, mutedText } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { Latest } from "/static/lib/replies.js";
import { onReturn } from "/static/lib/tab-return.js";
import { setEmpires } from "./art.js";
import { navyChoice, shelfOf } from "./navy-choice.js";

/**
 * @param {import("/static/types.js").ScenarioCard} scenario
 * @param {import("/static/types.js").Draft} draft
 * @returns {Promise<import("/static/types.js").SetUp>}
 */
export async function setUp(scenario, draft) {
  const { draft: file } = await api("/builder/open", { body: { scenario: scenario.id } });
  /** @type {Map<string, import("./navy-choice.js").Navy>} */
  const usual = new Map(
    file.empires.map((/** @type {any} */ { seat, navy = "", designs = [] }) => [seat, { navy, designs }]),
  );
  setEmpires([...usual.keys()]);
  /** @type {{navies: Record<string, import("./navy-choice.js").Navy>, moderator: boolean, rules?: object}}
   *   Only the navies that differ, and the choice of house rules for battles. */
  const choices = draft.read() ?? { navies: {}, moderator: false };
  const shelves = new Latest();
  const picker = await houseRulesPicker(file.battle_system, {
    label: "Rules for battles",
    linkable: false,
    draft: { read: () => choices.rules ?? null, write: (rules) => Object.assign(choices, { rules }) },
    onchange: () => [draft.write(choices), lookAgain()],
  });
  const readShelf = async () =>
    shelfOf(file.battle_system, { ...file.battle_rules, ...(await picker.chosen())?.rules });
  let [shelf, game] = await Promise.all([readShelf(), rulesetCard(file.battle_system)]);
  const element = h("div", { class: "navies" });
  // The lab shares this form, and its games have only the scenario's seats.
  const offersModerator = location.pathname.startsWith("/new/") && !file.moderator;

  /** @param {() => unknown} change */
  function choose(change) {
    change();
    draft.write(choices);
    draw();
  }

  function draw() {
    const empires = [...usual].map(([seat, own]) =>
      navyChoice(seat, shelf, choices.navies[seat] ?? own, (navy) =>
        choose(() => {
          choices.navies[seat] = navy;
          if (JSON.stringify(navy) === JSON.stringify(own)) delete choices.navies[seat];
        }),
      ),
    );
    const tools = game.pages.map(({ id, title, summary }) =>
      h("a", { class: "button small", href: `/tools/${game.id}/${id}`, target: "_blank", title: summary }, title),
    );
    render(
      element,
      h("h2", {}, "Navies"),
      mutedText(
        `Battles are fought in ${game.title}. Designs that you add to a navy can be built. An empire that is given another navy starts with as many points of its ships.`,
      ),
      picker.element,
      empires,
      flexRow(tools),
      offersModerator &&
        checkField("Add a moderator", choices.moderator, (on) => choose(() => (choices.moderator = on)), {
          help: "A further seat, for a person who sees all and may correct anything.",
        }),
    );
  }

  function lookAgain() {
    /** @param {typeof shelf} found */
    const take = (found) => {
      shelf = found;
      draw();
    };
    return shelves.ask(readShelf, take, () => {});
  }

  // A ship may have been designed in another tab meanwhile.
  onReturn(lookAgain);
  draw();
  return {
    element,
    async extras() {
      const set = await picker.chosen();
      const changed = Object.entries(choices.navies);
      /** @param {"navy" | "designs"} part */
      const bySeat = (part) => Object.fromEntries(changed.map(([seat, navy]) => [seat, navy[part]]));
      return {
        ...(changed.length > 0 && { navies: bySeat("navy"), designs: bySeat("designs") }),
        ...(set && { battle_rules: set.rules }),
        ...(choices.moderator && { moderator: true }),
      };
    },
  };
}
