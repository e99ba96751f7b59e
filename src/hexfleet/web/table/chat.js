// The table's chat.

import { select } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { amend, myGame } from "../lib/my-games.js";
import { requestId } from "./repeats.js";

/** @typedef {{seat: string | null, to: string | null, text: string, at: number}} Message */

const LONGEST = 1000;

export class Chat {
  /** @type {Message[]} */
  #messages = [];
  /** @type {string | null} Whose copy is on show. */
  #seat = null;
  #offered = false;
  #lines = h("div", { class: "messages", role: "log", "aria-label": "Messages", tabindex: 0 });
  #input = h("input", { type: "text", maxlength: LONGEST, "aria-label": "Message", placeholder: "Say something" });
  #readers = h("span");
  #to = "";
  /** Of the message in the box. It outlasts a failure, since the message may have arrived all the same. */
  #id = requestId();

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {import("./layout.js").Layout} layout
   */
  constructor(connection, layout) {
    this.connection = connection;
    this.layout = layout;
    const form = h(
      "form",
      { autocomplete: "off" },
      this.#readers,
      this.#input,
      h("button", { class: "button" }, "Send"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      return this.#send();
    });
    this.#input.addEventListener("input", () => (this.#id = requestId()));
    layout.chat.append(this.#lines, form);
    layout.onChat = () => this.#count(true);
  }

  /** @param {import("../types.js").Summary} game */
  async update(game) {
    if (game.seat !== this.#seat || game.messages < this.#messages.length) this.#begin(game);
    if (game.messages > this.#messages.length) {
      /** @type {{messages: Message[]}} */
      const { messages } = await this.connection.call(`/chat?after=${this.#messages.length}`);
      const following = this.#lines.scrollHeight - this.#lines.scrollTop - this.#lines.clientHeight < 40;
      this.#messages.push(...messages);
      this.#lines.append(...messages.map((message) => this.#draw(message)));
      if (following) this.#lines.scrollTo(0, this.#lines.scrollHeight);
    }
    const elsewhere = game.seats.some(({ seat, linked }) => linked && !this.connection.holds(seat));
    this.#offered = game.seat !== null && (elsewhere || this.#messages.some(({ seat }) => seat));
    this.#count(false);
  }

  /** @param {import("../types.js").Summary} game */
  #begin(game) {
    this.#seat = game.seat;
    this.#messages = [];
    this.#to = this.#input.value = "";
    this.#lines.replaceChildren();
    const others = game.seats.filter(({ seat }) => seat !== game.seat).map(({ seat }) => [seat, `To ${seat}`]);
    const choose = (/** @type {string} */ to) => (this.#to = to);
    const readers = select({ "": "To all", ...Object.fromEntries(others) }, "", choose, { "aria-label": "Readers" });
    render(this.#readers, others.length > 1 && readers);
  }

  /** @param {boolean} opened Whether the chat has just come to the front. */
  #count(opened) {
    const seat = this.#seat ?? "";
    const { id } = this.connection;
    if (opened) this.#lines.scrollTo(0, this.#lines.scrollHeight);
    if (this.layout.chatting && !document.hidden) amend(id, (game) => (game.read[seat] = this.#messages.length));
    const unread = this.#messages.slice(Number(myGame(id).read[seat]) || 0).filter((each) => each.seat !== seat);
    this.layout.unread(this.#offered ? unread.length : null);
  }

  async #send() {
    const text = this.#input.value.trim();
    if (!text) return;
    const request_id = this.#id;
    this.#input.value = "";
    try {
      await this.connection.call("/chat", { text, to: this.#to || null, request_id });
      this.#lines.scrollTo(0, this.#lines.scrollHeight);
    } catch (error) {
      if (!this.#input.value) [this.#input.value, this.#id] = [text, request_id];
      throw error;
    }
  }

  /** @param {Message} message */
  #draw({ seat, to, text, at }) {
    if (seat === null) return h("p", { class: "notice" }, text);
    const when = new Date(at * 1000);
    const today = when.toDateString() === new Date().toDateString();
    const time = when.toLocaleString(undefined, { dateStyle: today ? undefined : "medium", timeStyle: "short" });
    return h(
      "p",
      { class: classes("message", seat === this.#seat && "own", to && "private") },
      h("small", {}, h("b", {}, seat), to && ` to ${to}, in private`, ` · ${time}`),
      h("span", { dir: "auto" }, text),
    );
  }
}
