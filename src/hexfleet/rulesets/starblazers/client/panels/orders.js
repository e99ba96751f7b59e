// Every decision but a ship's course: lines of options, given by unit, by group, or by picking on the board.

import { Panel } from "/static/battle/panel.js";
import { label } from "/static/hex/hexes.js";
import { actions, button, mutedText, toast } from "/static/lib/controls.js";
import { h, render } from "/static/lib/dom.js";
import { Latest } from "/static/lib/replies.js";
import { canHurt, OrderForm } from "./order-form.js";
import { deckLimit, lineControls, lineTitle, odds, summary } from "./order-lines.js";

/** @typedef {import("/static/hex/hexes.js").Hex} Hex */
/** @typedef {import("./order-form.js").Line} Line */

export const ALL = "all";
/** @type {Record<string, [rule: string, confirm: string]>} */
const STAGES = {
  orders: ["sequence", "Send orders"],
  craft: ["speed-and-fire", "Fly"],
  ram: ["ramming", "Carry on"],
  fire: ["batteries", "Fire"],
  reply: ["detection", "Fire"],
  pick: ["criticals", "Confirm"],
};
/** @type {Record<string, string>} What the green hexes are, by the line's slot. */
const REACHES = { flight: "Can fly here", mines: "Can lay mines here" };

/** @extends {Panel<import("../battle.js").StarBlazersBattle, import("./order-form.js").Decision>} */
export class OrdersPanel extends Panel {
  form = new OrderForm(this.decision);
  /** Whether the captain's choices are on their way. Until they come there is nothing to change or to send. */
  waiting = false;
  /** @type {Line | undefined} The line whose order was last given, if that takes a hex. */
  #placing;
  #odds = h("div", { class: "sb-odds" });
  #forecasts = new Latest(this);
  #suggestions = new Latest(this);
  /** @type {Hex[]} */
  #inSight = [];
  stage = this.decision.stage;
  firing = this.stage === "fire" || this.stage === "reply";
  /** @param {Line} line A squadron that is aboard takes its orders with its carrier. */
  owner = (line) => (line.slot === "launch" ? this.battle.home(line.unit) : line.unit);
  owners = [...new Set(this.form.lines.map(this.owner))];
  #offersAll = this.owners.length > 1 && (this.firing || this.stage === "craft");
  selected = this.#offersAll ? ALL : (this.owners[0] ?? ALL);

  #shown = () => this.form.lines.filter((line) => this.selected === ALL || this.owner(line) === this.selected);
  #flights = () => this.#shown().filter(({ slot }) => slot === "flight");

  open() {
    const { table, form, kept } = this;
    // Spending power and ramming are left to the player. The rest starts from the captain's choice.
    this.waiting = !kept && this.stage !== "orders" && this.stage !== "ram" && form.lines.length > 0;
    if (kept) {
      this.selected = kept.selected;
      this.#placing = form.lines[kept.placing];
      form.fill(kept.orders);
    }
    this.reveal();
    if (!this.waiting) return;
    this.#suggestions.ask(
      () => table.suggestion().catch(() => ({})),
      (action) => this.suggest(action),
    );
  }

  /** @param {{orders?: import("./order-form.js").Order[]}} action */
  suggest({ orders }) {
    this.#suggestions.drop();
    this.waiting = false;
    this.#placing = undefined;
    this.form.fill(orders);
    this.redraw();
  }

  /** The one line that a picked hex goes to. There is none while the whole force is selected. */
  #lineToPlace() {
    if (this.#placing || this.selected === ALL) return this.#placing;
    return this.#flights()[0] ?? this.#shown().find((line) => this.form.chosen.get(line)?.option.reach);
  }

  /** @type {(hex: Hex, id: string | null) => boolean} */
  pick(hex, id) {
    if (this.waiting) {
      this.#suggestions.settled().then(() => !this.waiting && this.pick(hex, id));
      return true;
    }
    const needsHex = this.#placing && !this.form.chosen.get(this.#placing)?.to;
    const selects = !needsHex && (this.stage !== "craft" || this.selected === ALL);
    if (selects && id && id !== this.selected && this.owners.includes(id)) {
      this.select(id);
      return true;
    }
    const single = this.#lineToPlace();
    const lines = single ? [single] : this.#flights();
    for (const line of lines) if (!this.form.place(line, hex)) toast("Pick one of the green hexes.");
    if (!lines.length && (this.stage === "craft" || !this.form.aim(this.#shown(), id ?? label(hex)))) return false;
    if (id && !lines.length) this.battle.showSheet(id);
    this.redraw();
    return true;
  }

  /** @type {(line: Line, option: import("./order-form.js").Option | undefined) => void} */
  choose(line, option) {
    this.#placing = option?.reach ? line : undefined;
    for (const { line: other, refusal } of this.form.choose(line, option))
      toast(`${refusal} The order for ${lineTitle(this.battle, other)} is withdrawn.`);
    if (this.#placing && !this.form.chosen.has(this.#placing)) this.#placing = undefined;
    if (option?.reach) this.reveal();
    else this.redraw();
  }

  /** @param {string} id */
  select(id) {
    this.#placing = undefined;
    return super.select(id);
  }

  action() {
    return { type: "orders", orders: this.form.orders() };
  }

  /** An order that still waits for its hex is not yet wrong. */
  checkable() {
    return !this.waiting && !this.form.lacksHex();
  }

  snapshot() {
    const placing = this.#placing && this.form.lines.indexOf(this.#placing);
    return this.waiting ? null : { orders: this.form.orders(), selected: this.selected, placing };
  }

  inSight() {
    return this.#inSight;
  }

  /**
   * @param {boolean} lit Whether any hex is.
   * @returns {[text: string, detail?: string]}
   */
  #instruction(lit) {
    const { battle, form, stage } = this;
    const line = this.#lineToPlace();
    const longFlight = "A long flight can bar an attack on a moving ship.";
    if (!form.lines.length)
      return ["You have nothing to order, so carry on.", "You are asked anyway, so that the enemy cannot tell."];
    if (line && lit) {
      if (line.slot === "flight") return ["Pick a green hex for this squadron to fly to.", longFlight];
      const placed = form.chosen.get(line)?.to;
      return [placed ? "Confirm these orders, or pick another green hex." : "Pick a green hex for this order."];
    }
    if (stage === "orders") return ["Write orders for any ship that needs one, or send none."];
    if (stage === "ram") return ["Choose whether to ram the enemy in your hex."];
    if (stage === "pick") return ["Choose the battery that the critical hit strikes."];
    if (stage === "craft") {
      if (this.#flights().length) return ["Pick any hex, and your squadrons fly towards it.", longFlight];
      return [this.selected === ALL ? "Choose a ship to lay mines, or carry on." : "Choose mines to lay, or carry on."];
    }
    const options = this.#shown().flatMap((each) => each.options);
    const aims = options.some((option) => battle.unit(option.target ?? "") && canHurt(option));
    const how = aims ? "pick a ringed enemy, or keep these orders." : "check these orders, and confirm them.";
    return stage === "fire"
      ? [`Declare fire: ${how}`]
      : [`A stealth vessel is spotted: ${how}`, "Idle guns may fire at it."];
  }

  /** Returns whether any hex is lit. */
  #markBoard() {
    const { battle, board, form, selected } = this;
    const shown = this.#shown();
    const named = new Set(shown.flatMap((line) => line.options.map(({ target }) => target ?? "")));
    const targets = [...named].filter((id) => battle.unit(id));
    const acting = selected === ALL ? this.owners : [selected];
    // A ring round every ship of a fleet says nothing, and hides them in a melee.
    battle.drawCounters(selected === ALL && this.firing ? [] : acting, targets);
    const line = this.#lineToPlace();
    const lit = line ? form.hexes(line) : [];
    board.highlight("reach", lit, "good sb-reach", REACHES[line?.slot ?? ""] ?? "Within reach");
    const paths = [...form.chosen].flatMap(([each, { option, to }]) => {
      const end = to ?? (option.target && battle.unit(option.target) ? battle.where(option.target) : undefined);
      const [tone, meaning] = !shown.includes(each)
        ? ["muted sb-other", "Another unit's order"]
        : to
          ? ["gold", "Ordered to here"]
          : [selected === ALL ? "bad sb-many" : "bad", this.firing ? "Line of fire" : "Order's target"];
      return end ? [{ hexes: [battle.where(each.unit), end], tone, meaning }] : [];
    });
    board.paths("orders", [...new Map(paths.map((path) => [`${path.hexes} ${path.tone}`, path])).values()]);
    // Craft and warps go far, and orders look a turn ahead, so they need the whole battle in sight.
    const far = this.stage === "craft" || this.stage === "orders" || line ? battle.afloat().map(({ id }) => id) : [];
    this.#inSight = acting.length ? [...[...acting, ...targets, ...far].map(battle.where), ...lit] : [];
    return lit.length > 0;
  }

  #confirmLabel() {
    const { lines, chosen } = this.form;
    if (this.stage === "ram" && chosen.size) return "Ram";
    if (this.stage !== "craft" || lines.some(({ slot }) => slot === "flight")) return STAGES[this.stage][1];
    return chosen.size ? "Lay mines" : "Carry on";
  }

  draw() {
    const { battle, form, table, selected } = this;
    const [text, detail] = this.#instruction(this.#markBoard());
    table.prompt(text, STAGES[this.stage][0], detail);
    const shown = this.#shown();
    const given = new Set([...form.chosen.keys()].map(this.owner));
    const units = this.#offersAll ? [ALL, ...this.owners] : this.owners;
    const clear = () => {
      for (const each of shown) form.chosen.delete(each);
      this.#placing = undefined;
      this.redraw();
    };
    render(
      table.orders,
      this.stage === "orders" && battle.view.turn === 1 && h("p", { class: "sb-objective" }, battle.fixed.objective),
      units.length > 1
        ? this.chips((id) => given.has(id) && h("span", { class: "sb-done" }, " ✓"), units)
        : units.length > 0 && this.stage !== "pick" && h("p", {}, h("b", {}, battle.name(units[0]))),
      deckLimit(this, shown),
      selected === ALL ? [summary(this), this.#odds] : [lineControls(this, shown), this.#odds],
      actions(
        this.stage !== "pick" && shown.some((each) => form.chosen.has(each)) && button("Clear", clear),
        this.confirm(this.#confirmLabel(), { disabled: this.waiting }),
      ),
    );
    if (!this.firing || this.waiting) return;
    this.#forecasts.ask(
      () => table.query("odds", { orders: form.orders() }),
      (answers) => render(this.#odds, odds(battle, answers)),
      (error) => render(this.#odds, mutedText(`No odds. ${error.message}`)),
    );
  }
}
