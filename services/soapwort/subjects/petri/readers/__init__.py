"""Reading a net, as plain text or as PNML."""
