"""Writes the page on orders, from the definitions that take them."""

from collections import defaultdict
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
        "When SDS is on your team, type `/t` for team chat, the bot's name and a colon, whom the "
        "order is for, and the order in your own words. Without `/t`, your enemies read it."
    )
    yield _EXAMPLES
    yield paragraph(
        "Name a force, a kind of unit (`meks`, `tanks`, `infantry`, `artillery`), a part of a "
        "unit's name, or its ID (`#7`). `everyone except Alpha` works too, and an order that names "
        "nobody is for all. A hex is the number printed on it. One line may hold several orders, "
        "but only one move for each unit."
    )
    rows = ((", ".join(f"`{text}`" for text in form.examples), form.meaning) for form in FORMS)
    yield table(("For example", "What SDS does"), rows)


def _replies() -> Iterator[str]:
    yield "## Who is obeyed, and what SDS says"
    yield paragraph(
        "SDS obeys its teammates, with units or without, and any player named with `sds play "
        "--commander NAME`, whom it answers in private. Orders are kept in a saved game. A program "
        "can give them through [`Instruct`](grpc.md)."
    )
    yield paragraph(
        "It confirms an order only for the units that will obey it, and names the others with the "
        "reason. A line that it cannot read whole changes nothing. Unasked, it tells its team when "
        "a force changes tactic, an order can no longer be carried out, or an objective is won or "
        "lost. Except under double blind, everybody hears who has won on objectives."
    )


def _character() -> Iterator[str]:
    yield "## Character"
    yield paragraph(
        "Princess's five sliders shape how SDS plays, whether MekHQ, the bot dialog, the panel or "
        "chat sets them. Each runs from 0 to 10, and all at 5 is full strength. `behavior: NAME` "
        f"takes any preset that your MegaMek has. The arena knows {series(PRESETS)}, as in "
        "`--bot sds:preset=berserk` or `sds:aggression=8`."
    )
    yield table(("Slider", "Set higher, SDS"), _SLIDERS)


def _morale() -> Iterator[str]:
    yield "## Morale"
    yield paragraph(
        f"SDS gives a battle up once its team has lost {morale.LEAST_LOSSES:.0%} of its Battle "
        "Value, the fight is hopeless, and no objective is within "
        "reach. With Forced Withdrawal on, every force that has no other orders then leaves by the "
        "home edge, firing as it goes. With it off, SDS offers once to concede, unless a person is "
        "on its team, and plays on until you type `/victory`. The SDS menu and `--no-morale` turn "
        "both off, and the arena never uses them."
    )


def _for_princess() -> Iterator[str]:
    yield "## Princess's commands and the bot panel"
    yield paragraph(
        "SDS takes Princess's commands, as in `SDS: flee: 0`, and her abbreviations, which the bot "
        "commands panel sends. A burst from the panel gets one reply. The panel's lines are read "
        "from newer MegaMek's source, and the panel itself is unrun. The abbreviations of the two "
        "scooting commands are a guess."
    )
    by_meaning = defaultdict(list)
    for command in COMMANDS:
        by_meaning[command.meaning].append(f"`{command.name}` {command.arguments}".strip())
    rows = ((", ".join(commands), meaning) for meaning, commands in by_meaning.items())
    yield table(("Command", "What SDS does, or the order that it stands for"), rows)
