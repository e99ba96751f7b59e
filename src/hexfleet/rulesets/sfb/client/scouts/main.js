// Scouts at the table: a line for each loan, and the work of a channel against a seeker.

/** @param {import("../battle.js").SfbBattle} battle */
export function install(battle) {
  battle.effects["scout-tried"] = ({ board }, { unit, target, worked }, pace) =>
    board.shot(unit, target, { tone: "accent", miss: !worked, silent: true, milliseconds: 350 * pace });
  return {
    draw() {
      /** @type {{scout: string, target: string, eccm: number, active: boolean}[]} */
      const loans = battle.world.annexes.loans?.loans ?? [];
      const lines = loans
        .filter(({ scout, target, active }) => active && battle.unit(scout) && battle.unit(target))
        .map(({ scout, target, eccm }) => ({
          hexes: [battle.unit(scout).at, battle.unit(target).at],
          tone: eccm < 0 ? "bad dashed" : "accent dashed",
          meaning: eccm < 0 ? "Scout's jamming" : "Scout's lent EW",
        }));
      battle.board.paths("loans", lines);
    },
  };
}
