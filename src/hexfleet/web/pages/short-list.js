// A list on the home page that shows its first few rows, so that a long one does not push the rest out of sight.

import { button, flexRow } from "../lib/controls.js";
import { NARROW } from "../lib/screen.js";

const few = () => (NARROW.matches ? 3 : 5);

export class ShortList {
  whole = false;

  /** @type {<T>(rows: T[]) => T[]} A button in place of one row would save no room. */
  cut = (rows) => (this.whole || rows.length <= few() + 1 ? rows : rows.slice(0, few()));

  /**
   * The button that shows the rest, and then hides them again. It stays, so that it keeps the focus.
   * @param {unknown[]} rows
   * @param {string} things
   * @param {() => unknown} redraw
   */
  toggle(rows, things, redraw) {
    if (rows.length <= few() + 1) return null;
    const flip = () => {
      this.whole = !this.whole;
      redraw();
    };
    const look = { class: "small", "aria-expanded": this.whole, "data-key": `all ${things}` };
    return flexRow(button(this.whole ? "Show fewer" : `Show all ${rows.length} ${things}`, flip, look));
  }
}
