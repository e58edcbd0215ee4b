"""Every operation gives each monster an answer, or a limit that is counted.

The deadline and the memory cap are only a second line, so reaching one is a failure here. So is
refusing a monster as unreadable, since it would then test nothing behind the reader.

A subject's `monsters.py` has:
- `monsters(size)`: each monster's fields, by their names, or by operation.name for one operation;
- `UNREADABLE`: the monsters that are aimed at the reader itself, with the error that each gets;
- `VERDICTS`: the errors that an input can get once it has been read.
"""

import inspect
import typing
from collections import defaultdict
from enum import Enum
from functools import cache
from importlib import import_module
from itertools import product

import pytest

from soapwort.contract.catalogue import SUBJECTS, load_service
from soapwort.contract.limits import all_limits
from soapwort_client import InvalidInput, LimitExceeded, connect
from soapwort_client.generator.text import snake_case

SMALL, FULL = 1_500, 50_000
LOWERED = {
    name: limit.default // (200 if limit.default > 1_000_000 else 30)
    for name, limit in all_limits().items()
    if limit.default > 10_000
} | {"drawnNodes": 60}
EVERYTHING = {"explain": True, "trace": True, "recover": True, "derivation": "leftmost"}
TRIED_IN_TURN = {"method", "engine", "policy", "to", "transformations"}
SECOND_LINE = ("deadlineSeconds", "memoryMb", "requestBytes")


def module_of(service):
    return import_module(f"tests.subjects.{service}.monsters")


@cache
def monsters_of(service, size):
    return module_of(service).monsters(size)


def choices(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return [each.value for each in annotation]
    inner = [choice for each in typing.get_args(annotation) for choice in choices(each)]
    return [[each] for each in inner] if typing.get_origin(annotation) is tuple else inner


def requests(function, monster):
    """For each method: a plain request, one for its working, and one for a picture."""
    _, *parameters = inspect.signature(function, eval_str=True).parameters.values()
    types = {each.name: each.annotation for each in parameters}
    turns = {name: choices(types[name]) for name in sorted(TRIED_IN_TURN & types.keys())}
    own = {name.removeprefix(f"{function.__name__}."): value for name, value in monster.items()}
    given = {name: value for name, value in own.items() if name in types}
    given |= {"operation": "intersection"} if "operation" in types else {}
    needed = {each.name for each in parameters if each.default is each.empty}
    if not given or not needed <= given.keys() | turns.keys():
        return
    working = {k: v for k, v in (EVERYTHING | {"handout": "latex"}).items() if k in types}
    extras = [{}, *filter(None, [working, "export" in types and {"export": "svg"}])]
    for values, extra in product(product(*turns.values()), extras):
        options = dict(zip(turns, values, strict=True)) | extra
        needs = {"roundRobin": {"quantum": 0.5}, "llk": {"k": given.get("k", 3)}}
        yield given, options | needs.get(options.get("policy") or options.get("method"), {})


def calls(service, size, name):
    for operation in load_service(service).operations:
        for given, options in requests(operation.function, monsters_of(service, size)[name]):
            yield operation.function.__name__, given, options


def outcome(method, fields):
    """The first error's code, whether it came in a fault, a result or a grade."""
    try:
        result = method(**fields)
    except InvalidInput as error:
        diagnostics = error.diagnostics
    except LimitExceeded as error:
        return error.limit if error.limit in SECOND_LINE else "limit"
    else:
        holders = [result, *getattr(result, "grades", ())]
        diagnostics = [each for holder in holders for each in holder.diagnostics]
    code = next((each.code for each in diagnostics if each.severity == "error"), "answer")
    return "limit" if code == "limit-exceeded" else code


CASES = [(service, name) for service in SUBJECTS for name in monsters_of(service, SMALL)]


@pytest.mark.parametrize(("service", "name"), CASES)
@pytest.mark.parametrize(
    "size",
    [pytest.param(SMALL, marks=pytest.mark.slow), pytest.param(FULL, marks=pytest.mark.limits)],
)
def test_a_monster_gets_an_answer_or_a_counted_limit(server, service, name, size):
    found = defaultdict(list)
    with connect(server.url, limits=LOWERED if size == SMALL else None) as platform:
        stub = getattr(platform, snake_case(load_service(service).name))
        for operation, given, options in calls(service, size, name):
            found[outcome(getattr(stub, operation), given | options)].append((operation, options))
    subject = module_of(service)
    wanted = {subject.UNREADABLE.get(name, "answer"), "limit"}
    allowed = {"answer", *wanted, *subject.VERDICTS}
    assert {code: found[code] for code in found.keys() - allowed} == {}
    assert wanted & found.keys()


@pytest.mark.parametrize("service", SUBJECTS)
def test_every_operation_meets_a_monster(service):
    met = {call[0] for name in monsters_of(service, SMALL) for call in calls(service, SMALL, name)}
    assert met == {each.function.__name__ for each in load_service(service).operations}
