import doctest
import pickle
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from operator import xor
from pathlib import Path

import nimber
import numpy

ROOT = Path(__file__).resolve().parents[2]


class Solving(unittest.TestCase):
    def test_the_manual_is_true(self):
        for page in ("README.md", "docs/python.md"):
            text = (ROOT / page).read_text().replace("```", "")
            result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
            self.assertEqual(result.failed, 0)
            self.assertGreater(result.attempted, 0)
        self.assertEqual(doctest.testmod(nimber).failed, 0)

    def test_every_way_to_give_a_position(self):
        ways = [("nim 3 4 5",), ("nim", 3, 4, 5), ("nim", [3, 4, 5]), ("nim", numpy.arange(3, 6))]
        ways += [("尼姆", iter((3, 4, 5))), (nimber.Position("nim 3 4 5"),), ("nim 3", 4, "5")]
        for way in ways:
            answer = nimber.solve(*way)
            self.assertEqual((answer.winner, answer.grundy, answer.basis), ("first", 2, "theorem"))
            self.assertEqual((answer.move.heap, answer.move.take, answer.move.to.state), (1, 2, (1, 4, 5)))
        self.assertEqual(nimber.solve("nim", []).winner, "second")
        self.assertEqual(str(nimber.Position("bash", 15, m=3)), "bash:3 15")

    def test_every_game_plays_its_example(self):
        nimber.configure(files=True)
        self.addCleanup(nimber.configure)
        for game in nimber.games():
            example = game["example"].replace("examples/", f"{ROOT}/examples/")
            answer = nimber.solve(example)
            after = answer.position.play(answer.reply)
            self.assertEqual(after, answer.reply.to)
            self.assertEqual(nimber.Position(str(after)), after)
            if answer.winner == "first":
                self.assertEqual(nimber.solve(after).winner, "second", example)

    def test_chinese_sheets_and_working(self):
        nimber.configure(lang="zh")
        self.addCleanup(nimber.configure)
        self.assertEqual(nimber.solve("nim 3 4 5").move.text, "从第 1 堆取 2 个")
        self.assertRaisesRegex(nimber.InputError, "不能为负", nimber.solve, "nim", -1)
        sheet = nimber.sheet("nim", 9, 9, 9, size=4)
        self.assertEqual([problem.winner for problem in sheet.problems].count("second"), 2)
        self.assertIn("答案与解析", sheet.text)
        self.assertEqual(nimber.solve("fibonacci 17").working["parts"][0]["groups"], [["13", "3", "1"]])

    def test_misere_theory(self):
        kayles = nimber.quotient("kayles")
        self.assertEqual((kayles.status, kayles.order, len(kayles.losing_elements)), ("proved", 40, 9))
        self.assertEqual(nimber.quotient("0.07", upto=24).order, 24)
        genus = nimber.solve("grundy 13").genus
        self.assertEqual((genus.text, genus.misere_grundy, genus.tame), ("3^1,4,3,1", 1, False))

    def test_integers_of_any_size(self):
        limit = sys.get_int_max_str_digits()
        for heaps in ([2**64, 2**63, 1], [10**600, 10**599 - 1], [10**4300 + 7, 3**20000, 7**100000]):
            answer = nimber.solve("nim", heaps)
            self.assertTrue(answer.position.state == tuple(heaps))
            self.assertTrue(answer.grundy == reduce(xor, heaps))
            self.assertTrue(reduce(xor, answer.move.to.state) == 0)
            self.assertTrue(answer.move.take == sum(heaps) - sum(answer.move.to.state))
        self.assertEqual(sys.get_int_max_str_digits(), limit)

    def test_moves(self):
        answer = nimber.solve("wythoff 2 2")
        self.assertEqual({move.to.state for move in answer.moves()}, {(0, 0), (1, 2), (2, 1)})
        self.assertEqual(answer.move_count, 3)
        lost = nimber.solve("nim 1 1 1", misere=True)
        self.assertEqual((lost.winner, lost.move, lost.grundy, lost.reply.take), ("second", None, None, 1))
        self.assertIsNone(nimber.solve("nim 0").reply)
        pairs = zip(nimber.Position("nim 10^30").moves(), nimber.Position("bash:2 9").moves())
        self.assertEqual([(a.take, nimber.solve(b.to).grundy) for a, b in pairs], [(1, 2), (2, 1)])

    def test_errors(self):
        for bad in (("nimm 3",), ("nim", 5, -3), ("nim 3\0 4",), ("nim", 1 << 4_000_000), ("3 4",), ("",)):
            self.assertRaises(nimber.InputError, nimber.solve, *bad)
        for bad in (("nim", 2.5), (b"nim 3",), (None,), (nimber.Position("nim 3"), 4)):
            self.assertRaises(TypeError, nimber.solve, *bad)
        self.assertRaisesRegex(ValueError, "time", nimber.solve, "nim 3", time=0)
        self.assertRaisesRegex(OSError, "absent.txt", nimber.solve, "graph", Path("absent.txt"), "a")
        self.assertRaisesRegex(ValueError, "only 3", nimber.Position("nim 3").play, "4 from 1")
        self.assertRaisesRegex(TypeError, "winner", bool, nimber.solve("nim 0"))
        self.assertRaisesRegex(ValueError, "write 12345", nimber.solve, "nim 12,345")

    def test_unknown_is_never_a_winner(self):
        with self.assertRaises(nimber.Unknown) as caught:
            nimber.solve("cram 9x9", time=0.05)
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).reason, "time")
        answer = nimber.solve("cram 100x101")
        self.assertEqual(answer.winner, "first")
        self.assertRaises(nimber.Unknown, lambda: answer.grundy)

    def test_limits(self):
        self.addCleanup(nimber.configure)
        self.assertRaises(nimber.InputError, nimber.configure, memory="lots")
        nimber.configure(memory="1M", threads=1)
        with self.assertRaises(nimber.Unknown) as caught:
            nimber.table("nim", range(10**6))
        self.assertEqual(caught.exception.reason, "memory")

    def test_threads_and_pickles(self):
        with ThreadPoolExecutor(4) as pool:
            answers = list(pool.map(lambda n: nimber.solve("kayles", n), range(200)))
        self.assertEqual(
            [a.grundy for a in pickle.loads(pickle.dumps(answers))], list(nimber.table("kayles 0..199"))
        )


class Tables(unittest.TestCase):
    def test_numpy_shares_the_memory(self):
        table = nimber.table("nim", range(3, 70), range(50))
        array = numpy.asarray(table)
        self.assertTrue((array == numpy.bitwise_xor.outer(numpy.arange(3, 70), numpy.arange(50))).all())
        array[2, 1] = 99
        self.assertEqual((table[2, 1], array.dtype), (99, numpy.int64))

    def test_shapes_and_marks(self):
        self.assertEqual(nimber.table("nim", 5, range(3)).tolist(), [5, 4, 7])
        self.assertEqual(nimber.table("bash:2", range(10**40, 10**40 + 3)).tolist(), [1, 2, 0])
        self.assertEqual(nimber.table("nim", range(3), misere=True).tolist(), [nimber.WIN, 0, nimber.WIN])
        stuck = nimber.rule("loopy; state n; require n != 1; move n if n == 2")
        self.assertEqual(nimber.table(stuck, range(3)).tolist(), [0, nimber.ABSENT, nimber.DRAW])
        for bad in (range(0), range(0, 9, 2), range(-1, 3)):
            self.assertRaises(nimber.InputError, nimber.table, "nim", bad)
        self.assertRaises(nimber.Unknown, nimber.table, "nim", range(10**18))

    def test_periods_and_checkpoints(self):
        with tempfile.TemporaryDirectory() as folder:
            saved = Path(folder, "saved")
            self.assertRaises(nimber.Unknown, nimber.period, "0.45", upto=600, checkpoint=saved)
            self.assertEqual(nimber.period("0.45", checkpoint=saved), nimber.Period(498, 20, 0))
            self.assertRaisesRegex(nimber.InputError, "0.45", nimber.period, "0.77", checkpoint=saved)
        self.assertEqual(nimber.period("0.77").period, 12)

    def test_samples(self):
        pairs = nimber.sample("wythoff", range(1, 10**30), range(1, 10**30), size=10)
        self.assertEqual([nimber.solve("wythoff", pair).winner for pair in pairs].count("second"), 5)


class Laws(unittest.TestCase):
    def test_discover(self):
        with tempfile.TemporaryDirectory() as folder:
            law = nimber.discover("bash:3", misere=True, certificate=Path(folder, "proof"))
            self.assertIn("(check-sat)", Path(folder, "proof").read_text())
        self.assertEqual((law.status, law.variables), ("proved", ("n",)))
        code = {}
        exec(law.python, code)
        self.assertEqual([n for n in range(9) if code["losing"](n)], [1, 5])
        self.assertEqual(nimber.discover("subtract:squares", time=2).status, "none")

    def test_check(self):
        verdict = nimber.check("bash:3", grundy="n % 5")
        self.assertEqual((verdict.status, verdict.counterexample.state, verdict.grundy), ("refuted", (4,), 0))
        self.assertRaises(TypeError, bool, verdict)
        self.assertRaises(TypeError, nimber.check, "bash:3")
        self.assertRaises(nimber.InputError, nimber.check, "bash:3", losing="n ^ 2")
