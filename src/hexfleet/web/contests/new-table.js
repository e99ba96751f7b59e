// The page that posts a table or a challenge.

import { api } from "../lib/api.js";
import { field, selectField } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { Kept } from "../lib/drafts.js";
import { me } from "../lib/player.js";
import { create, leave } from "../lib/sending.js";
import { titled } from "../lib/words.js";
import { heading } from "./frame.js";
import { termsForm } from "./terms-form.js";

/** @param {HTMLElement} main */
export async function showNewTable(main) {
  /** @type {{players: {id: string, name: string}[]}} */
  const { players } = await api("/players");
  const others = players.filter(({ id }) => id !== me()?.id);
  const rival = others.find(({ id }) => id === new URLSearchParams(location.search).get("challenge"));
  const noteDraft = Kept.forVisit("note");
  const element = h("section", { class: "card" });
  const submit = h("button", { class: "button primary" });
  /** @type {Record<string, string>} By seat: "me", "open", "bot NAME" or "player ID". */
  let sitters = {};
  /** @type {(kind: string) => [string, string][]} The seats of that kind, each with its bot or player. */
  const ofKind = (kind) =>
    Object.entries(sitters).flatMap(([seat, who]) =>
      who.startsWith(`${kind} `) ? [[seat, who.slice(kind.length + 1)]] : [],
    );

  /** @type {import("./terms-form.js").Purpose["onscenario"]} */
  function onscenario({ id, seats }, { bots }) {
    const draft = Kept.forVisit(`${id}.seats`);
    const [[, challenged] = [0, rival?.id]] = ofKind("player");
    const first = ["me", challenged ? `player ${challenged}` : "open"];
    sitters = draft.read() ?? Object.fromEntries(seats.map((seat, n) => [seat, first[n] ?? "open"]));
    const choices = {
      me: "You",
      open: "Open to anyone",
      ...Object.fromEntries(bots.map((bot) => [`bot ${bot}`, `${titled(bot)} bot`])),
      ...Object.fromEntries(others.map((each) => [`player ${each.id}`, `Challenge ${each.name}`])),
    };
    /** @type {(seat: string) => (who: string) => void} */
    const seatChosen = (seat) => (who) => {
      // A person has one seat, so moving them is a swap. Somebody must stay "me".
      const from = who === "me" || who.startsWith("player ") ? seats.find((each) => sitters[each] === who) : undefined;
      const other = from ?? (sitters[seat] === "me" ? seats.find((each) => each !== seat) : undefined);
      if (other) sitters[other] = sitters[seat];
      sitters[seat] = who;
      draft.write(sitters);
      draw();
    };
    const note = h("input", {
      type: "text",
      maxlength: 200,
      placeholder: "Such as: beginners welcome",
      value: noteDraft.read() ?? "",
      oninput: (/** @type {any} */ { target }) => noteDraft.write(target.value),
    });
    function draw() {
      const [challenge, open] = [ofKind("player").length > 0, Object.values(sitters).includes("open")];
      render(
        element,
        h("h2", {}, "Seats"),
        seats.map((seat) => selectField(seat, choices, sitters[seat], seatChosen(seat))),
        challenge &&
          open &&
          h(
            "p",
            { class: "tip" },
            "Only those whom you challenge see this table, so its open seats can go only to bots.",
          ),
        field("Note", note),
      );
      render(submit, challenge ? "Send the challenge" : open ? "Post the table" : "Sit down");
    }
    draw();
  }

  /** @param {object} terms */
  async function post(terms) {
    const { id, game } = await create("/tables", {
      ...terms,
      seat: Object.keys(sitters).find((seat) => sitters[seat] === "me") ?? "",
      bots: Object.fromEntries(ofKind("bot")),
      challenge: Object.fromEntries(ofKind("player")),
      note: noteDraft.read() ?? "",
    });
    leave(game ? `/games/${game}` : `/tables/${id}`);
  }

  const form = await termsForm({ takes: () => true, element, onscenario, submit, post });
  main.append(heading(rival ? `Challenge ${rival.name}` : "Post a table"), form);
}
