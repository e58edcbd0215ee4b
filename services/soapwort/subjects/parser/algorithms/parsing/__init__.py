"""LL and LR parsing, with each method's table apart from its driver."""
