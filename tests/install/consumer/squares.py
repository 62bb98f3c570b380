from math import isqrt
from pathlib import Path

import nimber


def squares(n):
    for k in range(1, isqrt(n) + 1):
        yield n - k * k


answer = nimber.solve(squares, 1000)
assert nimber.check("bash:3", losing="n % 4 == 0").status == "proved"
print(answer.winner, answer.move.to.state, Path(nimber.__file__).with_name("py.typed").exists())
