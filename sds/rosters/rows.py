"""Reads the rows of a roster that is a table."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from sds.errors import SdsError
from sds.rosters import limits
from sds.rosters.columns import meaning
from sds.rosters.crews import entries_of
from sds.rosters.details import Details, count_before, only_details, peelings
from sds.rosters.entries import Entry, Level
from sds.rosters.headings import Heading, Rank, is_category, names_a_force
from sds.rosters.kinds import is_kind
from sds.rosters.lookup import Lookup
from sds.rosters.meanings import KIND_COLUMNS, QUANTITY, Meanings
from sds.rosters.mention import Mention, one_mention
from sds.rosters.notes import Notes
from sds.rosters.phrases import find_mentions
from sds.rosters.skills import skill, skills
from sds.rosters.table import UNIT_COLUMNS, RosterTable, Row
from sds.rosters.text import quoted
from sds.rosters.totals import ABOUT_THE_FORCE, EMPTY_PLACE, speaks_of_a_total

FORCE_COLUMNS = UNIT_COLUMNS | {
    *("quantity", "number", "lance", "formation", "force", "company", "side", "owner", "pilot"),
    *("gunnery", "piloting", "skills", "skills_reversed", "pilot_skill", "destroyed"),
}
TURN_ORDER_COLUMNS = frozenset(
    {"bonus", "gunner", "power", "weight", "drive", "keywords", "events", "throttle"}
    | {"cannons", "launchers", "torpedoes"}
)

_FORCE_LEVELS = ("side", "company", "lance")
_COMMENT = re.compile(r"#(?!\d|N/A|[A-Z/0]{3,5}[!?]|###)")
"""A row's number, and a spreadsheet's #DIV/0!, #N/A and ####, begin no comment."""
_ROWS_SAMPLED = 20
_YES = ("true", "yes", "y", "x", "1")
_NO_MODEL = re.compile(r"[-\u2013\u2014]*|n/a|none|std\.?|base|stock", re.I)


def read_rows(table: RosterTable, lookup: Lookup, notes: Notes, *, turn_order: bool) -> list[Entry]:
    """List a table's units. For a turn order, keep its further columns too."""
    table.require("unit", *UNIT_COLUMNS)
    top = _heading_above(table, lookup)
    rows = table.rows(notes)
    meant = Meanings(table, rows, lookup, notes, turn_order)
    rows = [Row(row.line, meant.renamed(row.cells)) for row in rows]
    rows = list(_unit_rows(_with_kinds(top + rows, table), lookup, notes))
    if not turn_order or any(lookup.unit(_name(row)) for row in rows[:_ROWS_SAMPLED]):
        rows = list(_without_totals(rows, lookup, notes))
    limits.check_units(len(rows), notes.source)
    for column in _FORCE_LEVELS:
        _spell_alike(rows, column)
        fill_down(rows, column, notes)
    entries: list[Entry] = []
    chassis = ""
    for row in rows:
        mention = _mention(row, chassis, lookup, notes, turn_order)
        chassis = row.get("chassis", "unit") or chassis
        entries += _entries(mention, row, notes, turn_order)
        limits.check_units(len(entries), notes.source)
    return entries


def _with_kinds(rows: list[Row], table: RosterTable) -> list[Row]:
    """Give units the kind of a row above them such as "Vehicles", or of their column's title."""
    title = table.titles.get("design", "")
    kind = title if title.casefold().startswith("vehicle") else ""  # "Mech" heads any unit
    kept = []
    for row in rows:
        if is_category(row.line.words) and is_kind(row.line.words):
            kind = row.line.words
        else:
            row.cells["section"] = kind
            kept.append(row)
    return kept


def _spell_alike(rows: Sequence[Row], column: str) -> None:
    """Take "Alpha." or a name in wide letters for the "Alpha" of another row."""
    written = {row.get(column).casefold() for row in rows}
    for row in rows:
        plain = unicodedata.normalize("NFKC", row.get(column)).rstrip(".:")
        if plain and plain.casefold() in written:
            row.cells[column] = plain


def fill_down(rows: Sequence[Row], column: str, notes: Notes) -> None:
    """Give a blank cell the value above it, as a merged cell is saved in its first row only.

    A table that writes one lance on several rows running has no merged lances, so a blank lance
    there means none.
    """
    wider = {"company": ("side",), "lance": ("side", "company")}.get(column, ())
    keys = [tuple(row.get(name).casefold() for name in (*wider, column)) for row in rows]
    spelt_out = column == "lance" and any(key[-1] and key == last for last, key in pairwise(keys))
    for above, row, (*within, _), (*last_within, _) in zip(
        rows, rows[1:], keys[1:], keys, strict=False
    ):
        if above.get(column) and not row.get(column) and within == last_within:
            if spelt_out:
                notes.choice(f"a blank lance, as on {row.line.place}, as none")
            else:
                row.cells[column] = above.get(column)


def _heading_above(table: RosterTable, lookup: Lookup) -> list[Row]:
    """Where each lance has a table of its own, the first one's heading is above the header."""
    above = [line for line in table.above if not line.is_decoration][-1:]
    if above and _is_heading(above[0].words, lookup):
        lone_cells = (line.words for line in table.below if table.has_one_cell(line))
        if any(_is_heading(words, lookup) for words in lone_cells):
            table.above.remove(above[0])
            return [Row(above[0], {})]
    return []


def _is_heading(words: str, lookup: Lookup) -> bool:
    return (
        len(words) <= limits.MAX_ITEM_LENGTH
        and (names_a_force(words.lstrip("# "), lookup) or words.endswith(":"))
        and not ABOUT_THE_FORCE.fullmatch(words)
    )


def _unit_rows(rows: list[Row], lookup: Lookup, notes: Notes) -> Iterator[Row]:
    """Pass the rows that list a unit. A row with only a force's name heads the rows below it."""
    heading: dict[str, str] = {}
    unclaimed: list[Row] = []
    for row in rows:
        filled = {column: cell for column, cell in row.cells.items() if cell}
        filled.pop("section", None)
        words = row.line.words
        name = row.get("unit", "chassis", "model", "label")
        alone = list(filled.values()) in ([], [words])
        is_remark = ABOUT_THE_FORCE.fullmatch(words)
        if not alone and _is_header(filled.values()):
            raise SdsError(
                f"{row.line.where}: this header differs from the first. Give every table in "
                "a file the same columns."
            )
        if filled and filled.keys() <= set(_FORCE_LEVELS) and not is_remark:
            heading = _under(heading, filled)
            unclaimed.append(row)
        elif alone and _is_heading(words, lookup):
            found = Heading.of(row.line, words.lstrip("# "))
            level = {Rank.SIDE: "side", Rank.COMPANY: "company"}.get(found.rank or Rank.LANCE)
            heading = _under(heading, {level or "lance": found.name})
            unclaimed.append(row)
        elif not name or row.get("destroyed").lower() in _YES or _is_remark(name, words, lookup):
            notes.unused_text(row.line.place, words)
        elif heading := {level: cell for level, cell in heading.items() if not row.get(level)}:
            unclaimed.clear()
            yield Row(row.line, row.cells | heading)
        else:
            _note_all(unclaimed, notes)
            yield row
    _note_all(unclaimed, notes)


def _name(row: Row) -> str:
    return f"{row.get('chassis', 'unit')} {row.get('model')}".strip()


def _without_totals(rows: list[Row], lookup: Lookup, notes: Notes) -> Iterator[Row]:
    """Among designs, a row such as "Total Bays" or "Empty" is no unit."""
    for row in rows:
        name, line = _name(row), row.line
        is_total = speaks_of_a_total(name) and not row.get("pilot")
        says_so = is_total or EMPTY_PLACE.fullmatch(name) or ABOUT_THE_FORCE.fullmatch(line.words)
        if says_so and not _may_be_a_unit(name, lookup):
            notes.unused_text(line.place, line.words)
        else:
            yield row


def _may_be_a_unit(name: str, lookup: Lookup) -> bool:
    return lookup.resembles_a_unit(name, by_chassis=False) or bool(lookup.shortened(name).designs)


def _is_header(cells: Collection[str]) -> bool:
    return (
        len(cells) > 1
        and all(meaning(cell, FORCE_COLUMNS) for cell in cells)
        and any(meaning(cell, {"unit", "design", "chassis"}) for cell in cells)
    )


def _under(heading: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    """A new heading ends those of its own level and below."""
    wider = takewhile(lambda level: level not in new, _FORCE_LEVELS)
    return {level: heading[level] for level in wider if level in heading} | new


def _note_all(rows: list[Row], notes: Notes) -> None:
    for row in rows:
        notes.unused_text(row.line.place, row.line.words)
    rows.clear()


def _is_remark(name: str, whole: str, lookup: Lookup) -> bool:
    """Whether a row is a total, a comment, or a second line of the header."""
    says_so = ABOUT_THE_FORCE.fullmatch(name) or (is_category(name) and name == whole)
    is_total = whole.lower().startswith(("total", "subtotal")) and not any(map(str.isalpha, name))
    return bool(_COMMENT.match(whole) or ((says_so or is_total) and not lookup.matches(name)))


def _mention(row: Row, above: str, lookup: Lookup, notes: Notes, turn_order: bool) -> Mention:
    """The unit that a row names. `above` is the last chassis, in case its cell is merged."""
    first, model = row.get("chassis", "unit"), row.get("model")
    if model and lookup.design(name := f"{first} {model}") and lookup.is_chassis(first):
        return Mention(name, lookup.design(name))
    if _NO_MODEL.fullmatch(model) or model.lower().strip("()") == "standard":
        whole = row.get("unit")
        text = whole if lookup.design(whole) else first or row.get("label") or model
        mention = one_mention(text, lookup)
        if not mention.design and len(text) <= limits.MAX_ITEM_LENGTH:
            others = find_mentions(text, row.line.where, lookup)
            if len(others) == 1 and others[0].design and text.startswith(others[0].name[:3]):
                return others[0]
        if turn_order and not mention.design:  # any name will do, and is kept as it is
            name, counted = count_before(text)
            return Mention(name, None, counted)
        return mention
    if not first:
        merged = one_mention(f"{above} {model}", lookup)
        if not above and (model.isdecimal() or len(model) == 1):
            raise SdsError(f'{row.line.where}: the model {quoted(model)} has no "chassis". Add it.')
        return merged if merged.design else one_mention(model, lookup)
    whole_name, model_alone = one_mention(first, lookup), one_mention(model, lookup)
    if whole_name.design and not lookup.is_chassis(first):  # the model is said twice
        said = _letters(whole_name.design.model)
        if _letters(model) == said or model_alone.design == whole_name.design:
            return whole_name
    joined = one_mention(f"{first} {model}", lookup)
    if any(kind in ("number", "remark") for kind, _ in joined.details):
        return Mention(f"{first} {model}", None)
    if not joined.design and model_alone.design and _letters(first) in _letters(model):
        return model_alone  # the chassis is said twice
    return joined


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())


def _entries(mention: Mention, row: Row, notes: Notes, turn_order: bool) -> list[Entry]:
    where = row.line.where
    details = mention.details + _pilot(row.get("pilot"))
    if quantity := row.get("quantity"):
        if not (found := QUANTITY.fullmatch(quantity)):
            raise SdsError(f"{where}: {quoted(quantity)} is no quantity. Give a whole number.")
        details += (("count", found[1]),)
    entries = entries_of(replace(mention, details=details), row.line, notes)
    if not entries:
        return []
    entry = entries[0]
    columns = {c: row.cells[c] for c in (*TURN_ORDER_COLUMNS, "rating") if c in row.cells}
    if turn_order:  # its skills have a wider range, which it checks itself
        columns |= {c: row.cells[c] for c in ("gunnery", "piloting") if row.get(c)}
    said = [
        (None, None) if turn_order else (skill(row.get("gunnery"), where), None),
        (None, None) if turn_order else (None, skill(row.get("piloting"), where)),
        skills(row.get("skills"), where) if not row.get("gunnery") else (None, None),
        skills(row.get("skills_reversed"), where)[::-1],
        (entry.gunnery, entry.piloting),
    ]
    gunnery, piloting = (
        next((s for s in each if s is not None), None) for each in zip(*said, strict=True)
    )
    for cell in map(row.get, KIND_COLUMNS):
        if cell and not is_kind(cell):
            notes.unused_text(row.line.place, cell)
    if row.get("label") and not turn_order:
        notes.unused_column("unit")
    entry = replace(
        entry,
        force=tuple(Level.named(name) for name in [row.get("lance")] if name),
        above=tuple(Level.named(name) for name in (row.get("side"), row.get("company")) if name),
        side=row.get("side") or None,
        gunnery=gunnery,
        piloting=piloting,
        label=_label(row, entry) if turn_order else None,
        in_table=True,
        kind=" ".join(filter(is_kind, map(row.get, KIND_COLUMNS)))
        or entry.kind
        or row.get("section"),
        columns={**entry.columns, **columns},
    )
    return [entry] * len(entries)


def _label(row: Row, entry: Entry) -> str | None:
    """What plots and rolls call a unit: its cell as written, less any count or skills."""
    plain = entry.gunnery is None and entry.piloting is None and not entry.columns
    written = row.get("unit") if plain and not row.get("model") else ""
    return row.get("label") or (written if written.startswith(entry.name) else "") or entry.label


def _pilot(cell: str) -> Details:
    """A pilot's cell may give the skills as well as the name, or in its place."""
    if not cell or len(cell) > limits.MAX_ITEM_LENGTH:
        return (("pilot", cell),) * bool(cell)
    if (details := only_details(cell)) and all(kind == "skills" for kind, _ in details):
        return details
    for name, details in peelings(cell):
        if details and details[0][0] in ("skills", "gunnery"):
            return (("pilot", name), *details)
    return (("pilot", cell),)
