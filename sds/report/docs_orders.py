"""Writes the page on orders, from the definitions that take them."""

from collections.abc import Iterator

from sds.phrases import series
from sds.report.docs_markdown import page, paragraph, table
from sds.tactics import instructions, princess

_EXAMPLES = """\
```
/t SDS: Alpha flank left
/t SDS: Griffin and Jenner follow me
/t SDS: Baker hold 0712
/t SDS: focus fire on Atlas
```"""


def orders_page() -> str:
    return page("Giving SDS orders", *_introduction(), *_orders(), *_replies(), *_for_princess())


def _introduction() -> Iterator[str]:
    yield paragraph(
        "When SDS is on your team, you can tell it what to do during a game. In MegaMek's chat, "
        "type `/t` for team chat, the bot's name and a colon, whom the order is for, and then the "
        "order. It works without `/t` too, but then your enemies read it."
    )
    yield _EXAMPLES
    yield paragraph(
        "An order can be for one or more forces, such as the lance Alpha, or for single units. "
        "Name a unit by part of its name or by its ID number. If you name nobody, the order is for "
        "all of the bot's units. Name a hex by the number that is printed on it."
    )


def _orders() -> Iterator[str]:
    yield "## The orders"
    yield paragraph(
        "In this table, replace a word in capitals with your own hex, unit, map edge or "
        "[tactic](tactics.md). You may leave out what is in square brackets. A bar separates "
        "choices, and three dots mean that you may name several."
    )
    yield table(("Order", "Also written", "What SDS does"), map(_form, instructions.FORMS))


def _replies() -> Iterator[str]:
    yield "## Who is obeyed, and how SDS answers"
    yield paragraph(
        "SDS obeys only its teammates, with units or without, and any player whom you name with "
        "`sds play --commander NAME`. Your orders are kept when you save the game and load it "
        "again."
    )
    yield paragraph(
        "SDS confirms an order only for the units that will obey it. It names each one that will "
        "not, with the reason: for example, Princess plays it, it has no way there, or it is "
        "crippled and must withdraw. If no unit can obey, the old orders stand."
    )
    yield paragraph(
        "SDS always answers in team chat, where it also tells of each change of tactic. A "
        "commander who is not on its team cannot reach it by `/t`, and so orders it in the open, "
        "but gets the same lines from the server in private."
    )
    yield paragraph("A program can give the same orders through [`Instruct`](grpc.md).")


def _for_princess() -> Iterator[str]:
    yield "## Princess's commands"
    yield paragraph(
        "If you are used to commanding Princess, MegaMek's own bot, you can type the same commands "
        "to SDS, as in `SDS: flee: 0`. Her abbreviations work too. The commands that came with "
        "MegaMek 0.50 are taken from its source code, and have not been tried on that version."
    )
    yield table(("Command", "Since MegaMek", "What SDS does"), map(_command, princess.COMMANDS))
    yield "## Princess's presets"
    yield paragraph("When you name one of her presets with `behavior`, SDS takes these orders:")
    yield table(
        ("Preset", "Orders"),
        ((name, series(f"`{o}`" for o in of)) for name, of in princess.PRESETS.items()),
    )
    yield paragraph(
        "Any other preset is a set of Princess's sliders. SDS has no sliders, and tells you so."
    )


def _form(form: instructions.Form) -> tuple[str, str, str]:
    usual, *others = form.phrases
    written = f"{usual} {form.arguments}".strip()
    return f"`{written}`", ", ".join(f"`{phrase}`" for phrase in others), form.meaning


def _command(command: princess.PrincessCommand) -> tuple[str, str, str]:
    does = command.meaning if command.orders else f'Answers: "{command.meaning}"'
    return f"`{command.name}` {command.arguments}".strip(), command.since, does
