// The player's own ships on a new tour, and the house rules whose inventions they have.

import { inventionsIn } from "../editors/rules/inventions.js";
import { savedSets } from "../editors/rules/sets.js";
import { api } from "../lib/api.js";
import { checkField, mutedText, selectField } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { Latest } from "../lib/replies.js";
import { onReturn } from "../lib/tab-return.js";

/** @typedef {{name: string, points: number, carried: number, fault?: string, item: string, designs: object[]}} Ship */

/** @param {import("../types.js").RulesetCard} ruleset */
export async function ownDesigns({ id: ruleset }) {
  const [element, replies, kept] = [h("div"), new Latest(), Kept.forVisit("own designs")];
  /** @type {{set: string, ships: string[]}} Ids in the library. */
  const choice = kept.read() ?? { set: "", ships: [] };
  /** @type {{sets: import("../editors/rules/sets.js").SavedSet[], ships: Ship[], inventions: object}} */
  let shelf = { sets: [], ships: [], inventions: {} };

  async function look() {
    const [all, saved] = await Promise.all([savedSets(ruleset), api(`/library/${ruleset}/ships`)]);
    const sets = all.filter(({ body }) => Object.keys(inventionsIn(body.rules)).length);
    const inventions = inventionsIn(sets.find(({ id }) => id === choice.set)?.body.rules ?? {});
    const body = { draft: { ruleset, house_rules: { rules: inventions } }, arguments: {} };
    /** @type {{kind: string, ships: [Ship, number][]}[]} */
    const lists = saved.length ? await api("/builder/tasks/fleets", { body }) : [];
    const ships = lists.filter(({ kind }) => kind === "own").flatMap((list) => list.ships.map(([ship]) => ship));
    return { sets, ships, inventions };
  }

  const refresh = () =>
    replies.ask(look, (found) => {
      shelf = found;
      draw();
    });

  /** @param {Ship} ship */
  const isTaken = ({ item, fault }) => !fault && choice.ships.includes(item);

  /** @param {Partial<typeof choice>} change */
  function choose(change) {
    kept.write(Object.assign(choice, change));
    draw();
    if ("set" in change) refresh();
  }

  function draw() {
    const { sets, ships } = shelf;
    const names = { "": "None", ...Object.fromEntries(sets.map(({ id, name }) => [id, name])) };
    const rows = ships.map((ship) => {
      const others = choice.ships.filter((item) => item !== ship.item);
      const tick = (/** @type {boolean} */ on) => choose({ ships: on ? [...others, ship.item] : others });
      const help = ship.fault || `${ship.points + (ship.carried ?? 0)} points`;
      return checkField(ship.name, isTaken(ship), tick, { help, disabled: Boolean(ship.fault), "data-key": ship.item });
    });
    const help = "The tour keeps its own copy. The set's other values do not apply.";
    render(
      element,
      ships.length > 0 &&
        h(
          "details",
          { class: "own-designs" },
          h("summary", { "data-key": "own designs" }, `Your own designs: ${ships.filter(isTaken).length || "none"}`),
          mutedText(
            "The yard sells those that you tick. A ship that has not yet fought can be traded in at its full price.",
          ),
          sets.length > 0 &&
            selectField("Invented rules from", names, choice.set in names ? choice.set : "", (set) => choose({ set }), {
              help,
            }),
          rows,
        ),
    );
  }

  onReturn(() => refresh().catch(() => {}));
  await refresh();
  return {
    element,
    /** As `POST /tours` takes them. */
    async body() {
      await replies.settled();
      const designs = shelf.ships.filter(isTaken).map((ship) => ship.designs);
      return designs.length ? { designs, inventions: shelf.inventions } : {};
    },
  };
}
