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

// The outline of a place that an objective names.
function drawArea([x, y, radius]) {
  const middle = centre([x, y]);
  const corners = [0, 1, 2, 3, 4, 5].map((side) => towards(middle, side, HEX_HEIGHT * (radius + 0.55)));
  const d = radius ? `M${corners.map(point).join("L")}Z` : hexagon(middle);
  return svg("path", { class: "area", d }, svg("title", {}, "An objective"));
}

// Units that share a hex are drawn smaller and side by side, so that each can be chosen.
function tokenPlaces(poses, units) {
  const crowds = new Map();
  for (const [id, pose] of Object.entries(poses).filter(([, pose]) => pose)) {
    const hex = String(pose.slice(0, 2));
    crowds.set(hex, [...(crowds.get(hex) ?? []), id]);
  }
  const places = new Map();
  for (const crowd of crowds.values())
    crowd.forEach((id, n) => {
      const [middle, shared] = [centre(poses[id]), crowd.length > 1];
      const at = shared ? towards(middle, 4.5 + (6 * n) / crowd.length, 13) : middle;
      const size = crowd.length > 2 ? 0.55 : shared ? 0.75 : 1;
      places.set(id, { at, size: Math.min(size, units[id].kind === "pilot" ? 0.6 : 1) });
    });
  return places;
}

class MapView {
  constructor(game, pickUnit) {
    this.game = game;
    this.pickUnit = pickUnit;
    this.element = byId("map");
    this.layers = [svg("g"), svg("g"), svg("g"), svg("g")]; // board, step, labels, runner-up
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
    const { first } = this.game.rounds.findLast((round) => round.first <= index);
    const earlier = steps.slice(first, index).filter((told) => (moving ? told.path : told.shots));
    const acting = (this.acting = step.state.poses[step.unit] ?? step.place);
    this.places = tokenPlaces(step.state.poses, units);
    refill(
      this.layers[1],
      drawHeat(step.heat ?? []),
      this.game.objectives.map(({ areas }) => areas.map(drawArea)),
      earlier.map((told) => marks(told, "earlier")),
      acting && svg("path", { class: "acting", d: hexagon(centre(acting)) }),
      Object.entries(step.state.wrecks).map(([id, place]) => this.drawWreck(id, place)),
      marks(step, "now"),
      [...this.places].map(([id, place]) => this.drawToken(id, place)),
      this.drawRanks(step),
      step.advice && this.drawAdvice(step.advice),
    );
    this.preview(undefined);
    this.showKey(step);
    const better = step.advice?.path.at(-1);
    if (step.place) this.focus = centre(step.place);
    this.follow([acting, step.path?.[0], better, ...(step.shots ?? [])].filter(Boolean));
    this.drawLabels();
  }

  // Draws a runner-up's path and its lines of fire, or nothing.
  preview(choice) {
    const { poses } = this.step.state;
    const end = choice?.path.at(-1);
    const ghost =
      end && svg("g", { transform: `translate(${centre(end)})` }, body("own", choice.facing));
    const targets = choice && !end && this.acting ? choice.targets.map((id) => poses[id]) : [];
    const shots = targets.filter(Boolean).map((target) => drawShot(this.acting, target));
    const marks = [drawTrail(choice?.path), ghost, shots];
    refill(this.layers[3], choice && svg("g", { class: "runner-up" }, marks));
  }

  // The coach's better move, ending in an outline of the unit.
  drawAdvice({ path, facing, jump }) {
    const ghost = svg("g", { transform: `translate(${centre(path.at(-1))})` }, body("enemy", facing));
    return svg("g", { class: "advice" }, drawTrail(path, jump), ghost);
  }

  // Names the unit that the step is about, and the better move, where nothing else is drawn.
  drawLabels() {
    const { step, acting } = this;
    const better = step.advice?.path ?? [];
    const ends = (step.choices ?? []).map((choice) => choice.path.at(-1));
    const marked = [acting, ...ends, ...better, ...Object.values(step.state.wrecks)];
    const taken = [...[...this.places.values()].map(({ at }) => at), ...marked.filter(Boolean).map(centre)];
    const room = new LabelRoom(this.element.viewBox.baseVal, this.labelSize, taken);
    const name = acting && shortName(this.game.units[step.unit]);
    const hurt = step.hurt ? ` −${step.hurt}` : "";
    refill(
      this.layers[2],
      better.length > 0 && room.label(centre(better.at(-1)), "better"),
      name && room.label(this.places.get(String(step.unit))?.at ?? centre(acting), name + hurt),
    );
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

  drawWreck(id, place) {
    const unit = this.game.units[id];
    const d = stamp(centre(place), "m-9-9l18 18m0-18l-18 18");
    const chosen = Number(id) === this.step.unit ? " chosen" : "";
    const title = svg("title", {}, `The wreck of ${unit.name}`);
    return svg("path", { class: `wreck ${unit.side}${chosen}`, d }, title);
  }

  drawToken(id, { at, size }) {
    const { state } = this.step;
    const [unit, condition] = [this.game.units[id], state.conditions[id]];
    const [, , facing, aim, prone] = state.poses[id];
    const bar = { x: -15, y: 15, height: 5 };
    return svg(
      "g",
      {
        class: `token ${unit.side}${prone ? " prone" : ""}`,
        transform: `translate(${at}) scale(${size})`,
        "data-unit": id,
        "data-facing": facing,
        click: () => this.dragged || this.pickUnit(Number(id)),
      },
      svg("title", {}, `${unit.name}: ${unitFacts(this.game, this.step, id)}`),
      body(unit.side, facing),
      aim !== facing &&
        svg("path", { class: "aim", d: "M0-25l6 9h-12z", transform: `rotate(${aim * 60})` }),
      svg("text", { class: "initials", y: 4 }, unit.mark),
      svg("rect", { ...bar, width: 30, fill: "#fff", stroke: "#1c2430" }),
      svg("rect", { ...bar, width: 30 * condition.share, fill: "#1c2430" }),
    );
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
    this.labelSize = clamp(11 / this.scale, 6, 26);
    this.element.style.setProperty("--label", `${this.labelSize}px`);
    return view;
  }

  zoom(factor) {
    if (this.acting && factor > 1 && !this.element.classList.contains("zoomed"))
      this.focus = centre(this.acting);
    this.chosenScale = this.scale * factor;
    this.frame();
    this.drawLabels();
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
    for (const end of ["pointerup", "pointercancel"])
      window.addEventListener(end, () => (grip = undefined));
    new ResizeObserver(() => {
      if (!this.board) return;
      this.frame();
      this.drawLabels();
    }).observe(this.element);
    byId("zoom-in").addEventListener("click", () => this.zoom(1.4));
    byId("zoom-out").addEventListener("click", () => this.zoom(1 / 1.4));
  }
}
