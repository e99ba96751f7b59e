// Cruel Voltage at the table: the gauge, the exit edges, and the panels of its own decisions.

import { fromOffset } from "/static/hex/hexes.js";
import { stylesheet } from "/static/lib/dom.js";
import { campaignOf } from "./campaign.js";
import { EntryPanel, LaunchPanel } from "./entry.js";
import { Gallery, gallery } from "./gallery.js";
import { Gauge, ledger } from "./gauge.js";
import { HULLS } from "./hulls.js";
import { VoltageEnergy, VoltageOrders } from "./orders.js";
import { DraftPanel, PickPanel } from "./picks.js";
import { ShopPanel } from "./shop.js";

export { builderPart } from "./builder.js";
export { setUp } from "./set-up.js";
export { HULLS };

/** @param {import("../battle.js").SfbBattle} battle */
export async function install(battle) {
  const { table, panels, effects, silhouettes } = battle;
  const [catalogue] = await Promise.all([
    table.query("voltage-catalogue"),
    stylesheet("/rulesets/sfb/voltage/style.css"),
  ]);
  Object.assign(silhouettes, HULLS);
  Object.assign(panels, {
    energy: VoltageEnergy,
    orders: VoltageOrders,
    "voltage-draft": DraftPanel,
    "voltage-squadron": ShopPanel,
    "voltage-ship": PickPanel,
    "voltage-entry": EntryPanel,
    "voltage-launch": LaunchPanel,
  });
  // The gauge takes a third of a phone's board, so the rest is shown from farther off.
  battle.framing.minScale = 0.2;
  const gauge = new Gauge(table);
  gallery.current = new Gallery(table, catalogue);
  Object.assign(effects, {
    "voltage-hatched": effects.launched,
    "voltage-escaped": effects.disengaged,
    "voltage-lost": effects.disengaged,
  });
  effects["voltage-charged"] = (_, { unit, seat, amount, voltage }, pace) => {
    const tone = `side-${battle.side(seat)}`;
    gauge.move(voltage);
    battle.board.float(unit, `${amount > 0 ? "+" : "−"}${Math.abs(amount)} V`, { tone, milliseconds: 1300 * pace });
    return battle.board.burst(unit, { tone, radius: 1.2, milliseconds: 450 * pace });
  };
  return {
    /** @param {import("/static/types.js").Moment} moment */
    draw(moment) {
      const { view } = moment;
      gauge.draw(moment);
      gallery.current?.draw(view);
      [1, table.board.columns].forEach((column, n) => {
        const player = campaignOf(view).players[n];
        const edge = Array.from({ length: player ? table.board.rows : 0 }, (_, row) => fromOffset(column, row + 1));
        battle.board.highlight(`exit-${n}`, edge, `side-${battle.side(player)} cv-exit`, `${player}'s exit`);
      });
    },
    summary: (/** @type {import("../types.js").View} */ view) => ledger(table, view),
  };
}
