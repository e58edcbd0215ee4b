"""UML state machines: their model, their run-to-completion semantics and their checks."""
