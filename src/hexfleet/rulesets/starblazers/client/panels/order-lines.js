// How a form of orders is shown: a list for each line, a summary for each unit, and the odds of its fire.

import { distance, label } from "/static/hex/hexes.js";
import { field, histogram, mutedText, select } from "/static/lib/controls.js";
import { classes, h } from "/static/lib/dom.js";
import { counted, percent } from "/static/lib/words.js";

/** @typedef {import("../battle.js").StarBlazersBattle} Battle */
/** @typedef {import("./order-form.js").Line} Line */
/** @typedef {import("./order-form.js").Option} Option */
/** @typedef {import("./orders.js").OrdersPanel} OrdersPanel */

/** @param {Option} option */
const words = ({ label, chance, mean }) =>
  `${label}${chance ? `: ${chance}%` : ""}${mean ? `, mean ${mean.toFixed(1)}` : ""}`;

/** @type {(battle: Battle, line: Line) => string} */
export function lineTitle(battle, line) {
  const { type, weapon } = battle.fixed.squadrons[line.unit] ?? {};
  return line.slot === "launch" ? `${type} ${line.unit.split("-")[1]}${weapon ? ` (${weapon})` : ""}` : line.label;
}

/** @type {(panel: OrdersPanel, line: Line) => string[]} What there is to say of the option that a line has. */
function notes({ battle, form }, line) {
  const { option, to } = form.chosen.get(line) ?? {};
  if (!option) return [];
  const far = to && line.slot === "flight" ? `, ${counted(distance(battle.where(line.unit), to), "hex", "hexes")}` : "";
  const place = option.reach && (to ? `To ${label(to)}${far}.` : "It needs a hex.");
  return [place, option.help].flatMap((text) => text || []);
}

/** @type {(panel: OrdersPanel, line: Line) => HTMLElement} */
function control(panel, line) {
  const { battle, form, firing } = panel;
  const option = form.chosen.get(line)?.option;
  const nothing = line.required ? "Choose…" : firing ? "Hold fire" : "No order";
  const list = select(
    { none: nothing, ...Object.fromEntries(line.options.map((each, n) => [`o${n}`, words(each)])) },
    option ? `o${line.options.indexOf(option)}` : "none",
    (key) => panel.choose(line, line.options[Number(key.slice(1))]),
    { "data-key": `${line.unit} ${line.slot}`, class: classes(!option && "idle"), disabled: panel.waiting },
  );
  const title = `${panel.stage === "pick" ? `${battle.name(line.unit)}: ` : ""}${lineTitle(battle, line)}`;
  return field(title, list, firing ? "" : notes(panel, line).join(" "));
}

/** @type {(panel: OrdersPanel, lines: Line[]) => HTMLElement} Weapons take a row each, and share their notes. */
export function lineControls(panel, lines) {
  /** @type {Map<string, string[]>} Each note, and the weapons that it is about. */
  const shared = new Map();
  for (const line of panel.firing ? lines : [])
    for (const note of notes(panel, line)) shared.set(note, [...(shared.get(note) ?? []), line.label.split(" (")[0]]);
  return h(
    "div",
    { class: classes("sb-lines", panel.firing && "sb-weapons weapon-list") },
    lines.map((line) => control(panel, line)),
    [...shared].map(([note, weapons]) => h("small", {}, `${weapons.join(", ")}: ${note}`)),
  );
}

/** @type {(battle: Battle, given: [Line, {option: Option}][]) => string[]} Ordinary weapons are counted by target. */
function fireInBrief(battle, given) {
  const aims = given.map(([{ slot }, { option }]) => {
    if (option.do === "defend") return "in defence";
    const ordinary = !slot.startsWith("special") && option.chance && option.target;
    return ordinary ? `at ${battle.name(ordinary)}` : "";
  });
  /** @param {string} aim Only the first count says what is counted. */
  const count = (aim) => {
    const weapons = aims.filter((each) => each === aim).length;
    return aim === aims.find(Boolean) ? counted(weapons, "weapon") : weapons;
  };
  return given.map(([, { option }], n) => (aims[n] ? `${count(aims[n])} ${aims[n]}` : option.label));
}

/** @param {OrdersPanel} panel */
export function summary({ battle, form, owners, owner, firing }) {
  const items = owners.map((id) => {
    const given = [...form.chosen].filter(([line]) => owner(line) === id);
    const said = firing
      ? fireInBrief(battle, given)
      : given.map(([, { option, to }]) =>
          to ? `${option.label.replace(" to a hex", "")} to ${label(to)}` : option.label,
        );
    return h("li", {}, h("b", {}, battle.name(id)), `: ${[...new Set(said)].join(firing ? ", " : "; ") || "no order"}`);
  });
  return h("ul", { class: "sb-summary" }, items);
}

/** @type {(panel: OrdersPanel, lines: Line[]) => HTMLElement | false} A carrier's limit, if it has more to launch. */
export function deckLimit({ decision }, lines) {
  const launches = lines.filter(({ slot }) => slot === "launch");
  const limit = decision.limits?.[Object.keys(launches[0]?.options[0].uses ?? {})[0]];
  return launches.length > limit?.most && mutedText(limit.refusal);
}

/**
 * @param {Battle} battle
 * @param {{target: string, damage: Parameters<typeof histogram>[1], kill: number, note: string}[]} answers
 */
export function odds(battle, answers) {
  const own = (/** @type {string} */ id) => (battle.unit(id).seat === battle.seat ? "your own " : "");
  return [
    answers.map(({ target, damage, kill, note }) =>
      h(
        "div",
        {},
        histogram(`Hull lost by ${own(target)}${battle.name(target)}`, damage),
        h("small", { class: "muted" }, `${percent(kill)} to lose it all. ${note}`),
      ),
    ),
    answers.length > 0 && mutedText("The odds leave out the enemy's orders, critical hits and fusion reactions."),
  ];
}
