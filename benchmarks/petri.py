"""Exploring a Petri net of about 100,000 markings, beside pm4py and SNAKES.

Needs the peers: pip install -e '.[bench]'. Run: python benchmarks/petri.py [JOBS]

Each contender runs once, in a process of its own, and is timed in CPU seconds after its imports.
The peers only build the graph. Soapwort's time is a whole Analyze: it also reads the net's text,
and finds the bounds, the deadlock and the live transitions, with their witnesses.
"""

import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from harness import print_table

# Jobs go round seven stations, and need one of a limited number of tools at the third and fourth.
# The number of markings grows with the sixth power of the number of jobs.
JOBS = 17
TRANSITIONS = [
    (["s0"], ["s1"]),
    (["s1", "tools"], ["s2"]),
    (["s2"], ["s3"]),
    (["s3"], ["s4", "tools"]),
    (["s4"], ["s5"]),
    (["s5"], ["s6"]),
    (["s6"], ["s0"]),
]

Marking = dict[str, int]
# It gives the numbers of markings and of edges.
Explorer = Callable[[], tuple[int, int]]


def initial_marking(jobs: int) -> Marking:
    return {f"s{number}": 0 for number in range(7)} | {"s0": jobs, "tools": jobs - 2}


def with_soapwort(marking: Marking) -> Explorer:
    from soapwort.base.budget import Budget
    from soapwort.operations.petri.analysis import analyze
    from soapwort.operations.petri.nets import PetriNet

    lines = [f"places: {name} = {tokens}" for name, tokens in marking.items()]
    lines += [f"{' + '.join(inputs)} -> {' + '.join(outputs)}" for inputs, outputs in TRANSITIONS]

    def explore() -> tuple[int, int]:
        result = analyze(Budget(), PetriNet("\n".join(lines)))
        return result.markings or 0, result.edges or 0

    return explore


def with_pm4py(marking: Marking) -> Explorer:
    from pm4py.objects.petri_net import obj
    from pm4py.objects.petri_net.utils.petri_utils import add_arc_from_to, add_place, add_transition
    from pm4py.objects.petri_net.utils.reachability_graph import marking_flow_petri

    net = obj.PetriNet()
    places = {name: add_place(net, name) for name in marking}
    for number, (inputs, outputs) in enumerate(TRANSITIONS):
        transition = add_transition(net, f"t{number}")
        for name in inputs:
            add_arc_from_to(places[name], transition, net)
        for name in outputs:
            add_arc_from_to(transition, places[name], net)
    start = obj.Marking({places[name]: tokens for name, tokens in marking.items() if tokens})

    def explore() -> tuple[int, int]:
        _, outgoing, _ = marking_flow_petri(net, start)
        return len(outgoing), sum(map(len, outgoing.values()))

    return explore


def with_snakes(marking: Marking) -> Explorer:
    from snakes import nets

    net = nets.PetriNet("stations")
    for name, tokens in marking.items():
        net.add_place(nets.Place(name, [nets.dot] * tokens))
    for number, (inputs, outputs) in enumerate(TRANSITIONS):
        net.add_transition(nets.Transition(f"t{number}"))
        for name in inputs:
            net.add_input(name, f"t{number}", nets.Value(nets.dot))
        for name in outputs:
            net.add_output(name, f"t{number}", nets.Value(nets.dot))
    graph = nets.StateGraph(net)

    def explore() -> tuple[int, int]:
        graph.build()
        return len(graph), sum(len(list(graph.successors(state))) for state in range(len(graph)))

    return explore


CONTENDERS = {"Soapwort": with_soapwort, "pm4py": with_pm4py, "SNAKES": with_snakes}


def measure(name: str, jobs: int) -> tuple[tuple[int, int], float, int]:
    """The graph's size, the CPU seconds, and the process's peak memory in MB on Linux."""
    explore = CONTENDERS[name](initial_marking(jobs))
    start = time.process_time()
    size = explore()
    seconds = time.process_time() - start
    return size, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def main() -> None:
    jobs = int(sys.argv[1]) if sys.argv[1:] else JOBS
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        results = {name: pool.submit(measure, name, jobs).result() for name in CONTENDERS}
    (markings, edges), ours, _ = results["Soapwort"]
    assert all(size == (markings, edges) for size, _, _ in results.values()), results
    rows = [
        (name, f"{seconds:.2f}", f"{seconds / ours:.1f}", str(memory))
        for name, (_, seconds, memory) in results.items()
    ]
    print_table((f"{markings:,} markings, {edges:,} edges", "CPU s", "Ratio", "Peak MB"), rows)


if __name__ == "__main__":
    main()
