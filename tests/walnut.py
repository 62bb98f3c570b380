"""Decides a certificate in Walnut's language, and prints TRUE or FALSE for each claim.

It shares nothing with the prover. It reads the bases, Ostrowski's numerations with one partial quotient
from the second on, and Fraenkel's, for which it makes its own adder.
"""

import functools
import gc
import itertools
import re
import sys


def picker(places):
    return functools.cache(lambda letter: tuple(letter[i] for i in places))


@functools.cache
def valid_letters(system, last):
    """The letters that may follow, each with the tracks on which it has the top digit."""
    letters = itertools.product(*(range(system.q) if full else system.digits for full in last))
    return [(letter, tuple(digit == system.p for digit in letter)) for letter in letters]


class Numeration:
    def __init__(self, p, q, second):
        self.p, self.q, self.second = p, q, second
        self.digits = range(max(p + (q > 0), second))

    def places(self, count):
        places = [1, self.second]
        while len(places) < count:
            places.append(self.p * places[-1] + self.q * places[-2])
        return places


class Automaton:
    """rows[state] maps a tuple of digits, one for each name, to a state. State 0 is the start."""

    def __init__(self, names, start, edges, accepts):
        number, order, rows = {start: 0}, [start], []
        for state in order:
            rows.append({})
            for letter, target in edges(state):
                if target not in number:
                    number[target] = len(order)
                    order.append(target)
                rows[-1][letter] = number[target]
        self.names = names
        self.minimise(rows, [bool(accepts(state)) for state in order])

    def minimise(self, rows, final):
        sources = [set() for _ in rows]
        for state, row in enumerate(rows):
            for target in row.values():
                sources[target].add(state)
        queue = [state for state in range(len(rows)) if final[state]]
        live = set(queue)
        for state in queue:
            queue.extend(sources[state] - live)
            live |= sources[state]
        rows = [{letter: to for letter, to in row.items() if to in live} for row in rows]
        alphabets = {}
        letters = [tuple(sorted(row)) for row in rows]
        targets = [[row[a] for a in own] for row, own in zip(rows, letters)]
        classes, count = [alphabets.setdefault(own, len(alphabets)) for own in zip(final, letters)], 0
        while len(set(classes)) > count:
            count, seen = len(set(classes)), {}
            classes = [
                seen.setdefault((own, *map(classes.__getitem__, row)), len(seen))
                for own, row in zip(classes, targets)
            ]
        members = {own: state for state, own in enumerate(classes)}
        self.rows = [{a: classes[to] for a, to in rows[members[own]].items()} for own in range(len(members))]
        self.final = [final[members[own]] for own in range(len(members))]


class Logic:
    def __init__(self, numeration):
        self.numeration = numeration
        for name in ("weighted", "both", "negation"):  # formulas repeat themselves
            setattr(self, name, functools.cache(getattr(self, name)))

    def may_end(self, last):
        return self.numeration.p < self.numeration.second or not any(last)

    def linear(self, weights, constant, equal):
        """Where the weighted sum is the constant, or at most that."""
        names = tuple(sorted(weights))
        return self.weighted(names, tuple(map(weights.get, names)), constant, equal)

    def weighted(self, names, weights, constant, equal):
        system = self.numeration
        low, high = (sum(w for w in weights if w * sign > 0) for sign in (-1, 1))
        places = system.places(24)
        step_of = functools.cache(lambda letter: sum(w * d for w, d in zip(weights, letter)))
        fates = {}

        def fate(x, y):
            """With any number of digits to come, is the sum surely above the constant, or surely below?"""
            if (x, y) not in fates:
                pairs = list(zip(places, places[1:]))
                above = all(x * u + y * v + low * (u - 1) > constant for u, v in pairs)
                below = all(x * u + y * v + high * (u - 1) < constant for u, v in pairs)
                fates[x, y] = "above" if above else "below" if below else (x, y)
            return fates[x, y]

        def edges(state):
            total, last = state
            for letter, full in valid_letters(system, last):
                after, step = total, step_of(letter)
                if total != "below":
                    x, y = total
                    after = (
                        fate(system.q * y + step, x + system.p * y)
                        if system.q
                        else fate(x * system.p + step, 0)
                    )
                if after != "above" and not (equal and after == "below"):
                    yield letter, (after, full)

        def accepts(state):
            total, last = state
            value = constant if total == "below" else total[0] + total[1] * system.second
            return self.may_end(last) and (value == constant if equal else value <= constant)

        return Automaton(names, ((0, 0), (False,) * len(names)), edges, accepts)

    def both(self, a, b):
        names = sorted({*a.names, *b.names})
        shared = [name for name in names if name in a.names and name in b.names]
        pick = picker([[*a.names, *b.names].index(name) for name in names])
        left, right = (picker([side.names.index(name) for name in shared]) for side in (a, b))
        by_shared = [{} for _ in b.rows]
        for table, row in zip(by_shared, b.rows):
            for letter, to in row.items():
                table.setdefault(right(letter), []).append((letter, to))

        def edges(pair):
            for letter, to in a.rows[pair[0]].items():
                for other, there in by_shared[pair[1]].get(left(letter), ()):
                    yield pick(letter + other), (to, there)

        return Automaton(names, (0, 0), edges, lambda pair: a.final[pair[0]] and b.final[pair[1]])

    def negation(self, a):
        def edges(state):
            for letter, full in valid_letters(self.numeration, state[1]):
                yield letter, (None if state[0] is None else a.rows[state[0]].get(letter), full)

        def accepts(state):
            return self.may_end(state[1]) and (state[0] is None or not a.final[state[0]])

        return Automaton(a.names, (0, (False,) * len(a.names)), edges, accepts)

    def exists(self, dropped, a):
        kept = [i for i, name in enumerate(a.names) if name not in dropped]
        pick = picker(kept)

        def edges(states):
            targets = {}
            for state in states:
                for letter, to in a.rows[state].items():
                    targets.setdefault(pick(letter), set()).add(to)
            return [(letter, frozenset(to)) for letter, to in targets.items()]

        start = frozenset([0])
        while (more := start | dict(edges(start)).get((0,) * len(kept), start)) != start:
            start = more
        return Automaton(
            [a.names[i] for i in kept], start, edges, lambda states: any(a.final[s] for s in states)
        )

    def call(self, a, arguments):
        names = sorted(set(arguments))

        def edges(state):
            for letter, to in a.rows[state].items():
                if len(set(zip(arguments, letter))) == len(names):
                    yield tuple(letter[arguments.index(name)] for name in names), to

        return self.both(
            Automaton(names, 0, edges, lambda state: a.final[state]),
            self.linear(dict.fromkeys(names, 0), 0, True),
        )


class Reader:
    def __init__(self, text, logic, library):
        self.tokens = re.findall(r"\$\w+|E|[a-z]+|\d+|<=|\S", text)[::-1]
        self.logic, self.library = logic, library

    def take(self, token):
        return self.tokens[-1:] == [token] and self.tokens.pop()

    def names(self):
        names = [self.tokens.pop()]
        while self.take(","):
            names.append(self.tokens.pop())
        return names

    def formula(self):
        """A quantifier reaches as far as it can. The prover never mixes & and | without brackets."""
        logic = self.logic
        if self.take("E"):
            return logic.exists(self.names(), self.formula())
        whole = self.factor()
        while self.take("&"):
            whole = logic.both(whole, self.factor())
        if self.tokens[-1:] != ["|"]:
            return whole
        neither = logic.negation(whole)
        while self.take("|"):
            neither = logic.both(neither, logic.negation(self.factor()))
        return logic.negation(neither)

    def factor(self):
        if self.take("~"):
            return self.logic.negation(self.factor())
        called = self.tokens.pop()[1:] if self.tokens[-1][0] == "$" else None
        if not self.take("("):
            return self.atom()
        inner = self.logic.call(self.library[called], self.names()) if called else self.formula()
        assert self.take(")")
        return inner

    def atom(self):
        weights, constant = {}, 0
        for side in (1, -1):
            more = True
            while more:
                token, factor = self.tokens.pop(), 1
                if self.take("*"):
                    token, factor = self.tokens.pop(), int(token)
                if token.isdigit():
                    constant -= side * int(token)
                else:
                    weights[token] = weights.get(token, 0) + side * factor
                more = self.take("+")
            if side == 1:
                relation = self.tokens.pop()
        return self.logic.linear(weights, constant - (relation == "<"), relation == "=")


def read_automaton(block):
    header, *lines = [line[2:].split() for line in block.splitlines() if line[2:].strip()]
    rows, final = {}, {}
    for line in lines:
        if "->" in line:
            rows[next(reversed(rows))][tuple(map(int, line[:-2]))] = int(line[-1])
        else:
            rows[int(line[0])], final[int(line[0])] = {}, line[1] == "1"
    assert rows[0][(0,) * len(header)] == 0, "leading zeros matter"
    return Automaton(list(range(len(header))), 0, lambda state: rows[state].items(), final.get)


def main():
    gc.disable()
    text = sys.stdin.read()
    library = {
        name: read_automaton(block) for name, block in re.findall(r"^#> (\w+)\n((?:#\|.*\n)+)", text, re.M)
    }
    systems = {"fib": Numeration(1, 1, 2), "pell": Numeration(2, 1, 2)}
    for name, second, p in re.findall(r"^ost (\w+) \[0 (\d+)\] \[(\d+)\];", text, re.M):
        systems[name] = Numeration(int(p), 1, int(second))
    for p, q in re.findall(r"^#@ msd_fraenkel(\d)(\d)$", text, re.M):
        systems[f"fraenkel{p}{q}"] = Numeration(int(p), int(q), int(p) + 1)
    for command, name, system, body in re.findall(r'^(def|eval) (\w+) "\?msd_(\w+) (.*)";', text, re.M):
        reader = Reader(body, Logic(systems.get(system) or Numeration(int(system), 0, int(system))), library)
        library[name] = reader.formula()
        assert not reader.tokens
        if command == "eval":
            assert not library[name].names
            print("TRUE" if library[name].final[0] else "FALSE")


main()
