// The home page's list of my tours.

import { ApiError, api } from "../lib/api.js";
import { noteTour } from "../lib/beaten.js";
import { button, question } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { dropTour, myTours } from "../lib/my-tours.js";
import { Latest } from "../lib/replies.js";
import { gameTitles } from "../lib/rulesets.js";
import { send } from "../lib/sending.js";
import { onReturn } from "../lib/tab-return.js";
import { counted, titled } from "../lib/words.js";
import { ShortList } from "./short-list.js";

/** @typedef {import("../lib/my-tours.js").MyTour & {tour: import("../missions/types.js").TourSummary}} Row */

/** @type {(id: string, token: string, name: string) => Promise<boolean>} Asks first. Gives whether it is gone. */
export async function removeTour(id, token, name) {
  const words = h("p", {}, "The squadron, its record and its battles go from the server, and cannot be brought back.");
  const erase = "Delete the tour";
  if ((await question(`Delete ${name}?`, words, { [erase]: "danger", Cancel: "" })) !== erase) return false;
  await api(`/tours/${id}`, { method: "DELETE", token }).catch(
    (error) => error.status === 404 || Promise.reject(error),
  );
  dropTour(id);
  return true;
}

/** @param {Row} row */
function progress({ tour: { battle, missions, ladder, record } }) {
  if (record) return `Won ${record.victories} of ${counted(missions.length, "mission")}`;
  return `Mission ${missions.length + 1} of ${ladder.length}${battle ? `: ${battle.title}` : ""}`;
}

/** @param {(unfinished: import("./continue.js").Unfinished[]) => void} tell It is told of each change. */
export async function savedTours(tell) {
  const [section, short] = [h("section", { hidden: true }), new ShortList()];
  const [latest, titles] = [new Latest(), await gameTitles()];

  /** @param {Row[]} rows */
  function draw(rows) {
    const [going, over] = [rows.filter(({ tour }) => !tour.ending), rows.filter(({ tour }) => tour.ending)];
    render(
      section,
      h("h2", {}, "Your tours"),
      h("ul", { class: "saved-tours" }, short.cut([...going, ...over]).map(card)),
      short.toggle(rows, "tours", () => draw(rows)),
    );
    section.hidden = !rows.length;
    tell(
      going.map((row) => ({
        title: row.tour.name,
        about: progress(row),
        href: `/tours/${row.id}`,
        ...row,
        ready: true,
      })),
    );
  }

  /** @param {Row} row */
  function card(row) {
    const { id, token, tour } = row;
    const remove = () => send(async () => (await removeTour(id, token, tour.name)) && refresh());
    const state = tour.record?.honour || titled(tour.ending) || (tour.battle ? "In battle" : "In port");
    return h(
      "li",
      { class: "card", "data-key": `tour ${id}` },
      h(
        "a",
        { href: `/tours/${id}` },
        h("strong", {}, tour.name),
        h("small", {}, titles.get(tour.ruleset) ?? tour.ruleset),
        h("small", {}, `${tour.navy} · ${progress(row)}`),
      ),
      h("span", { class: classes("badge", !tour.ending && "hot") }, state),
      button("✕", remove, { class: "quiet", "aria-label": `Delete ${tour.name}`, "data-key": `delete ${id}` }),
    );
  }

  const refresh = () => latest.ask(async () => (await Promise.all((await myTours()).map(fetchRow))).flat(), draw);
  await refresh();
  onReturn(() => refresh().catch(() => {}));
  return section;
}

/** @type {(mine: import("../lib/my-tours.js").MyTour) => Promise<Row[]>} */
async function fetchRow(mine) {
  try {
    const tour = await api(`/tours/${mine.id}/summary`, { token: mine.token });
    noteTour(tour);
    return [{ ...mine, tour }];
  } catch (error) {
    // It may be in another database. Its token is kept in case that comes back.
    if (error instanceof ApiError && error.status > 0) return [];
    throw error;
  }
}
