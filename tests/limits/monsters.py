"""Parts for building inputs that are deep, long, or small with an enormous answer."""

HUGE = 999_999_999


def each(n, template, between="\n"):
    """`i` counts from 0, and `j` is the next."""
    return between.join(template.format(i=i, j=i + 1) for i in range(n))


def nested(n, opening, middle, closing):
    return opening * n + middle + closing * n


def clique(n, template):
    return "\n".join(template.format(i=i, j=j) for i in range(n) for j in range(n))


def letters(n):
    return [chr(0x20000 + i) for i in range(min(n, 40_000))]
