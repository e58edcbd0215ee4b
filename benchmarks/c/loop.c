#include <stdio.h>

int main(void) {
    int s = 1;
    for (int i = 0; i < 3000000; i++) {
        s = s * 31 + i;
        s = s - (s / 1000003) * 1000003;
    }
    printf("%d\n", s);
}
