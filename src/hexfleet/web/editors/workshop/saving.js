// Saving an invention into a set of house rules, without losing anything else that the set holds.

import { question } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { saveItem } from "../../lib/library.js";
import { libraryRoute } from "../rules/sets.js";
import { alike } from "./definition.js";

export const NEW_SET = "My inventions";

/**
 * @param {import("./page.js").Workshop} workshop
 * @param {import("./draft.js").InventionDraft} draft
 * @param {import("./types.js").Described} rule The draft, as the server has read it.
 * @returns {Promise<import("../rules/sets.js").SavedSet | null>} Null if the user thought better of it.
 */
export async function saveInvention(workshop, draft, { key, name, definition }) {
  const { set: id, saved, setName } = draft.state;
  const sent = draft.definition;
  const set = (await workshop.readSets()).find((each) => each.id === id);
  if (id && !set) throw new Error("That set has been deleted. Choose another under “Keep it in”.");
  const rules = { ...set?.body.rules };
  const before = saved?.set === id ? saved : undefined;
  const held = before && rules[before.key];
  if (before && held && before.key !== key) {
    const words = `The set has this as “${held.name}”. If you rename it, ships that have “${held.name}” cannot be played until you refit them.`;
    const answer = await question("A new name", h("p", {}, words), { "Rename it": "", "Keep both": "primary" });
    if (!answer) return null;
    if (answer === "Rename it") delete rules[before.key];
  }
  const expected = before?.key === key ? before.definition : definition;
  if (rules[key] && !alike(rules[key], expected) && !alike(rules[key], definition)) {
    const words = h("p", {}, `“${name}” has been saved into this set somewhere else. Replace it with this one?`);
    if ((await question("Replace", words, { Replace: "danger", Cancel: "" })) !== "Replace") return null;
  }
  const body = { name: setName?.trim() || NEW_SET, ...set?.body, rules: { ...rules, [key]: definition } };
  const item = await saveItem(libraryRoute(workshop.game.id), body, set);
  workshop.noteSaved(item);
  // The server tidies spaces and spellings. Unless it has been edited meanwhile, the draft takes that form.
  const tidy = alike(sent, draft.definition) && { definition };
  draft.change({ ...tidy, set: item.id, saved: { set: item.id, key, definition } });
  return item;
}
