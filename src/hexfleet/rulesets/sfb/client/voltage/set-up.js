// Cruel Voltage's part of the new-game page: a user's own ships.

import { checkbox, field } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { readText } from "/static/lib/files.js";
import { tool } from "../set-up.js";

/** @returns {import("/static/types.js").SetUp} */
export function setUp() {
  /** @type {string[]} */
  const files = [];
  /** @type {Map<string, any>} */
  const ships = new Map();
  /** @type {Set<string>} */
  const pool = new Set();
  const [list, problem] = [h("div"), h("p", { class: "problem", role: "alert" })];
  const upload = h("input", { type: "file", accept: ".toml,.txt", multiple: true });

  function draw() {
    const rows = [...ships.values()].map(({ name, faction, bpv, armament }) =>
      field(
        `${name}, ${faction || "Unaligned"} (${bpv} BPV)`,
        checkbox(pool.has(name), (on) => (on ? pool.add(name) : pool.delete(name))),
        armament,
      ),
    );
    const note = "Tick ten, or six for the short game, to play them as a ready pool, with no draft.";
    render(list, rows.length > 0 && h("p", { class: "muted" }, note), rows);
  }

  upload.addEventListener("change", async () => {
    problem.textContent = "";
    try {
      for (const file of upload.files ?? []) {
        const text = await readText(file);
        for (const ship of (await tool("ships", { file: text, filename: file.name })).ships) ships.set(ship.name, ship);
        files.push(text);
      }
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
    upload.value = "";
    draw();
  });
  return {
    element: h(
      "div",
      {},
      h("h2", {}, "Ships"),
      field("Your own ships", upload, "They join our twelve races, each under the faction in its file."),
      list,
      problem,
    ),
    extras: () => ({ voltage: { files, pool: [...pool] } }),
  };
}
