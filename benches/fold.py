"""The fold workloads: counts of nets."""

from collections.abc import Iterator

from harness import Bench, Row, Workload

NETS_22 = "fold { into box 1 x 1 x 5; into box 1 x 2 x 3; allow cuts; count nets expect 2290 }"


def nets_22(bench: Bench) -> Iterator[Row]:
    yield Row("nets-22", bench.run_spec(bench.write("nets-22.puzzle", NETS_22)))


WORKLOADS: dict[str, Workload] = {"nets-22": nets_22}
