// Frontier Space War's part of the scenario builder.

import { Fields } from "/static/editors/builder/fields.js";
import { stylesheet } from "/static/lib/dom.js";
import { factionsPanel } from "./builder/factions.js";
import { MapEditor } from "./builder/map-editor.js";
import { mapPanel } from "./builder/map-panel.js";
import { shipsPanel } from "./builder/ships-panel.js";
import { loadStyles } from "./styles.js";

/**
 * @param {import("/static/editors/builder/shell.js").BuilderShell} builder
 * @returns {Promise<import("/static/editors/builder/shell.js").GameBuilder>}
 */
export async function mount(builder) {
  const [names] = await Promise.all([
    builder.task("names"),
    loadStyles(),
    stylesheet("/rulesets/frontier/builder/builder.css"),
  ]);
  const editor = new MapEditor(builder, names);
  const fields = new Fields(builder.draft);
  return {
    panels: { Map: mapPanel(editor), Factions: () => factionsPanel(builder), Ships: shipsPanel(editor) },
    draw: () => editor.draw(),
    onTab: (tab) => editor.leaveFor(tab),
    reveal: (name) => editor.reveal(name),
    victory: () => editor.objectives(),
    options: () => [
      fields.tick("combined_operations", "Combined operations", "A seat's factions move and fight as one."),
      fields.tick("alliances", "Alliances", "Seats may form and break alliances."),
      fields.tick("choose_ally", "Choice of ally", "The first seat takes one faction from the second."),
      fields.tick("teaching", "Advice for a learner", "The table explains each step."),
    ],
  };
}
