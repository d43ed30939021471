import csv
import io
import pickle
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import numpy
import puzzlespec
import pytest

STRIPS = "tile for n in 1..9 { grid 2 x $n; pieces any domino; count }"
DIE = "fold { grid { 0 0 5 0 / 1 2 3 4 / 0 6 0 0 }; %s }"
HARD = "tile { grid 30 x 30; pieces any pentominoes; count }"


def command(*words):
    return subprocess.run(
        [sys.executable, "-m", "puzzlespec", *words], capture_output=True, encoding="utf-8", check=False
    )


@pytest.mark.parametrize(
    ("spec", "value"),
    [
        ("tile { grid 2 x 10; pieces any domino; count }", 89),
        ("tile { grid 2 x 2; pieces any domino; find }", True),
        ("tile { grid 3 x 3; pieces any domino; find }", None),
        ("tile { grid 3 x 3; pieces any domino; count }", 0),
        (DIE % "find opposite of 1", "3"),
        ("fold { grid { . . a . / b c none d / . e . . }; find opposite of b }", "none"),
        ("spread { grid { *.. }; cost 0.25 for (1, 3); minimize time }", Decimal("1.25")),
    ],
)
def test_a_value_has_its_type(spec, value):
    (answer,) = puzzlespec.run(spec)
    assert (answer.value, type(answer.value)) == (value, type(value))


def test_a_count_of_thousands_of_digits_is_exact():
    before, count = 1, 1
    for _ in range(20999):
        before, count = count, before + count
    answers = puzzlespec.run("tile { grid 2 x 21000; pieces any domino; count }")
    assert answers[0].value == answers.rows()[0]["value"] == count


def test_a_reason_has_cells_from_zero():
    (answer,) = puzzlespec.run("spread { grid { *.#. }; minimize time }")
    assert (answer.value, answer.reason.code, answer.reason.cells) == (None, "unreachable", [(0, 3)])


def test_a_folding_has_faces_and_seams():
    (folding,) = puzzlespec.run(DIE % "find")[0].solutions
    assert {face.label: face.cell for face in folding.faces}["5"] == (0, 2)
    assert len(folding.seams) == 7
    with pytest.raises(AttributeError, match="only a spread has `ticks`"):
        _ = folding.ticks


def test_rows_are_those_of_the_command():
    spec = STRIPS + "\nspread for k in 1, 2 { grid 1 x 5; choose $k anywhere; minimize time expect 2 }"
    printed = list(csv.DictReader(io.StringIO(command("run", "--format", "csv", "-e", spec).stdout)))
    with pytest.warns(puzzlespec.SpecWarning, match="gives 1, not 2"):
        rows = puzzlespec.run(spec).rows()
    assert [list(row) for row in rows] == [list(row) for row in printed]
    for column in ("n", "k", "query", "value"):
        assert ["" if row[column] is None else str(row[column]) for row in rows] == [row[column] for row in printed]


def test_a_row_has_the_chosen_sources():
    (row,) = puzzlespec.run("spread { grid 1 x 6; choose 2 anywhere }").rows()
    assert (row["chosen"], row["walls"]) == ("(1, 2), (1, 5)", None)


def test_a_puzzle_and_its_parameters_are_picked():
    spec = "tile a { grid 2 x 2; pieces any domino }\ntile b for n in 1 { grid 2 x $n; pieces any domino; count }"
    for values in (range(4, 6), "4..5", numpy.array([4, 5])):
        answers = puzzlespec.run(spec, puzzle="b", parameters={"n": values})
        assert [(answer.parameters, answer.value) for answer in answers] == [({"n": 4}, 5), ({"n": 5}, 8)]
    with pytest.raises(puzzlespec.SpecError, match="no parameter `m`"):
        puzzlespec.run(spec, parameters={"m": 3})


def test_only_a_path_reads_files(tmp_path):
    (tmp_path / "map.txt").write_text("*...\n")
    spec = f'spread {{ grid from "{(tmp_path / "map.txt").as_posix()}" }}'
    (tmp_path / "a.puzzle").write_text(spec)
    assert puzzlespec.run(tmp_path / "a.puzzle")[0].value == 3
    with pytest.raises(puzzlespec.SpecError, match="reads no file"):
        puzzlespec.run(spec)
    with pytest.raises(puzzlespec.SpecError, match="no such file"):
        puzzlespec.run(Path("missing.puzzle"))
    with pytest.raises(puzzlespec.SpecError, match="pathlib.Path"):
        puzzlespec.run("a.puzzle")


def test_an_error_prints_as_the_command_does():
    spec = "tile { grid 6 x 10; pieces pentominos }"
    with pytest.raises(puzzlespec.SpecError) as raised:
        puzzlespec.run(spec)
    error = pickle.loads(pickle.dumps(raised.value))
    assert str(error) == command("check", "-e", spec).stderr.replace("<-e>", "<spec>").rstrip()
    assert error.diagnostics[0]["fixes"][0]["edits"][0]["text"] == "pentominoes"
    assert "\x1b[" in error._render_traceback_()[0]


def test_a_stopped_query_has_bounds_and_no_value():
    (answer,) = puzzlespec.run(HARD, timeout=0.05)
    with pytest.raises(puzzlespec.Stopped, match="stopped by timeout") as raised:
        _ = answer.value
    stopped = pickle.loads(pickle.dumps(raised.value))
    assert (stopped.at_least, stopped.at_most) == (answer.at_least, None)
    with pytest.raises(puzzlespec.Stopped):
        list(puzzlespec.solutions(HARD, timeout=0.05))


@pytest.mark.parametrize("option", [{"timeout": -1}, {"timeout": float("nan")}, {"threads": 0}, {"shard": (0, 4)}])
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match="more than 0|count from 1"):
        puzzlespec.run(STRIPS, **option)


def test_the_picture_is_that_of_the_command(tmp_path):
    spec = "tile for n in 2, 3 { grid 2 x $n; pieces any domino; count; list }\n" + DIE % "find"
    (tmp_path / "a.puzzle").write_text(spec)
    command("run", str(tmp_path / "a.puzzle"), "--svg", str(tmp_path / "a.svg"), "--threads", "1")
    answers = puzzlespec.run(tmp_path / "a.puzzle", threads=1)
    assert answers._repr_svg_() == (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert "list: 3" in answers[3]._repr_svg_()


def test_answers_are_pickled_whole():
    answers = puzzlespec.run("spread { grid { *..#. / ....* } }\ntile { grid 2 x 3; pieces any domino; list }")
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(answers))))
    assert (copy, copy.rows(), copy.svg, copy[1].svg) == (answers, answers.rows(), answers.svg, answers[1].svg)
    assert copy[0].solutions[0].ticks.tolist() == answers[0].solutions[0].ticks.tolist()
    assert str(copy[1].solutions[2]) == str(answers[1].solutions[2])


def test_shards_merge_into_the_whole():
    spec = "tile { grid 4 x 4; pieces any domino; count; list }\n" + DIE % "find opposite of 1"
    parts = [puzzlespec.run(spec, shard=(part, 3)) for part in (3, 1, 2)]
    merged, whole = puzzlespec.merge(parts), puzzlespec.run(spec)
    assert [answer.value for answer in merged] == [36, 36, "3"]
    assert set(merged[1].solutions) == set(whole[1].solutions)
    with pytest.raises(ValueError, match="left to part"):
        _ = [part[2].value for part in parts]
    for faulty, message in [(parts[:2], "part 2 of 3 is missing"), (parts + parts, "twice"), ([whole], "whole run")]:
        with pytest.raises(ValueError, match=message):
            puzzlespec.merge(faulty)


def test_shards_of_different_arrays_do_not_merge():
    def part(number, wall):
        board = numpy.zeros((3, 3), int)
        board[0, 0] = board[2, wall] = board[1, 1] = 1
        return puzzlespec.run(
            "tile { grid board; pieces any domino; count }", grids={"board": board}, shard=(number, 2)
        )

    with pytest.raises(ValueError, match="another spec"):
        puzzlespec.merge([part(1, 0), part(2, 2)])


def test_the_command_gives_its_status():
    assert command("--version").stdout == f"puzzlespec {puzzlespec.__version__}\n"
    assert command("run", "-e", "tile { grid 2 x 2; pieces any domino; count expect 3 }").returncode == 1
    assert command("run", "--no-such-option").returncode == 2


def test_a_separable_tiling_has_its_level_and_moves():
    spec = "tile { grid 1 x 2 x 2; pieces 2 domino; find separable; find }"
    separable, plain = (answer.solutions[0] for answer in puzzlespec.run(spec))
    (move,) = separable.moves
    assert (separable.level, move.distance, plain.level, plain.moves) == (1, None, None, None)
    assert move.pieces in ([0], [1])
    assert {cell for one in plain.placements for cell in one.cells} == set(numpy.ndindex(2, 1, 2))
