// The names in the log. A ship, hex or system is lit on the board while its name is pointed at or has the focus.

import { h } from "../lib/dom.js";

/** @typedef {import("../types.js").Target} Target */

export class LogNames {
  /** @type {import("../types.js").GameClient | undefined} */
  client;
  /** @type {Map<string, string>} By seat. */
  #players = new Map();
  /** @type {WeakMap<Element, Target>} */
  #targets = new WeakMap();
  /** @type {Element | null} */
  #hovered = null;
  /** @type {Element | null} */
  #lit = null;

  /** @param {HTMLElement} log */
  constructor(log) {
    const hover = (/** @type {EventTarget | null} */ target) => {
      this.#hovered = /** @type {Element | null} */ (target);
      this.update();
    };
    log.addEventListener("pointerover", (event) => event.pointerType !== "touch" && hover(event.target));
    log.addEventListener("pointerleave", () => hover(null));
    // A tap gives a name the focus, and the keyboard takes over from a mouse that is lying still.
    log.addEventListener("focusin", () => hover(null));
    log.addEventListener("focusout", () => setTimeout(() => this.update()));
  }

  /** @param {{seat: string, player?: string | null}[]} seats Gives whether that changes any name. */
  setPlayers(seats) {
    const before = JSON.stringify([...this.#players]);
    this.#players = new Map(seats.flatMap(({ seat, player }) => (player && player !== seat ? [[seat, player]] : [])));
    return before !== JSON.stringify([...this.#players]);
  }

  /**
   * @param {import("../types.js").Words} words
   * @param {boolean} [withPlayers] Whether each seat is followed, once, by the name of the player who holds it.
   * @returns {(Node | string)[]}
   */
  draw({ text, names = [] }, withPlayers = true) {
    if (!names.length) return [text];
    const letters = [...text];
    const told = new Set();
    const parts = [];
    let done = 0;
    for (const { start, end, seat, ...target } of names) {
      const name = letters.slice(start, end).join("");
      parts.push(letters.slice(done, start).join(""), seat ? name : this.#name(name, target));
      const player = withPlayers && seat && !told.has(seat) && this.#players.get(seat);
      if (player) parts.push(" (", h("bdi", {}, player), ")");
      told.add(seat);
      done = end;
    }
    return [...parts, letters.slice(done).join("")];
  }

  /** Light what is pointed at. Call it after a redraw too, which may have taken that name away. */
  update() {
    const named = (/** @type {Element | null} */ element) => element?.isConnected && this.#targets.has(element);
    const name = [this.#hovered, document.activeElement].find(named) ?? null;
    if (name === this.#lit) return;
    this.#lit?.classList.remove("log-lit", "log-absent");
    this.#lit?.removeAttribute("title");
    this.#lit = name;
    const absent = this.client?.point?.((name && this.#targets.get(name)) ?? null) === false;
    name?.classList.add(absent ? "log-absent" : "log-lit");
    if (absent) name?.setAttribute("title", "Not on the board now");
  }

  /**
   * @param {string} name
   * @param {Target} target
   */
  #name(name, target) {
    const element = h("bdi", { class: "log-name", tabindex: -1 }, name);
    this.#targets.set(element, target);
    return element;
  }
}
