// Choosing a set of house rules for a game, a scenario or a run of the lab.

import { button, field } from "../../lib/controls.js";
import { h, render } from "../../lib/dom.js";
import { fileInput } from "../../lib/files.js";
import { Problem } from "../../lib/problems.js";
import { Latest } from "../../lib/replies.js";
import { onReturn } from "../../lib/tab-return.js";
import { changes, readSet, savedSets } from "./sets.js";

/** @typedef {import("./sets.js").RuleSet} RuleSet */

const FILE = "file";
const OFFERED = "offered";
const DELETED = "The set that you chose has been deleted, so none is chosen now.";

/** @param {RuleSet | null | undefined} set Gives the same text for the same values. */
const valuesOf = (set) => JSON.stringify(Object.entries(set?.rules ?? {}).sort(([a], [b]) => (a < b ? -1 : 1)));

/**
 * `?rules=ID` in the page's address chooses a saved set from the start.
 * @param {string} ruleset
 * @param {{onchange?: (chosen: RuleSet | null) => unknown, draft?: import("../../types.js").Draft, copies?: boolean,
 *   label?: string, linkable?: boolean}} [how]
 *   One that `copies` is a scenario's: what is chosen becomes its own copy, which follows the library no further.
 */
export async function houseRulesPicker(
  ruleset,
  { onchange, draft, copies = false, label: title = "House rules", linkable = !copies } = {},
) {
  /** @type {import("./sets.js").SavedSet[]} */
  let saved = await savedSets(ruleset);
  const linked = (linkable && new URLSearchParams(location.search).get("rules")) || "";
  /** @type {{id: string, offered: RuleSet | null}} `offered` came from a file or a scenario, and not the library. */
  const choice = draft?.read() ?? { id: linked, offered: null };
  /** @returns {RuleSet | null} */
  const chosen = () => {
    const item = saved.find(({ id }) => id === choice.id);
    return choice.id === OFFERED ? choice.offered : item ? { ...item.body, name: item.name } : null;
  };
  const element = h("div", { class: "rules-picker" });
  const [problem, listings, readings] = [new Problem(), new Latest(), new Latest()];
  let news = "";

  function draw() {
    const set = chosen();
    const label = `${choice.offered?.name || "House rules"} (${copies ? "this scenario's copy" : "from a file"})`;
    const names = [
      ["", "None"],
      ...saved.map(({ id, name }) => [id, name]),
      ...(choice.offered ? [[OFFERED, label]] : []),
      [FILE, "From a file…"],
    ];
    const pick = () => {
      if (menu.value !== FILE) return choose({ id: menu.value });
      draw();
      file.click();
    };
    /** @type {HTMLSelectElement} */
    const menu = h(
      "select",
      { "data-key": title.toLowerCase(), value: set ? choice.id : "", onchange: pick },
      names.map(([value, name]) => h("option", { value }, name)),
    );
    const file = fileInput(
      read,
      {
        accept: ".toml,.txt",
        hidden: true,
        "aria-label": title === "House rules" ? "House-rules file" : `File of ${title.toLowerCase()}`,
      },
      problem,
    );
    const source = set && saved.find(({ id, name }) => (copies ? name === set.name : id === choice.id));
    const href = `/rules/${ruleset}${source ? `?set=${source.id}` : ""}`;
    const edit = copies ? "Edit the library's set" : "Edit this set";
    const link = h("a", { href, target: "_blank" }, source ? edit : "Make a set");
    const about = set ? `${changes(set.rules)}. ` : "Any rule value can be changed. ";
    const newer = source &&
      valuesOf(source.body) !== valuesOf(set) && [
        `“${source.name}” in the library differs from this copy. `,
        button("Take the library's", () => choose({ id: source.id }), { class: "small" }),
      ];
    render(
      element,
      field(title, menu),
      h("p", {}, h("small", {}, about, link)),
      (newer || news) && h("p", { class: "tip", role: "status" }, newer || news),
      file,
      problem.element,
    );
  }

  /** @param {Partial<typeof choice>} change */
  function show(change) {
    Object.assign(choice, change);
    draft?.write(choice);
    readings.drop();
    problem.clear();
    news = "";
    draw();
  }

  /** @param {RuleSet | null} set */
  const showCopy = (set) => show({ id: set ? OFFERED : "", offered: set });

  /** @param {Partial<typeof choice>} change */
  function choose(change) {
    show(change);
    if (copies) showCopy(chosen());
    onchange?.(chosen());
  }

  /** @param {File[]} files */
  const read = ([file]) =>
    readings.ask(
      () => readSet(ruleset, file),
      (offered) => choose({ id: OFFERED, offered }),
    );

  /** The editor opens in a tab of its own, so that nothing chosen on this page is lost. */
  function lookAgain() {
    if (!(copies || element.isConnected)) return;
    listings.ask(
      () => savedSets(ruleset),
      (sets) => {
        const was = chosen();
        saved = sets;
        const now = chosen();
        const edited = now && valuesOf(was) !== valuesOf(now);
        if (edited) news = `“${now.name}” has been edited, and this page now has its new values.`;
        if (was && !now) problem.show(DELETED);
        draw();
        if (JSON.stringify(was) !== JSON.stringify(now)) onchange?.(now);
      },
    );
  }
  onReturn(lookAgain);
  draw();
  if (choice.id && !chosen()) {
    problem.show(choice.id === linked ? "The set that this link names is not among this game's." : DELETED);
  }
  return {
    element,
    /** Show a scenario's own set as chosen, without calling `onchange`. */
    showCopy,
    /** Once any file that is being read is in. */
    chosen: () => readings.settled().then(chosen),
  };
}
