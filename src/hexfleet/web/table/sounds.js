// What the table lets the player hear: the fighting as it happens, and a chime when a wait is over.

import { aloud, playCues } from "../lib/sound.js";

/** @typedef {import("../types.js").LogLine} LogLine */

// A shorter wait is part of the play, and ends without a chime.
const REAL_WAIT_MILLISECONDS = 5000;
/** @type {import("../lib/synth.js").Cue[]} */
const IN_ORDER = ["beam", "bolt", "cannon", "hit", "death"];

export class BattleSounds {
  #sounds;
  #screenIsShared;

  /**
   * @param {import("../types.js").Sounds | undefined} sounds The ruleset's.
   * @param {() => boolean} screenIsShared
   */
  constructor(sounds, screenIsShared) {
    this.#sounds = sounds;
    this.#screenIsShared = screenIsShared;
  }

  /** A player who looks away from a shared screen can still hear it. */
  get #allowed() {
    return this.#sounds && !(this.#sounds.secret && this.#screenIsShared());
  }

  /** @param {() => Promise<void> | undefined} animation */
  during(animation) {
    return this.#allowed ? aloud(animation) : animation();
  }

  /** @param {LogLine[]} lines Where nothing is animated, each kind of sound in them is heard once. */
  sumUp(lines) {
    if (!this.#allowed || document.hidden) return;
    const heard = new Set(lines.flatMap(({ event }) => (event && this.#sounds?.of(event)) || []));
    playCues(
      IN_ORDER.filter((cue) => heard.has(cue)),
      0.25,
    );
  }
}

/** Counts the time that the player spends with nothing to do and nothing to watch. */
class TurnChime {
  /** @type {number | null} */
  #since = null;
  #waited = 0;

  /** News has come, and the time that it takes to show is not waiting. */
  pause() {
    if (this.#since !== null) this.#waited += performance.now() - this.#since;
    this.#since = null;
  }

  /** @param {boolean} myTurn */
  update(myTurn) {
    this.pause();
    if (!myTurn) this.#since = performance.now();
    else if (this.#waited >= REAL_WAIT_MILLISECONDS) playCues(["turn"]);
    if (myTurn) this.#waited = 0;
  }
}

/** One for the page, so that a turn that was chimed in a hidden tab is not chimed again when the tab is shown. */
export const turnChime = new TurnChime();
