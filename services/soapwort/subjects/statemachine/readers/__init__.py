"""The state machines in an Umple file. docs/subjects/statemachine.md gives the notation."""
