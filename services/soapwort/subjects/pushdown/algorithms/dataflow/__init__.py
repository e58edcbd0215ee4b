"""The object-attribute automaton: functional units that exchange millicommands over a bus."""
