"""A refereed round as tables, for the terminal and for a page to print."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape

from sds.initiative import OrderedRound, TurnStep
from sds.initiative.rounds import Standing, StepKind
from sds.report.page import page, page_kind

TURN_PAGE = page_kind("a turn-order page", "Turn order")


@dataclass(frozen=True)
class Sheet:
    title: str
    header: list[str]
    rows: list[list[str]]
    passes: frozenset[int] = frozenset()
    """The rows in which a side sits out, and nothing acts."""


def title(played: OrderedRound) -> str:
    return f"Round {played.number}: {played.system} initiative (seed {played.seed})"


def sheets(played: OrderedRound) -> list[Sheet]:
    """The rolls, the order and any positions. A column that holds nothing is left out."""
    count, steps = 0, []
    for step in played.steps:
        count += step.kind is StepKind.ACT
        steps.append({"#": count if step.kind is StepKind.ACT else None, **_step(step)})
    positions = [
        {
            "Side": p.side,
            "Unit": p.unit,
            "Hex": p.hex,
            "Facing": p.facing,
            "State": "prone" * p.prone,
        }
        | {name.replace("_", " ").capitalize(): _plain(value) for name, value in p.own.items()}
        for p in played.positions
    ]
    points = [{"Side": side, "Left": left} for side, left in played.command_points.items()]
    rolled = any(s.dice or s.modifier or s.card for s in played.standings)
    tables: dict[str, Sequence[dict[str, object]]] = {
        "Initiative, first to act at the top": [_standing(s) for s in played.standings if rolled],
        "Order": steps,
        "Positions": positions,
        "Command points": [dict(row) for row in points],
    }
    passes = frozenset(
        place for place, step in enumerate(played.steps) if step.kind is StepKind.PASS
    )
    found = (_sheet(name, rows) for name, rows in tables.items() if rows)
    return [replace(sheet, passes=passes) if sheet.title == "Order" else sheet for sheet in found]


def step_line(step: TurnStep) -> str:
    cells = _step(step)
    place = [f"{name.lower()} {cells.pop(name)}" for name in ("Segment", "Pass") if cells[name]]
    return ", ".join([*place, *(str(cell) for cell in cells.values() if cell)])


def turn_page(rounds: Sequence[OrderedRound]) -> str:
    body = ""
    for played in rounds:
        body += f"<section><h1>{escape(title(played))}</h1>"
        for sheet in sheets(played):
            body += f"<h2>{sheet.title}</h2>{_table(sheet)}"
        body += "</section>"
    return page(f"Turn order: {rounds[0].system}", body, styles=("page.css", "turns.css"))


def _table(sheet: Sheet) -> str:
    """Each cell carries its column's name, which a narrow screen shows in place of the header."""
    rows = []
    for place, row in enumerate(sheet.rows):
        cells = "".join(
            f'<td data-column="{escape(column)}">{escape(cell)}</td>'
            for column, cell in zip(sheet.header, row, strict=True)
        )
        rows.append(f'<tr class="{"pass" * (place in sheet.passes)}">{cells}</tr>')
    header = "".join(f"<th>{escape(column)}</th>" for column in sheet.header)
    return f"<table><thead><tr>{header}</tr></thead><tbody>{''.join(rows)}</tbody></table>"


def _step(step: TurnStep) -> dict[str, object]:
    unit = f"{step.owner}'s {step.unit}" if step.owner else step.unit
    return {
        "Segment": step.segment,
        "Phase": step.phase,
        "Pass": step.pass_number,
        "Side": step.side,
        "Formation": step.formation,
        "Unit": {StepKind.PASS: "sits out", StepKind.ACT: unit or "any"}.get(step.kind, unit),
        "Note": step.note,
    }


def _standing(standing: Standing) -> dict[str, object]:
    who = standing.entrant
    return {
        "Side": who.side,
        "Formation": who.formation,
        "Unit": who.unit,
        "Roll": standing.card or (standing.roll and f"{standing.roll} ({standing.dice})"),
        "Modifier": f"{standing.modifier:+}" if standing.modifier else None,
        "Total": standing.total,
        "Tie-break": ", ".join(map(str, standing.tie_breaks)),
    }


def _plain(value: object) -> object:
    if isinstance(value, bool):
        return "yes" * value
    return " ".join(value) if isinstance(value, list | tuple) else value


def _sheet(name: str, rows: Sequence[dict[str, object]]) -> Sheet:
    header = list(dict.fromkeys(key for row in rows for key in row))
    header = [key for key in header if any(row.get(key) not in (None, "") for row in rows)]
    return Sheet(
        name, header, [["" if row.get(k) is None else str(row[k]) for k in header] for row in rows]
    )
