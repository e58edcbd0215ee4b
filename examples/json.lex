# JSON's tokens. The longest match wins, then the first rule.
define digits  [0-9]+
define hex     [0-9a-fA-F]

STRING  "([^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u{hex}{4})*"
NUMBER  -?(0|[1-9][0-9]*)(\.{digits})?([eE][+-]?{digits})?
WORD    true|false|null
SIGN    [][{}:,]
skip BLANK \s+
