"""A whole turn-order game at the terminal."""

import json
from pathlib import Path

from sds.cli.options import quoted_path
from sds.cli.tables import print_table
from sds.errors import SdsError
from sds.initiative import OrderedRound, RefereedGame, saves
from sds.initiative.table import Question
from sds.report import turn_sheet
from sds.rosters.reader import Document
from sds.rosters.sides import read_plots
from sds.rosters.text import printable

_HELP = (
    "Answer by name or number; a blank line takes the [default]. At any time: auto (defaults for "
    "the rest of the round), undo, table, save FILE, quit."
)


def print_round(played: OrderedRound) -> None:
    print(turn_sheet.title(played))
    for sheet in turn_sheet.sheets(played):
        print(f"\n{sheet.title}")
        print_table(sheet.header, sheet.rows)


class TableGame:
    """Saves after every answer, so that nothing is lost however it ends."""

    def __init__(self, game: RefereedGame, save: Path, page: Path | None, view: str | None) -> None:
        self._game, self._save, self._page, self._view = game, save, page, view
        self._shown: list[str] = []
        self._saved = False

    def run(self) -> None:
        print(_HELP)
        self._keep()
        self._shown = self._lines(self._rounds()[:-1])
        try:
            self._converse()
        except KeyboardInterrupt:
            print(f"\n{self._way_back()}")
            raise
        if not self._saved:
            self._keep()
        print(self._way_back())

    def _converse(self) -> None:
        while True:
            self._show_news()
            try:
                line = input(_prompt(self._game.question)).strip()
            except EOFError:
                print()
                return
            if line.lower() in ("quit", "exit") or not (line or self._game.question):
                return
            try:
                self._take(line)
                self._keep()
            except SdsError as refusal:
                print(printable(str(refusal)))

    def _way_back(self) -> str:
        state = "Saved" if self._saved else "The last answers are not saved"
        return f"{state}. To go on: sds initiative --resume {quoted_path(self._save)}"

    def _take(self, line: str) -> None:
        verb, _, rest = line.partition(" ")
        question = self._game.question
        match verb.lower(), rest.strip():
            case "undo", "":
                self._game.undo()
                print("Taken back.")
            case "table", "":
                print_round(self._rounds()[-1])
            case "help" | "?", "":
                print(_HELP)
            case "save", name:
                target = Path(name.strip("\"'")).expanduser() if name else self._save
                if target != self._save and target.exists():
                    raise SdsError(f"{target} exists already. Choose another name.")
                saves.SAVED_GAME.update(target, saves.dump(self._game))
                self._save = target
                print(f"Saved in {target}.")
            case _ if question and question.topic == "plots" and line:
                names = (
                    [line] if Path(line).is_file() else [n.strip(" \"'") for n in line.split(",")]
                )
                plots = read_plots([Document.at(Path(name)) for name in names])
                self._game.answer(json.dumps(plots))
            case _:
                self._game.answer(line)

    def _rounds(self) -> list[OrderedRound]:
        rounds = self._game.rounds
        return [r.seen_by(self._view) for r in rounds] if self._view else rounds

    def _keep(self) -> None:
        self._saved = False
        saves.SAVED_GAME.update(self._save, saves.dump(self._game))
        self._saved = True
        if self._page:
            turn_sheet.TURN_PAGE.write(self._page, turn_sheet.turn_page(self._rounds()[-1:]))

    @staticmethod
    def _lines(rounds: list[OrderedRound]) -> list[str]:
        lines = []
        for played in rounds:
            lines.append(f"\n{turn_sheet.title(played)}")
            if any(standing.dice for standing in played.standings):
                totals = ", ".join(f"{s.entrant.name} {s.total}" for s in played.standings)
                lines.append(f"  Initiative, first to act first: {totals}")
            lines += [f"  {turn_sheet.step_line(step)}" for step in played.steps]
            lines += [f"  {p.unit} ends in {p.hex}, facing {p.facing}" for p in played.positions]
        return lines

    def _show_news(self) -> None:
        lines = self._lines(self._rounds())
        pairs = zip(lines, self._shown, strict=False)
        same = next((n for n, (a, b) in enumerate(pairs) if a != b), len(self._shown))
        for line in lines[same:]:
            print("\n" * line.startswith("\n") + printable(line.lstrip("\n")))
        self._shown = lines


def _prompt(question: Question | None) -> str:
    if question is None:
        return "The game is over. Undo, or a blank line to leave: "
    options = "".join(f"  {n}) {option}" for n, option in enumerate(question.options, start=1))
    files = " Name their files, with commas between." * (question.topic == "plots")
    who = f"{question.side}{' (in secret)' * question.secret}: " if question.side else ""
    default = f" [{question.default}]" if question.default else ""
    return printable(f"{who}{question.prompt}{files}{options}{default}") + " > "
