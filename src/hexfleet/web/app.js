// Chooses the page from the address. Moving between pages is an ordinary page load.

import { ApiError } from "./lib/api.js";
import { carryNotes } from "./lib/file-notes.js";
import { identify } from "./lib/identify.js";
import { me } from "./lib/player.js";
import { pageProblem } from "./lib/problems.js";
import { busy } from "./lib/replies.js";
import { showMissing } from "./pages/missing.js";

/** @type {Record<string, () => Promise<{show: (path: string[]) => Promise<void>}>>} */
const PAGES = {
  "": () => import("./pages/home.js"),
  build: () => import("./editors/builder/page.js"),
  club: () => import("./club/page.js"),
  host: () => import("./club/host-page.js"),
  tables: () => import("./contests/tables-page.js"),
  leagues: () => import("./contests/leagues-page.js"),
  ratings: () => import("./contests/ratings-page.js"),
  generate: () => import("./missions/generator-page.js"),
  tour: () => import("./missions/new-tour-page.js"),
  tours: () => import("./missions/tour-page.js"),
  new: () => import("./pages/new-game.js"),
  lab: () => import("./lab/page.js"),
  manual: () => import("./pages/manual.js"),
  scenarios: () => import("./pages/catalogue.js"),
  rules: () => import("./editors/rules/page.js"),
  tools: () => import("./pages/tool.js"),
  workshop: () => import("./editors/workshop/page.js"),
  games: () => import("./table/table.js"),
};
/** @type {Record<string, number[]>} How many more parts each page's address has, at least and at most. */
const PARTS = {
  "": [0, 0],
  build: [1, 2],
  club: [0, 0],
  host: [0, 0],
  tables: [0, 1],
  leagues: [0, 1],
  ratings: [0, 1],
  generate: [1, 1],
  tour: [1, 1],
  tours: [1, 1],
  new: [2, 3],
  lab: [0, 1],
  manual: [1, 1],
  scenarios: [0, 0],
  rules: [1, 1],
  tools: [2, 2],
  workshop: [0, 1],
  games: [1, 1],
};

// Whatever a click fails to do, the player is told why.
window.addEventListener("unhandledrejection", (event) => {
  pageProblem.show(event.reason instanceof Error ? event.reason : String(event.reason));
  if (event.reason?.name === "ApiError") event.preventDefault();
});

/** The page that the address names, and the rest of the address. Null if it names none. */
function route() {
  const [page, ...rest] = location.pathname.slice(1).split("/");
  try {
    const path = rest.filter(Boolean).map(decodeURIComponent);
    if (page === "games" && path.length === 2 && path[1] === "review") {
      return { load: () => import("./review/page.js"), path };
    }
    const [least, most] = Object.hasOwn(PARTS, page) ? PARTS[page] : [1, 0];
    return least <= path.length && path.length <= most ? { load: PAGES[page], path } : null;
  } catch {
    return null;
  }
}

try {
  const found = route();
  // Even a page that is missing has the player's own navigation.
  const identified = identify();
  if (!found) {
    await identified;
    throw new ApiError(`Nothing has the address ${location.pathname}.`, 404);
  }
  const loading = Promise.all([found.load(), identified]);
  await busy(loading.then(([{ show }]) => show(found.path)));
  carryNotes();
  if (me()) (await import("./club/news.js")).watchNews();
} catch (error) {
  const failure = /** @type {ApiError} */ (error);
  if (failure.name !== "ApiError") console.error(failure);
  showMissing(failure.status === 404 ? "There is no such page" : "This page cannot be shown", failure.message);
}
