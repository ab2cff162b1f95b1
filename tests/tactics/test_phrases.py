"""Orders as players type them. What each should mean is model-labelled."""

import subprocess
import sys

import pytest

from sds.tactics.memory import NO_ORDERS
from sds.tactics.orders import grammar
from sds.tactics.orders.desk import DEEDS
from sds.tactics.orders.forms import FORMS
from tests.tactics.campaign import CAMPAIGN, tell

MEANINGS = {
    "Armor unload 0820": ["drop the infantry at 0820", "Maxim, go to 0820 and unload"],
    "status": ["what are you doing?", "sitrep", "are you attacking the Atlas?"],
    "ignore Dragon": ["don't shoot the Dragon", "leave the Dragon alone", "the Dragon is mine"],
    "focus 23": ["kill that SRM carrier", "can you take out the nearest enemy, please?"],
    "#15 shell 0817": ["Thumper attack 0817", "artillery fire on 0817", "I need arty on 0817"],
    "ag : 7": ["be more aggressive", "aggression: ++", "set aggression to 7"],
    "Alpha advance 0817": ["Alpha advance to 0817", "meks, push to hex 0817 now"],
    "Armor stay back": ["tanks stay back", "keep the vehicles back"],
    "advance": ["charge!", "everyone move up", "charge, attack, attack!", "posture : ATTACK"],
    "dig in": ["po : DEFEND"],
    "9 scout": ["VTOL scout ahead", "have the chopper find the enemy"],
    "self-preservation 8": ["av : 8"],
    "flee 1": ["retreat south", "get off the map by the south edge"],
    "1 and 2 hold 0610": ["Hunchie and T-Bolt go to 0610 and hold", "HBK, TDR: defend 0610"],
    "go 0410 0817": ["go to 0817 via 0410", "move to 0410, then 0817"],
    "hold fire": ["stop shooting", "don't fire until I say so", "do not engage"],
    "attack Dragon": ["no, attack the Dragon", "wait! Shoot the Dragon instead"],
    "fall back": ["stop, fall back", "no, fall back"],
    "ignore 21 22": ["don't shoot the Atlas or the Dragon"],
    "ar : HALT": ["artillery halt", "stop shelling"],
    "hold": ["nobody move", "stay where you are"],
    "shell 1105 once": ["thumper, drop a round on 1105", "ar : VOLLEY STANDARD 1105"],
    "open fire": ["weapons free!", "start shooting"],
    "flank left": ["flank them from the east", "go around the left side"],
    "1 2 3 fall back": ["Alpha except the Locust, pull back"],
    '"Alpha" spare #21': ["Alpha, stop firing at the Dragon"],
    "7 load 11": ["Maxim pick up the battle armor", "BA get in the Maxim"],
}
RELEASED = """tactic harass, flank right, go round, goto 0712, move 0712 0815, then 0712, stay 0712,
    defend, stay with me, come with me, stick with Griffin, guard me, protect me, cover me,
    pull back 0505, back off, shoot Atlas, fire on Atlas, fire at Atlas, focus fire Atlas,
    destroy Atlas, concentrate fire Atlas, concentrate Atlas, spare Atlas Dragon, cease fire,
    hold your fire, stop firing, weapons hold, fire at will, resume fire, resume firing, retreat,
    flee nearest, mount up, dismount, resume, report, control, break, spot, screen, reposition,
    withdraw, flee: 0, behavior: escape, bravery: -, avoid: +, herding: +, caution: +, target: 1220,
    prioritize: 22, ignoreTarget: 22, showBehavior, listCommands, verbose: debug, prio 22,
    set-waypoints 4 0712 0815, add-waypoint 4 0712, clear-waypoints 4, clear-all-waypoints"""


def effect(text):
    reply = tell(text)
    assert reply.accepted, reply.lines
    orders = [reply.memory.orders_of(unit) for unit in CAMPAIGN.own]
    return orders if any(each != NO_ORDERS for each in orders) else reply.lines


@pytest.mark.parametrize("plain", MEANINGS)
def test_a_phrase_does_what_its_plain_form_does(plain):
    meant = effect(plain)
    for phrase in MEANINGS[plain]:
        assert effect(phrase) == meant, phrase


def test_the_manual_s_orders_and_the_release_s_are_taken():
    examples = [example for form in FORMS for example in form.examples]
    for text in (*examples, *map(str.strip, RELEASED.split(","))):
        assert tell(text).accepted, text


@pytest.mark.parametrize(
    "text",
    [
        "make me a sandwich",
        "it is raining",
        "he is dead",
        "go fly a kite",
        "should I attack the Atlas?",
        "attack the Locust",
        "SRM carrier hold",
        "Alpha go to 0817 then flank left",
        "Alpha hold, and bake a cake",
        "hold " * 70,
    ],
)
def test_nonsense_is_refused_with_no_suggestion_and_changes_nothing(text):
    reply = tell("Alpha harass", text)
    assert not reply.accepted
    assert "Did you mean" not in reply.lines[0]
    assert reply.memory == tell("Alpha harass").memory


@pytest.mark.parametrize(
    ("text", "word"),
    [("atack Atlas", "attack"), ("kill the Dargon", "dragon"), ("retreet", "retreat")],
)
def test_a_likely_slip_gets_a_suggestion(text, word):
    assert tell(text).lines[0].endswith(f"Did you mean '{word}'?")


def test_every_order_of_the_grammar_has_a_deed():
    orders = ("move", "fight", "cargo", "manner", "ask")
    assert {rule.alias for rule in grammar._parser().rules if rule.origin.name in orders} == set(
        DEEDS
    )


def test_lark_is_not_loaded_until_an_order_is_read():
    code = "import sys, sds.tactics.instructions; sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
