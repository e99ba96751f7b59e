// Dragging things on the stage, which otherwise pans.

import { apart } from "../../lib/geometry.js";

/** @typedef {import("../../lib/stage.js").Point} Point */

const SLOP_PIXELS = 6;

/**
 * @param {import("./shell.js").BuilderShell} builder
 * @param {(event: PointerEvent) => ((to: Point) => void) | null | undefined} grab Gives what to do as the pointer
 *   moves, or nothing to leave the press to the stage.
 */
export function onDrag({ stage, draft }, grab) {
  const parent = /** @type {HTMLElement} */ (stage.root.parentElement);
  let [moved, held] = [false, false];
  /** @param {PointerEvent} down */
  function press(down) {
    moved = false;
    const onBoard = down.isPrimary && !down.button && stage.root.contains(/** @type {Node} */ (down.target));
    const move = onBoard && grab(down);
    held = Boolean(move);
    if (!move) return;
    stage.hold();
    const done = new AbortController();
    const { signal } = done;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      moved ||= apart(event, down) > SLOP_PIXELS;
      if (moved && event.pointerId === down.pointerId) move(stage.point(event));
    };
    const release = () => [done.abort(), draft.endGesture()];
    window.addEventListener("pointermove", follow, { signal });
    window.addEventListener("pointerup", release, { signal });
    window.addEventListener("pointercancel", release, { signal });
  }
  // After the stage's own listener, so that `hold` undoes what that began.
  parent.addEventListener("pointerdown", press);
  parent.addEventListener("click", (event) => held && moved && event.detail && event.stopPropagation(), true);
}
