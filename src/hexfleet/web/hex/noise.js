// Chance that is the same each time, and the smooth shapes that clouds and coasts are drawn with.

/** @type {(x: number, y?: number, n?: number) => number} From 0 to 1. */
export function scatter(x, y = 0, n = 0) {
  let bits = Math.imul(x, 374761393) + Math.imul(y, 668265263) + Math.imul(n + 1, 1442695041);
  bits = Math.imul(bits ^ (bits >>> 13), 1274126177);
  bits = Math.imul(bits ^ (bits >>> 16), 2246822519);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/** @type {(a: number, b: number, part: number) => number} */
const mix = (a, b, part) => a + (b - a) * part;

/** @type {(x: number, y: number, seed: number) => number} */
function smooth(x, y, seed) {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const [across, down] = [x - left, y - top];
  const part = across * across * (3 - 2 * across);
  const upper = mix(scatter(left, top, seed), scatter(left + 1, top, seed), part);
  const lower = mix(scatter(left, top + 1, seed), scatter(left + 1, top + 1, seed), part);
  return mix(upper, lower, down * down * (3 - 2 * down));
}

/** @type {(x: number, y: number, seed: number, octaves?: number) => number} From 0 to 1, with swells about 1 apart. */
export function billows(x, y, seed, octaves = 4) {
  let [sum, whole] = [0, 0];
  for (let n = 0, weight = 1; n < octaves; n++, weight *= 0.55) {
    sum += weight * smooth(x, y, seed + n);
    whole += weight;
    // Each finer layer is turned, so that no grid shows.
    [x, y] = [1.6 * x + 1.2 * y, 1.6 * y - 1.2 * x];
  }
  return sum / whole;
}

/** Values sampled on a grid, which can be outlined like the heights on a map. */
export class Field {
  /**
   * @param {import("../lib/stage.js").Box} box
   * @param {number} step
   * @param {(x: number, y: number) => number} [valueAt] It is 0 along the box's edge, so that every outline closes.
   */
  constructor(box, step, valueAt) {
    this.box = box;
    this.step = step;
    this.columns = Math.ceil(box.width / step) + 1;
    this.rows = Math.ceil(box.height / step) + 1;
    this.values = new Float32Array(this.columns * this.rows);
    for (let row = 1; valueAt && row < this.rows - 1; row++)
      for (let column = 1; column < this.columns - 1; column++)
        this.values[row * this.columns + column] = valueAt(box.x + column * step, box.y + row * step);
  }

  /** @type {(x: number, y: number) => number} */
  at(x, y) {
    const { box, step, columns, rows, values } = this;
    const [across, down] = [(x - box.x) / step, (y - box.y) / step];
    if (across < 0 || down < 0 || across >= columns - 1 || down >= rows - 1) return 0;
    const n = Math.floor(down) * columns + Math.floor(across);
    const upper = mix(values[n], values[n + 1], across % 1);
    return mix(upper, mix(values[n + columns], values[n + columns + 1], across % 1), down % 1);
  }

  /** @type {(x: number, y: number, radius: number) => void} Add a soft mound of height 1. */
  heap(x, y, radius) {
    const { box, step, columns } = this;
    for (let row = Math.ceil((y - radius - box.y) / step); box.y + row * step < y + radius; row++)
      for (let column = Math.ceil((x - radius - box.x) / step); box.x + column * step < x + radius; column++) {
        const out = ((box.x + column * step - x) ** 2 + (box.y + row * step - y) ** 2) / radius ** 2;
        if (out < 1) this.values[row * columns + column] += (1 - out) ** 2;
      }
  }

  /** @param {number} level Above 0. Returns path data for all that is higher, by marching squares. */
  above(level) {
    const { box, step, columns, values } = this;
    // A grid line is numbered 2n if it runs right from sample n, and 2n + 1 if it runs down.
    /** @type {Map<number, number>} */
    const next = new Map();
    for (let n = 0; n < values.length - columns - 1; n++) {
      const first = values[n] > level;
      const [right, far, below] = [values[n + 1] > level, values[n + columns + 1] > level, values[n + columns] > level];
      if (first === right && first === far && first === below) continue;
      const high = [first, right, far, below];
      const sides = [2 * n, 2 * n + 3, 2 * (n + columns), 2 * n + 1];
      for (let side = 0; side < 4; side++) {
        if (high[side] || !high[(side + 1) % 4]) continue;
        let exit = (side + 1) % 4;
        while (high[(exit + 1) % 4]) exit = (exit + 1) % 4;
        next.set(sides[side], sides[exit]);
      }
    }
    let data = "";
    for (const start of next.keys()) {
      let command = "M";
      for (let line = start, to = next.get(line); to !== undefined; line = to, to = next.get(line)) {
        next.delete(line);
        const [n, down] = [line >> 1, line & 1];
        const part = (level - values[n]) / (values[n + (down ? columns : 1)] - values[n]);
        const x = box.x + step * ((n % columns) + (down ? 0 : part));
        const y = box.y + step * (Math.floor(n / columns) + (down ? part : 0));
        data += `${command}${x.toFixed(1)} ${y.toFixed(1)}`;
        command = "L";
      }
      data += "Z";
    }
    return data;
  }
}
