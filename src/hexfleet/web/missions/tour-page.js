// A tour's page. The server holds all of it, and works out every price.

import { ApiError, api, rulesetCard } from "../lib/api.js";
import { noteTour } from "../lib/beaten.js";
import { bullets, button, mutedText, question } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { remember, updateMyGame } from "../lib/my-games.js";
import { tourToken } from "../lib/my-tours.js";
import { Queue } from "../lib/replies.js";
import { leave, once, send } from "../lib/sending.js";
import { onReturn } from "../lib/tab-return.js";
import { pageFrame } from "../pages/frame.js";
import { removeTour } from "../pages/saved-tours.js";
import { copyable } from "../table/copy-box.js";
import { loadArt } from "./art.js";
import { battleSection, offersSection } from "./offers.js";
import { debriefing, missionLog, rollOfShips, serviceRecord } from "./record.js";
import { route } from "./route.js";
import { squadronSection } from "./squadron.js";

/** @typedef {{id: string, revision: number, tour: import("./types.js").Tour}} Status */
/** @typedef {{game: string, seat: string, token: string}} Seat */

/** @param {string[]} path */
export async function show([id]) {
  const token = await tourToken(id);
  /** @type {Status} */
  const status = await api(`/tours/${encodeURIComponent(id)}`, { token });
  const [ruleset, emblem] = await Promise.all([rulesetCard(status.tour.ruleset), loadArt(status.tour.ruleset)]);
  const main = pageFrame(`${status.tour.name} on tour`, { ruleset });
  const page = new TourPage(main, status, token ?? "", emblem);
  page.draw();
  // A failure here needs no words: the next order meets it too.
  const look = () => page.refresh().catch(() => {});
  onReturn(look);
  addEventListener("pageshow", ({ persisted }) => persisted && look());
}

export class TourPage {
  #main;
  #status;
  #token;
  #queue = new Queue();

  /**
   * @param {HTMLElement} main
   * @param {Status} status
   * @param {string} token
   * @param {import("./types.js").Emblem} emblem
   */
  constructor(main, status, token, emblem) {
    this.#main = main;
    this.#status = status;
    this.#token = token;
    this.emblem = emblem;
  }

  get tour() {
    return this.#status.tour;
  }

  /** @type {(path: string, body?: object) => Promise<any>} */
  #call = (path, body) => api(`/tours/${this.#status.id}${path}`, { token: this.#token, body });

  /** @param {Status} status */
  #take = (status) => {
    const news = status.revision !== this.#status.revision;
    this.#status = status;
    if (news) this.draw();
  };

  refresh = () => this.#queue.add(() => this.#call("").then(this.#take));

  /**
   * Send a change once. If the tour has moved on in another tab, it is refused, and the page catches up.
   * @param {string} path
   * @param {object} content
   */
  async #change(path, content) {
    const body = { ...content, revision: this.#status.revision };
    try {
      return await once([this.#status.id, path, body], (id) => this.#call(path, { ...body, request_id: id }));
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) this.#take(await this.#call(""));
      throw error;
    }
  }

  /** @param {object} order */
  order = (order) => this.#queue.add(() => this.#change("/orders", { order }).then(this.#take));

  /** @param {number} offer */
  launch = (offer) => this.#queue.add(() => this.#change("/missions", { offer }).then(this.#sit));

  /** @param {string} game */
  openBattle = (game) => this.#call("/seat", { game }).then(this.#sit);

  /** @param {Seat} seat */
  #sit = ({ game, seat, token }) => {
    remember(game, { [seat]: token });
    updateMyGame(game, (mine) => (mine.tour = this.#status.id));
    leave(`/games/${game}`);
  };

  /** @param {string} game */
  async withdraw(game) {
    /** @type {Seat} */
    const { token } = await this.#call("/seat", { game });
    await api(`/games/${game}/concede`, { token, body: {} }).finally(this.refresh);
  }

  draw = () => {
    const { tour } = this;
    noteTour(tour);
    const strikes = h(
      "b",
      { role: "img", "aria-label": `${tour.defeats} of ${tour.most_defeats}` },
      h("span", { class: "bad" }, "●".repeat(tour.defeats)),
      "○".repeat(Math.max(0, tour.most_defeats - tour.defeats)),
    );
    render(
      this.#main,
      h("header", { class: "tour-heading" }, h("h1", {}, tour.name), mutedText(tour.navy)),
      route(tour),
      !tour.ending &&
        h(
          "div",
          { class: "tour-bar", "data-key": "bar" },
          h("span", { role: "status" }, "Funds ", h("b", { class: "gold funds" }, tour.funds)),
          h("span", {}, "Defeats ", strikes, h("small", { class: "limit" }, ` ${tour.most_defeats} end the tour`)),
          !tour.battle && h("a", { class: "button small", href: "#missions" }, "To the missions"),
        ),
      serviceRecord(this),
      debriefing(this),
      battleSection(this),
      !tour.ending &&
        h(
          "div",
          { class: "tour-port", "data-key": "port" },
          squadronSection(this),
          !tour.battle && offersSection(this),
        ),
      rollOfShips(this),
      missionLog(this),
      this.#foot(),
    );
  };

  #foot() {
    const { tour } = this;
    const { id } = this.#status;
    const retire = async () => {
      const words = h("p", {}, "The tour ends here, with a service record but no honour. It cannot be undone.");
      if ((await question(`Retire ${tour.name}?`, words, { Retire: "danger", "Go on": "" })) === "Retire")
        await this.order({ type: "retire" });
    };
    const remove = async () => (await removeTour(id, this.#token, tour.name)) && leave("/");
    return h(
      "section",
      { class: "tour-rules", "aria-label": "About this tour", "data-key": "about" },
      h("details", {}, h("summary", {}, "How a tour works"), bullets(tour.rules)),
      h(
        "details",
        {},
        h("summary", {}, "Play it on another device"),
        mutedText("Whoever has this link commands the squadron, so keep it to yourself."),
        copyable("The tour's link", `${location.origin}/tours/${id}#key=${this.#token}`),
      ),
      h(
        "div",
        { class: "row" },
        !tour.ending && !tour.battle && button("Retire the squadron", () => send(retire), { class: "small" }),
        button("Delete the tour", () => send(remove), { class: "small danger" }),
      ),
    );
  }
}
