"""Writes the page on orders, from the definitions that take them."""

from collections.abc import Iterator

from sds.battle.character import PRESETS
from sds.phrases import series
from sds.report.docs_markdown import page, paragraph, table
from sds.tactics import morale
from sds.tactics.orders.forms import FORMS
from sds.tactics.orders.princess import COMMANDS

_EXAMPLES = """\
```
/t SDS: Alpha flank left, tanks stay back
/t SDS: Griffin and Jenner, follow me please
/t SDS: Thumper fire on 0817
```"""
_SLIDERS = (
    ("Aggression", "closes sooner, seeks a shorter range, and kicks more"),
    ("Bravery", "risks heavier fire for a good shot, and gives up later"),
    ("Self-preservation", "minds enemy fire more, and keeps to cover"),
    ("Caution", "shuns piloting rolls, dangerous ground and heat"),
    ("Herding", "keeps each force together, with its fire on one target"),
)


def orders_page() -> str:
    parts = (_orders(), _replies(), _character(), _morale(), _for_princess())
    return page("Giving SDS orders", *(block for part in parts for block in part))


def _orders() -> Iterator[str]:
    yield paragraph(
        "Order an allied SDS in your own words, after `/t` for team chat and the bot's name. "
        "Without `/t`, your enemies read it."
    )
    yield _EXAMPLES
    yield paragraph(
        "Name a force, a kind of unit (`meks`, `tanks`, `infantry`, `artillery`), a part of a "
        "unit's name, or its ID (`#7`). `everyone except Alpha` works too, and an order that names "
        "nobody is for all. A line may hold several orders, but only one move for each unit."
    )
    rows = ((", ".join(f"`{text}`" for text in form.examples), form.meaning) for form in FORMS)
    yield table(("For example", "What SDS does"), rows)


def _replies() -> Iterator[str]:
    yield "## Who is obeyed, and what SDS says"
    yield paragraph(
        "SDS obeys its teammates, with units or without, and any player named with `sds play "
        "--commander NAME`. A program can give orders through [`Instruct`](dev/grpc.md)."
    )
    yield paragraph(
        "It confirms an order for the units that will obey, and says why the others will not. A "
        "line that it cannot read whole changes nothing. It tells its team when a force changes "
        "tactic, an order lapses, or an objective is won or lost. Except under double blind, "
        "everybody hears who has won on objectives."
    )


def _character() -> Iterator[str]:
    yield "## Character"
    yield paragraph(
        "Princess's five sliders shape how SDS plays, whoever sets them. Each runs from 0 to 10, "
        "and all at 5 is full strength. In the arena, write `--bot sds:aggression=8` or "
        f"`sds:preset=berserk`. Its presets are {series(PRESETS)}."
    )
    yield table(("Slider", "Set higher, SDS"), _SLIDERS)


def _morale() -> Iterator[str]:
    yield "## Morale"
    yield paragraph(
        f"SDS gives up once its team has lost {morale.LEAST_LOSSES:.0%} of its Battle Value, the "
        "fight is hopeless, and no objective is within reach. With Forced Withdrawal on, forces "
        "with no other orders leave by the home edge, firing as they go. With it off, SDS offers "
        "once to concede, unless a person is on its team, and plays on until you type `/victory`. "
        "The SDS menu and `--no-morale` turn both off, and the arena never uses them."
    )


def _for_princess() -> Iterator[str]:
    yield "## Princess's commands and the bot panel"
    yield paragraph(
        "SDS takes Princess's commands, as in `SDS: flee: 0`, and the abbreviations that the bot "
        "commands panel sends. A burst gets one reply. The panel itself is unrun, and the "
        "abbreviations of her newest commands are guessed."
    )
    yield paragraph(f"The commands are {series(f'`{command.name}`' for command in COMMANDS)}.")
    yield paragraph(
        "A slider takes a setting, or + and -. `flee: 5` calls a retreat off, and `behavior` takes "
        "any preset that your MegaMek has. A TAG target is a priority target, scooting guns stay "
        "back, and the postures are `advance` and `dig in`. SDS declines smoke, flares, mines, "
        "counter-battery fire and aerospace orders."
    )
