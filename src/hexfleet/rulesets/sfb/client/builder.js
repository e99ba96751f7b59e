// Star Fleet Battles' part of the scenario builder.

import { terrainLegend } from "/static/battle/terrain-legend.js";
import { hexBuilder } from "/static/editors/builder/hex-editor.js";
import { fillBrush } from "/static/editors/builder/hex-model.js";
import { labelled } from "/static/hex/hexes.js";
import { terrain } from "/static/hex/terrain.js";
import { checkbox, checkField, field } from "/static/lib/controls.js";
import { svg } from "/static/lib/dom.js";
import { SILHOUETTES } from "./art.js";
import { HEADINGS, PLATE } from "./counters.js";
import { tidyWebs, WEB_BRUSH, webFields, webLegend, webScenery } from "./web/builder.js";

/** @typedef {import("/static/editors/builder/draft.js").File} File */
/** @typedef {{name: string, title: string, script: string}} Module */

const STATUS = { 3: "III: armed", 2: "II: nearly armed", 1: "I: phasers warm", 0: "0: cold" };
const KINDS = ["asteroids", "planets", "suns"];

/** @param {File} file */
const table = (file) => (file.terrain ??= {});

/** @type {(file: File, kind: string) => number[][]} */
const hexes = (file, kind) => (file.terrain?.[kind] ?? []).map(labelled);

/** @param {File} file */
const places = (file) => ({
  planets: hexes(file, "planets").map((at) => ({ at, radius: 0 })),
  suns: hexes(file, "suns"),
  asteroids: hexes(file, "asteroids"),
});

/** @type {(name: string, help: string, kind: string) => import("/static/editors/builder/hex-model.js").Brush} */
function brush(name, help, kind) {
  const own = fillBrush(name, help, table, kind);
  const others = KINDS.filter((other) => other !== kind).map((other) => fillBrush("", "", table, other));
  return {
    ...own,
    ...(kind !== "asteroids" && { largest: 0, strokes: false }),
    paint(file, covered, how) {
      // A hex holds one kind of terrain.
      for (const other of others) for (const hex of covered) other.erase?.(file, hex);
      own.paint(file, covered, how);
    },
  };
}

/** @param {File} file The terrain module is there just when there is terrain. */
function tidy(file) {
  const any = KINDS.some((kind) => file.terrain?.[kind]?.length);
  if (!any) file.terrain = undefined;
  if (any !== file.modules.includes("terrain")) switchModule(file, "terrain", any);
}

/** @type {(file: File, name: string, on: boolean) => void} */
function switchModule(file, name, on) {
  const others = file.modules.filter((/** @type {string} */ each) => each !== name);
  file.modules = on ? [...others, name] : others;
}

/**
 * @param {import("/static/editors/builder/draft.js").Draft} draft
 * @param {Module[]} offered
 */
function variants(draft, offered) {
  const { modules, ship: designs, lesson } = draft.file;
  const ticks = offered.map(({ name, title }) => {
    const needed = designs.some((/** @type {any} */ design) => design.modules?.includes(name));
    const change = (/** @type {boolean} */ on) => draft.edit((file) => switchModule(file, name, on));
    const box = checkbox(needed || modules.includes(name), change, { disabled: needed, "data-key": name });
    return field(`Rules: ${title}`, box, needed ? "A ship here needs them." : undefined);
  });
  const forget = () => draft.edit((file) => (file.lesson = undefined));
  return [
    ...ticks,
    lesson && checkField("Advice for a learner", true, forget, { help: "The lessons of the Academy." }),
  ];
}

/** @param {import("/static/editors/builder/shell.js").BuilderShell} builder */
export async function mount(builder) {
  /** @type {Module[]} */
  const modules = await builder.task("modules");
  const offered = modules.filter(({ title }) => title);
  /** @type {{HULLS?: Record<string, string>, builderPart?: Function}[]} */
  const scripts = await Promise.all(modules.map(({ script }) => (script ? import(`./${script}`) : {})));
  /** @type {Record<string, string>} */
  const shapes = Object.assign({}, SILHOUETTES, ...scripts.map(({ HULLS }) => HULLS));
  /** @type {import("/static/editors/builder/hex-model.js").HexGame} */
  const game = {
    keys: { sides: "side", at: "hex", designs: "ship" },
    facing: { key: "heading", values: [...HEADINGS], names: [...HEADINGS] },
    mostSides: 6,
    size: { min: 10, max: 99, table: (file) => (file.rules ??= {}), keys: ["map.columns", "map.rows"] },
    counter: ({ silhouette, kind }) => ({
      shape: svg("path", { class: "hull", d: shapes[silhouette] ?? shapes[kind] ?? shapes.ship }),
      trim: svg("path", { class: "sfb-plate", d: PLATE }),
    }),
    scenery: (file) => [...terrain(places(file)), ...webScenery(file)],
    legend: (file) => [...terrainLegend(places(file)), ...webLegend(file)],
    blocked: (file) => KINDS.flatMap((kind) => hexes(file, kind)),
    brushes: [
      brush("Asteroids", "They batter a ship that crosses them fast.", "asteroids"),
      brush("Planet", "Nothing enters it, and it blocks direct fire.", "planets"),
      brush("Sun", "Nothing enters it, and it blocks direct fire.", "suns"),
      WEB_BRUSH,
    ],
    features: () => webFields(builder.draft),
    launch: ({ kind }) => ({ speed: kind.endsWith("base") ? 0 : 15, status: 3 }),
    shipFields: (fields) => [
      fields.number("speed", "Last turn's speed", { max: 31, usual: 10 }),
      fields.choice("status", "Weapon status", STATUS, Number),
    ],
    stakes: (fields, points) => fields.number("points", "Worth", { usual: points, help: "In place of its BPV." }),
    options: () => variants(builder.draft, offered),
    tidy(file) {
      tidy(file);
      tidyWebs(file, builder.draft.file);
    },
  };
  const own = scripts.find(({ builderPart }, n) => builderPart && builder.draft.file.modules.includes(modules[n].name));
  return hexBuilder(builder, { ...game, ...(await own?.builderPart?.(builder, game)) });
}
