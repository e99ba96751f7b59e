// The games that the server offers. They are asked for once, however many parts of a page want them.

import { api } from "./api.js";
import { remembering } from "./replies.js";

/** @type {() => Promise<import("../types.js").RulesetCard[]>} */
export const allRulesets = remembering(() => api("/rulesets"));

/** @type {() => Promise<Map<string, string>>} Each game's title, by its id. */
export const gameTitles = async () => new Map((await allRulesets()).map(({ id, title }) => [id, title]));
