"""What a player opens the report for, on a laptop and on a phone."""

import re
from pathlib import Path

import pytest

from sds.wire.recording import read_recording, write_recording
from sds.wire.v1 import battle_pb2
from tests.fixtures.games import FOUGHT_OUT
from tests.report.games import FIRST_RELEASE

SIX_A_SIDE = Path(__file__).parents[1] / "model" / "mixed.sdsrec"
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 760}
OWN, ENEMY = battle_pb2.ALLEGIANCE_OWN, battle_pb2.ALLEGIANCE_ENEMY
UNCOVERED = """element => {
    const box = element.getBoundingClientRect();
    const corners = [[box.left + 9, box.top + 3], [box.left + 9, box.bottom - 3]];
    return corners.every(at => element.contains(document.elementFromPoint(...at)));
}"""


def in_view(page, selector):
    return page.eval_on_selector(selector, UNCOVERED)


def as_played(path):
    path.write_bytes(FOUGHT_OUT.read_bytes())
    return "had no unit left in round"


def from_the_other_side(path):
    game = read_recording(FOUGHT_OUT)
    turns = [*game.activations()]
    for unit in (unit for turn in turns for unit in turn.request.battle.units):
        unit.allegiance = OWN if unit.allegiance == ENEMY else ENEMY
    write_recording(path, turns, result="lost" if game.result == "won" else "won")
    return "had no unit left in round"


def stopped(path):
    path.write_bytes(FIRST_RELEASE.read_bytes())
    return "stopped in round 20"


def double_blind(path):
    turns = [*read_recording(FOUGHT_OUT).activations()]
    for battle in (turn.request.battle for turn in turns):
        battle.rules.double_blind = True
        if battle.round % 3 == 2:  # an enemy comes in and out of sight
            battle.units.remove(next(unit for unit in battle.units if unit.allegiance == ENEMY))
    write_recording(path, turns, result="drawn")
    return "double blind SDS could not see"


def cut_off(path):
    whole = FOUGHT_OUT.read_bytes()
    path.write_bytes(whole[: len(whole) * 3 // 4])
    return "The recording was cut off in round"


def mixed(path):
    game = read_recording(FOUGHT_OUT)
    turns = [*game.activations()]
    for unit in (unit for turn in turns for unit in turn.request.battle.units):
        unit.kind = {1: "vehicle", 5: "vtol", 6: "infantry"}.get(unit.id, unit.kind)
    write_recording(path, turns, result=game.result)
    return "had no unit left in round"


@pytest.mark.parametrize(
    "game", [as_played, from_the_other_side, stopped, double_blind, cut_off, mixed]
)
def test_the_result_each_loss_and_a_move_s_reason_are_found(show, tmp_path, game):
    recording = tmp_path / "game.sdsrec"
    reason = game(recording)
    lost = {
        unit.name
        for turn in read_recording(recording).activations()
        for unit in turn.request.battle.units
        if unit.HasField("removal") and unit.kind != "pilot"
    }
    page = show(recording)
    assert in_view(page, "#why")
    for screen in (LAPTOP, PHONE):
        page.set_viewport_size(screen)
        page.evaluate("scrollTo(0, 0)")
        assert reason in page.inner_text("#ending")
        assert in_view(page, "#ending")
        assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
        lines = page.locator("#story button", has=page.locator(".cause"))
        assert lines.count() == page.locator(".loss-mark").count() == len(lost) > 0
        assert all(any(name in line for line in lines.all_inner_texts()) for name in lost)
        assert all(cause.endswith(".") for cause in page.locator(".cause").all_inner_texts())
        lines.first.click()
        assert page.inner_text("#why") == lines.first.locator(".cause").inner_text()
        assert in_view(page, "#why")
        page.locator("#log .decided").first.click()
        assert "choice" in page.inner_text("#why").lower()
        assert in_view(page, "#why")
        assert in_view(page, "#map")


def test_a_list_of_losses_that_is_cut_short_says_so_and_opens(show):
    page = show(SIX_A_SIDE)
    losses = page.locator("#story > div", has_text="Red lost 4 of 6")
    last, more = losses.locator("li").last, losses.get_by_text("Show all 4")
    assert in_view(page, "#why")
    assert not last.evaluate(UNCOVERED)
    more.click()
    more.wait_for(state="hidden")
    assert last.evaluate(UNCOVERED)
    assert page.locator("#story > div", has_text="Turning points").locator(".more").is_hidden()


def test_a_unit_that_left_the_field_is_not_counted_as_lost(show, tmp_path):
    turns = [*read_recording(SIX_A_SIDE).activations()]
    units = [unit for turn in turns for unit in turn.request.battle.units]
    gone = next(u.id for u in units if u.owner == "Red" and u.kind != "pilot" and u.removal.cause)
    for unit in units:
        if unit.id == gone and unit.removal.cause:
            unit.removal.cause = "retreated"
    write_recording(tmp_path / "left.sdsrec", turns, player="Blue")
    headings = show(tmp_path / "left.sdsrec").locator("#story h2").all_inner_texts()
    assert headings[1].strip() == "Red lost 3 of 6, and 1 left the field"


def test_the_coach_s_figures_have_no_signed_zero(show):
    told = show(FOUGHT_OUT).evaluate(
        "describeSwing({round: 1, before: 35, after: 33, choice: 0, dice: -2})"
    )
    assert told == "Round 1: from 35% to 33% (choice 0, dice \u22122)"


def test_armour_opens_by_tap_or_key_and_the_moment_stays(show):
    page = show(FOUGHT_OUT)
    moment = page.inner_text("#now")
    unit = next(read_recording(FOUGHT_OUT).activations()).request.battle.units[0]
    torso = next(part for part in unit.locations if part.name == "CT")
    front, rear = torso.full_armor, torso.full_rear_armor
    page.press(f'#roster [data-unit="{unit.id}"]', "Enter")
    assert f"centre torso\t{front}/{front}\t{rear}/{rear}" in page.inner_text("#armour")
    page.keyboard.press("Escape")
    assert page.is_hidden("#armour")
    page.click(f'.token[data-unit="{unit.id}"]')
    assert unit.name in page.inner_text("#armour")
    assert "100% intact" in page.inner_text("#armour")
    assert page.inner_text("#now") == moment


def test_space_presses_the_focused_button_and_the_address_follows_playback(show):
    page = show(FOUGHT_OUT)
    step = int(page.input_value("#seek"))
    page.focus("#next")
    page.keyboard.press("Space")
    assert (int(page.input_value("#seek")), page.inner_text("#play")) == (step + 1, "Play")
    page.select_option("#speed", label="Fast")
    page.click("#play")
    while int(page.evaluate("location.hash.slice(6)") or 0) < step + 4:
        assert page.inner_text("#play") == "Pause"
        page.wait_for_timeout(100)


def test_no_control_wraps_or_moves_on_a_phone(show):
    page = show(FOUGHT_OUT)
    page.set_viewport_size(PHONE)
    layouts = page.evaluate("""() => Array.from({length: 70}, (_, n) => {
        document.getElementById(n % 10 ? "next" : "play").click();
        return [...document.querySelectorAll("#controls, #controls :is(button, input), #map")]
            .map(element => element.getBoundingClientRect())
            .map(box => [box.x, box.y + scrollY, box.width, box.height].map(Math.round)).join();
    })""")
    assert len(set(layouts)) == 1


def test_every_term_in_the_table_counts_and_is_explained(show):
    page = show(FOUGHT_OUT)
    page.click("#glossary summary")
    for _ in range(8):
        terms = page.locator(".term th").all_inner_texts()
        assert page.locator("#glossary dt").all_inner_texts() == terms
        assert all(len(text) > 15 for text in page.locator("#glossary dd").all_inner_texts())
        assert all(re.search(r"\d", row) for row in page.locator(".term").all_inner_texts())
        assert "no note" not in page.inner_text("#reasons")
        page.keyboard.press("Shift+ArrowRight")


def test_the_turn_order_page_fits_a_phone_and_sets_passes_apart(page, sds, tmp_path):
    names = ("Mad Cat Mk II Enhanced", "Black Hawk-KU BHKU-OR", "Phoenix Hawk PXH-3K")
    rows = [
        f"Lyran Commonwealth,Fourth Skye Rangers {n // 2},{name}" for n, name in enumerate(names)
    ]
    rows += ["Draconis Combine,Sword of Light,Hatamoto-Chi HTM-27T"]
    (tmp_path / "forces.csv").write_text("\n".join(["side,lance,unit", *rows]))
    ran = sds("initiative", "formation", "forces.csv", "--seed", 1, "--html", "order.html")
    assert ran.status == 0
    page.set_viewport_size(PHONE)
    page.goto((tmp_path / "order.html").as_uri())
    edges = page.eval_on_selector_all(
        "td", "all => all.map(td => td.getBoundingClientRect().right)"
    )
    assert max(edges) <= PHONE["width"]
    assert page.locator("tr.pass").count() == ran.out.count("sits out") > 0
