// Finding out, before a page is shown, who is at this browser.

import { api } from "./api.js";
import { setHost } from "./host-key.js";
import { keepPlayerToken, playerToken, setPlayer } from "./player.js";

export async function identify() {
  let server = await api("/server");
  // A browser that has cleared its script storage still has the server's cookie.
  if (server.has_players && !playerToken()) {
    const { token } = await api("/browser/player", { body: {} });
    if (token) {
      keepPlayerToken(token);
      server = await api("/server");
    }
  }
  setHost(server.host);
  setPlayer(server.player);
}
