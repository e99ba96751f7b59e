// The games that the server offers. They are asked for once, however many parts of a page want them.

import { api } from "./api.js";
import { remembering } from "./replies.js";

/** @type {() => Promise<import("../types.js").RulesetCard[]>} */
export const allRulesets = remembering(() => api("/rulesets"));
