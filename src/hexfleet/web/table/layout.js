// The table's layout: the top bar, the board, the prompt, and the panels with their tabs.

import { hasForfeited } from "../lib/clock.js";
import { button, labelledGroup } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { NARROW } from "../lib/screen.js";
import { titled } from "../lib/words.js";
import { navigation } from "../pages/navigation.js";
import { keepToOneRow } from "./bar.js";
import { OrderWarnings } from "./order-warnings.js";
import { Prompt } from "./prompt.js";

/** @typedef {import("../types.js").Status} Status */
/** @typedef {"orders" | "sheet" | "log" | "chat"} Tab */

export class Layout {
  board = h("div", { class: "board" });
  overlay = h("div", { class: "overlay" });
  orders = h("section", { class: "orders", "aria-label": "Orders", tabindex: 0 });
  sheet = h("section", { class: "sheet", "aria-label": "Record sheet", tabindex: 0 });
  log = h("section", { class: "log-panel", "aria-label": "Log", tabindex: 0 });
  chat = h("section", { class: "chat-panel", "aria-label": "Chat" });
  banner = h("div", { class: "banner" });
  verdict = h("div", { class: "result-area" });
  /** Whether the game opened the sheet's tab, and not the player. */
  #sheetOpenedByGame = false;
  /** Called when the chat comes to the front. */
  onChat = () => {};
  /** @type {number | null} Null while there is nobody to chat with. */
  #unread = null;
  tools = h("div", { class: "tools" });
  #turn = h("span", { class: "badge" });
  #seats = h("ul", { class: "seats", "aria-label": "Seats" });
  #prompt = new Prompt((rule) => this.showRule(rule));
  #fitBar;
  warningBox = new OrderWarnings((rule) => this.showRule(rule));
  #offline = h("div", { class: "offline", role: "status", hidden: true }, "Reconnecting to the server…");
  #tabs = labelledGroup("Panels", "tabs");
  #side = h(
    "div",
    { class: "side" },
    this.banner,
    this.#prompt.element,
    this.orders,
    this.warningBox.element,
    this.#tabs,
    this.sheet,
    this.log,
    this.chat,
  );

  /**
   * @param {string} title
   * @param {HTMLElement} replay
   * @param {(rule: string) => void} showRule
   */
  constructor(title, replay, showRule) {
    this.showRule = showRule;
    document.body.className = "at-table";
    document.body.replaceChildren(
      h(
        "header",
        { class: "bar" },
        navigation({ compact: true }),
        h("h1", { title }, title),
        this.#turn,
        this.#seats,
        this.tools,
      ),
      h(
        "main",
        {},
        h("div", { class: "board-area" }, this.board, this.overlay, this.verdict, this.#offline, replay),
        this.#side,
      ),
    );
    this.#fitBar = keepToOneRow(/** @type {HTMLElement} */ (this.tools.parentElement));
    const first = () => this.showTab(NARROW.matches ? "orders" : "log");
    NARROW.addEventListener("change", first);
    first();
    // Orders that grow take room from the log, which must give up its oldest lines and not its newest.
    let height = 0;
    new ResizeObserver(() => {
      this.log.scrollBy(0, Math.max(0, height - this.log.clientHeight));
      height = this.log.clientHeight;
    }).observe(this.log);
  }

  /** @param {Tab} tab */
  showTab(tab) {
    this.#side.dataset.tab = tab;
    this.#sheetOpenedByGame = false;
    this.#side.classList.remove("chosen");
    this.#drawTabs();
    this.log.scrollTo(0, this.log.scrollHeight);
    if (tab === "chat") this.onChat();
  }

  get chatting() {
    return this.#side.dataset.tab === "chat";
  }

  /** @param {number | null} count Null to offer no chat. */
  unread(count) {
    if (count === this.#unread) return;
    this.#unread = count;
    if (count === null && this.chatting) this.showTab("log");
    this.#drawTabs();
  }

  #drawTabs() {
    const buttons = /** @type {const} */ (["orders", "sheet", "log", "chat"]).map((tab) => {
      const count = tab === "chat" && this.#unread ? h("span", { class: "badge hot" }, this.#unread) : null;
      return button([titled(tab), count], () => this.#choose(tab), {
        class: `quiet tab-${tab}`,
        "data-key": tab,
        "aria-pressed": tab === this.#side.dataset.tab,
        hidden: tab === "chat" && this.#unread === null,
      });
    });
    const expanded = this.#side.classList.contains("expanded");
    const label = expanded ? "Shrink this panel" : "Expand this panel";
    const look = { class: "quiet expand", "data-key": "expand", "aria-label": label, title: label };
    render(
      this.#tabs,
      buttons,
      button(expanded ? "▼" : "▲", () => this.#expand(!expanded), look),
    );
  }

  /** @param {Tab} tab One that the player picks has more room than one that the game opens. */
  #choose(tab) {
    this.showTab(tab);
    this.#side.classList.add("chosen");
  }

  /** @param {boolean} expanded The panel takes its room from the orders, or on a phone from the board. */
  #expand(expanded) {
    this.#side.classList.toggle("expanded", expanded);
    this.#drawTabs();
  }

  /** On a phone the panels share one place, and the orders keep it while there are any to give. */
  showSheet() {
    if (this.chat.contains(document.activeElement)) return;
    if (this.#side.dataset.tab === "sheet" || (NARROW.matches && this.orders.querySelector(".actions"))) return;
    this.showTab("sheet");
    this.#sheetOpenedByGame = true;
  }

  /** Go back to the log after a move, unless the player opened the sheet's tab. */
  returnToLog() {
    if (this.#sheetOpenedByGame) this.showTab("log");
  }

  showOrders() {
    if (NARROW.matches && !this.chat.contains(document.activeElement)) this.showTab("orders");
    // New orders take back the room that was lent for reading.
    this.#side.classList.remove("chosen");
    if (!NARROW.matches) this.#expand(false);
    this.orders.scrollTo(0, 0);
  }

  /**
   * @param {string} who
   * @param {string} text
   * @param {import("./prompt.js").About} [about]
   */
  prompt(who, text, about) {
    this.#prompt.show(who, text, about);
  }

  /** @param {boolean} online */
  reachable(online) {
    this.#offline.hidden = online;
  }

  /**
   * @param {Status} status
   * @param {number} turn Of the moment on show.
   * @param {((seat: string) => Element | null) | undefined} badge
   */
  seats(status, turn, badge) {
    render(this.#turn, h("span", {}, turn ? "Turn " : "Set-up"), turn > 0 && turn);
    this.#turn.classList.toggle("unnumbered", !turn);
    const chips = status.seats.map(({ seat, player, bot, conceded, eliminated }) => {
      const gone = hasForfeited(status, seat) ? "forfeited" : "conceded";
      const [own, out] = [seat === status.seat, (conceded && gone) || (eliminated && "out")];
      const who = [own && "you", out || (bot && player ? `${bot} bot` : bot)].filter(Boolean).join(", ");
      const [mark, about] = [badge?.(seat), [player, who].filter(Boolean).join(", ")];
      return h(
        "li",
        {
          class: classes(status.waiting.includes(seat) && "waiting", own && "own", out && "out", mark && "badged"),
          title: about ? `${seat} (${about})` : seat,
        },
        mark,
        h("span", {}, seat),
        player && h("bdi", { class: "player" }, player),
        h("small", {}, who),
      );
    });
    render(this.#seats, chips);
    this.#fitBar();
  }
}
