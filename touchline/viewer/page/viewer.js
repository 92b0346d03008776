// The page's state, its controls, and the loops that fetch and draw.

import { Beliefs, Match, PLAYERS } from "./match.js";
import { element, showLearning, showPlayer, showScoreboard } from "./panels.js";
import { Pitch, nearest } from "./pitch.js";
import { drawTimeline } from "./timeline.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const FRAME_MS = 100, POLL_MS = 100, IDLE_POLL_MS = 1000, LONGEST_TICK_MS = 250;
const LEAP = 50, BUILD_UP = 40, LIVE_LAG = 3; // frames

const match = new Match(), pitch = new Pitch(element("pitch"));
const beliefs = new Map(); // by seat; null while they are being fetched
const view = { position: 0, playing: true, following: false, speed: 1, seat: null, connected: true };
let stale = true;

function change(changes) {
  Object.assign(view, changes);
  view.position = Math.max(0, Math.min(view.position, match.last));
  stale = true;
}

const frame = () => Math.floor(view.position);
const seek = (position) => change({ position, following: false });
const step = (frames) => change({ position: frame() + frames, playing: false, following: false });
const toEnd = () => change({ position: match.last, following: match.facts.live, playing: match.facts.live });
const select = (player) => change({ seat: player?.seat ?? null });

function togglePlay() {
  const again = !view.playing && view.position === match.last && !match.facts.live;
  change({ playing: !view.playing, following: false, position: again ? 0 : frame() });
}

function changeSpeed(steps) {
  change({ speed: SPEEDS[SPEEDS.indexOf(view.speed) + steps] ?? view.speed });
}

// Goes to the next of `frames`, or the last one before this.
function jump(frames, backwards) {
  const found = backwards ? frames.findLast((each) => each < frame()) : frames.find((each) => each > frame());
  if (found !== undefined) seek(found);
}

function selectNext(steps) {
  change({ seat: ((view.seat ?? (steps > 0 ? -1 : 0)) + steps + PLAYERS) % PLAYERS });
}

const KEYS = {
  " ": togglePlay,
  "arrowleft": (shift) => step(shift ? -LEAP : -1),
  "arrowright": (shift) => step(shift ? LEAP : 1),
  "arrowup": () => changeSpeed(1),
  "arrowdown": () => changeSpeed(-1),
  "home": () => seek(0),
  "end": toEnd,
  "g": (shift) => jump(match.goals.map((goal) => Math.max(goal.frame - BUILD_UP, 0)), shift),
  "d": (shift) => {
    jump(beliefs.get(view.seat)?.decisions(match) ?? [], shift);
    step(0);
  },
  "[": () => selectNext(-1),
  "]": () => selectNext(1),
  "b": () => {
    const scene = match.scene(view.position);
    select(nearest(scene.players, scene.ball));
  },
  "escape": () => select(null),
  "z": () => { pitch.zoomed = !pitch.zoomed; },
  "p": () => document.querySelector("aside").toggleAttribute("hidden"),
  "f": () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  "?": () => element("keys").showModal(),
};

function connectControls() {
  addEventListener("keydown", (event) => {
    const action = KEYS[event.key.toLowerCase()];
    const typed = event.getModifierState("AltGraph") || !(event.ctrlKey || event.metaKey || event.altKey);
    if (!action || !typed || element("keys").open) return;
    event.preventDefault();
    document.activeElement.blur(); // or the space bar would press a button as well
    action(event.shiftKey);
    stale = true;
  });
  addEventListener("resize", () => change({}));
  element("speed").append(...SPEEDS.map((speed) => new Option(`${speed}×`, speed)));
  element("speed").onchange = (event) => change({ speed: Number(event.target.value) });
  element("seek").oninput = (event) => seek(Number(event.target.value));
  element("pitch").onclick = (event) => select(pitch.playerAt(event, match.scene(view.position)));
  element("play").onclick = togglePlay;
  element("back").onclick = () => step(-1);
  element("forward").onclick = () => step(1);
  element("live").onclick = toEnd;
  element("help").onclick = KEYS["?"];
  element("keys").onclick = () => element("keys").close();
  element("kick-off").onclick = () => fetch("kick-off", { method: "POST" });
}

// What the selected player has in mind, or else a hint at why that is not shown.
function mindOf(scene) {
  const { seat } = view, { recorded, live } = match.facts;
  if (seat === null) return { hint: `Click a player to see his view${recorded.length ? ", his beliefs and his options" : ""}.` };
  if (!recorded.includes(seat)) return { hint: live ? "" : "No recording holds his beliefs." };
  if (!beliefs.has(seat)) {
    beliefs.set(seat, null);
    Beliefs.load(seat).catch((error) => new Beliefs({ problem: error.message })).then((loaded) => {
      beliefs.set(seat, loaded);
      stale = true;
    });
  }
  const his = beliefs.get(seat);
  if (!his || his.problem) return { hint: his?.problem ?? "Replaying him…" };
  if (his.differsAt !== null && scene.time >= his.differsAt) {
    return { hint: `From cycle ${his.differsAt} on, this code plays him otherwise than the recorded one.` };
  }
  return { mind: his.at(scene.time, match.stoppage(scene.frame)) };
}

function draw() {
  const scene = match.scene(view.position), { mind, hint = "" } = mindOf(scene);
  const { notice, live, onServer } = match.facts, atEnd = scene.frame === match.last;
  pitch.draw(match, scene, view.seat, mind);
  drawTimeline(element("timeline"), match, view.position);
  showScoreboard(match, scene, atEnd ? (view.connected ? notice : "The viewer has been closed.") ?? "" : "");
  showPlayer(match, scene, view.seat, mind, hint);
  showLearning(match, scene.time);
  element("seek").max = match.last;
  element("seek").value = scene.frame;
  if (document.activeElement !== element("speed")) element("speed").value = view.speed;
  element("play").classList.toggle("on", view.playing);
  element("live").classList.toggle("on", view.following);
  element("live").hidden = !live;
  element("kick-off").hidden = !(live && onServer && atEnd && scene.mode === "before_kick_off");
  document.body.dataset.state = live ? "live" : match.facts.loading ? "loading" : "ready";
}

function advance(milliseconds) {
  const { live, loading } = match.facts;
  if (loading) return;
  if (view.position === match.last) {
    if (match.facts.over && !live) change({ playing: false });
  } else if (view.following) {
    change({ position: Math.max(view.position + milliseconds / FRAME_MS, match.last - LIVE_LAG) });
  } else {
    change({ position: view.position + (view.speed * milliseconds) / FRAME_MS });
  }
}

function animate(before) {
  requestAnimationFrame((now) => {
    if (view.playing) advance(Math.max(0, Math.min(now - before, LONGEST_TICK_MS)));
    if (stale) draw();
    stale = false;
    animate(now);
  });
}

async function keepUpToDate() {
  for (let first = true; ; first = false) {
    try {
      await match.update();
    } catch {
      Object.assign(match.facts, { live: false, loading: false });
      return change({ connected: false });
    }
    const { live, loading, over, onServer } = match.facts;
    change(first ? { following: onServer } : {});
    if (over && !live && !loading) return;
    await new Promise((wake) => setTimeout(wake, live || loading ? POLL_MS : IDLE_POLL_MS));
  }
}

connectControls();
keepUpToDate();
animate(performance.now());
