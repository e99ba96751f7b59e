// The prompt for an impulse's orders: why play stopped, and what can be done now.

import { canSteer } from "./helm-tab.js";

// What fits on two lines of the side panel.
const ROOM = 78;
const BRIEF = "Give your orders.";

/**
 * @param {import("../types.js").OrdersDecision} decision
 * @returns {string} It names only what some unit of the seat can do.
 */
function instruction({ moment, helms, solutions, offers }) {
  const steer = helms.some(canSteer);
  if (moment === "plot")
    return steer ? "Plot this turn's whole course, in secret." : "Nothing moves, so commit the plot.";
  if (moment === "helm") return steer ? "Plot a course, then run." : "Nothing of yours moves, so run on.";
  const verbs = [solutions.length && "fire", offers.length && "act", steer && "steer"].filter(Boolean);
  const words = verbs.length ? `${verbs.join(", ")} or run on.` : "run on.";
  return words[0].toUpperCase() + words.slice(1);
}

/**
 * @param {import("../types.js").OrdersDecision} decision
 * @returns {{text: string, detail: string}} The reasons that do not fit beside the instruction are the detail.
 */
export function ordersPrompt(decision) {
  // The track over the board already shows the impulse, so that reason is the first to give way.
  const minor = (/** @type {string} */ reason) => Number(/^It is impulse \d+\.$/.test(reason));
  const reasons = decision.reasons.toSorted((a, b) => minor(a) - minor(b));
  const full = instruction(decision);
  // Why play stopped matters more than the list of what can be done, which the tabs show too.
  const crowded = reasons.length > 0 && `${reasons[0]} ${full}`.length > ROOM;
  const order = crowded && `${reasons[0]} ${BRIEF}`.length <= ROOM ? BRIEF : full;
  /** @type {[string[], string[]]} */
  const [shown, folded] = [[], []];
  for (const reason of reasons) {
    const fits = [...shown, reason, order].join(" ").length <= ROOM;
    (fits ? shown : folded).push(reason);
  }
  return { text: [...shown, order].join(" "), detail: folded.join(" ") };
}
