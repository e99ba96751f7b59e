// The width at which the table puts its panels under the board, as in table.css and side.css.

export const NARROW = matchMedia("(max-width: 820px)");
