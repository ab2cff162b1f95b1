// One unit's armour in figures. It opens beside what was chosen, and follows the playback.

class ArmourSheet {
  constructor(game, seekUnit) {
    this.game = game;
    this.element = byId("armour");
    byId("armour-close").addEventListener("click", () => this.close());
    byId("armour-next").addEventListener("click", () => seekUnit(this.unit));
  }

  open(unit, beside, position) {
    this.unit = Number(unit);
    this.opener = document.activeElement;
    beside.insertAdjacentElement(position, this.element);
    this.show(this.step);
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  close() {
    const focused = this.element.contains(document.activeElement);
    this.unit = undefined;
    this.show(this.step);
    if (focused) (this.opener?.isConnected ? this.opener : byId("now")).focus();
  }

  show(step) {
    this.step = step;
    const [unit, condition] = [this.game.units[this.unit], step.state.conditions[this.unit]];
    this.element.hidden = !condition;
    if (!condition) return;
    const rows = unit.locations.map(([, ...full], index) => {
      const cell = ([, n]) =>
        html("td", {}, full[n] ? `${condition.left[index]?.[n] ?? "?"}/${full[n]}` : "·");
      return html("tr", {}, html("th", { scope: "row" }, unit.parts[index]), unit.columns.map(cell));
    });
    const header = [[""], ...unit.columns].map(([name]) => html("th", {}, name));
    refill(
      byId("armour-sheet"),
      html("h2", {}, badge(unit.side), ` ${unit.name}`),
      html("p", { class: "muted" }, unitFacts(this.game, step, this.unit)),
      html("table", {}, html("thead", {}, html("tr", {}, header)), html("tbody", {}, rows)),
    );
  }
}
