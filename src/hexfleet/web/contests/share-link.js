// The link by which other players of the club reach the table or the league that is on this page.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { copyable } from "../table/copy-box.js";

/** Gives a function that draws it. The address in the host's own browser may be one that nobody else can reach. */
export async function shareLink() {
  /** @type {import("../types.js").ServerCard} */
  const { shared, public_url, local_urls } = await api("/server");
  const link = (public_url ?? local_urls[0] ?? location.origin) + location.pathname;
  const help = shared
    ? "Send this link to players of the club. A newcomer needs the host's invitation first."
    : ["Only this computer can open it. To let friends in, run ", h("code", {}, "hexfleet serve --host 0.0.0.0"), "."];
  return () => [copyable("Link to this page", link, { share: "Hexfleet" }), h("small", {}, help)];
}
