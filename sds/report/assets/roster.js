// Each unit's state at one step, with a diagram of its armour.

// A Mek's locations as [x, y, width, height], seen from behind as on a record sheet.
const MEK_PLAN = new Map(
  Object.entries({
    HD: [16, 0, 8, 7],
    CT: [15, 8, 10, 18],
    LT: [8, 8, 6, 16],
    RT: [26, 8, 6, 16],
    LA: [1, 9, 6, 19],
    RA: [33, 9, 6, 19],
    LL: [10, 27, 8, 18],
    RL: [22, 27, 8, 18],
  }),
);
const FATES = new Map([
  ["retreated", "left the field"],
  ["pushed", "pushed off"],
  ["other", "out of the game"],
]);

// The share of its armour and structure that a unit has left.
function share(unit, condition) {
  const full = sum(unit.locations.flatMap(([, ...points]) => points));
  if (condition.gone) return 0;
  return full ? clamp(sum(condition.left.flat()) / full, 0, 1) : 1;
}

function armourDiagram(unit, condition) {
  const parts = unit.locations.map(([name, fullArmour, fullStructure], index) => {
    const [armour, structure] = condition.left[index] ?? [0, 0];
    const isMek = unit.kind === "mek" && MEK_PLAN.has(name);
    const [x, y, width, height] = isMek
      ? MEK_PLAN.get(name)
      : [1 + 13 * (index % 3), 1 + 15 * Math.floor(index / 3), 12, 14];
    const filledHeight = height * clamp(armour / (fullArmour || 1), 0, 1);
    const box = { x, y, width, height };
    const cross = `M${x} ${y}l${width} ${height}m0 ${-height}l${-width} ${height}`;
    return svg(
      "g",
      {},
      svg("rect", { ...box, fill: "#fff", stroke: "#566173", "stroke-width": 0.7 }),
      svg("rect", {
        ...box,
        y: y + height - filledHeight,
        height: filledHeight,
        style: "fill:var(--side)",
      }),
      fullStructure > 0 && structure === 0 && svg("path", { d: cross, stroke: "#1c2430" }),
    );
  });
  return svg("svg", { viewBox: "0 -1 40 47" }, parts);
}

function unitFacts(game, step, id) {
  const [unit, condition, pose] = [game.units[id], step.state.conditions[id], step.state.poses[id]];
  const facts = condition.gone
    ? [`${FATES.get(condition.gone) ?? condition.gone} in round ${condition.round}`]
    : [
        `${Math.round(100 * share(unit, condition))}% intact`,
        `BV ${condition.value}`,
        condition.heat > 0 && `heat ${condition.heat}`,
        pose?.[4] && "prone",
        !pose && (game.doubleBlind && unit.side === "enemy" ? "unseen" : "not on the map"),
        ...condition.notes,
      ];
  return facts.filter(Boolean).join(", ");
}

function unitCard(game, step, id) {
  const [unit, condition] = [game.units[id], step.state.conditions[id]];
  return html(
    "span",
    { class: `unit ${unit.side}${condition.gone ? " gone" : ""}` },
    armourDiagram(unit, condition),
    html("span", {}, html("b", {}, `${unit.mark} · ${unit.name}`), unitFacts(game, step, id)),
  );
}

// Each unit keeps one button for the whole game, so that stepping does not take the focus from it.
class Roster {
  constructor(game, openArmour) {
    this.game = game;
    const ids = Object.keys(game.units).filter((id) => game.units[id].kind !== "pilot");
    this.buttons = new Map(
      ids.map((id) => {
        const open = () => openArmour(id);
        return [id, html("button", { class: "plain", "data-unit": id, click: open, focus: open })];
      }),
    );
    const sections = game.sides.map(({ side, name }) => {
      const members = ids.filter((id) => game.units[id].side === side);
      const cards = members.map((id) => this.buttons.get(id));
      return html(
        "div",
        {},
        html("h2", {}, badge(side), ` ${name}`),
        html("div", { class: "units" }, cards),
      );
    });
    const note =
      "A location is filled as far as its front armour is left, and crossed out once destroyed. " +
      "Choose a unit to see its armour, front and rear.";
    refill(byId("roster"), sections, html("p", { class: "note" }, note));
  }

  show(step) {
    for (const [id, button] of this.buttons) {
      button.hidden = !step.state.conditions[id];
      refill(button, !button.hidden && unitCard(this.game, step, id));
    }
  }
}
