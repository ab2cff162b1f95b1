// The panel that says why: in words first, then the chosen order beside its runners-up.

const STEP_NOTES = {
  decided: "SDS gave no reasons for this order.",
  advised: "This is the coach's estimate. The better move is drawn on the map in green.",
  seen: "SDS saw this and did not decide it.",
  fallback: "SDS did not decide this turn, so there are no reasons.",
};

const termValue = (choice, name) =>
  sum(choice.terms.filter((term) => term[0] === name).map((term) => term[1]));
const rankMark = (rank) =>
  html("span", { class: rank ? "number" : "number first" }, String(rank + 1));

// The glossary stays open or shut from one step to the next.
let glossaryOpen = false;

function glossary(names, meanings) {
  return html(
    "details",
    {
      id: "glossary",
      open: glossaryOpen ? "" : undefined,
      toggle: (event) => (glossaryOpen = event.target.open),
    },
    html("summary", {}, "What each term means"),
    html(
      "dl",
      {},
      names.map((name) => [html("dt", {}, words(name)), html("dd", {}, meanings[name])]),
    ),
  );
}

function termsTable(choices, meanings) {
  const counted = choices.flatMap((choice) => choice.terms).filter(([, value]) => value);
  const names = [...new Set(counted.map(([name]) => name))];
  const row = (label, values, attributes, tag = "td") =>
    html(
      "tr",
      attributes,
      html("th", { scope: "row" }, label),
      values.map((value, rank) => html(tag, { class: rank ? undefined : "chosen" }, value)),
    );
  const termRow = (name) => {
    const values = choices.map((choice) => termValue(choice, name));
    const cells = values.map((value) => (value ? signed(value) : "·"));
    return row(words(name), cells, { class: "term", title: meanings[name] });
  };
  const table = html(
    "table",
    { id: "terms" },
    html(
      "thead",
      {},
      row(
        "Term",
        choices.map((_, rank) => rankMark(rank)),
        {},
        "th",
      ),
    ),
    html(
      "tbody",
      {},
      row(
        "Score",
        choices.map((choice) => signed(choice.score)),
        { id: "scores" },
      ),
      names.map(termRow),
    ),
  );
  return [
    html("div", { class: "scrolls" }, table),
    html("p", { class: "note" }, "Scores are in Meks: +1 is as good as destroying an enemy."),
    glossary(names, meanings),
  ];
}

function choiceList(choices, preview) {
  let pinned;
  const buttons = choices.map((choice, rank) =>
    html(
      "button",
      {
        class: "plain",
        "aria-pressed": false,
        pointerenter: () => preview(rank ? choice : undefined),
        focus: () => preview(rank ? choice : undefined),
        pointerleave: () => preview(pinned),
        blur: () => preview(pinned),
        click: () => {
          pinned = rank && pinned !== choice ? choice : undefined;
          buttons.forEach((button, n) =>
            button.setAttribute("aria-pressed", choices[n] === pinned),
          );
          preview(pinned);
        },
      },
      rankMark(rank),
      html("span", {}, choice.summary, rank === 0 && html("b", {}, " (chosen)")),
    ),
  );
  return html(
    "ol",
    { id: "choices" },
    buttons.map((button) => html("li", {}, button)),
  );
}

function showReasons(game, step, preview, openArmour) {
  const unit = game.units[step.unit];
  const force = unit?.side === "own" && step.state.forces.find(({ name }) => name === unit.force);
  const since = force && force.since < step.round ? ` Since ${moment(force.since)}:` : "";
  const context = step.tactic && [
    force && `${force.name}${force.formation ? `, ${force.formation}` : ""}: `,
    tacticChip(step.tactic),
    force && force.tactic === step.tactic && force.cause && `${since} ${force.cause}`,
  ];
  const { choices = [], notes = [], unfired = [] } = step;
  const scored = choices.some((choice) => choice.terms.length);
  const unexplained = STEP_NOTES[step.advice ? "advised" : step.kind];
  const list = (lines, attributes = {}) =>
    lines.length > 0 &&
    html(
      "ul",
      attributes,
      lines.map((line) => html("li", {}, line)),
    );
  const armour = { id: "its-armour", class: "plain", click: () => openArmour(step.unit) };
  const focused = byId("explained").contains(document.activeElement);
  refill(byId("now"), unit && badge(unit.side), step.text);
  refill(
    byId("explained"),
    html("p", { id: "why" }, step.why ?? step.cause),
    context && html("p", { class: "muted" }, context),
    choices.length > 1 && choiceList(choices, preview),
    unfired.length > 0 && list(unfired.map((line) => `Not fired: ${line}.`), { id: "unfired" }),
    scored && termsTable(choices, game.glossary[step.phase]),
    list(notes),
    !choices.length && html("p", { class: "note" }, unexplained),
    unit && html("button", { ...armour, title: "Show its armour" }, unitCard(game, step, step.unit)),
  );
  byId("reasons").scrollTop = 0;
  if (focused) byId("now").focus({ preventScroll: true });
}
