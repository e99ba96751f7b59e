// Small pieces that the club's pages share.

import { duration } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { copyable } from "../table/copy-box.js";

/** @type {(title: string, ...content: import("../lib/dom.js").Child[]) => HTMLElement} */
export const panel = (title, ...content) =>
  h("section", { class: "card club-panel", "aria-label": title }, h("h2", {}, title), content);

/** @type {(name: string, link: import("./types.js").ClubLink) => HTMLElement} A link to copy, and its QR code. */
export const linkCard = (name, { url, qr }) =>
  h(
    "div",
    { class: "link-card" },
    h("img", { src: qr, alt: `${name}, as a QR code` }),
    copyable(name, url, { share: "Hexfleet", primary: true }),
  );

/** @param {number} seconds As in "3 days", to the nearest unit below. */
export const roughly = (seconds) => (seconds < 60 ? "under a minute" : duration(seconds, 1));

/** @param {number} time In seconds since 1970. */
export const day = (time) => new Date(time * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {import("./types.js").ListedSeat} seat Who plays it, or else its own name. */
export const holder = ({ seat, player, bot }) => player ?? (bot ? `${bot} bot` : seat);
