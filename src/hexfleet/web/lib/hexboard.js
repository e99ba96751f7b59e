// A hex board that knows no game: the grid, picking a hex, marks on it, counters, and their moves and shots.
//
//   const board = await HexBoard.open(table.stage, { columns: 42, rows: 30 });
//   board.onPick = (hex, id) => ...;
//   board.counters([{ id: "a", at: [3, 4], facing: 1, side: 0, shape: "M0-20 14 16H-14Z", label: "Resolute" }]);
//   board.highlight("reach", hexes, "good");
//
// `highlight`, `paths` and `arcs` each replace what was last drawn under the same name; an empty list clears it.
// A tone is a class name. "accent", "good", "bad", "gold", "muted" and "side-0" to "side-5" set the colour `--tone`.

import { classes, h, set, stylesheet, svg } from "./dom.js";
import {
  along,
  between,
  boxAround,
  centre,
  fromOffset,
  hexAt,
  label,
  outline,
  PITCH,
  RADIUS,
  same,
  sector,
  step,
  toOffset,
  xy,
} from "./hexes.js";
import { tween } from "./motion.js";
import { apart, starfield } from "./stage.js";

/** @typedef {import("./hexes.js").Hex} Hex */
/** @typedef {import("./stage.js").Point} Point */
/**
 * @typedef {object} Counter
 * @property {string} id
 * @property {Hex} at
 * @property {number} [facing] 0 is up, and each step is 60 degrees clockwise.
 * @property {number} [side] From 0 to 5. It sets the colour.
 * @property {string | SVGElement} shape Path data or an element, bow up and within about 24 units of the origin.
 * @property {SVGElement | SVGElement[]} [trim] Drawn under the shape, and turned with it: shields, for one.
 * @property {SVGElement | SVGElement[]} [upright] Drawn over the shape, and not turned: a damage bar, for one.
 * @property {string} [label] Written below it.
 * @property {string} [description] For screen readers and the tooltip.
 * @property {string} [class] "selected", "targeted" and "faded" are styled here.
 *
 * @typedef {{at: Hex, facing?: number, time?: number}} Waypoint `time` runs from 0 to 1. Left out, steps are even.
 * @typedef {{hexes: Hex[], tone?: string, labels?: string[], facing?: number}} Path `facing` puts an arrow at its end.
 * @typedef {{at: Hex, facing?: number, from: number, to: number, radius: number, inner?: number, tone?: string,
 *   label?: string}} Arc Degrees clockwise from the facing, and radii in hexes. Equal bearings give a full circle.
 * @typedef {{counter: Counter, group: SVGGElement, body: SVGGElement, point: Point, scale: number}} Placed
 */

// Below this scale the hex numbers are too small to read.
const NUMBERS_FROM = 0.78;
const STACK_RING = 6;
/** @type {Record<string, number>} */
const LETTERS = { w: 0, e: 1, d: 2, s: 3, a: 4, q: 5 };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const KEYS =
  "Arrow keys or Q W E A S D move the cursor, N jumps to the next unit, and Enter picks. Shift and an arrow pans.";

export class HexBoard {
  /** @type {(hex: Hex, id: string | null) => unknown} With the counter that was meant, if the hex has any. */
  onPick = () => {};
  /** @type {(hex: Hex | null, id: string | null) => unknown} The mouse or the keyboard's cursor has moved. */
  onHover = () => {};
  columns = 0;
  rows = 0;
  bounds = { x: 0, y: 0, width: 0, height: 0 };
  /** @type {Map<string, Placed>} */
  #placed = new Map();
  /** @type {Map<string, SVGGElement>} */
  #named = new Map();
  /** @type {Hex | null} */
  #at = null;
  /** @type {string | null} */
  #picked = null;
  #cursor = svg("path", { class: "hex-cursor" });
  #speech = h("div", { class: "visually-hidden", "aria-live": "polite" });
  #numbers = svg("g", { class: "hex-numbers" });
  #grid;
  #marks;
  #units;

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {{columns: number, rows: number}} size
   */
  static async open(stage, size) {
    await stylesheet("/static/css/hexboard.css");
    return new HexBoard(stage, size);
  }

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {{columns: number, rows: number}} size
   */
  constructor(stage, size) {
    this.stage = stage;
    this.#grid = set(stage.layer("hex-grid"), { "aria-hidden": true });
    /** For a game's own scenery, under all else. */
    this.ground = stage.layer("hex-ground");
    this.#marks = set(stage.layer("hex-marks"), { "aria-hidden": true });
    this.#units = stage.layer("hex-units");
    /** For a game's own effects, over all else. */
    this.effects = set(stage.layer("hex-effects"), { "aria-hidden": true });
    this.effects.append(this.#cursor);
    stage.root.after(this.#speech);
    set(stage.root, { "aria-label": `The board. ${KEYS}` });

    const zoomed = () => {
      set(this.#numbers, { display: stage.scale < NUMBERS_FROM && "none" });
      // In steps, so that panning and most of a zoom restyle nothing.
      const text = String(Math.max(1, Math.round(4 / stage.scale) / 4));
      if (stage.root.style.getPropertyValue("--hex-text") !== text) stage.root.style.setProperty("--hex-text", text);
    };
    new MutationObserver(zoomed).observe(stage.world, { attributeFilter: ["transform"] });
    this.resize(size);
    this.#listen();
  }

  /** @param {{columns: number, rows: number}} size */
  resize({ columns, rows }) {
    this.columns = columns;
    this.rows = rows;
    const all = Array.from({ length: columns * rows }, (_, n) =>
      fromOffset((n % columns) + 1, Math.floor(n / columns) + 1),
    );
    this.bounds = boxAround(all, 1);
    this.#numbers.replaceChildren(...all.map((hex) => svg("text", along(centre(hex), 0, 16), label(hex))));
    const lines = svg("path", { d: all.map((hex) => outline(hex)).join("") });
    this.#grid.replaceChildren(starfield(this.bounds, 400), lines, this.#numbers);
    this.stage.setBounds(this.bounds);
  }

  /** @param {Hex} hex */
  contains(hex) {
    const [column, row] = toOffset(hex);
    return column >= 1 && column <= this.columns && row >= 1 && row <= this.rows;
  }

  /**
   * Bring hexes into sight.
   * @param {Hex[]} hexes
   * @param {{margin?: number, minScale?: number, maxScale?: number, around?: Hex}} [limits] `margin` is in hexes.
   *   `around` stays in sight if `minScale` keeps the rest from fitting.
   */
  frame(hexes, { margin = 3, around, ...limits } = {}) {
    const box = hexes.length ? boxAround(hexes, margin) : this.bounds;
    this.stage.fit(box, { maxScale: 1.1, ...limits, centre: around && centre(around) });
  }

  /**
   * @param {string} name
   * @param {Hex[]} hexes
   * @param {string} [tone] Add "outline" for a border with little fill.
   */
  highlight(name, hexes, tone = "accent") {
    const d = hexes.map((hex) => outline(hex, 2)).join("");
    this.#draw(`hexes ${name}`, d ? [svg("path", { class: `hex-lit ${tone}`, d })] : []);
  }

  /**
   * @param {string} name
   * @param {Path[]} paths
   */
  paths(name, paths) {
    const drawn = paths.map(({ hexes, tone = "gold", labels = [], facing }) => {
      const points = hexes.map(centre);
      const end = points.at(-1);
      return svg(
        "g",
        { class: `hex-path ${tone}` },
        end && svg("path", { class: "line", d: `M${points.map(xy).join("L")}` }),
        end &&
          facing !== undefined &&
          svg("path", {
            class: "head",
            d: "M0-27 10-11H-10Z",
            transform: `translate(${xy(end)}) rotate(${60 * facing})`,
          }),
        points.flatMap((p, n) =>
          labels[n] ? [svg("circle", { cx: p.x, cy: p.y, r: 11 }), svg("text", p, labels[n])] : [],
        ),
      );
    });
    this.#draw(`paths ${name}`, drawn);
  }

  /**
   * @param {string} name
   * @param {Arc[]} arcs
   */
  arcs(name, arcs) {
    const drawn = arcs.map(({ at, facing = 0, from, to, radius, inner = 0, tone = "accent", label: words }) => {
      const [start, end] = [from + 60 * facing, to + 60 * facing];
      const [near, far] = [inner ? (inner - 0.5) * PITCH : 0.01, (radius + 0.5) * PITCH];
      const edge = start + 12;
      return svg(
        "g",
        { class: `hex-arc ${tone}` },
        svg("path", { d: sector(centre(at), start, end, near, far) }),
        words && svg("text", along(centre(at), edge, far - 16), words),
      );
    });
    this.#draw(`arcs ${name}`, drawn);
  }

  /** @param {Counter[]} counters All that are on the board. Those in one hex are spread out, with the last on top. */
  counters(counters) {
    this.#placed.clear();
    this.#units.replaceChildren();
    for (const counter of counters) this.#add(counter);
    this.#stack();
  }

  /** @param {Counter} counter Add one, or replace the one with its id, as in the middle of an animation. */
  put(counter) {
    this.#placed.get(counter.id)?.group.remove();
    this.#add(counter);
    this.#stack();
  }

  /** @param {string} id */
  take(id) {
    this.#placed.get(id)?.group.remove();
    this.#placed.delete(id);
    this.#stack();
  }

  /** @param {string} id As it stands now, after any move. */
  counter(id) {
    return this.#placed.get(id)?.counter;
  }

  /**
   * Move counters together, each through its waypoints. Unknown ids are passed over.
   * @param {Record<string, Waypoint[]>} routes
   * @param {number} milliseconds
   */
  async move(routes, milliseconds) {
    const movers = Object.entries(routes).flatMap(([id, route]) => {
      const placed = this.#placed.get(id);
      if (!placed || !route.length) return [];
      let angle = 60 * (placed.counter.facing ?? 0);
      const first = { ...placed.point, angle, time: 0 };
      const stops = route.map(({ at, facing, time }, n) => {
        if (facing !== undefined) angle += ((((60 * facing - angle) % 360) + 540) % 360) - 180;
        return { ...centre(at), angle, time: time ?? (n + 1) / route.length };
      });
      placed.counter = { ...placed.counter, at: route[route.length - 1].at, facing: (((angle / 60) % 6) + 6) % 6 };
      return [{ placed, stops: [first, ...stops] }];
    });
    await tween(movers.length ? milliseconds : 0, (progress) => {
      for (const { placed, stops } of movers) {
        const next = stops.findIndex(({ time }, n) => n > 0 && time >= progress);
        const [a, b] = next < 0 ? [stops[stops.length - 1], stops[stops.length - 1]] : [stops[next - 1], stops[next]];
        const part = b.time > a.time ? (progress - a.time) / (b.time - a.time) : 1;
        pose(placed, between(a, b, part), a.angle + (b.angle - a.angle) * Math.min(1, 2 * part));
      }
    });
    this.#stack();
  }

  /**
   * @param {string | Hex} from A counter's id, or a hex.
   * @param {string | Hex} to
   * @param {{tone?: string, bolt?: boolean, miss?: boolean, milliseconds?: number}} [look] A beam, unless `bolt`.
   */
  async shot(from, to, { tone = "gold", bolt = false, miss = false, milliseconds = 450 } = {}) {
    const [a, target] = [this.#point(from), this.#point(to)];
    if (!a || !target) return;
    const b = along(target, 360 * Math.random(), miss ? RADIUS : 5);
    const line = svg("path", { class: classes("hex-shot", tone, bolt && "bolt") });
    await this.#effect(line, milliseconds, (progress) => {
      const [tail, head] = bolt ? [Math.max(0, progress - 0.04), progress] : [0, Math.min(1, 3 * progress)];
      set(line, { d: `M${xy(between(a, b, tail))}L${xy(between(a, b, head))}`, opacity: bolt ? 1 : 1.4 - progress });
    });
  }

  /**
   * @param {string | Hex} where
   * @param {{tone?: string, radius?: number, milliseconds?: number}} [look] `radius` is in hexes.
   */
  async burst(where, { tone = "gold", radius = 0.6, milliseconds = 450 } = {}) {
    const at = this.#point(where);
    if (!at) return;
    const circle = svg("circle", { class: `hex-burst ${tone}`, cx: at.x, cy: at.y });
    await this.#effect(circle, milliseconds, (progress) =>
      set(circle, { r: radius * PITCH * progress, opacity: 1 - progress }),
    );
  }

  /**
   * Words that rise and fade, such as the damage done.
   * @param {string | Hex} where
   * @param {string} words
   * @param {{tone?: string, milliseconds?: number}} [look]
   */
  async float(where, words, { tone = "bad", milliseconds = 800 } = {}) {
    const at = this.#point(where);
    if (!at) return;
    const text = svg("text", { class: `hex-float ${tone}`, x: at.x }, words);
    await this.#effect(text, milliseconds, (progress) =>
      set(text, { y: at.y - 24 - 30 * progress, opacity: 2.5 - 2.5 * progress }),
    );
  }

  /** @type {(element: SVGElement, milliseconds: number, draw: (progress: number) => unknown) => Promise<void>} */
  #effect = async (element, milliseconds, draw) => {
    this.effects.append(element);
    await tween(milliseconds, draw);
    element.remove();
  };

  /** @param {string | Hex} where */
  #point(where) {
    return typeof where === "string" ? this.#placed.get(where)?.point : centre(where);
  }

  /** @type {(name: string, children: SVGElement[]) => void} */
  #draw = (name, children) => {
    const group = this.#named.get(name) ?? this.#marks.appendChild(svg("g", { "data-mark": name }));
    this.#named.set(name, group);
    group.replaceChildren(...children);
  };

  /** @param {Counter} counter */
  #add(counter) {
    const { id, shape, side = 0, description = counter.label ?? id } = counter;
    const body = svg(
      "g",
      {},
      counter.trim,
      typeof shape === "string" ? svg("path", { class: "hull", d: shape }) : shape,
    );
    const group = svg(
      "g",
      {
        class: classes("hex-counter", `side-${side % 6}`, counter.class),
        "data-id": id,
        role: "img",
        "aria-label": description,
      },
      svg("title", {}, description),
      svg("path", { class: "halo", d: outline([0, 0], -3) }),
      body,
      counter.upright,
      counter.label && svg("text", { class: "name", y: RADIUS + 3 }, counter.label),
    );
    this.#units.append(group);
    this.#placed.set(id, { counter, group, body, point: centre(counter.at), scale: 1 });
  }

  #stack() {
    /** @type {Map<string, Placed[]>} */
    const stacks = new Map();
    for (const placed of this.#placed.values()) {
      const key = String(placed.counter.at);
      stacks.set(key, [...(stacks.get(key) ?? []), placed]);
    }
    const counts = [];
    for (const stack of stacks.values()) {
      const middle = centre(stack[0].counter.at);
      const places = Math.min(stack.length, STACK_RING);
      const named = stack.findLast(({ counter }) => counter.label);
      // A lone named counter keeps its size and place, and the nameless ones stand round it.
      const chief = stack.length > 1 && stack.filter(({ counter }) => counter.label).length === 1 ? named : undefined;
      stack.forEach((placed, n) => {
        placed.scale = placed === chief ? 1 : ([1, 0.72, 0.62][stack.length - 1] ?? 0.52);
        placed.group.classList.toggle("unnamed", placed !== named);
        const out = places === 1 || placed === chief ? 0 : chief ? RADIUS - 6 : 12 + places;
        pose(placed, along(middle, 270 + (360 * n) / places, out), 60 * (placed.counter.facing ?? 0));
      });
      if (stack.length > 3)
        counts.push(svg("text", { class: "hex-count", ...along(middle, 45, RADIUS + 6) }, `×${stack.length}`));
    }
    this.#draw("counts", counts);
  }

  /** @param {Hex} hex */
  #inHex(hex) {
    return [...this.#placed.values()].filter(({ counter }) => same(counter.at, hex));
  }

  /**
   * Picking the same hex again goes on to the next of its counters.
   * @param {Hex} hex
   * @param {Point} [near]
   */
  #pick(hex, near) {
    const stack = this.#inHex(hex);
    const last = stack.findIndex(({ counter }) => counter.id === this.#picked);
    const nearest = near ? stack.toSorted((a, b) => apart(a.point, near) - apart(b.point, near))[0] : stack.at(-1);
    const meant =
      last >= 0 && (!near || stack.length > 3 || nearest === stack[last]) ? stack[(last + 1) % stack.length] : nearest;
    this.#picked = meant?.counter.id ?? null;
    this.onPick(hex, this.#picked);
  }

  /** @param {Hex | null} hex */
  #hover(hex) {
    if (hex && this.#at ? same(hex, this.#at) : hex === this.#at) return;
    this.#at = hex;
    set(this.#cursor, { d: hex && outline(hex, 1) });
    this.onHover(hex, (hex && this.#inHex(hex).at(-1)?.counter.id) ?? null);
  }

  #listen() {
    const { root } = this.stage;
    /** @param {MouseEvent} event */
    const under = (event) => {
      const hex = hexAt(this.stage.point(event));
      return this.contains(hex) ? hex : null;
    };
    root.addEventListener("click", (event) => {
      const hex = under(event);
      if (hex) this.#pick(hex, this.stage.point(event));
    });
    root.addEventListener(
      "pointermove",
      (event) => event.pointerType === "mouse" && !event.buttons && this.#hover(under(event)),
    );
    root.addEventListener("pointerleave", () => this.#hover(null));
    // Caught on the way down, before the stage takes the arrows for panning.
    root.parentElement?.addEventListener("keydown", (event) => event.target === root && this.#key(event), true);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const counters = [...this.#placed.values()].map(({ counter }) => counter).reverse();
    const start = counters.find((counter) => counter.class?.includes("selected")) ?? counters[0];
    const from = this.#at ?? start?.at ?? fromOffset(1, 1);
    const [column, row] = toOffset(from);
    const [letter, arrow] = [event.key.toLowerCase(), ARROWS[event.key]];
    let to = from;
    if (arrow) to = fromOffset(column + arrow[0], row + arrow[1]);
    else if (letter in LETTERS) to = step(from, LETTERS[letter]);
    else if (letter === "n") {
      const held = counters.filter(({ at }, n) => counters.findIndex((other) => same(other.at, at)) === n);
      to = held[(held.findIndex(({ at }) => same(at, from)) + 1) % held.length]?.at ?? from;
    } else if (letter === "enter" || letter === " ") this.#pick(from);
    else return;
    event.preventDefault();
    if (!this.contains(to)) return;
    this.#hover(to);
    this.stage.reveal(centre(to));
    const here = this.#inHex(to).map(({ counter }) => counter.description ?? counter.label ?? counter.id);
    this.#speech.textContent = [`Hex ${label(to)}`, ...here].join(". ");
  }
}

/** @type {(placed: Placed, point: Point, angle: number) => void} */
function pose(placed, point, angle) {
  placed.point = point;
  placed.group.setAttribute("transform", `translate(${xy(point)}) scale(${placed.scale})`);
  placed.body.setAttribute("transform", `rotate(${angle})`);
}
