"""Double-blind games with people on each side: what each one's client hears of SDS's units."""

import json
import re

import pytest

from sds.initiative.hosted import TurnOrder
from sds.megamek.play.voice import Public
from sds.megamek.running.turn_order import MANAGER, refereeing
from sds.tactics.orders.forms import FORMS
from sds.tactics.orders.princess import COMMANDS
from tests.bridge.sparring import toughen

LANCE = ["Phoenix Hawk PXH-1", "Wolverine WVR-6R", "Jenner JR7-D", "Griffin GRF-1N"]
BOAT = "Monitor Naval Vessel (Standard)"
SIZE = (8, 16)
LAKE = {f"{x:02}{y:02}": (0, "water:2") for x in (1, 2, 3) for y in (1, 2, 3)}
RIDGE = {f"{x:02}09": (9, "") for x in range(1, 9)}
SECRETS = re.compile(r"Alpha|Navy|Phoenix|Wolverine|Jenner|Griffin|Monitor|Sweep|flank|\b0\d0\d\b")
ORDERS = [
    "status",
    "Alfa hold",
    "Alpha flank left",
    "go 0505",
    "hold 0101",
    "Navy hold",
    "Jenner and Griffin follow me",
    "Jenner go 9999",
    "attack Atlas",
    "prioritize: 999",
    "flee: 7",
    "/kick 0",
    "{0} {player}",
    "",
    *(form.examples[0] for form in FORMS),
    *(f"{command.name}: 1" for command in COMMANDS),
    "resume",
]
GAPS = {
    "version": r"[\w.+]+",
    "arrival": "is here",
    "call": "SDS",
    "player": r"(I play at level \d of 5|Princess plays this seat)\.",
    "blind_spots": re.escape("(Unofficial) No through-armor criticals"),
}
PUBLIC = re.compile(
    "|".join(
        re.sub(r"\\{(\w+)\\}", lambda gap: GAPS[gap[1]], re.escape(line.value)) for line in Public
    )
)


class BlindGame:
    """SDS behind a ridge. `people` gives each person's team; the first two have a unit."""

    def __init__(self, server, people, **plan):
        self.server = server
        server.lay_sheet(SIZE, LAKE | RIDGE)
        server.set_options(double_blind=True, allow_illegal_units=True)
        self.sds = server.visit(edge="N", **plan)
        self.sds.await_line("Type")
        server.seat_dummy("Foe")
        server.place("Foe", team=2, edge="S")
        for name, team in people.items():
            server.seat_host(name)
            server.place(name, team=team, edge="S")
        server.add_force("Foe", "Bravo", ["UrbanMech UM-R60"])
        server.add_force("SDS", "Alpha", LANCE)
        server.add_force("SDS", "Navy", [BOAT])
        toughen(server, "SDS")
        for name in [*people][:2]:
            absent = server.game.lobby().unit("Wasp WSP-1A", 4, 5, [])
            absent.setDeployRound(99)  # so that every report waits for its owner
            server.game.lobby().addForce(name, "", [absent])
        self.people = people

    def until_round(self, number):
        def reached(state):
            there = state.round >= number and state.phase == "INITIATIVE_REPORT"
            for name in state.waiting_for:
                if name in self.people and not there:
                    self.server.game.lobby().done(name)
            return there

        self.server.start()
        self.server.wait_until(reached, 120)

    def say(self, person, lines, heading="/t SDS: "):
        """Type the lines, and return once everybody has been sent SDS's answers."""
        for line in lines:
            self.server.say(person, heading + line)
        before = {name: self._levels_told(name) for name in self.people}
        self.server.say(person, "SDS: level")
        self.server.wait_until(
            lambda _: all(self._levels_told(n) > was for n, was in before.items())
        )

    def heard(self, person):
        """What came from SDS to a person's client, by any route."""
        ours = r"(?:SDS: |Team Chat\[SDS\]:  |\*\*\*Server: (?=- ))(?:- )?(.*)"
        return [m[1] for line in self.server.chat(person) if (m := re.match(ours, line, re.S))]

    def assert_in_the_dark(self, person):
        assert self.heard(person)
        assert [line for line in self.heard(person) if not PUBLIC.fullmatch(line)] == []
        typed = tuple(f"{name}: " for name in self.people)
        others = [line for line in self.server.chat(person) if not line.startswith(typed)]
        assert [line for line in others if SECRETS.search(line)] == []

    def _levels_told(self, person):
        return sum(bool(re.fullmatch(GAPS["player"], line)) for line in self.heard(person))


def test_the_team_hears_everything_and_the_enemy_only_the_public_lines(lobby):
    people = {"Mate": 1, "Enemy": 2, "Adviser": 1, "Onlooker": 2}
    game = BlindGame(lobby(), people, team=1)
    game.say("Enemy", ["status", "help", "Alpha"], heading="SDS: ")
    game.say("Mate", ["status"])
    game.until_round(1)
    game.say("Mate", ORDERS)
    game.say("Mate", ORDERS[:8], heading="SDS: ")
    for enemy in ("Enemy", "Onlooker"):
        game.say(enemy, ["status", "Alfa hold", "flee", "showBehavior"], heading="SDS: ")
    game.say("Adviser", ["Alpha harass"])
    game.until_round(2)
    game.say("Mate", ["status"])

    for enemy in ("Enemy", "Onlooker"):
        game.assert_in_the_dark(enemy)
    for friend in ("Mate", "Adviser"):
        heard = "\n".join(game.heard(friend))
        for words in ("Alpha: Sweep formation", "Monitor", "Wolverine", "will flank", "0505"):
            assert words in heard
    assert game.sds.summary.forces["SDS"][0].tactic == "harass"
    terminal = [line for line in game.sds.lines if line not in game.sds.intentions]
    assert not SECRETS.search(" ".join(terminal).replace(str(game.server.port), ""))


@pytest.mark.slow
@pytest.mark.parametrize("team", [0, 1])
def test_a_commander_outside_the_team_is_answered_alone(lobby, team):
    people = {"Boss": 2, "Enemy": 2, "Loner": 0}
    game = BlindGame(lobby(), people, team=team, commanders=("Boss",))
    game.until_round(1)
    game.say("Boss", ORDERS, heading="SDS: ")
    game.say("Loner", ["status"], heading="SDS: ")

    game.assert_in_the_dark("Enemy")
    game.assert_in_the_dark("Loner")
    assert any("to you alone: Alpha will flank" in line for line in game.heard("Boss"))


@pytest.mark.slow
def test_princess_speaks_only_to_the_team_when_she_has_the_seat(lobby):
    game = BlindGame(lobby(), {"Mate": 1, "Enemy": 2}, team=1)
    game.say("Mate", ["princess"])
    game.until_round(1)
    game.say("Mate", ["target: 0505"], heading="SDS: ")
    game.server.wait_until(lambda _: any("0505" in line for line in game.heard("Mate")))
    game.until_round(2)
    game.say("Mate", [])

    game.assert_in_the_dark("Enemy")


@pytest.mark.slow
def test_a_hosted_turn_order_neither_names_nor_counts_units(lobby):
    server = lobby(manager=MANAGER)
    with refereeing(server.game.manager(), TurnOrder("formation", seed=7)):
        game = BlindGame(server, {"Mate": 1, "Enemy": 2}, team=1)
        game.until_round(2)
        game.say("Mate", [])

    assert json.loads(server.game.manager().acted())
    told = [line for line in server.chat("Enemy") if "(formation)" in line]
    assert told
    for line in told:
        assert re.fullmatch(r"\*+Server: Round 1 \w+ \(formation\): Team \d goes first\.", line)
    game.assert_in_the_dark("Enemy")
