// The pieces that the panels and the sheet share: a system's facts, a ship's record, a class, and the report.

import { button, cite, mutedText } from "/static/lib/controls.js";
import { classes, h } from "/static/lib/dom.js";
import { counted, titled } from "/static/lib/words.js";
import { seatBadge, unitIcon, worldIcon } from "./art.js";
import { dated } from "./knowledge.js";

/** @typedef {import("./knowledge.js").Knowledge} Knowledge */
/** @typedef {import("/static/lib/dom.js").Child} Child */

/** @type {(title: Child, ...content: Child[]) => HTMLElement} */
export const section = (title, ...content) => h("section", { class: "part" }, h("h3", {}, title), content);

/** @type {(picture: Child, title: Child, note: Child, ...controls: Child[]) => HTMLElement} */
export const entry = (picture, title, note, ...controls) =>
  h("div", { class: "entry" }, picture, h("span", {}, h("b", {}, title), note && h("small", {}, note)), controls);

/** @param {Record<string, string | number | false | undefined>} values Those that are false or undefined are left out. */
export function figures(values) {
  const given = Object.entries(values).filter(([, value]) => value !== false && value !== undefined);
  return h(
    "dl",
    { class: "figures" },
    given.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
  );
}

/** @type {(name: string, choices: Record<string, Child>, chosen: string, choose: (key: string) => unknown) => HTMLElement} */
export function options(name, choices, chosen, choose) {
  const buttons = Object.entries(choices).map(([key, label]) =>
    button(label, () => choose(key), { class: "small", "aria-pressed": key === chosen, "data-key": `${name} ${key}` }),
  );
  return h("div", { class: "chips", role: "group", "aria-label": name }, buttons);
}

/** @param {any} design */
export const combatWords = ({ figures: { dv, anti_ship: ship = 0, anti_fighter: fighter = 0 }, traits = [] }) =>
  [`DV ${dv} · AS ${ship} · AF ${fighter}`, ...traits].join(" · ");

/** @param {any} design */
export const upkeepWords = ({ upkeep, upkeep_units: units }) =>
  `Upkeep ${upkeep}${units > 1 ? ` per ${units} ships` : " each"}`;

/** @param {(rule: string) => void} showRule What the letters beside a class stand for. */
export const combatLegend = (showRule) =>
  h(
    "p",
    { class: "muted legend" },
    h(
      "span",
      {},
      "DV is the hits that cripple a ship. AS is its fire at ships, and AF at fighters. BS is the flights that it carries.",
    ),
    cite(() => showRule("quick-combat"), "Rule: quick-combat"),
  );

/** @param {string} relation */
export const relationName = (relation) => relation[0].toUpperCase() + relation.slice(1);

/** @param {{kind: string, terrain?: string, destroyed: boolean}} system */
export const worldKind = ({ kind, terrain, destroyed }) =>
  `${destroyed ? "Destroyed" : titled(kind)}${terrain === "asteroids" ? ", among asteroids" : ""}`;

/** @type {(known: Knowledge, name: string) => Child} */
export function systemFacts(known, name) {
  const [system, intel, colony] = [known.system(name), known.intel(name), known.colonies.get(name)];
  const supplied = known.supply.has(name);
  /** @type {(words: string, bad?: boolean) => HTMLElement} */
  const flag = (words, bad) => h("span", { class: classes("badge", bad && "bad") }, words);
  return [
    h(
      "header",
      { class: "system-head" },
      worldIcon(system),
      h(
        "div",
        {},
        h("h2", {}, name),
        h("small", {}, worldKind(system), " · "),
        intel.owner ? h("small", {}, seatBadge(intel.owner), " ", intel.owner) : h("small", {}, "No colony known"),
      ),
    ),
    h(
      "div",
      { class: "row" },
      !colony && flag(dated(intel)),
      known.empire && flag(supplied ? "In supply" : "Out of supply", !supplied),
      colony?.blockaded && flag("Blockaded", true),
      colony && known.view.unrest.includes(name) && flag("In unrest", true),
      Object.entries(intel.invaders ?? {}).map(([seat, troops]) =>
        flag(`${counted(troops, "invader")} of ${seat}`, true),
      ),
    ),
    intel.owner && intel.population !== undefined
      ? figures({
          Output: colony && known.view.outputs[name],
          Population: `${intel.population}/${system.capacity}`,
          RAW: system.raw,
          Forts: intel.fortification ?? 0,
          Troops: intel.troops ?? 0,
          Morale: colony?.morale,
        })
      : !system.destroyed && [
          figures({ RAW: system.raw, Capacity: system.capacity, "First settlers": system.settlers }),
          mutedText(
            "A colony's output is its Population times RAW. It starts with the first settlers, and can grow to Capacity.",
          ),
        ],
  ];
}

/**
 * @param {Knowledge} known
 * @param {import("./knowledge.js").Contact[]} contacts
 * @param {string} [named] The empire that a heading over them has named already.
 */
export const contactRows = (known, contacts, named) =>
  contacts.map((contact) => {
    const { seat, design, count, crippled } = contact;
    const title = `${count} ${crippled ? "crippled " : ""}${design}`;
    const about = [seat !== named && seat, combatWords(known.design(contact))].filter(Boolean).join(" · ");
    return entry(unitIcon(known.design(contact), seat), title, about);
  });

/** @type {(known: Knowledge, name: string) => Child} Others' units at a system, as they were last seen or scanned. */
export function sightings(known, name) {
  const intel = known.intel(name);
  const scan = !intel.current && Boolean(intel.scanned);
  return (
    (intel.contacts.length > 0 || scan) &&
    section(
      intel.current ? "Other forces" : intel.contacts.length ? `Forces seen in turn ${intel.turn}` : "Scan",
      contactRows(known, intel.contacts),
      scan && mutedText(`A scan in turn ${intel.scanned} counted ${counted(intel.counted ?? 0, "foreign unit")}.`),
    )
  );
}

/** @param {any} unit */
export function conditionWords({ crippled, hurt, troops, unsupplied }) {
  const states = [
    crippled && "crippled",
    hurt > 0 && `${Math.round(100 * hurt)}% damaged`,
    troops > 0 && counted(troops, "troop"),
    unsupplied > 0 && "out of supply",
  ];
  return states.filter(Boolean).join(", ");
}

/** @param {any} unit */
export const hullBar = ({ hurt = 0, crippled }) =>
  h(
    "span",
    { class: classes("hull", hurt > 0 && "hurt", crippled && "crippled") },
    h("i", { style: { width: `${100 - 100 * hurt}%` } }),
  );

/**
 * A ship, which unfolds to its damage and its history.
 * @param {Knowledge} known
 * @param {any} unit
 * @param {{name?: string, note?: string, controls?: Child}} [more]
 */
export function shipRecord(known, unit, { name = unit.name, note = "", controls } = {}) {
  const design = known.design(unit);
  /** @param {Record<string, number>} [counts] */
  const listed = (counts = {}) =>
    Object.entries(counts).map(([what, count]) => `${count} × ${what.replaceAll("_", " ")}`);
  const [damage, flights] = [listed(unit.damage), listed(unit.flights)];
  const about = [unit.design, conditionWords(unit), note].filter(Boolean).join(" · ");
  return h(
    "details",
    { class: "ship", "data-key": `ship ${unit.id}` },
    h("summary", { "data-key": `record ${unit.id}` }, entry(unitIcon(design, unit.seat), name, about, hullBar(unit))),
    h("p", {}, combatWords(design)),
    flights.length > 0 && h("p", {}, `Flights: ${flights.join(", ")}.`),
    damage.length > 0 && h("p", {}, `Boxes lost: ${damage.join(", ")}.`),
    unit.battles > 0 && h("p", {}, `${counted(unit.battles, "battle")}, ${counted(unit.kills ?? 0, "kill")}.`),
    unit.history?.length > 0 &&
      h(
        "ol",
        { class: "history" },
        unit.history.map((/** @type {string} */ line) => h("li", {}, line)),
      ),
    controls,
  );
}

/** @type {[string, string[]][]} The report's headings, each with its kinds of event. The last takes all others. */
const HEADINGS = [
  [
    "Needs your attention",
    ["order-refused", "task-failed", "out-of-supply", "blockade-changed", "unrest-changed", "corrected"],
  ],
  [
    "The war",
    [
      "fought",
      "withdrew",
      "abandoned",
      "bombarded",
      "world-destroyed",
      "landed",
      "ground-fought",
      "captured",
      "empire-fell",
    ],
  ],
  ["Diplomacy", ["offered", "relation-changed", "shunned"]],
  ["Intelligence", ["sighted", "scanned", "design-met"]],
  ["Your empire", []],
];

/** @param {string} text A battle's report is long, so it leads with the result, and each sentence has a line. */
function battleLines(text) {
  const sentences = text.split(/(?<=\.) (?=\p{Lu})/u);
  const result = sentences.findLast((sentence) => sentence.endsWith(" holds the field."));
  const rest = sentences.filter((sentence) => sentence !== result);
  return [result && h("b", {}, `${result} `), rest.map((each) => h("span", { class: "battle-line" }, `${each} `))];
}

/**
 * @param {{text: string, rule: string, kind: string, system?: string}[]} lines
 * @param {(system: string) => unknown} show
 * @param {(rule: string) => void} showRule
 */
export function report(lines, show, showRule) {
  const listed = HEADINGS.flatMap(([, kinds]) => kinds);
  return HEADINGS.map(([heading, kinds], rank) => {
    const rows = lines
      .filter(({ kind }) => (kinds.length ? kinds.includes(kind) : !listed.includes(kind)))
      .map(({ text, rule, kind, system }, n) =>
        h(
          "li",
          {},
          h("span", {}, kind === "fought" ? battleLines(text) : text),
          system &&
            button("◎", () => show(system), {
              class: "quiet cite",
              "aria-label": `Show ${system}`,
              "data-key": `show ${n}`,
            }),
          cite(() => showRule(rule), `Rule: ${rule}`),
        ),
      );
    return rows.length > 0 && section(heading, h("ul", { class: `news rank-${rank}` }, rows));
  });
}
