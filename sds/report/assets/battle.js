// Loads the replay and plays it. The address's fragment holds the step, so a moment can be shared.

const PHASE_NAMES = { firing: "weapon fire", end: "results" };
const ADDRESS_MILLISECONDS = 400; // browsers ration changes of address

// Each step and each board is stored as its differences from the one before.
function unpack(game) {
  let cells = [];
  for (const board of game.boards) {
    cells = board.cells ?? [...cells];
    for (const [cell, ground] of board.changes ?? []) cells[cell] = ground;
    Object.assign(board, { cells, grounds: game.grounds });
  }
  let state = { poses: {}, conditions: {}, wrecks: {}, forces: [] };
  game.rounds = [];
  game.steps.forEach((step, index) => {
    const fallen = Object.keys(step.conditions ?? {}).filter(
      (id) => ["destroyed", "ejected"].includes(step.conditions[id].gone) && state.poses[id],
    );
    state = step.state = {
      poses: { ...state.poses, ...step.poses },
      conditions: { ...state.conditions, ...step.conditions },
      wrecks: { ...state.wrecks, ...Object.fromEntries(fallen.map((id) => [id, state.poses[id]])) },
      forces: step.forces ?? state.forces,
    };
    if (game.rounds.at(-1)?.round !== step.round)
      game.rounds.push({ round: step.round, first: index, count: 0 });
    game.rounds.at(-1).count += 1;
  });
  game.losses = game.steps.flatMap((step, index) => (step.cause ? [{ step, index }] : []));
  const units = Object.values(game.units);
  for (const unit of units) {
    const design = unit.name.replace(`${unit.owner}'s `, "");
    unit.mark = [...design.replace(/[^\p{L}\p{N}]/gu, "")].slice(0, 3).join("");
  }
  game.sides = ["own", "ally", "enemy"]
    .map((side) => ({ side, units: units.filter((unit) => unit.side === side) }))
    .filter((found) => found.units.length)
    .map(({ side, units }) => ({
      side,
      name: [...new Set(units.map((unit) => unit.owner))].join(", ") || side,
    }));
  return game;
}

class Playback {
  constructor(game) {
    this.game = game;
    const visit = (index) => this.visit(index);
    this.armour = new ArmourSheet(game, (unit) => this.seekUnit(unit));
    this.map = new MapView(game, (unit) => this.armour.open(unit));
    this.roster = new Roster(game, (unit) => this.armour.open(unit));
    this.timeline = new Timeline(game, visit);
    this.coach = new CoachCard(game, visit, (index) => this.seek(index));
    showStory(game, visit);
    byId("seek").max = game.steps.length - 1;
    this.listen();
    this.openFragment();
  }

  // With no step named, opens on the first move that has reasons.
  openFragment() {
    const named = /^#step=(\d+)$/.exec(location.hash);
    const first = this.game.steps.findIndex((step) => step.path && step.choices);
    if (named) this.visit(Number(named[1]));
    else this.show(first);
  }

  show(wanted) {
    const { steps } = this.game;
    this.index = clamp(wanted, 0, steps.length - 1);
    const step = steps[this.index];
    byId("seek").value = this.index;
    byId("reasons").dataset.turn = step.turn ?? "";
    const phase = step.round ? ` · ${PHASE_NAMES[step.phase] ?? step.phase}` : "";
    refill(byId("clock"), `${roundName(step.round)}${phase}`);
    this.map.show(this.index);
    this.timeline.show(this.index);
    showReasons(this.game, step, (choice) => this.map.preview(choice));
    this.coach.show(step.round);
    this.roster.show(step);
    this.armour.show(step);
    this.showLog();
  }

  roundAt(offset) {
    const { rounds } = this.game;
    return rounds[rounds.findLastIndex(({ first }) => first <= this.index) + offset];
  }

  showLog() {
    const [log, { round, first, count }] = [byId("log"), this.roundAt(0)];
    if (this.logged !== first) {
      this.logged = first;
      refill(byId("log-title"), roundName(round));
      const items = this.game.steps
        .slice(first, first + count)
        .map((step, n, steps) => [
          round > 0 &&
            step.phase !== steps[n - 1]?.phase &&
            html("li", { class: "phase" }, PHASE_NAMES[step.phase] ?? step.phase),
          html(
            "li",
            {},
            html(
              "button",
              { class: `plain ${step.kind}`, "data-step": first + n, click: () => this.visit(first + n) },
              badge(this.game.units[step.unit]?.side),
              step.text,
            ),
          ),
        ]);
      refill(log, items);
    }
    log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = log.querySelector(`[data-step="${this.index}"]`);
    current.setAttribute("aria-current", "step");
    const bottom = current.offsetTop + current.offsetHeight + 30 - log.clientHeight;
    log.scrollTop = clamp(log.scrollTop, bottom, current.offsetTop - 30);
  }

  seek(index) {
    this.show(index);
    this.pause();
    this.writeAddress();
  }

  // Goes to a step, and scrolls to its map and reasons unless they are in view already.
  visit(index) {
    this.seek(index);
    const [map, controls] = ["map-card", "controls"].map((id) => byId(id).getBoundingClientRect());
    const reason = byId("why").getBoundingClientRect();
    if (map.top < controls.bottom || Math.max(map.bottom, reason.bottom) > window.innerHeight)
      window.scrollBy(0, map.top - controls.height - 8);
  }

  writeAddress() {
    this.addressTimer ??= setTimeout(() => {
      this.addressTimer = undefined;
      history.replaceState(null, "", `#step=${this.index}`);
    }, ADDRESS_MILLISECONDS);
  }

  seekMatch(direction, matches) {
    const { steps } = this.game;
    for (let index = this.index + direction; steps[index]; index += direction) {
      if (matches(steps[index])) return this.seek(index);
    }
    return undefined;
  }

  seekUnit(unit) {
    this.seekMatch(1, (step) => step.unit === unit && step.kind !== "result");
  }

  seekRound(direction) {
    const start = this.roundAt(0).first;
    if (direction < 0 && this.index > start) this.seek(start);
    else this.seek(this.roundAt(direction)?.first ?? direction * Infinity);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
    refill(byId("play"), "Play");
  }

  toggle() {
    if (this.timer) return this.pause();
    const last = this.game.steps.length - 1;
    const advance = () => {
      this.show(this.index === last ? 0 : this.index + 1);
      this.writeAddress();
      if (this.index === last) this.pause();
      else this.timer = setTimeout(advance, Number(byId("speed").value));
    };
    refill(byId("play"), "Pause");
    return advance();
  }

  listen() {
    const step = (direction) => (event) =>
      this.seekMatch(direction, ({ kind }) => !event.shiftKey || kind === "decided");
    const buttons = {
      "previous-round": () => this.seekRound(-1),
      previous: step(-1),
      play: () => this.toggle(),
      next: step(1),
      "next-round": () => this.seekRound(1),
    };
    for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
    byId("seek").addEventListener("input", (event) => this.seek(Number(event.target.value)));
    window.addEventListener("hashchange", () => this.openFragment());
    const keys = new Map([
      ["ArrowLeft", buttons.previous],
      ["ArrowRight", buttons.next],
      ["PageUp", buttons["previous-round"]],
      ["PageDown", buttons["next-round"]],
      [" ", buttons.play],
      ["Escape", () => this.armour.close()],
      ["Home", () => this.seek(0)],
      ["End", () => this.seek(Infinity)],
      ["+", () => this.map.zoom(1.4)],
      ["=", () => this.map.zoom(1.4)],
      ["-", () => this.map.zoom(1 / 1.4)],
    ]);
    document.addEventListener("keydown", (event) => {
      const forBrowser =
        event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select");
      const presses = event.key === " " && event.target.matches("button, summary");
      if (forBrowser || presses || !keys.has(event.key)) return;
      event.preventDefault();
      keys.get(event.key)(event);
    });
  }
}

const recorded = unpack(JSON.parse(byId("data").textContent));
showHeading(recorded);
new Playback(recorded);
