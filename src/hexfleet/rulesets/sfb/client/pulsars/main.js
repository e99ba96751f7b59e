// Plasmatic pulsars at the table: each later pulse, and a line to the target while more are to come.

/** @param {import("../battle.js").SfbBattle} battle */
export function install(battle) {
  battle.effects.pulsed = ({ board }, { unit, target, amount }, pace) =>
    board.shot(unit, target, { tone: "good", bolt: true, miss: !amount, milliseconds: 350 * pace });
  return {
    draw() {
      /** @type {{unit: string, target: string, lock: number | null}[]} */
      const runs = battle.world.annexes.pulses?.runs ?? [];
      const lines = runs
        .filter(({ unit, target }) => battle.unit(unit) && battle.unit(target))
        .map(({ unit, target, lock }) => ({
          hexes: [battle.unit(unit).at, battle.unit(target).at],
          tone: lock === null ? "good dashed" : "good",
          meaning: lock === null ? "Pulsar, seeking a lock" : "Pulsar, locked on",
        }));
      battle.board.paths("pulses", lines);
    },
  };
}
