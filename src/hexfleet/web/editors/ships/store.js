// The shipyard's data: the catalogue, any rules of its own and the library, and the calls that read and change them.

import { replaceAddress } from "../../lib/address.js";
import { ApiError, api, download } from "../../lib/api.js";
import { toast } from "../../lib/controls.js";
import { Kept } from "../../lib/drafts.js";
import { deleteItem, saveItem } from "../../lib/library.js";
import { list } from "../../lib/words.js";
import { inventionsIn } from "../rules/inventions.js";
import { savedSets } from "../rules/sets.js";

/** @typedef {import("./types.js").Ship} Ship */
/** @typedef {import("./types.js").Fleet} Fleet */
/** @typedef {import("./types.js").FleetRow} FleetRow */
/** @typedef {import("./types.js").Saved} Saved */

/** @type {(value: any) => any} */
function sortedKeys(value) {
  if (Array.isArray(value)) return value.map(sortedKeys);
  if (!value || typeof value !== "object") return value;
  return Object.keys(value)
    .sort()
    .map((key) => [key, sortedKeys(value[key])]);
}

/** @type {(one: string, other: string) => boolean} */
const sameName = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();

/** @type {(set: ShipyardStore["set"], campaign: ShipyardStore["campaign"]) => ShipyardStore["campaign"]} */
const together = (set, campaign) => (set ? { ...campaign, rules: { ...set.body.rules, ...campaign.rules } } : campaign);

export class ShipyardStore {
  /** @type {{fleets: Fleet[]} & Record<string, any>} The stock ships, and what the game's editor offers. */
  catalogue = { fleets: [] };
  /** @type {Record<string, Saved[]>} By kind. */
  saved;
  /** @type {{rules?: Record<string, any>, house_rules?: string}} They hold here, and in battles started here. */
  campaign = {};
  /** @type {import("../rules/sets.js").SavedSet[]} The library's house rules. */
  sets = [];
  /** @type {import("../rules/sets.js").SavedSet | null} The one that is in force, under the campaign's rules. */
  set = null;
  /** @type {(() => void)[]} Each is called when the library has been read again, or changed. */
  watchers = [];
  #changes = 0;
  #keptCampaign;
  /** @type {Kept<string>} */
  #keptSet;

  /** @param {import("./types.js").ShipGame} game */
  constructor(game) {
    this.game = game;
    this.saved = Object.fromEntries(["ships", "fleets", ...(game.kinds ?? [])].map((kind) => [kind, []]));
    this.#keptCampaign = new Kept(`${game.id}.campaign`, { lasting: true });
    this.#keptSet = new Kept(`${game.id}.shipyard-rules`, { lasting: true });
  }

  /** @param {import("./types.js").ShipGame} game Gives its library and stock ships, under the printed rules. */
  static async plain(game) {
    const store = new ShipyardStore(game);
    [store.catalogue] = await Promise.all([store.tool("catalogue", {}), store.refresh()]);
    return store;
  }

  /** @param {import("./types.js").ShipGame} game As `plain`, under the campaign's rules. */
  static async open(game) {
    const [store, sets] = await Promise.all([ShipyardStore.plain(game), savedSets(game.id)]);
    store.sets = sets;
    const linked = new URLSearchParams(location.search).get("rules");
    // The choice is kept from here on, so a reload must not go back to the link's.
    if (linked) replaceAddress(location.pathname + location.hash);
    await store.#tryToUse(linked ?? store.#keptSet.read() ?? "");
    const invented = Object.values(inventionsIn(store.set?.body.rules ?? {})).map(({ name }) => name);
    if (linked && invented.length)
      toast(`You can fit ${invented.length > 3 ? "your inventions" : list(invented)} here, beside the printed rules.`);
    const campaign = store.#keptCampaign.read();
    // House rules that an older Hexfleet took must not lock their owner out.
    await (campaign && store.setCampaign(campaign))?.catch((/** @type {any} */ error) => {
      if (!error.status) throw error;
      toast(`Your campaign's rules are not in force: ${error.message}`, "error");
    });
    await game.prepare?.(store);
    return store;
  }

  get hasCampaignRules() {
    return Boolean(this.#keptCampaign.read()?.house_rules);
  }

  /** @param {ShipyardStore["campaign"]} campaign It is kept only if the server takes it. */
  async setCampaign(campaign) {
    this.catalogue = await api(this.toolRoute("catalogue"), { body: together(this.set, campaign) });
    this.campaign = campaign;
    this.#keptCampaign.write(campaign);
  }

  /** The rules in force, as a tool or `POST /games` takes them. */
  get rules() {
    return together(this.set, this.campaign);
  }

  /** @param {string} id Of a saved set, or empty for none. It is kept only if the server takes it. */
  async useSet(id) {
    const set = this.sets.find((each) => each.id === id) ?? null;
    this.catalogue = await api(this.toolRoute("catalogue"), { body: together(set, this.campaign) });
    this.set = set;
    this.#keptSet.write(set?.id ?? "");
  }

  /** @param {string} id */
  async #tryToUse(id) {
    if (!id) return;
    try {
      await this.useSet(id);
      if (!this.set) toast("The house rules that were in force here have been deleted.", "error");
    } catch (error) {
      if (!(error instanceof ApiError && error.status)) throw error;
      toast(`Your house rules are not in force: ${error.message}`, "error");
    }
  }

  /** A set may have been edited in the workshop meanwhile. Gives whether any has changed. */
  async refreshSets() {
    const before = JSON.stringify(this.sets);
    this.sets = await savedSets(this.game.id);
    const changed = before !== JSON.stringify(this.sets);
    if (changed) await this.#tryToUse(this.set?.id ?? "");
    return changed;
  }

  /** @type {(ship: Ship) => Ship} A copy that can be edited. */
  withDefaults = (ship) => (this.game.withDefaults ?? structuredClone)(ship);

  /** @type {(one: object, other: object) => boolean} For two ships, weapons or fleets with their defaults filled in. */
  sameContent = (one, other) => {
    const essence = this.game.essence ?? sortedKeys;
    return JSON.stringify(essence(one)) === JSON.stringify(essence(other));
  };

  /** @type {(kind: string, body: any) => any} The ship, fleet or other thing that a library item holds. */
  contentOf = (kind, body) => {
    if (kind !== "ships") return body[kind.slice(0, -1)];
    if (this.game.item) return this.game.item.read(body);
    const [design, ...carried] = body[this.game.fileKey];
    return carried.length ? { ...design, carried } : design;
  };

  /** @type {(kind: string, thing: any) => object} */
  #bodyOf = (kind, thing) => {
    if (kind !== "ships") return { [kind.slice(0, -1)]: thing };
    const { carried = [], ...design } = thing;
    return this.game.item?.write(thing) ?? { unfinished: true, [this.game.fileKey]: [design, ...carried] };
  };

  /** @type {(saved: Saved) => Ship} */
  shipOf = (saved) => this.withDefaults(this.contentOf("ships", saved.body));

  /** @param {string} name */
  toolRoute = (name) => `/rulesets/${this.game.id}/tools/${name}`;

  /** @param {string} kind */
  #route = (kind) => `/library/${this.game.id}/${kind}`;

  async refresh() {
    const kinds = Object.keys(this.saved);
    const changes = this.#changes;
    const lists = await Promise.all(kinds.map((kind) => api(this.#route(kind))));
    // A list from before this page's own change would undo it.
    if (changes !== this.#changes) return;
    for (const [n, kind] of kinds.entries()) this.saved[kind] = lists[n];
    for (const watcher of this.watchers) watcher();
  }

  /** @type {(kind: string, name: string, but?: string) => Saved | undefined} The item with that name, but for one id. */
  named = (kind, name, but) => this.saved[kind].find((each) => each.id !== but && sameName(each.name, name));

  /** @type {(kind: string, name: string, but?: string, taken?: string[]) => string} Numbered, if another has it. */
  freeName = (kind, name, but, taken = []) => {
    let free = name.trim();
    for (let n = 2; this.named(kind, free, but) || taken.some((each) => sameName(each, free)); n++)
      free = `${name
        .trim()
        .replace(/ \(\d+\)$/, "")
        .slice(0, 50)} (${n})`;
    return free;
  };

  /** @type {(kind: string, name: string) => string} */
  copyName = (kind, name) => this.freeName(kind, `${name.slice(0, 50)} copy`);

  /** @param {string} id Of a library ship. Gives the saved fleets that follow it. */
  fleetsWith = (id) =>
    this.saved.fleets.filter(({ body }) =>
      body.fleet.ships?.some((/** @type {FleetRow} */ { source }) => source === id),
    );

  /** @type {(name: string, body: object) => Promise<any>} */
  tool = (name, body) => api(this.toolRoute(name), { body: { ...this.rules, ...body } });

  /** @type {(fleet: Fleet, form: string) => Promise<void>} */
  download = (fleet, form) => download(this.toolRoute("write"), { body: { ...this.rules, fleet, form } });

  /**
   * @param {string} kind
   * @param {object} thing
   * @param {{id: string, revision: number} | null} [over] What it replaces.
   * @returns {Promise<Saved>}
   */
  async keep(kind, thing, over) {
    let item = await saveItem(this.#route(kind), this.#bodyOf(kind, thing), over);
    // Another tab has just taken the name, and the server has numbered this one. Its cards must say so too.
    if (item.name !== (this.contentOf(kind, item.body).name ?? item.name)) {
      const renamed = { ...thing, name: this.freeName(kind, item.name, item.id) };
      item = await saveItem(this.#route(kind), this.#bodyOf(kind, renamed), item);
    }
    const others = this.saved[kind].filter(({ id }) => id !== item.id);
    this.saved[kind] = [...others, item].sort((a, b) => a.name.localeCompare(b.name));
    this.#changes++;
    return item;
  }

  /** @type {(kind: string, item: Saved) => Promise<void>} */
  discard = (kind, item) =>
    deleteItem(this.#route(kind), item).finally(() => {
      this.#changes++;
      return this.refresh();
    });

  /** @returns {(FleetRow & {saved?: Saved})[]} The library's ships, and then the stock ones. */
  allShips() {
    const own = this.saved.ships.map((saved) => ({ ship: this.shipOf(saved), source: saved.id, saved }));
    return [
      ...own,
      ...this.catalogue.fleets.flatMap(({ ships }) => ships.map(({ ship }) => ({ ship: this.withDefaults(ship) }))),
    ];
  }

  /** @returns {Fleet[]} */
  allFleets = () => [...this.saved.fleets.map(({ body }) => body.fleet), ...this.stockFleets].map(this.current);

  /** Only a game whose stock ships come as ready fleets has any. Other games list theirs by navy. */
  get stockFleets() {
    return this.catalogue.navies_only ? [] : this.catalogue.fleets;
  }

  /** @type {(fleet: any) => Fleet} With each library ship as it is now. One that was deleted stays as it last was. */
  current = (fleet) => ({
    name: fleet.name ?? "",
    ships: (fleet.ships ?? []).map((/** @type {FleetRow} */ { ship, count = 1, source = "" }) => {
      const saved = this.saved.ships.find(({ id }) => id === source);
      return { count, source: saved ? source : "", ship: saved ? this.shipOf(saved) : this.withDefaults(ship) };
    }),
  });
}
