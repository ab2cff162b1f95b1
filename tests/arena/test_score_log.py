"""The log by which `sds tune` resumes."""

import shutil
from pathlib import Path

import pytest

from sds.arena.fitting.score_log import ScoreLog, holding_log
from sds.errors import SdsError

FIRST_FORMAT = Path(__file__).parents[1] / "fixtures" / "68f58dd" / "tuning.json"


def in_turn(jobs):
    return (job() for job in jobs)


def test_a_log_of_the_first_format_is_resumed(tmp_path):
    file = Path(shutil.copy(FIRST_FORMAT, tmp_path))
    jobs = {f"engage {number}": lambda: 0.25 for number in range(3)}
    assert [*ScoreLog(file, {"--seed": 1}).results(jobs, in_turn)] == [0.4312, 0.618, 0.25]
    resumed = ScoreLog(file, {"--seed": 1})
    assert (len(resumed.scores), resumed.of_another_model) == (3, 2)


def test_a_result_of_the_wrong_shape_is_named(tmp_path):
    log = ScoreLog(tmp_path / "log", {})
    log.add("study 0", [[1, 2], [3, 4]])
    with pytest.raises(SdsError, match="misshapen 'study 0'"):
        next(log.results({"study 0": float}, in_turn, (3, 3)))


def test_a_run_without_a_study_does_not_resume_one_that_had_it(tmp_path):
    ScoreLog(tmp_path / "log", {"--study": 10}).add("study 0", [[1]])
    with pytest.raises(SdsError, match="differs in --study"):
        ScoreLog(tmp_path / "log", {})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[1", "not a log"),
        ('{"format": "sds-weights"}', "not a log"),
        ('{"format": "sds-tuning", "version": 3}', "later SDS"),
        ('{"format": "sds-tuning", "version": 1, "scores": {"a": NaN}}', "not a finite"),
    ],
)
def test_a_file_that_is_no_log_is_left_alone(tmp_path, text, words):
    (file := tmp_path / "log").write_text(text)
    with pytest.raises(SdsError, match=words):
        ScoreLog(file, {})
    assert file.read_text() == text


def test_two_runs_cannot_share_a_log(tmp_path):
    file = tmp_path / "log"
    with holding_log(file, {}), pytest.raises(SdsError, match="Another"), holding_log(file, {}):
        pass
