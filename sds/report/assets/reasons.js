// The panel that says why: the chosen order beside its runners-up, term by term.

const STEP_NOTES = {
  seen: "The bot saw this and did not decide it.",
  fallback: "The bot did not decide this turn, so there are no reasons.",
};

const termValue = (choice, name) =>
  sum(choice.terms.filter((term) => term[0] === name).map((term) => term[1]));
const rankMark = (rank) =>
  html("span", { class: rank ? "number" : "number first" }, String(rank + 1));

function termsTable(choices) {
  const names = [...new Set(choices.flatMap((choice) => choice.terms.map(([name]) => name)))];
  const lead = (name) => termValue(choices[0], name) - termValue(choices[1] ?? choices[0], name);
  const decisive = names
    .filter((name) => lead(name) >= 0.0005)
    .sort((a, b) => lead(b) - lead(a))[0];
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
    return row(words(name), cells, { class: name === decisive ? "term decisive" : "term" });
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
  const why = decisive ? ` Order 1 gains most on order 2 by “${words(decisive)}”.` : "";
  return [
    html("div", { class: "scrolls" }, table),
    html(
      "p",
      { class: "note" },
      `Scores are in Meks, from the bot's side: +1 is an enemy destroyed.${why}`,
    ),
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
  const unexplained =
    step.kind === "decided" ? "The bot gave no reasons for this order." : STEP_NOTES[step.kind];
  refill(
    byId("reasons"),
    html("h2", { id: "now", "aria-live": "polite" }, unit && badge(unit.side), step.text),
    context && html("p", { class: "muted" }, context),
    notes.length > 0 &&
      html(
        "ul",
        {},
        notes.map((note) => html("li", {}, note)),
      ),
    choices.length
      ? [choiceList(choices, preview), termsTable(choices)]
      : [html("p", { class: "note" }, unexplained), unit && unitCard(game, step, step.unit)],
  );
}
