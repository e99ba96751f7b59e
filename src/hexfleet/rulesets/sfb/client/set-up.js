// This game's parts of the home page and the new-game page.

import { api } from "/static/lib/api.js";
import { field, select } from "/static/lib/controls.js";
import { h, render, svg } from "/static/lib/dom.js";
import { readText } from "/static/lib/files.js";
import { starfield } from "/static/lib/stage.js";
import { SILHOUETTES, shieldRing } from "./art.js";

/** @type {(name: string, body: object) => Promise<any>} */
export const tool = (name, body) => api(`/rulesets/sfb/tools/${name}`, { body });

/**
 * @param {import("/static/types.js").ScenarioCard} scenario
 * @returns {Promise<import("/static/types.js").SetUp | null>}
 */
export async function setUp(scenario) {
  const [{ ships: classes }, { places }] = await Promise.all([
    tool("ships", {}),
    tool("places", { scenario: scenario.id }),
  ]);
  if (!places.length) {
    // A variant that places its own ships may have a set-up of its own.
    const { scripts } = await tool("scripts", { scenario: scenario.id });
    const variants = await Promise.all(scripts.map((/** @type {string} */ script) => import(`./${script}`)));
    return variants.find((variant) => variant.setUp)?.setUp(scenario) ?? null;
  }
  /** @type {Record<string, any>} */
  const known = Object.fromEntries(classes.map((/** @type {any} */ design) => [design.name, design]));
  /** @type {Record<string, string>} */
  const ships = {};
  /** @type {string[]} */
  const files = [];
  const [list, problem] = [h("div"), h("p", { class: "problem", role: "alert" })];
  const upload = h("input", { type: "file", accept: ".toml,.txt", multiple: true });

  function draw() {
    const options = Object.fromEntries(
      Object.values(known).map((d) => [d.name, `${d.name}${d.role && `, ${d.role}`} (${d.bpv} BPV)`]),
    );
    const rows = /** @type {any[]} */ (places).map(({ seat, name, design }) => {
      const choose = (/** @type {string} */ chosen) => {
        ships[name] = chosen;
        draw();
      };
      const chosen = known[ships[name] ?? design];
      return field(
        `${seat}: ${name}`,
        select(options, ships[name] ?? design, choose, { "data-key": name }),
        chosen?.armament,
      );
    });
    render(list, rows);
  }

  upload.addEventListener("change", async () => {
    problem.textContent = "";
    try {
      for (const file of upload.files ?? []) {
        const text = await readText(file);
        for (const design of (await tool("ships", { file: text, filename: file.name })).ships)
          known[design.name] = design;
        files.push(text);
      }
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
    upload.value = "";
    draw();
  });
  draw();
  return {
    element: h(
      "div",
      {},
      h("h2", {}, "Ships"),
      list,
      field("Your own ships", upload, "Their classes join the lists above."),
      problem,
    ),
    extras: () => ({ ships, files }),
  };
}

export function art() {
  const up = { powered: Array(6).fill(99), dropped: Array(6).fill(null) };
  const design = { shields: Array(6).fill(20) };
  /** @type {(shape: string, tone: string, transform: string, shields?: number[]) => SVGElement} */
  const piece = (shape, tone, transform, shields) =>
    svg(
      "g",
      { transform },
      shields && shieldRing({ ...up, shields }, design),
      svg("path", { d: SILHOUETTES[shape], fill: tone }),
    );
  return svg(
    "svg",
    { viewBox: "0 0 540 170" },
    starfield({ x: 0, y: 0, width: 540, height: 170 }, 60),
    svg("path", { d: "M175 92 362 70M172 82 362 66", stroke: "#ffd166", "stroke-width": 2 }),
    piece("keel", "#62b8ff", "translate(115 95) rotate(82) scale(2.3)", [20, 20, 20, 20, 20, 14]),
    piece("talon", "#ff7a6b", "translate(425 72) rotate(-130) scale(2.3)", [12, 0, 20, 20, 20, 20]),
    piece("drone", "#ff7a6b", "translate(310 128) rotate(-95) scale(1.2)"),
    piece("drone", "#ff7a6b", "translate(262 142) rotate(-82) scale(1.2)"),
  );
}
