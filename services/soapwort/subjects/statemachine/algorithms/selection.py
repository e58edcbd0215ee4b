"""Which transitions an event fires, by the rules of UML 2.5, section 14.2.3.9.

An enabled transition hides those of the states around its source. Orthogonal regions each fire
their own, unless one would exit the other's source. Where UML leaves the choice open, the earlier
transition or region wins, and the two are noted as rivals.

Cost: linear in the active states and the guards that are tried.
"""

from collections.abc import Iterable, Mapping

from soapwort.base.budget import Meter
from soapwort.subjects.statemachine.algorithms.guards import Guard, Valuation, holds
from soapwort.subjects.statemachine.algorithms.model import StateMachine

_WORK_PER_VISIT = 4  # The `work` of looking at a state, a transition or a token of a guard.


class Selector:
    def __init__(self, machine: StateMachine, value: Valuation, meter: Meter) -> None:
        self._machine = machine
        self._value = value
        self._meter = meter
        # Pairs of a transition that was chosen and one that could equally have fired.
        self.rivals: list[tuple[int, int]] = []

    def for_event(self, active: Mapping[int, int], event: str) -> list[int]:
        self._meter.spend(_WORK_PER_VISIT * len(active))
        enabled: list[int] = []
        self._gather(self._machine.top, active, event, enabled)
        chosen: list[int] = []
        for number in enabled:
            # The chosen exit disjoint ranges, in rising order, so only the last can be in the way.
            if chosen and self._clash(chosen[-1], number):
                self.rivals.append((chosen[-1], number))
                if (other := self._second_choice(number, chosen[-1])) is not None:
                    chosen.append(other)
            else:
                chosen.append(number)
        return chosen

    def for_state(self, state: int, trigger: str) -> int | None:
        """The first of a state's own transitions whose guard holds, or else its `[else]`."""
        passing: list[int] = []
        otherwise: list[int] = []
        for number in self._machine.outgoing[state].get(trigger, ()):
            guard = self._machine.transitions[number].guard
            if self.passes(guard):
                passing.append(number)
                # Trying no more keeps the checker from asking for every subset of the guards.
                if len(passing) == 2:
                    break
            elif guard and guard.formula is None:
                otherwise.append(number)
        enabled = passing or otherwise
        if len(enabled) > 1:
            self.rivals.append((enabled[0], enabled[1]))
        return enabled[0] if enabled else None

    def passes(self, guard: Guard | None) -> bool:
        if guard is None:
            self._meter.spend(_WORK_PER_VISIT)
            return True
        self._meter.spend(_WORK_PER_VISIT * (1 + guard.size))
        return guard.formula is not None and holds(guard.formula, self._value)

    def _gather(
        self, regions: Iterable[int], active: Mapping[int, int], event: str, enabled: list[int]
    ) -> None:
        for region in regions:
            state, before = active[region], len(enabled)
            self._gather(self._machine.states[state].regions, active, event, enabled)
            if len(enabled) == before and (own := self.for_state(state, event)) is not None:
                enabled.append(own)

    def _second_choice(self, loser: int, winner: int) -> int | None:
        """A later transition of the loser's state, which can fire beside the winner."""
        transitions = self._machine.transitions
        for number in self._machine.outgoing[transitions[loser].source][transitions[loser].trigger]:
            self._meter.spend(_WORK_PER_VISIT)
            fits = number > loser and not self._clash(winner, number)
            if fits and self.passes(transitions[number].guard):
                return number
        return None

    def _clash(self, one: int, other: int) -> bool:
        return self._exits(one, other) or self._exits(other, one)

    def _exits(self, number: int, other: int) -> bool:
        leaves = self._machine.transitions[number].leaves
        source = self._machine.transitions[other].source
        return leaves is not None and source in self._machine.states[leaves].members
