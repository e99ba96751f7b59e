// A design's figures. Each opens into its itemised sum.

import { figure, provenanceBadge, remarks } from "/static/editors/ships/controls.js";
import { flexRow, select } from "/static/lib/controls.js";
import { classes, h, render } from "/static/lib/dom.js";
import { counted } from "/static/lib/words.js";
import { arcDiagram, curves, DIRECTIONS, damageChart } from "./charts.js";
import { shipWithDefaults } from "./designs.js";
import { VBAM_FIGURES } from "./editor.js";

/** @typedef {{total: number, provenance: string, lines: {label: string, how: string, amount: number, provenance: string}[]}} Sum */

/** @type {(title: string, sum: Sum) => HTMLElement} */
const itemised = (title, { lines, total }) =>
  h(
    "table",
    { class: "yard-sum" },
    h("caption", {}, title),
    h(
      "tbody",
      {},
      lines.map(({ label, how, amount, provenance }) =>
        h(
          "tr",
          {},
          h("td", {}, label, " ", provenanceBadge(provenance), h("small", {}, how)),
          h("td", {}, figure(amount)),
        ),
      ),
      h("tr", {}, h("th", { scope: "row" }, "Total"), h("td", {}, h("b", {}, figure(total)))),
    ),
  );

export class Figures {
  /** The few that stay in sight on a phone. */
  headline = h("div", { class: "yard-headline", role: "status" });
  element = h("div", { class: "yard-figures" });
  /** @type {any} */
  #review;
  #opened = "";
  #direction = 0;

  /** @param {any} review */
  show(review) {
    this.#review = review;
    const { combat_rating: rating, free_space: free, faults } = review;
    const verdict = faults.length ? h("b", { class: "problem" }, counted(faults.length, "fault")) : "Legal";
    render(
      this.headline,
      h("span", {}, "Rating ", h("b", {}, rating)),
      h("span", {}, "Free ", h("b", {}, figure(free)), " SU"),
      h("span", {}, verdict),
    );
    render(this.element, this.#ratings(), this.#campaign(), this.#flights(), this.#firepower());
  }

  /** @param {string} message */
  fail(message) {
    render(this.headline, h("b", { class: "problem" }, "Cannot be rated"));
    render(this.element, h("p", { class: "card problem", role: "alert" }, message));
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {import("/static/lib/dom.js").Child} value
   * @param {string} [kind]
   */
  #tile(key, label, value, kind) {
    const toggle = () => {
      this.#opened = this.#opened === key ? "" : key;
      this.show(this.#review);
    };
    const unsure = this.#review.sums[key].provenance === "stand-in";
    const attributes = {
      type: "button",
      class: classes("yard-tile", kind),
      "aria-expanded": this.#opened === key,
      "data-key": key,
      onclick: toggle,
    };
    return h(
      "button",
      attributes,
      h("small", {}, label, unsure && h("abbr", { title: "Rests on a stand-in value" }, " ≈")),
      h("b", {}, value),
    );
  }

  #ratings() {
    const review = this.#review;
    const { sums, capacity, free_space: free } = review;
    const meter = h(
      "span",
      { class: classes("sm-meter", free < 0 && "over") },
      h("i", { style: { width: `${free < 0 ? 100 : Math.min(100, (100 * free) / capacity)}%` } }),
    );
    const slots = review.damage_track.map((/** @type {string} */ slot, /** @type {number} */ n) =>
      h("span", {}, h("small", {}, n + 1), slot),
    );
    /** @type {Record<string, string>} */
    const titles = {
      combat_rating: "Combat rating",
      orat: "Offensive rating",
      drat: "Defensive rating",
      space: "Space used",
      damage_track: "Entries on the track",
    };
    return h(
      "section",
      { class: "card", "aria-label": "Ratings" },
      h(
        "div",
        { class: "yard-tiles" },
        this.#tile("combat_rating", "Combat rating", review.combat_rating, "yard-chief"),
        this.#tile("orat", "ORat", figure(review.orat)),
        this.#tile("drat", "DRat", figure(review.drat)),
        this.#tile("space", "Free space", [`${figure(free)} of ${capacity} SU`, meter], "yard-across"),
        this.#tile("damage_track", "Damage track", h("span", { class: "sm-track" }, slots), "yard-across"),
      ),
      this.#opened === "space" && itemised("Capacity", sums.capacity),
      this.#opened in titles && itemised(titles[this.#opened], sums[this.#opened]),
      remarks(review),
      h("small", {}, "Choose any figure to see its sum. ≈ marks one that rests on a stand-in value."),
    );
  }

  #campaign() {
    const { vbam, sums } = this.#review;
    const basing = Object.entries(vbam.basing).flatMap(([kind, bays]) => (bays ? [`${kind} ${bays}`] : []));
    const opened = Object.entries(VBAM_FIGURES).find(([key]) => key === this.#opened);
    return h(
      "section",
      { class: "card", "aria-label": "VBAM line" },
      h("h2", {}, "VBAM line"),
      h(
        "div",
        { class: "yard-tiles yard-small" },
        Object.entries(VBAM_FIGURES).map(([key, label]) => this.#tile(key, label, vbam[key])),
      ),
      opened && itemised(opened[1], sums[opened[0]]),
      flexRow([...basing, ...vbam.traits].map((trait) => h("span", { class: "badge" }, trait))),
    );
  }

  #flights() {
    /** @type {{bay: string, figures: string}[]} */
    const flights = this.#review.flights;
    const rows = flights.map(({ bay, figures }) =>
      h("div", { class: "yard-item" }, h("span", {}, h("b", {}, bay), h("small", {}, `Each flight: ${figures}.`))),
    );
    return rows.length > 0 && h("section", { class: "card", "aria-label": "Flights" }, h("h2", {}, "Flights"), rows);
  }

  #firepower() {
    const { firepower, design } = this.#review;
    const ship = shipWithDefaults(design);
    /** @param {string} direction */
    const turn = (direction) => {
      this.#direction = Number(direction);
      this.show(this.#review);
    };
    const directions = select(Object.fromEntries(DIRECTIONS.entries()), String(this.#direction), turn, {
      "data-key": "direction",
    });
    const key = ship.batteries.map(({ name }, n) =>
      h(
        "li",
        { class: `sm-battery-${n}` },
        name,
        h("small", {}, [firepower[n].figures, firepower[n].range_class].filter(Boolean).join(", ")),
      ),
    );
    return (
      firepower.length > 0 &&
      h(
        "section",
        { class: "card", "aria-label": "Firepower" },
        h("h2", {}, "Firepower"),
        h("div", { class: "sm-diagram" }, arcDiagram(ship, firepower), h("ul", {}, key)),
        h("label", { class: "row" }, "Expected damage dice, by the target's bearing:", directions),
        damageChart(curves(firepower, this.#direction)),
      )
    );
  }
}
