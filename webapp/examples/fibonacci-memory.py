known = [None] * 8


def fib(n):
    if known[n] is None:
        known[n] = n if n < 2 else fib(n - 1) + fib(n - 2)
    return known[n]


print(fib(7))
