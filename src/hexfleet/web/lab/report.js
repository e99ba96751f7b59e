// The script of a saved report. It is written into the file, so it imports nothing.

const DOM = "@/static/lib/dom.js";

/** @param {string} id Of an element that holds gzip in base 64. */
function unpacked(id) {
  const bytes = Uint8Array.from(atob(document.getElementById(id)?.textContent ?? ""), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** @param {string} text */
const moduleAt = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));

/** @type {Promise<{files: Record<string, string>, imports: Record<string, string>}> | undefined} */
let client;

async function loadClient() {
  /** @type {Record<string, string>} */
  const files = await unpacked("client").json();
  const scripts = Object.keys(files).filter((address) => address.endsWith(".js"));
  const imports = Object.fromEntries(scripts.map((address) => [`@${address}`, moduleAt(files[address])]));
  // The one change to the client: its style sheets come from this file.
  imports[DOM] = moduleAt(
    `export * from "${imports[DOM]}"; export const stylesheet = async (href) => window.recorded.style(href);`,
  );
  return { files, imports };
}

/**
 * The table takes over a whole document, so it runs in an iframe.
 * @param {string} id
 */
async function replay(id) {
  client ??= loadClient();
  const [{ files, imports }, game] = await Promise.all([client, unpacked(id).json()]);
  const replayWindow = Object.assign(document.createElement("dialog"), {
    className: "replay-window",
    ariaLabel: "Replay",
  });
  const frame = Object.assign(document.createElement("iframe"), { title: `Replay of ${game.title}` });
  frame.srcdoc = '<!doctype html><html lang="en"><title>Replay</title><meta name="color-scheme" content="dark">';
  frame.addEventListener("load", () => {
    const inner = /** @type {Document} */ (frame.contentDocument);
    /** @type {(tag: string, properties: object) => void} */
    const add = (tag, properties) => inner.head.append(Object.assign(inner.createElement(tag), properties));
    /** @param {string} href */
    const style = (href) => inner.getElementById(href) ?? add("style", { id: href, textContent: files[href] });
    Object.assign(frame.contentWindow ?? {}, { recorded: { game, style, close: () => replayWindow.close() } });
    // The replay starts with the same style sheets as the site does.
    for (const [href] of files["/static/index.html"].matchAll(/\/static\/\S+\.css/g)) style(href);
    add("script", { type: "importmap", textContent: JSON.stringify({ imports }) });
    add("script", { type: "module", textContent: 'import "@/static/lab/viewer.js";' });
    frame.focus();
  });
  replayWindow.addEventListener("close", () => replayWindow.remove());
  replayWindow.append(frame);
  document.body.append(replayWindow);
  replayWindow.showModal();
}

document.addEventListener("click", async (event) => {
  const { replay: game, record, name } = /** @type {HTMLElement} */ (event.target).dataset;
  if (game) await replay(game);
  if (record) {
    const href = URL.createObjectURL(await unpacked(record).blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
  }
});

export {};
