// The map at one step: the hexes weighed, trails, shots and units, under a camera.

const SMALLEST_DEFAULT_SCALE = 0.56; // screen pixels to a map unit: a hex 25 pixels tall
const LARGEST_SCALE = 2.5;

function heatColour(share) {
  return `hsl(272 ${62 + 10 * share}% ${97 - 68 * share}%)`;
}

// Shades by rank, so that one ruinous hex does not flatten all the others.
function drawHeat(cells) {
  const scores = [...new Set(cells.map((cell) => cell[2]))].sort((a, b) => a - b);
  const ranks = new Map(scores.map((score, rank) => [score, (rank + 1) / scores.length]));
  return cells.map(([x, y, score]) =>
    svg("path", {
      class: "weighed",
      d: hexagon(centre([x, y]), RADIUS - 5),
      fill: heatColour(ranks.get(score) ** 2),
      "fill-opacity": 0.78,
      stroke: "#6a2c9e66",
      "data-hex": `${x},${y}`,
      "data-score": score,
    }),
  );
}

function drawTrail(path, jump) {
  if (!path || path.length < 2) return [];
  const points = path.map(centre);
  const [from, to] = [points[0], points.at(-1)];
  const peak = [(from[0] + to[0] + to[1] - from[1]) / 2, (from[1] + to[1] + from[0] - to[0]) / 2];
  const bend = peak.map((value, n) => (value + from[n] + to[n]) / 3);
  const d = jump
    ? `M${point(from)}Q${point(bend)} ${point(to)}`
    : `M${points.map(point).join("L")}`;
  return [
    svg("path", { class: "casing", d }),
    svg("path", { class: jump ? "trail jump" : "trail", d }),
    svg("path", { class: "head", d: disc(from, 6) }),
  ];
}

function drawShot(origin, target) {
  const [from, to] = [centre(origin), centre(target)];
  const turn = (Math.atan2(to[0] - from[0], from[1] - to[1]) * 3) / Math.PI;
  // Each keeps to its own right, so that fire and return fire are two lines.
  const tip = towards(towards(to, turn + 1.5, 5), turn + 3, 13);
  const d = `M${point(towards(from, turn + 1.5, 5))}L${point(towards(tip, turn + 3, 8))}`;
  const barbs = [2.6, 3.4].map((side) => point(towards(tip, turn + side, 15)));
  return [
    svg("path", { class: "casing", d }),
    svg("path", { class: "shot", d }),
    svg("path", { class: "head", d: `M${point(tip)}L${barbs.join("L")}Z` }),
  ];
}

class MapView {
  constructor(game, pickUnit) {
    this.game = game;
    this.pickUnit = pickUnit;
    this.element = byId("map");
    this.layers = [svg("g"), svg("g"), svg("g")];
    this.element.append(...this.layers);
    this.listen();
  }

  show(index) {
    const { steps, units } = this.game;
    const step = (this.step = steps[index]);
    if (this.board !== this.game.boards[step.board]) {
      this.board = this.game.boards[step.board];
      refill(this.layers[0], drawBoard(this.board));
    }
    const marks = (told, extra) => {
      const pose = told.state.poses[told.unit];
      const shots = pose ? (told.shots ?? []).map((shot) => drawShot(pose, shot)) : [];
      const side = units[told.unit]?.side ?? "";
      return svg("g", { class: `${side} ${extra}` }, drawTrail(told.path, told.jump), shots);
    };
    const moving = step.phase === "movement";
    const earlier = steps
      .slice(0, index)
      .filter((told) => told.round === step.round && (moving ? told.path : told.shots));
    const acting = step.state.poses[step.unit];
    refill(
      this.layers[1],
      drawHeat(step.heat ?? []),
      Object.entries(step.state.wrecks).map(([id, place]) => this.drawWreck(units[id], place)),
      earlier.map((told) => marks(told, "earlier")),
      acting && svg("path", { class: "acting", d: hexagon(centre(acting)) }),
      marks(step, "now"),
      this.drawUnits(step),
      this.drawRanks(step),
      step.advice && this.drawAdvice(step.advice),
    );
    this.preview(undefined);
    this.showKey(step);
    const better = step.advice?.path.at(-1);
    this.follow([acting, step.path?.[0], better, ...(step.shots ?? [])].filter(Boolean));
  }

  // Draws a runner-up's path, or none.
  preview(choice) {
    const end = choice?.path.at(-1);
    const ghost =
      end && svg("g", { transform: `translate(${centre(end)})` }, body("own", choice.facing));
    refill(this.layers[2], end && svg("g", { class: "runner-up" }, drawTrail(choice.path), ghost));
  }

  // The coach's better move, ending in an outline of the unit.
  drawAdvice({ path, facing, jump }) {
    const label = svg("text", { class: "label", y: -24 }, "better");
    const at = { transform: `translate(${centre(path.at(-1))})` };
    const ghost = svg("g", at, body("enemy", facing), label);
    return svg("g", { class: "advice" }, drawTrail(path, jump), ghost);
  }

  drawRanks(step) {
    const taken = new Set();
    return (step.choices ?? []).map((choice, rank) => {
      const end = choice.path.at(-1);
      if (!end || taken.has(String(end))) return undefined;
      taken.add(String(end));
      const mark = [svg("circle", { r: 9 }), svg("text", { y: 4 }, String(rank + 1))];
      return rank > 0 && svg("g", { class: "rank", transform: `translate(${centre(end)})` }, mark);
    });
  }

  drawWreck(unit, place) {
    const d = stamp(centre(place), "m-9-9l18 18m0-18l-18 18");
    return svg("path", { class: `wreck ${unit.side}`, d }, svg("title", {}, `${unit.name}, lost`));
  }

  drawUnits(step) {
    const placed = Object.entries(step.state.poses).filter(([, pose]) => pose);
    const crowd = new Map();
    const drawn = placed.map(([id, pose]) => {
      const [x, y, facing, aim, prone] = pose;
      const unit = this.game.units[id];
      const others = crowd.get(`${x},${y}`) ?? 0;
      crowd.set(`${x},${y}`, others + 1);
      const at = centre(pose).map((value) => value + 11 * others);
      const health = share(unit, step.state.conditions[id]);
      const token = svg(
        "g",
        {
          class: `token ${unit.side}${prone ? " prone" : ""}`,
          transform: `translate(${at})${unit.kind === "pilot" ? " scale(.6)" : ""}`,
          "data-unit": id,
          "data-facing": facing,
          click: () => this.dragged || this.pickUnit(Number(id)),
        },
        svg(
          "title",
          {},
          `${unit.name}: ${Math.round(100 * health)}% left${prone ? ", prone" : ""}`,
        ),
        body(unit.side, facing),
        aim !== facing &&
          svg("path", { class: "aim", d: "M0-25l6 9h-12z", transform: `rotate(${aim * 60})` }),
        svg("text", { class: "initials", y: 4 }, unit.mark),
        svg("rect", { x: -15, y: 15, width: 30, height: 5, fill: "#fff", stroke: "#1c2430" }),
        svg("rect", { x: -15, y: 15, width: 30 * health, height: 5, fill: "#1c2430" }),
      );
      const lost = step.hurt?.[id];
      const label = lost
        ? svg("text", { class: "label hurt", x: at[0], y: at[1] - 22 }, `−${lost}`)
        : Number(id) === step.unit &&
          svg(
            "text",
            { class: "label", x: at[0], y: at[1] + 24, dy: "0.9em" },
            shortened(unit.name, 26),
          );
      return [token, label];
    });
    return [drawn.map(([token]) => token), drawn.map(([, label]) => label)];
  }

  showKey(step) {
    const scores = (step.heat ?? []).map((cell) => cell[2]).sort((a, b) => a - b);
    const ramp = html("span", { class: "ramp" });
    refill(
      byId("key-heat"),
      scores.length && [`Hexes weighed ${signed(scores[0])}`, ramp, signed(scores.at(-1))],
    );
    refill(byId("key-hex"));
  }

  describe(event) {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.element.getScreenCTM().inverse(),
    );
    const place = hexAt([at.x, at.y]);
    const ground = groundAt(this.board, place);
    const weighed = this.step.heat?.find(([x, y]) => x === place[0] && y === place[1]);
    const score = weighed ? ` scores ${signed(weighed[2])}` : "";
    refill(byId("key-hex"), ground && `${hexName(place)}${score}: ${describeGround(ground)}`);
  }

  // Moves the camera only when the action is not already in view.
  follow(places) {
    const [width, height] = this.frame();
    const points = places.map(centre);
    const seen = ([x, y]) =>
      Math.abs(x - this.focus[0]) < width / 2 - HEX_HEIGHT &&
      Math.abs(y - this.focus[1]) < height / 2 - HEX_HEIGHT;
    if (points.every(seen)) return;
    const reach = [width, height].map((side) => Math.max(0, side / 2 - 1.5 * HEX_HEIGHT));
    this.focus = [0, 1].map((n) => {
      const middle = sum(points.map((at) => at[n])) / points.length;
      return clamp(middle, points[0][n] - reach[n], points[0][n] + reach[n]);
    });
    this.frame();
  }

  frame() {
    const box = this.element.getBoundingClientRect();
    const [screen, whole] = [[box.width || 1, box.height || 1], boardSize(this.board)];
    const fit = Math.min(screen[0] / (whole[0] + 16), screen[1] / (whole[1] + 16));
    const natural = fit > 0.75 * SMALLEST_DEFAULT_SCALE ? fit : SMALLEST_DEFAULT_SCALE;
    this.scale = clamp(this.chosenScale ?? natural, fit, Math.max(fit, LARGEST_SCALE));
    const view = screen.map((side) => side / this.scale);
    this.focus = whole.map((side, n) =>
      view[n] >= side
        ? side / 2
        : clamp(this.focus?.[n] ?? side / 2, view[n] / 2 - 8, side - view[n] / 2 + 8),
    );
    this.element.setAttribute(
      "viewBox",
      [...this.focus.map((at, n) => at - view[n] / 2), ...view].join(" "),
    );
    this.element.classList.toggle("zoomed", this.scale > fit * 1.01);
    this.element.style.setProperty("--label", `${clamp(11 / this.scale, 9, 26)}px`);
    return view;
  }

  zoom(factor) {
    const acting = this.step.state.poses[this.step.unit];
    if (acting && factor > 1 && !this.element.classList.contains("zoomed"))
      this.focus = centre(acting);
    this.chosenScale = this.scale * factor;
    this.frame();
  }

  listen() {
    let grip;
    this.element.addEventListener("pointerdown", (event) => {
      grip = { screen: [event.clientX, event.clientY], focus: this.focus };
      this.dragged = false;
      this.describe(event);
    });
    this.element.addEventListener("pointermove", (event) => {
      if (!grip || !event.buttons) return this.describe(event);
      const moved = [event.clientX - grip.screen[0], event.clientY - grip.screen[1]];
      this.dragged ||= Math.hypot(...moved) > 4;
      this.focus = grip.focus.map((at, n) => at - moved[n] / this.scale);
      return this.frame();
    });
    window.addEventListener("pointerup", () => (grip = undefined));
    new ResizeObserver(() => this.board && this.frame()).observe(this.element);
    byId("zoom-in").addEventListener("click", () => this.zoom(1.4));
    byId("zoom-out").addEventListener("click", () => this.zoom(1 / 1.4));
  }
}
