// The guided start.

/** @typedef {import("/static/types.js").Lesson} Lesson */

/** @type {(fits: (view: any) => unknown) => Lesson["when"]} */
const giving =
  (fits) =>
  ({ decision, view }) =>
    decision.type === "orders" && Boolean(fits(view));

/** @type {(view: any, fits: (unit: any) => unknown) => boolean} */
const anyUnit = (view, fits) => Object.values(view.units).some(fits);

/** @param {any} view */
const seesEnemyColony = (view) =>
  Object.values(view.empires[view.seat].sightings).some(
    ({ owner, turn }) => turn === view.turn && view.relations[view.seat][owner] === "war",
  );

/** @type {Lesson[]} */
const LESSONS = [
  {
    title: "Your first turn",
    when: giving(() => true),
    steps: [
      {
        text: "Grow your output, or take the enemy's homeworld. Start by pressing your ships on the map.",
        at: ".fleet.own .back",
      },
      {
        text: "Pick where they go. A ringed system is within one turn, and a farther one takes longer.",
        at: ".system.open .halo",
      },
      { text: "Now open **System**, or press your homeworld, to see what it can do.", at: ".system.selected .halo" },
      {
        text: "Press + beside a class to build it. What is left to spend is over the map.",
        at: ".offer:first-child .stepper",
      },
      { text: "Colonies raise your output. Press a convoy that has no orders.", at: ".fleet-button.idle" },
      {
        text: "Pick a world that has no colony, and the convoy will settle it.",
        at: ".system:not(:has(.holding)) .backing",
      },
      "Everyone's orders are secret, and are carried out together. Press **Send orders**.",
    ],
  },
  {
    title: "The routine",
    when: giving((view) => view.turn > 1),
    steps: [
      "Each turn opens with your report. Fleets keep their course, and the governor fills in repairs and growth: see **Summary**.",
      "Under **Empire** are research, relations, and the standing orders that settle small encounters for you.",
    ],
  },
  {
    title: "Supply",
    parting: true,
    when: giving((view) => view.turn > 2 && anyUnit(view, ({ unsupplied }) => unsupplied)),
    steps: [
      "Ships off the shaded lanes and worlds are out of supply: they fight badly, and waste away. A convoy can found a depot to carry supply further.",
    ],
  },
  {
    title: "Repairs",
    parting: true,
    when: giving((view) => view.turn > 2 && anyUnit(view, ({ hurt }) => hurt)),
    steps: [
      "A ship keeps its damage until it spends a turn at a Shipyard. **Ships** has each one's damage and history.",
    ],
  },
  {
    title: "Taking a world",
    parting: true,
    when: giving((view) => view.turn > 2 && seesEnemyColony(view)),
    steps: [
      "To take a colony, embark troops on a convoy at one of your own, and send it with warships to invade. The forts must fall first.",
    ],
  },
  {
    title: "An encounter",
    when: ({ decision }) => decision.type === "engage",
    steps: [
      { text: "These are your chances by quick combat. Choose whether to fight or withdraw.", at: ".chances" },
      "**Quick combat** settles it at once, and **On the board** lets you fight it ship by ship. Then press **Give the word**.",
    ],
  },
  {
    title: "Moderating",
    when: ({ decision }) => decision.type === "moderate",
    steps: [
      "You see every empire. Pick a system to read it on the sheet, make any corrections, and press **Begin the turn**.",
    ],
  },
];

export const guide = () => ({ lessons: LESSONS });
