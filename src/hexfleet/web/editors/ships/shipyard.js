// The shipyard page: its three tabs, and the design that is being edited.

import { rulesetCard } from "../../lib/api.js";
import { button, flexRow, selectField } from "../../lib/controls.js";
import { h, render, stylesheet } from "../../lib/dom.js";
import { Latest, Queue } from "../../lib/replies.js";
import { send } from "../../lib/sending.js";
import { list } from "../../lib/words.js";
import { mountPrice } from "../../pricing/panel.js";
import { exportDialog, fightDialog } from "./dialogs.js";
import { LibraryDraft } from "./draft.js";
import { DesignFields } from "./fields.js";
import { FleetsPanel, NEW_FLEET } from "./fleets.js";
import { importDialog } from "./importing.js";
import { showLibrary } from "./library.js";
import { chooseStart } from "./starting-points.js";
import { ShipyardStore } from "./store.js";

const TABS = ["Design", "Library", "Fleets"];

/** @type {(label: string, href: string) => HTMLElement} The design stays open beside it. */
const newTabLink = (label, href) => h("a", { class: "yard-link", href, target: "_blank" }, label);

/**
 * @param {HTMLElement} main
 * @param {import("./types.js").ShipGame} game
 */
export async function mountShipyard(main, game) {
  const [store, card] = await Promise.all([
    ShipyardStore.open(game),
    rulesetCard(game.id),
    ...["ships", "figures", "chart"].map((name) => stylesheet(`/static/editors/ships/${name}.css`)),
  ]);
  await new Shipyard(main, store, card.has_workshop).show();
}

class Shipyard {
  #tabs = h("nav", { class: "row", "aria-label": "Shipyard" });
  #body = h("div", { class: "yard-tab" });
  #panels = h("div", { class: "yard-panels" });
  #status = h("span", { class: "muted" });
  #figures;
  #priceCard = h("div", { class: "yard-price" });
  #price;
  #fields = new DesignFields();
  #reviews = new Latest();
  #returns = new Latest();
  #setChanges = new Queue();
  /** Aborted when its tab is left, so that a slow reply cannot draw over the next. */
  #visit = new AbortController();
  #leaving = false;
  #tab = "";

  /**
   * @param {HTMLElement} main
   * @param {ShipyardStore} store
   * @param {boolean} hasWorkshop
   */
  constructor(main, store, hasWorkshop) {
    this.hasWorkshop = hasWorkshop;
    this.store = store;
    this.draft = new LibraryDraft(store, "ships", store.withDefaults, Object.values(store.game.blanks)[0]);
    this.#figures = store.game.figures(store);
    this.#price = mountPrice(this.#priceCard, { slot: `shipyard.${store.game.id}` });
    this.fleet = new LibraryDraft(store, "fleets", store.current, NEW_FLEET);
    main.classList.add("yard-shipyard");
    main.append(h("div", { class: "yard-top" }, h("h1", {}, `${store.game.title} shipyard`), this.#tabs), this.#body);
    window.addEventListener("popstate", () => this.show());
    window.addEventListener("beforeunload", (event) => {
      if ((this.draft.dirty || this.fleet.dirty) && !this.#leaving) event.preventDefault();
      this.#leaving = false;
    });
    store.watchers.push(() => this.#tab === "Design" && this.#drawDesign());
    // Another tab may have changed the library.
    document.addEventListener("visibilitychange", () => {
      const before = JSON.stringify(store.saved);
      if (!document.hidden && !document.querySelector("dialog[open]"))
        this.#returns.ask(
          () => Promise.all([this.#setChanges.add(() => store.refreshSets()), store.refresh()]),
          ([newRules]) => (newRules || JSON.stringify(store.saved) !== before) && this.show(),
          () => {},
        );
    });
  }

  /** The drafts stay with this tab, so going to a battle needs no warning. */
  #leave = () => {
    this.#leaving = true;
  };

  /** @param {string} tab */
  #go(tab) {
    history.pushState(null, "", `#${tab.toLowerCase()}`);
    return this.show();
  }

  /** @type {(ship: object, saved?: import("./types.js").Saved) => Promise<void>} */
  #edit = async (ship, saved) => {
    if (await this.draft.open(ship, saved)) await this.#go("Design");
  };

  async show() {
    const { store } = this;
    const tab = TABS.find((name) => `#${name.toLowerCase()}` === location.hash) ?? "Design";
    render(
      this.#tabs,
      TABS.map((name) => button(name, () => this.#go(name), { "aria-pressed": name === tab })),
      button("Import…", () => importDialog(store, this.#edit, () => this.#go("Library"))),
      store.game.tools?.(store, () => this.show()),
      newTabLink("Design rules", store.game.manual),
      this.hasWorkshop &&
        newTabLink("Invent a rule", `/workshop/${store.game.id}${store.set ? `?set=${store.set.id}` : ""}`),
      store.campaign.house_rules && h("span", { class: "badge" }, "Campaign house rules in force"),
      store.sets.length > 0 && this.#setChoice(),
    );
    if (tab !== this.#tab) render(this.#body);
    this.#tab = tab;
    this.#visit.abort();
    this.#visit = new AbortController();
    const { signal } = this.#visit;
    if (tab === "Library") return showLibrary(this.#body, store, this.#edit, signal);
    if (tab === "Fleets") return new FleetsPanel(this.#body, this.fleet, this.#leave, signal).open();
    render(
      this.#body,
      this.#toolbar(),
      this.#figures.headline,
      h("div", { class: "yard-design" }, this.#panels, this.#figures.element, this.#priceCard),
    );
    return this.#drawDesign();
  }

  #setChoice() {
    const { store } = this;
    const names = { "": "As printed", ...Object.fromEntries(store.sets.map(({ id, name }) => [id, name])) };
    /** @param {string} id */
    const choose = (id) => send(() => this.#setChanges.add(() => store.useSet(id).finally(() => this.show())));
    return selectField("Rules in force", names, store.set?.id ?? "", choose);
  }

  #toolbar() {
    const { draft, store } = this;
    /** @param {import("./types.js").Ship} ship */
    const alone = (ship) => ({ name: store.game.titleOf(ship), ships: [{ ship }] });
    const own = () => ({ ...alone(draft.value), name: "" });
    /** @param {() => unknown} job */
    const then = (job) => () =>
      send(async () => {
        try {
          await job();
        } finally {
          this.#drawDesign();
        }
      });
    /** @param {boolean} inLab */
    const fight = (inLab) => () => {
      const enemies = store.allShips().map(({ ship }) => alone(ship));
      send(() => fightDialog(store, alone(draft.value), enemies, this.#leave, inLab));
    };
    const start = async () => {
      const ship = await chooseStart(store);
      if (ship) await draft.open(ship);
    };
    return flexRow(
      button(
        "Save",
        then(() => draft.save()),
        { class: "primary" },
      ),
      button("New", then(start)),
      button(
        "Duplicate",
        then(() => draft.duplicate()),
      ),
      button("Export…", () => exportDialog(store, own())),
      button("Record sheet", () => send(() => store.download(own(), "pdf"))),
      button("Fight this ship", fight(false)),
      button("Test it in the lab", fight(true)),
      button("Find its price", () => {
        this.#priceCard.scrollIntoView({ block: "center" });
        this.#priceCard.querySelector("button")?.focus({ preventScroll: true });
      }),
      this.#status,
    );
  }

  #drawDesign() {
    const { draft, store } = this;
    /** @param {() => unknown} change */
    const edit = (change) => {
      change();
      this.#drawDesign();
    };
    draft.remember();
    const fleets = draft.origin ? store.fleetsWith(draft.origin.id).map(({ name }) => name) : [];
    render(this.#status, h("span", {}, draft.status), fleets.length > 0 && ` · In ${list(fleets)}`);
    const drawPanels = () => {
      const fields = this.#fields.on(draft.value, edit);
      render(this.#panels, store.game.panels({ store, ship: draft.value, edit, fields }));
    };
    drawPanels();
    return this.#reviews.ask(
      () => store.tool("review", { ship: draft.value }),
      (review) => {
        this.#figures.show(review);
        const request = { ruleset: store.game.id, kind: "ship", ship: draft.value, ...store.rules };
        this.#price.update(review.faults.length ? null : request);
        if (this.#fields.note(review.problems)) drawPanels();
      },
      ({ message }) => {
        this.#figures.fail(message);
        this.#price.update(null);
      },
    );
  }
}
