// The row of links at the top of each of the club's pages.

import { h } from "../lib/dom.js";
import { isHost } from "../lib/host-key.js";
import { me } from "../lib/player.js";

export function clubTabs() {
  const pages = {
    club: "Me",
    tables: "Tables",
    leagues: "Leagues",
    ratings: "Ratings",
    ...((isHost() || me()?.id === "host") && { host: "Host" }),
  };
  const here = location.pathname.split("/")[1];
  const links = Object.entries(pages).map(([page, name]) =>
    h("a", { class: "button", href: `/${page}`, "aria-current": page === here ? "page" : null }, name),
  );
  return h("nav", { class: "row club-tabs", "aria-label": "Club" }, links);
}
