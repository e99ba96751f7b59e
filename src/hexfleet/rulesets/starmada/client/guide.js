// The guided start.

/** @typedef {import("/static/types.js").Lesson} Lesson */

/** @type {(type: string, turn: number, title: string, ...steps: Lesson["steps"]) => Lesson} From `turn` on. */
const on = (type, turn, title, ...steps) => ({
  title,
  steps,
  when: ({ decision, view }) => decision.type === type && view.turn >= turn,
});

const LESSONS = [
  on(
    "orders",
    1,
    "Plot in secret",
    {
      text: "You score for each enemy ship that you destroy. Pick a dotted hex nearer to them: that is where your ship will go.",
      at: '[data-mark="hexes reach"] path',
    },
    "The shading is what your guns will cover from there. Press **Send orders**, and both sides move at once.",
  ),
  on(
    "orders",
    2,
    "Guess their move",
    {
      text: "The enemy moves too, so cover where they will be. Pick a hex. The nearer, brighter bands hit more often.",
      at: '[data-mark="hexes reach"] path',
    },
    {
      text: "An arrow turns your bow, for movement points (MP). **Suggest** shows the captain's plot.",
      at: ".stage .sm-facing",
    },
  ),
  on(
    "fire",
    1,
    "Open fire",
    "Each mount that bears is aimed already, and the orders show the damage to expect. Both sides fire at once: press **Fire**.",
    "The **Log** has every die that was rolled, and the **Sheet** shows what each ship has left.",
  ),
  on(
    "losses",
    1,
    "Take your losses",
    "A hit has cost you a weapon or a system, and you choose which. The captain's choice is filled in.",
  ),
  on("flight", 1, "Fly your fighters", {
    text: "Flights move and strike before the ships fire. Pick a dotted hex, or an enemy once one is in reach and marked in red.",
    at: '[data-mark="hexes reach"] path',
  }),
];

export const guide = () => ({ lessons: LESSONS });
