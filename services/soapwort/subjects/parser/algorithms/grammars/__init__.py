"""The model of a grammar, FIRST and FOLLOW, and the sentences that it derives."""
