"""Whether a net can come to a given marking."""

from dataclasses import dataclass

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.reports.report import Report
from soapwort.subjects.petri.algorithms.behaviour import HORIZON, Behaviour
from soapwort.subjects.petri.operations.nets import (
    Answer,
    Naming,
    PetriNet,
    PlaceTokens,
    Witness,
    answer,
    limit_warnings,
    marking_text,
    read_net,
)
from soapwort.subjects.petri.readers.terms import read_marking
from soapwort.text.tidied import tidied


@dataclass(frozen=True, slots=True)
class ReachResult:
    """`reachable` is yes, no or unknown. `goal` is the marking as it was read.

    `witness` is a shortest firing sequence, and ends at `marking`.
    """

    reachable: Answer
    goal: tuple[PlaceTokens, ...] = ()
    witness: Witness | None = None
    marking: tuple[PlaceTokens, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        goal = marking_text(self.goal)
        if self.witness:
            return Report([f"Reached {self.witness}: {marking_text(self.marking)}"])
        sentence = {
            "yes": f"Reachable, further away than the search went: {goal}",
            "no": f"Not reachable: {goal}",
            "unknown": f"Unknown: the net is unbounded, and the search did not meet {goal}",
        }
        return Report([sentence[self.reachable]], self.reachable == "yes")


def reach(budget: Budget, net: PetriNet, marking: str, at_least: bool = False) -> ReachResult:
    """Say whether a marking is reachable, and by which shortest firing sequence.

    `marking` is a vector such as (1,0,2), or names its places, as in p + 2 q or p=1, q=2. The
    places that it leaves out must be empty. With `atLeast`, any place may hold more than is asked.

    Example: soapwort petri reach examples/petri/producer-consumers.net 'storage = 5' --at-least
    """
    read, warnings = read_net(net, budget)
    tokens = read_marking(tidied(Source(marking, "marking")), read, budget)
    goal = tuple(tokens[place] for place in range(len(read.places)))
    # There is only one question to answer, so the search can go further than an analysis does.
    behaviour, naming = Behaviour(read, budget, 5 * HORIZON), Naming(read, budget)
    possible, at = behaviour.covers(+tokens) if at_least else behaviour.reaches(goal)
    if possible is None and behaviour.limit and not behaviour.pump:
        raise behaviour.limit
    return ReachResult(
        answer(possible),
        naming.marking(goal),
        None if at is None else naming.witness(behaviour.search.sequence(at)),
        () if at is None else naming.marking(behaviour.marking(at)),
        (*warnings, *(limit_warnings(behaviour) if at is None else ())),
    )
