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
const VEHICLE_PLAN = new Map(
  Object.entries({
    FR: [8, 1, 24, 9],
    LS: [1, 11, 9, 24],
    RS: [30, 11, 9, 24],
    RR: [8, 36, 24, 9],
    TU: [13, 15, 14, 16],
    RO: [13, 15, 14, 16],
  }),
);

function armourDiagram(unit, condition) {
  const plan = unit.kind === "mek" ? MEK_PLAN : VEHICLE_PLAN;
  const planned = unit.locations.every(([name]) => plan.has(name));
  const parts = unit.locations.map(([name, fullArmour, fullStructure], index) => {
    const [armour, structure] = condition.left[index] ?? [0, 0];
    const inRows = [1 + 13 * (index % 3), 1 + 15 * Math.floor(index / 3), 12, 14];
    const lone = unit.locations.length === 1 && [8, 6, 24, 34];
    const [x, y, width, height] = planned ? plan.get(name) : lone || inRows;
    const left = unit.kind === "infantry" ? structure / fullStructure : armour / (fullArmour || 1);
    const filledHeight = height * clamp(left, 0, 1);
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
  const unseen = game.doubleBlind && unit.side === "enemy";
  const absent = !pose && !condition.gone && (unseen ? "as last seen" : "not on the map");
  return [...condition.facts, pose?.[4] && "prone", absent].filter(Boolean).join(", ");
}

function unitCard(game, step, id) {
  const [unit, condition] = [game.units[id], step.state.conditions[id]];
  return html(
    "span",
    { class: `unit ${unit.side}${condition.gone ? " gone" : ""}` },
    armourDiagram(unit, condition),
    html("span", {}, html("b", {}, unit.mark && `${unit.mark} · `, unit.name), unitFacts(game, step, id)),
  );
}

// Each unit keeps one button for the whole game, so that stepping does not take the focus from it.
class Roster {
  constructor(game, openArmour) {
    this.game = game;
    const ids = Object.keys(game.units).filter((id) => game.units[id].kind !== "pilot");
    this.buttons = new Map(
      ids.map((id) => {
        const click = (event) => openArmour(id, event.currentTarget);
        return [id, html("button", { class: "plain", "data-unit": id, click })];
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
      "A location is filled as far as its armour is left, and crossed out once destroyed. " +
      "A platoon is filled as far as its troopers are. Choose a unit for the figures.";
    refill(byId("roster"), sections, html("p", { class: "note" }, note));
  }

  show(step) {
    for (const [id, button] of this.buttons) {
      const [condition, pose] = [step.state.conditions[id], step.state.poses[id]];
      if (button.shown && button.shown.condition === condition && button.shown.pose === pose)
        continue;
      button.shown = { condition, pose };
      button.hidden = !condition;
      refill(button, !button.hidden && unitCard(this.game, step, id));
    }
  }
}
