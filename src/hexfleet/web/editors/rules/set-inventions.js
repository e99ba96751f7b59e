// The house-rules page's list of a set's inventions. They are edited in the workshop.

import { api } from "../../lib/api.js";
import { button, flexRow, mutedText } from "../../lib/controls.js";
import { h, render } from "../../lib/dom.js";
import { Latest } from "../../lib/replies.js";
import { inventionKeys, inventionList, workshopRoute } from "./inventions.js";

/**
 * @param {import("./draft.js").RulesDraft} draft
 * @param {(key: string) => unknown} toWorkshop Saves the set, and opens that invention or, with no key, a new one.
 */
export function setInventions(draft, toWorkshop) {
  const element = h("section", { class: "card set-inventions", "aria-label": "Inventions" });
  const replies = new Latest({ delay: 100 });
  /** @type {import("./inventions.js").Described[]} */
  let described = [];
  let asked = "";

  function draw() {
    // One that the server cannot read in this set is still listed, so that it can be removed.
    const all = inventionKeys(draft.rules).map((key) => {
      const bare = { key, name: draft.rules[key].name ?? key, kind_title: "", notes: "", words: [], chart: [] };
      return described.find((each) => each.key === key) ?? /** @type {any} */ (bare);
    });
    /** @param {import("./inventions.js").Described} rule */
    const tools = ({ key, name }) =>
      flexRow(
        button("Edit", () => toWorkshop(key), { class: "small", "aria-label": `Edit ${name}` }),
        button("Remove", () => draft.set(key), { class: "small danger", "aria-label": `Remove ${name}` }),
      );
    render(
      element,
      h("h2", {}, "Inventions"),
      inventionList(all, { tools }) || mutedText("A set can also hold new rules, which are made in the rule workshop."),
      button("Invent a rule for this set", () => toWorkshop(""), { class: "small" }),
    );
  }

  function update() {
    draw();
    const now = JSON.stringify(draft.rules);
    if (now === asked || !inventionKeys(draft.rules).length) return;
    asked = now;
    /** @param {typeof described} all */
    const take = (all) => {
      described = all;
      draw();
    };
    // The page's own check says what is wrong with a set that is refused.
    replies.ask(
      () => api(`${workshopRoute(draft.ruleset)}/describe`, { body: { rules: draft.rules } }),
      take,
      () => take([]),
    );
  }
  draft.addEventListener("change", update);
  return { element, update };
}
