"""What the bot says in MegaMek's chat, and how it answers."""

import re
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from sds.errors import SdsError
from sds.formations import classify
from sds.megamek.play import chat, notices, panel
from sds.megamek.play.connection import Connection, SeatView
from sds.megamek.play.plan import Audience, Plan
from sds.megamek.play.voice import Public, Voice
from sds.objectives import reading
from sds.objectives.intake import MOST_OBJECTIVES
from sds.planner.levels import LEVELS
from sds.tactics.orders.aims import aim_in
from sds.wire.design import decode_design
from sds.wire.v1 import battle_pb2, bot_pb2

PRINCESS = 0
"""The level at which Princess plays the seat."""

_SETTLING_SECONDS = 1.5
"""How long the lobby's units must stay as they are before the formations are named."""
_LONGEST_REQUEST = 80
_MAYBE_AN_AIM = re.compile(r"(?!help|team|edge)\S+\s")
_LAST_ROUND_FOR_AIMS = 1
"""A scenario has no lobby, so an enemy may state its objective until this round ends."""
_HIDING_OPTIONS = ("double_blind", "blind_drop", "real_blind_drop")
_STAND_INS = {
    "deadline": Public.TOO_SLOW,
    "unavailable": Public.UNREACHABLE,
    "illegal": Public.FAULTY,
}
"""The fallbacks that say nothing of a unit's kind."""
_VERDICTS = {"won": Public.WON, "lost": Public.LOST, "drawn": Public.DRAWN}


class Conversation:
    """One seat's side of the chat. `on_level` hears of each change of level."""

    _link: Connection

    def __init__(self, plan: Plan, audience: Audience, on_level: Callable[[int], None]) -> None:
        self._plan, self._audience, self._on_level = plan, audience, on_level
        self.voice = Voice(audience, plan.commanders)
        self.level: int = plan.settings.level or max(LEVELS)
        self._last_said: dict[str, object] = {}
        self._units_changed_at: float | None = None
        self._last_view: SeatView | None = None
        self._orders: list[chat.Message] = []
        self._ordered_at = 0.0
        self._objectives: list[chat.Message] = []
        """Those that were stated in the lobby, until a game has a board to read them on."""
        self._morale = plan.morale

    def take(self, link: Connection) -> None:
        """Speak through this connection from now on."""
        self._link, self.voice.seat = link, link.seat
        self._set_level(self.level)

    def greet(self, view: SeatView) -> None:
        self._last_view = view
        line = Public.LEFT_TO_PRINCESS if self.level == PRINCESS else Public.GREETING
        self.voice.announce(line, view)

    def change_level(self, level: int) -> None:
        """Play at a level from now on, or leave the seat to Princess."""
        if level != self.level:
            self._set_level(level)
            self._on_level(level)
        if self._last_view:  # the SDS menu may ask as the seat arrives or leaves
            self.voice.announce(Public.PLAYER, self._last_view)

    def set_morale(self, on: bool) -> None:
        """Give hopeless battles up from now on, or never."""
        self._morale = on
        self._set_level(self.level)

    def note_units_changed(self) -> None:
        self._units_changed_at = time.monotonic()

    def note_new_game(self, view: SeatView) -> None:
        for subject in (*_STAND_INS, "concession", "verdict"):
            self._last_said.pop(subject, None)
        own = (chat.Message(view.me, f"objective: {text}", True) for text in self._plan.objectives)
        self._orders += [*own, *self._objectives]
        self._objectives.clear()

    def note_turn(self, turn: bot_pb2.Activation, view: SeatView) -> None:
        """Let every player know, once a game, that a turn was not SDS's own, that the objectives
        are decided, or that it would concede. It never concedes for a person on its team."""
        verdict = _VERDICTS.get(turn.response.verdict)
        if verdict and not view.has_option("double_blind") and self._is_new("verdict", verdict):
            self.voice.announce(verdict, view)
        if turn.fallback in _STAND_INS and self._is_new(turn.fallback, True):
            self.voice.announce(_STAND_INS[turn.fallback], view)
        if turn.response.concedes and not view.beside_a_person and self._is_new("concession", True):
            self.voice.announce(Public.CONCESSION, view)
            self._link.seat.command("/defeat")

    def volunteer(self, view: SeatView) -> None:
        """Say whatever has changed that the players should know."""
        if self.level == PRINCESS:
            return
        if self._is_new("options", notices.blind_spots(view)):
            self.voice.announce(Public.BLIND_SPOTS, view)
        if warming := self._plan.warming:
            if warming.progress and self._is_new("compiling", True):
                self.voice.announce(Public.COMPILING, view)
            elif warming.done and self._last_said.pop("compiling", None):
                self.voice.announce(Public.COMPILED, view)
        self._pass_orders_on(view)
        changed = self._units_changed_at
        if view.in_lobby and changed and time.monotonic() - changed > _SETTLING_SECONDS:
            self._units_changed_at = None
            if self._is_new("formations", formations := self._formations()):
                self.voice.confide(formations, view)

    def can_play(self, view: SeatView) -> bool:
        """Whether the planner has compiled and the map has come."""
        return (self._plan.warming is None or self._plan.warming.done) and not view.awaits_board

    def hear(self, line: str, view: SeatView) -> None:
        if answer := chat.vote(line, view):
            if self.level != PRINCESS:  # she casts her own votes
                self._link.seat.command(answer)
        elif message := chat.addressed(line, view, self._plan.commanders):
            self._audience.intention(f"{message.sender.name} says: {message.text}")
            self._answer(message, view)

    def _set_level(self, level: int) -> None:
        self.level = level
        self._link.seat.leaveToPrincess(level == PRINCESS)
        if level == PRINCESS:
            self.voice.player = "Princess plays this seat."
            return
        self.voice.player = f"I play at level {level} of {max(LEVELS)}."
        settings = bot_pb2.Settings()
        settings.CopyFrom(self._plan.settings)
        settings.level, settings.morale, settings.talks = level, self._morale, True
        self._link.seat.configure(settings.SerializeToString())

    def _answer(self, message: chat.Message, view: SeatView) -> None:
        words = message.text[:_LONGEST_REQUEST].casefold().strip(" .!?")
        if asked := re.fullmatch(r"level\b\W*(.*)|(princess)", words):
            self._answer_level(asked[1] or asked[2], message, view)
        elif view.in_lobby and words == "status":
            self._answer_status(message, view)
        elif view.in_lobby and (aim_in(message.text) or _MAYBE_AN_AIM.match(words)):
            self._note_objective(message, view)
        elif view.in_lobby:
            self._place(words, view)
        elif self.level == PRINCESS:
            if words in ("help", "status"):
                self.voice.announce(Public.LEFT_TO_PRINCESS, view)
        elif not message.may_command:
            self._answer_outsider(message, view)
        else:
            self._orders.append(message)
            self._ordered_at = time.monotonic()
            self._pass_orders_on(view)

    def _answer_outsider(self, message: chat.Message, view: SeatView) -> None:
        """An enemy may ask what objective it has stated, and state one as the game opens."""
        aim = aim_in(message.text)
        words = " ".join((aim.words if aim else message.text).split())
        stated = bool(aim) or reading.is_objective(words)
        if stated and (not words or view.round <= _LAST_ROUND_FOR_AIMS):
            self._orders.append(replace(message, text=f"enemy objective: {words}"))
            self._pass_orders_on(view)
        else:
            self.voice.announce(Public.ORDER_REFUSED, view)

    def _pass_orders_on(self, view: SeatView) -> None:
        """Orders wait as turns do. Those of the bot panel wait for the rest of their burst."""
        while self._orders and self.can_play(view):
            burst = panel.first_burst(self._orders)
            open_ended = len(burst) == len(self._orders) and panel.wrote(burst[0])
            if open_ended and time.monotonic() - self._ordered_at < panel.BURST_SECONDS:
                return
            del self._orders[: len(burst)]
            seat, sender = self._link.seat, burst[0].sender
            text = "\n".join(panel.spelt_out(order.text, seat.preset) for order in burst)
            for reply in seat.instruct(sender.name, text).getReplyList():
                if burst[0].may_command:
                    self.voice.confide(reply, view)
                else:
                    self.voice.whisper(reply, view, sender.id)

    def _note_objective(self, message: chat.Message, view: SeatView) -> None:
        """Anybody may state their side's objective in the lobby. Only they hear the answer."""
        aim, ours = aim_in(message.text), message.sender.is_with(view.me)
        words = " ".join((aim.words if aim else message.text).split())
        theirs = [stated for stated in self._objectives if stated.sender.id == message.sender.id]
        try:
            if words.casefold() == "clear":
                self._objectives = [stated for stated in self._objectives if stated not in theirs]
                reply = "I have dropped the objectives that you stated."
            elif not words:
                reply = (
                    "; ".join(stated.text for stated in theirs) or "You have stated no objective."
                )
            elif len(self._objectives) >= MOST_OBJECTIVES:
                reply = f"I keep at most {MOST_OBJECTIVES} objectives."
            else:
                reply = f"Noted: {reading.preview(words)}. I check the names when the game starts."
                text = f"{'enemy ' * (not ours or bool(aim and aim.enemy))}objective: {words}"
                self._objectives.append(chat.Message(message.sender, text, ours))
        except SdsError as refusal:
            reply = str(refusal) if aim else f"{refusal} I take orders only in play."
        self.voice.whisper(reply, view, message.sender.id)

    def _answer_level(self, wanted: str | None, message: chat.Message, view: SeatView) -> None:
        levels = {str(level): level for level in LEVELS} | {"princess": PRINCESS}
        if not wanted:
            self.voice.announce(Public.PLAYER, view)
        elif wanted not in levels:
            self.voice.announce(Public.LEVEL_CHOICES, view)
        elif not (view.in_lobby or message.may_command):
            self.voice.announce(Public.LEVEL_REFUSED, view)
        else:
            self.change_level(levels[wanted])

    def _answer_status(self, message: chat.Message, view: SeatView) -> None:
        """Anybody may ask in a lobby that shows every player's units anyway."""
        if not message.may_command and any(map(view.has_option, _HIDING_OPTIONS)):
            self.voice.announce(Public.SECRET, view)
            return
        parts = [self.voice.player, f"Team {view.me.team}, edge {view.me.edge}."]
        parts.append(self._formations() if view.units else "I have no units yet.")
        if view.units and not view.opposed:
            parts.append("I am waiting for an opponent.")
        self.voice.confide(" ".join(filter(None, parts)), view, also=message.sender.id)

    def _place(self, words: str, view: SeatView) -> None:
        """Take "team 2", "edge N", or both. Anything else gets the lobby's help."""
        asked = chat.placing(words)
        if asked is None:
            self.voice.announce(Public.LOBBY_HELP, view)
        elif self._link.seat.place(-1 if asked.team is None else asked.team, asked.edge):
            self.voice.announce(Public.PLACED, view)
        else:
            self.voice.announce(Public.CANNOT_BE_PLACED, view)

    def _formations(self) -> str:
        """A sentence that gives each force's formation, if there is a force."""
        forces = defaultdict(list)
        for unit in battle_pb2.Battle.FromString(bytes(self._link.seat.muster())).units:
            if unit.allegiance == battle_pb2.ALLEGIANCE_OWN and unit.force:
                forces[unit.force].append(unit)
        named = [f"{name}: {self._formation(units)}" for name, units in forces.items()]
        return f"My forces: {'; '.join(named)}." if named else ""

    def _formation(self, units: list[battle_pb2.Unit]) -> str:
        settings = self._plan.settings
        if not all(unit.HasField("design") for unit in units):
            return "no formation"
        designs = [decode_design(unit.design) for unit in units]
        return classify(designs, settings.faction or None, settings.any_size).in_words

    def _is_new(self, subject: str, news: object) -> bool:
        """Whether there is news on a subject, and other news than the last time."""
        last, self._last_said[subject] = self._last_said.get(subject), news
        return bool(news) and news != last
