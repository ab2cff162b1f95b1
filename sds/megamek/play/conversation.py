"""What the bot says in MegaMek's chat, which every player can read."""

import re
import time
from collections import defaultdict
from collections.abc import Callable

from sds import __version__
from sds.formations import classify
from sds.megamek.play import chat, notices
from sds.megamek.play.connection import Connection, View
from sds.megamek.play.plan import Audience, Plan
from sds.planner.levels import LEVELS
from sds.tactics.instructions import tells_plans
from sds.wire.design import decode_design
from sds.wire.v1 import battle_pb2, bot_pb2

PRINCESS = 0
"""The level at which Princess plays the seat."""

_SETTLING_SECONDS = 1.5
"""How long the lobby's units must stay as they are before the formations are named."""
_LONGEST_REQUEST = 80
_HIDING_OPTIONS = ("double_blind", "blind_drop", "real_blind_drop")


class Conversation:
    """One seat's side of the chat. `on_level` hears of each change of level."""

    link: Connection

    def __init__(self, plan: Plan, audience: Audience, on_level: Callable[[int], None]) -> None:
        self._plan, self._audience, self._on_level = plan, audience, on_level
        self.level: int = plan.settings.level or max(LEVELS)
        self._last_said: dict[str, str | None] = {}
        self._units_changed_at: float | None = None

    def say(self, line: str) -> None:
        self._audience.news(line)
        self.link.seat.say(line)

    def confide(self, line: str, view: View) -> None:
        """Say what the bot means to do, unless an enemy would read it."""
        self._audience.intention(line)
        if not self._overheard(view):
            self.link.seat.say(line)

    def greet(self, view: View) -> None:
        if self.level == PRINCESS:
            self.say(f"{self._who_plays()} The SDS menu can give it to SDS.")
            return
        seat = "is here" if view.me.name == chat.ALIAS else f"has taken the seat of {view.me.name}"
        self.say(f'SDS {__version__} {seat}. {self._who_plays()} Type "SDS: help" for more.')

    def set_level(self, level: int) -> None:
        """Play at a level from now on, or leave the seat to Princess."""
        self.level = level
        self.link.seat.leaveToPrincess(level == PRINCESS)
        if level != PRINCESS:
            settings = bot_pb2.Settings()
            settings.CopyFrom(self._plan.settings)
            settings.level = level
            self.link.seat.configure(settings.SerializeToString())

    def change_level(self, level: int) -> None:
        if level != self.level:
            self.set_level(level)
            self._on_level(level)
        self.say(self._who_plays())

    def note_units_changed(self) -> None:
        self._units_changed_at = time.monotonic()

    def volunteer(self, view: View) -> None:
        """Say whatever has changed that the players should know."""
        if self.level == PRINCESS:
            return
        self._say_if_new("options", notices.blind_spots(view))
        if warming := self._plan.warming:
            if warming.progress:
                self._say_if_new("warming", "I am compiling, for a minute or so. My turns wait.")
            elif warming.done and "warming" in self._last_said:
                self._say_if_new("warming", "I have finished compiling.")
        changed = self._units_changed_at
        if view.in_lobby and changed and time.monotonic() - changed > _SETTLING_SECONDS:
            self._units_changed_at = None
            self._say_if_new("formations", self._formations(view))

    def hear(self, line: str, view: View) -> None:
        if answer := chat.vote(line, view):
            if self.level != PRINCESS:  # she casts her own votes
                self.link.seat.command(answer)
        elif message := chat.addressed(line, view, self._plan.commanders):
            self._audience.news(f"{message.sender} says: {message.text}")
            self._answer(message, view)

    def _answer(self, message: chat.Message, view: View) -> None:
        words = message.text[:_LONGEST_REQUEST].casefold().strip(" .!?")
        if asked := re.fullmatch(r"level\b\W*(.*)|(princess)", words):
            self._answer_level(asked[1] or asked[2], view.in_lobby or message.may_command)
        elif view.in_lobby and words == "status":
            self.say(f"{self._who_plays()} {self._status(view)}")
        elif view.in_lobby:
            self._place(words, view)
        elif self.level == PRINCESS:
            if words in ("help", "status"):
                self.say(f'{self._who_plays()} "SDS: level {max(LEVELS)}" brings me back.')
        elif not message.may_command:
            self.say(
                "I take orders from teammates, and from players named with --commander. "
                'Anybody may ask "SDS: level".'
            )
        elif self._plan.warming and not self._plan.warming.done:
            self.say("I am still compiling. Give the order again when I have finished.")
        else:
            self._pass_on(message, view)

    def _answer_level(self, wanted: str | None, allowed: bool) -> None:
        levels = {str(level): level for level in LEVELS} | {"princess": PRINCESS}
        if not wanted:
            self.say(self._who_plays())
        elif wanted not in levels:
            self.say(f"Choose a level from {min(LEVELS)} to {max(LEVELS)}, or princess.")
        elif not allowed:
            self.say(f"{self._who_plays()} During play, only a teammate changes that in chat.")
        else:
            self.change_level(levels[wanted])

    def _place(self, words: str, view: View) -> None:
        """Take "team 2", "edge N", or both. Anything else gets the lobby's help."""
        asked = chat.placing(words)
        if asked is None:
            self.say(
                f'In the lobby, type "SDS:" and then status, level {min(LEVELS)} to {max(LEVELS)}, '
                "princess, team 2 or edge N. In play, teammates can give me orders."
            )
            edges = ", ".join(chat.EDGES)
            self.say(f"Teams are 1 to {chat.TEAMS[-1]}, or 0 for none; edges are {edges}.")
            return
        team, edge = asked
        if self.link.seat.place(-1 if team is None else team, edge):
            self.say(f"Team {view.me.team if team is None else team}, edge {edge or view.me.edge}.")
        else:
            self.say("On this version of MegaMek, I cannot choose my team or edge.")

    def _pass_on(self, message: chat.Message, view: View) -> None:
        response = self.link.seat.instruct(message.sender, message.text)
        replies = list(response.getReplyList())
        if self._overheard(view) and response.getAccepted() and replies:
            for reply in replies:
                self._audience.intention(reply)
            if tells_plans(message.text):
                replies = ["An enemy can read this chat, so I keep my plans to myself."]
            elif not chat.asks_for_help(message.text):
                replies[0] = "Understood."
        for reply in replies:
            self.say(reply)

    def _overheard(self, view: View) -> bool:
        return bool(chat.eavesdroppers(view, self._plan.commanders))

    def _who_plays(self) -> str:
        if self.level == PRINCESS:
            return "Princess plays this seat."
        return f"I play at level {self.level} of {max(LEVELS)}."

    def _status(self, view: View) -> str:
        place = f"Team {view.me.team}, edge {view.me.edge}."
        if not view.units:
            return f"{place} I have no units yet."
        forces = self._formations(view) or "The game's options keep my forces secret."
        return f"{place} {forces}" + ("" if view.opposed else " I am waiting for an opponent.")

    def _formations(self, view: View) -> str | None:
        """Each force's formation, unless the game's options hide units from an enemy."""
        if self._overheard(view) and any(map(view.has_option, _HIDING_OPTIONS)):
            return None
        forces = defaultdict(list)
        for unit in battle_pb2.Battle.FromString(bytes(self.link.seat.muster())).units:
            if unit.allegiance == battle_pb2.ALLEGIANCE_OWN and unit.force:
                forces[unit.force].append(unit)
        named = [f"{name}: {self._formation(units)}" for name, units in forces.items()]
        return f"My forces: {'; '.join(named)}." if named else None

    def _formation(self, units: list[battle_pb2.Unit]) -> str:
        settings = self._plan.settings
        if all(unit.HasField("design") for unit in units):
            designs = [decode_design(unit.design) for unit in units]
            if formation := classify(
                designs, settings.faction or None, settings.any_size
            ).formation:
                return f"{formation.name} formation"
        return "no formation"

    def _say_if_new(self, subject: str, line: str | None) -> None:
        if line and line != self._last_said.get(subject):
            self.say(line)
        self._last_said[subject] = line
