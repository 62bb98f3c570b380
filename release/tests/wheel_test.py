"""What is particular to the wheel on Windows: paths, and failures that pass through callbacks."""

import unittest
from pathlib import Path

import nimber


class OnWindows(unittest.TestCase):
    def test_a_large_position_is_solved(self):
        self.assertEqual(nimber.solve("nim", 10**40, 10**40 + 1).grundy, 1)

    def test_a_law_is_proved_from_a_file_with_a_chinese_name(self):
        Path("规则.rule").write_bytes(b"state n\r\nmove n-k for k in 1..3\r\n")
        self.assertEqual(nimber.discover(Path("规则.rule")).losing, "n % 4 == 0")

    def test_a_failure_inside_a_callback_leaves_the_library_sound(self):
        with self.assertRaises(ZeroDivisionError):
            nimber.solve(lambda n: [n - 1 + 0 // (n - 5)] if n else [], 9)
        with self.assertRaisesRegex(ValueError, "repeat"):
            nimber.solve(lambda n: [(n + 1) % 3], 0)
        self.assertEqual(nimber.solve(lambda n: range(max(0, n - 3), n), 9).grundy, 1)


unittest.main()
