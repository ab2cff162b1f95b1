"""How the page handles: its map, its panels, the keyboard, and a phone."""

import re
from dataclasses import replace

import pytest

from sds.arena.matches.fixtures import fixture
from sds.arena.matches.match import Match
from sds.arena.matches.results import Results, blank_result
from sds.report.arena import write_arena_report
from sds.wire.recording import read_recording, write_recording
from tests.fixtures.games import AGAINST_PRINCESS, FOUGHT_OUT
from tests.report.seeded_games import KINDS, record
from tests.report.test_story_page import PHONE, in_view
from tests.report.test_truth import played

EVERY_STEP = """async look => {
    const found = [], seek = document.getElementById("seek");
    for (let step = 0; step <= Number(seek.max); step += 1) {
        seek.value = step;
        seek.dispatchEvent(new Event("input"));
        found.push(look());
    }
    return found;
}"""
BOX = "const box = id => document.querySelector(id)?.getBoundingClientRect();"
OVERLAP = """const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const boxes = all => [...document.querySelectorAll(all)].map(one => one.getBoundingClientRect());"""


def at_every_step(page, body):
    return page.evaluate(f"({EVERY_STEP})(() => {{ {BOX} {OVERLAP} {body} }})")


@pytest.fixture
def seeded(show, tmp_path):
    def opened(kind, side=0):
        truth, seats = played(KINDS.index(kind))
        record(tmp_path / "seeded.sdsrec", truth, side, seats[side])
        return show(tmp_path / "seeded.sdsrec")

    return opened


def test_a_loss_is_marked_and_named_and_its_armour_is_a_tab_away(show):
    page = show(FOUGHT_OUT)
    for _ in range(3):
        page.click("#zoom-in")
    loss = page.locator("#story button", has=page.locator(".cause")).first
    name = re.search(r": (.+) is ", loss.inner_text())[1]
    loss.press("Enter")
    wreck, view = (page.locator(each).bounding_box() for each in (".wreck.chosen", "#map"))
    assert 0 < wreck["x"] - view["x"] < view["width"]
    assert 0 < wreck["y"] - view["y"] < view["height"]
    assert page.text_content("#map .label") == name
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert name in page.inner_text("#armour")
    assert in_view(page, "#armour")


def test_no_label_covers_a_mark_and_no_score_is_below_the_panel_s_edge(seeded):
    found = at_every_step(
        seeded("lance"),
        """const marks = boxes("#map :is(.token .body, .rank, .wreck, .advice .body)");
        const labels = boxes("#map .label"), scores = box("#scores");
        return [labels.length, labels.some(label => marks.some(mark => overlap(label, mark))),
            scores ? scores.bottom > box("#reasons").bottom : null];""",
    )
    labels, covering, hidden = zip(*found, strict=True)
    assert (sum(labels) > len(labels) / 2, any(covering)) == (True, False)
    assert set(hidden) == {None, False}


def test_pointing_at_a_volley_draws_it_and_twins_tokens_differ(seeded):
    page = seeded("twins", side=1)
    steps = page.evaluate("recorded.steps.map(step => step.choices?.[1]?.targets.length)")
    page.fill("#seek", str(steps.index(1)))
    assert page.locator(".runner-up .shot").count() == 0
    page.hover("#choices li:nth-child(2) button")
    assert page.locator(".runner-up .shot").count() == 1
    marks = page.locator(".token.enemy .initials").all_text_contents()
    assert [mark[-1] for mark in marks] == ["1", "2"]


def test_in_a_shared_hex_each_token_opens_its_own_unit_and_the_sheet_covers_nothing(show, tmp_path):
    turns = [*read_recording(FOUGHT_OUT).activations()]
    last = next(turn for turn in turns if turn.request.battle.round == 2)
    crowd = last.request.battle.units[:3]
    for unit in crowd[1:]:
        unit.stance.CopyFrom(crowd[0].stance)
    last.response.Clear()
    write_recording(tmp_path / "crowd.sdsrec", [last])
    page = show(tmp_path / "crowd.sdsrec")
    for chooser in ('.token[data-unit="{}"]', '#roster [data-unit="{}"]'):
        for unit in crowd:
            page.click(chooser.format(unit.id))
            assert unit.name in page.inner_text("#armour h2")
            covered = "boxes('#reasons, #map, #roster .unit').some(b => overlap(b, box('#armour')))"
            assert not page.evaluate(f"() => {{ {BOX} {OVERLAP} return {covered}; }}")


def test_the_focus_stays_on_the_screen(show):
    page = show(FOUGHT_OUT)
    for key in ["Tab"] * 45 + ["Shift+Tab"] * 30:
        page.keyboard.press(key)
        assert page.evaluate("""() => {
            const focus = document.activeElement, box = focus.getBoundingClientRect();
            const bar = document.getElementById("controls");
            const hidden = !bar.contains(focus) && scrollY > bar.offsetTop - 1
                && box.bottom < bar.getBoundingClientRect().bottom;
            return focus === document.body || (!hidden && box.bottom > 0 && box.top < innerHeight);
        }""")


def test_on_a_phone_the_page_scrolls_keeps_its_place_and_goes_back(seeded):
    page = seeded("objectives")
    page.set_viewport_size(PHONE)
    page.click("#zoom-in")
    assert "pan-y" in page.evaluate("getComputedStyle(document.getElementById('map')).touchAction")
    assert len(set(at_every_step(page, 'return Math.round(box("#log").top + scrollY);'))) == 1
    for link, target in (('[data-card="coach"]', "#coach h2"), ("#objectives button", "#now")):
        page.evaluate("scrollTo(0, 0)")
        page.locator(link).first.click()
        assert in_view(page, target)
        page.go_back()
        page.wait_for_function("() => scrollY === 0")
        assert in_view(page, "#ending")
    assert page.locator("#map .area").count() == 1


def test_a_match_s_page_names_its_sides_and_each_replay_leads_back(page, tmp_path):
    results, match = Results(tmp_path / "match"), Match(extra=2)
    lost = replace(blank_result(fixture(match, 0)), score=0.0, ending="rounds", rounds=23)
    with results.adding(match):
        results.add(lost, {0: AGAINST_PRINCESS.read_bytes()})
    write_arena_report(results, tmp_path / "my match.html")
    page.set_viewport_size(PHONE)
    page.goto((tmp_path / "my match.html").as_uri())
    assert "Blue has 4 units and Red 6" in page.inner_text("#sides")
    wraps = "all => all.map(cell => getComputedStyle(cell).overflowWrap)"
    assert set(page.eval_on_selector_all("th, td", wraps)) == {"normal"}
    page.click("text=Game 0")
    page.click("text=The match")
    assert page.title().startswith("Arena")
