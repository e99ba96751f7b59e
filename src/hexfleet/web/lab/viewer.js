// The table inside a saved report: a game's own board, log and sheets, drawn from recorded views with no server.

import { ApiError, rulesetModule } from "../lib/api.js";
import { actions, button } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { motionIsOff, skipMotion } from "../lib/motion.js";
import { Queue } from "../lib/replies.js";
import { Stage } from "../lib/stage.js";
import { ruleViewer } from "../table/dialogs.js";
import { Layout } from "../table/layout.js";
import { Log } from "../table/log.js";

const PAUSE_MILLISECONDS = 350;
const { game, close } = /** @type {any} */ (window).recorded;

/**
 * The inverse of `delta` in lab/report/replays.py. What does not change is shared.
 * @type {(old: any, change: any) => any}
 */
function patched(old, change) {
  if (Array.isArray(change)) return change[0];
  const fresh = { ...old };
  for (const [key, part] of Object.entries(change)) {
    if (Array.isArray(part) && !part.length) delete fresh[key];
    else fresh[key] = patched(old[key], part);
  }
  return fresh;
}

/** @type {any[]} */
const views = [];
for (const { change } of game.frames) views.push(patched(views.at(-1), change));
const last = views.length - 1;
let at = 0;
let playing = false;
let mounted = false;
let moment = new AbortController();
const queue = new Queue();

const slider = h("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Replay" });
const toggle = button("Play", () => (playing ? pause() : play()), { class: "primary small" });
/** @type {(sign: string, label: string, by: number) => HTMLElement} */
const step = (sign, label, by) => button(sign, () => seek(at + by), { class: "quiet", "aria-label": label });
const controls = h(
  "div",
  { class: "replay" },
  toggle,
  step("‹", "Step back", -1),
  slider,
  step("›", "Step forward", 1),
);
const showRule = ruleViewer(/** @type {any} */ ({ call: async () => game.manual }));
const log = new Log(showRule);
const layout = new Layout(game.title, controls, showRule);
layout.log.append(log.element);
layout.showTab("log");
layout.tools.append(
  button("Rules", () => showRule()),
  button("Close", close),
);
// A report is read with no server, so there is nowhere for the navigation to lead.
document.querySelector(".brand")?.removeAttribute("href");
document.querySelector(".site-menu")?.remove();
const frames = game.frames.map((/** @type {any} */ { lines }, /** @type {number} */ number) => ({ number, lines }));
log.replace({ frames, turns: game.turns });

const noServer = () => Promise.reject(new ApiError("This needs the full table. Save the record, and import it.", 501));
window.addEventListener("unhandledrejection", (event) => event.reason?.name === "ApiError" && event.preventDefault());
const module = await rulesetModule(game.ruleset);
const client = await module.mount({
  board: game.board,
  seats: game.seats,
  stage: new Stage(layout.board),
  overlay: layout.overlay,
  orders: layout.orders,
  sheet: layout.sheet,
  prompt: () => {},
  act: async () => false,
  preview: () => {},
  keep: () => {},
  kept: () => null,
  query: async (name) => (!mounted && name in game.answers ? game.answers[name] : noServer()),
  suggestion: noServer,
  showRule,
  showSheet: () => layout.showSheet(),
});
mounted = true;
log.pointWith(client);

function draw() {
  const view = structuredClone(views[at]);
  const status = /** @type {any} */ ({ seats: game.seats, waiting: view.waiting ?? [], seat: null });
  layout.seats(status, view.turn, module.seatBadge);
  if (view.result) layout.prompt("Game over", game.outcome, { mine: true });
  else if (at === last) layout.prompt("The record stops here", game.crash, { mine: true });
  else layout.prompt("Replay", game.frames[at].lines[0]?.text ?? "The game begins.");
  render(layout.orders, at === last && actions(button("Watch again", play)));
  moment.abort();
  moment = new AbortController();
  client.draw({ view, decision: null, seat: null, live: false, recent: log.recent(at), signal: moment.signal });
  log.mark(at);
  document.body.dataset.frame = String(at);
}

/** @param {number} frame One step forward is animated. */
function go(frame) {
  const from = at;
  const to = Math.max(0, Math.min(last, frame));
  at = to;
  slider.value = String(to);
  return queue.add(async () => {
    if (to !== at) return;
    skipMotion(false);
    if (to === from + 1 && document.body.dataset.frame === String(from) && !motionIsOff()) {
      await client.animate(game.frames[to].lines, 0.6);
    }
    if (to === at) draw();
  });
}

/** @param {number} frame */
function seek(frame) {
  pause();
  skipMotion(true);
  return go(frame);
}

function pause() {
  playing = false;
  toggle.textContent = "Play";
}

let showing = 0;

async function play() {
  const mine = ++showing;
  playing = true;
  toggle.textContent = "Pause";
  if (at === last) await go(0);
  while (playing && mine === showing && at < last) {
    await go(at + 1);
    await new Promise((done) => setTimeout(done, PAUSE_MILLISECONDS));
  }
  if (mine === showing) pause();
}

slider.addEventListener("input", () => seek(slider.valueAsNumber));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) close();
});
await go(game.crash ? last : 0);
toggle.focus();
