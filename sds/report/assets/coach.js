// The coach's card: the chance of winning, each round's dice and choice, and the costliest moves.

const GRAPH = { left: 40, top: 8, height: 110, bars: 64, gap: 26 };
const percent = (share) => `${Math.round(100 * share)}%`;

function signedPoints(share) {
  const points = Math.round(100 * Math.abs(share));
  return points ? `${share < 0 ? "−" : "+"}${points}` : "0";
}

function describeSwing({ round, before, after, choice }) {
  const parts =
    choice === null
      ? ""
      : ` (choice ${signedPoints(choice)}, dice ${signedPoints(after - before - choice)})`;
  return `Round ${round}: from ${percent(before)} to ${percent(after)}${parts}`;
}

class CoachCard {
  constructor(game, visit) {
    Object.assign(this, { game, visit, swings: game.coach.swings });
    const { limits, judged } = game.coach;
    const told = this.swings.filter((swing) => swing.choice !== null);
    const total = (part) => signedPoints(sum(told.map(part)));
    const mistakes = game.steps
      .flatMap((step, index) => (step.advice ? [{ step, index }] : []))
      .sort((a, b) => a.step.advice.rank - b.step.advice.rank)
      .map(({ step, index }) => momentLink(game, index, visit, `${step.text}. ${step.why}`));
    this.graph = svg("svg", { id: "chance", role: "img", "aria-label": "The chance of winning" });
    this.readout = html("p", { id: "swing" });
    const chance = [
      html("h2", {}, `${game.player}'s chance of winning (an estimate)`),
      this.graph,
      this.readout,
      told.length > 0 &&
        html(
          "p",
          { id: "luck", class: "muted" },
          html("span", { class: "swatch choice" }),
          ` Choice, which is what the moves and targets were worth: ${total((s) => s.choice)}. `,
          html("span", { class: "swatch dice" }),
          ` Dice: ${total((s) => s.after - s.before - s.choice)}. `,
          `These are points of ${game.player}'s chance, over the game.`,
        ),
    ];
    const advice = [
      html("h2", {}, `Costliest moves of ${game.opponent} (an estimate)`),
      mistakes.length
        ? html("ol", { id: "mistakes" }, mistakes)
        : html("p", {}, `None of the ${judged} moves that SDS judged cost much.`),
    ];
    refill(
      byId("coach"),
      this.swings.length
        ? [html("div", {}, chance), html("div", {}, advice)]
        : html("h2", {}, "The coach"),
      limits.length > 0 && html("p", { id: "limits", class: "muted" }, limits.join(" ")),
    );
    if (!this.swings.length) return;
    this.draw();
    window.addEventListener("resize", () => this.draw());
  }

  draw() {
    const { left, top, height, bars, gap } = GRAPH;
    const width = this.graph.getBoundingClientRect().width;
    const room = (width - left - 4) / this.swings.length;
    const [x, y] = [(n) => left + room * n, (share) => top + height * (1 - share)];
    const level = top + height + gap + bars / 2;
    const parts = this.swings.map(({ before, after, choice }) =>
      choice === null ? [] : [choice, after - before - choice],
    );
    const largest = Math.max(0.1, ...parts.flat().map(Math.abs));
    const bottom = parts.flat().length ? level + bars / 2 : top + height + gap - 6;
    const bar = (n) => (value, part) => {
      const size = (Math.abs(value) / largest) * (bars / 2);
      const wide = Math.min(room * 0.35, 14);
      const box = { x: x(n + 0.5) + wide * (part - 1), y: value > 0 ? level - size : level };
      return svg("rect", { ...box, width: wide, height: size, class: part ? "dice" : "choice" });
    };
    const rule = (at, label) => [
      svg("line", { class: "grid", x1: left, x2: width, y1: at, y2: at }),
      svg("text", { class: "axis", x: 0, y: at + 4 }, label),
    ];
    this.columns = this.swings.map((swing, n) => {
      const last = this.game.steps.findLastIndex((step) => step.round === swing.round);
      const box = { x: x(n), y: 0, width: room, height: bottom };
      return svg(
        "rect",
        { ...box, class: "round", click: () => this.visit(last) },
        svg("title", {}, describeSwing(swing)),
      );
    });
    const line = this.swings.map(({ after }, n) => `L${point([x(n + 1), y(after)])}`).join("");
    const start = point([left, y(this.swings[0].before)]);
    this.graph.setAttribute("height", bottom);
    refill(
      this.graph,
      [0, 0.5, 1].map((share) => rule(y(share), percent(share))),
      parts.flat().length > 0 && rule(level, "swing"),
      svg("path", { class: "lead", d: `M${left} ${y(0.5)}L${start}${line}V${y(0.5)}Z` }),
      svg("path", { class: "line", d: `M${start}${line}` }),
      parts.map((values, n) => values.map(bar(n))),
      this.swings.map(
        ({ round }, n) =>
          round % Math.ceil(20 / room) === 0 &&
          svg("text", { class: "axis tick", x: x(n + 0.5), y: y(0) + 14 }, String(round)),
      ),
      this.columns,
    );
    this.show(this.round);
  }

  show(round) {
    this.round = round;
    const swing = this.swings.find((each) => each.round === round) ?? this.swings[0];
    refill(this.readout, swing && describeSwing(swing));
    this.columns?.forEach((column, n) => column.classList.toggle("now", this.swings[n] === swing));
  }
}
