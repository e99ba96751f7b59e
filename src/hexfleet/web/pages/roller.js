// A page that looks up and rolls any game's tables, for a phone beside the miniatures.

import { replaceAddress } from "../lib/address.js";
import { api } from "../lib/api.js";
import { button, checkField, field, mutedText, selectField, stepper } from "../lib/controls.js";
import { h, render, stylesheet } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { Problem } from "../lib/problems.js";
import { Latest } from "../lib/replies.js";
import { send } from "../lib/sending.js";

/** @type {Record<string, string>} */
const MARKS = { reconstructed: "r", "stand-in": "s", "house-rule": "h" };
/** @type {Record<string, string>} */
const NOUGHTS = { "1d10": "0 is 10.", "1d100": "00 is 100." };

/** @param {{title: string, name: string, lines: string[], depth: number, provenance: string}} outcome */
const outcomeCard = ({ title, name, lines, depth, provenance }) =>
  h(
    "div",
    { class: "outcome", style: { "margin-left": `${12 * depth}px` } },
    name && h("div", { class: "muted" }, title),
    h("b", {}, name || title),
    provenance !== "published" && h("span", { class: "badge" }, provenance),
    lines.map((line) => h("div", {}, line)),
  );

/**
 * @param {any} table
 * @param {string} [current] The key of the row to light.
 */
function tableGrid(table, current) {
  /** @type {{text: string, provenance: string}[][]} */
  const rows = table.rows;
  const named = rows.some(([name]) => name.text);
  /** @type {string[]} */
  const heads = table.columns.slice(1);
  const head = h(
    "tr",
    {},
    named && h("td"),
    heads.map((column) => h("th", { scope: "col" }, column)),
  );
  const body = rows.map(([name, ...cells], n) =>
    h(
      "tr",
      { "aria-current": table.keys[n] === current },
      named && h("th", { scope: "row" }, name.text),
      cells.map(({ text, provenance }) =>
        h(
          "td",
          { class: text.length > 16 ? "prose" : "" },
          text,
          text && MARKS[provenance] && h("sup", {}, MARKS[provenance]),
        ),
      ),
    ),
  );
  return [
    h("div", { class: "scrolls", tabindex: 0, role: "region", "aria-label": table.title }, h("table", {}, head, body)),
    table.note && h("p", {}, table.note),
    mutedText("r is reconstructed, s is a stand-in, and the rest is as published."),
  ];
}

/**
 * @param {HTMLElement} main
 * @param {string} home A ruleset that offers the tools of `editing/roller.py`.
 */
export async function mountRoller(main, home) {
  await stylesheet("/static/pages/roller.css");
  /** @type {(tool: string, body: object) => Promise<any>} */
  const call = (tool, body) => api(`/rulesets/${home}/tools/${tool}`, { body });
  const [controls, result, grid] = [h("div", { class: "controls" }), h("div", { role: "status" }), h("div")];
  // A roll and a change of table overtake one another, so that a result is never shown under another table.
  const [replies, problem] = [new Latest(), new Problem()];
  main.append(
    h("div", { class: "roller" }, h("h1", {}, "Table roller"), problem.watch(controls), problem.element, result, grid),
  );

  /** @type {(ruleset: string, wanted: string) => Promise<void>} */
  const open = (ruleset, wanted) =>
    replies.ask(
      () => call("tables", { ruleset }),
      (listed) => show(ruleset, wanted, listed),
    );

  /** @type {(ruleset: string, wanted: string, listed: any) => void} */
  function show(ruleset, wanted, { games, tables }) {
    const first = tables.find((/** @type {any} */ each) => each.id === "criticals") ?? tables[0];
    const table = tables.find((/** @type {any} */ each) => each.id === wanted) ?? first;
    replaceAddress(`#${ruleset}/${table.id}`);
    const names = tables.map((/** @type {any} */ { id, number, title }) => [
      id,
      number ? `${number}. ${title}` : title,
    ]);
    const named = Object.keys(table.names);
    const draft = Kept.forVisit(`${ruleset}/${table.id}`);
    /** @type {{row: string, modifier: number, at: string, own: string, apply: Record<string, number>}} */
    const asked = draft.read() ?? { row: table.asks ? "" : (named[0] ?? ""), modifier: 0, at: "", own: "", apply: {} };
    /** @param {Partial<typeof asked>} change */
    const edit = (change) => {
      draft.write(Object.assign(asked, change));
      draw();
    };
    /** @type {(key: "at" | "own", also?: Partial<typeof asked>) => HTMLElement} */
    const numberBox = (key, also) => {
      const oninput = (/** @type {Event} */ { target }) =>
        edit({ [key]: /** @type {HTMLInputElement} */ (target).value, ...also });
      return h("input", { type: "number", min: 0, inputmode: "numeric", "data-key": key, value: asked[key], oninput });
    };

    const roll = () => {
      const { row, at, own, modifier, apply } = asked;
      if (own && !/^\d{1,3}$/.test(own)) throw new Error(`${table.rolls} cannot roll ${own}.`);
      const body = { ruleset, table: table.id, at: row || at, modifier, apply, roll: own ? Number(own) : null };
      return replies.ask(
        () => call("roll", body),
        ({ outcomes }) => {
          // A die that was typed has now been used.
          if (own && own === asked.own) edit({ own: "" });
          render(result, outcomes.map(outcomeCard));
          render(grid, tableGrid(table, outcomes[0].row));
          result.scrollIntoView({ block: "nearest" });
        },
      );
    };

    /** @type {(name: string, value: number, range: {min?: number, max: number, step?: number}, put: (to: number) => unknown) => HTMLElement} */
    const counter = (name, value, range, put) =>
      h("div", { class: "counter" }, h("span", {}, name), stepper(name, value, range, put));

    const modifiers = () => {
      /** @type {{name: string, effect: string, counted: boolean}[]} */
      const listed = table.modifiers;
      /** @type {(name: string, amount: number) => void} */
      const put = (name, amount) => edit({ apply: { ...asked.apply, [name]: amount } });
      if (table.one_modifier) {
        const rows = Object.fromEntries(listed.map(({ name, effect }) => [name, `${name} (${effect})`]));
        const choose = (/** @type {string} */ name) => edit({ apply: name ? { [name]: 1 } : {} });
        return selectField("Modifier", { "": "None", ...rows }, Object.keys(asked.apply)[0] ?? "", choose);
      }
      return listed.map(({ name, effect, counted }) =>
        counted
          ? counter(`${name} (${effect})`, asked.apply[name] ?? 0, { max: 99 }, (to) => put(name, to))
          : checkField(`${name} (${effect})`, Boolean(asked.apply[name]), (on) => put(name, Number(on))),
      );
    };

    const draw = () => {
      const rows = { ...(table.asks && { "": `By ${table.asks.toLowerCase()}` }), ...table.names };
      render(
        controls,
        selectField("Game", games, ruleset, (id) => open(id, "")),
        selectField("Table", Object.fromEntries(names), table.id, (id) => open(ruleset, id)),
        // A row is picked by its name or by a number, so giving either clears the other.
        named.length > 0 && selectField("Row", rows, asked.row, (row) => edit({ row, at: "" })),
        table.asks && field(table.asks, numberBox("at", { row: "" })),
        modifiers(),
        table.rolls &&
          counter(
            "Other modifier",
            asked.modifier,
            { min: -100, max: 100, step: table.rolls === "1d100" ? 5 : 1 },
            (modifier) => edit({ modifier }),
          ),
        table.rolls && field(`Your own ${table.rolls}, if you rolled it`, numberBox("own"), NOUGHTS[table.rolls]),
        button(table.rolls ? `Roll ${table.rolls}` : "Look up", () => send(roll, problem), { class: "primary" }),
      );
    };
    draw();
    render(result);
    render(grid, tableGrid(table));
  }

  const [ruleset, table = ""] = location.hash.slice(1).split("/");
  await open(ruleset || home, table).catch(() => open(home, ""));
}
