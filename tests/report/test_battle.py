"""The battle report of a real game, in a real browser."""

import gzip

import pytest

from sds.wire.narration import describe, trace
from sds.wire.recording import read_recording, write_recording
from tests.fixtures.games import FOUGHT_OUT
from tests.report.games import FIRST_RELEASE

TURNS = [*read_recording(FOUGHT_OUT).activations()]
MARKUP = '</script><img src=x onerror="document.title=1">'
HEX_OF_EACH_TOKEN = """tokens => Object.fromEntries(tokens.map(token => {
    const {e, f} = token.transform.baseVal[0].matrix;
    return [token.dataset.unit, [...hexAt([e, f]), Number(token.dataset.facing)]];
}))"""


def number(text):
    return float(text.replace("\u2212", "-"))


def test_stepping_shows_the_recorded_positions_and_scores(show):
    page, moves = show(FOUGHT_OUT), 0
    for _ in range(45):
        turn = TURNS[int(page.get_attribute("#reasons", "data-turn"))]
        assert describe(turn) in page.inner_text("#now")
        placed = {u.id: u.stance for u in turn.request.battle.units if u.HasField("stance")}
        expected = {str(n): [s.hex.x, s.hex.y, s.facing] for n, s in placed.items()}
        if turn.response.HasField("move"):
            path, facing = trace(placed[turn.response.unit], turn.response.move)
            expected[str(turn.response.unit)] = [*path[-1], facing]
            assert page.locator(".weighed").count() == len(turn.response.reasons.hexes)
            moves += 1
        assert page.eval_on_selector_all(".token", HEX_OF_EACH_TOKEN) == expected
        scores = [number(cell) for cell in page.locator("#scores td").all_inner_texts()]
        recorded = [choice.score for choice in turn.response.reasons.choices]
        assert scores == pytest.approx(recorded if any(recorded) else [], abs=1e-3)
        page.keyboard.press("Shift+ArrowRight")
    assert moves >= 12


def test_an_activation_is_selected_with_the_mouse_and_its_terms_add_up(show):
    page = show(FOUGHT_OUT)
    page.click("#next-round")
    turn = next(t for t in TURNS if t.request.battle.round == 2 and t.response.HasField("move"))
    page.locator("#log button", has_text=describe(turn)).click()
    terms = [number(t) for t in page.locator(".term .chosen").all_inner_texts() if t != "\u00b7"]
    assert sum(terms) == pytest.approx(turn.response.reasons.choices[0].score, abs=0.01)


def test_a_formation_s_end_has_one_word_which_the_tactic_break_does_not_share(show):
    timeline = show(FIRST_RELEASE).inner_text("#changes")
    assert "formation disabled" in timeline
    assert "broke" not in timeline
    assert timeline.count("break") == timeline.count("break contact") > 0


def test_it_fits_a_phone(show):
    page = show(FOUGHT_OUT)
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_markup_in_names_stays_text(show, tmp_path):
    turns = [*read_recording(FOUGHT_OUT).activations()]
    for turn in turns:
        for unit in turn.request.battle.units:
            unit.name = unit.owner = unit.force = MARKUP
        for force in turn.response.forces:
            force.name = force.cause = MARKUP
    write_recording(tmp_path / "names.sdsrec", turns, player=MARKUP)
    page = show(tmp_path / "names.sdsrec")
    assert MARKUP in page.inner_text("#now")
    assert page.locator("img").count() == 0


def test_a_cut_off_recording_is_shown_as_far_as_it_goes(show, tmp_path):
    whole = FOUGHT_OUT.read_bytes()
    (tmp_path / "cut.sdsrec").write_bytes(whole[: len(whole) // 2])
    page = show(tmp_path / "cut.sdsrec")
    page.keyboard.press("End")
    assert page.is_visible("#cut-off")
    assert 1 < int(page.inner_text("#log-title").split()[1]) < TURNS[-1].request.battle.round


@pytest.mark.parametrize("content", [b"", b"lance.txt", gzip.compress(b"a saved game", mtime=0)])
def test_another_kind_of_file_gets_a_clear_message(sds, tmp_path, content):
    (tmp_path / "game.sdsrec").write_bytes(content)
    ran = sds("report", "game.sdsrec")
    assert (ran.status, "Name a .sdsrec file" in ran.err) == (1, True)
