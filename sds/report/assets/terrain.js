// Hex geometry, and the drawing of a board. Like hexes share one path, so a large board is light.

const RADIUS = 26;
const HEX_HEIGHT = RADIUS * Math.sqrt(3);
const MOST_NUMBERED_HEXES = 2500;

const centre = ([x, y]) => [RADIUS * (1 + 1.5 * x), HEX_HEIGHT * (y + 0.5 + (x & 1) / 2)];
const boardSize = (board) => [
  RADIUS * (1.5 * board.width + 0.5),
  HEX_HEIGHT * (board.height + 0.5),
];
const hexName = (place) => place.map((n) => String(n + 1).padStart(2, "0")).join("");
const point = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;

// The point at a distance from a centre, in a direction counted in hexsides from north.
function towards([x, y], turn, distance) {
  const angle = (turn * Math.PI) / 3;
  return [x + distance * Math.sin(angle), y - distance * Math.cos(angle)];
}

function hexagon(at, radius = RADIUS) {
  return `M${[0, 1, 2, 3, 4, 5].map((n) => point(towards(at, n + 0.5, radius))).join("L")}Z`;
}

function hexAt([across, down]) {
  const x = Math.round((across / RADIUS - 1) / 1.5);
  return [x, Math.round(down / HEX_HEIGHT - 0.5 - (x & 1) / 2)];
}

function groundAt(board, [x, y]) {
  const inside = x >= 0 && y >= 0 && x < board.width && y < board.height;
  return inside ? board.grounds[board.cells[y * board.width + x]] : undefined;
}

function describeGround(ground) {
  const density = ["", "light ", "heavy ", "ultra-heavy "];
  const parts = Object.entries(ground.has).flatMap(([name, [level]]) => {
    if (name === "woods" || name === "jungle") return `${density[level] ?? ""}${name}`;
    if (name === "water") return `water depth ${level}`;
    if (name === "bldg_elev") return `${level} high`;
    return /^(bldg|bridge|fuel_tank|foliage)_/.test(name) ? [] : words(name);
  });
  return [`level ${ground.level}`, ...parts].join(", ");
}

function groundColour(ground, lowest, span) {
  const { water, ice, pavement, magma } = ground.has;
  if (ice) return "#e4f1f7";
  if (water) return ["#cfe6f5", "#a8d1ee", "#82b8e3", "#649fd4"][clamp(water[0], 0, 3)];
  if (magma) return "#8f7a72";
  const height = (ground.level - lowest) / span;
  if (pavement) return `hsl(220 6% ${86 - 22 * height}%)`;
  return `hsl(${52 - 18 * height} ${42 - 4 * height}% ${91 - 27 * height}%)`;
}

const disc = ([x, y], r) =>
  `M${point([x - r, y])}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const stamp = (at, shape) => `M${point(at)}${shape}`;
const spokes = (at, exits) =>
  [0, 1, 2, 3, 4, 5]
    .filter((side) => exits & (1 << side))
    .map((side) => `M${point(at)}L${point(towards(at, side, HEX_HEIGHT / 2))}`)
    .join("") || stamp(at, "h0");

function trees(at, level) {
  const count = level > 1 ? 6 : 3;
  const turns = Array.from({ length: count }, (_, n) => (6 * n) / count + 0.5);
  return turns.map((turn) => disc(towards(at, turn, level > 1 ? 14 : 11), 6.5)).join("");
}

const LINE = "fill:none;stroke-linecap:round;stroke:";
const TREES = [(level) => `stroke:#3f6b45;fill:${level > 1 ? "#6f9f6c" : "#a9cb96"}`, trees];
const STONES = [
  () => `${LINE}#85755a`,
  (at) => stamp(at, "m-14 3l4-6 4 6m6-7l4-6 4 6m-8 11l4-6 4 6"),
];
const REEDS = [() => `${LINE}#4c7a80`, (at) => stamp(at, "m-14 0h10m-5 0v-6m9 12h12m-6 0v-7")];
const BLOCK = [() => "fill:#9aa0ab;stroke:#545a66", (at) => stamp(at, "m-14-12h28v24h-28z")];

// For each feature, from the ground up: its style at a level, and its outline.
const FEATURES = Object.entries({
  road: [() => `${LINE}#a9a9a9;stroke-width:9`, (at, _, exits) => spokes(at, exits)],
  bridge: [() => `${LINE}#77706a;stroke-width:11`, (at, _, exits) => spokes(at, exits)],
  water: [() => `${LINE}#fff9`, (at) => stamp(at, "m-12 0q3-4 6 0t6 0 6 0 6 0")],
  rough: STONES,
  rubble: STONES,
  swamp: REEDS,
  mud: REEDS,
  woods: TREES,
  jungle: TREES,
  building: BLOCK,
  fuel_tank: BLOCK,
  impassable: [() => "fill:#555b66", (at) => hexagon(at, RADIUS - 3)],
  minefield: [
    () => `${LINE}#222;stroke-width:1.5`,
    (at) => disc(at, 5) + stamp(at, "m-9 0h18m-9-9v18"),
  ],
  smoke: [() => "fill:#70758088", (at) => hexagon(at, RADIUS - 2)],
  fire: [
    () => "fill:#ffb000;stroke:#8a3a00",
    (at) => stamp(at, "m0-13q13 14 5 22h-10q-8-8 0-14l2 5z"),
  ],
});

function drawBoard(board) {
  const levels = [...new Set(board.cells)].map((index) => board.grounds[index].level);
  const lowest = Math.min(...levels);
  const span = Math.max(4, Math.max(...levels) - lowest);
  const layers = Array.from({ length: FEATURES.length + 2 }, () => new Map());
  const add = (layer, style, outline) =>
    layers[layer].set(style, (layers[layer].get(style) ?? "") + outline);
  const labels = [];
  board.cells.forEach((index, cell) => {
    const place = [cell % board.width, Math.floor(cell / board.width)];
    const [ground, at] = [board.grounds[index], centre(place)];
    add(0, `stroke:#0002;stroke-width:.7;fill:${groundColour(ground, lowest, span)}`, hexagon(at));
    for (let side = 0; side < 6; side += 1) {
      const drop =
        ground.level - (groundAt(board, hexAt(towards(at, side, HEX_HEIGHT))) ?? ground).level;
      const edge = () =>
        [-0.5, 0.5].map((half) => point(towards(at, side + half, RADIUS))).join("L");
      if (drop > 0) add(1, `${LINE}#7a6236;stroke-width:${drop > 1 ? 3 : 1.3}`, `M${edge()}`);
    }
    FEATURES.forEach(([name, [style, outline]], layer) => {
      const found = ground.has[name];
      if (found) add(layer + 2, style(found[0]), outline(at, ...found));
    });
    if (board.cells.length > MOST_NUMBERED_HEXES) return;
    const marks = [
      ground.level && `L${ground.level}`,
      ground.has.water?.[0] && `D${ground.has.water[0]}`,
      ground.has.bldg_elev && `H${ground.has.bldg_elev[0]}`,
    ].filter(Boolean);
    labels.push(svg("text", { class: "hex-number", x: at[0], y: at[1] - 15 }, hexName(place)));
    if (marks.length) {
      labels.push(svg("text", { class: "hex-level", x: at[0], y: at[1] + 20.5 }, marks.join(" ")));
    }
  });
  const paths = layers.map((layer) => [...layer].map(([style, d]) => svg("path", { style, d })));
  return svg("g", {}, paths, labels);
}
