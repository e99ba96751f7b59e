// A map of stars joined by lanes. A game extends it with its own art, and says what is at each system.
// It draws the territories, the names, the fleets and the marks, and keeps them legible at any zoom.

import { classes, h, render, set, svg } from "../lib/dom.js";
import { boxAround } from "../lib/geometry.js";
import { starfield } from "../lib/stage.js";
import { Arrangement } from "./arranging.js";
import { nameForms, tagForms } from "./badges.js";
import { polyline, pressable, sampleHalo } from "./shapes.js";
import { territories, territorySample } from "./territory.js";

/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {import("../lib/stage.js").Point} Point */
/** @typedef {import("./arranging.js").Badge} Badge */
/**
 * @typedef {object} Look What is at one system.
 * @property {string} words All of it, for a screen reader.
 * @property {Child} picture About the origin.
 * @property {number} radius How far the picture reaches up and down.
 * @property {number} left
 * @property {number} right
 * @property {Badge[]} fleets
 * @property {Badge[]} notes
 * @property {() => Child} card All that is there, shown while it is pointed at.
 * @property {string} [tone] The class name of its owner's colour.
 * @property {boolean} [dim] Whether it is out of sight.
 *
 * @typedef {object} Mark
 * @property {"ready" | "selected" | "open" | "hostile"} [kind] Its ring. With none it has only its label.
 * @property {string} meaning For the legend.
 * @property {string} [label] Shown on the map.
 */

// On a larger map Tab stops only at the marked systems.
const MOST_TAB_STOPS = 40;
// The legend's button lies over the foot of the board.
const FOOTROOM = 80;

// A name is 20 units high, so at this product of size and scale it is 12 pixels.
const LEGIBLE = 0.6;
// Any larger, and the badges of neighbouring systems would not fit between them.
const LARGEST_BADGE = 1.6;

/** @param {number} scale Badges shrink and grow less than the map does, so zooming in makes room for fuller ones. */
const badgeSize = (scale) =>
  Math.round(20 * Math.min(LARGEST_BADGE, Math.max(0.6, (0.63 / scale) ** 0.65, LEGIBLE / scale))) / 20;

/** @template {Point} [Place=Point] */
export class StarChart {
  /** @type {(name: string) => void} */
  onPick = () => {};
  /** @type {(name: string | null) => void} */
  onHover = () => {};
  /** Called when Escape is pressed outside any dialog. */
  onCancel = () => {};
  /** @type {Map<string, Look>} */
  #looks = new Map();
  /** @type {Map<string, Mark>} */
  #marks = new Map();
  #arrangement = new Arrangement(new Map(), 1, { x: 0, y: 0, width: 0, height: 0 });
  #card = h("div", { class: "system-card", hidden: true, "aria-hidden": true });
  #nodes;

  /**
   * @param {import("../types.js").Table} table
   * @param {Map<string, Place>} places
   * @param {SVGElement} gradients
   * @param {number} [headroom] More room along the top, for what lies over the map there.
   */
  constructor({ stage, overlay }, places, gradients, headroom = 0) {
    this.stage = stage;
    this.places = places;
    const box = boxAround([...places.values()], 92);
    this.bounds = { x: box.x - 24, y: box.y - headroom, width: box.width + 48, height: box.height + headroom };
    stage.world.append(gradients, starfield(boxAround([...places.values()], 700), 900));
    this.territories = stage.layer("backdrop");
    /** For the game's lanes, supply and courses, which lie under the systems. */
    this.ground = stage.layer("backdrop");
    const [systems, badges, tags] = [stage.layer("star-systems"), stage.layer(), stage.layer("backdrop")];
    this.#nodes = new Map(
      [...places.keys()].map((name) => {
        const [title, halo, picture] = [svg("title", {}, name), svg("g"), svg("g")];
        const node = systems.appendChild(this.#node(name, title, halo, picture));
        const [beside, tag] = [badges, tags].map((layer) => layer.appendChild(svg("g", { "data-about": name })));
        return [name, { node, title, halo, picture, beside, tag }];
      }),
    );
    this.pointer = stage.layer("backdrop");
    this.effects = stage.layer("effects backdrop");
    overlay.append(this.#card);
    stage.root.addEventListener("pointerdown", ({ pointerType }) => pointerType === "mouse" || this.peek(null));
    document.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !document.querySelector("dialog")) this.onCancel();
    });
    stage.clearsControls = true;
    stage.setBounds(this.bounds);
    stage.watch(() => badgeSize(stage.scale) !== this.#arrangement.size && this.#arrange());
  }

  /** @param {string} name */
  at = (name) => /** @type {Place} */ (this.places.get(name));

  /** @type {(names: string[], kind?: string) => SVGPolylineElement} */
  line = (names, kind) => polyline(names.map(this.at), kind);

  /** @param {string[]} names Bring these into sight, with their names and fleets. */
  frame(names) {
    const badges = names.flatMap((name) => this.#arrangement.placed.get(name) ?? []).map(({ box }) => box);
    const boxes = [boxAround(names.map(this.at), 96), ...badges];
    const corners = boxes.flatMap(({ x, y, width, height }) => [
      { x, y },
      { x: x + width, y: y + height },
    ]);
    const box = boxAround(corners, 4);
    this.stage.revealBox({ ...box, height: box.height + FOOTROOM });
  }

  /** @param {(name: string) => Look} look */
  show(look) {
    this.#looks = new Map([...this.places.keys()].map((name) => [name, look(name)]));
    for (const [name, { picture }] of this.#looks) render(this.#parts(name).picture, picture);
    render(
      this.territories,
      territories([...this.#looks].map(([name, { tone, dim }]) => ({ ...this.at(name), tone, dim }))),
    );
    const held = [...this.#looks.values()].filter((each) => each.tone);
    const { tone } = held.find(({ dim }) => !dim) ?? held[0] ?? {};
    this.stage.legend.show("territory", [tone && { words: "Territory", swatch: territorySample(tone) }]);
    this.peek(null);
    this.#arrange();
  }

  /** @param {Map<string, Mark>} marks */
  showMarks(marks) {
    this.#marks = marks;
    for (const [name, { words, radius, dim }] of this.#looks) {
      const [{ node, title, halo, beside, tag }, { kind, meaning, label }] = [this.#parts(name), marks.get(name) ?? {}];
      const said = [words, [meaning, label].filter(Boolean).join(": ")].filter(Boolean).join(". ");
      set(node, {
        class: classes("system", kind, kind && "marked", dim && "fogged"),
        tabindex: kind || this.stopsEverywhere(marks) ? 0 : -1,
      });
      title.textContent = said;
      for (const each of [beside, tag]) each.classList.toggle("marked", Boolean(kind));
      render(halo, kind && svg("circle", { class: "halo", r: radius + 9 }));
    }
    this.#drawTags();
    const entries = [...marks.values()].map(({ kind, meaning }) => ({
      words: meaning,
      swatch: kind ? sampleHalo(kind) : tagForms("…")[0].draw(),
    }));
    this.stage.legend.show("marks", entries);
  }

  /** @param {Map<string, Mark>} _marks Whether Tab stops at the systems that are not marked. */
  stopsEverywhere(_marks) {
    return this.places.size <= MOST_TAB_STOPS;
  }

  /** @param {string | null | undefined} name Light it for the log, and give whether there is such a system. */
  point(name) {
    const place = this.places.get(name ?? "");
    const radius = (this.#looks.get(name ?? "")?.radius ?? 0) + 46;
    render(this.pointer, place && svg("circle", { class: "pointed", cx: place.x, cy: place.y, r: radius }));
    if (name && place) this.frame([name]);
    return Boolean(place);
  }

  /** @param {string | null} name Show all that is there, in the corner of the board that is away from it. */
  peek(name) {
    const look = this.#looks.get(name ?? "");
    render(this.#card, look && [h("strong", {}, name), look.card()]);
    const { x, width } = this.stage.sight;
    const onLeft = name && this.at(name).x < x + width / 2;
    set(this.#card, { hidden: !look, class: classes("system-card", onLeft && "on-right") });
  }

  /** @param {string} name */
  #parts(name) {
    return /** @type {Record<"node" | "title" | "halo" | "picture" | "beside" | "tag", SVGElement>} */ (
      this.#nodes.get(name)
    );
  }

  /** @param {string} name */
  #hovering(name) {
    /** @type {(at: string | null) => (event: PointerEvent) => void} A finger's card stays until the next touch. */
    const hover = (at) => (event) => {
      if (event.pointerType === "mouse") this.peek(at);
      this.onHover(at);
    };
    return { onpointerenter: hover(name), onpointerleave: hover(null) };
  }

  /**
   * @param {string} name
   * @param {SVGElement} title
   * @param {...SVGElement} parts
   */
  #node(name, title, ...parts) {
    const { x, y } = this.at(name);
    const node = svg(
      "g",
      {
        class: "system",
        "data-system": name,
        transform: `translate(${x} ${y})`,
        ...pressable(() => this.onPick(name)),
        ...this.#hovering(name),
        onfocus: () => {
          if (!node.matches(":focus-visible")) return;
          this.stage.reveal({ x, y });
          this.peek(name);
          this.onHover(name);
        },
        onblur: () => node.matches(":hover") || this.peek(null),
      },
      title,
      svg("circle", { class: "touch", r: 62 }),
      parts,
    );
    return node;
  }

  #arrange() {
    const size = badgeSize(this.stage.scale);
    // Where there is room, the badges stand clear of a mark's ring as well.
    const ring = Math.min(11, Math.max(0, 40 * (1.1 - size)));
    const systems = new Map(
      [...this.#looks].map(([name, { radius, left, right, fleets, notes, dim }]) => {
        /** @type {Badge} */
        const title = { forms: nameForms(name, dim), side: "above" };
        const badges = [...fleets.slice(0, 1), title, ...fleets.slice(1), ...notes];
        return [name, { ...this.at(name), radius: radius + ring, left, right, badges }];
      }),
    );
    this.#arrangement = new Arrangement(systems, size, this.bounds);
    for (const [name, placed] of this.#arrangement.placed) {
      // The system's own button says all of it to a screen reader.
      const picks = { class: "beside", "aria-hidden": true, onclick: () => this.onPick(name) };
      render(
        this.#parts(name).beside,
        placed.map((each) => this.#drawn(each, { ...(each.badge.attributes ?? picks), ...this.#hovering(name) })),
      );
    }
    this.showMarks(this.#marks);
  }

  /** Tags come and go with every click, so they fit round the other badges and never move them. */
  #drawTags() {
    /** @type {import("../lib/stage.js").Box[]} */
    const taken = [];
    for (const name of this.#looks.keys()) {
      const { kind, label } = this.#marks.get(name) ?? {};
      const placed = label
        ? this.#arrangement.place(name, { forms: tagForms(label, kind), side: "above" }, taken)
        : null;
      if (placed) taken.push(placed.box);
      render(this.#parts(name).tag, placed && this.#drawn(placed, { "aria-hidden": true }));
    }
  }

  /** @type {(placed: import("./arranging.js").Placed, attributes: object) => SVGElement} */
  #drawn = ({ badge, form, box }, attributes) => {
    const transform = `translate(${box.x + box.width / 2} ${box.y + box.height / 2}) scale(${this.#arrangement.size})`;
    return svg("g", { ...attributes, transform }, badge.title && svg("title", {}, badge.title), form.draw());
  };
}
