// The menus that build a definition. They are drawn from the game's own description of its vocabulary.

import { button, dialog, select } from "../../lib/controls.js";
import { classes, h } from "../../lib/dom.js";
import { alike, fieldsThatApply, fresh, groupOf, isOptional, tidied, typedNumber, valueIn } from "./definition.js";

/** @typedef {import("./types.js").Control} Control */
/** @typedef {import("./types.js").Fault} Fault */
/** @typedef {import("../../lib/dom.js").Child} Child */
/**
 * One control, with its value.
 * @typedef {object} Place
 * @property {Control} control
 * @property {any} value
 * @property {string} path As faults name it.
 * @property {string} title
 * @property {(value: any, how?: Edit) => void} set
 * @typedef {{typing?: string, focus?: string}} Edit The path of the box that is typed in, or of the control to focus.
 */

// A longer list of choices is a menu, and not a row of buttons.
const MOST_CHIPS = 12;
const LONG_TEXT = 200;
const NUMBERS = ["whole", "number"];

/** @param {string} path */
export const controlId = (path) => `field-${path}`;

/** @param {Control} control Whether it fits beside its title. */
const isShort = ({ type, most = 0, choices_from }) =>
  ["whole", "number", "choice"].includes(type) || (type === "text" && (Boolean(choices_from) || most <= LONG_TEXT));

export class DefinitionForm {
  /** @type {Fault[]} Those that no control has shown yet. */
  #unplaced;
  #choices;

  /** @param {Pick<import("./types.js").Review, "faults" | "choices">} review */
  constructor({ faults, choices }) {
    this.#unplaced = faults;
    this.#choices = choices;
  }

  /**
   * A card for each section.
   * @param {Control} form
   * @param {import("./types.js").Definition} definition
   * @param {Place["set"]} set
   */
  draw(form, definition, set) {
    const whole = { control: form, value: definition, path: "", title: "", set };
    const applying = fieldsThatApply(form, definition);
    /** @type {{title: string, fields: Control[]}[]} */
    const sections = [{ title: "", fields: [] }];
    for (const field of form.fields ?? []) {
      if (field.section) sections.push({ title: field.section, fields: [] });
      if (applying.includes(field)) sections.at(-1)?.fields.push(field);
    }
    return sections
      .filter(({ fields }) => fields.length)
      .map(({ title, fields }) =>
        h(
          "section",
          { class: "card", "data-key": `section ${title}`, "aria-label": title || "Its name" },
          title && h("h2", {}, title),
          this.#fields(whole, fields, title),
        ),
      );
  }

  /** @type {(parent: Place, fields: Control[], heading?: string) => Child} */
  #fields(parent, fields, heading = "") {
    const [usual, rare] = [false, true].map((wanted) =>
      fields.filter((field) => Boolean(field.rare) === wanted).map((field) => this.#inside(parent, field)),
    );
    // A rare group has a fold of its own, and the other rare fields share one.
    const groups = rare.filter(({ control }) => control.type === "group" && !isOptional(control));
    const rest = rare.filter((place) => !groups.includes(place));
    return [
      usual.map((place) => this.#control(place, place.title === heading)),
      groups.map((place) => this.#fold(`${place.title}…`, [place], true)),
      rest.length > 0 && this.#fold(`More: ${rest.map(({ title }) => title).join(" · ")}`, rest, false),
    ];
  }

  /** @type {(title: string, places: Place[], headed: boolean) => HTMLElement} It opens if it has a value or a fault. */
  #fold(title, places, headed) {
    const [before, key] = [this.#unplaced.length, `more ${places[0].path}`];
    const content = places.map((place) => this.#control(place, headed));
    const changed = places.some(
      ({ control, value }) => !alike(tidied(control, value), tidied(control, control.default)),
    );
    // One that is open is not described as shut again, which would close it under the user's hand.
    const isOpen = document.querySelector(`details[data-key="${CSS.escape(key)}"][open]`) !== null;
    const open = changed || isOpen || this.#unplaced.length < before;
    const summary = h("summary", { "data-key": `${key} summary` }, title);
    return h("details", { class: "more", "data-key": key, open }, summary, content);
  }

  /** @type {(parent: Place, field: Control) => Place} */
  #inside(parent, field) {
    const key = field.key ?? "";
    return {
      control: field,
      value: valueIn(field, parent.value),
      path: parent.path ? `${parent.path}.${key}` : key,
      title: field.title ?? key,
      set: (value, how) => parent.set({ ...parent.value, [key]: value }, how),
    };
  }

  /** @type {(list: Place, number: number, title: string) => Place} */
  #entry(list, number, title) {
    return {
      control: /** @type {Control} */ (list.control.item),
      value: list.value[number],
      path: `${list.path}.${number}`,
      title,
      set: (value, how) => list.set(list.value.with(number, value), how),
    };
  }

  /** @param {string} path Takes the faults at it, and those inside it that have found no nearer place. */
  #faults(path) {
    const own = this.#unplaced.filter(({ field }) => field === path || field.startsWith(`${path}.`));
    this.#unplaced = this.#unplaced.filter((fault) => !own.includes(fault));
    const texts = [...new Set(own.map(({ text }) => text))].join(" ");
    return texts ? h("p", { class: "problem", id: `fault-${path}` }, texts) : null;
  }

  /** @type {(place: Place, headed?: boolean) => HTMLElement} A `headed` one has its title over it already. */
  #control(place, headed = false) {
    const { control } = place;
    const { item } = control;
    if (item && this.#options(item)) return this.#box(place, headed, this.#several(place));
    if (item && !NUMBERS.includes(item.type)) return this.#box(place, headed, this.#entries(place));
    if (control.type === "variant") return this.#box(place, headed, this.#variant(place));
    if (control.type !== "group") return this.#line(place);
    const inner = place.value && this.#fields(place, fieldsThatApply(control, place.value));
    if (!isOptional(control)) return this.#box(place, headed, inner);
    const tick = this.#line({
      ...place,
      control: { type: "flag", hint: control.hint },
      value: Boolean(place.value),
      set: (on) => place.set(on ? fresh(control) : undefined),
    });
    const content = inner && h("div", { class: "inner", role: "group", "aria-label": place.title }, inner);
    return h("div", { "data-key": `part ${place.path}` }, tick, content);
  }

  /** @type {(place: Place, headed: boolean, content: Child) => HTMLElement} */
  #box({ control, path, title }, headed, content) {
    return h(
      "fieldset",
      { class: classes("part", headed && "headed"), id: controlId(path), tabindex: -1 },
      h("legend", { class: headed && "visually-hidden" }, title),
      control.hint && h("small", { class: "hint" }, control.hint),
      this.#faults(path),
      content,
    );
  }

  /** @param {Place} place A title, one control, and its hint and fault. */
  #line(place) {
    const { control, path, title } = place;
    const fault = this.#faults(path);
    const about = [control.hint && `hint-${path}`, fault && `fault-${path}`].filter(Boolean).join(" ");
    const attributes = { id: controlId(path), "aria-invalid": Boolean(fault), "aria-describedby": about || null };
    const look = control.type === "flag" ? "tick" : isShort(control) ? "short" : "long";
    return h(
      "div",
      { class: `line ${look}`, "data-key": `line ${path}` },
      h("label", { for: controlId(path) }, title),
      this.#input(place, attributes),
      fault,
      control.hint && h("small", { id: `hint-${path}` }, control.hint),
    );
  }

  /** @type {(control: Control) => [any, string][] | undefined} What it chooses from, if it is a choice. */
  #options({ choices, choices_from }) {
    return choices_from ? (this.#choices[choices_from] ?? []) : choices?.map(({ value, label }) => [value, label]);
  }

  /** @type {(place: Place, attributes: import("../../lib/dom.js").Attributes) => HTMLElement} */
  #input({ control, value, path, set }, attributes) {
    const optional = isOptional(control);
    const options = this.#options(control);
    if (options) {
      /** @type {[any, string][]} */
      const none = optional || (control.choices_from && !value) ? [[optional ? undefined : "", "None"]] : [];
      const listed = [...none, ...options];
      if (!listed.some(([each]) => each === value)) listed.push([value, String(value)]);
      const chosen = String(listed.findIndex(([each]) => each === value));
      const labels = Object.fromEntries(listed.map(([, label], n) => [n, label]));
      return select(labels, chosen, (n) => set(listed[Number(n)][0]), attributes);
    }
    if (control.type === "flag") {
      const onchange = (/** @type {any} */ { target }) => set(target.checked);
      return h("input", { ...attributes, type: "checkbox", checked: Boolean(value), onchange });
    }
    /** @type {(read: (text: string) => unknown) => (event: any) => void} */
    const typed = (read) => (event) => set(read(event.target.value), { typing: path });
    const box = { ...attributes, type: "text", autocomplete: "off" };
    if (control.type === "text") {
      const text = { ...box, value, maxlength: control.most, oninput: typed(String) };
      return isShort(control) ? h("input", text) : h("textarea", { ...text, type: null, rows: 2 });
    }
    if (control.type === "list") {
      /** @param {string} text */
      const numbers = (text) =>
        text
          .split(/[\s,;]+/)
          .filter(Boolean)
          .map(typedNumber);
      const shown = [value ?? []].flat().join(", ");
      return h("input", { ...box, value: shown, placeholder: "Numbers, with commas between", oninput: typed(numbers) });
    }
    // A browser's number box drops a comma, so that 1,5 would be 15. A phone's decimal keys may have no minus.
    const keys =
      control.type === "whole"
        ? { type: "number", min: control.least, max: control.most, step: 1 }
        : { inputmode: (control.least ?? -1) >= 0 && "decimal" };
    return h("input", {
      ...box,
      ...keys,
      class: "figure",
      value: value ?? "",
      placeholder: optional && "None",
      oninput: typed((text) => (optional && !text ? undefined : typedNumber(text))),
    });
  }

  /** @param {Place} place Any number of choices from one list. */
  #several({ control, value, path, title, set }) {
    /** @type {any[]} */
    const chosen = value ?? [];
    const options = this.#options(/** @type {Control} */ (control.item)) ?? [];
    const label = (/** @type {any} */ each) => options.find(([option]) => option === each)?.[1] ?? String(each);
    const toggled = (/** @type {any} */ each) =>
      chosen.includes(each) ? chosen.filter((other) => other !== each) : [...chosen, each];
    if (options.length <= MOST_CHIPS) {
      const all = [...new Set([...options.map(([each]) => each), ...chosen])];
      const chip = (/** @type {any} */ each) =>
        button(label(each), () => set(toggled(each)), {
          class: "small",
          "aria-pressed": chosen.includes(each),
          "data-key": `${path} ${each}`,
        });
      return h("div", { class: "chips" }, all.map(chip));
    }
    const offers = options.filter(([each]) => !chosen.includes(each));
    const add = () =>
      choose(
        title,
        offers.map(([each, name]) => ({ title: name, take: () => set([...chosen, each]) })),
      );
    const chip = (/** @type {any} */ each) =>
      button([label(each), " ✕"], () => set(toggled(each), { focus: path }), {
        class: "small",
        "aria-label": `Remove ${label(each)}`,
        "data-key": `${path} ${each}`,
      });
    return h("div", { class: "chips" }, chosen.map(chip), this.#addButton(path, title, add, !offers.length));
  }

  /** @type {(path: string, title: string, add: () => unknown, full: boolean) => Child} */
  #addButton(path, title, add, full) {
    const named = { class: "small add", "data-key": `add ${path}`, "aria-label": `Add to ${title}` };
    return !full && button("+ Add", add, named);
  }

  /** @param {Place} list Of groups, or of rows of numbers. */
  #entries(list) {
    const { control, path, title, set } = list;
    const item = /** @type {Control} */ (control.item);
    /** @type {any[]} */
    const values = list.value ?? [];
    /** @param {any} entry */
    const append = (entry) => set([...values, entry], { focus: `${path}.${values.length}` });
    const add = () => {
      if (item.type !== "variant") return append(item.type === "list" ? (values.at(-1) ?? fresh(item)) : fresh(item));
      choose(
        title,
        (item.fields ?? []).map((group) => ({ ...group, take: () => append(fresh(group)) })),
      );
    };
    const entries = values.map((value, n) => {
      const group = item.fields && groupOf(item, value);
      const hasName = item.fields?.some(({ key }) => key === "name");
      const numbered = hasName ? "No name yet" : `${item.item ? "Row" : "Number"} ${n + 1}`;
      const name = (item.type === "variant" ? group?.title : value?.name) || numbered;
      const entry = this.#entry(list, n, name);
      const where = `${title} ${n + 1}`;
      const raise = () => set(values.toSpliced(n - 1, 2, value, values[n - 1]), { focus: `${path}.${n - 1}` });
      const remove = () => set(values.toSpliced(n, 1), { focus: path });
      const tools = [
        group && n > 0 && button("↑", raise, { class: "quiet small", "aria-label": `Move ${where} up` }),
        values.length > (control.least ?? 0) &&
          button("✕", remove, { class: "quiet small", "aria-label": `Remove ${where}`, title: "Remove" }),
      ];
      if (!item.fields) return h("div", { class: "list-row", "data-key": entry.path }, this.#control(entry), tools);
      const fields = group && this.#fields(entry, fieldsThatApply(group, value));
      return h(
        "div",
        { class: "entry", id: controlId(entry.path), tabindex: -1, role: "group", "aria-label": name },
        h("div", { class: "entry-top" }, h("b", {}, name), tools),
        item.type === "variant" && group?.hint && h("small", { class: "hint" }, group.hint),
        fields,
        this.#faults(entry.path),
      );
    });
    return [entries, this.#addButton(path, title, add, values.length >= (control.most ?? 0))];
  }

  /** @param {Place} place One of several groups. */
  #variant(place) {
    const { control, value, path, title, set } = place;
    const [groups, group] = [control.fields ?? [], groupOf(control, value)];
    const labels = Object.fromEntries(groups.map((each) => [each.tag, each.title]));
    /** @param {string} tag */
    const change = (tag) => set(groups.filter((each) => each.tag === tag).map(fresh)[0]);
    const named = { "aria-label": title, "data-key": `kind ${path}` };
    return [
      select({ ...(isOptional(control) && { "": "None" }), ...labels }, group?.tag ?? "", change, named),
      group?.hint && h("small", { class: "hint" }, group.hint),
      group && this.#fields(place, fieldsThatApply(group, value)),
    ];
  }
}

/** @type {(title: string, offers: {title?: string, hint?: string, take: () => unknown}[]) => void} */
function choose(title, offers) {
  /** @type {Map<string, HTMLElement[]>} A title such as "Dice: add one" goes under the heading "Dice". */
  const groups = new Map();
  for (const [n, offer] of offers.entries()) {
    const [heading, name] = splitTitle(offer.title ?? "");
    const content = [h("b", {}, name), offer.hint && h("small", {}, offer.hint)];
    const attributes = { class: "offer", autofocus: n === 0, "data-key": `offer ${n}` };
    groups.set(heading, [
      ...(groups.get(heading) ?? []),
      button(content, () => [shown.close(), offer.take()], attributes),
    ]);
  }
  const parts = [...groups].map(([heading, buttons]) => [
    heading && h("h3", {}, heading),
    h("div", { class: "offers" }, buttons),
  ]);
  const shown = dialog(`Add to “${title}”`, parts, "wide offer-dialog");
}

/** @param {string} title */
function splitTitle(title) {
  const [, heading = "", name = title] = /^([^:]{1,20}): (.+)/.exec(title) ?? [];
  return [heading, name.charAt(0).toUpperCase() + name.slice(1)];
}
