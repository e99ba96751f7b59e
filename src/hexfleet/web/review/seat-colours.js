// The colour of each seat in a graph or a track, which is the one that it has on the board.

// As the hex board has them.
const SIDES = ["#62b8ff", "#ff7a6b", "#f2c94c", "#7be0a4", "#cf9bff", "#ff9ad5", "#b8c4dc", "#ffa94d"];

/**
 * Call it once the game's client is mounted. A game that has badges for its seats has its own colours.
 * @param {string[]} seats
 * @param {import("../types.js").RulesetModule} module
 * @returns {(seat: string) => string}
 */
export function seatColours(seats, module) {
  const own = seats.map((seat) => {
    const badge = module.seatBadge?.(seat);
    if (!badge) return null;
    document.body.append(badge);
    const { color } = getComputedStyle(badge.lastElementChild ?? badge);
    badge.remove();
    return color;
  });
  const worn = (/** @type {number} */ side) => getComputedStyle(document.body).getPropertyValue(`--side-${side}`);
  const colours = own.map((colour, n) => colour ?? (worn(n) || SIDES[(own.some(Boolean) ? n + 5 : n) % SIDES.length]));
  return (seat) => colours[seats.indexOf(seat)] ?? SIDES[6];
}
