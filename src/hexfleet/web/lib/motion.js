// Animation that the player can skip.

let skipping = false;

/** @param {boolean} on While it is on, every tween ends at once. */
export function skipMotion(on) {
  skipping = on;
}

export const motionIsOff = () => skipping || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Call `step` each frame with a value that eases from 0 to 1.
 * @param {number} milliseconds
 * @param {(progress: number) => void} step
 * @returns {Promise<void>}
 */
export function tween(milliseconds, step) {
  const start = performance.now();
  return new Promise((done) => {
    const frame = () => {
      const time = motionIsOff() ? 1 : Math.min(1, (performance.now() - start) / (milliseconds || 1));
      step(time * time * (3 - 2 * time));
      if (time === 1) done();
      else requestAnimationFrame(frame);
    };
    frame();
  });
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => tween(milliseconds, () => {});
