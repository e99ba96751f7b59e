// Keeps the table's top bar to one row.

// What a crowded bar gives up, the least missed first. Each is a class in bar.css.
const SAVINGS = [
  "no-brand-name",
  "no-roles",
  "short-title",
  "no-extras",
  "no-players",
  "no-seat-names",
  "no-turn-word",
  "cut-seats",
  "no-brand",
];

/**
 * Gives a function to call whenever what is in the bar may have changed.
 * @param {HTMLElement} bar
 */
export function keepToOneRow(bar) {
  let fitted = "";
  const fit = () => {
    // Measuring lays the whole page out, which is too slow to do for every frame of a replay.
    const content = `${innerWidth} ${bar.textContent}`;
    if (content === fitted) return;
    fitted = content;
    bar.classList.remove(...SAVINGS);
    const padding = Number.parseFloat(getComputedStyle(bar).paddingRight);
    const edge = () => bar.lastElementChild?.getBoundingClientRect().right ?? 0;
    for (const saving of SAVINGS) {
      if (edge() <= bar.getBoundingClientRect().right - padding + 1) break;
      bar.classList.add(saving);
    }
  };
  addEventListener("resize", fit);
  return fit;
}
