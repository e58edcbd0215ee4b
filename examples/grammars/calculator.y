/* An ambiguous grammar, settled by precedence. After an error it goes on at the next semicolon. */
%{
#include <math.h>
#include <stdio.h>
%}
%define api.value.type {double}
%token NUMBER "number"
%nonassoc '<'
%left '+' '-'
%left '*' '/'
%precedence NEGATION
%right '^'
%%
lines: %empty
     | lines expr ';'               { printf("%g\n", $expr); }
     | lines error ';'              { yyerrok; }
     ;
expr : "number"
     | expr[a] '<' expr[b]          { $$ = $a < $b; }
     | expr '+' expr                { $$ = $1 + $3; }
     | expr '-' expr                { $$ = $1 - $3; }
     | expr '*' expr                { $$ = $1 * $3; }
     | expr '/' expr                { $$ = $1 / $3; }
     | expr '^' expr                { $$ = pow($1, $3); }
     | '-' expr %prec NEGATION      { $$ = -$2; }
     | '(' expr ')'                 { $$ = $2; }
     ;
