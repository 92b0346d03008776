// The strip under the pitch: whose half the ball was in, the goals and the generation swaps.

import { DARK, LEARNING, TEAM_COLOURS, box, circle, freshContext, label, line } from "./canvas.js";

const BARS = 160, HALF_LENGTH = 52.5;

export function drawTimeline(canvas, match, position) {
  const pen = freshContext(canvas), { width, height } = canvas, middle = height / 2;
  const across = (frame) => (width * frame) / Math.max(match.last, 1);
  // A bar rises while the left team presses, and falls while the right team does.
  for (let bar = 0; bar < BARS && match.rows.length; bar++) {
    const frame = Math.floor(((bar + 0.5) * match.last) / BARS);
    const pressure = Math.max(-1, Math.min(1, match.ball(frame).x / HALF_LENGTH || 0));
    const look = { fill: TEAM_COLOURS[pressure > 0 ? 0 : 1], alpha: frame <= position ? 0.6 : 0.25 };
    box(pen, (bar * width) / BARS, middle, (0.7 * width) / BARS, -0.4 * height * pressure, look);
  }
  for (const lesson of match.facts.lessons.filter((each) => each.generation !== null)) {
    const x = across(match.frameAt(lesson.cycle)), reach = 0.17 * height;
    const corners = [[0, -1], [1, 0], [0, 1], [-1, 0], [0, -1]];
    line(pen, corners.map(([dx, dy]) => ({ x: x + dx * reach, y: middle + dy * reach })), { fill: LEARNING, stroke: DARK });
  }
  const totals = [0, 0];
  for (const { frame, team } of match.goals) {
    const radius = 0.2 * height;
    const at = { x: Math.max(radius, Math.min(across(frame), width - radius)), y: height * (team ? 0.76 : 0.24) };
    circle(pen, at, radius, { fill: TEAM_COLOURS[team], stroke: DARK, width: 0.04 * height });
    label(pen, ++totals[team], at, 0.25 * height, DARK);
  }
  line(pen, [0, height].map((y) => ({ x: across(position), y })), { stroke: "#fff", width: 0.06 * height });
}
