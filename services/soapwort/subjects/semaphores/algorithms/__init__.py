"""Tasks that wait on semaphores and release them, checked as a Petri net."""
