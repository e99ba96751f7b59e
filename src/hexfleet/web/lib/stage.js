// The board's surface: an SVG that pans and zooms by mouse, touch and keyboard.

import { button, labelledGroup } from "./controls.js";
import { svg } from "./dom.js";
import { apart, clamp } from "./geometry.js";
import { Legend } from "./legend.js";
import { motionIsOff, tween } from "./motion.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{top: number, right: number, bottom: number, left: number}} Insets In pixels. */
/** @typedef {{scale: number, centre: Point}} View */
/**
 * @typedef {object} Limits
 * @property {number} [minScale]
 * @property {number} [maxScale]
 * @property {Point} [centre] What stays in sight if `minScale` keeps the box from fitting.
 * @property {Partial<Insets>} [insets] The edges to leave free.
 * @property {boolean} [glide] Whether the view moves there smoothly.
 */

const GLIDE_MILLISECONDS = 450;
const DRAG_PIXELS = 6;
const MAX_SCALE = 4;
// Games put a strip of figures along the top of the board.
const OVERLAY_PIXELS = 34;
const ZOOM_PIXELS = 52;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Stage {
  /** Draw in here, in board units. */
  world = svg("g");
  root = svg("svg", { class: "stage", role: "group", "aria-label": "The board", tabindex: 0 }, this.world);
  /** Pixels to a board unit. */
  scale = 1;
  /** Whether the player has panned or zoomed since the view was last framed. */
  steered = false;
  /** Whether framing leaves room for the zoom buttons and the strip along the top, so that they cover nothing. */
  clearsControls = false;
  legend = new Legend(() => this.#framed());
  /** @type {Box | null} What `fit` was last given. */
  fitted = null;
  #centre = { x: 0, y: 0 };
  #bounds = { x: 0, y: 0, width: 1000, height: 1000 };
  #size = { width: 1000, height: 1000 };
  /** What was last framed, kept so that a resize frames it again until the player moves the view. */
  #framed = () => this.fit();
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #dragged = false;
  /** @type {View | null} Where the view is gliding to. */
  #heading = null;
  /** @type {(() => unknown)[]} */
  #watchers = [];

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.controls = labelledGroup(
      "Zoom",
      "zoom",
      button("+", () => this.zoom(1.3), { "aria-label": "Zoom in" }),
      button("−", () => this.zoom(1 / 1.3), { "aria-label": "Zoom out" }),
      button("▣", () => this.#showAll(), { "aria-label": "Show the whole board" }),
    );
    parent.append(this.root, this.controls, this.legend.element);
    const measure = () => {
      if (parent.clientWidth && parent.clientHeight)
        this.#size = { width: parent.clientWidth, height: parent.clientHeight };
      this.#framed();
    };
    measure();
    new ResizeObserver(measure).observe(parent);
    this.#listen();
  }

  /**
   * @param {Box} bounds All that there is to see.
   * @param {{still?: boolean}} [how] With `still`, the view stays as it is.
   */
  setBounds(bounds, { still = false } = {}) {
    this.#bounds = bounds;
    if (!still) this.fit();
  }

  /**
   * Frame a part of the board, or all of it.
   * @param {Box} [part]
   * @param {Limits} [limits]
   */
  fit(part = this.#bounds, { glide = false, ...limits } = {}) {
    const view = this.viewOf(part, limits);
    this.#framed = () => this.#show(this.viewOf(part, limits));
    this.fitted = part;
    this.steered = false;
    if (glide && !motionIsOff()) this.#glide(view);
    else this.#show(view);
  }

  /**
   * The view that `fit` would give.
   * @param {Box} part
   * @param {Limits} [limits]
   * @returns {View}
   */
  viewOf(part, { minScale = 0, maxScale = 1.5, centre, insets } = {}) {
    const controls = this.clearsControls ? { right: ZOOM_PIXELS, top: OVERLAY_PIXELS } : {};
    const { top, right, left, ...rest } = { top: 0, right: 0, bottom: 0, left: 0, ...controls, ...insets };
    const bottom = Math.max(rest.bottom, Math.min(this.legend.height, this.#size.height / 4));
    const [width, height] = [this.#size.width - left - right, this.#size.height - top - bottom];
    const fitting = Math.min(Math.max(1, width) / part.width, Math.max(1, height) / part.height);
    const scale = Math.min(maxScale, Math.max(minScale, fitting));
    let [x, y] = [part.x + part.width / 2, part.y + part.height / 2];
    if (centre && fitting < minScale) {
      const [dx, dy] = [Math.max(0, part.width - width / scale) / 2, Math.max(0, part.height - height / scale) / 2];
      [x, y] = [clamp(centre.x, x - dx, x + dx), clamp(centre.y, y - dy, y + dy)];
    }
    return { scale, centre: { x: x + (right - left) / 2 / scale, y: y + (bottom - top) / 2 / scale } };
  }

  /** In pixels. */
  get size() {
    return this.#size;
  }

  get gliding() {
    return this.#heading !== null;
  }

  /** @param {() => unknown} watcher Called at each pan, zoom and resize. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** @returns {Box[]} What lies over the board, in pixels: its own controls, and each part of the game's overlay. */
  panels() {
    const origin = this.root.getBoundingClientRect();
    const overlay = this.root.parentElement?.parentElement?.querySelector(":scope > .overlay");
    const parts = [...(overlay?.children ?? [])].flatMap((child) => {
      const marked = child.querySelectorAll("[data-covers]");
      return marked.length ? [...marked] : child;
    });
    return [this.controls, ...this.legend.element.children, ...parts]
      .map((part) => part.getBoundingClientRect())
      .filter(({ width, height }) => width && height)
      .map(({ x, y, width, height }) => ({ x: x - origin.x, y: y - origin.y, width, height }));
  }

  /** @type {(pixels: Box, view?: View) => Box} The part of the board that lies under a part of the screen. */
  under({ x, y, width, height }, { scale, centre } = { scale: this.scale, centre: this.#centre }) {
    const [left, top] = [centre.x + (x - this.#size.width / 2) / scale, centre.y + (y - this.#size.height / 2) / scale];
    return { x: left, y: top, width: width / scale, height: height / scale };
  }

  /** The parts of the board that panels hide. */
  covered() {
    return this.panels().map((panel) => this.under(panel));
  }

  /** The player has asked for this view, so nothing should take it away. */
  #showAll() {
    this.fit();
    this.steered = true;
    this.#apply();
  }

  /** @param {View} view */
  #show({ scale, centre }) {
    [this.scale, this.#centre, this.#heading] = [scale, centre, null];
    this.#apply();
  }

  /** @param {View} to Any other change of the view ends the glide. */
  #glide(to) {
    const [scale, { x, y }] = [this.scale, this.#centre];
    this.#heading = to;
    tween(GLIDE_MILLISECONDS, (part) => {
      if (this.#heading !== to) return;
      if (part === 1) return this.#show(to);
      this.scale = 1 / ((1 - part) / scale + part / to.scale);
      this.#centre = { x: x + (to.centre.x - x) * part, y: y + (to.centre.y - y) * part };
      this.#apply();
    });
  }

  /** @returns {Box} The part of the board that is on the screen. */
  get sight() {
    const [width, height] = [this.#size.width / this.scale, this.#size.height / this.scale];
    return { x: this.#centre.x - width / 2, y: this.#centre.y - height / 2, width, height };
  }

  /** @param {Point} point Pan to it, unless it is already well in sight. */
  reveal(point) {
    const off = (/** @type {number} */ by, /** @type {number} */ size) => Math.abs(by) * this.scale > size / 2 - 45;
    if (off(point.x - this.#centre.x, this.#size.width) || off(point.y - this.#centre.y, this.#size.height)) {
      this.#moveTo(point);
    }
  }

  /** @param {Box} box Pan, and zoom out if need be, until it is all in sight. A board that fits whole stays still. */
  revealBox(box) {
    const { width, height } = this.#size;
    if (this.#inSight(this.#bounds) || this.#inSight(box, OVERLAY_PIXELS)) return;
    this.scale = Math.min(this.scale, width / box.width, (height - OVERLAY_PIXELS) / box.height);
    this.#moveTo({ x: box.x + box.width / 2, y: box.y + box.height / 2 - OVERLAY_PIXELS / 2 / this.scale });
  }

  /**
   * @param {Box} box
   * @param {number} [top] Pixels along the top edge that do not count.
   */
  #inSight({ x, y, width, height }, top = 0) {
    const [across, down] = [(this.#size.width / 2 + 1) / this.scale, (this.#size.height / 2 + 1) / this.scale];
    const centre = this.#centre;
    const sideways = x >= centre.x - across && x + width <= centre.x + across;
    return sideways && y >= centre.y - down + top / this.scale && y + height <= centre.y + down;
  }

  /**
   * @param {number} factor
   * @param {Point} [about] The board point that stays still.
   */
  zoom(factor, about = this.#centre) {
    const before = this.scale;
    this.steered = true;
    this.scale = clamp(before * factor, Math.min(1, this.#fitting(this.#bounds)) * 0.7, MAX_SCALE);
    const kept = before / this.scale;
    this.#moveTo({ x: about.x + (this.#centre.x - about.x) * kept, y: about.y + (this.#centre.y - about.y) * kept });
  }

  /** @param {{clientX: number, clientY: number}} event The board point under it. */
  point({ clientX, clientY }) {
    const box = this.root.getBoundingClientRect();
    return {
      x: this.#centre.x + (clientX - box.left - box.width / 2) / this.scale,
      y: this.#centre.y + (clientY - box.top - box.height / 2) / this.scale,
    };
  }

  /** Leave the pointer that has just gone down to something else, so that it does not pan. */
  hold() {
    this.#pointers.clear();
  }

  /** @param {string} [name] A class name. Each new layer lies over those before. */
  layer(name) {
    return this.world.appendChild(svg("g", { class: name }));
  }

  /** @param {Box} box */
  #fitting(box) {
    return Math.min(this.#size.width / box.width, this.#size.height / box.height);
  }

  /** @param {Point} centre */
  #moveTo({ x, y }) {
    const box = this.#bounds;
    this.#centre = { x: clamp(x, box.x, box.x + box.width), y: clamp(y, box.y, box.y + box.height) };
    this.#framed = () => this.#apply();
    this.#heading = null;
    this.#apply();
  }

  /** @type {(dx: number, dy: number) => void} In pixels. */
  #pan = (dx, dy) => {
    this.steered = true;
    this.#moveTo({ x: this.#centre.x - dx / this.scale, y: this.#centre.y - dy / this.scale });
  };

  #apply() {
    const x = this.#size.width / 2 - this.#centre.x * this.scale;
    const y = this.#size.height / 2 - this.#centre.y * this.scale;
    this.world.setAttribute("transform", `translate(${x} ${y}) scale(${this.scale})`);
    for (const watcher of this.#watchers) watcher();
  }

  #listen() {
    const { root } = this;
    root.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) this.#pointers.clear();
      this.#dragged = this.#pointers.size > 0;
      this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    window.addEventListener("pointermove", (event) => this.#drag(event));
    for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
      window.addEventListener(ending, (event) => this.#pointers.delete(event.pointerId));
    }
    // A drag ends in a click, which must not pick what lies under it.
    root.addEventListener("click", (event) => this.#dragged && event.detail && event.stopPropagation(), true);
    root.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200) / 500), this.point(event));
      },
      { passive: false },
    );
    root.addEventListener("keydown", (event) => {
      if (event.defaultPrevented || event.ctrlKey || event.metaKey) return;
      const arrow = ARROWS[event.key];
      if (arrow) this.#pan(arrow[0] * 60, arrow[1] * 60);
      else if (event.key === "+" || event.key === "=") this.zoom(1.3);
      else if (event.key === "-") this.zoom(1 / 1.3);
      else if (event.key === "0") this.#showAll();
      else return;
      event.preventDefault();
    });
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    if (!this.#dragged && apart(from, to) < DRAG_PIXELS) return;
    this.#dragged = true;
    this.#pointers.set(event.pointerId, to);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other)
      this.zoom(apart(to, other) / (apart(from, other) || 1), this.point({ clientX: other.x, clientY: other.y }));
    else this.#pan(to.x - from.x, to.y - from.y);
  }
}

/**
 * A field of faint stars, the same each time.
 * @param {Box} box
 * @param {number} [count]
 */
export function starfield(box, count = 260) {
  let seed = 7;
  const next = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const sizes = [1.2, 1.8, 2.6].map((width, rank) => {
    const dots = Array.from({ length: count / (rank * 2 + 1) }, () => {
      return `M${Math.round(box.x + next() * box.width)} ${Math.round(box.y + next() * box.height)}h0`;
    });
    return svg("path", { d: dots.join(""), "stroke-width": width });
  });
  return svg("g", { class: "starfield", "aria-hidden": true }, sizes);
}

/** @type {(width: number, height: number, ...pieces: import("./dom.js").Child[]) => SVGElement} For the home page. */
export const coverPicture = (width, height, ...pieces) =>
  svg("svg", { viewBox: `0 0 ${width} ${height}` }, starfield({ x: 0, y: 0, width, height }, 60), ...pieces);
