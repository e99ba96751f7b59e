// The report at a finished game's own table: the way to its review, the score by turn, and the tracks on the map.

import { api } from "../lib/api.js";
import { checkField } from "../lib/controls.js";
import { h, render, stylesheet } from "../lib/dom.js";
import { Latest } from "../lib/replies.js";
import { BoardMarks, placesOnTracks } from "./board-marks.js";
import { namePlayers } from "./figures.js";
import { forcesTables, scoreTable } from "./report-tables.js";
import { seatColours } from "./seat-colours.js";

/** @type {(id: string, seat: string | null, kind?: string) => HTMLElement} */
export const reviewLink = (id, seat, kind = "") =>
  h(
    "a",
    { class: `button ${kind}`, href: `/games/${id}/review${seat ? `#${new URLSearchParams({ seat })}` : ""}` },
    "Review the game",
  );

export class EndReport {
  element = h("section", { class: "end-report", "aria-label": "The report" });
  /** @type {{report: import("./types.js").Report, marks: BoardMarks} | undefined} */
  #loaded;
  #asked = false;
  #atEnd = false;
  #withTracks = true;

  /**
   * @param {import("../types.js").Status} status
   * @param {import("../lib/stage.js").Stage} stage
   * @param {import("../types.js").GameClient} client
   * @param {import("../types.js").RulesetModule} module
   */
  constructor({ id, seats }, stage, client, module) {
    this.id = id;
    namePlayers(seats);
    const names = seats.map(({ seat }) => seat);
    this.newMarks = () => new BoardMarks(stage, client, seatColours(names, module));
  }

  /** @param {boolean} atEnd Whether the board shows the end of the game. */
  show(atEnd) {
    this.#atEnd = atEnd;
    if (atEnd && !this.#asked) this.#load();
    if (!this.#loaded) return;
    const { report, marks } = this.#loaded;
    marks.showTracks(atEnd && this.#withTracks ? report.tracks : []);
    // A battle follows only the ships that are left, and the tracks reach much farther.
    if (atEnd && this.#withTracks && marks.size === 1 && !marks.stage.steered)
      marks.frame(placesOnTracks(report.tracks));
    const tracks = checkField("Show the tracks on the map", this.#withTracks, (on) => {
      this.#withTracks = on;
      this.show(this.#atEnd);
    });
    const tables = [forcesTables(report, marks.colour), scoreTable(report, marks.colour)];
    render(this.element, tables, report.tracks.length > 0 && tracks);
  }

  #load() {
    this.#asked = true;
    new Latest().ask(
      () => Promise.all([api(`/games/${this.id}/report`), stylesheet("/static/review/report.css")]),
      ([report]) => {
        this.#loaded = { report, marks: this.newMarks() };
        this.show(this.#atEnd);
      },
      ({ message }) => {
        this.#asked = false;
        render(this.element, h("p", { class: "problem" }, message));
      },
    );
  }
}
