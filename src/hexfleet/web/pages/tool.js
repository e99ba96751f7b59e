// A page that belongs to one ruleset.

import { ApiError, rulesetCard } from "../lib/api.js";
import { stylesheet } from "../lib/dom.js";
import { pageFrame } from "./frame.js";

/** @param {string[]} path */
export async function show([id, name]) {
  const ruleset = await rulesetCard(id);
  const page = ruleset.pages.find((each) => each.id === name);
  if (!page) throw new ApiError(`${ruleset.title} has no page '${name}'.`, 404);
  const folder = `/rulesets/${ruleset.id}`;
  const [module] = await Promise.all([import(`${folder}/${page.id}/page.js`), stylesheet(`${folder}/style.css`)]);
  await module.mount(pageFrame(page.title, { ruleset }));
}
