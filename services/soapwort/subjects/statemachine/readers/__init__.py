"""The state machines in an Umple file. docs/state-machines.md gives the notation."""
