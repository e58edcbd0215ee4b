"""Left factoring: A → u v | u w becomes A → u A' and A' → v | w, the longest u first.

What follows a longest prefix shares no prefix, so a new rule needs no factoring itself.
Cost: a rule is sorted once for each length of prefix.
"""

from collections import defaultdict
from itertools import pairwise

from soapwort.subjects.parser.algorithms.transforms.draft import Body, Draft


def left_factor(draft: Draft) -> None:
    for head, bodies in list(draft.rules.items()):
        draft.rewrite(head, "Drop a repeated alternative", {head: bodies})
        while length := _longest_shared(draft.rules[head]):
            _factor(draft, head, length)


def _longest_shared(bodies: list[Body]) -> int:
    return max((_shared(*pair) for pair in pairwise(sorted(bodies))), default=0)


def _shared(earlier: Body, later: Body) -> int:
    return next((at for at, symbol in enumerate(earlier) if symbol != later[at]), len(earlier))


def _factor(draft: Draft, head: int, length: int) -> None:
    endings: dict[Body, list[Body]] = defaultdict(list)
    for body in draft.rules[head]:
        endings[body[:length]].append(body[length:])
    tails = {prefix: draft.primed(head) for prefix, some in endings.items() if len(some) > 1}
    bodies = [
        (*prefix, tails[prefix]) if prefix in tails else prefix + some[0]
        for prefix, some in endings.items()
    ]
    rules = {head: bodies} | {tail: endings[prefix] for prefix, tail in tails.items()}
    prefixes = " and ".join(map(draft.show, tails))
    noun = "prefixes" if len(tails) > 1 else "prefix"
    draft.rewrite(head, f"Factor out the common {noun} {prefixes}", rules)
