/* The rules of examples/json.lex. It prints the number of tokens on its standard input. */
%option noyywrap nounput noinput
digits  [0-9]+
hex     [0-9a-fA-F]
%%
\"([^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u{hex}{4})*\"    return 1;
-?(0|[1-9][0-9]*)(\.{digits})?([eE][+-]?{digits})?  return 2;
true|false|null                                     return 3;
[][{}:,]                                            return 4;
[ \t\r\n]+                                          ;
%%
int main(void) {
    int count = 0;
    while (yylex()) count++;
    printf("%d\n", count);
}
