// The library: your ships and weapons, and the stock ships.

import { button, checkbox } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { emblem } from "../silhouettes.js";
import { compare } from "./compare.js";
import { ask, copyName } from "./draft.js";
import { describeWeapon } from "./editor.js";
import { textBox } from "./parts.js";
import { titleOf, wholeBattery } from "./yard.js";

/** @typedef {import("./yard.js").Saved} Saved */

/**
 * @param {HTMLElement} place
 * @param {import("./yard.js").Yard} yard
 * @param {(ship: object, saved?: Saved) => unknown} edit
 */
export async function showLibrary(place, yard, edit) {
  await yard.refresh();
  const listed = yard.allShips();
  const { ships: lines } = await yard.tool("fleet", { fleet: { ships: listed.map(({ ship }) => ({ ship })) } });
  const again = () => showLibrary(place, yard, edit);
  /** @type {Set<import("./yard.js").Ship>} */
  const ticked = new Set();
  const compareButton = button("Compare the ticked ships", () => compare(yard, [...ticked]), { disabled: true });

  /** @type {(kind: "ships" | "weapons", saved: Saved) => HTMLElement} */
  const deleteButton = (kind, saved) => {
    async function remove() {
      if ((await ask("Delete", `Delete ${saved.name} from your library?`, ["Delete", "Keep it"])) !== "Delete") return;
      await yard.discard(kind, saved).finally(again);
    }
    return button("Delete", remove, { class: "small quiet", "aria-label": `Delete ${saved.name}` });
  };

  const cards = listed.map(({ ship, saved }, n) => {
    const tick = checkbox(
      false,
      (on) => {
        ticked[on ? "add" : "delete"](ship);
        compareButton.disabled = ticked.size < 2;
      },
      { "aria-label": `Compare ${ship.name}` },
    );
    const duplicate = () => yard.keep("ships", { ...ship, name: copyName(ship.name) }).then(again);
    return h(
      "li",
      { class: "card sm-berth" },
      emblem(ship.faction.includes("Dominion") ? 1 : 0, ship),
      h(
        "div",
        {},
        h("b", {}, titleOf(ship)),
        h("small", {}, [ship.faction, `hull ${ship.hull}`].filter(Boolean).join(", ")),
      ),
      h("b", { class: "sm-points" }, lines[n].combat_rating),
      h(
        "div",
        { class: "row" },
        tick,
        button("Open", () => edit(ship, saved), { class: "small", "aria-label": `Open ${ship.name}` }),
        button("Duplicate", duplicate, { class: "small", "aria-label": `Duplicate ${ship.name}` }),
        saved && deleteButton("ships", saved),
        lines[n].faults.length > 0 && h("span", { class: "problem" }, "Not legal"),
      ),
    );
  });
  /** @param {string} words */
  const filter = (words) => {
    for (const card of cards)
      card.hidden = !card.children[1].textContent?.toLowerCase().includes(words.trim().toLowerCase());
  };
  const own = yard.saved.ships.length;
  const weapons = yard.saved.weapons.map((saved) =>
    h(
      "div",
      { class: "sm-item" },
      h("span", {}, h("b", {}, saved.name), h("small", {}, describeWeapon(wholeBattery(saved.body.weapon)))),
      deleteButton("weapons", saved),
    ),
  );
  render(
    place,
    h("div", { class: "sm-cells sm-pinned" }, textBox("Find a ship", "", filter), compareButton),
    h("h2", {}, "Your ships"),
    own
      ? h("ul", { class: "sm-berths" }, cards.slice(0, own))
      : h("p", { class: "muted" }, "None yet. Design one, import a card, or duplicate a stock ship."),
    h("h2", {}, "Your weapons"),
    weapons.length
      ? h("div", { class: "card" }, weapons)
      : h("p", { class: "muted" }, "None yet. Use Save weapon on any battery."),
    h("h2", {}, "Stock ships"),
    h("ul", { class: "sm-berths" }, cards.slice(own)),
  );
}
