// Star Blazers' part of the scenario builder.

import { terrainLegend } from "/static/battle/terrain-legend.js";
import { Fields } from "/static/editors/builder/fields.js";
import { hexBuilder } from "/static/editors/builder/hex-editor.js";
import { COMPASS, discBrush, fillBrush } from "/static/editors/builder/hex-model.js";
import { centre, disc, distinct, label, labelled, PITCH, same } from "/static/hex/hexes.js";
import { button, mutedText } from "/static/lib/controls.js";
import { h, svg } from "/static/lib/dom.js";
import { silhouette } from "./art.js";
import { mapLegend, minesEntry } from "./legend.js";
import { minefield, scenery } from "./scenery.js";

/** @typedef {import("/static/editors/builder/draft.js").File} File */
/** @typedef {import("/static/editors/builder/draft.js").Draft} Draft */

const MINES = { orbital: "Orbital", stealth: "Stealth", barrier: "Barrier" };
const CRUISING_SPEED = 4;

/** @param {File} file */
const map = (file) => file.map;

/** @type {(file: File) => {mines: any, side: number, number: number}[]} */
const minefields = (file) =>
  /** @type {{mines?: any[]}[]} */ (file.sides).flatMap(({ mines = [] }, side) =>
    mines.map((each, number) => ({ mines: each, side, number })),
  );

/** @type {import("/static/editors/builder/hex-model.js").Brush[]} */
const BRUSHES = [
  fillBrush("Asteroids", "A hazard to the ships that enter them.", map, "asteroids"),
  discBrush("Dust", "A ship that stops in it may lose its radar.", map, "dust", 8),
  {
    ...{ name: "Mines", help: "With a radius, dice place each field when the game starts.", largest: 10, sided: true },
    paint(file, [hex], { size, side }) {
      const laid = { kind: "orbital", at: label(hex), factors: 3, radius: size, fields: size + 1 };
      file.sides[side].mines = [...(file.sides[side].mines ?? []), laid];
    },
    erase(file, hex) {
      for (const side of file.sides)
        side.mines = side.mines?.filter((/** @type {any} */ m) => !same(labelled(m.at), hex));
    },
  },
  {
    ...{ name: "Zone", help: "The one place to hold, or to bring a convoy to.", largest: 12, size: 3 },
    paint: (file, [hex], { size }) =>
      (file.zone = { name: "the zone", points: 0, ...file.zone, at: label(hex), radius: size }),
    erase(file, hex) {
      if (file.zone?.at === label(hex)) file.zone = undefined;
    },
  },
];

/** @type {(middle: {x: number, y: number}, r: number, side: number) => SVGElement} The circle that dice place a field in. */
const scatter = ({ x, y }, r, side) =>
  svg("circle", { class: `sb-mine unseen side-${side}`, cx: x, cy: y, r, "fill-opacity": 0 });

/** @param {File} file */
function ground(file) {
  /** @type {{asteroids?: string[], dust?: any[]}} */
  const { asteroids = [], dust = [] } = file.map;
  const clouds = distinct(dust.flatMap(({ at, radius = 0 }) => disc(labelled(at), radius)));
  const zone = file.zone && { ...file.zone, at: labelled(file.zone.at) };
  const mines = minefields(file).flatMap(({ mines: { at, radius, ...rest }, side }) => {
    const reach = radius ? [scatter(centre(labelled(at)), (radius + 0.5) * PITCH, side)] : [];
    return [...reach, minefield({ ...rest, at: labelled(at), known: true }, side)];
  });
  return [...scenery({ asteroids: asteroids.map(labelled), dust: clouds, zone }), ...mines];
}

/** @param {File} file */
const groundLegend = (file) => [
  ...terrainLegend({ asteroids: file.map.asteroids?.map(labelled) }),
  ...mapLegend({ zone: file.zone, dust: file.map.dust ?? [] }),
  ...minefields(file).flatMap(({ mines, side }) => [
    minesEntry({ ...mines, known: true }, side),
    mines.radius > 0 && { words: "Where the mines may fall", swatch: scatter({ x: 0, y: 0 }, 26, side) },
  ]),
];

/** @param {Draft} draft */
function mineCards(draft) {
  return minefields(draft.file).map(({ mines, side, number }) => {
    const fields = new Fields(draft, (file) => file.sides[side].mines[number], `mines ${side}:${number}`);
    const title = `${draft.file.sides[side].seat} mines at ${mines.at}`;
    const lift = () => draft.edit((file) => file.sides[side].mines.splice(number, 1));
    return h(
      "section",
      { class: `builder-side side-${side}`, "aria-label": title },
      h("h2", {}, title, " ", button("✕", lift, { class: "quiet small", "aria-label": `Remove ${title}` })),
      fields.choice("kind", "Kind", MINES),
      fields.number("factors", "Strength", { min: 1, max: 20 }),
      mines.radius > 0 && fields.number("fields", "Fields", { min: 1, max: 40 }),
    );
  });
}

/** @param {Draft} draft */
function objective(draft) {
  const zone = new Fields(draft, (file) => file.zone, "zone");
  return [
    new Fields(draft).text("objective", "The objective", {
      most: 500,
      rows: 3,
      help: "The story, which the players read at the table. The game states the figures itself.",
    }),
    ...(draft.file.zone
      ? [
          zone.text("name", "The zone is called", { required: true }),
          zone.number("points", "Points for holding it", {
            usual: 0,
            help: "Each turn, to the side with more hull in it.",
          }),
        ]
      : [mutedText("To fight over a place, put a zone on the map.")]),
  ];
}

/** @param {import("/static/editors/builder/shell.js").BuilderShell} builder */
export const mount = (builder) =>
  hexBuilder(builder, {
    keys: { sides: "sides", at: "at", designs: "designs" },
    facing: COMPASS,
    size: { min: 10, max: 99, table: map, keys: ["columns", "rows"] },
    counter: (look) => ({ shape: silhouette(look) }),
    scenery: ground,
    legend: groundLegend,
    blocked: (file) => (file.map.asteroids ?? []).map(labelled),
    brushes: BRUSHES,
    launch: ({ prf }, { ships }) => ({ speed: Math.min(prf, CRUISING_SPEED), flagship: !ships.length }),
    shipFields: (fields, { prf }) => [
      fields.number("speed", "Speed", { max: prf, usual: 0 }),
      fields.tick("flagship", "Flagship", "A fleet has one. It steadies morale while it is sound."),
    ],
    stakes: (fields) => [
      fields.number("prize", "Prize", { usual: 0, help: "Extra points to the enemy if it is lost." }),
      fields.number("keep", "For lasting", {
        usual: 0,
        help: "Points to its side if it lasts the battle or is delivered.",
      }),
      fields.number("deliver", "For delivery", {
        usual: 0,
        help: "Points to its side when it reaches the zone. The battle ends when no such ship is left.",
      }),
    ],
    features: () => mineCards(builder.draft),
    victory: () => objective(builder.draft),
  });
