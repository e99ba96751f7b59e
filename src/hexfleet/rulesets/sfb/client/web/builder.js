// Laid web in the scenario builder. A web is a chain of hexes, each beside the last.

import { Fields } from "/static/editors/builder/fields.js";
import { distance, label, labelled } from "/static/hex/hexes.js";
import { button, flexRow } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { counted } from "/static/lib/words.js";
import { webbing } from "./art.js";

/** @typedef {import("/static/editors/builder/draft.js").File} File */
/** @typedef {{seat: string, hexes: string[], strength?: number}} Web */

const FIRST_STRENGTH = 10;

/** @type {(file: File) => Web[]} */
const webs = (file) => file.web ?? [];

/** @type {(file: File) => string[]} */
const seats = (file) => file.side.map((/** @type {{seat: string}} */ { seat }) => seat);

/** @type {(file: File, seat: string) => number} A file may spell a side's name in any case. */
const sideOf = (file, seat) => seats(file).findIndex((each) => each.toLowerCase() === seat.toLowerCase());

/** @type {import("/static/editors/builder/hex-model.js").Brush} */
export const WEB_BRUSH = {
  name: "Web",
  help: "Pick hexes one beside another. A web needs an asteroid at each end, unless it is a ring of six or more.",
  ...{ strokes: true, sided: true },
  paint(file, [hex], { side }) {
    const [at, seat] = [label(hex), seats(file)[side] ?? seats(file)[0]];
    if (webs(file).some(({ hexes }) => hexes.includes(at))) return;
    /** @param {string} [end] */
    const beside = (end = at) => distance(labelled(end), hex) === 1;
    const own = webs(file).filter((web) => sideOf(file, web.seat) === sideOf(file, seat));
    const web = own.findLast(({ hexes }) => beside(hexes.at(-1)) || beside(hexes[0]));
    if (!web) file.web = [...webs(file), { seat, hexes: [at], strength: FIRST_STRENGTH }];
    else if (beside(web.hexes.at(-1))) web.hexes.push(at);
    else web.hexes.unshift(at);
  },
  erase(file, hex) {
    const at = label(hex);
    if (!webs(file).some(({ hexes }) => hexes.includes(at))) return;
    file.web = webs(file).flatMap((web) => cutAt(web, at));
  },
};

/** @type {(web: Web, at: string) => Web[]} What is left without a hex: a ring opens, and any other web may fall in two. */
function cutAt(web, at) {
  const { hexes } = web;
  const place = hexes.indexOf(at);
  if (place < 0) return [web];
  const [before, after] = [hexes.slice(0, place), hexes.slice(place + 1)];
  const ring = hexes.length > 2 && distance(labelled(hexes[0]), labelled(hexes[hexes.length - 1])) === 1;
  const pieces = ring ? [[...after, ...before]] : [before, after];
  return pieces.filter((piece) => piece.length).map((piece) => ({ ...web, hexes: piece }));
}

/**
 * A web names its side, so it follows a side that is renamed and goes with one that is removed.
 * @param {File} file
 * @param {File} before The draft as it was before this edit.
 */
export function tidyWebs(file, before) {
  const renamed = seats(file).length === seats(before).length;
  const kept = webs(file).flatMap((web) => {
    const was = sideOf(before, web.seat);
    if (was < 0 || sideOf(file, web.seat) >= 0) return [web];
    return renamed ? [{ ...web, seat: seats(file)[was] }] : [];
  });
  file.web = kept.length ? kept : undefined;
}

/** @param {File} file */
export const webScenery = (file) =>
  webs(file).map(({ seat, hexes, strength }) => webbing(hexes.map(labelled), sideOf(file, seat), Boolean(strength)));

/** @param {File} file */
export const webLegend = (file) =>
  webs(file).map(({ seat, strength }) => ({
    words: strength ? `Web of ${seat}` : "Web with no strength",
    swatch: webbing([[0, 0]], sideOf(file, seat), Boolean(strength)),
  }));

/** @param {import("/static/editors/builder/draft.js").Draft} draft Each web's side and strength, for the Map tab. */
export function webFields(draft) {
  const sides = Object.fromEntries(seats(draft.file).map((seat) => [seat, seat]));
  return webs(draft.file).map(({ hexes }, n) => {
    const [name, fields] = [`Web ${n + 1}`, new Fields(draft, (file) => file.web[n], `web ${n}`)];
    const remove = () => draft.edit((file) => file.web.splice(n, 1));
    return h(
      "section",
      { "aria-label": name },
      h("h2", {}, name, " ", h("small", {}, `${counted(hexes.length, "hex", "hexes")} from ${hexes[0]}`)),
      fields.choice("seat", "Side", sides),
      fields.number("strength", "Strength", { max: 100, usual: 0 }),
      flexRow(button(`Remove ${name.toLowerCase()}`, remove, { class: "small" })),
    );
  });
}
