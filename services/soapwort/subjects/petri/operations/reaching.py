"""Whether a net can come to a given marking."""

from dataclasses import dataclass
from typing import Annotated

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.base.wire import Help
from soapwort.reports.report import Report
from soapwort.subjects.petri.algorithms.behaviour import HORIZON, Behaviour
from soapwort.subjects.petri.algorithms.model import without_zeros
from soapwort.subjects.petri.operations.nets import (
    Answer,
    Naming,
    NetField,
    PlaceTokens,
    Witness,
    answer,
    limit_warnings,
    marking_text,
    read_net,
)
from soapwort.subjects.petri.readers.terms import read_marking
from soapwort.text.tidied import tidied

# There is only one question to answer, so the search can go further than an analysis does.
_REACH_HORIZON = 5 * HORIZON


@dataclass(frozen=True, slots=True)
class ReachResult:
    """Whether a marking is reachable, and how."""

    reachable: Annotated[Answer, Help("One of yes, no and unknown.")]
    goal: Annotated[tuple[PlaceTokens, ...], Help("The marking asked for, as it was read.")] = ()
    witness: Annotated[Witness | None, Help("A shortest firing sequence.")] = None
    marking: Annotated[tuple[PlaceTokens, ...], Help("The marking at which the witness ends.")] = ()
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


def reach(
    budget: Budget,
    net: NetField,
    marking: Annotated[
        str,
        Help(
            "The marking to reach: a vector such as (1,0,2), or named places, as in p + 2 q or"
            " p=1, q=2. The places that it leaves out must be empty."
        ),
    ],
    at_least: Annotated[
        bool, Help("Let any place hold more tokens than `marking` asks for.")
    ] = False,
) -> ReachResult:
    """Say whether a marking is reachable, and by which shortest firing sequence.

    Example: soapwort petri reach examples/petri/producer-consumers.net 'storage = 5' --at-least
    """
    parsed, warnings = read_net(net, budget)
    tokens = read_marking(tidied(Source(marking, "marking")), parsed, budget)
    goal = tuple(tokens[place] for place in range(len(parsed.places)))
    behaviour, naming = Behaviour(parsed, budget, _REACH_HORIZON), Naming(parsed, budget)
    possible, at = behaviour.covers(without_zeros(tokens)) if at_least else behaviour.reaches(goal)
    if possible is None and behaviour.limit and not behaviour.pump:
        raise behaviour.limit
    if at is None:
        warnings += limit_warnings(behaviour.limit)
        return ReachResult(answer(possible), naming.marking(goal), diagnostics=warnings)
    return ReachResult(
        answer(possible),
        naming.marking(goal),
        naming.witness(behaviour.search.sequence(at)),
        naming.marking(behaviour.marking(at)),
        warnings,
    )
