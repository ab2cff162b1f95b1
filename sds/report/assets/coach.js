// The coach's card: the chance of winning, each round's dice and choice, and the costliest moves.
// A swing's figures are whole points, and its choice and dice add up to it.

const GRAPH = { left: 40, top: 8, height: 110, bars: 64, gap: 34 };
const SWING_PARTS = ["choice", "dice"];

const signedPoints = (points) => (points ? `${points < 0 ? "−" : "+"}${Math.abs(points)}` : "0");
const partsOf = (swing) => ("choice" in swing ? SWING_PARTS.map((part) => swing[part]) : []);

function describeSwing(swing) {
  const parts = partsOf(swing).map((points, n) => `${SWING_PARTS[n]} ${signedPoints(points)}`);
  const split = parts.length ? ` (${parts.join(", ")})` : "";
  return `Round ${swing.round}: from ${swing.before}% to ${swing.after}%${split}`;
}

class CoachCard {
  constructor(game, visit, seek) {
    Object.assign(this, { game, visit, seek, swings: game.coach.swings });
    const { limits } = game.coach;
    refill(
      byId("coach"),
      this.swings.length ? [this.chance(), this.mistakes()] : html("h2", {}, "The coach"),
      limits.length > 0 && html("p", { id: "limits", class: "muted" }, limits.join(" ")),
    );
    if (!this.swings.length) return;
    this.draw();
    window.addEventListener("resize", () => this.draw());
  }

  chance() {
    const { player, coach } = this.game;
    const told = this.swings.filter((swing) => "choice" in swing);
    const key = (part, meaning) =>
      html(
        "li",
        {},
        html("span", { class: `swatch ${part}` }),
        ` ${meaning}: ${signedPoints(sum(told.map((swing) => swing[part])))} in all.`,
      );
    this.graph = svg("svg", {
      id: "chance",
      role: "slider",
      tabindex: 0,
      "aria-label": "The chance of winning, by round",
      "aria-valuemin": this.swings[0].round,
      "aria-valuemax": this.swings.at(-1).round,
      keydown: (event) => this.press(event),
    });
    this.readout = html("span", { id: "swing" });
    const toMap = () => this.visit(this.lastStep(this.swing));
    return html(
      "div",
      {},
      html("h2", {}, `${player}'s chance of winning (an estimate)`),
      this.graph,
      html("p", { id: "chosen-round" }, this.readout, html("button", { click: toMap }, "Show map")),
      told.length > 0 &&
        html(
          "ul",
          { id: "luck", class: "muted" },
          key("choice", "Choice is what both sides' moves and targets were likely to bring"),
          key("dice", "Dice is how much better or worse the attacks then went"),
          html("li", {}, `Both are in points of ${player}'s chance.`),
        ),
      coach.byObjectives &&
        html("p", { class: "muted" }, "The chance counts the objectives, by a rule of thumb."),
    );
  }

  mistakes() {
    const { steps, opponent, coach } = this.game;
    const items = steps
      .flatMap((step, index) => (step.advice ? [{ step, index }] : []))
      .sort((a, b) => a.step.advice.rank - b.step.advice.rank)
      .map(({ step, index }) =>
        momentLink(this.game, index, this.visit, `${step.text}. ${step.why}`),
      );
    const judged = `${coach.judged} ${coach.judged === 1 ? "move" : "moves"}`;
    return html(
      "div",
      {},
      html("h2", {}, `Costliest moves of ${opponent} (an estimate)`),
      items.length
        ? html("ol", { id: "mistakes" }, items)
        : html("p", {}, "No move was found that clearly cost more than luck could explain."),
      html(
        "p",
        { id: "judged", class: "muted" },
        `SDS looked at ${judged}, and played the most doubtful out to the end of their round. `,
        coach.kinds,
      ),
    );
  }

  lastStep({ round }) {
    return this.game.steps.findLastIndex((step) => step.round === round);
  }

  // The cards above may change height with the step, so the graph is put back where it was.
  choose(swing) {
    const top = () => this.graph.getBoundingClientRect().top;
    const before = top();
    this.seek(this.lastStep(swing));
    window.scrollBy(0, top() - before);
  }

  press(event) {
    const now = this.swings.indexOf(this.swing);
    const wanted = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: Infinity }[event.key];
    if (wanted === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.choose(this.swings[clamp(wanted, 0, this.swings.length - 1)]);
  }

  draw() {
    const { left, top, height, bars, gap } = GRAPH;
    const width = this.graph.getBoundingClientRect().width;
    const room = (width - left - 4) / this.swings.length;
    const [x, y] = [(n) => left + room * n, (points) => top + height * (1 - points / 100)];
    const level = top + height + gap + bars / 2;
    const parts = this.swings.map(partsOf);
    const scale = 10 * Math.ceil(Math.max(1, ...parts.flat().map(Math.abs)) / 10);
    const barY = (points) => level - ((points / scale) * bars) / 2;
    const marks = parts.flat().length ? [-scale, 0, scale] : [];
    const bottom = marks.length ? barY(-scale) + 8 : y(0) + 20;
    const bar = (n) => (points, part) => {
      const wide = Math.min(room * 0.35, 14);
      return svg("rect", {
        class: SWING_PARTS[part],
        x: x(n + 0.5) + wide * (part - 1),
        y: Math.min(barY(points), level),
        width: wide,
        height: Math.abs(barY(points) - level),
      });
    };
    const rule = (at, label) => [
      svg("line", { class: "grid", x1: left, x2: width, y1: at, y2: at }),
      svg("text", { class: "axis scale", x: left - 6, y: at + 4 }, label),
    ];
    this.columns = this.swings.map((swing, n) => {
      const box = { x: x(n), y: 0, width: room, height: bottom };
      return svg(
        "rect",
        { ...box, class: "round", click: () => this.choose(swing) },
        svg("title", {}, describeSwing(swing)),
      );
    });
    const line = this.swings.map(({ after }, n) => `L${point([x(n + 1), y(after)])}`).join("");
    const start = point([left, y(this.swings[0].before)]);
    this.graph.setAttribute("height", bottom);
    refill(
      this.graph,
      [0, 50, 100].map((points) => rule(y(points), `${points}%`)),
      marks.map((points) => rule(barY(points), signedPoints(points))),
      svg("path", { class: "lead", d: `M${left} ${y(50)}L${start}${line}V${y(50)}Z` }),
      svg("path", { class: "line", d: `M${start}${line}` }),
      parts.map((values, n) => values.map(bar(n))),
      this.swings.map(
        ({ round }, n) =>
          round % Math.ceil(20 / room) === 0 &&
          svg("text", { class: "axis tick", x: x(n + 0.5), y: y(0) + 14 }, String(round)),
      ),
      this.columns,
    );
    this.show(this.swing?.round);
  }

  show(round) {
    if (!this.columns) return;
    this.swing = this.swings.find((each) => each.round === round) ?? this.swings[0];
    refill(this.readout, describeSwing(this.swing));
    this.graph.setAttribute("aria-valuenow", this.swing.round);
    this.graph.setAttribute("aria-valuetext", describeSwing(this.swing));
    this.columns.forEach((column, n) =>
      column.classList.toggle("now", this.swings[n] === this.swing),
    );
  }
}
