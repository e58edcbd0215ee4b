"""Exploring a Petri net of about 100,000 markings, beside pm4py and SNAKES.

Needs the peers: pip install -e '.[bench]'. Run: python benchmarks/petri.py [RING_LENGTH]

Each contender runs once, in a process of its own, and is timed in CPU seconds after its imports.
The peers only build the graph. Soapwort's time is a whole Analyze: it also reads the net's text,
and finds the bounds, the deadlock and the live transitions, with their witnesses.
"""

import resource
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from typing import NamedTuple

from harness import print_table

# Five tokens each go round a ring of ten places, which makes 10**5 markings. No place holds two
# tokens. That suits pm4py, which hashes a marking by its places alone and is far slower otherwise.
RINGS = 5
LENGTH = 10
MAX_SECONDS = 90

# It gives the numbers of markings and of edges.
Explorer = Callable[[], tuple[int, int]]


class Rings(NamedTuple):
    """The tokens in each place, and each transition's input and output."""

    marking: dict[str, int]
    moves: list[tuple[str, str]]


def rings(length: int) -> Rings:
    spots = list(product(range(RINGS), range(length)))
    return Rings(
        {f"p{ring}_{at}": int(at == 0) for ring, at in spots},
        [(f"p{ring}_{at}", f"p{ring}_{(at + 1) % length}") for ring, at in spots],
    )


def with_soapwort(model: Rings) -> Explorer:
    from soapwort.base.budget import Budget
    from soapwort.subjects.petri.operations.analysis import analyze
    from soapwort.subjects.petri.operations.nets import PetriNet

    lines = [f"places: {name} = {tokens}" for name, tokens in model.marking.items()]
    lines += [f"{source} -> {target}" for source, target in model.moves]

    def explore() -> tuple[int, int]:
        result = analyze(Budget(), PetriNet("\n".join(lines)))
        return result.markings or 0, result.edges or 0

    return explore


def with_pm4py(model: Rings) -> Explorer:
    from pm4py.objects.petri_net import obj
    from pm4py.objects.petri_net.utils.petri_utils import add_arc_from_to, add_place, add_transition
    from pm4py.objects.petri_net.utils.reachability_graph import marking_flow_petri

    net = obj.PetriNet()
    places = {name: add_place(net, name) for name in model.marking}
    for number, (source, target) in enumerate(model.moves):
        transition = add_transition(net, f"t{number}")
        add_arc_from_to(places[source], transition, net)
        add_arc_from_to(transition, places[target], net)
    start = obj.Marking({places[name]: tokens for name, tokens in model.marking.items() if tokens})

    def explore() -> tuple[int, int]:
        _, outgoing, _ = marking_flow_petri(net, start)
        return len(outgoing), sum(map(len, outgoing.values()))

    return explore


def with_snakes(model: Rings) -> Explorer:
    from snakes import nets

    net = nets.PetriNet("rings")
    for name, tokens in model.marking.items():
        net.add_place(nets.Place(name, [nets.dot] * tokens))
    for number, (source, target) in enumerate(model.moves):
        net.add_transition(nets.Transition(f"t{number}"))
        net.add_input(source, f"t{number}", nets.Value(nets.dot))
        net.add_output(target, f"t{number}", nets.Value(nets.dot))
    graph = nets.StateGraph(net)

    def explore() -> tuple[int, int]:
        graph.build()
        return len(graph), sum(len(list(graph.successors(state))) for state in range(len(graph)))

    return explore


CONTENDERS = {"Soapwort": with_soapwort, "pm4py": with_pm4py, "SNAKES": with_snakes}


def measure(name: str, length: int) -> tuple[float, int]:
    """The CPU seconds, and the process's peak memory in MB on Linux. A slow peer is stopped."""
    explore = CONTENDERS[name](rings(length))
    signal.signal(signal.SIGPROF, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_PROF, MAX_SECONDS)
    start = time.process_time()
    try:
        size = explore()
        seconds = time.process_time() - start
        assert size == (length**RINGS, RINGS * length**RINGS), (name, size)
    except KeyboardInterrupt:
        if signal.getitimer(signal.ITIMER_PROF)[0]:
            raise
        seconds = MAX_SECONDS
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def main() -> None:
    length = int(sys.argv[1]) if sys.argv[1:] else LENGTH
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        results = {name: pool.submit(measure, name, length).result() for name in CONTENDERS}
    rows = []
    for name, (seconds, memory) in results.items():
        over = "over " if seconds >= MAX_SECONDS else ""
        ratio = seconds / results["Soapwort"][0]
        rows.append((name, f"{over}{seconds:.2f}", f"{over}{ratio:.1f}", f"{over}{memory}"))
    print_table((f"{length**RINGS:,} markings", "CPU s", "Ratio", "Peak MB"), rows)


if __name__ == "__main__":
    main()
