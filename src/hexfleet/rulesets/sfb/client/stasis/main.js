// Stasis at the table: the field round a frozen unit, and the beam that keeps it there.

/** @param {import("../battle.js").SfbBattle} battle */
export function install(battle) {
  battle.effects["stasis-frozen"] = ({ board }, { holder, unit, held }, pace) =>
    board.shot(holder, unit, { tone: "accent", miss: !held, milliseconds: 500 * pace });
  battle.effects["stasis-waits"] = ({ board }, { unit, total }, pace) => {
    board.float(unit, `${total} waiting`, { tone: "accent", milliseconds: 1300 * pace });
  };
  return {
    draw() {
      /** @type {{holder: string, target: string}[]} */
      const fields = battle.world.annexes.stasis?.fields ?? [];
      const pairs = fields.map(({ holder, target }) => [battle.unit(holder)?.at, battle.unit(target)?.at]);
      const beams = pairs.filter(([from, to]) => from && to);
      battle.board.paths(
        "stasis",
        beams.map((hexes) => ({ hexes, tone: "sfb-ice" })),
        "Stasis beam",
      );
      battle.board.arcs(
        "stasis",
        beams.map(([, at]) => ({ at, from: 0, to: 0, radius: 0.5, tone: "sfb-ice" })),
        "Frozen in stasis",
      );
    },
  };
}
