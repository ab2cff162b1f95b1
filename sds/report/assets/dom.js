// Builds elements. Strings become text nodes, so a name is never read as markup.

const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== null) element.setAttribute(name, value);
  }
  return refill(element, children);
}

function refill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(byId("map").namespaceURI, tag), attributes, children);

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const words = (name) => name.replaceAll("_", " ");
const shortened = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const moment = (round) => (round ? `round ${round}` : "deployment");
const roundName = (round) => (round ? `Round ${round}` : "Deployment");

function signed(value) {
  const digits = Math.abs(value).toFixed(3);
  return Number(digits) === 0 ? digits : `${value < 0 ? "−" : "+"}${digits}`;
}

// The sides differ in shape as well as in colour. Each points the way it faces.
const ROUND_BODY = "M0-21L10.5-9.3A14 14 0 1 1-10.5-9.3Z";
const SQUARE_BODY = "M0-21L13-8V13H-13V-8Z";
const body = (side, turn = 0) =>
  svg("path", {
    class: "body",
    d: side === "enemy" ? SQUARE_BODY : ROUND_BODY,
    transform: `rotate(${turn * 60})`,
  });

const badge = (side) =>
  svg("svg", { class: `badge ${side ?? ""}`, viewBox: "-19 -22 38 38" }, side && body(side));

// A tactic's name is always written beside its colour.
const TACTIC_COLOURS = new Map([
  ["engage", "#d5dbe4"],
  ["advance", "#f7c99b"],
  ["flank", "#a9d3f5"],
  ["harass", "#f5e79b"],
  ["bombard", "#e0bfe6"],
  ["entrench", "#b3dfd0"],
  ["withdraw", "#c9bba8"],
]);
const tacticColour = (tactic) => TACTIC_COLOURS.get(tactic) ?? "#cfcaf7";
// "break" alone could be read as what happens to a formation, which is called being disabled.
const tacticName = (tactic) => (tactic === "break" ? "break contact" : tactic);
const tacticChip = (tactic) =>
  html("span", { class: "tactic", style: `background:${tacticColour(tactic)}` }, tacticName(tactic));
