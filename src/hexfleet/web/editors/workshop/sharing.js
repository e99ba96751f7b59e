// Passing an invention on, as a post for a forum or as a file, and reading one that somebody else has passed on.

import { api, download } from "../../lib/api.js";
import { actions, button, dialog, mutedText, toast } from "../../lib/controls.js";
import { h, render } from "../../lib/dom.js";
import { fileInput, readText } from "../../lib/files.js";
import { saveItem } from "../../lib/library.js";
import { Problem } from "../../lib/problems.js";
import { send } from "../../lib/sending.js";
import { counted, list } from "../../lib/words.js";
import { libraryRoute } from "../rules/sets.js";

/**
 * @param {string} route The workshop's.
 * @param {object} attempt The definition, with its set.
 * @param {string} price What pricing it found. Empty if it has not been priced as it now is.
 */
export async function exportDialog(route, attempt, price) {
  const { text } = await api(`${route}/post`, { body: { ...attempt, price } });
  const problem = new Problem();
  const box = h("textarea", { class: "post", readonly: true, rows: 16, "aria-label": "Text for a forum", value: text });
  const copy = async () => {
    box.select();
    // A page served over plain HTTP has no clipboard, but may still copy its selection.
    const done = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    toast(done || document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy it.");
  };
  const content = [
    !price &&
      h(
        "p",
        { class: "tip" },
        "It has not been priced as it now is. Price it first, and the post says what it is worth.",
      ),
    box,
    problem.element,
    actions(
      button("Download a file", () => send(() => download(`${route}/export`, { body: attempt }), problem)),
      button("Copy the text", copy, { class: "primary" }),
    ),
  ];
  dialog("Export", content, "wide");
}

/** @param {import("./page.js").Workshop} workshop */
export function importDialog(workshop) {
  const [problem, found] = [new Problem(), h("div")];
  const box = h("textarea", { class: "post", rows: 10, "aria-label": "A forum post, or the text of a file" });

  /** @type {(text: string, filename: string) => Promise<void>} */
  async function read(text, filename) {
    render(found);
    /** @type {import("./types.js").Described[]} */
    const all = await api(`${workshop.route}/import`, { body: { text, filename } });
    if (all.length === 1) {
      shown.close();
      return workshop.receive(all[0]);
    }
    // They may name each other, so they are kept together.
    const rules = Object.fromEntries(all.map(({ key, definition }) => [key, definition]));
    const keep = async () => {
      const item = await saveItem(libraryRoute(workshop.game.id), { name: "Imported inventions", rules });
      workshop.noteSaved(item);
      shown.close();
      await workshop.show();
      toast(`Saved as the set “${item.name}”.`);
    };
    render(
      found,
      h("p", { role: "status" }, `It has ${counted(all.length, "invention")}: ${list(all.map(({ name }) => name))}.`),
      button("Save them as a new set", () => send(keep, problem)),
    );
  }

  const chooser = { accept: ".toml,.txt", hidden: true, "aria-label": "A file of inventions" };
  const file = fileInput(async ([chosen]) => read(await readText(chosen), chosen.name), chooser, problem);
  const shown = dialog(
    "Import",
    [
      mutedText("Paste a whole post that the workshop wrote, or open a house-rules file."),
      problem.watch(box),
      found,
      problem.element,
      file,
      actions(
        button("Open a file", () => file.click()),
        button("Read it", () => send(() => read(box.value, "The text"), problem), { class: "primary" }),
      ),
    ],
    "wide",
  );
  box.focus();
}
