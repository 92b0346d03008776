// The match and the players' beliefs, as the server sends them (`arrays.py`, `frames.py`).

const TIME = 0, MODE = 1, GOALS = 2, PENALTIES = 4, BALL = 6, FIRST_PLAYER = 10, PLAYER_COLUMNS = 9;
export const TEAM_SIZE = 11, PLAYERS = 22;
export const FLAG = {
  present: 0x1, kick: 0x2, kickMissed: 0x4, goalie: 0x8, tackle: 0x1000, fouled: 0x20000, yellow: 0x40000,
};
const JUMP = 4; // m: whatever moves farther in one frame was put there, and does not glide

async function fetchTables(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(await response.text());
  const buffer = await response.arrayBuffer();
  let offset = 4 + new DataView(buffer).getUint32(0, true);
  const facts = JSON.parse(new TextDecoder().decode(buffer.slice(4, offset)));
  for (const [name, rows, columns] of facts.tables) {
    const numbers = new Float32Array(buffer, offset, rows * columns);
    facts[name] = Array.from({ length: rows }, (_, row) => numbers.subarray(row * columns, (row + 1) * columns));
    offset += numbers.byteLength;
  }
  return facts;
}

function glide(from, to, share) {
  const dx = to.x - from.x, dy = to.y - from.y;
  return Math.hypot(dx, dy) < JUMP ? { ...from, x: from.x + dx * share, y: from.y + dy * share } : from;
}

export class Match {
  rows = [];
  goals = []; // each with its frame and its team: 0 is left, 1 is right
  facts = { teams: ["", ""], modes: [], lessons: [], recorded: [], loading: true };

  get last() { return Math.max(this.rows.length - 1, 0); }

  // The last frame is fetched again, since the server replaces it while play waits.
  async update() {
    const start = this.last;
    const { frames, ...facts } = await fetchTables(`frames/${start}`);
    this.facts = facts;
    frames.forEach((row, index) => {
      const frame = start + index, before = this.rows[frame - 1], fresh = frame === this.rows.length;
      for (const team of fresh && before ? [0, 1] : []) {
        if (row[GOALS + team] > before[GOALS + team]) this.goals.push({ frame, team });
      }
      this.rows[frame] = row;
    });
  }

  time(frame) { return this.rows[frame]?.[TIME] ?? 0; }
  ball(frame) { return { x: this.rows[frame][BALL], y: this.rows[frame][BALL + 1] }; }
  name(team) { return this.facts.teams[team] || ["Left", "Right"][team]; }

  // How many frames before this one share its time, as they do while the clock is stopped.
  stoppage(frame) {
    let first = frame;
    while (first > 0 && this.time(first - 1) === this.time(frame)) first--;
    return frame - first;
  }

  frameAt(time) {
    let low = 0, high = this.last;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.time(middle) < time) low = middle + 1; else high = middle;
    }
    return low;
  }

  player(frame, seat) {
    const first = FIRST_PLAYER + seat * PLAYER_COLUMNS;
    const [x, y, vx, vy, body, neck, view, stamina, flags] = this.rows[frame].subarray(first, first + PLAYER_COLUMNS);
    const team = Math.floor(seat / TEAM_SIZE), number = (seat % TEAM_SIZE) + 1;
    return { seat, team, number, x, y, speed: Math.hypot(vx, vy), body, neck, view, stamina, flags };
  }

  // `position` may lie between two frames.
  scene(position) {
    const frame = Math.floor(position), row = this.rows[frame];
    if (!row) return { frame: 0, time: 0, mode: "", goals: [0, 0], penalties: [0, 0], players: [], ball: { x: 0, y: 0 } };
    const next = Math.min(frame + 1, this.last), share = position - frame;
    const players = Array.from({ length: PLAYERS }, (_, seat) => glide(this.player(frame, seat), this.player(next, seat), share));
    return {
      frame,
      time: row[TIME],
      mode: this.facts.modes[row[MODE]] ?? "",
      goals: [row[GOALS], row[GOALS + 1]],
      penalties: [row[PENALTIES], row[PENALTIES + 1]],
      ball: glide(this.ball(frame), this.ball(next), share),
      players: players.filter((player) => player.flags & FLAG.present),
    };
  }
}

// One player's mind in every cycle in which he acted.
export class Beliefs {
  static async load(seat) { return new Beliefs(await fetchTables(`beliefs/${seat}`)); }

  constructor({ minds = [], players, options = [], tasks, differsAt, problem }) {
    Object.assign(this, { minds, players, tasks, differsAt, problem });
    this.rowsByTime = Map.groupBy(minds.keys(), (row) => minds[row][0]);
    this.optionsByRow = Map.groupBy(options, (option) => option[0]);
  }

  // The frames in which he had the ball and weighed what to do with it.
  decisions(match) {
    return [...this.optionsByRow.keys()].map((row) => {
      const time = this.minds[row][0];
      return Math.min(match.frameAt(time) + this.rowsByTime.get(time).indexOf(row), match.last);
    });
  }

  at(time, stoppage) {
    const rows = this.rowsByTime.get(time);
    if (!rows) return null;
    const row = rows[Math.min(stoppage, rows.length - 1)], seen = this.players[row];
    const [, task, targetX, targetY, ballX, ballY, ballAge, view, face, stamina, offside] = this.minds[row];
    const options = (this.optionsByRow.get(row) ?? []).map(([, kind, receiver, x, y, success, score, chosen]) => (
      { task: this.tasks[kind], receiver, x, y, success, score, chosen: chosen > 0 }
    ));
    const players = Array.from({ length: PLAYERS }, (_, seat) => (
      { seat, team: Math.floor(seat / TEAM_SIZE), x: seen[3 * seat], y: seen[3 * seat + 1], age: seen[3 * seat + 2] }
    ));
    return {
      task: this.tasks[task], target: { x: targetX, y: targetY }, view, face, stamina, offside,
      ball: { x: ballX, y: ballY, age: ballAge },
      players: players.filter((player) => !Number.isNaN(player.x)),
      options: options.sort((one, other) => other.score - one.score),
    };
  }
}
