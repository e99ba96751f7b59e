// The builder's Factions tab: who plays what, and the starting ships.

import { Fields } from "/static/builder/fields.js";
import { button, field, select, stepper } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { titled } from "/static/lib/words.js";
import { emblemIcon, FACTIONS, unitIcon } from "../art.js";

/** @typedef {import("/static/builder/bench.js").Bench} Bench */
/** @typedef {{name: string, factions: string[]}} Seat */
/** @typedef {{unit: string, name: string, cost: number}} Unit */

const EVERYONE = "everyone";

/** @param {Bench} bench */
function seats({ draft }) {
  /** @type {Seat[]} */
  const all = draft.file.seats;
  const names = all.map((_, n) => {
    const drop = () => draft.edit((file) => file.seats.splice(n, 1));
    return h(
      "div",
      { class: "fsw-seat" },
      new Fields(draft, (file) => file.seats[n], `seat ${n}`).text("name", `Seat ${n + 1}`),
      all.length > 2 && button("✕", drop, { class: "quiet", "aria-label": `Remove seat ${n + 1}` }),
    );
  });
  const players = { "-1": "Nobody", ...Object.fromEntries(all.map(({ name }, n) => [`${n}.`, name])) };
  const factions = FACTIONS.map((faction) => {
    const seat = all.findIndex((each) => each.factions.includes(faction));
    /** @param {string} to */
    const hand = (to) =>
      draft.edit((file) => {
        for (const each of /** @type {Seat[]} */ (file.seats))
          each.factions = each.factions.filter((f) => f !== faction);
        file.seats[Number(to)]?.factions.push(faction);
      });
    const menu = select(players, seat < 0 ? "-1" : `${seat}.`, hand, { "data-key": `player ${faction}` });
    return field([emblemIcon(faction), ` ${titled(faction)}, played by`], menu);
  });
  const idle = FACTIONS.find((faction) => all.every((each) => !each.factions.includes(faction)));
  const seat = idle ? { name: titled(idle), factions: [idle] } : { name: `Seat ${all.length + 1}`, factions: [] };
  const add = () => draft.edit((file) => file.seats.push(seat));
  return [
    h("h2", {}, "Seats"),
    ...names,
    all.length < FACTIONS.length && h("p", {}, button("Add a seat", add, { class: "small" })),
    ...factions,
  ];
}

/** @param {Bench} bench */
export function factionsPanel(bench) {
  let owner = EVERYONE;

  function fleet() {
    /** @type {{counts: Record<string, Record<string, number>>, units: Record<string, Unit[]>} | undefined} */
    const fleets = bench.review.figures?.fleets;
    if (!fleets) return [];
    const { units } = fleets;
    const counts = fleets.counts[owner];
    const common = units.imperials.filter(({ unit }) =>
      FACTIONS.every((f) => units[f].some((each) => each.unit === unit)),
    );
    const listed = units[owner] ?? common;
    const key = `start.${owner}`;
    /** @type {(unit: string, count: number) => void} */
    const change = (unit, count) => {
      // Noted here too, so that a second click need not wait for the review.
      counts[unit] = count;
      const names = new Map(Object.values(units).flatMap((list) => list.map((each) => [each.unit, each.name])));
      const written = Object.keys(counts).flatMap((each) =>
        counts[each] ? [`${counts[each]} ${names.get(each)}`] : [],
      );
      bench.draft.edit((file) => (file.rules = { ...file.rules, [key]: written.join(", ") }));
    };
    const housed = bench.draft.file.house_rules?.rules[key] !== undefined;
    const rows = listed.map(({ unit, name }) =>
      h(
        "div",
        { class: "field" },
        h("span", {}, unitIcon(unit, owner === EVERYONE ? "" : owner), ` ${titled(name)}`),
        housed
          ? (counts[unit] ?? 0)
          : stepper(name, counts[unit] ?? 0, { max: unit === "flagship" ? 1 : 30 }, (count) => change(unit, count)),
      ),
    );
    const owners = {
      [EVERYONE]: "Every faction",
      ...Object.fromEntries(FACTIONS.map((f) => [f, `${titled(f)}, as well`])),
    };
    const choose = (/** @type {string} */ to) => {
      owner = to;
      bench.redraw();
    };
    const extras = Object.fromEntries(FACTIONS.map((faction) => [`start.${faction}`, ""]));
    const level = () => bench.draft.edit((file) => (file.rules = { ...file.rules, ...extras }));
    return [
      h("h2", {}, "Starting ships"),
      h(
        "p",
        { class: "muted" },
        housed ? "The house rules set these." : "The players place them when the game begins.",
      ),
      field("For", select(owners, owner, choose, { "data-key": "fleet of" })),
      ...rows,
      button("Give every faction the same", level, { class: "small" }),
    ];
  }
  return () => [...seats(bench), ...fleet()];
}
