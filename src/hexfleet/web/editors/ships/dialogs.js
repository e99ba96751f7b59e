// Taking ships out of the shipyard, into battle, or to the lab.

import { request, rulesetCard } from "../../lib/api.js";
import { actions, button, dialog, field, mutedText, select, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { startGame } from "../../lib/my-games.js";
import { Problem } from "../../lib/problems.js";
import { Latest } from "../../lib/replies.js";
import { leave, send } from "../../lib/sending.js";
import { titled } from "../../lib/words.js";
import { handOver } from "./fleet-choice.js";

/** @typedef {import("./store.js").ShipyardStore} ShipyardStore */
/** @typedef {import("./types.js").Fleet} Fleet */

/** @type {(store: ShipyardStore, fleet: Fleet) => void} */
export function exportDialog(store, fleet) {
  const text = h("textarea", {
    class: "yard-cards",
    readonly: true,
    rows: 14,
    wrap: "off",
    "aria-label": "Exported text",
  });
  const forms = store.game.forms ?? { toml: "TOML" };
  const form = select(forms, Object.keys(forms)[0], show);
  const [writings, problem] = [new Latest(), new Problem()];
  function show() {
    const body = { ...store.rules, fleet, form: form.value };
    text.value = "";
    return writings.ask(
      async () => (await request(store.toolRoute("write"), { body })).text(),
      (written) => {
        text.value = written;
        problem.clear();
      },
      problem.show,
    );
  }
  async function copy() {
    await writings.settled();
    if (!text.value) return;
    text.select();
    // Over plain HTTP on a home network there is no clipboard API.
    await (navigator.clipboard?.writeText(text.value) ?? document.execCommand("copy"));
    toast("Copied.");
  }
  show();
  const buttons = [
    button("Record sheets (PDF)", () => send(() => store.download(fleet, "pdf"), problem)),
    button("Download", () => send(() => store.download(fleet, form.value), problem)),
  ];
  dialog(
    "Export",
    [
      store.game.forms && field("Form", form),
      text,
      problem.element,
      actions(buttons, button("Copy", copy, { class: "primary" })),
    ],
    "wide",
  );
}

/**
 * Choose an enemy, starting from the one nearest in points, and go to the table or the lab.
 * @param {ShipyardStore} store
 * @param {Fleet} own
 * @param {Fleet[]} enemies
 * @param {() => void} leaving
 * @param {boolean} inLab
 */
export async function fightDialog(store, own, enemies, leaving, inLab) {
  const all = [own, ...enemies.filter(({ ships }) => ships.length)];
  const [{ ships: lines }, { bots }] = await Promise.all([
    store.tool("fleet", { fleet: { ships: all.flatMap(({ ships }) => ships) } }),
    rulesetCard(store.game.id),
  ]);
  /** @type {{points: number, faults: string[], craft?: boolean}[][]} */
  const rated = all.map(({ ships }) => lines.splice(0, ships.length));
  const points = all.map(({ ships }, n) =>
    ships.reduce((sum, { count = 1 }, k) => sum + count * rated[n][k].points, 0),
  );
  const gap = (/** @type {number} */ n) => Math.abs(points[n] - points[0]) + (all[n].name === own.name ? 1e6 : 0);
  const order = [...all.keys()].slice(1).filter((n) => rated[n].every(({ faults, craft }) => !faults.length && !craft));
  const nearest = order.toSorted((a, b) => gap(a) - gap(b))[0];
  const enemy = select(
    Object.fromEntries(order.map((n) => [n, `${all[n].name} (${points[n]})`])),
    String(nearest),
    () => {},
  );
  const players = { ...Object.fromEntries(bots.map((bot) => [bot, `${titled(bot)} bot`])), "": "A person" };
  const player = select(players, "captain", () => {});
  const [problem, { scenario, seats }] = [new Problem(), store.game.arena(own)];
  const start = () =>
    send(() => {
      const fleets = { [seats[0]]: own, [seats[1]]: all[Number(enemy.value)] };
      leaving();
      if (inLab)
        return leave(`/lab?scenario=${scenario}&${handOver(fleets)}${store.set ? `&rules=${store.set.id}` : ""}`);
      return startGame({
        ...store.rules,
        scenario,
        bots: player.value ? { [seats[1]]: player.value } : {},
        extras: { fleets },
      });
    }, problem);
  const { house_rules: ruled } = store.campaign;
  const about = inLab
    ? [
        "The lab opens with both sides filled in, and bots play them many times.",
        ruled && " The campaign's house rules do not apply there.",
      ]
    : [
        "The designs are frozen into the game, so later edits do not change it.",
        ruled && " It is played under the campaign's house rules.",
      ];
  const unfit = rated[0].findIndex(({ faults, craft }) => faults.length || craft);
  if (unfit >= 0) {
    const [{ name }, [fault]] = [own.ships[unfit].ship, rated[0][unfit].faults];
    problem.show(
      fault ? `${name || "It"} has a fault. ${fault}` : `${name} is a small craft, so it fights from a carrier.`,
    );
  }
  problem.watch(
    dialog(`${inLab ? "Test" : "Fight with"} ${own.name} (${points[0]})`, [
      field("Against", enemy),
      !inLab && field("Played by", player),
      mutedText(about, store.set && ` The house rules “${store.set.name}” are in force.`),
      problem.element,
      actions(button(inLab ? "Open the lab" : "Start the battle", start, { class: "primary" })),
    ]),
  );
}
