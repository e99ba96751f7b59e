// In a battle of a campaign, each side wears the colour that its empire has on the map.

import { api } from "../lib/api.js";

// As many as base.css has.
const SEAT_COLOURS = 6;

/**
 * Sets `--side-0` and so on, which a board's styles prefer to their own colours.
 * @param {import("../types.js").Summary} game
 */
export async function wearParentColours({ parent, seats }) {
  if (!parent) return;
  /** @type {import("../types.js").Summary | null} A battle can be played in its usual colours. */
  const campaign = await api(`/games/${parent.id}/summary`).catch(() => null);
  const empires = campaign?.seats.filter(({ referee }) => !referee).map(({ seat }) => seat) ?? [];
  const places = seats.map(({ seat }) => empires.indexOf(parent.seats[seat]));
  // Unless every side has a colour of its own there, two of them might end with the same.
  if (places.some((place) => place < 0 || place >= SEAT_COLOURS)) return;
  for (const [side, place] of places.entries())
    document.body.style.setProperty(`--side-${side}`, `var(--seat-${place})`);
}
