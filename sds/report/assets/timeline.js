// Both sides' Battle Value and each force's tactics, on one axis of rounds.

const CHART = { top: 22, height: 56, row: 24, gap: 8 };

// For each force: its spells on one tactic, and the step at which its formation was disabled.
function forceHistories(steps) {
  const histories = new Map();
  steps.forEach((step, index) => {
    for (const force of step.forces ?? []) {
      if (!histories.has(force.name)) histories.set(force.name, { name: force.name, spells: [] });
      const history = histories.get(force.name);
      history.formation = force.formation;
      if (force.disabled !== null) history.disabled ??= { index, round: force.disabled };
      if (history.spells.at(-1)?.tactic !== force.tactic) history.spells.push({ ...force, index });
    }
  });
  return [...histories.values()];
}

// A side's Battle Value at each step.
function sideValues(game, enemy) {
  let total = 0;
  return game.steps.map((step, index) => {
    const before = game.steps[index - 1]?.state.conditions;
    for (const [id, { value }] of Object.entries(step.conditions ?? {}))
      if ((game.units[id].side === "enemy") === enemy) total += value - (before?.[id]?.value ?? 0);
    return total;
  });
}

class Timeline {
  constructor(game, seek) {
    this.game = game;
    this.seek = seek;
    this.element = byId("timeline");
    this.histories = forceHistories(game.steps);
    this.values = [false, true].map((enemy) => sideValues(game, enemy));
    this.most = this.values.flat().reduce((a, b) => Math.max(a, b), 1);
    // Every round is equally wide, however many steps it has.
    this.places = game.rounds.flatMap(({ count }, n) =>
      Array.from({ length: count }, (_, step) => (n + step / count) / game.rounds.length),
    );
    this.element.addEventListener("click", (event) => {
      const x = event.clientX - this.element.getBoundingClientRect().left;
      seek(
        Math.max(
          0,
          this.places.findLastIndex((_, index) => this.x(index) <= x),
        ),
      );
    });
    this.listChanges(seek);
    this.draw();
    window.addEventListener("resize", () => this.draw());
  }

  x(index) {
    return this.left + (this.places[index] ?? 1) * (this.width - this.left - 8);
  }

  draw() {
    this.width = this.element.getBoundingClientRect().width;
    this.narrow = this.width < 600;
    this.left = this.narrow ? 2 : 190;
    this.top = CHART.top + (this.narrow ? 18 : 0);
    const row = CHART.row + (this.narrow ? 18 : 0);
    const rowsTop = this.top + CHART.height + CHART.gap;
    const height = rowsTop + row * this.histories.length;
    this.element.setAttribute("height", height);
    this.cursor = svg("line", { class: "cursor", y1: this.top - 4, y2: height });
    this.readout = svg("g");
    refill(
      this.element,
      this.drawAxis(height),
      this.drawValues(),
      this.drawLosses(),
      this.histories.map((history, n) =>
        this.drawForce(history, rowsTop + row * (n + 1) - CHART.row),
      ),
      this.readout,
      this.cursor,
    );
    this.show(this.index ?? 0);
  }

  drawAxis(height) {
    const { rounds } = this.game;
    const room = (this.width - this.left) / rounds.length;
    const every = Math.ceil(20 / room);
    const lines = rounds.map(({ round, first }) => {
      const x = this.x(first);
      const label = round ? String(round) : room > 45 ? "deploy" : "";
      return [
        svg("line", {
          class: "grid",
          x1: x,
          x2: x,
          y1: this.top - 16,
          y2: this.narrow ? this.top + CHART.height : height,
        }),
        round % every === 0 && svg("text", { class: "axis", x: x + 3, y: this.top - 6 }, label),
      ];
    });
    const floor = this.top + CHART.height;
    return [
      lines,
      svg("line", { class: "grid", x1: this.left, x2: this.width, y1: floor, y2: floor }),
    ];
  }

  y(value) {
    return (this.top + CHART.height * (1 - value / this.most)).toFixed(1);
  }

  // A cross on its side's line for each unit that is lost.
  drawLosses() {
    const taken = [];
    return this.game.losses.map(({ step, index }) => {
      const { side } = this.game.units[step.unit];
      const at = [this.x(index), Number(this.y(this.values[Number(side === "enemy")][index]))];
      while (taken.some(([x, y]) => Math.hypot(x - at[0], y - at[1]) < 12)) at[0] -= 4;
      taken.push(at);
      const click = (event) => {
        event.stopPropagation();
        this.seek(index);
      };
      return svg(
        "g",
        { class: `loss-mark ${side}`, click },
        svg("title", {}, `${step.text}. ${step.cause}`),
        svg("path", { d: disc(at, 7) }),
        svg("path", { d: stamp(at, "m-3-3l6 6m0-6l-6 6") }),
      );
    });
  }

  drawValues() {
    return this.values.map((values, enemy) => {
      const y = (value) => this.y(value);
      const changes = values.map((value, index) =>
        index && value !== values[index - 1] ? `H${this.x(index).toFixed(1)}V${y(value)}` : "",
      );
      const d = `M${this.left} ${y(values[0])}${changes.join("")}H${this.x(Infinity)}`;
      return svg("path", { class: `value ${enemy ? "enemy" : "own"}`, d });
    });
  }

  drawForce(history, y) {
    const spells = history.spells.map((spell, n) => {
      const x = this.x(n ? spell.index : 0);
      const width = Math.max(1, this.x(history.spells[n + 1]?.index ?? Infinity) - x - 1);
      const letters = Math.floor((width - 12) / 6.5);
      return [
        svg(
          "rect",
          { class: "spell", x, y, width, height: 20, rx: 3, fill: tacticColour(spell.tactic) },
          svg("title", {}, `${tacticName(spell.tactic)}: ${spell.cause}`),
        ),
        letters > 2 && svg("text", { x: x + 9, y: y + 14 }, shortened(tacticName(spell.tactic), letters)),
      ];
    });
    const { disabled, name, formation } = history;
    const mark =
      disabled &&
      svg(
        "path",
        { class: "disabled", d: stamp([this.x(disabled.index), y - 2], "m0-7l6 7-6 7-6-7z") },
        svg("title", {}, `Formation disabled in round ${disabled.round}`),
      );
    const title = `${name} · ${formation || "no formation"}`;
    const label = svg(
      "text",
      { x: 0, y: y + (this.narrow ? -4 : 14) },
      shortened(title, this.narrow ? 48 : 28),
    );
    return [spells, mark, label];
  }

  listChanges(seek) {
    const item = ({ step, before, tactic, after }) =>
      momentLink(this.game, step, seek, tactic ? [before, tacticChip(tactic), after] : `◆ ${before}`);
    refill(byId("changes"), this.game.changes.map(item));
  }

  show(index) {
    this.index = index;
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, this.x(index));
    const heading = this.game.doubleBlind ? "Battle Value, as seen" : "Battle Value by round";
    const sides = this.values.map((values, enemy) => {
      const [x, y] = this.narrow
        ? [26 + enemy * (this.width / 2), 10]
        : [26, this.top + 14 + 20 * enemy];
      const name = enemy ? this.game.opponent : this.game.player;
      const value = `${values[index].toLocaleString("en")}${this.narrow ? " BV" : ""}`;
      return [
        svg("path", { class: `value ${enemy ? "enemy" : "own"}`, d: `M${x - 26} ${y}h20` }),
        svg("text", { x, y: y + 4 }, `${shortened(name, this.narrow ? 10 : 14)} ${value}`),
      ];
    });
    refill(
      this.readout,
      !this.narrow && svg("text", { y: this.top - 6, "font-weight": 600 }, heading),
      sides,
    );
  }
}
