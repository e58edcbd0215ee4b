"""The notation, and verdicts against an interpreter of the statements that builds no net."""

import random

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.base.source import Source
from soapwort.subjects.semaphores.operations.checking import check
from soapwort.subjects.semaphores.readers.tasks import read_program
from tests.support import ROOT, limited

EXAMPLES = ROOT / "examples/semaphores"


def program_of(text):
    return read_program(Source(text, "program"), Budget())[0]


def meaning(text):
    semaphores, tasks = program_of(text)
    shapes = [
        (t.name, t.loop, [(s.waits, s.releases, s.sections) for s in t.statements]) for t in tasks
    ]
    return semaphores, shapes


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffSemaphore\xa0s\r\nTask\tA:\r\nloop:\r\n wait (s) // a; b\r\n CS\r\n release(s)\r\n",
        "Semaphore s;\nTask A: loop; P(s); Critical section(); V(s); end loop; end task",
        "semaphore s := 1\nprocess A\nrepeat\n down(&s)\n /* critical section */\n up(&s)\nend",
        "Semaphore s = new Semaphore(1);\nThread A()\n{\n while (true)\n {\n s.acquire();\n"
        " critical { x = x + 1; }\n s.release();\n }\n}",
        "# Critical section\nsem s = 1\nTask A { do { wait(s); // critical section\n"
        "signal(s); } while (TRUE); }",
        "Semaphore s(1)\nTask A\nloop forever\nwait s\nbegin critical\nend critical\nsignal s",
        "Sémaphore s = 1\nTâche A :\ntant que vrai faire\nprendre(s)\nsection critique\n"
        "libérer s\nfait\nfin tâche",
        "семафор s = 1\nПроцесс A:\nцикл\nзахватить s\nкритическая секция\nосвободить(s)\n"
        "конец цикла\nконец",
        "sem_t s;\nsem_init(&s, 0, 1);\nthread A { for (;;) { sem_wait(&s); CS; sem_post(&s); } }",
        "s = Semaphore(1)\nThread A\n  while True:\n    s.wait()\n    cs\n    s.signal()",
        "var s: semaphore;\ns := 1;\nprocess A;\nbegin\n"
        "repeat\nP(s) -- mine\ncs; V(s)\nforever\nend",
    ],
)
def test_spellings(text):
    steps = [(0, None, ()), (None, None, ("critical section",)), (None, 0, ())]
    assert meaning(text) == ([("s", 1, False)], [("A", 0, steps)])


@pytest.mark.parametrize("form", ["{}({})", "{} {}", "{} ( &{} );", "{1}.{0}()", "{1}->{0}()"])
@pytest.mark.parametrize(
    "verbs",
    [
        *("P V", "down up", "lock unlock", "ACQUIRE RELEASE", "wait post", "take give"),
        *("semWait semSignal", "pthread_mutex_lock pthread_mutex_unlock", "WaitOne Release"),
        *("Puis-je Vas-y", "acquérir relâcher", "ждать сигнал", "\u0420 V"),
    ],
)
def test_every_verb_in_every_form(form, verbs):
    body = "\n".join(form.format(verb, "s") for verb in verbs.split())
    assert meaning(f"sem s\nTask A:\n{body}")[1] == [("A", None, [(0, None, ()), (None, 0, ())])]


@pytest.mark.parametrize(
    "work",
    [
        *("take item", "process item", "v = p[i] + 1", "sleep(10)", "exit the shop", "done"),
        *("non-critical section", "pour tea", "count --", '"wait for s"', 'puts("#1; s // }")'),
    ],
)
def test_plain_work(work):
    (task,) = program_of(f"sem s\nTask A: {work}; V(s)").tasks
    assert [(each.text, each.releases) for each in task.statements] == [(work, None), ("V(s)", 0)]


@pytest.mark.parametrize("work", ["eat a meal", "il a fini", "print('s')", "log the user's name"])
def test_work_that_only_seems_to_name_a_semaphore(work):
    (task,) = program_of(f"sem a, s\nTask A: {work}").tasks
    assert [(each.text, each.waits) for each in task.statements] == [(work, None)]


def test_one_value_for_several_names():
    assert program_of("a, b: semaphore := 0\nTask A: x").semaphores == [
        ("a", 0, False),
        ("b", 0, False),
    ]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Task A:\nwait(t)", 3, "no semaphore is named 't'"),
        ("Task A:\nwiat(s)", 3, "not understood"),
        ("Task A:\ns = 0", 3, "not understood"),
        ("Task A:\nwait(fork[i])", 3, "not understood"),
        ("Task A:\nx = 1 wait(s)", 3, "not understood"),
        ("Task A:\ncritical part of A", 3, "not understood"),
        ("Task A:\nif (x) { P(s) }", 3, "no conditions"),
        ("Task A:\nwhile (x < 3) { P(s) }", 3, "no conditions"),
        ("Task A:\nloop\nP(s)\nend loop\nV(s)", 6, "never reached"),
        ("Task A:\nloop\nend loop", 2, "is empty"),
        ("Task A:\nbegin critical\nx\nend task", 3, "not closed"),
        ("Task A:\nloop\nx\nend critical", 5, "does not close 'loop'"),
        ("Task A: x\nTask A: y", 3, "two tasks"),
        ("Task A:\ndown t", 3, "no semaphore is named 't'"),
        ("Task A:\ntake s\ntake t", 4, "no semaphore is named 't'"),
        ("Task A:\ngrab s", 3, "names the semaphore 's'"),
        ("Task A:\ngrab Late\nend task\nsem late", 3, "names the semaphore 'late'"),
        ("sem a\nTask A:\ngrab a first", 4, "names the semaphore 'a'"),
        ("sem a\nTask A:\nget a lock", 4, "names the semaphore 'a'"),
        ('Task A:\nlock "s"', 3, "not understood"),
        ("Task A:\nraise s's value", 3, "names the semaphore 's'"),
        ("Task A:\nlock_s()", 3, "names the semaphore 's'"),
        ("Task A:\ns.tryAcquire()", 3, "names the semaphore 's'"),
        ("Task A:\ns.acquire(2)", 3, "not understood"),
        ("Task A:\ndown t u", 3, "not understood"),
        ("Task A:\ninit(s, 0)", 3, "not understood"),
        ("sem mutex\nTask A:\nmutex lock", 4, "not understood"),
        ("Task A:\nV(s) twice", 3, "may qualify 'V(s)'"),
        ("Task A:\nuse the critical section", 3, "may mark a critical section"),
        ("Task A:\nCS1", 3, "may mark a critical section"),
        ("Task A:\nP(s)\nexit(0)\nV(s)", 4, "no conditions or jumps"),
        ("Task A:\nsi plein alors", 3, "no conditions"),
        ("Task A:\nесли пусто", 3, "no conditions"),
        ("Task A:\ndo 3 times", 3, "no conditions"),
        ("Task A:\nwhile 1 > x", 3, "no conditions"),
        ("Task A:\nx\nConsumer:\ny", 4, "order of the steps"),
        ("Task A:\nworker.join()", 3, "order of the steps"),
        ("Task A:\nstart B\nTask B: x", 3, "start together"),
        ("Process one\nx\nProcess two\ny", 4, "may start a task"),
        ("Task A:\tTask B:\nP(s)\tV(s)", 2, "side by side"),
        ("Task A:\nwhile True:\n  P(s)\nV(s)", 5, "never reached"),
        ("Task A:\n/* first\nP(s)", 3, "never closed"),
        ("Task A: critical 1\nTask B: critical 2", 2, "same section as '2'"),
        ("Semaphore t, u = 0", 2, "may start at 1"),
        ("Semaphore t(0, 1)", 2, "cannot be read"),
        ("s = 0\ns = 2", 3, "is given an initial value twice"),
        ("P(s)", 2, "outside any task"),
        ("Semaphore fork[5]", 2, "cannot be read"),
        ("Semaphore t = –1", 2, "not a whole number"),
        ("BinarySemaphore t = 2", 2, "0 or 1"),
        ("Semaphore s", 2, "twice"),
        ("", 1, "no task"),
    ],
)
def test_errors(text, line, words):
    with pytest.raises(InvalidInput) as caught:
        program_of(f"Semaphore s\n{text}")
    (problem,) = caught.value.diagnostics
    assert problem.line == line
    assert words in problem.message


@pytest.mark.parametrize(
    ("name", "deadlock", "overlap"),
    [
        ("deadlock", 2, None),
        ("philosophers", 5, None),
        ("bounded-buffer", None, None),
        ("extra-release", None, 6),
    ],
)
def test_examples(name, deadlock, overlap):
    result = check(Budget(), (EXAMPLES / f"{name}.sem").read_text())
    found = (result.deadlock_witness, result.overlap_witness)
    assert [each and each.length for each in found] == [deadlock, overlap]
    assert (result.deadlock, result.overlap) == (
        "yes" if deadlock else "no",
        "yes" if overlap else "no",
    )
    assert not result.diagnostics


def test_a_left_handed_philosopher_ends_the_deadlock():
    text = (EXAMPLES / "philosophers.sem").read_text()
    assert (
        check(Budget(), text.replace("P(fork5); P(fork1)", "P(fork1); P(fork5)")).deadlock == "no"
    )


def test_a_busy_task_does_not_hide_the_deadlock_of_two_others():
    text = (EXAMPLES / "deadlock.sem").read_text() + "Task Clock: loop; tick"
    assert [each.task for each in check(Budget(), text).deadlock_witness.culprits] == ["A", "B"]


def test_a_semaphore_that_grows_for_ever():
    text = "sem n = 0, m\nTask A: loop; P(m); cs; V(m); V(n)\nTask B: loop; P(n); P(m); cs; V(m)"
    result = check(Budget(), text)
    assert (result.deadlock, result.overlap, result.states) == ("no", "no", None)


def test_a_section_of_one_task_is_pointed_out():
    result = check(Budget(), "Task A: critical a\nTask B: work")
    assert result.overlap == "no"
    assert [each.code for each in result.diagnostics] == ["lone-section"]


def test_a_limit_keeps_what_was_found_before_it():
    small = limited(markings=100)
    others = "".join(f"Task T{n}: a; b; c\n" for n in range(6))
    result = check(small, f"Task A: cs\nTask B: cs\n{others}")
    assert (result.deadlock, result.overlap) == ("unknown", "yes")
    with pytest.raises(LimitExceeded, match=r"more than 100 states.*'markings'"):
        check(small, others)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Task A: a; b; c", "3 statements "),
        ("sem a, b, c, d", "3 semaphores"),
        ("sem a, b\nTask A: x", "3 statements and semaphores"),
    ],
)
def test_a_long_program_is_refused_in_its_own_terms(text, words):
    with pytest.raises(LimitExceeded, match=f"more than {words}.*'netNodes'"):
        check(limited(net_nodes=3), text)


def random_text(rng):
    lines = [f"BinarySemaphore a = {rng.randint(0, 1)}", f"Semaphore b = {rng.randint(1, 2)}"]
    for name in "ABC"[: rng.randint(2, 3)]:
        body = rng.choices(["P(a)", "V(a)", "V(a)", "work", "critical"], k=rng.randint(1, 3))
        if rng.random() < 0.8:
            body = ["P(b)", *body, "V(b)"]
        lines += [f"Task {name}:", *rng.choice([[], ["loop"], ["work", "loop"]]), *body]
    return "\n".join(lines)


def pending(program, state):
    pairs = zip(program.tasks, state[0], strict=True)
    return {t.name: t.statements[at] for t, at in pairs if at < len(t.statements)}


def moves(program, state):
    found = {}
    for number, task in enumerate(program.tasks):
        positions, values = map(list, state)
        step = pending(program, state).get(task.name)
        if step is None or (step.waits is not None and values[step.waits] == 0):
            continue
        if step.waits is not None:
            values[step.waits] -= 1
        if step.releases is not None:
            binary = program.semaphores[step.releases].binary
            values[step.releases] = 1 if binary else values[step.releases] + 1
        positions[number] += 1
        if positions[number] == len(task.statements) and task.loop is not None:
            positions[number] = task.loop
        found[task.name] = tuple(positions), tuple(values)
    return found


def explore(program, start):
    distances, graph, queue = {start: 0}, {}, [start]
    for state in queue:
        graph[state] = moves(program, state)
        for after in graph[state].values():
            if after not in distances:
                distances[after] = distances[state] + 1
                queue.append(after)
    return distances, graph


def stuck_tasks(program, graph):
    able = {state: set(found) for state, found in graph.items()}
    while True:
        more = {s: able[s].union(*(able[t] for t in graph[s].values())) for s in graph}
        if more == able:
            return {state: pending(program, state).keys() - able[state] for state in graph}
        able = more


def replay(program, state, witness):
    for step in witness.steps:
        assert pending(program, state)[step.task][:2] == (step.statement, step.line)
        state = moves(program, state)[step.task]
        assert step.value == dict(zip("ab", state[1], strict=True)).get(step.semaphore)
    return state


def test_random_programs():
    seen = set()
    for seed in range(60):
        text = random_text(random.Random(seed))
        program, result = program_of(text), check(Budget(), text)
        start = (0,) * len(program.tasks), tuple(each.value for each in program.semaphores)
        distances, graph = explore(program, start)
        inside = {s: {t for t, step in pending(program, s).items() if step.sections} for s in graph}
        assert result.states == len(graph)
        for verdict, witness, culprits, least in (
            (result.deadlock, result.deadlock_witness, stuck_tasks(program, graph), 1),
            (result.overlap, result.overlap_witness, inside, 2),
        ):
            faulty = [distances[state] for state in graph if len(culprits[state]) >= least]
            assert verdict == ("yes" if faulty else "no")
            if faulty:
                end = replay(program, start, witness)
                assert {each.task for each in witness.culprits} == culprits[end]
                assert len(culprits[end]) >= least
                assert witness.length == min(faulty)
        seen.add((result.deadlock, result.overlap))
    assert len(seen) == 4
