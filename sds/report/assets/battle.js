// Loads the replay and plays it. The address's fragment holds the step, so a moment can be shared.

const PHASE_NAMES = { firing: "weapon fire" };
const RESULTS = new Map([
  ["won", "won"],
  ["lost", "lost"],
  ["drawn", "drew"],
]);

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
  const units = Object.values(game.units);
  for (const unit of units)
    unit.mark = [...unit.name.replace(/[^\p{L}\p{N}]/gu, "")].slice(0, 3).join("");
  game.sides = ["own", "ally", "enemy"]
    .map((side) => ({ side, units: units.filter((unit) => unit.side === side) }))
    .filter((found) => found.units.length)
    .map(({ side, units }) => ({
      side,
      name: [...new Set(units.map((unit) => unit.owner))].join(", ") || side,
    }));
  return game;
}

function showHeading(game) {
  const enemy = game.sides.find(({ side }) => side === "enemy")?.name;
  const verb = RESULTS.get(game.result);
  const player = game.player || "The bot";
  refill(byId("title"), `${player}${verb ? ` ${verb}` : ""}${enemy ? ` against ${enemy}` : ""}`);
  const fielded = (isEnemy) =>
    Object.values(game.units).filter(
      (unit) => unit.kind !== "pilot" && (unit.side === "enemy") === isEnemy,
    ).length;
  const count = (kind) => game.steps.filter((step) => step.kind === kind).length;
  const rounds = game.steps.at(-1).round;
  const facts = [
    `${fielded(false)} v ${fielded(true)}`,
    `${rounds} ${rounds === 1 ? "round" : "rounds"}${verb ? "" : ", unfinished"}`,
    `${count("decided")} orders`,
    count("fallback") > 0 && `${count("fallback")} left to Princess`,
    game.doubleBlind && "double blind: only what the bot saw",
    game.started.slice(0, 10),
  ];
  refill(byId("subtitle"), facts.filter(Boolean).join(" · "));
  refill(
    byId("key-sides"),
    game.sides.map(({ side, name }) => html("span", {}, badge(side), ` ${shortened(name, 16)}`)),
  );
  byId("cut-off").hidden = !game.cutOff;
}

class Playback {
  constructor(game) {
    this.game = game;
    this.map = new MapView(game, (unit) => this.seekUnit(unit));
    this.timeline = new Timeline(game, (index) => this.seek(index));
    byId("seek").max = game.steps.length - 1;
    this.listen();
    this.openFragment();
  }

  // With no step named, opens on the first move that has reasons.
  openFragment() {
    const named = /^#step=(\d+)$/.exec(location.hash);
    const first = this.game.steps.findIndex((step) => step.path && step.choices);
    this.show(named ? Number(named[1]) : first);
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
    showRoster(this.game, step);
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
              { class: "plain", "data-step": first + n, click: () => this.seek(first + n) },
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
  }

  seekMatch(direction, matches) {
    const { steps } = this.game;
    for (let index = this.index + direction; steps[index]; index += direction) {
      if (matches(steps[index])) return this.seek(index);
    }
    return undefined;
  }

  seekUnit(unit) {
    this.seekMatch(1, (step) => step.unit === unit);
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
    // Browsers ration changes of address, so it is written once the stepping has stopped.
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(
      () => history.replaceState(null, "", `#step=${this.index}`),
      400,
    );
  }

  toggle() {
    if (this.timer) return this.pause();
    const last = this.game.steps.length - 1;
    const advance = () => {
      this.show(this.index === last ? 0 : this.index + 1);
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
      ["Home", () => this.seek(0)],
      ["End", () => this.seek(Infinity)],
      ["+", () => this.map.zoom(1.4)],
      ["=", () => this.map.zoom(1.4)],
      ["-", () => this.map.zoom(1 / 1.4)],
    ]);
    document.addEventListener("keydown", (event) => {
      const forBrowser =
        event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select");
      if (forBrowser || !keys.has(event.key)) return;
      event.preventDefault();
      keys.get(event.key)(event);
    });
  }
}

const recorded = unpack(JSON.parse(byId("data").textContent));
showHeading(recorded);
new Playback(recorded);
