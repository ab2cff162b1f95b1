// The head of the page: the result with its reason, each side's losses, and the turning points.

// A line that leads to a step of the replay.
const momentLink = (game, index, visit, ...content) =>
  html(
    "li",
    {},
    html(
      "button",
      { class: "plain", click: () => visit(index) },
      html("b", {}, `${roundName(game.steps[index].round)}: `),
      content,
    ),
  );

function showHeading(game) {
  refill(byId("title"), game.ending.headline);
  refill(byId("ending"), game.ending.reason);
  refill(byId("line-up"), game.lineUp);
  const count = (kind) => game.steps.filter((step) => step.kind === kind).length;
  const rounds = game.steps.at(-1).round;
  const facts = [
    `${rounds} ${rounds === 1 ? "round" : "rounds"}`,
    count("fallback") > 0 && `${count("fallback")} turns left to Princess`,
    game.doubleBlind && "double blind: only what SDS saw",
    game.started.slice(0, 10),
  ];
  refill(byId("subtitle"), facts.filter(Boolean).join(" · "));
  refill(
    byId("key-sides"),
    game.sides.map(({ side, name }) => html("span", {}, badge(side), ` ${shortened(name, 16)}`)),
  );
  byId("cut-off").hidden = !game.cutOff;
}

function showContents(game, jump) {
  const cards = { "map-card": "Replay", "timeline-card": "Tactics", coach: "Coach", roster: "Units" };
  const link = ([id, name]) =>
    html("button", { class: "plain", "data-card": id, click: () => jump(id) }, name);
  refill(
    byId("contents"),
    game.back && html("a", { href: game.back }, "The match"),
    Object.entries(cards).map(link),
  );
}

// Each objective with its outcome, and the rounds in which its standing changed.
function showObjectives(game, visit) {
  const ends = new Map(game.rounds.map(({ round, first, count }) => [round, first + count - 1]));
  const line = ({ enemy, aim, verdict, rounds }) =>
    html(
      "div",
      {},
      html("p", {}, badge(enemy ? "enemy" : "own"), ` ${aim}. `, html("b", {}, verdict)),
      html(
        "ul",
        {},
        rounds.map(([round, standing]) =>
          momentLink(game, ends.get(round) ?? 0, visit, standing.replace(` in round ${round}`, "")),
        ),
      ),
    );
  byId("objectives").hidden = !game.objectives.length;
  refill(byId("objectives"), html("h2", {}, "Objectives"), game.objectives.map(line));
}

const fielded = (game, enemy) =>
  Object.values(game.units).filter(
    (unit) => unit.kind !== "pilot" && (unit.side === "enemy") === enemy,
  ).length;

// A long list is cut short to keep the map in view, and then a button says that there is more.
function unfoldingList(items) {
  const list = html("ul", {}, items);
  const unfold = () => list.classList.add("whole");
  const more = html("button", { class: "plain more", click: unfold }, `Show all ${items.length}`);
  new ResizeObserver(() => (more.hidden = list.scrollHeight <= list.clientHeight)).observe(list);
  return [list, more];
}

function showStory(game, visit) {
  const column = (heading, items, nothing) =>
    html(
      "div",
      {},
      html("h2", {}, heading),
      items.length ? unfoldingList(items) : html("p", { class: "muted" }, nothing),
    );
  const losses = [false, true].map((enemy) => {
    const gone = game.losses.filter(
      ({ step }) => (game.units[step.unit].side === "enemy") === enemy,
    );
    const items = gone.map(({ step, index }) =>
      momentLink(game, index, visit, [
        `${step.text}. `,
        html("span", { class: "cause" }, step.cause),
      ]),
    );
    const left = gone.filter(({ step }) => step.left).length;
    const name = enemy ? game.opponent : game.player;
    const heading = [badge(enemy ? "enemy" : "own"), ` ${name} lost ${gone.length - left} of `];
    const unseen = enemy && game.doubleBlind;
    const withdrew = left ? `, and ${left} left the field` : "";
    return column(
      [heading, `${fielded(game, enemy)}${unseen ? " seen" : ""}${withdrew}`],
      items,
      unseen ? "No loss was seen." : "No unit was lost.",
    );
  });
  const turns = game.turningPoints.map(({ step, text }) => momentLink(game, step, visit, text));
  refill(byId("story"), losses, column("Turning points", turns, "No round changed the odds much."));
}
