// The page that opens a league for entries.

import { duration, UNITS } from "../lib/clock.js";
import { checkField, field, selectField } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { create, leave } from "../lib/sending.js";
import { heading } from "./frame.js";
import { FORMATS } from "./league-rows.js";
import { termsForm } from "./terms-form.js";

const ROUND_SECONDS = [UNITS.hour, 3 * UNITS.hour, ...[1, 3, 7, 14, 30, 60, 90].map((days) => days * UNITS.day)];
// The server's limits, so that the form can say what is wrong before it is sent.
const [MOST_PLAYERS, MOST_ROUNDS] = [{ "round-robin": 20, swiss: 64 }, 15];
const ABOUT = {
  "round-robin": "Everyone meets everyone.",
  swiss: "Fewer rounds, each against a player with a like score.",
};

/** @param {HTMLElement} main */
export async function showNewLeague(main) {
  const draft = Kept.forVisit("league");
  /** @type {{format: keyof typeof FORMATS} & Record<string, any>} */
  const chosen = {
    ...{
      name: "",
      format: "round-robin",
      players: "4",
      rounds: "",
      time: `${14 * UNITS.day}s`,
      swap: true,
      play: true,
    },
    ...draft.read(),
  };
  const element = h("section", { class: "card" });
  /** @type {(name: string) => (value: unknown) => void} */
  const set = (name) => (value) => {
    draft.write(Object.assign(chosen, { [name]: value }));
    draw();
  };
  /** @type {(name: string, more: object) => HTMLElement} */
  const input = (name, more) =>
    h("input", {
      value: chosen[name],
      oninput: (/** @type {any} */ { target }) => draft.write(Object.assign(chosen, { [name]: target.value })),
      ...more,
    });

  function draw() {
    const times = Object.fromEntries(ROUND_SECONDS.map((seconds) => [`${seconds}s`, duration(seconds)]));
    const most = MOST_PLAYERS[chosen.format];
    render(
      element,
      h("h2", {}, "The league"),
      field("Name", input("name", { type: "text", required: true, maxlength: 60 })),
      selectField("Format", FORMATS, chosen.format, set("format"), { help: ABOUT[chosen.format] }),
      field(
        "Players",
        input("players", { type: "number", required: true, min: 2, max: most }),
        `Up to ${most}. It starts when it is full, or sooner if you say so.`,
      ),
      chosen.format === "swiss" &&
        field(
          "Rounds",
          input("rounds", { type: "number", min: 1, max: MOST_ROUNDS }),
          "Left empty, as many as its players need.",
        ),
      selectField("Time for each round", times, chosen.time, set("time"), {
        help: "At the deadline, whoever has kept a game waiting longer forfeits it.",
      }),
      checkField("Swap sides", chosen.swap, set("swap"), { help: "Each meeting is two games, one from each side." }),
      checkField("I play in it", chosen.play, set("play")),
    );
  }

  /** @param {object} terms */
  async function post(terms) {
    const { id } = await create("/leagues", {
      ...terms,
      name: chosen.name,
      format: chosen.format,
      players: Number(chosen.players),
      rounds: (chosen.format === "swiss" && Number(chosen.rounds)) || null,
      round_seconds: parseInt(chosen.time, 10),
      swap_sides: chosen.swap,
      play: chosen.play,
    });
    leave(`/leagues/${id}`);
  }

  draw();
  const submit = h("button", { class: "button primary" }, "Open it for entries");
  const form = await termsForm({ takes: ({ seats }) => seats.length === 2, element, onscenario() {}, submit, post });
  main.append(heading("Start a league"), form);
}
