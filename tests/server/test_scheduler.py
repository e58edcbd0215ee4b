"""The scheduler on a simulated machine, which has a core for each call that may run."""

import math
import random

import pytest

from soapwort.server.scheduler import LONG_SECONDS, Call, Scheduler, State
from soapwort.server.settings import Settings

pytestmark = pytest.mark.slow

SLICE = 0.02
ENDLESS = 4.0


class Job:
    def __init__(self, caller, operation, needs, megabytes, arrived):
        self.call = Call(caller, operation)
        self.needs, self.megabytes, self.arrived = needs, megabytes, arrived
        self.done = self.lost = 0.0
        self.took, self.busy = None, False


class Machine:
    def __init__(self, **settings):
        self.now, self.jobs = 0.0, []
        self.settings = Settings(**{"workers": 2} | settings)
        self.scheduler = Scheduler(self.settings, lambda: self.now)

    def send(self, caller, needs, operation="Run", megabytes=32):
        job = Job(caller, operation, needs, megabytes, self.now)
        self.jobs.append(job)
        self.scheduler.join(job.call)
        return job

    def run(self, seconds):
        for _ in range(round(seconds / SLICE)):
            self.step()

    def finish(self, *jobs):
        while any(job.took is None for job in jobs):
            assert self.now < 1000
            self.step()

    def step(self):
        running = [job for job in self.jobs if job.call.state is State.RUNNING]
        self.now += SLICE
        for job in running:
            used = min(SLICE, job.needs - job.done)
            job.done += used
            if math.isclose(job.done, job.needs):
                self.end(job, used)
            else:
                self.scheduler.end_slice(job.call, used, job.megabytes)
        for job in [job for job in self.jobs if job.call.state is not State.RUNNING]:
            job.busy = (
                job.call.state is State.REFUSED or self.scheduler.patience_left(job.call) <= 0
            )
            if job.busy or not job.call.megabytes:
                job.lost, job.done = job.lost + job.done, 0.0
            if job.busy:
                self.end(job, 0)
        self.check()

    def end(self, job, used):
        job.took = self.now - job.arrived
        self.jobs.remove(job)
        self.scheduler.leave(job.call, used)

    def check(self):
        calls, settings = [job.call for job in self.jobs], self.settings
        running = [call for call in calls if call.state is State.RUNNING]
        unplaced = [call for call in calls if call.state is State.WAITING and not call.placed]
        assert len(running) <= settings.workers + 1
        assert sum(not call.is_short for call in running) <= settings.workers
        assert sum(call.placed for call in calls) <= settings.places
        assert sum(call.megabytes for call in unplaced) <= settings.memory_mb
        assert sum(not call.megabytes for call in unplaced) <= settings.queue
        assert running or not calls


@pytest.mark.parametrize("workers", [1, 2, 8])
@pytest.mark.parametrize("after", [0, 1, 20])
def test_a_script_does_not_hold_up_another_caller(workers, after):
    machine = Machine(workers=workers)
    for _ in range(200):
        machine.send("script", ENDLESS)
    machine.run(after)
    short, half, long = (machine.send("student", needs) for needs in (0.01, 0.5, 5))
    machine.finish(short, half, long)
    assert not any(job.busy for job in (short, half, long))
    assert short.took < 3 * SLICE
    assert half.took < 5 * 0.5
    assert long.took < 3 * 5
    assert long.lost == 0


@pytest.mark.parametrize("workers", [1, 2, 8])
@pytest.mark.parametrize("operations", ["X", "XY", "XYZ"])
def test_a_script_leaves_a_place_for_another_caller_whatever_it_calls(workers, operations):
    for operation in operations:
        machine = Machine(workers=workers)
        for each in operations * 10:
            machine.send("script", 24, each)
        machine.run(25)
        long = machine.send("student", 2, operation)
        machine.finish(long)
        assert (long.busy, long.took < 5 * 2) == (False, True)


def test_one_caller_may_use_every_worker():
    machine = Machine(workers=8)
    jobs = [machine.send("teacher", 5, "Grade") for _ in range(8)]
    machine.finish(*jobs)
    assert max(job.took for job in jobs) == pytest.approx(5, abs=0.1)


@pytest.mark.parametrize("addresses", [1, 300])
def test_a_class_and_its_teacher_pass_its_endless_programs(addresses):
    machine = Machine()
    needs = [ENDLESS if n % 10 == 0 else 0.5 if n % 100 == 1 else 0.005 for n in range(300)]
    jobs = [machine.send(str(n % addresses), each) for n, each in enumerate(needs)]
    grade = machine.send("0" if addresses == 1 else "teacher", 3, "Grade")
    others = [job for job in jobs if job.needs < ENDLESS]
    machine.finish(grade, *others)
    assert not any(job.busy or job.lost for job in (grade, *others))
    assert grade.took < 3 * 3


def test_a_long_call_is_never_stopped_and_never_starved():
    machine = Machine(workers=1)
    grade = machine.send("lab", 20, "Grade")
    machine.run(11)
    while grade.took is None:
        for needs in (0.001, 0.5, 2):
            machine.send("lab", needs, "Grade")
        machine.run(0.5)
        assert machine.now < 11 + 9 * 6
    assert (grade.busy, grade.lost) == (False, 0)


def test_a_full_queue_turns_away_the_script_and_not_the_larger_class():
    machine = Machine()
    script = [machine.send("script", ENDLESS) for _ in range(200)]
    machine.run(5)
    students = [machine.send("class", 0.005) for _ in range(300)]
    machine.finish(*students)
    assert not any(job.busy for job in students)
    assert any(job.busy for job in script)


def test_a_full_queue_of_equals_turns_away_the_newest():
    machine = Machine(workers=1, queue=1)
    jobs = []
    for _ in range(4):
        machine.now += 0.001
        jobs.append(machine.send("lab", 0.01))
    machine.finish(*jobs)
    assert [job.busy for job in jobs] == [False, False, False, True]


def test_calls_that_outgrow_the_memory_all_end():
    machine = Machine()
    jobs = [machine.send("lab", 0.8, megabytes=900) for _ in range(20)]
    machine.finish(*jobs)
    assert not any(job.busy for job in jobs)
    assert 0 < max(job.lost for job in jobs) < 0.8


@pytest.mark.parametrize("seed", range(20))
def test_any_load_stays_in_bounds_and_loses_little_work(seed):
    rng = random.Random(seed)
    machine = Machine(workers=rng.choice([1, 2, 4]), queue=rng.choice([0, 5, 320]))
    jobs = []
    for _ in range(80):
        needs, megabytes = rng.choice([0.004, 0.1, 0.9, 3]), rng.choice([32, 32, 400, 2000])
        jobs.append(machine.send(rng.choice("abc"), needs, rng.choice("XY"), megabytes))
        machine.run(rng.choice([0, 0, 0.1]))
    machine.finish(*jobs)
    assert max(job.lost for job in jobs) < LONG_SECONDS + 2 * SLICE
    assert not any(job.busy and job.call.placed for job in jobs)


def test_callers_who_have_used_next_to_nothing_keep_their_order():
    machine = Machine(workers=1)
    machine.finish(machine.send("student", 0.005))
    jobs = []
    for caller in ("a", "b", "student", "c", "d", "e"):
        machine.now += 0.001
        jobs.append(machine.send(caller, 0.005))
    machine.step()
    assert jobs[2].call.state is State.RUNNING
