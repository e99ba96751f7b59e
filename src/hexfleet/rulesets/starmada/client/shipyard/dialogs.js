// Taking ships in and out of the shipyard, and into battle.

import { request } from "/static/lib/api.js";
import { actions, button, dialog, field, select, toast } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { readText } from "/static/lib/files.js";
import { startGame } from "/static/lib/my-games.js";
import { remarks } from "./parts.js";
import { titleOf, wholeShip } from "./yard.js";

/** @typedef {import("./yard.js").Yard} Yard */
/** @typedef {import("./yard.js").Fleet} Fleet */

const FORMS = {
  drake: "Forum card: Drake notation",
  spreadsheet: "Forum card: spreadsheet form",
  toml: "TOML",
  csv: "VBAM force list (CSV)",
};

/**
 * Run `job`, and show why if it fails.
 * @param {HTMLElement} place
 * @param {() => Promise<unknown>} job
 */
const attempt = (place, job) =>
  job().catch((error) => render(place, h("p", { class: "problem", role: "alert" }, error.message)));

/** @type {(yard: Yard, fleet: Fleet) => void} */
export function exportDialog(yard, fleet) {
  const text = h("textarea", {
    class: "sm-cards",
    readonly: true,
    rows: 14,
    wrap: "off",
    "aria-label": "Exported text",
  });
  const form = select(FORMS, "drake", show);
  async function show() {
    const wanted = form.value;
    const reply = await request("/rulesets/starmada/tools/write", { body: { ...yard.campaign, fleet, form: wanted } });
    const written = await reply.text();
    if (wanted === form.value) text.value = written;
  }
  async function copy() {
    text.select();
    // Over plain HTTP on a home network there is no clipboard API.
    await (navigator.clipboard?.writeText(text.value) ?? document.execCommand("copy"));
    toast("Copied.");
  }
  show();
  const buttons = [
    button("Record sheets (PDF)", () => yard.download(fleet, "pdf")),
    button("Download", () => yard.download(fleet, form.value)),
  ];
  dialog("Export", [field("Form", form), text, actions(buttons, button("Copy", copy, { class: "primary" }))], "wide");
}

/**
 * @param {Yard} yard
 * @param {(ship: object) => unknown} edit
 * @param {() => unknown} added
 */
export function importDialog(yard, edit, added) {
  const text = h("textarea", {
    class: "sm-cards",
    rows: 10,
    "aria-label": "Cards or TOML",
    placeholder: "Paste one card or a whole forum post",
    autofocus: true,
  });
  const file = h("input", { type: "file" });
  const found = h("div", { "aria-live": "polite" });
  /** @type {(job: () => unknown) => () => void} */
  const closing = (job) => () => {
    box.close();
    job();
  };

  /** @param {Fleet} fleet */
  async function keep(fleet) {
    render(found, h("p", {}, "Saving…"));
    const ships = [];
    for (const { ship, count } of fleet.ships) ships.push({ ship, count, source: (await yard.keep("ships", ship)).id });
    if (fleet.name) await yard.keep("fleets", { name: fleet.name, ships });
    closing(added)();
    toast(`Added ${ships.length} to your library.`);
  }

  /** @param {string} name */
  async function read(name) {
    /** @type {Fleet} */
    const fleet = await yard.tool("read", { text: text.value, name });
    const { ships: lines } = await yard.tool("fleet", { fleet });
    const rows = fleet.ships.map(({ ship }, n) =>
      h(
        "div",
        { class: "sm-item" },
        h("span", {}, h("b", {}, titleOf(wholeShip(ship))), ` rates ${lines[n].combat_rating}`, remarks(lines[n])),
        button(
          "Edit",
          closing(() => edit(ship)),
          { class: "small", "aria-label": `Edit ${ship.name}` },
        ),
      ),
    );
    const all = button(`Add ${rows.length} to the library`, () => attempt(found, () => keep(fleet)), {
      class: "primary",
    });
    render(
      found,
      fleet.refused?.map((why) => h("p", { class: "problem" }, why)),
      rows,
      actions(all),
    );
  }

  file.addEventListener("change", () =>
    attempt(found, async () => {
      const [chosen] = file.files ?? [];
      if (!chosen) return;
      text.value = await readText(chosen);
      await read(chosen.name);
    }),
  );
  const check = () => attempt(found, () => read("The text"));
  text.addEventListener("paste", () => setTimeout(check));
  const box = dialog(
    "Import ships",
    [text, h("div", { class: "sm-cells" }, button("Read it", check), field("Or a file", file)), found],
    "wide",
  );
}

/**
 * Choose an enemy, starting from the one nearest in points, and go to the table.
 * @param {Yard} yard
 * @param {Fleet} own
 * @param {Fleet[]} enemies
 * @param {() => void} leaving
 */
export async function fightDialog(yard, own, enemies, leaving) {
  const all = [own, ...enemies.filter(({ ships }) => ships.length)];
  const { ships: lines } = await yard.tool("fleet", { fleet: { ships: all.flatMap(({ ships }) => ships) } });
  const points = all.map(({ ships }) =>
    ships.reduce((sum, { count = 1 }) => sum + count * lines.shift().combat_rating, 0),
  );
  const gap = (/** @type {number} */ n) => Math.abs(points[n] - points[0]) + (all[n].name === own.name ? 1e6 : 0);
  const order = [...all.keys()].slice(1);
  const nearest = order.toSorted((a, b) => gap(a) - gap(b))[0];
  const enemy = select(
    Object.fromEntries(order.map((n) => [n, `${all[n].name} (${points[n]})`])),
    String(nearest),
    () => {},
  );
  const player = select({ captain: "Captain bot", random: "Random bot", "": "A person" }, "captain", () => {});
  const problem = h("div");
  const start = () =>
    attempt(problem, () => {
      leaving();
      const fleets = { Blue: own, Red: all[Number(enemy.value)] };
      return startGame({
        ...yard.campaign,
        scenario: "starmada/custom",
        bots: player.value ? { Red: player.value } : {},
        extras: { fleets },
      });
    });
  dialog(`Fight with ${own.name} (${points[0]})`, [
    field("Against", enemy),
    field("Played by", player),
    h("p", { class: "muted" }, "The designs are frozen into the game, so later edits do not change it."),
    problem,
    actions(button("Start the battle", start, { class: "primary" })),
  ]);
}

/** @type {(yard: Yard, changed: () => unknown) => void} */
export function campaignDialog(yard, changed) {
  const state = h("div", { "aria-live": "polite" });
  /** @param {() => Promise<Partial<Yard["campaign"]>>} change */
  const apply = (change) =>
    attempt(state, async () => {
      await yard.setCampaign({ ...yard.campaign, ...(await change()) });
      describe();
      changed();
    });
  function describe() {
    const drop = button("Remove them", () => apply(async () => ({ house_rules: "" })), { class: "small" });
    render(state, yard.campaign.house_rules && h("p", {}, "House rules are in force. ", drop));
  }
  const pairs = Object.fromEntries([3, 6, 9, 12, 15].map((lower) => [lower, `${lower} and ${lower + 3}`]));
  const definer = select(pairs, String(yard.campaign.rules["vbam.range_definer"] ?? 9), (lower) =>
    apply(async () => ({ rules: { "vbam.range_definer": Number(lower) } })),
  );
  const file = h("input", { type: "file", accept: ".toml,.txt" });
  file.addEventListener("change", () =>
    apply(async () => ({ house_rules: file.files?.[0] ? await readText(file.files[0]) : "" })),
  );
  describe();
  dialog("Campaign rules", [
    field("Range definer", definer, "The two ranges that decide Long-Range and Short-Range."),
    field("House rules", file, "A file that replaces any price or stand-in by its key."),
    state,
  ]);
}
