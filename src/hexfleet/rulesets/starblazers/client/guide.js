// The guided start.

/** @typedef {import("/static/types.js").Lesson} Lesson */

/** @type {(stage: string, turn: number, title: string, ...steps: Lesson["steps"]) => Lesson} From `turn` on. */
const on = (stage, turn, title, ...steps) => ({
  title,
  steps,
  when: ({ decision, view }) => (decision.stage ?? decision.type) === stage && view.turn >= turn,
});

/** @param {import("./types.js").Board} board */
export const guide = (board) => ({
  lessons: [
    on("orders", 1, "Your mission", `${board.objective} Orders are optional: press **Send orders**.`),
    on("orders", 2, "Special power", {
      text: "A special weapon must be charged a turn before it fires. Choose that here, or press **Suggest**. Then send the orders.",
      at: ".sb-lines .field:first-child select",
    }),
    on(
      "helm",
      1,
      "Move the fleet",
      {
        text: "Set a speed first. Each point is a hex, and a slow ship takes more damage.",
        at: ".orders .stepper",
      },
      {
        text: "Pick a green hex for the lead ship, and the rest keep formation. Any gold hex needs a risky turn, or crosses a hazard.",
        at: '[data-mark="hexes reach"] path',
      },
      "The red wedge behind an enemy is its stern. Fire from there does more damage, and few of its guns can answer.",
      "The lines show each course. Choose a ship's name to steer it alone, or press **Move**.",
    ),
    on(
      "fire",
      1,
      "Open fire",
      "Targets are chosen already, and the charts show the damage to expect. Pick a ringed enemy to aim all at it, or press **Fire**.",
      "The **Log** has every die that was rolled, and the **Sheet** shows a ship's hull and critical hits.",
    ),
    on("ram", 1, "Ramming", "A ram hurts both ships. Leave it at No order to pass by."),
    on("pick", 1, "A critical hit", "You choose the battery that suffers. The captain's choice is filled in."),
    on("craft", 1, "Fly your squadrons", "Pick a hex to send them all towards it, or choose one squadron by its name."),
  ],
});
