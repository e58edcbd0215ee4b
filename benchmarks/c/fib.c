#include <stdio.h>

int fib(int n) {
    int r = n;
    if (n > 1) r = fib(n - 1) + fib(n - 2);
    return r;
}

int main(void) {
    printf("%d\n", fib(27));
}
