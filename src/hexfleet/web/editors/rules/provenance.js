// What the editor says of where rule values come from.

import { h } from "../../lib/dom.js";
import { PROVENANCE, shown } from "./values.js";

/** @param {string} provenance */
export const provenanceMark = (provenance) => h("span", { class: `origin ${provenance}` }, PROVENANCE[provenance]);

/**
 * Where a value comes from, and what it does.
 * @param {import("./values.js").Entry} entry
 */
export function aboutValue({ rule, sentence }) {
  const said = sentence && [sentence[0], h("mark", {}, shown(rule.value, rule)), sentence[1]];
  return [
    (rule.help || said) && h("p", {}, rule.help || said),
    h("small", {}, provenanceMark(rule.provenance), rule.source && ` ${rule.source} `, h("code", {}, rule.key)),
  ];
}

/** @param {import("./values.js").Rule[]} rules Gives a line for each provenance among them, with its first sources. */
export function sourcesOf(rules) {
  return Object.keys(PROVENANCE).map((provenance) => {
    const these = rules.filter((rule) => rule.provenance === provenance);
    const sources = [...new Set(these.flatMap((rule) => rule.source || []))];
    const text = sources.slice(0, 3).join("; ") + (sources.length > 3 ? "; and others" : "");
    return these.length > 0 && h("small", {}, provenanceMark(provenance), ` ${text} `);
  });
}
