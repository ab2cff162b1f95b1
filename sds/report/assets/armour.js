// One unit's armour in figures, front and rear. It opens over the page and follows the playback.

class ArmourSheet {
  constructor(game, seekUnit) {
    this.game = game;
    byId("armour-close").addEventListener("click", () => this.close());
    byId("armour-next").addEventListener("click", () => seekUnit(this.unit));
  }

  open(unit) {
    this.unit = Number(unit);
    this.show(this.step);
  }

  close() {
    this.unit = undefined;
    this.show(this.step);
  }

  show(step) {
    this.step = step;
    const [unit, condition] = [this.game.units[this.unit], step.state.conditions[this.unit]];
    byId("armour").hidden = !condition;
    if (!condition) return;
    const rows = unit.locations.map(([, ...full], index) => {
      const cell = (n) =>
        html("td", {}, full[n] ? `${condition.left[index]?.[n] ?? "?"} of ${full[n]}` : "·");
      return html("tr", {}, html("th", { scope: "row" }, unit.parts[index]), [0, 2, 1].map(cell));
    });
    const header = ["", "Front", "Rear", "Structure"].map((name) => html("th", {}, name));
    refill(
      byId("armour-sheet"),
      html("h2", {}, badge(unit.side), ` ${unit.name}`),
      html("p", { class: "muted" }, unitFacts(this.game, step, this.unit)),
      html("table", {}, html("thead", {}, html("tr", {}, header)), html("tbody", {}, rows)),
    );
  }
}
