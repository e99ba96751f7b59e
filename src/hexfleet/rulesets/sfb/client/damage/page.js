// Damage allocation for people at a real table: it keeps one sheet for each ship, from volley to volley.

import { download } from "/static/lib/api.js";
import { button, field, flexRow, select, selectField } from "/static/lib/controls.js";
import { h, render, stylesheet } from "/static/lib/dom.js";
import { Kept } from "/static/lib/drafts.js";
import { fileInput, readText } from "/static/lib/files.js";
import { Problem } from "/static/lib/problems.js";
import { Queue } from "/static/lib/replies.js";
import { send } from "/static/lib/sending.js";
import { tool } from "../set-up.js";
import { boxGroups, weaponList } from "../sheet.js";

const STORE = new Kept("sfb.damage.1", { lasting: true });
const RULES = new Kept("sfb.damage.rules.1", { lasting: true });
const SHIELDS = { 0: "Any direction", ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [n, `Shield #${n}`])) };

/** @param {HTMLElement} main */
export async function mount(main) {
  await Promise.all(["/rulesets/sfb/sheet.css", "/rulesets/sfb/damage/page.css"].map(stylesheet));
  /** @type {{chosen: string, own: Record<string, {file: string, design: any}>, volleys: Record<string, any[]>}} */
  const kept = { chosen: "", own: {}, volleys: {}, ...STORE.read() };
  const draft = Kept.forVisit("volley");
  const typed = draft.read() ?? { hits: 10, rolls: "", shield: "0" };
  /** @type {any[]} */
  const shipped = (await tool("ships", {})).ships;
  const designs = () =>
    new Map([...shipped, ...Object.values(kept.own).map(({ design }) => design)].map((d) => [d.name, d]));
  const hits = h("input", { type: "number", min: 1, max: 1000, value: typed.hits });
  const rolls = h("input", { type: "text", placeholder: "6 7 9 …", autocomplete: "off", value: typed.rolls });
  const shield = select(SHIELDS, typed.shield, () => {});
  const keepTyped = () => draft.write({ hits: hits.value, rolls: rolls.value, shield: shield.value });
  const [chooser, results, sheet] = [h("div"), h("div", { "aria-live": "polite" }), h("section", { class: "card" })];
  const [problem, changes] = [new Problem(), new Queue()];
  /** @type {{element: HTMLElement, chosen: () => Promise<{rules: object} | null>} | undefined} */
  let picker;
  const rules = async () => (await picker?.chosen())?.rules ?? {};
  const ship = async () => ({ ship: kept.chosen, file: kept.own[kept.chosen]?.file, rules: await rules() });
  const volleys = () => (Object.hasOwn(kept.volleys, kept.chosen) ? kept.volleys[kept.chosen] : []);

  /** @param {() => unknown} change Each waits for the last, so that a volley lands on the sheet that it was rolled for. */
  const inTurn = (change) =>
    changes.add(async () => {
      await change();
      STORE.write(kept);
      draw();
    });
  /** @param {() => unknown} change */
  const attempt = (change) => send(() => inTurn(change), problem);

  function draw() {
    if (!designs().has(kept.chosen)) kept.chosen = designs().has("Warden") ? "Warden" : shipped[0].name;
    const design = designs().get(kept.chosen);
    const names = Object.fromEntries(
      [...designs().values()].map((d) => [d.name, [d.name, d.role].filter(Boolean).join(", ")]),
    );
    render(
      chooser,
      selectField("Ship", names, kept.chosen, (name) => attempt(() => (kept.chosen = name))),
    );
    const last = volleys().at(-1);
    const lost = last?.lost ?? {};
    /** @type {any[]} */
    const rows = [...design.groups.flatMap((/** @type {any} */ group) => group.boxes), ...design.tracks];
    const left = Object.fromEntries(
      rows.map(({ box, count, values }) => [box, (count ?? values.length) - (lost[box] ?? 0)]),
    );
    const keep = (/** @type {number} */ count) =>
      attempt(() => (kept.volleys[kept.chosen] = volleys().slice(0, count)));
    render(
      sheet,
      h("h2", {}, design.name, " ", h("small", {}, design.role)),
      weaponList(design, (mount) => ({ lost: mount in lost })),
      boxGroups(design, left),
      flexRow(
        button("Undo the last volley", () => keep(-1), { disabled: !last }),
        button("Fresh sheet", () => keep(0), { disabled: !last }),
        button("Blank sheet as PDF", () =>
          attempt(async () => download("/rulesets/sfb/tools/sheet", { body: await ship() })),
        ),
      ),
    );
    render(results, volleys().map(report).reverse());
  }

  /** @param {SubmitEvent} event */
  function allocate(event) {
    event.preventDefault();
    attempt(async () => {
      if (volleys().at(-1)?.destroyed)
        throw new Error(`${kept.chosen} is destroyed. Undo a volley, or take a fresh sheet.`);
      const volley = { hits: Number(hits.value) || null, rolls: rolls.value, shield: Number(shield.value) };
      kept.volleys[kept.chosen] = [
        ...volleys(),
        await tool("damage", { ...(await ship()), ...volley, lost: volleys().at(-1)?.lost ?? {} }),
      ];
      if (rolls.value === volley.rolls) rolls.value = "";
      keepTyped();
    });
  }

  rolls.addEventListener("input", () => {
    hits.value = String(rolls.value.match(/\d+/g)?.length ?? hits.value);
  });
  /** @param {File} chosen */
  async function read(chosen) {
    const file = await readText(chosen);
    for (const design of (await tool("ships", { file, filename: chosen.name, rules: await rules() })).ships.reverse()) {
      kept.own[design.name] = { file, design };
      kept.chosen = design.name;
      delete kept.volleys[design.name];
    }
  }
  const upload = fileInput(([file]) => inTurn(() => read(file)), { accept: ".toml,.txt" }, problem);
  const houseRules = h("div");
  // The library is asked for only when it is wanted, since a guest of a shared server has none.
  async function offerRules() {
    const { houseRulesPicker } = await import("/static/editors/rules/picker.js");
    picker = await houseRulesPicker("sfb", { draft: RULES, onchange: () => problem.clear() });
    houseRules.replaceChildren(picker.element);
  }
  houseRules.append(flexRow(button("Use house rules", () => send(offerRules, problem), { class: "small" })));
  if (RULES.read()?.id) await send(offerRules, problem);
  const form = h(
    "form",
    { class: "card", onsubmit: allocate, oninput: keepTyped },
    chooser,
    field("Or your own ship file", upload),
    houseRules,
    field("Internal hits", hits),
    field("Came through", shield, "Only phasers that bear that way can be hit."),
    field("Your own rolls", rolls, "One 2d6 total for each hit. Left empty, they are rolled for you."),
    problem.element,
    flexRow(h("button", { class: "button primary" }, "Allocate the volley")),
    results,
  );
  main.append(
    h("h1", {}, "Damage allocation"),
    h("p", { class: "lead" }, "Enter the points that got past the shields, and mark off what the chart says."),
    h("div", { class: "sfb-damage-page" }, problem.watch(form), sheet),
  );
  draw();
}

/**
 * @param {any} volley
 * @param {number} number
 */
function report({ hits, totals, crippled, destroyed }, number) {
  return h(
    "section",
    { class: "sfb-volley", "data-id": number },
    h("h3", {}, `Volley ${number + 1}: ${hits.length} hit${hits.length > 1 ? "s" : ""}`),
    h(
      "p",
      {},
      Object.entries(totals)
        .map(([box, count]) => (count === 1 ? box : `${count} ${box}`))
        .join(", "),
    ),
    (destroyed || crippled) &&
      h("p", { class: "problem" }, destroyed ? "The ship is destroyed." : `The ship is crippled: ${crippled}.`),
    h(
      "details",
      {},
      h("summary", {}, "Roll by roll"),
      h(
        "ol",
        {},
        hits.map((/** @type {any} */ hit) => h("li", {}, h("b", {}, hit.roll), ` ${hit.box}`)),
      ),
    ),
  );
}
