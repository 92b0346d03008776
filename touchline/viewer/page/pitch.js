// Drawing the pitch and all that is on it. Lengths are in metres.

import { DARK, TEAM_COLOURS, box, circle, freshContext, label, line, paint } from "./canvas.js";
import { FLAG } from "./match.js";

const HALF_LENGTH = 52.5, HALF_WIDTH = 34, MARGIN = 4.3, CIRCLE = 9.15, GOAL_WIDTH = 14.02;
const STRIPES = 14, ZOOM = 2.2, RADIUS = 1.15, BALL_RADIUS = 0.55, TRAIL = 12, CONE = 45, PICK = 4;
const GOALIE_COLOURS = ["#ff9a4d", "#c9f3ff"];
const CHALK = { stroke: "#fff", width: 0.18, alpha: 0.75 };
const STALE_AGE = 30; // cycles at which a belief has faded as far as it will
const LABELLED_OPTIONS = 6;
const GOING_SOMEWHERE = ["intercept", "block", "mark", "support", "position", "keep goal"];

const radians = (degrees) => (degrees * Math.PI) / 180;
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const clamp = (value, limit) => Math.max(-limit, Math.min(limit, value));

export function nearest(players, point, within = Infinity) {
  const near = players.filter((player) => distance(player, point) < within);
  return near.sort((one, other) => distance(one, point) - distance(other, point))[0];
}

export class Pitch {
  zoomed = false;

  constructor(canvas) { this.canvas = canvas; }

  playerAt(event, scene) {
    const pixel = new DOMPoint(event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio);
    return nearest(scene.players, pixel.matrixTransform(this.transform.inverse()), PICK);
  }

  draw(match, scene, seat, mind) {
    const pen = freshContext(this.canvas);
    this.aim(pen, scene.ball);
    drawGround(pen, match.facts.goalWidth ?? GOAL_WIDTH);
    const size = this.zoomed ? 0.7 : 1; // nearer to life, with more room
    const isHim = (player) => player.seat === seat;
    const chosen = scene.players.find(isHim), him = chosen ?? mind?.players.find(isHim);
    if (him) drawCone(pen, him, chosen ? chosen.body + chosen.neck : mind.face, chosen?.view || mind?.view);
    if (mind) drawBeliefs(pen, scene, mind, size);
    if (him && mind) drawIntentions(pen, him, mind, size);
    drawTrail(pen, match, scene, size);
    for (const player of scene.players) drawPlayer(pen, player, player === chosen, size);
    circle(pen, scene.ball, BALL_RADIUS * size, { fill: "#fff", stroke: DARK, width: 0.16 * size });
    if (mind) drawScores(pen, mind.options, size);
  }

  aim(pen, ball) {
    const { width, height } = this.canvas, across = HALF_LENGTH + MARGIN, down = HALF_WIDTH + MARGIN;
    const scale = Math.max(Math.min(width / across, height / down) / 2, 0.01) * (this.zoomed ? ZOOM : 1);
    const x = clamp(ball.x || 0, Math.max(across - width / scale / 2, 0));
    const y = clamp(ball.y || 0, Math.max(down - height / scale / 2, 0));
    pen.setTransform(scale, 0, 0, scale, width / 2 - x * scale, height / 2 - y * scale);
    this.transform = pen.getTransform();
  }
}

function drawGround(pen, goalWidth) {
  box(pen, -1000, -1000, 2000, 2000, { fill: "#14573a" });
  const stripe = (2 * HALF_LENGTH) / STRIPES;
  for (let index = 0; index < STRIPES; index++) {
    box(pen, index * stripe - HALF_LENGTH, -HALF_WIDTH, stripe, 2 * HALF_WIDTH, { fill: index % 2 ? "#1b6e47" : "#1e764c" });
  }
  box(pen, -HALF_LENGTH, -HALF_WIDTH, 2 * HALF_LENGTH, 2 * HALF_WIDTH, CHALK);
  line(pen, [{ x: 0, y: -HALF_WIDTH }, { x: 0, y: HALF_WIDTH }], CHALK);
  circle(pen, { x: 0, y: 0 }, CIRCLE, CHALK);
  for (const mirror of [1, -1]) {
    pen.save();
    pen.scale(mirror, 1);
    box(pen, 36, -20.16, 16.5, 40.32, CHALK);
    box(pen, 47, -9.16, 5.5, 18.32, CHALK);
    const spot = { x: 41.5, y: 0 }, arc = Math.acos(5.5 / CIRCLE);
    circle(pen, spot, 0.15, CHALK);
    circle(pen, spot, CIRCLE, CHALK, Math.PI - arc, Math.PI + arc);
    circle(pen, { x: HALF_LENGTH, y: HALF_WIDTH }, 1, CHALK, Math.PI, 1.5 * Math.PI);
    circle(pen, { x: HALF_LENGTH, y: -HALF_WIDTH }, 1, CHALK, 0.5 * Math.PI, Math.PI);
    box(pen, HALF_LENGTH, -goalWidth / 2, 2.2, goalWidth, { fill: "#ffffff30", stroke: "#fff", width: 0.25 });
    pen.restore();
  }
}

function drawCone(pen, { x, y }, face, view) {
  if (!view) return;
  const fade = pen.createRadialGradient(x, y, 0, x, y, CONE);
  fade.addColorStop(0, "#ffffff59");
  fade.addColorStop(1, "#ffffff00");
  pen.beginPath();
  pen.moveTo(x, y);
  pen.arc(x, y, CONE, radians(face - view / 2), radians(face + view / 2));
  paint(pen, { fill: fade });
}

function drawBeliefs(pen, scene, mind, size) {
  const ghost = (belief, truth, radius, stroke) => {
    const look = { stroke, width: 0.17 * size, alpha: 1 - 0.65 * Math.min(belief.age / STALE_AGE, 1) };
    circle(pen, belief, radius * size, { ...look, dash: [0.35 * size, 0.42 * size] });
    if (truth) line(pen, [belief, truth], { ...look, width: 0.08 * size, alpha: 0.6 * look.alpha });
  };
  for (const belief of mind.players) {
    ghost(belief, scene.players.find((player) => player.seat === belief.seat), 1.2 * RADIUS, TEAM_COLOURS[belief.team]);
  }
  ghost(mind.ball, scene.ball, 1.5 * BALL_RADIUS, "#fff");
  const ends = [-HALF_WIDTH, HALF_WIDTH].map((y) => ({ x: mind.offside, y }));
  line(pen, ends, { stroke: "#fff", width: 0.1, dash: [0.2, 1], alpha: 0.6 });
}

function drawIntentions(pen, him, mind, size) {
  for (const option of mind.options) {
    const look = { stroke: "#fff", width: (option.chosen ? 0.36 : 0.13) * size, alpha: option.chosen ? 1 : 0.6 };
    line(pen, [mind.ball, option], look);
    circle(pen, option, 0.2 * size, look);
  }
  if (!mind.options.length && GOING_SOMEWHERE.includes(mind.task)) {
    const look = { stroke: "#fff", width: 0.16 * size };
    line(pen, [him, mind.target], { ...look, dash: [0.6, 0.6] });
    circle(pen, mind.target, 0.4 * size, look);
  }
}

// Best first; a score that would cover a better one, or the player, is left to the table.
function drawScores(pen, options, size) {
  const taken = options.filter((option) => option.task === "hold");
  for (const option of options.slice(0, LABELLED_OPTIONS)) {
    if (nearest(taken, option, 3.5 * size)) continue;
    taken.push(option);
    const at = { x: option.x, y: option.y - 2.3 * size };
    box(pen, at.x - 2.2 * size, at.y - 0.9 * size, 4.4 * size, 1.8 * size, { fill: option.chosen ? "#fff" : DARK, alpha: 0.9 }, 0.4 * size);
    label(pen, option.score.toFixed(2), at, 1.2 * size, option.chosen ? DARK : "#fff");
  }
}

function drawTrail(pen, match, scene, size) {
  let head = scene.ball;
  pen.lineCap = "butt"; // round ends would overlap, and show as beads
  for (let back = 0; back < Math.min(TRAIL, scene.frame); back++) {
    const tail = match.ball(scene.frame - back), strength = 1 - back / TRAIL;
    if (distance(head, tail) > PICK) break;
    line(pen, [head, tail], { stroke: "#fff", width: 0.7 * strength * size, alpha: 0.35 * strength });
    head = tail;
  }
  pen.lineCap = "round";
}

function drawPlayer(pen, player, selected, size) {
  const radius = RADIUS * size, body = radians(player.body), { flags } = player;
  const fill = (flags & FLAG.goalie ? GOALIE_COLOURS : TEAM_COLOURS)[player.team];
  const alpha = flags & (FLAG.tackle | FLAG.fouled) ? 0.55 : 1; // on the ground
  if ((flags & (FLAG.kick | FLAG.kickMissed)) === FLAG.kick) circle(pen, player, 1.7 * radius, { fill: "#fff", alpha: 0.3 });
  if (selected) circle(pen, player, 1.45 * radius, { stroke: "#fff", width: 0.28 * size });
  // A drop shape, whose tip is the body's direction.
  pen.beginPath();
  pen.arc(player.x, player.y, radius, body + 0.75, body - 0.75);
  pen.lineTo(player.x + 1.42 * radius * Math.cos(body), player.y + 1.42 * radius * Math.sin(body));
  pen.closePath();
  paint(pen, { fill, stroke: DARK, width: 0.13 * size, alpha });
  label(pen, player.number, player, 1.25 * size, DARK);
  if (flags & FLAG.yellow) box(pen, player.x + radius, player.y - 1.6 * radius, 0.6 * size, 0.85 * size, { fill: "#ffe600", stroke: DARK, width: 0.08 });
}
