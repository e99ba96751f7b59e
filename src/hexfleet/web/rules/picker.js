// Choosing a set of house rules for a game, a scenario or a run of the lab.

import { field } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { changes, readSet, savedSets } from "./sets.js";

/** @typedef {import("./sets.js").RuleSet} RuleSet */

const FILE = "file";
const OFFERED = "offered";

/**
 * `?rules=ID` in the page's address chooses a saved set from the start.
 * @param {string} ruleset
 * @param {(chosen: RuleSet | null) => unknown} [onchange]
 */
export async function houseRulesPicker(ruleset, onchange = () => {}) {
  /** @type {Map<string, RuleSet>} */
  const sets = new Map();
  let id = new URLSearchParams(location.search).get("rules") ?? "";
  const chosen = () => sets.get(id) ?? null;
  const menu = h("select", { "data-key": "house rules" });
  const file = h("input", { type: "file", accept: ".toml,.txt", hidden: true, "aria-label": "House-rules file" });
  const about = h("small");
  const problem = h("p", { class: "problem", role: "alert" });

  function draw() {
    const options = [...sets].map(([value, set]) => h("option", { value }, set.name));
    render(menu, h("option", { value: "" }, "None"), options, h("option", { value: FILE }, "From a file…"));
    menu.value = sets.has(id) ? id : "";
    const set = chosen();
    const saved = set && id !== OFFERED;
    const href = `/rules/${ruleset}${saved ? `?set=${id}` : ""}`;
    const link = h("a", { href, target: "_blank" }, saved ? "Edit this set" : "Make a set");
    render(about, set ? `${changes(Object.keys(set.rules).length)}. ` : "Any rule value can be changed. ", link);
  }

  /** @param {string} to */
  function choose(to) {
    id = to;
    problem.textContent = "";
    draw();
    onchange(chosen());
  }

  /** @param {RuleSet} set */
  function offer(set) {
    sets.set(OFFERED, set);
    choose(OFFERED);
  }

  async function load() {
    const before = JSON.stringify([...sets]);
    const was = JSON.stringify(chosen());
    const saved = await savedSets(ruleset);
    for (const key of sets.keys()) if (key !== OFFERED && !saved.some((item) => item.id === key)) sets.delete(key);
    for (const item of saved) sets.set(item.id, item.body);
    if (before !== JSON.stringify([...sets])) draw();
    return was !== JSON.stringify(chosen());
  }

  menu.addEventListener("change", () => {
    if (menu.value !== FILE) return choose(menu.value);
    draw();
    file.click();
  });
  file.addEventListener("change", async () => {
    const [picked] = file.files ?? [];
    try {
      if (picked) offer(await readSet(ruleset, picked));
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
    file.value = "";
  });
  const element = h("div", { class: "rules-picker" }, field("House rules", menu), h("p", {}, about), file, problem);
  // The editor opens in a tab of its own, so that nothing chosen on this page is lost.
  document.addEventListener("visibilitychange", async () => {
    if (!document.hidden && element.isConnected && (await load())) onchange(chosen());
  });
  draw();
  await load();
  if (id && !chosen()) problem.textContent = "The set that this link names is not among this game's.";
  return { element, chosen, offer, rules: () => chosen()?.rules ?? {} };
}
