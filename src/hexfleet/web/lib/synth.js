// The game's few sounds, made from oscillators and noise, and mixed so that many at once stay quiet.

/** @typedef {"beam" | "bolt" | "charge" | "cannon" | "hit" | "death" | "turn"} Cue */
/**
 * @typedef {object} Note
 * @property {OscillatorType | "noise"} wave
 * @property {[number, number]} hertz It glides from one to the other. For noise, this is the filter's cut-off.
 * @property {number} seconds
 * @property {number} level
 * @property {number} [attack] Seconds to reach its level.
 * @property {number} [after] Seconds before it starts.
 */

/** @type {Record<Cue, {gap: number, rare?: boolean, notes: Note[]}>} A cue is not repeated within its `gap`. */
const CUES = {
  beam: {
    gap: 0.14,
    notes: [
      { wave: "triangle", hertz: [1040, 390], seconds: 0.26, level: 0.3 },
      { wave: "sine", hertz: [1560, 590], seconds: 0.2, level: 0.12 },
    ],
  },
  bolt: {
    gap: 0.16,
    notes: [
      { wave: "sine", hertz: [420, 130], seconds: 0.22, level: 0.4 },
      { wave: "noise", hertz: [1900, 500], seconds: 0.34, level: 0.3, attack: 0.05 },
    ],
  },
  hit: {
    gap: 0.16,
    notes: [
      { wave: "sine", hertz: [190, 65], seconds: 0.22, level: 0.45 },
      { wave: "noise", hertz: [1300, 220], seconds: 0.26, level: 0.45 },
    ],
  },
  death: {
    gap: 0.7,
    rare: true,
    notes: [
      { wave: "sine", hertz: [130, 36], seconds: 1.1, level: 0.4 },
      { wave: "noise", hertz: [1500, 90], seconds: 1.4, level: 0.6, attack: 0.02 },
      { wave: "noise", hertz: [700, 80], seconds: 0.9, level: 0.5, after: 0.2 },
    ],
  },
  charge: {
    gap: 1,
    rare: true,
    notes: [
      { wave: "sine", hertz: [165, 660], seconds: 1.1, level: 0.22, attack: 0.9 },
      { wave: "sine", hertz: [248, 990], seconds: 1.1, level: 0.1, attack: 0.9 },
    ],
  },
  cannon: {
    gap: 1,
    rare: true,
    notes: [
      { wave: "triangle", hertz: [165, 55], seconds: 1.9, level: 0.4, attack: 0.04 },
      { wave: "sine", hertz: [660, 220], seconds: 1.3, level: 0.12, attack: 0.04 },
      { wave: "noise", hertz: [2400, 130], seconds: 2, level: 0.6, attack: 0.08 },
    ],
  },
  turn: {
    gap: 2,
    rare: true,
    notes: [
      { wave: "sine", hertz: [587, 587], seconds: 0.55, level: 0.3 },
      { wave: "sine", hertz: [880, 880], seconds: 0.8, level: 0.26, after: 0.14 },
    ],
  },
};

const VOLUME = 0.25;
// Past so many cues at once, only a rare one is added.
const MOST_VOICES = 3;
const SILENT = 0.003;

export class Synth {
  /** @type {{cue: Cue, start: number, end: number}[]} */
  #voices = [];
  #context;
  #output;
  #noise;

  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.#context = context;
    this.#output = this.#connect();
    this.#noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = this.#noise.getChannelData(0);
    for (let n = 0, seed = 1; n < samples.length; n++) {
      seed = (seed * 48271) % 2147483647;
      samples[n] = seed / 1073741823 - 1;
    }
  }

  /**
   * @param {Cue} cue
   * @param {number} [start] By the context's clock.
   */
  play(cue, start = this.#context.currentTime) {
    const { gap, rare, notes } = CUES[cue];
    this.#voices = this.#voices.filter((each) => each.end > this.#context.currentTime);
    const sounding = this.#voices.filter((each) => each.start <= start && start < each.end);
    const repeated = this.#voices.some((each) => each.cue === cue && Math.abs(start - each.start) < gap);
    if (repeated || (!rare && sounding.length >= MOST_VOICES)) return;
    // Each cue that joins others is softer, so that a broadside is hardly louder than one shot.
    const share = 1 / (1 + sounding.length * (rare ? 0.25 : 0.6));
    const ends = notes.map((note) => this.#sound(note, start, share));
    this.#voices.push({ cue, start, end: Math.max(...ends) });
  }

  /** Fade out whatever is sounding or is yet to start. */
  hush() {
    this.#output.gain.setTargetAtTime(0, this.#context.currentTime, 0.015);
    this.#output = this.#connect();
    this.#voices = [];
  }

  #connect() {
    const output = new GainNode(this.#context, { gain: VOLUME });
    output.connect(this.#context.destination);
    return output;
  }

  /** @type {(note: Note, from: number, share: number) => number} Returns when it ends. */
  #sound({ wave, hertz, seconds, level, attack = 0.008, after = 0 }, from, share) {
    const context = this.#context;
    const [start, end] = [from + after, from + after + seconds];
    const pitched = wave === "noise" ? new BiquadFilterNode(context) : new OscillatorNode(context, { type: wave });
    const source =
      pitched instanceof OscillatorNode
        ? pitched
        : new AudioBufferSourceNode(context, { buffer: this.#noise, loop: true });
    if (source !== pitched) source.connect(pitched);
    pitched.frequency.setValueAtTime(hertz[0], start).exponentialRampToValueAtTime(hertz[1], end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(level * share, start + attack)
      .exponentialRampToValueAtTime(SILENT, end);
    pitched.connect(envelope).connect(this.#output);
    source.start(start);
    source.stop(end);
    return end;
  }
}
