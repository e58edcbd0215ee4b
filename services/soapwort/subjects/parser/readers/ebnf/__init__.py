"""Reading EBNF, in the styles of ISO, Wirth, the W3C and course slides."""
