// The table: keeps the screen in step with the server, and hands each moment to the ruleset's client.

import { ruleDifferences } from "../editors/rules/differences.js";
import { ApiError, rulesetCard, rulesetModule } from "../lib/api.js";
import { actions, button, toast } from "../lib/controls.js";
import { h, render, stylesheet } from "../lib/dom.js";
import { motionIsOff, skipMotion } from "../lib/motion.js";
import { Queue } from "../lib/replies.js";
import { send } from "../lib/sending.js";
import { hush, muteButton } from "../lib/sound.js";
import { Stage } from "../lib/stage.js";
import { named } from "../lib/words.js";
import { EndReport } from "../review/end-report.js";
import { Clocks } from "./clocks.js";
import { Connection } from "./connection.js";
import { passScreen, ruleViewer } from "./dialogs.js";
import { Guide } from "./guide.js";
import { Layout } from "./layout.js";
import { Log } from "./log.js";
import { MissedEvents } from "./missed-events.js";
import { wearParentColours } from "./parent-colours.js";
import { showPastFrame } from "./past-frame.js";
import { PendingOrder } from "./pending-order.js";
import { PlayersPanel } from "./players-panel.js";
import { Replay } from "./replay.js";
import { bestSeat, seatToPlay } from "./seat-choice.js";
import { hasSeatLink, openSeatLink } from "./seat-links.js";
import { BattleSounds, turnChime } from "./sounds.js";
import { notice, verdict } from "./verdict.js";

/** @typedef {import("../types.js").Status} Status */
/** @typedef {import("../types.js").Frame} Frame */
/** @typedef {import("../types.js").Incident} Incident */

// Catching up on more frames than this jumps ahead, and more than a few are played faster.
const MOST_ANIMATED = 40;
const FULL_PACE_FRAMES = 6;
const RETRY_MILLISECONDS = 3000;

/** @param {string[]} path */
export async function show([id]) {
  const connection = new Connection(id);
  const { refusal, invitation } = await openSeatLink(connection);
  // Pasting a seat's link into a tab that is at this game already changes only the fragment.
  addEventListener("hashchange", () => hasSeatLink() && location.reload());
  /** @type {Status} */
  const status = await connection.call("");
  const [ruleset, module, fixed, differences] = await Promise.all([
    rulesetCard(status.ruleset),
    rulesetModule(status.ruleset),
    connection.call("/board"),
    ruleDifferences(connection.id, status.ruleset),
    stylesheet("/static/table/players.css"),
    wearParentColours(status),
  ]);
  const table = new GameTable(connection, status, module, ruleset, differences);
  await table.open(fixed.board);
  if (refusal) toast(refusal, "error");
  if (invitation) table.players.offerSeat(invitation);
}

export class GameTable {
  /** @type {import("../types.js").GameClient | undefined} */
  client;
  /** @type {Guide | undefined} */
  #guide;
  /** @type {EndReport | undefined} */
  #report;
  /** What was last drawn live, so that a notice with nothing new in it disturbs no half-made order. */
  #drawn = "";
  /** @type {Status["seats"]} As they were before the news that is being played, which may put one of them out. */
  #seatsBefore = [];
  /** Syncs and actions run one at a time. */
  #queue = new Queue();
  #order;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #undo = button("Undo", () => this.#order.undo());
  #suggest = button("Suggest", () => send(() => this.#showSuggestion()));

  /**
   * @param {Connection} connection
   * @param {Status} status
   * @param {import("../types.js").RulesetModule} module
   * @param {import("../types.js").RulesetCard} ruleset
   * @param {Awaited<ReturnType<typeof ruleDifferences>>} differences
   */
  constructor(connection, status, module, ruleset, differences) {
    this.connection = connection;
    this.status = status;
    this.module = module;
    this.ruleset = ruleset;
    this.showRule = ruleViewer(connection);
    this.log = new Log(this.showRule, (to) => connection.call(`/log?grouped=true&to=${to}`));
    this.replay = new Replay((frame, from) => {
      hush();
      return this.#queue.add(() => this.#showPast(frame, from));
    });
    this.layout = new Layout(status.title, this.replay.element, this.showRule);
    this.#order = new PendingOrder(connection, this.layout, (change) => this.#commit(change));
    this.missed = new MissedEvents(connection, this.replay);
    this.sounds = new BattleSounds(module.sounds, () => connection.inPerson(this.status).length > 1);
    this.clocks = new Clocks(connection, status);
    this.layout.banner.after(this.clocks.element, this.missed.element);
    const reseat = () => this.#queue.add(() => this.#reseat());
    this.players = new PlayersPanel(connection, this.layout, status, ruleset.bots, reseat);
    connection.onLost = (seat) => {
      toast(`The link to ${seat} has been replaced, so this browser no longer plays that seat.`, "error");
      reseat();
    };
    this.layout.log.append(this.players.diceHash, this.log.element);
    const menu = button("☰", () => this.players.showMenu(differences.panel()), { "aria-label": "Menu" });
    this.layout.tools.append(
      differences.badge ?? "",
      status.parent ? "" : button("Players", () => this.players.showPlayers(), { class: "when-wide" }),
      this.#undo,
      this.#suggest,
      button("Rules", () => this.showRule()),
      muteButton(),
      menu,
    );
  }

  /** @param {any} board */
  async open(board) {
    const { connection, layout } = this;
    const order = this.#order;
    const { lessons = [], unasked = false } = this.module.guide?.(board) ?? {};
    const first = this.status.scenario === this.ruleset.scenarios[0]?.id;
    this.#guide = new Guide(connection.id, lessons, unasked || first);
    layout.orders.before(this.#guide.element);
    this.#suggest.after(this.#guide.toggle);
    this.#guide.toggle.addEventListener("click", () => layout.showOrders());
    // A game may lay out its map now, but has no view to answer a click from until it is first drawn.
    layout.board.inert = true;
    const stage = new Stage(layout.board);
    this.client = await this.module.mount({
      board,
      seats: this.status.seats,
      stage,
      overlay: layout.overlay,
      orders: layout.orders,
      sheet: layout.sheet,
      prompt: (text, rule, detail) => this.#prompt(text, rule, detail),
      act: order.act,
      preview: order.preview,
      keep: order.keep,
      kept: order.kept,
      query: (name, args = {}) => order.read(`/queries/${name}`, args),
      suggestion: async () => (await order.read("/suggestion")).action,
      showRule: this.showRule,
      showSheet: () => layout.showSheet(),
    });
    this.log.pointWith(this.client);
    this.#report = new EndReport(this.status, stage, this.client, this.module);
    await this.#queue.add(() => this.#takeSeat(bestSeat(this)));
    document.addEventListener("visibilitychange", () => this.#watch());
    addEventListener("online", () => this.#watch());
    document.addEventListener("keydown", (event) => {
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.repeat) return;
      const typing = /** @type {Element} */ (event.target).matches("input[type=text], input[type=number], textarea");
      if (!typing && !document.querySelector("dialog[open]")) this.#undo.click();
    });
  }

  #watch() {
    this.connection.watch(this.#changed, (online) => this.layout.reachable(online));
  }

  #changed = () => {
    clearTimeout(this.#retry);
    this.#queue.add(() => this.#sync()).catch((error) => this.#syncLater(error));
  };

  /** @param {unknown} error The stream may have outlived the failure, and will not tell of this change again. */
  #syncLater(error) {
    // The game has been removed, which the page then says.
    if (error instanceof ApiError && error.status === 404) return location.reload();
    ignoreOffline(error);
    clearTimeout(this.#retry);
    this.#retry = setTimeout(this.#changed, RETRY_MILLISECONDS);
  }

  /** Go on after this browser has gained or lost a seat, or a seat's token has changed. */
  async #reseat() {
    const { connection } = this;
    if (!this.status.decision) this.#drawn = "";
    if (!connection.holds(connection.seat)) return this.#takeSeat(bestSeat(this));
    this.#watch();
    await this.#sync().catch(ignoreOffline);
  }

  /**
   * @param {string | null} seat
   * @returns {Promise<void>}
   */
  async #takeSeat(seat) {
    if (seat && this.ruleset.has_secrets && this.connection.inPerson(this.status).length > 1 && !this.status.finished) {
      // Hidden until the new seat's view is drawn, so that the last seat's secrets do not show for an instant.
      document.body.classList.add("changing-seat");
      if (await passScreen(seat, !this.status.parent, this.clocks.onCurtain)) {
        await this.players.arrangeSeats();
        this.status = { ...this.status, seats: (await this.connection.summary()).seats };
        return this.#takeSeat(bestSeat(this));
      }
    }
    this.connection.seat = seat;
    this.#drawn = "";
    this.log.clear();
    this.#watch();
    Object.assign(this.replay, { at: null, playing: null });
    this.missed.clear();
    await this.#sync();
  }

  async #sync() {
    // The seat has just been given away. Another is taken when that is settled.
    if (this.connection.seat !== null && !this.connection.holds(this.connection.seat)) return;
    const known = this.log.frames.at(-1);
    const since = known ? `&after=${known.number}&stamp=${known.stamp}` : "";
    /** @type {{last: number, continues: boolean, frames: Frame[], turns: import("../types.js").LogTurn[]}} */
    const news = await this.connection.call(`/log?grouped=true${since}`);
    this.#seatsBefore = this.status.seats;
    this.status = await this.connection.call("");
    turnChime.pause();
    this.clocks.update(this.status);
    this.log.namePlayers(this.status.seats);
    await this.players.update(this.status);
    const following = news.continues && this.replay.at === null && !document.hidden;
    const played = following ? firstPlayed(news.frames, news.last) : news.last + 1;
    const before = this.missed.knockout;
    await this.missed.catchUp(this.status, news.last, played);
    const { knockout } = this.missed;
    const unseen = knockout && !knockout.watched && !(before && known);
    const endsGame = Boolean(unseen && this.status.finished && knockout.last === news.last);
    // A last battle that the player has followed so far is played like any other news.
    const unshown = news.continues && known ? known.number + 1 : 0;
    if (unseen && (!endsGame || Math.max(knockout.first, unshown) < played)) {
      if (endsGame) this.missed.passKnockout();
      return this.#showKnockout(knockout, known?.number ?? 0, endsGame);
    }
    if (news.continues) this.log.expect(news.turns);
    if (news.continues) await this.#play(news.frames, played);
    else this.log.replace(news);
    // Only now, since its notice would give away the battle that has just been played.
    if (endsGame) this.missed.passKnockout();
    this.replay.extend(news.last);
    if (!news.continues && this.replay.at !== null) await this.log.markOnceLoaded(this.replay.at);
    const seat = seatToPlay(this);
    turnChime.update(this.connection.inPerson(this.status).some((each) => this.status.waiting.includes(each)));
    if (seat && seat !== this.connection.seat) await this.#takeSeat(seat);
    else if (this.replay.at === null) this.#drawLive();
  }

  /**
   * Go back to the battle that put this seat out, play it, and stop there unless it ended the game.
   * @param {Incident} knockout
   * @param {number} shown The last frame that this page has shown.
   * @param {boolean} endsGame
   */
  async #showKnockout({ first, last }, shown, endsGame) {
    // Afresh, since the battle may be later than the frames in hand.
    const news = await this.connection.call("/log?grouped=true");
    this.log.replace(news);
    this.replay.extend(news.last);
    // Not awaited, since each of its frames waits for its turn in the queue.
    this.replay.play(Math.min(last, Math.max(0, first - 1, shown)), last, endsGame ? null : last);
  }

  /**
   * @param {Frame[]} frames
   * @param {number} first Those before it only go into the log.
   */
  async #play(frames, first) {
    const eventful = frames.filter(({ number, lines }) => lines.length && number >= first);
    const pace = Math.max(0.25, Math.min(1, FULL_PACE_FRAMES / eventful.length));
    const midOrder = this.status.decision && this.#drawnKey() === this.#drawn;
    const animating = () => this.replay.at === null && !midOrder && !motionIsOff();
    if (eventful.length && !midOrder) this.layout.returnToLog();
    if (eventful.length && animating()) {
      this.closeOrders();
      this.#guide?.pause();
      this.layout.prompt("Playing", "Watch the board, or skip ahead.");
      render(this.layout.orders, actions(button("Skip", () => [skipMotion(true), hush()])));
    } else if (this.replay.at === null && !midOrder) this.sounds.sumUp(eventful.flatMap(({ lines }) => lines));
    for (const frame of frames) {
      if (!eventful.includes(frame) || !animating()) {
        this.log.append(frame);
        continue;
      }
      const [{ view }] = await Promise.all([
        this.connection.call(`/frames/${frame.number}`),
        this.log.appendAsPlayed(frame, (played) =>
          this.sounds.during(() => this.client?.animate(frame.lines, pace, played)),
        ),
      ]);
      if (frame !== frames.at(-1)) this.draw(view, null, frame.number);
    }
    skipMotion(false);
  }

  /**
   * @param {any} view
   * @param {any} decision
   * @param {number} [frame] Given for a moment that is past.
   */
  draw(view, decision, frame) {
    const live = frame === undefined;
    const now = this.status;
    // Who is out now may not have been then.
    const then = { ...now, waiting: view.waiting, seats: now.seats.map((each) => ({ ...each, eliminated: false })) };
    const playing = { ...now, seats: this.#seatsBefore };
    this.layout.seats(live ? now : this.replay.at === null ? playing : then, view.turn, this.module.seatBadge);
    const signal = this.#order.open(live ? this.status : null);
    const moment = { view, decision, seat: this.connection.seat, live, recent: this.log.recent(frame), signal };
    this.layout.board.inert = false;
    this.client?.draw(moment);
    this.#report?.show(live && now.finished);
    this.#guide?.show(moment, this.status.finished);
    document.body.classList.remove("changing-seat");
    const alone = this.connection.inPerson(this.status).length <= 1;
    const { knockout } = this.missed;
    const atKnockout = knockout && this.replay.at === knockout.last && !this.replay.playing;
    const heading = alone ? "You are out" : `${this.connection.seat}: you are out`;
    const card = live
      ? verdict(this.status, this.ruleset, alone)
      : atKnockout && notice(heading, h("p", {}, knockout.text));
    render(this.layout.verdict, card);
  }

  /** A key for what is drawn. During a decision it ignores the other seats, so they cannot reset a half-made order. */
  #drawnKey() {
    const { seat, decision } = this.status;
    return JSON.stringify(
      decision ? [seat, decision] : [{ ...this.status, messages: 0, clock: null }, this.log.frames.at(-1)?.stamp],
    );
  }

  #drawLive() {
    const { layout, status } = this;
    const state = this.#drawnKey();
    layout.seats(status, status.turn, this.module.seatBadge);
    this.#enable(true);
    if (state === this.#drawn) return;
    this.#drawn = state;
    if (status.result) {
      layout.prompt("Game over", status.outcome, { mine: true });
      render(layout.orders, this.players.afterGame(this.#report?.element));
    } else if (status.decision) {
      this.#prompt("Your decision.");
      // Remove the old controls, so that a late click cannot answer the new decision.
      render(layout.orders);
    } else if (!status.waiting.length) {
      layout.prompt("Battle", "The game goes on once every battle has been fought.");
      render(layout.orders, this.players.battles.show(), this.players.whileWaiting());
      layout.showOrders();
    } else {
      const thinking = status.seats.some(({ seat, bot }) => bot && status.waiting.includes(seat));
      layout.prompt(
        `Waiting for ${named(status, status.waiting)}`,
        thinking ? "The bot is thinking." : "They have a decision to make.",
      );
      render(layout.orders, this.players.whileWaiting());
    }
    if (status.decision || status.result) layout.showOrders();
    this.draw(status.view, status.decision);
  }

  /**
   * @param {string} text
   * @param {string} [rule]
   * @param {string} [detail]
   */
  #prompt(text, rule, detail) {
    const { decision, seat } = this.status;
    if (decision && this.#drawn) this.layout.prompt(`${seat} to play`, text, { rule, detail, mine: true });
  }

  /** Take no more orders until the live position is drawn again. */
  closeOrders() {
    this.#drawn = "";
    this.#enable(false);
    this.#order.close();
  }

  /** @param {boolean} live */
  #enable(live) {
    this.#undo.disabled = !(live && this.status.can_undo);
    this.#suggest.disabled = !(live && this.status.decision);
  }

  /**
   * @param {number | null} frame
   * @param {number} from
   */
  async #showPast(frame, from) {
    // The slider has moved on since this was asked for.
    if (frame !== this.replay.at) return;
    if (frame === null) {
      this.log.mark(null);
      this.missed.passKnockout();
      // Another of this browser's seats may have been waiting for the screen.
      const seat = seatToPlay(this);
      return seat && seat !== this.connection.seat ? this.#takeSeat(seat) : this.#drawLive();
    }
    await showPastFrame(this, frame, from);
  }

  /** @param {() => Promise<unknown>} change If the sync after it fails, the change still counts as made. */
  #commit(change) {
    return this.#queue.add(async () => {
      await change();
      this.missed.clear();
      await this.#sync().catch((error) => this.#syncLater(error));
    });
  }

  async #showSuggestion() {
    await this.#queue.add(async () => {
      if (!this.status.decision) return;
      const { decision, action } = await this.connection.call("/suggestion");
      if (decision !== this.status.decision?.id) return;
      this.layout.showOrders();
      this.client?.suggest(action);
    });
  }
}

/**
 * The number of the first new frame to animate.
 * @param {Frame[]} frames
 * @param {number} last
 */
function firstPlayed(frames, last) {
  const eventful = frames.filter(({ lines }) => lines.length);
  return eventful.length > MOST_ANIMATED ? eventful[eventful.length - MOST_ANIMATED].number : last + 1 - frames.length;
}

/** @param {unknown} error The table already says so when the server is away, or a link has been replaced. */
function ignoreOffline(error) {
  if (!(error instanceof ApiError && [0, 401, 429, 502, 503, 504].includes(error.status))) throw error;
}
