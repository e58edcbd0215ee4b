"""Ways to make a short program run on `native` as a long or a large one does."""

from soapwort.subjects.minijaja.algorithms.wasm import engine


def as_a_long_run(monkeypatch):
    monkeypatch.setattr(engine, "_try_quickly", lambda *_: None)


def as_a_large_program(monkeypatch):
    monkeypatch.setattr(engine, "MAX_OPTIMIZED_WEIGHT", 0)


TIERS = {each.__name__: each for each in (as_a_long_run, as_a_large_program)}
