// A form of orders as it is being filled in: which option each line has, kept within the form's limits.

import { allHexes, distance } from "/static/hex/hexes.js";

/** @typedef {import("/static/hex/hexes.js").Hex} Hex */
/**
 * @typedef {{do: string, label: string, target?: string, chance?: number, mean?: number, help?: string,
 *   reach?: {centre: Hex, least: number, most: number}[], uses?: Record<string, number>}} Option
 * @typedef {{unit: string, slot: string, label: string, rule: string, options: Option[], required?: boolean}} Line
 * @typedef {{stage: string, columns: number, rows: number, lines?: Line[],
 *   limits: Record<string, {most: number, refusal: string}>}} Decision
 * @typedef {{unit: string, slot: string, do: string, target?: string, to?: Hex}} Order
 */

/** @param {Option} option False for a weapon that cannot pierce its target's armour. */
export const canHurt = ({ mean, chance }) => Boolean(mean || !chance);

export class OrderForm {
  /** @type {Map<Line, {option: Option, to?: Hex}>} */
  chosen = new Map();

  /** @param {Decision} decision */
  constructor(decision) {
    this.decision = decision;
    this.lines = decision.lines ?? [];
  }

  /** @returns {Order[]} */
  orders() {
    return [...this.chosen].map(([{ unit, slot }, { option, to }]) => ({
      unit,
      slot,
      do: option.do,
      target: option.target,
      to,
    }));
  }

  /** @param {Order[]} [orders] They replace all that was chosen. */
  fill(orders = []) {
    this.chosen.clear();
    for (const { unit, slot, target, to, ...order } of orders) {
      const line = this.lines.find((each) => each.unit === unit && each.slot === slot);
      const option = line?.options.find((each) => each.do === order.do && each.target === target);
      if (line && option) this.chosen.set(line, { option, to });
    }
  }

  /** Whether an order still waits for its hex. */
  lacksHex() {
    return [...this.chosen.values()].some(({ option, to }) => option.reach && !to);
  }

  /**
   * The newest order stands, and earlier ones give way until it fits.
   * @type {(line: Line, option: Option | undefined) => {line: Line, refusal: string}[]} Returns those that gave way.
   */
  choose(line, option) {
    this.chosen.delete(line);
    const withdrawn = [];
    for (const [other, { option: earlier }] of this.chosen) {
      const full = Object.entries(option?.uses ?? {}).find(
        ([pool, amount]) => earlier.uses?.[pool] && !this.#affords(line, { [pool]: amount }),
      );
      if (!full) continue;
      this.chosen.delete(other);
      withdrawn.push({ line: other, refusal: this.decision.limits[full[0]].refusal });
    }
    if (option) this.chosen.set(line, { option });
    return withdrawn;
  }

  /** @type {(lines: Line[], target: string) => boolean} Aim those that can hurt it, and say whether any can. */
  aim(lines, target) {
    const hurts = (/** @type {Option} */ option) => option.target === target && canHurt(option);
    const able = lines.filter((line) => line.options.some(hurts));
    for (const line of able) this.chosen.delete(line);
    // A special weapon chooses first, since it takes the place of its ship's turrets.
    const special = (/** @type {Line} */ { slot }) => Number(slot.startsWith("special"));
    for (const line of able.toSorted((a, b) => special(b) - special(a))) {
      const option = line.options.find((each) => hurts(each) && this.#affords(line, each.uses));
      if (option) this.chosen.set(line, { option });
    }
    return able.length > 0;
  }

  /** @param {Line} line The option that a picked hex would go with: the chosen one if it takes a hex, or the first. */
  placed(line) {
    const now = this.chosen.get(line)?.option;
    return now?.reach ? now : line.options[0];
  }

  /** @param {Line} line The hexes that it may be given. */
  hexes(line) {
    const { reach = [] } = this.placed(line);
    return allHexes(this.decision).filter((hex) =>
      reach.every(({ centre, least, most }) => distance(centre, hex) >= least && distance(centre, hex) <= most),
    );
  }

  /** @type {(line: Line, hex: Hex) => boolean} A squadron goes as near as it can. Any other order must reach the hex. */
  place(line, hex) {
    const [to] = this.hexes(line).sort((a, b) => distance(a, hex) - distance(b, hex));
    if (!to || (line.slot !== "flight" && distance(to, hex))) return false;
    this.chosen.set(line, { option: this.placed(line), to });
    return true;
  }

  /** @type {(line: Line, uses: Option["uses"]) => boolean} */
  #affords(line, uses = {}) {
    const others = [...this.chosen].filter(([each]) => each !== line);
    return Object.entries(uses).every(
      ([pool, amount]) =>
        others.reduce((sum, [, { option }]) => sum + (option.uses?.[pool] ?? 0), amount) <=
        this.decision.limits[pool].most,
    );
  }
}
