import unittest

import nimber

FIBONACCI = "state n limit; move n-k, min(2*k, n-k) for k in 1..limit"


class Counting(unittest.TestCase):
    def test_counts_agree_with_solving(self):
        losing = [
            (a, b) for a in range(70) for b in range(70) if nimber.solve("wythoff", a, b).winner == "second"
        ]
        counts = nimber.count("wythoff", range(70), range(70), sum="losing ? a - 2*b : 0")
        self.assertEqual((counts.count, counts.losing_count), (4900, len(losing)))
        self.assertEqual(counts.sum, sum(a - 2 * b for a, b in losing))

    def test_settings(self):
        counts = nimber.count("subtract:squares", range(30), heaps=3, unordered=True, mod=1000)
        self.assertEqual((counts.losing_count, counts.sum), (160, None))
        top = 10**400
        self.assertEqual(
            nimber.count("nim", range(top + 1), where="n > 1", sum="-n").sum, 1 - top * (top + 1) // 2
        )
        with self.assertRaises(nimber.InputError):
            nimber.count("nim", range(5), where="")

    def test_a_law_may_be_an_automaton(self):
        law = nimber.discover(nimber.rule(FIBONACCI))
        self.assertEqual((law.status, law.losing), ("proved", None))
        self.assertEqual(law.automaton, nimber.Automaton("Zeckendorf 1,2,3,5", 5))
        self.assertIn("digraph", law.dot)
        self.assertEqual(nimber.check("nim", heaps=3, losing="a xor b xor c == 0").automaton.states, 2)
