import sys
import tempfile
import unittest
from pathlib import Path

import nimber

LAYOUT = nimber.Layout(input="T T*(n a[n])", print="Case {case}: {winner}", words=("Yes", "No"))
SOLUTION = """
import functools, operator, sys
tokens = map(int, sys.stdin.read().split())
for case in range(next(tokens)):
    heaps = [next(tokens) % int(sys.argv[1]) for _ in range(next(tokens))]
    print(f"Case {case + 1}:", "Yes" if functools.reduce(operator.xor, heaps) else "No")
"""


class Judges(unittest.TestCase):
    def test_a_file_is_answered(self):
        self.assertEqual(nimber.answers("nim", "2\n2 7 7\n1 5\n", LAYOUT), "Case 1: No\nCase 2: Yes\n")
        self.assertEqual(nimber.answers(None, "23 2", nimber.Layout(each="bash:$2 $1")), "first\n")
        with self.assertRaisesRegex(nimber.InputError, "case 2"):
            nimber.answers("nim", "2\n2 7 7\n3 5\n", LAYOUT)

    def test_tests_are_written_with_their_answers(self):
        with tempfile.TemporaryDirectory() as name:
            out = Path(name) / "tests"
            nimber.write_tests("nim", range(1, 10**18), out=out, layout=LAYOUT, files=3, heaps=range(1, 50))
            self.assertEqual(len(list(out.iterdir())), 6)
            self.assertEqual(
                nimber.answers("nim", (out / "03.in").read_text(), LAYOUT), (out / "03.ans").read_text()
            )

    def test_stress_tells_a_wrong_program_from_a_right_one(self):
        for modulus, status, fault in ((2**64, "passed", None), (2**32, "failed", "wrong")):
            command = [sys.executable, "-S", "-c", SOLUTION, str(modulus)]
            result = nimber.stress(
                "nim", range(1, 10**18), command=command, layout=LAYOUT, heaps=range(1, 9), files=3
            )
            self.assertEqual((result.status, result.fault), (status, fault))

    def test_a_list_rule_and_its_law(self):
        text = "state a{}; move rest, [x-1 for x in s] for s{} from a if s"
        self.assertEqual(nimber.solve(nimber.rule(text), [5, 3, 5]).move.to.state, (2, 4, 4))
        law = nimber.discover("nim", heaps="any")
        self.assertEqual((law.status, law.losing), ("proved", "xor(a) == 0"))
        with self.assertRaises(nimber.Refuted) as caught:
            nimber.solve(nimber.rule(text + "; law losing sum(a) % 2 == 0"), [10**18, 4], guess=True)
        self.assertIn("rule 1 1", str(caught.exception))
