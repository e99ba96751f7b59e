// One game in a list on the home page, whether the list is the browser's or a player's.

import { button } from "../lib/controls.js";
import { classes, h } from "../lib/dom.js";

/**
 * @param {{id: string, title: string}} game
 * @param {object} row
 * @param {string[]} row.lines What is said of it, in small type.
 * @param {string} row.badge
 * @param {boolean} row.hot Whether the badge calls for the player.
 * @param {{verb: "Remove" | "Delete", act: () => unknown} | false} row.removal
 * @param {import("../lib/dom.js").Child} [more]
 */
export function gameRow({ id, title }, { lines, badge, hot, removal }, more) {
  const about = lines.map((line) => h("small", {}, line));
  return h(
    "li",
    { class: "card", "data-key": `game ${id}` },
    h("a", { href: `/games/${id}`, "data-key": id }, h("strong", {}, title), about),
    h("span", { class: classes("badge", hot && "hot") }, badge),
    removal &&
      button("✕", removal.act, {
        class: "quiet",
        "aria-label": `${removal.verb} ${title}`,
        "data-key": `${removal.verb.toLowerCase()} ${id}`,
      }),
    more,
  );
}
