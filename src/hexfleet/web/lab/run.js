// One run: its progress and standings while it plays, and its findings when it stops.

import { api, download, isUnreachable } from "../lib/api.js";
import { button, flexRow, question } from "../lib/controls.js";
import { classes, h, render, set } from "../lib/dom.js";
import { deleteItem } from "../lib/library.js";
import { Problem } from "../lib/problems.js";
import { Latest } from "../lib/replies.js";
import { leave, send } from "../lib/sending.js";
import { percent, timeLeft } from "../lib/words.js";
import { setTitle } from "../pages/frame.js";
import { findings } from "./findings.js";
import { games, isBusy, STATES } from "./runs.js";

/** @typedef {import("./runs.js").Run} Run */

const POLL_MILLISECONDS = 500;
const FILES = { "report.html": "Report", "points.csv": "CSV", "games.csv": "CSV of every game" };

/**
 * @param {HTMLElement} main
 * @param {string} id
 */
export async function showRun(main, id) {
  const path = `/lab/runs/${encodeURIComponent(id)}`;
  /** @type {Run} */
  let run = await api(path);
  const state = h("span", { role: "status" });
  const bar = h("progress", { "aria-label": "Games played" });
  const count = h("span", { class: "muted" });
  // One error from the run or from polling it, and one from the last button pressed.
  const [problem, refusal] = [new Problem(), new Problem()];
  const tools = h("div", { class: "row" });
  const body = h("div");
  const polls = new Latest();
  let stopping = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let nextPoll;

  /** @type {(verb: string, sent?: object) => Promise<void>} */
  const order = (verb, sent = {}) =>
    send(async () => {
      const now = await api(`${path}/${verb}`, { body: sent }).catch((error) => {
        // The request may have succeeded even so.
        follow();
        throw error;
      });
      stopping = verb === "stop";
      await follow(now);
    }, refusal);

  async function remove() {
    const words = h("p", {}, "Its games and its report are removed from the server.");
    if ((await question("Delete this run?", words, { "Delete the run": "danger", "Keep it": "" })) !== "Delete the run")
      return;
    await deleteItem("/lab/runs", run);
    leave("/lab");
  }

  function drawTools() {
    const files = Object.entries(run.reported ? FILES : {});
    const more = () => order("resume", { games: 2 * Math.max(...run.status.standings.map(({ games }) => games)) });
    const halted = run.status.state === "stopped" || run.status.state === "failed";
    render(
      tools,
      run.status.state === "playing" && button("Stop", () => order("stop"), { class: "primary", disabled: stopping }),
      halted && button("Resume", () => order("resume"), { class: "primary" }),
      files.map(([name, label], n) =>
        button(`↓ ${label}`, () => send(() => download(`${path}/files/${name}`), refusal), {
          class: !n && !halted && "primary",
        }),
      ),
      run.status.state === "finished" && button("Double the games", more),
      h("a", { class: "button", href: `/lab?scenario=${encodeURIComponent(run.heading.scenario)}` }, "New run"),
      button("Delete", () => send(remove, refusal), { class: "quiet" }),
    );
  }

  /** @param {any} found Its findings, if it has any yet. */
  function draw(found) {
    const { progress, crashes } = run.status;
    const playing = run.status.state === "playing";
    const word = playing && stopping ? "Stopping" : STATES[run.status.state];
    set(bar, { max: progress.total || 1, value: progress.total ? progress.done : null });
    count.textContent = [
      progress.total ? `${progress.done.toLocaleString("en")} of ${games(progress.total)}` : "Starting",
      playing && progress.total && timeLeft(progress.seconds_left),
      crashes && `${crashes} crashed`,
    ]
      .filter(Boolean)
      .join(" · ");
    problem.show(run.status.problem);
    render(body, found ? findings(found, `${path}/files`) : standings(run.status.standings));
    setTitle(`${word}: ${run.heading.title}`, "Balance lab");
    render(state, h("span", { class: classes("badge", isBusy(run) && "hot") }, word));
    drawTools();
  }

  /** @param {Run} [known] Draw the run as it is now, and again for as long as it is busy. */
  function follow(known) {
    clearTimeout(nextPoll);
    const again = () => (nextPoll = setTimeout(follow, POLL_MILLISECONDS));
    const look = async () => {
      /** @type {Run} */
      const now = known ?? (await api(path));
      return { now, found: now.reported && (await api(`${path}/files/findings.json`)) };
    };
    return polls.ask(
      look,
      ({ now, found }) => {
        if (now.status.state !== run.status.state) refusal.clear();
        run = now;
        draw(found);
        if (isBusy(run)) again();
      },
      (error) => {
        problem.show(error);
        if (error.status !== 404 && !isUnreachable(error)) again();
      },
    );
  }

  main.append(
    h("h1", {}, run.heading.title),
    h("p", { class: "lead" }, run.heading.question),
    h("section", { class: "card lab-progress" }, flexRow(state, count), bar, problem.element, refusal.element, tools),
    body,
  );
  follow(run);
}

/** @param {import("./runs.js").Standing[]} points Each as one bar, shared out among the seats. */
function standings(points) {
  const begun = points.filter(({ games }) => games);
  if (!begun.length) return null;
  const seats = Object.keys(begun[0].seats);
  /** @type {(n: number) => string} */
  const colour = (n) => (n < seats.length ? `lab-seat-${n % 6}` : "lab-draws");
  const names = [...seats, "Draws"];
  const rows = begun.map(({ label, seats: rates, draws }) => {
    const shares = [...Object.values(rates), draws].map(({ value }) => value);
    const words = names.map((name, n) => `${name} ${percent(shares[n])}`).join(", ");
    const parts = shares.map((share, n) =>
      h("span", { class: colour(n), style: { "flex-grow": share } }, share >= 0.12 && percent(share)),
    );
    return [h("code", {}, label), h("div", { class: "lab-tug", role: "img", "aria-label": words }, parts)];
  });
  const legend = names.map((name, n) => h("span", {}, h("i", { class: colour(n) }), name));
  return h(
    "section",
    { class: "card finding" },
    h("h2", {}, "Wins so far"),
    h("div", { class: "lab-legend" }, legend),
    h("div", { class: "lab-standings" }, rows),
  );
}
