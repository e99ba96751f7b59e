// The lab's page: /lab asks a question, and /lab/ID shows a run.

import { stylesheet } from "../lib/dom.js";
import { pageFrame } from "../pages/frame.js";

/** @param {string[]} path */
export async function show([id]) {
  await Promise.all(["findings", "lab"].map((name) => stylesheet(`/static/lab/${name}.css`)));
  const main = pageFrame("Balance lab");
  if (id) await (await import("./run.js")).showRun(main, id);
  else await (await import("./form.js")).showForm(main);
}
