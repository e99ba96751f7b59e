// Frontier Space War at the table.

import { h, render } from "/static/lib/dom.js";
import { animate } from "./animation.js";
import { BattleOrderPanel, CasualtiesPanel, DeploymentPanel, RetreatPanel } from "./panels/battle.js";
import { battleSummary } from "./panels/battle-panel.js";
import { BuildPanel } from "./panels/build.js";
import { MovementPanel } from "./panels/movement.js";
import { PlacementPanel } from "./panels/placement.js";
import { QUESTIONS } from "./panels/questions.js";
import { StrikePanel } from "./panels/strike.js";
import { Pieces } from "./pieces.js";
import { incomes, standings, systemSheet } from "./sheet.js";
import { BATTLE, StarMap } from "./star-map.js";
import { loadStyles } from "./styles.js";

export { sounds } from "./animation.js";
export { art } from "./art.js";
export { guide } from "./guide.js";
export { seatBadge, setUp } from "./set-up.js";

/** @type {Record<string, new (scene: import("./panels/panel.js").Scene) => import("./panels/panel.js").Panel>} */
const PANELS = {
  place: PlacementPanel,
  build: BuildPanel,
  move: MovementPanel,
  strike: StrikePanel,
  "battle-order": BattleOrderPanel,
  deploy: DeploymentPanel,
  casualties: CasualtiesPanel,
  retreat: RetreatPanel,
  ...QUESTIONS,
};

// Below this the names on the map cannot be read, so a small screen starts near the player's Capital.
const READABLE_SCALE = 0.42;

/**
 * @param {import("/static/types.js").Table} table
 * @param {StarMap} map
 * @param {import("/static/types.js").Moment} moment
 */
function frameHome({ board, stage }, map, { view: { world }, seat }) {
  const home = board.map.systems.find(
    (/** @type {any} */ system) => system.capital && world.seats[world.command[system.faction]] === seat,
  );
  stage.fit(map.bounds, { minScale: home ? READABLE_SCALE : 0, maxScale: 1.25, centre: home && map.at(home.name) });
}

/**
 * @param {import("/static/types.js").Table} table
 * @returns {Promise<import("/static/types.js").GameClient>}
 */
export async function mount(table) {
  await loadStyles();
  const pieces = new Pieces(table.board);
  const map = new StarMap(table, pieces);
  const incomeStrip = table.overlay.appendChild(h("div", { class: "incomes" }));
  /** @type {import("./panels/panel.js").Panel | undefined} */
  let panel;
  /** @type {string | null} */
  let inspected = null;
  /** @type {any} */
  let view;

  const drawSheet = () =>
    render(table.sheet, inspected && systemSheet(pieces, view, inspected), standings(pieces, view));
  map.onPick = (name) => {
    inspected = name;
    drawSheet();
    if (panel?.pick(name)) return;
    table.showSheet();
    map.peek(name);
  };
  map.onHover = (name) => panel?.hover(name);
  map.onCancel = () => panel?.cancel();

  return {
    draw(moment) {
      const first = !view;
      view = moment.view;
      map.draw(view);
      map.showRoutes([]);
      map.mark(view.world.battle ? { [view.world.battle.system]: BATTLE } : {});
      if (first) frameHome(table, map, moment);
      render(incomeStrip, incomes(view));
      drawSheet();
      const scene = { ...moment, table, map, pieces };
      panel = moment.decision ? new PANELS[moment.decision.type](scene) : undefined;
      if (panel) panel.open();
      else if (moment.live && view.world.battle) render(table.orders, battleSummary(scene));
    },
    animate(lines, pace, played = () => {}) {
      panel = undefined;
      map.mark({});
      map.showRoutes([]);
      return animate(map, view, table.overlay, lines, pace, played);
    },
    locate: map.at,
    point: (target) => map.point(target?.place),
    suggest: (action) => panel?.suggest(action),
  };
}
