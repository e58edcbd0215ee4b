"""The course's models of systems: Petri nets, state machines, schedules and graphs."""
