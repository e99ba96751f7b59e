// What the legend says of the map, apart from its marks and courses.

import { svg } from "/static/lib/dom.js";
import { noteForms } from "/static/stars/badges.js";
import { sample, sampleLine } from "/static/stars/shapes.js";
import { silhouette, tone, world } from "./art.js";
import { holdingRings } from "./chart.js";

const LANES = { major: "Major lane", minor: "Minor lane", restricted: "Restricted lane" };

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
    { words: "Homeworld", swatch: sample("", holdingRings(10, seat, true)), radius: 24 },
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
    systems.some(({ terrain }) => terrain === "asteroids") && {
      words: "Asteroids",
      swatch: world({ kind: "dead", terrain: "asteroids" }),
      radius: 35,
    },
    systems.some(({ destroyed }) => destroyed) && {
      words: "Destroyed",
      swatch: world({ kind: "garden", destroyed: true }),
    },
    ...Object.entries(LANES)
      .filter(([kind]) => board.lanes.some((/** @type {{kind: string}} */ lane) => lane.kind === kind))
      .map(([kind, words]) => ({ words, swatch: sampleLine(`lane ${kind}`), radius: 20 })),
    known.supply.size > 0 && { words: "Your supply", swatch: sampleLine(`supply ${tone(seat)}`), radius: 40 },
  ];
}
