// Dogfights at the table: a ring round each, and a flash for each round.

/** @param {import("../battle.js").SfbBattle} battle */
export function install(battle) {
  battle.effects["dogfight-round"] = ({ board }, { passes }, pace) =>
    board.burst(passes[0].unit, { tone: "gold", milliseconds: 400 * pace });
  return {
    draw() {
      /** @type {{craft: string[]}[]} */
      const fights = battle.world.annexes.dogfights?.fights ?? [];
      const places = fights.map(({ craft }) => battle.unit(craft[0])?.at).filter(Boolean);
      battle.board.arcs(
        "dogfights",
        places.map((at) => ({ at, from: 0, to: 0, radius: 0.4, tone: "bad", label: "Dogfight" })),
        "Dogfight",
      );
    },
  };
}
