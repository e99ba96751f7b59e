// Choosing a fleet for a table. The server prices it and says which limits it breaks.

import { api } from "../lib/api.js";
import { actions, bullets, button, selectField, stepper } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { me } from "../lib/player.js";
import { Problem } from "../lib/problems.js";
import { Latest } from "../lib/replies.js";
import { send } from "../lib/sending.js";
import { onReturn } from "../lib/tab-return.js";
import { badge } from "./terms.js";

/** @typedef {import("./types.js").Pick} Pick */
/** @typedef {import("./types.js").ShipOffer} ShipOffer */
/** @typedef {{most_ships: number, ships: ShipOffer[], own: ShipOffer[], fleets: {name: string, ships: ShipOffer[]}[]}} Offers */
/** @typedef {{points: number, ships: ShipOffer[], faults: string[]}} Checked */

const [LISTED, OWN, SAVED] = ["This table's designs", "Your ships", "Your saved fleets"];

/** @type {(pick: Pick) => string} */
const nameOf = ({ design, ship }) => design || ship?.name;
/** @type {(pick: Pick) => string} */
const keyOf = ({ design, ship }) => JSON.stringify(design || ship);
/** @type {(picks: Pick[]) => string} */
const whole = (picks) => JSON.stringify(picks.map((pick) => [keyOf(pick), pick.count ?? 1]).sort());

export class FleetPicker {
  element = h("section", { class: "card fleet-picker" });
  /** @type {Offers} */
  #offers = { most_ships: 0, ships: [], own: [], fleets: [] };
  /** @type {Checked} */
  #checked = { points: 0, ships: [], faults: [] };
  /** @type {Pick[]} */
  #picks;
  #group = "";
  #checks = new Latest({ delay: 100 });
  #problem = new Problem();
  #table;
  #refresh;
  #draft;
  #path;

  /**
   * @param {import("./types.js").TableDetail} table
   * @param {() => unknown} refresh
   */
  constructor(table, refresh) {
    this.#table = table;
    this.#refresh = refresh;
    this.#path = `/tables/${table.id}`;
    this.#draft = new Kept(`fleet.${table.id}.${me()?.id}`);
    this.#picks = this.#draft.read() ?? table.fleet ?? [];
    const offers = new Latest();
    const load = () =>
      offers.ask(
        () => api(`${this.#path}/ships`),
        (found) => {
          this.#offers = found;
          this.#draw();
        },
        this.#problem.show,
      );
    load();
    onReturn(() => this.element.isConnected && load());
    this.#check();
  }

  /** @param {import("./types.js").TableDetail} table */
  update(table) {
    this.#table = table;
    this.#draw();
  }

  /** @param {Pick[]} picks */
  #set(picks) {
    this.#picks = picks.filter(({ count }) => count !== 0);
    this.#draft.write(this.#picks);
    this.#problem.clear();
    this.#draw();
    this.#check();
  }

  /** @type {(pick: Pick) => number} */
  #countOf = (pick) =>
    this.#picks.reduce((sum, each) => sum + (keyOf(each) === keyOf(pick) ? (each.count ?? 1) : 0), 0);

  /** @type {(pick: Pick, count: number) => void} */
  #setCount = (pick, count) => {
    const at = this.#picks.findIndex((each) => keyOf(each) === keyOf(pick));
    const rest = this.#picks.filter((each) => keyOf(each) !== keyOf(pick));
    rest.splice(at < 0 ? rest.length : at, 0, { ...pick, count });
    this.#set(rest);
  };

  #check() {
    /** @param {Checked} found */
    const take = (found) => {
      this.#checked = found;
      this.#draw();
    };
    return this.#checks.ask(
      () => api(`${this.#path}/fleet/check`, { body: { ships: this.#picks } }),
      take,
      ({ message }) => take({ points: 0, ships: [], faults: [message] }),
    );
  }

  #handIn() {
    return send(async () => {
      await api(`${this.#path}/fleet`, { method: "PUT", body: { ships: this.#picks } });
      this.#draft.drop();
      await this.#refresh();
    }, this.#problem);
  }

  #takeBack() {
    this.#draft.write(this.#picks);
    return send(() => api(`${this.#path}/fleet`, { method: "DELETE" }).finally(this.#refresh), this.#problem);
  }

  /** @param {ShipOffer} offer */
  #offerRow({ name, role, summary, points, fault, warnings, pick }) {
    const add = () => this.#setCount(pick, this.#countOf(pick) + 1);
    return h(
      "li",
      { "data-key": name },
      h(
        "span",
        {},
        h("b", {}, name),
        role && ` ${role}`,
        this.#countOf(pick) > 0 && [" ", badge(`× ${this.#countOf(pick)}`)],
        h("small", { class: classes(fault && "problem") }, fault || summary),
        warnings.map((warning) => h("small", { class: "warning" }, warning)),
      ),
      !fault && [
        h("span", { class: "points" }, points),
        button("Add", add, { class: "small", "aria-label": `Add ${name}` }),
      ],
    );
  }

  /** @param {Offers["fleets"][number]} saved */
  #savedRow({ name, ships }) {
    const barred = ships.find(({ fault }) => fault);
    const points = ships.reduce((sum, each) => sum + each.points * (each.pick.count ?? 1), 0);
    const use = () => this.#set(ships.map(({ pick }) => pick));
    const about = barred ? `${barred.name}: ${barred.fault}` : ships.map((each) => each.name).join(", ");
    return h(
      "li",
      { "data-key": name },
      h("span", {}, h("b", {}, name), h("small", { class: classes(barred && "problem") }, about)),
      !barred && [
        h("span", { class: "points" }, points),
        button("Use", use, { class: "small", "aria-label": `Use ${name}` }),
      ],
    );
  }

  #catalogue() {
    const { ships, own, fleets } = this.#offers;
    const groups = [...new Set(ships.map(({ navy }) => navy || LISTED))];
    groups.push(...(own.length ? [OWN] : []), ...(fleets.length ? [SAVED] : []));
    const group = groups.includes(this.#group) ? this.#group : groups[0];
    const listed = group === OWN ? own : ships.filter(({ navy }) => (navy || LISTED) === group);
    const rows =
      group === SAVED ? fleets.map((each) => this.#savedRow(each)) : listed.map((each) => this.#offerRow(each));
    return (
      groups.length > 0 && [
        selectField("Add ships from", groups, group, (chosen) => {
          this.#group = chosen;
          this.#draw();
        }),
        h("ul", { class: "ship-lines", "data-key": "offers" }, rows),
      ]
    );
  }

  #draw() {
    const { fleet, fleets, seats, seat, ruleset } = this.#table;
    const [{ points, ships, faults }, limit] = [this.#checked, fleets?.points ?? 0];
    const isIn = fleet !== null && whole(fleet) === whole(this.#picks);
    const last = seats.every((chair) => chair.seat === seat || chair.fleet_in);
    const lines = this.#picks.map((pick) => {
      const [name, count] = [nameOf(pick), pick.count ?? 1];
      const each = ships.find((ship) => ship.name === name)?.points;
      return h(
        "li",
        { "data-key": name },
        h("b", {}, name),
        h("span", { class: "points" }, each && each * count),
        stepper(name, count, { max: this.#offers.most_ships }, (to) => this.#setCount(pick, to)),
      );
    });
    const state = isIn ? "Handed in" : fleet ? "Changed, and not handed in" : "Not handed in";
    render(
      this.element,
      h("h2", {}, "Your fleet ", badge(state, !isIn)),
      // The list that grows comes last, so that no button moves from under the pointer.
      this.#catalogue(),
      lines.length > 0 && [h("h3", {}, "Chosen"), h("ul", { class: "ship-lines", "data-key": "chosen" }, lines)],
      fleets?.own_designs &&
        h("p", {}, h("a", { href: `/tools/${ruleset}/shipyard`, target: "_blank" }, "Design a ship")),
      h(
        "small",
        {},
        last
          ? "Yours is the last fleet, so handing it in starts the game."
          : "Nobody sees it until every fleet is in. You can change it until then.",
      ),
      actions(
        h(
          "div",
          { class: "fleet-total", role: "status" },
          h("b", { class: classes(points > limit && "problem") }, `${points} of ${limit} points`),
          lines.length > 0 && faults.length > 0 && bullets(faults, { class: "problem" }),
          this.#problem.element,
        ),
        fleet && button("Take it back", () => this.#takeBack()),
        !isIn &&
          button("Hand it in", () => this.#handIn(), {
            class: "primary",
            disabled: !lines.length || faults.length > 0,
          }),
      ),
    );
  }
}
