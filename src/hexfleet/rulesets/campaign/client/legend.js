// What the legend says of the map, apart from its marks and courses.

import { svg } from "/static/lib/dom.js";
import { titled } from "/static/lib/words.js";
import { noteForms } from "/static/stars/badges.js";
import { sample, sampleLine } from "/static/stars/shapes.js";
import { silhouette, tone, WORLDS, world } from "./art.js";
import { holdingRings } from "./chart.js";

const LANES = { major: "Major lane", minor: "Minor lane", restricted: "Restricted lane" };

/** @param {string} seat */
const homeEntry = (seat) => ({ words: "Homeworld", swatch: sample("", holdingRings(10, seat, true)), radius: 24 });

/** @param {{terrain?: string}[]} systems */
const asteroidsEntry = (systems) =>
  systems.some(({ terrain }) => terrain === "asteroids") && {
    words: "Asteroids",
    swatch: world({ kind: "dead", terrain: "asteroids" }),
    radius: 35,
  };

/** @param {{kind?: string}[]} lanes */
const laneEntries = (lanes) =>
  Object.entries(LANES)
    .filter(([kind]) => lanes.some((lane) => (lane.kind ?? "minor") === kind))
    .map(([kind, words]) => ({ words, swatch: sampleLine(`lane ${kind}`), radius: 20 }));

/** @param {import("/static/editors/builder/draft.js").File} file The builder's draft. */
export function draftLegend({ systems, lanes, empires }) {
  const seat = empires[0]?.seat;
  // A home is told by its rings.
  const kinds = Object.keys(WORLDS).filter(
    (kind) => kind !== "homeworld" && systems.some((/** @type {any} */ each) => (each.kind ?? "barren") === kind),
  );
  return [
    seat && homeEntry(seat),
    seat && { words: "Colony", swatch: sample("", holdingRings(13, seat)), radius: 24 },
    ...kinds.map((kind) => ({ words: titled(kind), swatch: world({ kind }) })),
    asteroidsEntry(systems),
    ...laneEntries(lanes),
  ];
}

/** @param {import("./knowledge.js").Knowledge} known */
export function mapLegend(known) {
  const { board } = known;
  const seat = known.empire ? known.seat : board.seats[0];
  const names = [...known.systems.keys()];
  const [systems, forces] = [names.map((name) => known.system(name)), names.flatMap((name) => known.forcesAt(name))];
  const unseen = names.filter((name) => !known.intel(name).current);
  const designs = forces.map((each) => known.design(each));
  // Warships are told apart on their cards. These are the pictures that a newcomer would not take for one.
  const others = designs.filter(({ civilian, figures }) => civilian || figures.is_base);
  const kinds = new Map(others.map((design) => [design.civilian ? design.name : "Base", design]));
  return [
    {
      words: "Population",
      swatch: sample("", holdingRings(13, seat), svg("text", { class: "figure", y: 7 }, 4)),
      radius: 23,
    },
    homeEntry(seat),
    unseen.length > 0 && {
      words: "Out of sight",
      swatch: sample("fogged", world({ kind: "dead" }), holdingRings(17, seat)),
      radius: 27,
    },
    unseen.some((name) => known.scan(name) || known.intel(name).contacts.length) && {
      words: "Turn last seen",
      swatch: noteForms("T3", "scan")[0].draw(),
      radius: 15,
    },
    ...[...kinds].map(([words, design]) => ({ words, swatch: silhouette(design, seat), radius: 18 })),
    asteroidsEntry(systems),
    systems.some(({ destroyed }) => destroyed) && {
      words: "Destroyed",
      swatch: world({ kind: "garden", destroyed: true }),
    },
    ...laneEntries(board.lanes),
    known.supply.size > 0 && { words: "Your supply", swatch: sampleLine(`supply ${tone(seat)}`), radius: 40 },
  ];
}
