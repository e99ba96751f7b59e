// A design's weapons, and the craft that it carries.

import { addMenu } from "/static/editors/ships/controls.js";
import { cells, panel } from "/static/editors/ships/fields.js";
import { button, mutedText, stepper } from "/static/lib/controls.js";
import { h } from "/static/lib/dom.js";
import { send } from "/static/lib/sending.js";
import { arcIcon, namedArcs, pickArc } from "./arc-picker.js";
import { partLabels, requireModule } from "./parts.js";

/** @typedef {import("/static/editors/ships/types.js").Editing} Editing */

/** @param {Editing} editing */
export function weaponsPanel(editing) {
  const { store, fields, edit } = editing;
  const { weapons, arcs } = store.catalogue;
  const labels = partLabels(editing, "weapons");
  /** @type {(path: string, name: string) => import("/static/lib/dom.js").Child} */
  function row(path, name) {
    const [type, arc] = [weapons[fields.get(`${path}.type`)], String(fields.get(`${path}.arc`) ?? "360")];
    /** @param {string} chosen What only the old type could have goes with it. */
    const retyped = (chosen) => {
      requireModule(editing, weapons[chosen]);
      for (const key of ["range", "load", "fittings"]) fields.set(`${path}.${key}`, undefined);
      fields.set(`${path}.invented`, weapons[chosen]?.invented);
    };
    const pick = () =>
      pickArc(`The arc of ${name}`, arcs, arc, (to) =>
        edit(() => fields.set(`${path}.arc`, to === "360" ? undefined : to)),
      );
    const load = (/** @type {string} */ text) => text.split(/[\s,]+/).filter(Boolean);
    return [
      fields.choice("Type", `${path}.type`, labels, { name: `Type of ${name}`, after: retyped }),
      fields.number("Number", `${path}.count`, { usual: 1, name: `Number of ${name}` }),
      fields.choice("Arc", `${path}.arc`, namedArcs(arcs), { usual: "360", size: undefined, name: `Arc of ${name}` }),
      button(arcIcon(arcs, arc), pick, {
        "aria-label": `Pick the arc of ${name} on a diagram`,
        title: "Pick it on a diagram",
      }),
      (type?.ranged || fields.get(`${path}.range`) !== undefined) &&
        fields.number("Longest range", `${path}.range`, { name: `Longest range of ${name}` }),
      (type?.loads.length > 0 || fields.list(`${path}.load`).length > 0) &&
        fields.parsed("Drones, by type", `${path}.load`, load, {
          usual: `Any of ${type?.loads.join(", ")}`,
          joiner: ", ",
          size: "wide",
          name: `Load of ${name}`,
        }),
      fields.ticks(
        `${path}.fittings`,
        Object.fromEntries((type?.fittings ?? []).map((/** @type {string} */ each) => [each, each])),
        name,
      ),
    ];
  }
  /** @param {string} type */
  const make = (type) => {
    requireModule(editing, weapons[type]);
    return weapons[type].invented ? { type, invented: true } : { type };
  };
  return panel("Weapons", fields.rows("weapons", "weapon", labels, row, make));
}

/** @param {Editing} editing */
export function craftPanel({ store, ship, fields, edit }) {
  /** @type {Map<string, object | null>} The library's take the places of any stock ones of their names. */
  const offered = new Map([["Shuttle", null]]);
  for (const { ship: craft } of store.allShips())
    if (craft.size_class === 6 && !offered.has(craft.name)) offered.set(craft.name, craft);
  // A craft's name may have a dot in it, so these do not go by path.
  /** @type {(name: string, count: number, design?: object | null) => void} */
  const carry = (name, count, design) =>
    edit(() => {
      const craft = Object.entries({ ...ship.craft, [name]: count }).filter(([, n]) => n);
      fields.set("craft", craft.length ? Object.fromEntries(craft) : undefined);
      const others = fields.list("carried").filter((each) => each.name !== name);
      if (!count || design) fields.setList("carried", count ? [...others, design] : others);
    });
  /** @param {object} design */
  const keep = (design) => store.keep("ships", design).then(() => edit(() => {}));
  const rows = Object.entries(ship.craft ?? {}).map(([name, count]) => {
    const [held, newest] = [fields.list("carried").find((each) => each.name === name), offered.get(name)];
    const stale = held && newest && !store.sameContent(held, newest);
    return h(
      "div",
      { class: "yard-item", "data-id": name },
      h(
        "span",
        {},
        h("b", {}, name),
        stale && h("small", {}, "This ship has its own copy, which differs from the library's."),
      ),
      stale &&
        button("Take the library's", () => carry(name, count, newest), { class: "small", "data-key": `renew ${name}` }),
      // A craft that came in with its carrier can be edited only once it is in the library.
      held &&
        !newest &&
        button("Add it to the library", () => send(() => keep(held)), { class: "small", "data-key": `keep ${name}` }),
      stepper(name, count, { max: 999 }, (n) => carry(name, n)),
    );
  });
  const choices = [...offered.keys()].filter((name) => !ship.craft?.[name]);
  const menu = addMenu("Carry a craft", Object.fromEntries(choices.map((name) => [name, name])), (name) =>
    carry(name, 1, offered.get(name)),
  );
  return panel(
    "Shuttles and fighters",
    rows.length
      ? rows
      : mutedText("Each shuttle box holds a shuttle. Design a fighter and save it, and it is offered here."),
    cells(menu, fields.faults("craft", true)),
  );
}
