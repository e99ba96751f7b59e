// The log by keyboard. It is one tab stop: up and down go by rows, and left and right fold a row or go along its names.

const ROW = ".log-row";
const PART = ".log-name, .cite";

export class LogKeys {
  #tree;
  /** @type {HTMLElement | null} The row that Tab comes to. */
  #stop = null;

  /** @param {HTMLElement} tree */
  constructor(tree) {
    this.#tree = tree;
    tree.addEventListener("focusin", ({ target }) => this.#stopAt(/** @type {Element} */ (target).closest(ROW)));
    tree.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || !this.#press(event)) return;
      // The board and the replay have uses of their own for these keys.
      event.preventDefault();
      event.stopPropagation();
    });
  }

  /** @param {() => void} redraw If it moves or replaces what has the focus, its row keeps it. */
  keepingFocus(redraw) {
    const focused = this.#tree.contains(document.activeElement) ? document.activeElement : null;
    const homes = [focused, this.#stop, this.#stop?.closest(".log-turn")?.querySelector(ROW)];
    redraw();
    const home = focused && homes.find((each) => each?.isConnected && !each.closest("[hidden]"));
    this.#stopAt(home?.closest(ROW) ?? this.#lastRow());
    if (focused && focused !== document.activeElement) {
      /** @type {HTMLElement | null} */ (home ?? this.#stop)?.focus({ preventScroll: true });
    }
  }

  #lastRow() {
    return this.#tree.lastElementChild && this.#rows(this.#tree.lastElementChild).at(-1);
  }

  /** @param {Element} [within] */
  #rows(within = this.#tree) {
    return [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(`${ROW}:not([hidden] *)`))];
  }

  /** @param {Element | null | undefined} row */
  #stopAt(row) {
    if (this.#stop) this.#stop.tabIndex = -1;
    this.#stop = /** @type {HTMLElement | null} */ (row ?? null);
    if (this.#stop) this.#stop.tabIndex = 0;
  }

  /** @param {KeyboardEvent} event Gives whether the key was one of the log's. */
  #press({ key, target }) {
    const at = /** @type {HTMLElement} */ (target);
    const row = /** @type {HTMLElement | null} */ (at.closest(ROW));
    if (!row) return false;
    const along = [row, .../** @type {NodeListOf<HTMLElement>} */ (row.querySelectorAll(PART))];
    const place = along.indexOf(at);
    if (key === "Enter" || key === " ") {
      if (at.matches(".cite")) return false;
      row.click();
    } else if (key === "ArrowRight") {
      if (at === row && row.ariaExpanded === "false" && !along[1]) row.click();
      else along[place + 1]?.focus();
    } else if (key === "ArrowLeft") {
      if (at !== row) along[place - 1]?.focus();
      else if (row.ariaExpanded === "true") row.click();
      else this.#parentOf(row)?.focus();
    } else if (["ArrowUp", "ArrowDown", "Home", "End"].includes(key)) {
      const rows = this.#rows();
      const index = rows.indexOf(row);
      rows[{ ArrowUp: index - 1, ArrowDown: index + 1, Home: 0 }[key] ?? rows.length - 1]?.focus();
    } else return false;
    return true;
  }

  /** @param {HTMLElement} row */
  #parentOf(row) {
    const rows = this.#rows();
    return rows.slice(0, rows.indexOf(row)).findLast((each) => Number(each.ariaLevel) < Number(row.ariaLevel));
  }
}
