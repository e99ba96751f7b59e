// The builder's Map tab: the selected star, the generator, and how evenly the factions start.

import { Fields, typed } from "/static/editors/builder/fields.js";
import { fileButton } from "/static/editors/builder/save-export.js";
import {
  button,
  checkField,
  flexRow,
  labelledGroup,
  mutedText,
  selectField,
  stepper,
  toast,
} from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { send } from "/static/lib/sending.js";
import { titled } from "/static/lib/words.js";
import { emblemIcon, FACTIONS } from "../art.js";
import { balancePanel } from "./balance.js";
import { beside, crown, give, toggleLine } from "./map-model.js";

/** @typedef {import("./map-editor.js").MapEditor} MapEditor */

const BALANCED =
  "Balanced means that every home is the same. It is not an even game: the factions' units differ, and of two " +
  "the first to move has the edge, the more so with few empty systems between them.";
const OWNERS = { "": "Nobody", ...Object.fromEntries(FACTIONS.map((faction) => [faction, titled(faction)])) };

/** @param {MapEditor} editor */
function starCard(editor) {
  const { chart, selected, builder } = editor;
  const system = chart.systems[selected];
  const fields = new Fields(builder.draft, (file) => file.map.systems[selected], "star");
  // Lines join systems by name, so two may not share one even for a moment.
  /** @param {string} to */
  const fault = (to) => {
    const taken = editor.chart.systems.some((each, n) => n !== selected && each.name === to.trim());
    return taken ? "Another system has this name." : to.trim() ? "" : "A system needs a name.";
  };
  const name = h("input", { type: "text", required: true, maxlength: 40, value: system.name, "data-key": "name" });
  const joined = beside(chart, system.name);
  const others = chart.systems.filter((each) => each !== system && !joined.includes(each.name));
  /** @param {string} other */
  const toggle = (other) => editor.edit((map, star) => toggleLine(map, star.name, other));
  const choices = { "": "Choose…", ...Object.fromEntries(others.map((each) => [each.name, each.name])) };
  return h(
    "section",
    { class: "card builder-chosen", "aria-label": "The selected system" },
    typed("Name", name, undefined, (to) => editor.rename(to.trim()), fault),
    fields.choice("size", "Size", { small: "Small", medium: "Medium", large: "Large" }),
    selectField("Held by", OWNERS, system.faction ?? "", (to) => editor.edit((map, star) => give(map, star, to))),
    h(
      "div",
      { class: "fsw-ticks" },
      system.faction && [
        checkField("Capital", Boolean(system.capital), (on) => editor.edit((map, star) => crown(map, star, on))),
        fields.tick("fortress", "Fortress"),
      ],
      fields.tick("objective", "Objective"),
    ),
    selectField("Join to", choices, "", toggle),
    flexRow(
      joined.map((other) =>
        button(`${other} ✕`, () => toggle(other), { class: "small", "aria-label": `Part from ${other}` }),
      ),
      button("Ships here", () => builder.showTop("Ships"), { class: "small" }),
      button("Remove the star", () => editor.remove(selected), { class: "small danger" }),
    ),
  );
}

/** @param {MapEditor} editor */
export function mapPanel(editor) {
  const { builder } = editor;
  const wishes = { factions: /** @type {string[]} */ ([]), homes: 5, empty: 4, hub: true };
  let seated = "";
  /** The factions to generate for follow the seats, whenever those change. */
  function followSeats() {
    const played = builder.draft.file.seats.flatMap((/** @type {any} */ seat) => seat.factions);
    const factions = FACTIONS.filter((each) => played.includes(each));
    if (String(factions) !== seated) [seated, wishes.factions] = [String(factions), factions];
  }
  /** @param {object} change */
  const wish = (change) => [Object.assign(wishes, change), builder.redraw()];

  /**
   * @param {import("./map-model.js").Chart} map The engine carries the seats and the ships over to it.
   * @param {boolean} [level]
   */
  async function adopt(map, level = false) {
    const { map: old, seats, forces, rules } = builder.draft.file;
    const kept = await builder.task("change-map", { old, new: map, seats, forces, rules, level });
    editor.reframe();
    if (kept.notes.length) toast(kept.notes.join(" "));
    builder.draft.edit((file) => {
      Object.assign(file, { map, seats: kept.seats, rules: kept.rules, forces: file.forces && kept.forces });
      if (!(file.seats[1]?.factions.length > 1)) file.choose_ally = undefined;
    });
  }

  let level = true;
  async function generate() {
    const made = await builder.task("generate", { ...wishes, seed: Math.floor(Math.random() * 1e6) });
    await adopt(made.map, level);
  }
  const upload = fileButton("Load a map file", async (file) => adopt(await builder.task("read-map", file)));

  function generator() {
    followSeats();
    const ticks = FACTIONS.map((faction) => {
      const change = (/** @type {boolean} */ on) =>
        wish({ factions: FACTIONS.filter((each) => (each === faction ? on : wishes.factions.includes(each))) });
      return checkField([emblemIcon(faction), ` ${titled(faction)}`], wishes.factions.includes(faction), change, {
        "data-key": faction,
      });
    });
    /** @type {(words: string, key: "homes" | "empty", min: number, max: number) => HTMLElement} */
    const count = (words, key, min, max) =>
      h(
        "div",
        { class: "field" },
        words,
        stepper(words.toLowerCase(), wishes[key], { min, max }, (to) => wish({ [key]: to })),
      );
    return [
      h(
        "div",
        { class: "fsw-heading" },
        h("h2", {}, "A balanced map"),
        button("Generate", () => send(generate), { class: "primary", disabled: wishes.factions.length < 2 }),
      ),
      h("div", { class: "fsw-ticks" }, ticks),
      mutedText(wishes.factions.length < 2 ? "Tick two factions or more." : BALANCED),
      count("Systems in each home", "homes", 2, 12),
      count("Empty systems for each", "empty", 0, 8),
      checkField("A rich system in the middle", wishes.hub, (hub) => wish({ hub })),
      checkField("Level the starting ships", level, (on) => (level = on), {
        help: "The same for all, unless you have set them. Of two factions, the second to move gets more Cruisers.",
      }),
    ];
  }

  const owners = () =>
    Object.entries(OWNERS).map(([faction, words]) =>
      button([faction && emblemIcon(faction), words], () => [Object.assign(editor, { faction }), builder.redraw()], {
        ...{ class: "small", "aria-pressed": faction === editor.faction, "data-key": `give ${faction}` },
      }),
    );
  const balance = balancePanel(builder);
  const clear = () => send(() => adopt({ name: "", systems: [], lines: [] }));
  return () =>
    [
      editor.tool === "owner" && labelledGroup("Give stars to", "row", owners()),
      editor.selected >= 0 && starCard(editor),
      generator(),
      balance(),
      h("h2", {}, "Draw"),
      flexRow(
        button("Add a star", () => editor.addBeside()),
        upload,
        button("Clear the map", clear),
      ),
    ].flat();
}
