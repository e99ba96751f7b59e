// The builder's board for a game of ships on hexes: selecting, moving and turning ships, and painting terrain.

import { HexBoard } from "../../hex/board.js";
import { between, centre, disc, distance, distinct, hexAt, label, labelled, PITCH, same } from "../../hex/hexes.js";
import { hexSwatch } from "../../hex/marks.js";
import { button, toast } from "../../lib/controls.js";
import { classes, h, render, set, svg } from "../../lib/dom.js";
import { apart } from "../../lib/geometry.js";
import { NARROW } from "../../lib/screen.js";
import { onDrag } from "./dragging.js";
import { HexModel, priceOf } from "./hex-model.js";
import { fitButton, fleetsPanel, mapPanel, stakesPanel } from "./hex-panels.js";

/** @typedef {import("../../hex/hexes.js").Hex} Hex */
/** @typedef {import("./hex-model.js").Brush} Brush */
/** @typedef {import("./hex-model.js").PlacedShip} PlacedShip */
/** @typedef {import("./draft.js").File} File */
/** @typedef {import("../../lib/stage.js").Point} Point */

// Below this scale only the selected ship is named, and picking a ship brings it nearer.
const READABLE = 0.3;
// A ship this many pixels from a click is meant, if nothing else could be.
const REACH_PIXELS = 22;
// One row of the legend. The first thing that is selected or painted must not cover the edge of the map.
const LEGEND_PIXELS = 48;
const KEYS = "With a ship selected, Enter moves it to the cursor, R and Shift R turn it, and Delete removes it.";

/**
 * @param {import("./shell.js").BuilderShell} builder
 * @param {import("./hex-model.js").HexGame} game
 * @returns {Promise<import("./shell.js").GameBuilder>}
 */
export async function hexBuilder(builder, game) {
  const board = await HexBoard.open(builder.stage, builder.review.figures ?? { columns: 30, rows: 24 });
  const editor = new HexEditor(builder, game, board);
  return {
    panels: { Fleets: game.fleets ?? (() => fleetsPanel(editor)), Map: () => mapPanel(editor) },
    victory: () => [game.victory?.(), !game.fleets && stakesPanel(editor)],
    options: game.options,
    draw: () => editor.draw(),
    reveal: (at) => editor.reveal(at),
    remedy: () => fitButton(editor),
    onTab: (tab) => editor.leaveFor(tab),
  };
}

/**
 * A ship as a small picture among text.
 * @type {(game: import("./hex-model.js").HexGame, kind: {look: any}, side: number) => SVGElement}
 */
export function emblem(game, { look }, side) {
  const counter = svg("g", { class: `hex-counter side-${side}` }, game.counter(look, side).shape);
  return svg("svg", { class: "builder-emblem", viewBox: "-28 -28 56 56", "aria-hidden": true }, counter);
}

/**
 * A quick mouse is reported only every few hexes, and a stroke must leave no gaps.
 * @type {(from: Point, to: Point) => Hex[]}
 */
function hexesCrossed(from, to) {
  const steps = Math.ceil((4 * apart(from, to)) / PITCH) || 1;
  return distinct(Array.from({ length: steps + 1 }, (_, n) => hexAt(between(from, to, n / steps))));
}

export class HexEditor {
  /** @type {{side: number, ship?: number} | null} With no ship, the side's whole fleet. */
  selected = null;
  /** @type {Brush | null} */
  brush = null;
  stroke = { size: 0, side: 0 };
  /** @type {Record<string, import("./hex-model.js").ShipClass>} */
  classes = {};
  /** @type {Set<string>} The ships whose terms are unfolded. */
  opened = new Set();
  #totals = h("div", { class: "builder-totals" });
  /** The size of map that the view was last fitted to. */
  #framed = "";

  /**
   * @param {import("./shell.js").BuilderShell} builder
   * @param {import("./hex-model.js").HexGame} game
   * @param {HexBoard} board
   */
  constructor(builder, game, board) {
    this.builder = builder;
    this.draft = builder.draft;
    this.game = game;
    this.board = board;
    this.model = new HexModel(game, board);
    /** @type {Brush} */
    this.eraser = {
      ...{ name: "Erase", help: "Clears terrain.", largest: 3, strokes: true },
      paint: (file, hexes) => hexes.map((hex) => game.brushes.map((brush) => brush.erase?.(file, hex))),
    };
    this.draft.tidy = (file) => [game.fleets || this.model.prune(file), game.tidy?.(file)];
    builder.overlay.append(this.#totals);
    set(board.ground, { "aria-hidden": true });
    const { root } = builder.stage;
    set(root, { "aria-label": `${root.getAttribute("aria-label")} ${KEYS}` });
    board.onPick = (hex, id) => this.#pick(hex, id);
    board.onHover = (hex) =>
      board.highlight("brush", hex && this.brush ? this.#covered(hex) : [], "gold outline", "Brush");
    onDrag(builder, (event) => this.#grab(event));
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @type {(file?: File) => PlacedShip[]} The selected ships. */
  chosen = (file = this.draft.file) => {
    const { side = -1, ship } = this.selected ?? {};
    const ships = this.model.sides(file)[side]?.ships ?? [];
    return ship === undefined ? ships : ships.slice(ship, ship + 1);
  };

  /** @param {HexEditor["selected"]} selected */
  select(selected) {
    [this.selected, this.brush] = [selected, null];
    if (selected?.ship !== undefined) this.builder.showTop("Fleets");
    this.builder.redraw();
  }

  /** @param {Brush | null} brush */
  takeBrush(brush) {
    [this.selected, this.brush, this.stroke.size] = [null, brush, brush?.size ?? 0];
    this.builder.redraw();
  }

  /** @param {string} tab */
  leaveFor(tab) {
    if (tab !== "Map") this.brush = null;
    if (tab !== "Fleets") this.selected = null;
  }

  /** @param {string} at */
  reveal(at) {
    for (const [side, { ships }] of this.model.sides(this.draft.file).entries()) {
      const ship = ships.findLastIndex((each) => label(this.model.at(each)) === at);
      if (ship >= 0) this.select({ side, ship });
    }
    this.approach(labelled(at));
  }

  /** @param {Hex} hex Bring it into sight, at a size that a finger can work with. */
  approach(hex) {
    const { stage } = this.builder;
    if (stage.scale < READABLE) stage.zoom((1.5 * READABLE) / stage.scale, centre(hex));
    stage.reveal(centre(hex));
  }

  /** @param {Hex} hex The id of the nearest ship, if it is within a fingertip. */
  #shipNear(hex) {
    const gaps = this.model.sides(this.draft.file).flatMap(({ ships }, side) =>
      ships.map((ship, n) => ({
        id: `${side}:${n}`,
        gap: distance(this.model.at(ship), hex),
      })),
    );
    const [nearest] = gaps.sort((a, b) => a.gap - b.gap);
    return nearest && nearest.gap * PITCH * this.builder.stage.scale < REACH_PIXELS ? nearest.id : null;
  }

  /** @param {number} by Hexsides clockwise. */
  turn(by) {
    this.draft.edit((file) => this.chosen(file).map((ship) => this.model.face(ship, this.model.facing(ship) + by)));
  }

  remove() {
    const { side = 0, ship } = this.selected ?? {};
    if (ship === undefined) return;
    this.selected = null;
    this.draft.edit((file) => this.model.sides(file)[side].ships.splice(ship, 1));
  }

  /** @type {(side: number, more: number) => boolean} Says so if there is not. */
  hasRoom = (side, more) => {
    const most = this.builder.review.figures?.most_ships ?? Infinity;
    const room = this.model.sides(this.draft.file)[side].ships.length + more <= most;
    if (!room) toast(`A side has at most ${most} ships.`, "error");
    return room;
  };

  copy() {
    const { side = 0 } = this.selected ?? {};
    if (!this.hasRoom(side, 1)) return;
    this.draft.edit((file) => {
      const [ship] = this.chosen(file);
      this.model.deploy(file, side, { ...ship, name: this.model.newName(file), flagship: undefined });
    });
    this.select({ side, ship: this.model.sides(this.draft.file)[side].ships.length - 1 });
  }

  /** @param {Hex} hex */
  #covered = (hex) => disc(hex, this.stroke.size).filter((each) => this.board.contains(each));

  /** @type {(hexes: Hex[], gesture?: string) => void} */
  #paint = (hexes, gesture) =>
    this.draft.edit((file) => hexes.map((hex) => this.brush?.paint(file, this.#covered(hex), this.stroke)), gesture);

  /** @type {(hex: Hex, id: string | null) => void} */
  #pick = (hex, picked) => {
    if (this.brush) return this.#paint([hex]);
    const id = picked ?? (this.selected ? null : this.#shipNear(hex));
    if (id) {
      const [side, ship] = id.split(":").map(Number);
      this.select(side === this.selected?.side && ship === this.selected.ship ? null : { side, ship });
      return this.approach(hex);
    }
    this.draft.edit((file) => {
      const ships = this.chosen(file);
      /** @param {PlacedShip} one */
      const spread = (one) => ships.reduce((sum, other) => sum + distance(this.model.at(one), this.model.at(other)), 0);
      const [middle] = ships.toSorted((a, b) => spread(a) - spread(b));
      if (middle && !this.model.shift(ships, this.model.at(middle), hex))
        toast("Part of the fleet would be off the map.");
    });
  };

  /** @param {PointerEvent} event */
  #grab(event) {
    let last = this.builder.stage.point(event);
    if (this.brush) {
      // A finger must still be able to pan.
      if (!this.brush.strokes || event.pointerType === "touch" || !this.board.contains(hexAt(last))) return null;
      return (/** @type {Point} */ to) => {
        const crossed = hexesCrossed(last, to).filter((hex) => this.board.contains(hex));
        this.#paint(crossed, "stroke");
        this.board.onHover(hexAt(to), null);
        last = to;
      };
    }
    const id = /** @type {Element} */ (event.target).closest(".hex-counter")?.getAttribute("data-id");
    if (!id) return null;
    const [side, ship] = id.split(":").map(Number);
    return (/** @type {Point} */ to) => {
      const whole = this.selected?.side === side && this.selected.ship === undefined;
      if (!whole && (this.selected?.side !== side || this.selected.ship !== ship)) this.select({ side, ship });
      /** @param {File} file */
      const held = (file) => this.model.at(this.model.sides(file)[side].ships[ship]);
      if (same(held(this.draft.file), hexAt(to))) return;
      this.draft.edit((file) => this.model.shift(this.chosen(file), held(file), hexAt(to)), "drag");
    };
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const busy = /** @type {Element} */ (event.target).closest("input, select, textarea, dialog");
    if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") this.select(null);
    else if (event.key.toLowerCase() === "r") this.turn(event.shiftKey ? -1 : 1);
    else if (event.key === "Delete" || event.key === "Backspace") this.remove();
  }

  /** @type {(kind: {look: any}, side: number) => SVGElement} */
  emblem = (kind, side) => emblem(this.game, kind, side);

  draw() {
    const { board, model, game } = this;
    const { file } = this.draft;
    const { figures, problems } = this.builder.review;
    Object.assign(this.classes, figures?.classes);
    if (figures && (figures.columns !== board.columns || figures.rows !== board.rows)) board.resize(figures);
    if (!this.chosen().length) this.selected = null;
    render(board.ground, game.scenery(file, figures));
    board.stage.legend.show("scenery", game.legend?.(file) ?? []);

    const chosen = this.chosen();
    const counters = model.sides(file).flatMap(({ seat, ships }, side) =>
      ships.map((ship, n) => {
        const look = this.classes[ship.design]?.look;
        const drawn = look ? game.counter(look, side) : { shape: "M0-20 14 16H-14Z" };
        const [at, facing] = [model.at(ship), model.facing(ship)];
        return {
          ...{ ...drawn, id: `${side}:${n}`, at, facing, side, label: ship.name },
          stake: ship.vital ? /** @type {const} */ ("vital") : undefined,
          upright: svg("circle", { class: "builder-grip", r: 28 }),
          description: `${ship.name}, ${seat}'s ${ship.design}, in ${label(at)}, facing ${game.facing.names[facing]}`,
          class: classes(chosen.includes(ship) && "selected"),
        };
      }),
    );
    board.counters(counters);
    const faults = problems.flatMap(({ at }) => (at && /^\d{4}$/.test(at) ? [labelled(at)] : []));
    board.highlight("faults", faults, "bad outline", "Has a fault");
    if (!this.brush) board.highlight("brush", []);
    // It is listed while the brush is in hand, so that the legend does not jump as the mouse comes and goes.
    board.stage.legend.show("brush", [this.brush && { words: "Brush", swatch: hexSwatch("gold outline") }]);
    const totals = model
      .sides(file)
      .map(({ seat }, side) => h("b", { class: `side-${side}` }, `${seat} ${this.points(side)}`));
    render(this.#totals, !game.fleets && totals);
    this.#drawBar(chosen);
    this.#frame();
  }

  /** Show the whole of a new or resized map, once its legend is known. */
  #frame() {
    const { columns, rows, bounds, stage } = this.board;
    if (this.#framed === `${columns} ${rows}`) return;
    this.#framed = `${columns} ${rows}`;
    stage.fit(bounds, { insets: { bottom: NARROW.matches ? 0 : LEGEND_PIXELS } });
  }

  /** @param {number} side */
  points(side) {
    const { ships } = this.model.sides(this.draft.file)[side];
    return ships.reduce((sum, { design }) => sum + priceOf(this.classes[design]), 0);
  }

  /** @param {PlacedShip[]} chosen */
  #drawBar(chosen) {
    const done = button("Done", () => this.select(null));
    if (this.brush)
      return render(
        this.builder.toolbar,
        h(
          "span",
          {},
          h("b", {}, this.brush.name),
          this.brush.strokes && !NARROW.matches ? " Pick hexes, or drag across them." : " Pick hexes.",
        ),
        done,
      );
    if (!this.selected) {
      const any = this.model.ships(this.draft.file).length > 0;
      return render(
        this.builder.toolbar,
        h("span", {}, any ? "Drag a ship, or pick it and then a hex." : "Drag to pan. Terrain is under Map."),
      );
    }
    const one = this.selected.ship !== undefined;
    render(
      this.builder.toolbar,
      h(
        "span",
        { class: "wide-only" },
        h("b", {}, one ? chosen[0].name : "The whole fleet"),
        " Pick a hex to move it.",
      ),
      button("⟲", () => this.turn(-1), { "aria-label": "Turn left", title: "Turn left (Shift R)" }),
      button("⟳", () => this.turn(1), { "aria-label": "Turn right", title: "Turn right (R)" }),
      one && button("Copy", () => this.copy()),
      one && button("Remove", () => this.remove()),
      done,
    );
  }
}
