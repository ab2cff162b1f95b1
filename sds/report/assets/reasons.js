// The panel that says why: in words first, then the chosen order beside its runners-up.

const STEP_NOTES = {
  decided: "The bot gave no reasons for this order.",
  advised: "This is the coach's estimate. The better move is drawn on the map in green.",
  seen: "The bot saw this and did not decide it.",
  fallback: "The bot did not decide this turn, so there are no reasons.",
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
    html("tbody", {}, names.map(termRow)),
    html(
      "tfoot",
      {},
      row(
        "Score",
        choices.map((choice) => signed(choice.score)),
        { id: "scores" },
      ),
    ),
  );
  return [
    glossary(names, meanings),
    html("div", { class: "scrolls" }, table),
    html("p", { class: "note" }, "Scores are in Meks: +1 is as good as destroying an enemy."),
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
        pointerleave: () => preview(pinned),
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

function showReasons(game, step, preview) {
  const unit = game.units[step.unit];
  const force = unit?.side === "own" && step.state.forces.find(({ name }) => name === unit.force);
  const context = step.tactic && [
    force && `${force.name}${force.formation ? `, ${force.formation}` : ""}: `,
    tacticChip(step.tactic),
    force && force.tactic === step.tactic && force.cause && ` ${force.cause}`,
  ];
  const { choices = [], notes = [] } = step;
  const scored = choices.some((choice) => choice.terms.length);
  const unexplained = STEP_NOTES[step.advice ? "advised" : step.kind];
  refill(
    byId("reasons"),
    html("h2", { id: "now", "aria-live": "polite" }, unit && badge(unit.side), step.text),
    html("p", { id: "why" }, step.why ?? step.cause),
    context && html("p", { class: "muted" }, context),
    notes.length > 0 &&
      html(
        "ul",
        {},
        notes.map((note) => html("li", {}, note)),
      ),
    choices.length
      ? [choiceList(choices, preview), scored && termsTable(choices, game.glossary[step.phase])]
      : [html("p", { class: "note" }, unexplained), unit && unitCard(game, step, step.unit)],
  );
}
