// The guided start.

/** @typedef {import("/static/types.js").Lesson} Lesson */

/** @type {(type: string, title: string, ...steps: Lesson["steps"]) => Lesson} */
const on = (type, title, ...steps) => ({ title, steps, when: ({ decision }) => decision.type === type });

const LESSONS = [
  on(
    "place",
    "Take the enemy Capital",
    "A spire marks each Capital: destroy theirs, and guard yours. Your ships are well placed already, so press **Accept placing**.",
  ),
  on(
    "build",
    "Spend your income",
    "Each system with your Fort (the coloured hexagon) pays the number on its star. It cannot be saved. This plan is sound: press **Build**.",
  ),
  on(
    "move",
    "Spread out",
    {
      text: "Pick a ringed system, to take command of the ships there.",
      at: ".system.ready .halo, .origins .button",
    },
    {
      text: "Pick a ringed system for them. A ship that costs 3 or more leaves a Fort in an empty system. Enemy systems show your chance to win.",
      at: ".system.open .halo",
    },
    "Move other fleets in the same way, and then press **End movement**. **Undo** takes back a move.",
  ),
  on("battle-order", "Choose a battle", "Win one first, and it may open a line of retreat for the next."),
  on(
    "deploy",
    "Fight",
    "The highest dice of each side are compared, then the second highest. The defender wins ties. Try **Fight a round**.",
    "**Fight to the end** rolls the rest of the battle for you.",
  ),
  on(
    "casualties",
    "Take your losses",
    "Losses come from the pieces that fought this round, so a cheap ship in the line-up can shield a dear one.",
  ),
  on("retreat", "Stay or go", "A fleet that retreats in time can fight again next turn."),
];

/** @param {any} board */
export const guide = (board) => ({ lessons: LESSONS, unasked: board.teaching });
