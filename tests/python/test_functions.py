import functools
import gc
import io
import signal
import subprocess
import sys
import time
import types
import unittest
import weakref

import nimber


def kayles(n):
    for take in (1, 2):
        for left in range(n - take + 1):
            yield left, n - take - left


def wythoff(a, b):
    yield from ((a - k, b) for k in range(1, a + 1))
    yield from ((a, b - k) for k in range(1, b + 1))
    yield from ((a - k, b - k) for k in range(1, min(a, b) + 1))


def flips(row):
    return [row[:i] + "--" + row[i + 2 :] for i in range(len(row) - 1) if row[i : i + 2] == "++"]


@functools.cache
def cached_takes(n):
    yield from range(n)


class Functions(unittest.TestCase):
    def test_against_the_built_in_games(self):
        for own, name, ranges in (
            (nimber.game(kayles, splits=True), "kayles", [range(16)]),
            (wythoff, "wythoff", [range(15), range(15)]),
        ):
            for misere in (False, True):
                self.assertEqual(
                    nimber.table(own, *ranges, misere=misere), nimber.table(name, *ranges, misere=misere)
                )

    def test_any_state(self):
        game = nimber.game(flips, any_state=True)
        values = [nimber.solve(game, "+" * n).grundy for n in range(13)]
        self.assertEqual(values, nimber.table("dawson-kayles", range(13)).tolist())
        self.assertEqual(nimber.solve(game, "++++").move.to.state, ("+--+",))
        self.assertRaises(nimber.InputError, nimber.table, game, range(3))
        self.assertRaisesRegex(nimber.InputError, "any_state", nimber.solve, flips, "++")

        @nimber.game(any_state=True, splits=True)
        def halves(n, name):
            if n > 1:
                yield [(n // 2, name), (n // 2, name)]

        self.assertEqual(nimber.solve(halves, 10**40, "x").move.to.state, (5 * 10**39, "x") * 2)

    def test_deep_play_and_draws(self):
        self.assertEqual(nimber.solve(lambda n: [n - 1] if n else [], 200_001).winner, "first")
        self.assertEqual(nimber.solve(nimber.game(lambda n: [(n + 1) % 5], loopy=True), 2).winner, "draw")
        self.assertRaisesRegex(nimber.InputError, "loopy=True", nimber.solve, lambda n: [n], 2)

    def test_games_of_one_name_stay_apart(self):
        def takes(*amounts):
            return nimber.game(lambda n: [n - k for k in amounts if k <= n])

        one, two = takes(1), takes(1, 2)
        answer = nimber.solve("nim 4" + one(5) + two(5) + one(2))
        self.assertEqual((answer.grundy, answer.move.to.state), (7, (3, 5, 5, 2)))
        self.assertEqual(nimber.solve(answer.move.to + two(1)).grundy, 1)
        self.assertRaises(nimber.InputError, nimber.solve, str(one(5)))

    def test_a_function_may_read_changing_data(self):
        def takes(n):
            return [n - k for k in amounts if k <= n]

        amounts = [1]
        games = takes, nimber.game(takes), nimber.game(takes, cache=True)
        self.assertEqual([nimber.solve(game, 5).grundy for game in games], [1, 1, 1])
        position, earlier = games[1](5), [nimber.solve(game, 5) for game in games[:2]]
        amounts.append(2)
        self.assertEqual([nimber.solve(game, 5).grundy for game in games[:2]], [2, 2])
        self.assertEqual(nimber.solve(position).grundy, 2)
        for answer in earlier:
            self.assertRaisesRegex(nimber.InputError, "changed", getattr, answer, "move")
        nimber.clear_caches()
        self.assertEqual(nimber.solve(games[2], 5).grundy, 2)

    def test_values_are_kept_where_asked(self):
        calls = []
        game = nimber.game(lambda n: calls.append(n) or [n - 1] * (n > 0), cache=True)
        nimber.solve(game, 500)
        calls.clear()
        self.assertEqual(nimber.solve(game, 501).winner, "first")
        self.assertLess(len(calls), 10)

    def test_a_stored_iterator_is_refused_even_once_spent(self):
        takes = map(int, ["1", "2", "3"])
        holder, rows, hidden = types.SimpleNamespace(takes=takes), [takes], {"takes": iter([1, 2])}.get
        functions = (
            lambda n: [n - k for k in takes if k <= n],
            lambda n: [n - k for k in holder.takes if k <= n],
            lambda n: [n - k for k in rows[0] if k <= n],
        )
        for left in ([1, 2, 3], []):
            for function in functions:
                self.assertRaisesRegex(nimber.InputError, "iterator", nimber.table, function, range(8))
                self.assertRaisesRegex(nimber.InputError, "iterator", nimber.solve, function, 7)
            self.assertEqual(list(takes), left)
        with self.assertRaisesRegex(nimber.InputError, "iterator"):
            nimber.table(lambda n: [n - k for k in hidden("takes") if k <= n], range(8))

    def test_an_iterator_is_found_wherever_it_is_kept(self):
        class Slots:
            __slots__ = ("takes",)

        class Properties:
            takes = property(lambda _: slots.takes)

        slots, properties = Slots(), Properties()
        slots.takes = iter([1, 2])
        lines = io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"1\n2\n")))
        cached = functools.cache(lambda: map(int, "12"))
        list(cached())
        for takes in (lambda: slots.takes, lambda: properties.takes, lambda: map(int, lines), cached):
            with self.assertRaisesRegex(nimber.InputError, "is an iterator"):
                nimber.table(lambda n, takes=takes: [n - k for k in takes() if k <= n], range(8))

    def test_a_game_and_its_caches_are_freed_at_once(self):
        gc.disable()
        self.addCleanup(gc.enable)
        game = nimber.game(wythoff, cache=True)
        self.assertEqual(nimber.solve(game, 3, 5).winner, "second")
        context = weakref.ref(game._pool.idle[0])
        del game
        self.assertIsNone(context())

    def test_a_function_may_call_nimber(self):
        def copy(*heaps):
            return [move.to.state for move in nimber.Position("moore:2", heaps).moves()]

        self.assertEqual(nimber.solve(copy, 1, 2, 3).grundy, nimber.solve("moore:2 1 2 3").grundy)

    def test_an_exception_passes_through_and_spoils_nothing(self):
        @nimber.game
        def fragile(n):
            yield from range(n - 1, max(n - 3, -1), -1)
            if n == 4 and broken:
                raise KeyError(n)

        broken = True
        self.assertRaises(KeyError, nimber.table, fragile, range(9))
        broken = False
        self.assertEqual(nimber.table(fragile, range(9)).tolist(), [0, 1, 2] * 3)

    def test_faulty_options(self):
        for option, cause in (
            (-1, "0 or more"),
            (2**64, "below"),
            (0.5, "whole"),
            (None, "whole"),
            ((0, 0), "splits"),
        ):
            self.assertRaisesRegex(
                nimber.InputError, rf"\(7\) yields .*{cause}", nimber.solve, lambda n, o=option: [o], 7
            )
        self.assertRaisesRegex(nimber.InputError, "tuple of 2", nimber.solve, lambda a, b: [0], 1, 1)
        self.assertRaisesRegex(nimber.InputError, "2 values", nimber.solve, wythoff, 1)
        self.assertRaisesRegex(TypeError, "None", nimber.solve, lambda n: None, 1)
        self.assertRaisesRegex(nimber.InputError, "line 1", nimber.rule, "state n; move m")

    def test_a_spent_iterator_is_never_read_as_no_moves(self):
        def takes(n):
            yield from (n - k for k in (1, 2) if k <= n)

        for make in (takes, lambda n: iter(list(takes(n)))):
            cached = functools.cache(make)
            for _ in range(2):
                self.assertRaisesRegex(nimber.InputError, "cache", nimber.solve, cached, 3)
        kept = {}
        by_hand = nimber.game(lambda n: list(kept.setdefault(n, takes(n))))
        self.assertRaisesRegex(nimber.InputError, "same options", nimber.solve, by_hand, 3)
        self.assertEqual(nimber.solve(functools.cache(lambda n: list(takes(n))), 3).winner, "second")

    def test_a_cached_generator_is_refused_even_once_spent(self):
        def helper(n):
            return [option for _ in "1" for option in cached_takes(n)]

        class Rules:
            takes = staticmethod(cached_takes)

            def options(self, n):
                return list(self.takes(n))

        self.assertEqual((helper(1), helper(1)), ([0], []))
        for function in (
            helper,
            lambda n: helper(n),
            lambda n, takes=cached_takes: list(takes(n)),
            functools.partial(lambda takes, n: list(takes(n)), cached_takes),
            functools.cache(helper),
            Rules().options,
        ):
            self.assertRaisesRegex(nimber.InputError, "cached_takes .*cache", nimber.solve, function, 1)

    def test_a_function_needs_no_signature(self):
        self.assertEqual(nimber.solve(nimber.game(width=1)(range), 7).grundy, 7)
        self.assertEqual(nimber.solve(range, 7).grundy, 7)

    def test_optional_arguments_are_not_taken_for_heaps(self):
        def takes(n, most=3):
            return range(max(n - most, 0), n)

        self.assertRaisesRegex(nimber.InputError, "most.*partial", nimber.solve, takes, 5, 5)
        self.assertRaisesRegex(nimber.InputError, "most.*partial", nimber.table, takes, range(9), 5)
        self.assertEqual(nimber.solve(functools.partial(takes, most=5), 5).grundy, 5)
        self.assertEqual(nimber.solve(takes, [5, 6]).grundy, 3)

    def test_formulas_use_the_arguments_names(self):
        def lopsided(b, a):
            return [(b - 1, a)] if b else []

        self.assertEqual(nimber.check(lopsided, losing="b % 2 == 0", time=1).status, "checked")
        self.assertEqual(nimber.check(lopsided, losing="a % 2 == 0").status, "refuted")
        self.assertEqual(nimber.check(lambda state: [], losing="n == 0").counterexample.state, (1,))

    def test_any_state_prints_as_itself(self):
        move = nimber.solve(nimber.game(lambda n: [n - 1] if n else [], any_state=True), 5).move
        self.assertEqual((move.text, repr(move.to)), ("go to lambda(4)", "<Position lambda(4)>"))

    def test_laws_are_checked_but_not_proved(self):
        def takes(n):
            return [n - k for k in (1, 2) if k <= n]

        law = nimber.discover(takes, time=4)
        self.assertEqual((law.status, law.losing), ("checked", "n % 3 == 0"))
        self.assertEqual(nimber.check(takes, losing="n % 2 == 0").counterexample.state, (2,))


class Signals(unittest.TestCase):
    def test_ctrl_c(self):
        for work in (
            "nimber.solve('cram 9x9', time=None)",
            "nimber.period('0.6')",
            "nimber.solve('0.07 200', misere=True, time=None)",
            "nimber.solve(lambda n: [n + 1], 0, time=None)",
            "nimber.solve(lambda n: [time.sleep(999)], 0)",
            "nimber.check(nimber.rule('state a b c; move 0, 0, 0 if a*b > 0 and a**3 + b**3 == c**3'),"
            " losing='1', time=9999)",
        ):
            program = (
                "import nimber, signal, time\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
                f"try:\n print(flush=True)\n {work}\n"
                "except KeyboardInterrupt:\n print(nimber.solve('kayles 9').grundy)"
            )
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
            with self.subTest(work), subprocess.Popen([sys.executable, "-c", program], **pipes) as child:
                try:
                    child.stdout.readline()
                    time.sleep(0.5)
                    child.send_signal(signal.SIGINT)
                    self.assertEqual(child.communicate(timeout=30)[0], "4\n")
                finally:
                    child.kill()

    def test_a_signal_at_any_moment_never_changes_an_answer(self):
        def ring(*_):
            raise TimeoutError

        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, ring))
        game, hook = nimber.game(lambda n: [n - k for k in (1, 2) if k <= n]), sys.unraisablehook
        for step in range(1, 200):
            nimber.clear_caches()
            with self.assertRaises(TimeoutError):
                signal.setitimer(signal.ITIMER_REAL, 0.001 + step / 1e5)
                nimber.table(game, range(10**7))
            self.assertEqual(nimber.table(game, range(900)).tolist(), [0, 1, 2] * 300)
        self.assertIs(sys.unraisablehook, hook)
