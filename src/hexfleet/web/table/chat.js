// The table's chat.

import { select } from "../lib/controls.js";
import { classes, h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { myGame, updateMyGame } from "../lib/my-games.js";
import { once, send } from "../lib/sending.js";
import { seatLabel } from "../lib/words.js";

/** @typedef {{seat: string | null, to: string | null, text: string, at: number, name?: string}} Message */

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
  /** The dice hash, which changes when a backup is restored, and the chat with it. */
  #dice = "";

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
      return send(() => this.#send());
    });
    this.#input.addEventListener("input", () => this.#keep());
    layout.chat.append(this.#lines, form);
    layout.onChat = () => this.#count(true);
  }

  /** @returns {Kept<{text: string, to: string}>} What the seat has typed, and not yet sent. */
  get #draft() {
    return new Kept(`chat.${this.connection.id}.${this.#seat}`, { quiet: true });
  }

  /** @param {import("../types.js").Status} game */
  async update(game) {
    const rewound = game.dice.hash !== this.#dice || game.messages < this.#messages.length;
    if (game.seat !== this.#seat || rewound) this.#begin(game);
    if (game.messages > this.#messages.length) {
      /** @type {{messages: Message[]}} */
      const { messages } = await this.connection.call(`/chat?after=${this.#messages.length}`);
      const following = this.#lines.scrollHeight - this.#lines.scrollTop - this.#lines.clientHeight < 40;
      this.#messages.push(...messages);
      this.#lines.append(...messages.map((message) => this.#draw(message)));
      if (following) this.#lines.scrollTo(0, this.#lines.scrollHeight);
    }
    const elsewhere = game.seats.some(({ seat, linked }) => linked && !this.connection.holds(seat));
    this.#offered =
      game.seat !== null &&
      (elsewhere || this.#messages.some(({ seat, to }) => seat || to) || game.dice.earlier_hashes.length > 0);
    this.#count(false);
  }

  /** @param {import("../types.js").Status} game */
  #begin(game) {
    this.#dice = game.dice.hash;
    this.#seat = game.seat;
    this.#messages = [];
    // A reload must not turn a private message into one for all.
    const draft = this.#draft.read();
    this.#to = draft?.to ?? "";
    this.#input.value = draft?.text ?? "";
    this.#lines.replaceChildren();
    const others = game.seats
      .filter(({ seat }) => seat !== game.seat)
      .map((each) => [each.seat, `To ${seatLabel(each)}`]);
    const choose = (/** @type {string} */ to) => {
      this.#to = to;
      this.#keep();
    };
    const readers = select({ "": "To all", ...Object.fromEntries(others) }, this.#to, choose, {
      "aria-label": "Readers",
    });
    render(this.#readers, others.length > 1 && readers);
  }

  /** @param {boolean} opened Whether the chat has just come to the front. */
  #count(opened) {
    const seat = this.#seat ?? "";
    const { id } = this.connection;
    if (opened) this.#lines.scrollTo(0, this.#lines.scrollHeight);
    if (this.layout.chatting && !document.hidden) updateMyGame(id, (game) => (game.read[seat] = this.#messages.length));
    const unread = this.#messages.slice(Number(myGame(id).read[seat]) || 0).filter((each) => each.seat !== seat);
    this.layout.unread(this.#offered ? unread.length : null);
  }

  #keep() {
    this.#draft.write({ text: this.#input.value, to: this.#to });
  }

  async #send() {
    const message = { text: this.#input.value.trim(), to: this.#to || null };
    if (!message.text) return;
    this.#input.value = "";
    try {
      await once([this.connection.id, message], (request_id) =>
        this.connection.call("/chat", { ...message, request_id }),
      );
      this.#lines.scrollTo(0, this.#lines.scrollHeight);
    } catch (error) {
      this.#input.value ||= message.text;
      throw error;
    } finally {
      this.#keep();
    }
  }

  /** @param {Message} message */
  #draw({ seat, to, text, at, name }) {
    if (seat === null) return h("p", { class: "notice" }, text);
    const when = new Date(at * 1000);
    const today = when.toDateString() === new Date().toDateString();
    const time = when.toLocaleString(undefined, { dateStyle: today ? undefined : "medium", timeStyle: "short" });
    return h(
      "p",
      { class: classes("message", seat === this.#seat && "own", to && "private") },
      h(
        "small",
        {},
        h("b", {}, name ? [h("bdi", {}, name), ` (${seat})`] : seat),
        to && ` to ${to}, in private`,
        ` · ${time}`,
      ),
      h("span", { dir: "auto" }, text),
    );
  }
}
