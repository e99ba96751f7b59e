// The campaign's part of the scenario builder.

import { Fields } from "/static/editors/builder/fields.js";
import { checkField } from "/static/lib/controls.js";
import { titled } from "/static/lib/words.js";
import { EmpiresPanel } from "./builder/empires-panel.js";
import { MapEditor } from "./builder/map-editor.js";
import { mapPanel } from "./builder/map-panel.js";
import { loadStyles } from "./styles.js";

/**
 * @param {import("/static/editors/builder/shell.js").BuilderShell} builder
 * @returns {Promise<import("/static/editors/builder/shell.js").GameBuilder>}
 */
export async function mount(builder) {
  const { draft } = builder;
  const [catalogue] = await Promise.all([builder.task("catalogue"), loadStyles()]);
  const editor = new MapEditor(builder, catalogue);
  const empires = new EmpiresPanel(builder, catalogue);
  const fields = new Fields(draft);
  const relations = Object.fromEntries(catalogue.relations.map((/** @type {string} */ each) => [each, titled(each)]));
  return {
    panels: { Map: mapPanel(editor), Empires: () => empires.draw() },
    draw: () => editor.draw(),
    reveal: (name) => editor.reveal(name),
    options: () => [
      fields.choice("relation", "Empires begin at", relations),
      checkField(
        "A moderator",
        Boolean(draft.file.moderator),
        (on) => fields.set("moderator", on ? "Moderator" : undefined),
        {
          help: "A further seat, which sees all and may correct anything.",
        },
      ),
    ],
  };
}
