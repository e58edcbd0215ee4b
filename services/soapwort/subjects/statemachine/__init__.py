"""UML state machines, written in Umple."""
