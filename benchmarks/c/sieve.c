#include <stdio.h>

enum { n = 100000 };
int prime[100001];

int main(void) {
    int count = 0;
    for (int i = 0; i <= n; i++) prime[i] = 1;
    for (int i = 2; i <= n; i++) {
        if (prime[i] == 1) {
            count++;
            for (int j = i + i; j <= n; j += i) prime[j] = 0;
        }
    }
    printf("%d\n", count);
}
