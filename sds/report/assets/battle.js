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
  const updated = (old, changes) => (changes ? { ...old, ...changes } : old);
  game.rounds = [];
  game.steps.forEach((step, index) => {
    const place = step.cause && state.poses[step.unit];
    const wrecked = place && ["destroyed", "ejected"].includes(step.conditions?.[step.unit]?.gone);
    step.place = place;
    state = step.state = {
      poses: updated(state.poses, step.poses),
      conditions: updated(state.conditions, step.conditions),
      wrecks: updated(state.wrecks, wrecked && { [step.unit]: place }),
      forces: step.forces ?? state.forces,
    };
    if (game.rounds.at(-1)?.round !== step.round)
      game.rounds.push({ round: step.round, first: index, count: 0 });
    game.rounds.at(-1).count += 1;
  });
  game.losses = game.steps.flatMap((step, index) => (step.cause ? [{ step, index }] : []));
  const units = Object.values(game.units);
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
    this.openArmour = (unit) => {
      this.armour.open(unit, byId("log-card"), "afterbegin");
      this.showLog();
    };
    this.map = new MapView(game, this.openArmour);
    this.roster = new Roster(game, (unit, button) => this.armour.open(unit, button, "afterend"));
    this.timeline = new Timeline(game, visit);
    this.coach = new CoachCard(game, visit, (index) => this.seek(index));
    showStory(game, visit);
    showObjectives(game, visit);
    showContents(game, (id) => this.jump(id));
    byId("seek").max = game.steps.length - 1;
    this.listen();
    this.openFragment();
  }

  // With no step named, opens on the first move that has reasons.
  openFragment() {
    const named = /^#step=(\d+)$/.exec(location.hash);
    const first = this.game.steps.findIndex((step) => step.path && step.choices);
    this.show(named ? Number(named[1]) : first);
    if (named && !history.state) this.reveal();
    this.mark();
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
    showReasons(this.game, step, (choice) => this.map.preview(choice), this.openArmour);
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
    const focused = log.contains(document.activeElement);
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
              {
                class: `plain ${step.kind}`,
                "data-step": first + n,
                tabindex: -1,
                click: () => this.visit(first + n),
              },
              badge(this.game.units[step.unit]?.side),
              step.text,
            ),
          ),
        ]);
      refill(log, items);
    }
    // Tab stops once in the list, and the arrow keys move through it.
    const last = log.querySelector("[aria-current]");
    last?.removeAttribute("aria-current");
    last?.setAttribute("tabindex", -1);
    const current = log.querySelector(`[data-step="${this.index}"]`);
    current.setAttribute("aria-current", "step");
    current.tabIndex = 0;
    if (focused) current.focus({ preventScroll: true });
    const bottom = current.offsetTop + current.offsetHeight + 30 - log.clientHeight;
    log.scrollTop = clamp(log.scrollTop, bottom, current.offsetTop - 30);
  }

  seek(index) {
    this.show(index);
    this.pause();
    this.writeAddress();
  }

  // Goes to a step, with the focus. If that scrolls the page, Back returns to where the reader was.
  visit(index) {
    const wasAt = this.index;
    this.seek(index);
    if (!this.inView()) {
      this.mark(wasAt);
      history.pushState({}, "", `#step=${this.index}`);
      this.reveal();
    } else if (byId("log").contains(document.activeElement)) return;
    byId("now").focus({ preventScroll: true });
  }

  inView() {
    const [map, controls, reason] = ["map-card", "controls", "why"].map((id) =>
      byId(id).getBoundingClientRect(),
    );
    return map.top >= controls.bottom && Math.max(map.bottom, reason.bottom) <= window.innerHeight;
  }

  reveal() {
    const top = byId("map-card").getBoundingClientRect().top;
    if (!this.inView()) window.scrollBy(0, top - byId("controls").offsetHeight - 8);
  }

  // Goes to a card of the page.
  jump(id) {
    this.mark();
    history.pushState({}, "", location.href);
    byId(id).tabIndex = -1;
    byId(id).focus({ preventScroll: true });
    byId(id).scrollIntoView();
  }

  // An entry of the history that has a state has been seen, and the browser restores its scrolling.
  mark(step) {
    history.replaceState({}, "", step === undefined ? location.href : `#step=${step}`);
  }

  writeAddress() {
    this.addressTimer ??= setTimeout(() => {
      this.addressTimer = undefined;
      this.mark(this.index);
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
