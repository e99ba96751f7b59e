// The "Price it" panel, which the rule workshop and the shipyards mount. The server plays the battles.

import { api, isUnreachable } from "../lib/api.js";
import { bullets, button, flexRow, mutedText, selectField } from "../lib/controls.js";
import { classes, h, render, stylesheet } from "../lib/dom.js";
import { fingerprint, Kept } from "../lib/drafts.js";
import { Problem } from "../lib/problems.js";
import { Latest } from "../lib/replies.js";
import { send } from "../lib/sending.js";
import { timeLeft } from "../lib/words.js";

/**
 * @typedef {object} PriceRequest
 * @property {string} ruleset
 * @property {string} kind "ship", or a kind of invention.
 * @property {string} [name] Of a printed rule, or of an invention in `rules`.
 * @property {object} [ship] A shipyard's design.
 * @property {Record<string, any>} [rules]
 * @property {string} [house_rules] The text of a house-rules file, laid over `rules`.
 * @property {string} [key] The invention's key in `rules`.
 * @property {string} [priceField] Its field that holds a price. A change to that alone does not outdate a result.
 *
 * @typedef {object} Price As `hexfleet price --json` gives it.
 * @property {"factor" | "points"} unit
 * @property {number} value
 * @property {[number, number]} interval
 * @property {boolean} is_price False if it came into play too seldom, or is past what the battles can measure.
 * @property {string} figure
 * @property {string} range
 * @property {string} verdict
 * @property {string[]} warnings
 * @property {string[]} evidence
 * @property {string[]} method
 * @property {string} summary One line for a forum.
 * @property {string} kind
 * @property {Record<string, string>} settings
 *
 * @typedef {object} PriceRun
 * @property {string} id
 * @property {"playing" | "stopped" | "finished" | "failed"} state
 * @property {{done: number, total: number, seconds_left: number | null}} progress
 * @property {Price | null} price
 * @property {string} problem
 *
 * @typedef {{id: string, of: string, exactly: string, precision: string, setting: string}} Asked `of` leaves out the
 *   listed price.
 */

const TITLE = "What should it cost?";
const ABOUT =
  "Bots fight trial battles to find its fair price. It takes about a minute, or longer on a busy machine. You can stop it early.";
const TOO_SOON = "It was stopped before there were enough battles for an estimate.";
const POLL_MILLISECONDS = 600;
const PRECISIONS = { quick: "Quick", usual: "Usual", close: "Close, but slow" };
/** @type {Record<string, number>} */
const CLOSENESS = { quick: 0.5, usual: 1, close: 2 };

/** @param {PriceRequest} request */
function fingerprints({ key = "", priceField = "", ...request }) {
  const { [priceField]: _, notes, ...definition } = request.rules?.[key] ?? {};
  const unpriced = key ? { ...request, rules: { ...request.rules, [key]: definition } } : request;
  return { of: fingerprint(JSON.stringify(unpriced)), exactly: fingerprint(JSON.stringify(request)) };
}

/**
 * Draw the panel in `element`. Call `update` with what is to be priced whenever that changes, or with null while it
 * has faults. A reload finds the last run of the same `slot`.
 * @param {HTMLElement} element
 * @param {{slot: string, onResult?: (price: Price | null) => unknown, onUse?: (value: number) => unknown}} how
 *   `onResult` gets the price of the thing as it now is, or null. With `onUse` there is a button to adopt the price.
 */
export function mountPrice(element, { slot, onResult, onUse }) {
  stylesheet("/static/pricing/panel.css");
  /** @type {Kept<Asked>} */
  const kept = new Kept(`price.${slot}`, { quiet: true });
  /** It is on the page only while it has something to say. */
  function shown() {
    const made = new Problem((cause) => {
      render(made.element, cause?.message);
      draw();
    });
    return made;
  }
  const [problem, refusal, polls] = [shown(), shown(), new Latest()];
  let asked = kept.read();
  let precision = asked?.precision ?? "usual";
  let setting = asked?.setting ?? "";
  /** @type {PriceRequest | null} */
  let request = null;
  /** @type {ReturnType<typeof fingerprints> | null} */
  let now = null;
  /** @type {PriceRun | null} */
  let run = null;
  /** @type {string | undefined} */
  let told;
  let stopping = false;
  let nextPoll = 0;

  /** The kinds of trial battle, which the last answer for this kind of thing has listed. */
  const settings = () => (run?.price && run.price.kind === request?.kind ? run.price.settings : {});

  async function start() {
    if (!request) return;
    const { key, priceField, ...body } = request;
    const about = { ...fingerprints(request), precision, setting: setting in settings() ? setting : "" };
    const options = { closeness: CLOSENESS[precision], setting: about.setting };
    /** @type {PriceRun} */
    const begun = await api("/prices", { body: { ...body, ...options } });
    asked = { ...about, id: begun.id };
    kept.write(asked);
    stopping = false;
    await follow(begun);
  }

  async function stop() {
    const stopped = await api(`/prices/${run?.id}/stop`, { method: "POST" });
    stopping = true;
    await follow(stopped);
  }

  /** @param {PriceRun} [known] */
  function follow(known) {
    clearTimeout(nextPoll);
    const again = () => (nextPoll = window.setTimeout(follow, POLL_MILLISECONDS));
    return polls.ask(
      async () => known ?? /** @type {PriceRun} */ (await api(`/prices/${asked?.id}`)),
      (latest) => {
        run = latest;
        problem.show(run.problem);
        draw();
        if (run.state === "playing") again();
      },
      (error) => {
        if ([401, 404].includes(error.status)) {
          [asked, run] = [null, null];
          kept.drop();
          return draw();
        }
        problem.show(error);
        if (!isUnreachable(error)) again();
      },
    );
  }

  /** @param {PriceRun} playing */
  function progressBar({ progress: { done, total, seconds_left } }) {
    const words = done ? `${done} of about ${total} battles · ${timeLeft(seconds_left)}` : "Starting";
    return [
      h("progress", { "aria-label": "Battles fought", max: total || 1, value: done || null }),
      mutedText(stopping ? "Stopping" : words),
    ];
  }

  /** @type {(price: Price, playing: boolean, current: boolean) => import("../lib/dom.js").Child} */
  const result = (price, playing, current) => [
    h(
      "p",
      { class: classes("price-figure", (!current || !price.is_price) && "doubtful") },
      h("span", { class: "muted" }, playing ? "Early estimate" : price.is_price ? "Fair price" : "Measured worth"),
      h("strong", {}, price.figure),
      h("span", {}, price.range),
    ),
    !current && h("p", { class: "price-warning" }, "This is for an earlier version. Price it again."),
    !playing && [
      now?.exactly === asked?.exactly && price.verdict && h("p", {}, price.verdict),
      price.warnings.map((text) => h("p", { class: "price-warning" }, text)),
    ],
  ];

  /** @param {Price} price They go below the buttons, so that those stay in sight beside the figure. */
  const grounds = ({ evidence, method }) => [
    bullets(evidence),
    h(
      "details",
      {},
      h("summary", {}, "How it is measured"),
      method.map((text) => mutedText(text)),
    ),
  ];

  /** @param {Price} price It stays once it has been pressed, to keep the focus and to say that the price was taken. */
  function useButton({ figure, value }) {
    const taken = request?.rules?.[request.key ?? ""]?.[request.priceField ?? ""] === value;
    return (
      onUse &&
      button(taken ? `✓ ${figure} is in use` : `Use ${figure}`, () => taken || onUse(value), {
        class: classes(!taken && "primary"),
        "data-key": "Use",
      })
    );
  }

  function draw() {
    const playing = run?.state === "playing";
    const current = Boolean(now) && now?.of === asked?.of;
    const price = current && !playing ? (run?.price ?? null) : null;
    const choose = (/** @type {string} */ value) => (precision = value);
    render(
      element,
      h(
        "section",
        { class: "card price-panel", "aria-label": TITLE },
        h("h2", {}, TITLE),
        !run?.price && mutedText(ABOUT),
        h(
          "div",
          { "aria-live": playing ? "off" : "polite" },
          run?.price && result(run.price, playing, current),
          run?.state === "stopped" && !run.price && h("p", { class: "price-warning" }, TOO_SOON),
        ),
        h("div", {}, run && playing && progressBar(run)),
        [problem, refusal].map((each) => each.cause && each.element),
        flexRow(
          playing
            ? button("Stop", () => send(stop, refusal), { class: "primary", disabled: stopping })
            : button(price ? "Price it again" : "Price it", () => send(start, refusal), {
                class: classes(!price && "primary"),
                disabled: !request,
                "data-key": "Price it",
              }),
          price?.is_price && useButton(price),
        ),
        flexRow(
          selectField("Precision", PRECISIONS, precision, choose, { disabled: playing }),
          Object.keys(settings()).length > 0 &&
            selectField("Battles", { "": "Of every kind", ...settings() }, setting, (value) => (setting = value), {
              disabled: playing,
            }),
        ),
        !request && !playing && mutedText("Mend its faults, and it can be priced."),
        h("div", {}, run?.price && !playing && grounds(run.price)),
      ),
    );
    if (told === (price?.summary ?? "")) return;
    told = price?.summary ?? "";
    onResult?.(price);
  }

  if (asked) follow();
  return {
    /** @param {PriceRequest | null} latest */
    update(latest) {
      const before = now?.exactly;
      request = structuredClone(latest);
      now = request && fingerprints(request);
      if (now?.exactly !== before) refusal.clear();
      draw();
    },
    /** Stop looking at the server. A run goes on there. */
    close() {
      clearTimeout(nextPoll);
      polls.drop();
    },
  };
}
