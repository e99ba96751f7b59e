// The campaign at the table.

import { render } from "/static/lib/dom.js";
import { Latest } from "/static/lib/replies.js";
import { animate } from "./animation.js";
import { setEmpires } from "./art.js";
import { Hud } from "./hud.js";
import { Knowledge } from "./knowledge.js";
import { EncountersPanel } from "./panels/encounters.js";
import { ModeratorPanel } from "./panels/moderator.js";
import { OrdersPanel } from "./panels/orders.js";
import { report } from "./parts.js";
import { designsKnown, standings, systemSheet } from "./sheet.js";
import { coursesOf, StarMap } from "./star-map.js";
import { loadStyles } from "./styles.js";

export { sounds } from "./animation.js";
export { art, seatBadge } from "./art.js";
export { guide } from "./guide.js";
export { setUp } from "./set-up.js";

/** @typedef {import("./panels/panel.js").Panel} Panel */

/** @type {Record<string, new (scene: import("./panels/panel.js").Scene) => Panel>} */
const PANELS = { orders: OrdersPanel, engage: EncountersPanel, moderate: ModeratorPanel };

// Below this the names on the map cannot be read, so a small screen or a large map starts at the player's home.
const READABLE_SCALE = 0.38;
// The legend grows by about a row as orders are given, and must not then cover the map.
const LEGEND_ROW = 22;

/**
 * @param {import("/static/types.js").Table} table
 * @returns {Promise<import("/static/types.js").GameClient>}
 */
export async function mount(table) {
  await loadStyles();
  const { board, stage } = table;
  setEmpires(board.seats);
  const [map, hud] = [new StarMap(table), new Hud(table.overlay)];
  /** @type {Panel | undefined} */
  let panel;
  /** @type {Knowledge} */
  let known;
  let inspected = "";

  function drawSheet() {
    // The orders open with the report, so it is here for the rest of the turn.
    const news =
      !(panel instanceof OrdersPanel) && known.empire && report(known.empire.report ?? [], inspect, table.showRule);
    render(table.sheet, inspected && systemSheet(known, inspected), standings(known), designsKnown(known), news);
  }

  /** @param {string} name */
  function inspect(name) {
    inspected = name;
    map.frame([name]);
    drawSheet();
    table.showSheet();
    table.sheet.scrollTo(0, 0);
  }

  /** @param {AbortSignal} signal While the others give their orders, those that were sent stay on the map. */
  function showSent(signal) {
    const { orders } = known.empire;
    /** @param {any} budget */
    const show = (budget) => {
      map.showCourses(coursesOf(known, orders.fleets ?? [], budget.legs));
      hud.draw(known, budget);
    };
    // The turn may have moved on by the time that the question arrives.
    new Latest({ signal }).ask(
      () => table.query("budget", orders),
      show,
      () => {},
    );
  }

  map.onPick = (name) => panel?.pick(name) || inspect(name);
  map.onPickFleet = (name) => (panel?.pickFleet ? panel.pickFleet(name) : map.onPick(name));
  map.onHover = (name) => panel?.hover?.(name);
  map.onCancel = () => panel?.cancel?.();

  return {
    draw(moment) {
      const before = known?.seat;
      known = new Knowledge(board, moment.view);
      /** @type {{system: string}[]} */
      const battles = moment.view.meetings;
      map.draw(known, new Map(battles.map(({ system }) => [system, { kind: "hostile", meaning: "Battle" }])));
      map.showCourses([]);
      if (before !== known.seat) {
        const centre = known.empire && map.at(board.homes[known.seat]);
        const insets = { bottom: stage.legend.height && stage.legend.height + LEGEND_ROW };
        stage.fit(map.bounds, { minScale: centre ? READABLE_SCALE : 0, maxScale: 1.1, centre, insets });
      }
      hud.draw(known);
      panel = moment.decision ? new PANELS[moment.decision.type]({ ...moment, table, map, hud, known }) : undefined;
      if (panel instanceof OrdersPanel) inspected = "";
      drawSheet();
      panel?.open();
      if (moment.live && !panel && moment.view.phase === "orders" && known.empire?.orders) showSent(moment.signal);
    },
    async animate(lines, pace, played = () => {}) {
      panel = undefined;
      if (!known) return;
      map.draw(known);
      map.showCourses([]);
      await animate(map, known, table.overlay, lines, pace, played);
    },
    locate: map.at,
    point: (target) => map.point(target?.place ?? known?.view.units[target?.unit ?? ""]?.at),
    suggest: (action) => panel?.suggest(action),
  };
}
