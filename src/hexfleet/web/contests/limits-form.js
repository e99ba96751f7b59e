// The limits under which players bring their own fleets, as whoever posts a table or a league sets them.

import { api } from "../lib/api.js";
import { checkField, field, mutedText } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";

/**
 * @typedef {object} Choices From `GET /fleet-limits/RULESET`.
 * @property {boolean} available
 * @property {boolean} typed_points
 * @property {number} most_ships
 * @property {Record<string, string[]>} navies
 * @property {{id: string, name: string, ship: object}[]} library
 */

/**
 * @param {string} ruleset
 * @param {import("../types.js").Draft} draft
 * @param {number} points What the scenario's own larger fleet costs.
 * @param {() => unknown} onswitch Called when it is turned on or off.
 */
export async function limitsForm(ruleset, draft, points, onswitch) {
  /** @type {Choices} */
  const { available, typed_points, most_ships, navies, library } = await api(`/fleet-limits/${ruleset}`);
  const chosen = {
    ...{ on: false, points: String(Math.ceil(points / 50) * 50 || 500), most_ships: "", most_of_a_design: "" },
    ...{ own_designs: true, one_navy: false, some: false, allowed: [], listed: [] },
    ...draft.read(),
  };
  const element = h("section", { class: "card", hidden: !available });
  /** @type {(name: string, value: unknown) => void} */
  const set = (name, value) => {
    draft.write(Object.assign(chosen, { [name]: value }));
    draw();
  };
  /** @type {(name: string, words: string[], on: boolean) => void} */
  const toggle = (name, words, on) =>
    set(name, [...chosen[name].filter((/** @type {string} */ each) => !words.includes(each)), ...(on ? words : [])]);

  /** @type {(label: string, name: string, more: object) => HTMLElement} */
  const number = (label, name, more) =>
    field(
      label,
      h("input", {
        type: "number",
        min: 1,
        value: chosen[name],
        oninput: (/** @type {any} */ { target }) => draft.write(Object.assign(chosen, { [name]: target.value })),
        ...more,
      }),
    );

  /** @param {[string, string[]]} navy */
  function navyChoice([navy, designs]) {
    const ticked = designs.filter((name) => chosen.allowed.includes(name));
    const all = ticked.length === designs.length;
    return h(
      "div",
      { class: "navy-choice", "data-key": navy },
      checkField(navy, all, (on) => toggle("allowed", designs, on)),
      h(
        "details",
        {},
        h("summary", {}, `${ticked.length} of ${designs.length} designs`),
        designs.map((name) => checkField(name, ticked.includes(name), (on) => toggle("allowed", [name], on))),
      ),
    );
  }

  function draw() {
    const switched = (/** @type {boolean} */ on) => [set("on", on), onswitch()];
    const help = "Each player chooses in secret, and all the fleets are revealed together.";
    render(
      element,
      h("h2", {}, "Own fleets"),
      checkField("Bring your own fleet", chosen.on, switched, { help }),
      chosen.on && [
        number("Points for each fleet", "points", { required: true, max: 100_000 }),
        number("Most ships in a fleet", "most_ships", { max: most_ships, placeholder: most_ships }),
        number("Most of one design", "most_of_a_design", { max: most_ships, placeholder: "Any" }),
        checkField("One navy in each fleet", chosen.one_navy, (on) => set("one_navy", on)),
        checkField("Allow only some stock ships", chosen.some, (on) => set("some", on)),
        chosen.some && h("div", { class: "navy-choices" }, Object.entries(navies).map(navyChoice)),
        typed_points
          ? mutedText("In this game a design's author types its points, so nobody can bring a design in secret.")
          : checkField("Allow players' own designs", chosen.own_designs, (on) => set("own_designs", on), {
              help: "The server checks and prices each one under these rules.",
            }),
        library.length > 0 &&
          h(
            "details",
            {},
            h("summary", {}, "Offer designs from your library to everyone"),
            library.map(({ id, name }) =>
              checkField(name, chosen.listed.includes(id), (on) => toggle("listed", [id], on)),
            ),
          ),
      ],
    );
  }

  /** As `POST /tables` takes it. */
  function body() {
    if (!(available && chosen.on)) return null;
    // A whole navy goes by its own name, which is shorter to read.
    const allowed = Object.entries(navies).flatMap(([navy, designs]) => {
      const ticked = designs.filter((name) => chosen.allowed.includes(name));
      return ticked.length === designs.length ? [navy] : ticked;
    });
    if (chosen.some && !allowed.length) throw new Error("Tick at least one navy or design that is allowed.");
    return {
      points: Number(chosen.points),
      allowed: chosen.some ? allowed : [],
      designs: library.filter(({ id }) => chosen.listed.includes(id)).map(({ ship }) => ship),
      own_designs: chosen.own_designs && !typed_points,
      one_navy: chosen.one_navy,
      most_ships: Number(chosen.most_ships),
      most_of_a_design: Number(chosen.most_of_a_design),
    };
  }

  draw();
  return { element, body, isOn: () => available && Boolean(chosen.on) };
}
