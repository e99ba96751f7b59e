// Animation that the player can skip.

// Flashes are kept to fewer than three a second, since more can bring on a seizure.
const FLASH_GAP_MILLISECONDS = 400;

let skipping = false;
let lastFlash = -Infinity;

/** @param {boolean} on While it is on, every tween ends at once. */
export function skipMotion(on) {
  skipping = on;
}

export const motionIsSkipped = () => skipping || document.hidden;

export const motionIsOff = () => motionIsSkipped() || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Ask before drawing a bright flash. If the answer is no, draw the effect without one. */
export function mayFlash() {
  const now = performance.now();
  if (motionIsOff() || now - lastFlash < FLASH_GAP_MILLISECONDS) return false;
  lastFlash = now;
  return true;
}

/**
 * Call `step` each frame with a value that eases from 0 to 1.
 * @param {number} milliseconds
 * @param {(progress: number) => void} step
 * @param {{steady?: boolean}} [how] A steady value does not ease.
 * @returns {Promise<void>}
 */
export function tween(milliseconds, step, { steady = false } = {}) {
  const start = performance.now();
  return new Promise((done) => {
    const frame = () => {
      const time = motionIsOff() ? 1 : Math.min(1, (performance.now() - start) / (milliseconds || 1));
      step(steady ? time : time * time * (3 - 2 * time));
      if (time === 1) done();
      else requestAnimationFrame(frame);
    };
    frame();
  });
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => tween(milliseconds, () => {});
