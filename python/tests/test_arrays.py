import heapq
import math
from decimal import Decimal

import numpy
import pandas
import puzzlespec
import pytest

FLOOD = "spread { grid floor; source (1, 1); reach largest region; %s }"
FLOOR = numpy.array([[0, 1, 0], [0, 0, 0]])
TICKS = [[0, math.inf, 4], [1, 2, 3]]


def best(spec, **grids):
    (answer,) = puzzlespec.run(spec, grids=grids)
    return answer.solutions[0]


def dijkstra(floor, costs, source):
    ticks, queue = numpy.full(floor.shape, math.inf), [(0, source)]
    while queue:
        tick, cell = heapq.heappop(queue)
        if tick < ticks[cell]:
            ticks[cell] = tick
            for step in (*numpy.eye(floor.ndim, dtype=int), *-numpy.eye(floor.ndim, dtype=int)):
                other = tuple(cell + step)
                if all(0 <= at < end for at, end in zip(other, floor.shape, strict=True)) and not floor[other]:
                    heapq.heappush(queue, (tick + costs[other], other))
    return ticks


@pytest.mark.parametrize(
    "floor",
    [
        *(
            FLOOR.astype(kind)
            for kind in ["i1", "u1", "i2", "i4", "u8", ">i4", "f2", "f4", "f8", "U1", "S1", "U5", "O"]
        ),
        numpy.asfortranarray(FLOOR),
        numpy.repeat(FLOOR, 2, axis=1)[:, ::2],
        numpy.where(FLOOR, 1.0, -0.0),
        numpy.ma.array(FLOOR),
        pandas.DataFrame(FLOOR),
        [list(".#."), list("...")],
        numpy.array([[0.0, "#", 0], [Decimal(0), ".", 0]], object),
    ],
)
def test_every_kind_of_array_is_the_same_grid(floor):
    assert best(FLOOD % "", floor=floor).ticks.tolist() == TICKS


@pytest.mark.parametrize("seed", range(30))
def test_ticks_and_nearest_agree_with_dijkstra(seed):
    random = numpy.random.default_rng(seed)
    shape = tuple(random.integers(2, 7, random.integers(2, 4))) if seed else (1, 3, 4)
    floor = (random.random(shape) < 0.2).astype(int)
    floor.flat[0] = floor.flat[1] = floor.flat[-1] = 0
    costs = numpy.where(floor, math.nan, random.integers(1, 40, shape) / 10).astype(["f4", "f8"][seed % 2])
    spec = "spread { grid floor; cost costs; choose 2 anywhere; maximize reached within 5 }"
    solution = best(spec, floor=floor, costs=costs)
    floods = numpy.array([dijkstra(floor, costs.astype(float).round(1), source) for source in solution.sources])
    assert solution.sources == solution.chosen
    numpy.testing.assert_allclose(solution.ticks, floods.min(axis=0))
    numpy.testing.assert_array_equal(solution.nearest == -1, numpy.isinf(solution.ticks))
    numpy.testing.assert_allclose(numpy.take_along_axis(floods, solution.nearest[None], 0)[0], solution.ticks)


def test_floats_that_all_differ_serve_as_weights_and_as_costs():
    people = numpy.random.default_rng(1).random((260, 260))
    grids = {"floor": numpy.zeros(people.shape), "people": people}
    (answer,) = puzzlespec.run("spread { grid floor; weight people; source (1, 1); minimize total time }", grids=grids)
    assert float(answer.value) == pytest.approx((answer.solutions[0].ticks * people).sum(), rel=1e-5)
    own = best("spread { grid people; cost labels; source (1, 1) }", **grids)
    assert own.ticks.tolist() == best(FLOOD % "cost people", **grids).ticks.tolist()
    with pytest.raises(puzzlespec.SpecError, match="more different elements"):
        best("spread { grid people; source (1, 1) }", **grids)
    people[7, 9] = -0.5
    with pytest.raises(puzzlespec.SpecError, match=r"(?s)-0\.5.*\(8, 10\)"):
        best(FLOOD % "cost people", **grids)


def test_a_mask_serves_as_weights():
    grids = {"floor": FLOOR, "people": [[False, False, True], [True, False, False]]}
    assert puzzlespec.run(FLOOD % "weight people; minimize total time", grids=grids)[0].value == 5


@pytest.mark.parametrize("number", [math.nan, math.inf, -1])
def test_a_cost_that_is_no_time_is_an_error(number):
    with pytest.raises(puzzlespec.SpecError, match="costs"):
        best(FLOOD % "cost costs", floor=FLOOR, costs=[[1, 1, 1], [1, number, 1]])


@pytest.mark.parametrize(
    "rows",
    [
        [[0, 1, 2, 3], [1, 5, 5, 5], [2, 5, 5, 5], [3, 5, 5, 5]],
        [["|", "a", "|"], ["|", "b", "|"]],
        [["-", "-", "-"], ["a", "//", "b c"], ["", " ", "["]],
    ],
)
def test_no_element_is_taken_for_a_header_or_a_frame(rows):
    spec = "tile { grid board; legend { open: others 0 1 }; pieces any monomino; find }"
    assert len(best(spec, board=rows).placements) == len(rows) * len(rows[0])


def test_a_mask_needs_a_legend():
    spec = "tile { grid mask; %s pieces any monomino; find }"
    with pytest.raises(puzzlespec.SpecError, match=r"mask\[0, 1\] = True"):
        best(spec % "", mask=FLOOR == 1)
    (placement,) = best(spec % "legend { open: True; wall: False };", mask=FLOOR == 1).placements
    assert placement.cells == [(0, 1)]


def test_an_array_serves_as_a_net_and_in_a_sweep():
    net = [[0, 0, 5, 0], [1, 2, 3, 4], [0, 6, 0, 0]]
    assert puzzlespec.run("fold { grid die; find opposite of 5 }", grids={"die": net})[0].value == "6"
    boards = {"a": numpy.zeros((2, 2)), "b": numpy.zeros((2, 3))}
    answers = puzzlespec.run("tile for g in a, b { grid $g; pieces any domino; count }", grids=boards)
    assert [answer.value for answer in answers] == [2, 3]


def test_an_array_has_the_lattice_of_its_puzzle():
    spec = "spread { lattice hex; grid floor }"
    assert best(spec, floor=[list("* . ."), list(" . . ")]).ticks[1].tolist() == [math.inf, 1, math.inf, 2, math.inf]
    with pytest.raises(puzzlespec.SpecError, match="wrong-lattice"):
        best(spec, floor=[list("*.."), list("...")])


@pytest.mark.parametrize(
    ("floor", "message"),
    [
        ([0, 0], "shape"),
        (["..", ".."], r"list\(line\)"),
        ([[0, 0], [0]], "differ in length"),
        (numpy.zeros((0, 3)), "0 cells"),
        (numpy.broadcast_to(0, (5000, 5000)), "25000000 cells"),
        (numpy.ma.masked_equal(FLOOR, 1), "masked"),
        ([[0, None]], "holds None"),
        (FLOOR * 1j, "a cell is a number"),
        (FLOOR * 7, r"floor\[0, 1\] = 7"),
    ],
)
def test_a_faulty_array_is_refused_with_the_cause(floor, message):
    with pytest.raises((TypeError, ValueError), match=message):
        best(FLOOD % "", floor=floor)


def test_a_name_must_be_free_and_known():
    with pytest.raises(puzzlespec.SpecError, match="defined twice"):
        best("grid floor 2 x 2\n" + FLOOD % "", floor=FLOOR)
    with pytest.raises(puzzlespec.SpecError, match="flor"):
        best(FLOOD % "", flor=FLOOR)
