// The Empires tab: the battle system, and each empire's home, navy, treasury and starting units.

import { Fields } from "/static/editors/builder/fields.js";
import { houseRulesPicker } from "/static/editors/rules/picker.js";
import { button, flexRow, select, selectField, stepper } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { pageProblem } from "/static/lib/problems.js";
import { busy } from "/static/lib/replies.js";
import { titled } from "/static/lib/words.js";
import { seatBadge } from "../art.js";
import { navyChoice, shelfOf } from "../navy-choice.js";
import { addEmpire, renameEmpire, setHome } from "./edits.js";
import { nameField } from "./map-panel.js";

export class EmpiresPanel {
  /** @type {Map<string, import("../navy-choice.js").Shelf>} By battle system and its rules. */
  #shelves = new Map();
  /** @type {Map<string, {picker?: Awaited<ReturnType<typeof houseRulesPicker>>, shown?: string}>} By battle system. */
  #pickers = new Map();

  /**
   * @param {import("/static/editors/builder/shell.js").BuilderShell} builder
   * @param {import("./edits.js").Catalogue} catalogue
   */
  constructor(builder, catalogue) {
    this.builder = builder;
    this.catalogue = catalogue;
  }

  /** The stock navies at once, and the library's ships when they have come. */
  #shelf() {
    const { battle_system: system, battle_rules: rules } = this.builder.draft.file;
    const key = JSON.stringify([system, rules]);
    const shelf = this.#shelves.get(key) ?? { navies: this.catalogue.battle_systems[system]?.navies ?? [], own: [] };
    if (!this.#shelves.has(key)) {
      this.#shelves.set(key, shelf);
      busy(shelfOf(system, rules)).then(
        ({ own }) => [Object.assign(shelf, { own }), this.builder.redraw()],
        pageProblem.show,
      );
    }
    return shelf;
  }

  /** The scenario keeps its own copy of the set that is chosen. */
  #battleRules() {
    const { builder } = this;
    const { battle_system: system, battle_rules: rules } = builder.draft.file;
    const slot = this.#pickers.get(system) ?? {};
    if (!this.#pickers.has(system)) {
      this.#pickers.set(system, slot);
      /** @param {import("/static/editors/rules/sets.js").RuleSet | null} set */
      const onchange = (set) => {
        slot.shown = JSON.stringify(set?.rules);
        builder.draft.edit((file) => (file.battle_rules = set?.rules));
      };
      const made = houseRulesPicker(system, { label: "Rules for battles", copies: true, onchange });
      busy(made).then((picker) => [Object.assign(slot, { picker }), builder.redraw()], pageProblem.show);
    }
    // Undo changes the draft behind the picker's back.
    if (slot.picker && slot.shown !== JSON.stringify(rules)) {
      slot.shown = JSON.stringify(rules);
      slot.picker.showCopy(rules ? { name: "", rules } : null);
    }
    return slot.picker?.element;
  }

  /** @type {(empire: any, navy: import("../navy-choice.js").Navy) => void} Its warships become points of the new navy's. */
  #refit = (empire, { navy, designs }) => {
    const before = this.builder.review.figures?.designs[empire.seat] ?? {};
    const own = (empire.designs ?? []).map((/** @type {any} */ { name }) => name);
    /** @param {any} squadron */
    const stays = ({ design }) =>
      this.catalogue.civilians.includes(design) ||
      designs.some(({ name }) => name === design) ||
      (navy === empire.navy && !own.includes(design));
    for (const squadron of empire.forces ?? []) {
      if (!stays(squadron))
        empire.fleet_points = (empire.fleet_points ?? 0) + (before[squadron.design] ?? 0) * (squadron.count ?? 1);
    }
    const needs = Object.entries(empire.needs_tech ?? {}).filter(([design]) => stays({ design }));
    Object.assign(empire, {
      forces: empire.forces?.filter(stays),
      needs_tech: Object.fromEntries(needs),
      navy,
      designs,
    });
  };

  /** @param {string} system No design carries over to another game. */
  #changeSystem(system) {
    const { navies } = this.catalogue.battle_systems[system];
    this.builder.draft.edit((file) => {
      Object.assign(file, { battle_system: system, battle_rules: undefined, price_scale: undefined });
      for (const [n, empire] of file.empires.entries()) {
        empire.navy = undefined;
        this.#refit(empire, { navy: navies[n % navies.length], designs: [] });
      }
    });
  }

  draw() {
    const { catalogue, builder } = this;
    const { file } = builder.draft;
    const systems = Object.fromEntries(Object.entries(catalogue.battle_systems).map(([id, { title }]) => [id, title]));
    const add = () => builder.draft.edit((each) => addEmpire(each, catalogue));
    return [
      selectField("Battle system", systems, file.battle_system, (to) => this.#changeSystem(to), {
        help: "A change gives each empire a stock navy of that game.",
      }),
      this.#battleRules(),
      file.empires.map((/** @type {any} */ empire, /** @type {number} */ n) => this.#empire(empire, n)),
      flexRow(button("Add an empire", add, { disabled: file.empires.length >= catalogue.seats.length })),
    ];
  }

  /** @type {(empire: any, number: number) => HTMLElement} */
  #empire = (empire, number) => {
    const { draft } = this.builder;
    const [{ file }, { seat, home, navy = "", designs = [] }] = [draft, empire];
    const fields = new Fields(draft, (each) => each.empires[number], `empire ${number}`);
    /** @type {string[]} */
    const others = file.empires
      .map((/** @type {any} */ each) => each.seat)
      .filter((/** @type {string} */ _, /** @type {number} */ n) => n !== number);
    const places = Object.fromEntries(file.systems.map((/** @type {any} */ { name }) => [name, name]));
    return h(
      "section",
      { class: "builder-side", "data-key": `empire ${number}`, "aria-label": seat },
      h("h2", {}, seatBadge(seat), " ", seat),
      nameField(
        "Name",
        seat,
        others,
        (to) => draft.edit((each) => renameEmpire(each, number, to), `seat ${number}`),
        `seat ${number}`,
      ),
      selectField("Home", { ...(!home && { "": "Choose one" }), ...places }, home, (to) =>
        draft.edit((each) => setHome(each, number, to)),
      ),
      navyChoice(seat, this.#shelf(), { navy, designs }, (to) =>
        draft.edit((each) => this.#refit(each.empires[number], to)),
      ),
      fields.number("treasury", "Treasury", { max: 1_000_000, usual: 0 }),
      fields.number("tech", "Tech level", { max: 100, usual: 0 }),
      fields.number("fleet_points", "Points of warships", {
        max: 10_000,
        usual: 0,
        help: "Picked from its navy, besides the units below.",
      }),
      this.#forces(empire, number, places),
      others.slice(number).map((other) => this.#treaty(seat, other)),
      flexRow(
        others.length > 1 &&
          button(`Remove ${seat}`, () => draft.edit((each) => renameEmpire(each, number, "")), {
            class: "small danger",
          }),
      ),
    );
  };

  /** @type {(empire: any, number: number, places: Record<string, string>) => import("/static/lib/dom.js").Child} */
  #forces = ({ seat, forces = [] }, number, places) => {
    const { draft, review } = this.builder;
    /** @param {(forces: any[]) => unknown} change */
    const edit = (change) =>
      draft.edit(({ empires }) =>
        change(Object.assign(empires[number], { forces: empires[number].forces ?? [] }).forces),
      );
    const rows = forces.map((/** @type {any} */ { design, count = 1, at = "" }, /** @type {number} */ n) =>
      h(
        "div",
        { class: "field", "data-key": `squadron ${n}` },
        h("span", {}, design),
        select({ "": "At home", ...places }, at, (to) => edit((all) => (all[n].at = to || undefined)), {
          "aria-label": `Place of ${design}`,
        }),
        stepper(`${design} of ${seat}`, count, { max: 100 }, (to) =>
          edit((all) => (to ? Object.assign(all[n], { count: to }) : all.splice(n, 1))),
        ),
      ),
    );
    const prices = Object.entries(review.figures?.designs[seat] ?? {});
    const offered = {
      "": "Choose…",
      ...Object.fromEntries(prices.map(([design, price]) => [design, `${design} (${price})`])),
    };
    return [rows, selectField("Add a unit", offered, "", (design) => edit((all) => all.push({ design })))];
  };

  /** @type {(seat: string, other: string) => HTMLElement} */
  #treaty = (seat, other) => {
    const { draft } = this.builder;
    /** @param {any} treaty */
    const theirs = ({ between }) => between.includes(seat) && between.includes(other);
    const choices = {
      "": "As in Options",
      ...Object.fromEntries(this.catalogue.relations.map((each) => [each, titled(each)])),
    };
    return selectField(
      `Relation with ${other}`,
      choices,
      draft.file.treaties?.find(theirs)?.relation ?? "",
      (relation) =>
        draft.edit((file) => {
          file.treaties = (file.treaties ?? []).filter((/** @type {any} */ each) => !theirs(each));
          if (relation) file.treaties.push({ between: [seat, other], relation });
        }),
    );
  };
}
