// This game's parts of the home page and the new-game page.

import { field } from "/static/lib/controls.js";
import { h, render, svg } from "/static/lib/dom.js";
import { readText } from "/static/lib/files.js";
import { starfield } from "/static/lib/stage.js";
import { emblemIcon, FACTIONS, shape } from "./art.js";
import { ideologyChart } from "./ideology.js";

/** @param {string} seat */
export const seatBadge = (seat) => (FACTIONS.includes(seat.toLowerCase()) ? emblemIcon(seat.toLowerCase()) : null);

/**
 * @param {import("/static/types.js").ScenarioCard} scenario
 * @returns {import("/static/types.js").SetUp}
 */
export function setUp(scenario) {
  const paired = scenario.seats.includes("Goth Alliance");
  const chart = h("div");
  let partner = "aquarians";
  /** @param {string} chosen */
  const choose = (chosen) => {
    partner = chosen;
    render(
      chart,
      ideologyChart(paired ? { choices: ["capitalists", "soviets", "aquarians"], chosen, choose } : undefined),
    );
  };
  choose(partner);
  const mapFile = h("input", { type: "file", accept: ".toml,.txt" });
  return {
    element: h(
      "div",
      {},
      h("h2", {}, "The factions"),
      paired && h("p", {}, "Choose the Goths' partner. The other two are the Rival Alliance."),
      chart,
      field("Your own map", mapFile, "A map file, in place of ours."),
    ),
    async extras() {
      const [file] = mapFile.files ?? [];
      return { ...(file && { map: await readText(file) }), ...(paired && { partner }) };
    },
  };
}

export function art() {
  /** @type {[string, number, number, number][]} */
  const fleet = [
    ["flagship", 150, 85, 2.3],
    ["cruiser", 70, 38, 1.2],
    ["battleship", 62, 136, 1.4],
    ["destroyer", 195, 28, 1],
    ["frigate", 190, 146, 1],
  ];
  return svg(
    "svg",
    { viewBox: "0 0 540 170" },
    starfield({ x: 0, y: 0, width: 540, height: 170 }, 60),
    svg("path", { class: "beam", d: "M212 85H300M330 34 250 30M325 142 262 144" }),
    fleet.map(([unit, x, y, size]) => shape(unit, "imperials", `translate(${x} ${y}) scale(${size})`)),
    fleet.map(([unit, x, y, size], n) =>
      shape(n % 2 ? "attack_cruiser" : unit, "goths", `translate(${540 - x} ${y}) scale(${-size} ${size})`),
    ),
  );
}
