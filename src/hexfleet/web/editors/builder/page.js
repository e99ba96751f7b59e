// The builder's addresses: /build/RULESET to choose a start, and /build/RULESET/DRAFT. With ?from=SCENARIO or
// ?survivors=GAME, the first opens a draft.

import { rulesetCard } from "../../lib/api.js";
import { button, flexRow, toast } from "../../lib/controls.js";
import { h, stylesheet } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { pageFrame } from "../../pages/frame.js";
import { card, editAddress, savedScenarios } from "../../pages/scenario-cards.js";
import { addressOf, Draft, discard, openDraft, unsavedDrafts } from "./draft.js";
import { confirmed, importButton } from "./save-export.js";
import { BuilderShell } from "./shell.js";

/** @param {string[]} path */
export async function show([name, id]) {
  const [ruleset] = await Promise.all([rulesetCard(name), stylesheet("/static/editors/builder/builder.css")]);
  const { from, survivors } = Object.fromEntries(new URLSearchParams(location.search));
  if (from || survivors) {
    const source = from === "blank" ? { ruleset: ruleset.id } : { scenario: from, survivors };
    const stored = await openDraft(source);
    history.replaceState(null, "", addressOf(stored));
    return BuilderShell.open(new Draft(stored));
  }
  const draft = id && Draft.find(id);
  if (draft) return BuilderShell.open(draft);
  await chooseStart(ruleset);
  if (id) toast("That draft is not in this browser. A saved scenario can be opened from any.");
}

/** @param {import("../../types.js").RulesetCard} ruleset */
async function chooseStart(ruleset) {
  const own = await savedScenarios(ruleset.id);
  /** @type {(heading: string, cards: HTMLElement[]) => HTMLElement | false} */
  const section = (heading, cards) =>
    cards.length > 0 && h("section", { class: "starts" }, h("h2", {}, heading), h("div", { class: "cards" }, cards));
  const drafts = unsavedDrafts(ruleset.id).map((stored) => {
    const title = stored.file.title || "Untitled";
    const drop = async () => {
      if (!(await confirmed("Discard the draft", `The unsaved changes to “${title}” will be lost.`, "Discard"))) return;
      discard(stored.id);
      await chooseStart(ruleset);
    };
    return h(
      "div",
      { class: "card" },
      h("h3", {}, title),
      h("p", {}, `Changed ${new Date(stored.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`),
      flexRow(
        h("a", { class: "button primary", href: addressOf(stored) }, "Go on"),
        button("Discard", drop, { class: "quiet", "aria-label": `Discard ${title}` }),
      ),
    );
  });
  pageFrame("Scenario builder", { ruleset }).append(
    h("h1", {}, `Build a scenario for ${ruleset.title}`),
    flexRow(
      h("a", { class: "button primary", href: `/build/${ruleset.id}?from=blank` }, "Start from blank"),
      importButton(),
    ),
    h(
      "div",
      {},
      section("Unsaved drafts", drafts),
      section(
        "Change one of yours",
        own.map(({ id, title, summary }) => card(editAddress(id), title, "Yours", summary, true)),
      ),
      section(
        "Start from one of ours",
        ruleset.scenarios.map((s) => card(editAddress(s.id), s.title, counted(s.seats.length, "seat"), s.summary)),
      ),
    ),
  );
}
