// Saving, playing, exporting and importing a draft, and sending it to the lab.

import { ApiError, download } from "../../lib/api.js";
import { actions, button, dialog, field, toast } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { fileInput, readText } from "../../lib/files.js";
import { leave, send } from "../../lib/sending.js";
import { addressOf, openDraft } from "./draft.js";

/** @typedef {import("./shell.js").BuilderShell} BuilderShell */

/**
 * A dialog with one button that goes on. Gives whether it was pressed.
 * @param {string} title
 * @param {import("../../lib/dom.js").Child} content
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmed(title, content, verb) {
  return new Promise((answer) => {
    const cancel = button("Cancel", () => box.close());
    const form = h(
      "form",
      { method: "dialog" },
      content,
      actions(cancel, h("button", { class: "button primary" }, verb)),
    );
    const box = dialog(title, form);
    form.addEventListener("submit", () => answer(true));
    box.addEventListener("close", () => answer(false));
    form.querySelector("input")?.select();
    form.querySelector("input")?.focus();
  });
}

/**
 * A button that asks for a text file.
 * @param {string} label
 * @param {(file: {text: string, filename: string}) => Promise<unknown>} use
 */
export function fileButton(label, use) {
  /** @param {File[]} files */
  const read = async ([file]) => use({ text: await readText(file), filename: file.name });
  const input = fileInput(read, { accept: ".toml,.txt,.csv", hidden: true, "aria-label": label });
  return [button(label, () => input.click()), input];
}

export const importButton = () =>
  fileButton("Import a scenario file", async (file) => leave(addressOf(await openDraft(file))));

/** @param {BuilderShell} builder */
async function isValid(builder) {
  const { problems } = await builder.reviewed();
  if (!problems.length) return true;
  builder.refusal.show(`Mend this first: ${problems[0].text} Your draft is kept in this browser.`);
  return false;
}

/**
 * Gives whether the draft is now in the library as it stands. It waits for any save that is under way.
 * @param {BuilderShell} builder
 * @param {{copy?: boolean}} [how]
 */
export const save = (builder, { copy = false } = {}) => builder.saves.add(() => saveNow(builder, copy));

/**
 * @param {BuilderShell} builder
 * @param {boolean} copy
 * @returns {Promise<boolean>}
 */
async function saveNow(builder, copy) {
  const { draft } = builder;
  if (!(await isValid(builder))) return false;
  if (copy || !draft.stored.item) {
    const title = h("input", {
      type: "text",
      required: true,
      maxlength: 120,
      pattern: ".*\\S.*",
      value: copy ? `${draft.file.title.replace(/ \(copy\)$/, "").slice(0, 113)} (copy)` : draft.file.title,
    });
    const summary = h("textarea", { rows: 3, maxlength: 2000, value: draft.file.summary });
    const fields = [field("Name", title), field("Summary", summary, "Shown in the list of scenarios.")];
    if (!(await confirmed("Save in the library", fields, "Save"))) return false;
    draft.edit((file) => Object.assign(file, { title: title.value.trim(), summary: summary.value.trim() }));
  }
  try {
    await draft.save({ copy });
  } catch (error) {
    if (!(error instanceof ApiError) || ![404, 409].includes(error.status)) throw error;
    const again = await confirmed("It was not saved", h("p", {}, error.message), "Save yours as a copy");
    return again && saveNow(builder, true);
  }
  // It was edited while the reply was on its way.
  if (draft.changed) return saveNow(builder, false);
  toast(`“${draft.file.title}” is saved, and is on the Scenarios page.`);
  return true;
}

/** @param {BuilderShell} builder */
export async function play(builder) {
  if (await save(builder)) leave(`/new/${builder.draft.scenarioId}`);
}

/** @param {BuilderShell} builder */
export function menu(builder) {
  const { draft } = builder;
  /** @type {(label: string, work: () => Promise<unknown>, kind?: string) => HTMLElement} */
  const item = (label, work, kind) => button(label, () => [box.close(), send(work)], { class: kind });
  const lab = async () => (await save(builder)) && leave(`/lab?scenario=${draft.scenarioId}`);
  const write = async () => (await isValid(builder)) && download("/builder/export", { body: { draft: draft.file } });
  const withdraw = async () => {
    const words = `“${draft.file.title}” leaves the library. Games of it go on, and you keep this draft.`;
    if (await confirmed("Delete the scenario", h("p", {}, words), "Delete"))
      await builder.saves.add(() => draft.withdraw());
  };
  const saved = Boolean(draft.stored.item);
  const box = dialog(
    "Scenario",
    h(
      "div",
      { class: "builder-menu" },
      item("Send to the lab", lab),
      item("Export as one file", write),
      importButton(),
      saved && item("Save as a copy", () => save(builder, { copy: true })),
      h("a", { class: "button", href: `/build/${draft.file.ruleset}` }, "Start another"),
      h("a", { class: "button", href: `/manual/${draft.file.ruleset}`, target: "_blank" }, "Read the rules"),
      saved && item("Delete from the library", withdraw, "danger"),
    ),
  );
}
