// What the page's three canvases have in common.

const style = getComputedStyle(document.documentElement);
const colour = (name) => style.getPropertyValue(name).trim();
export const TEAM_COLOURS = [colour("--left"), colour("--right")];
export const LEARNING = colour("--learn"), DARK = colour("--back"), FONT = style.fontFamily;

// A cleared context with one pixel for each of the screen's.
export function freshContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

export function paint(pen, { fill, stroke, width = 1, dash = [], alpha = 1 }) {
  pen.save();
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width, globalAlpha: alpha });
  pen.setLineDash(dash);
  if (fill) pen.fill();
  if (stroke) pen.stroke();
  pen.restore();
}

export function circle(pen, { x, y }, radius, look, from = 0, to = 2 * Math.PI) {
  pen.beginPath();
  pen.arc(x, y, radius, from, to);
  paint(pen, look);
}

export function line(pen, points, look) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  paint(pen, look);
}

export function box(pen, x, y, width, height, look, corner = 0) {
  pen.beginPath();
  pen.roundRect(x, y, width, height, corner);
  paint(pen, look);
}

// Browsers round small font sizes, so text is set large and scaled down.
export function label(pen, text, { x, y }, size, fill) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 32, size / 32);
  Object.assign(pen, { font: `700 32px ${FONT}`, textAlign: "center", fillStyle: fill });
  pen.fillText(text, 0, 11.5);
  pen.restore();
}
