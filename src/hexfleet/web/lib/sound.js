// Playing a sound, if the player wants one and the browser allows it, and the button that mutes it.

import { button } from "./controls.js";
import { set, svg } from "./dom.js";
import { Kept } from "./drafts.js";
import { motionIsSkipped } from "./motion.js";
import { Synth } from "./synth.js";

/** @typedef {import("./synth.js").Cue} Cue */

// A sound that the browser holds back for longer than this is dropped.
const LATE_MILLISECONDS = 400;
// The audio device is let go after this long, to spare the battery.
const IDLE_MILLISECONDS = 6000;
const SPEAKER = "M2 6h2.5L8 3v10l-3.5-3H2Z";
const [WAVES, CROSS] = ["M10.5 5.8a3 3 0 0 1 0 4.4M12.5 3.8a6 6 0 0 1 0 8.4", "m10.5 6 4 4m0-4-4 4"];

const kept = new Kept("muted", { lasting: true, quiet: true });
let muted = kept.read() === true;
/** Whether the animation that is running may be heard. */
let audible = false;
/** @type {{context: AudioContext, synth: Synth} | undefined} */
let audio;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let idle;

/** @param {Cue} cue Sound it as part of an animation. It is silent in a replay, and once the player skips. */
export function sound(cue) {
  if (audible && !motionIsSkipped()) playCues([cue]);
}

/** @param {() => Promise<void> | undefined} animation Run it with its sounds. */
export async function aloud(animation) {
  audible = true;
  try {
    await animation();
  } finally {
    audible = false;
  }
}

/**
 * @param {Cue[]} cues
 * @param {number} [apart] Seconds from each to the next.
 */
export async function playCues(cues, apart = 0) {
  // A browser warns of audio that is started before the player has touched the page.
  if (muted || !cues.length || !navigator.userActivation?.hasBeenActive) return;
  try {
    audio ??= openAudio();
    const { context, synth } = audio;
    const asked = performance.now();
    clearTimeout(idle);
    idle = setTimeout(() => context.suspend().catch(() => {}), IDLE_MILLISECONDS);
    if (context.state !== "running") await context.resume();
    if (muted || performance.now() - asked > LATE_MILLISECONDS) return;
    for (const [n, cue] of cues.entries()) synth.play(cue, context.currentTime + 0.01 + n * apart);
  } catch {
    // There is no audio here, and the game goes on without it.
  }
}

/** Stop what is sounding, and keep the rest of the running animation silent. */
export function hush() {
  audible = false;
  audio?.synth.hush();
}

function openAudio() {
  const context = new AudioContext();
  // Safari starts audio only during a click.
  addEventListener("click", () => context.resume().catch(() => {}), { once: true, capture: true });
  return { context, synth: new Synth(context) };
}

/** The choice holds for every game and every tab of this browser. */
export function muteButton() {
  const sign = svg("path", { fill: "none" });
  const look = { viewBox: "0 0 16 16", width: 16, height: 16, fill: "currentColor", stroke: "currentColor" };
  const icon = svg(
    "svg",
    { ...look, "stroke-width": 1.4, "stroke-linecap": "round", "stroke-linejoin": "round", "aria-hidden": true },
    svg("path", { d: SPEAKER }),
    sign,
  );
  set(icon, { style: { "vertical-align": "-3px" } });
  /** @param {boolean} now */
  const show = (now) => {
    muted = now;
    if (muted) audio?.synth.hush();
    set(sign, { d: muted ? CROSS : WAVES });
    set(control, { "aria-pressed": muted, title: muted ? "Sound is off" : "Sound is on" });
  };
  const toggle = () => {
    show(!muted);
    kept.write(muted);
    playCues(["turn"]);
  };
  const control = button(icon, toggle, { class: "mute", "aria-label": "Mute sound" });
  addEventListener("storage", ({ key }) => (key === kept.key || key === null) && show(kept.read() === true));
  addEventListener("pageshow", ({ persisted }) => persisted && show(kept.read() === true));
  show(muted);
  return control;
}
