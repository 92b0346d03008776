// The scoreboard and the side panel. Whatever came from the match goes in as text, never as HTML.

import { LEARNING, TEAM_COLOURS, freshContext, line } from "./canvas.js";
import { TEAM_SIZE } from "./match.js";

const LESSONS_LISTED = 4;
const NEVER_SEEN = 1000; // cycles

export const element = (id) => document.getElementById(id);
const sentence = (words) => words.charAt(0).toUpperCase() + words.slice(1);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function setText(id, text) {
  if (element(id).textContent !== String(text)) element(id).textContent = text;
}

function showText(id, text) {
  setText(id, text);
  element(id).hidden = !text;
}

export function showScoreboard(match, scene, notice) {
  const [, call, side] = scene.mode.match(/^(.*?)(?:_([lr]))?$/), team = { l: 0, r: 1 }[side];
  const shootOut = scene.penalties.some(Boolean) ? ` (${scene.penalties.join(" : ")})` : "";
  setText("title", match.facts.title ?? "");
  setText("left-name", match.name(0));
  setText("right-name", match.name(1));
  setText("score", scene.goals.join(" : ") + shootOut);
  setText("cycle", scene.time);
  setText("mode", sentence(call.replaceAll("_", " ")) + (side ? `, ${match.name(team)}` : ""));
  showText("banner", call === "goal" ? `Goal, ${match.name(team)}` : call === "time_over" ? "Full time" : "");
  element("banner").style.color = call === "goal" ? TEAM_COLOURS[team] : "";
  showText("notice", notice);
}

export function showPlayer(match, scene, seat, mind, hint) {
  const team = Math.floor(seat / TEAM_SIZE), player = scene.players.find((each) => each.seat === seat);
  setText("player-name", seat === null ? "Player" : `${match.name(team)} ${(seat % TEAM_SIZE) + 1}`);
  element("player-name").style.color = seat === null ? "" : TEAM_COLOURS[team];
  setText("player-hint", hint);
  const error = (belief, truth) => Math.hypot(belief.x - truth.x, belief.y - truth.y);
  const himself = mind?.players.find((each) => each.seat === seat);
  const stamina = mind?.stamina ?? player?.stamina, view = player?.view || mind?.view;
  const truth = mind && match.rows.length && match.ball(scene.frame);
  const knowsBall = mind && mind.ball.age < NEVER_SEEN;
  const facts = {
    "Task": mind && sentence(mind.task),
    "Position": player && `${player.x.toFixed(1)}, ${player.y.toFixed(1)}`,
    "Stamina": stamina >= 0 && stamina.toFixed(0),
    "View": view && `${view.toFixed(0)}°`,
    "Error in his own place": player && himself && `${error(himself, match.player(scene.frame, seat)).toFixed(2)} m`,
    "Error in the ball's place": knowsBall && error(mind.ball, truth) >= 0 && `${error(mind.ball, truth).toFixed(2)} m`,
    "News of the ball": knowsBall && (mind.ball.age ? `${counted(mind.ball.age, "cycle")} old` : "Fresh"),
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  element("player-facts").replaceChildren(...known.flatMap(([name, value]) => [make("dt", name), make("dd", value)]));
  element("legend").hidden = !mind;
  showOptions(mind?.options ?? []);
}

function showOptions(options) {
  element("options").hidden = !options.length;
  element("options").tBodies[0].replaceChildren(...options.map((option) => {
    const name = option.task === "pass" ? `Pass to ${option.receiver}` : sentence(option.task);
    const cells = [name, `${(100 * option.success).toFixed(0)}%`, option.score.toFixed(2)];
    const row = make("tr", ...cells.map((cell) => make("td", cell)));
    row.classList.toggle("chosen", option.chosen);
    return row;
  }));
}

export function showLearning(match, time) {
  const all = match.facts.lessons, past = all.filter((lesson) => lesson.cycle <= time);
  const swaps = past.filter((lesson) => lesson.generation !== null), updates = past.filter((lesson) => lesson.q_updates);
  const total = (lessons) => lessons.reduce((sum, lesson) => sum + lesson.q_updates, 0);
  setText("q-updates", total(past));
  setText("swaps", swaps.length);

  const canvas = element("curve"), pen = freshContext(canvas), { width, height } = canvas;
  const end = Math.max(match.time(match.last), 1), most = Math.max(total(all), 1);
  const point = (cycle, sum) => ({ x: (width * cycle) / end, y: height * (0.97 - (0.94 * sum) / most) });
  let sum = 0;
  const curve = [point(0, 0), ...updates.map((lesson) => point(lesson.cycle, sum += lesson.q_updates)), point(time, sum)];
  line(pen, [point(0, 0), point(end, 0)], { stroke: "#fff", alpha: 0.2 });
  line(pen, [...curve, point(time, 0)], { fill: LEARNING, alpha: 0.18 });
  line(pen, curve, { stroke: LEARNING, width: 0.04 * height });

  const listed = [...swaps.toReversed(), ...updates.slice(-LESSONS_LISTED).reverse()];
  element("lessons").replaceChildren(...listed.map(describe));
  if (!all.length) element("lessons").append(make("li", make("span"), match.facts.live ? "Nothing so far." : "No learning is on record."));
}

function describe({ cycle, q_updates: updates, cells, generation, reason }) {
  const swap = generation !== null;
  const words = swap ? `Generation ${generation}. ${sentence(reason)}` : `${counted(updates, "Q-update")}, in ${counted(cells, "cell")}`;
  const item = make("li", make("span", cycle), make("span", words));
  item.classList.toggle("swap", swap);
  return item;
}
