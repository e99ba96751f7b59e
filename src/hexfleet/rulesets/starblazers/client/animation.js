// One action's events, played on the board. Those of a kind that come together are played together.

const TONES = { fired: "gold", "craft-fired": "gold", struck: "bad", hunted: "accent", dogfight: "good" };

/**
 * @param {import("./battle.js").Battle} battle
 * @param {any[]} events
 * @param {number} pace
 */
export async function animate(battle, events, pace) {
  const { board } = battle;
  /** @type {(id: string) => any} */
  const spot = (id) => (board.counter(id) ? id : battle.where(id));
  /** @type {(event: any) => Promise<unknown> | void} */
  const play = (event) => {
    const { type, unit, target, at } = event;
    const counter = board.counter(unit);
    if (type === "moved") {
      const route = event.path.map((/** @type {number[]} */ [q, r, facing]) => ({ at: [q, r], facing }));
      return board.move({ [unit]: route }, 800 * pace);
    }
    if (type === "flew") return board.move({ [unit]: [{ at }] }, 600 * pace);
    if (type === "launched") {
      const home = board.counter(battle.home(unit));
      return home && board.put(battle.squadronCounter({ ...battle.unit(unit), at: home.at, mission: event.mission }));
    }
    if (type === "warped" || type === "found") {
      const moved = type === "found" ? board.counter(target) : counter;
      if (moved) board.put({ ...moved, at });
      return board.burst(at, { tone: "accent", radius: 1.2, milliseconds: 500 * pace });
    }
    if (type in TONES) {
      const look = { tone: TONES[/** @type {keyof typeof TONES} */ (type)], bolt: type === "struck" };
      return board.shot(spot(unit), spot(target), {
        ...look,
        miss: !(event.hits || event.kills),
        milliseconds: 500 * pace,
      });
    }
    if (type === "special-fired") {
      const beam = board.shot(spot(unit), spot(target), {
        tone: "accent sb-beam",
        miss: !event.hexes,
        milliseconds: 900 * pace,
      });
      const blasts = (event.hexes ?? []).map((/** @type {any} */ hex) =>
        board.burst(hex, { tone: "accent", radius: 1, milliseconds: 900 * pace }),
      );
      return Promise.all([beam, ...blasts]);
    }
    if (type === "mine-hit") return board.burst(at, { tone: "bad", milliseconds: 400 * pace });
    if (type === "damaged") return board.float(unit, `−${event.damage}`, { milliseconds: 600 * pace });
    if (type === "landed") return board.take(unit);
    if (type === "gone") {
      const tone = event.fate === "destroyed" ? "bad" : "accent";
      return board.burst(spot(unit), { tone, radius: 1.6, milliseconds: 700 * pace }).then(() => board.take(unit));
    }
  };
  /** @type {Promise<unknown>[]} */
  let running = [];
  let kind = "";
  for (const event of events) {
    if (
      !/^(moved|flew|warped|found|special-fired|mine-hit|damaged|gone|launched|landed)$/.test(event.type) &&
      !(event.type in TONES)
    )
      continue;
    if (event.type !== kind) {
      await Promise.all(running);
      [running, kind] = [[], event.type];
    }
    running.push(Promise.resolve(play(event)));
  }
  await Promise.all(running);
}
