import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import nimber


class Files(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(nimber.configure)
        self.folder = Path(folder.name)

    def write(self, name, text, encoding="utf-8"):
        (self.folder / name).write_text(text, encoding=encoding)
        return self.folder / name

    def test_text_names_no_file_until_allowed(self):
        secret = self.write("secret.txt", "token b\n")
        self.assertEqual(nimber.solve("graph", secret, "token").winner, "first")
        with self.assertRaisesRegex(nimber.InputError, "files=True"):
            nimber.solve(f"graph:{secret} token")
        with self.assertRaisesRegex(nimber.InputError, "files=True"):
            nimber.solve(self.write("a.rule", "state n; move n-1"), f"1 + graph:{secret} token")
        nimber.configure(files=True)
        self.assertEqual(nimber.solve(f"graph:{secret} token").winner, "first")

    def test_a_path_is_exact_and_stays_with_its_position(self):
        self.write("图(2).txt", "a b\n")
        graph = self.write("图（2）.txt", "a b\nb c\n")
        rule = self.write("我的：a, b.rule", "param k; state n; move n-k")
        total = (
            nimber.Position("graph", graph, "a")
            + nimber.Position(rule, 4, k=2)
            + nimber.Position(rule, 1, k=1)
        )
        self.assertEqual(nimber.solve(nimber.solve(total).move.to).winner, "second")
        self.assertEqual(nimber.solve("graph", graph, "a").winner, "second")
        numbered = self.write("numbered", "1 2\n2 3\n")
        self.assertEqual(nimber.table("graph", numbered, range(1, 4)).tolist(), [0, 1, 0])

    def test_a_vertex_is_one_argument(self):
        graph = self.write("cities.csv", "New York,Boston\nNew,x\nYork,empty\n")
        self.assertEqual(nimber.solve("graph", graph, "New York").winner, "first")
        self.assertEqual(nimber.solve("graph", graph, "New", "York").winner, "second")
        for vertex in ("New York", "empty"):
            self.assertEqual(nimber.Position("graph", graph, vertex).state, (vertex,))

    def test_another_encoding_is_named(self):
        tree = self.write("tree.csv", "父节点,子节点\n3,2\n3,1\n", "gbk")
        self.assertRaisesRegex(nimber.InputError, r"configure\(encoding", nimber.solve, "tree", tree)
        nimber.configure(encoding="gbk")
        self.assertEqual(nimber.solve("tree", tree).winner, "second")

    def test_another_seed_resumes_a_board(self):
        saved = self.folder / "saved"
        self.assertEqual(nimber.solve("cram 5x7", checkpoint=saved).grundy, 1)
        before = saved.stat().st_ino
        self.assertRaisesRegex(nimber.InputError, "board-seed", nimber.configure, board_seed=-1)
        nimber.configure(board_seed=7)
        self.assertEqual(nimber.solve("cram 5x7", checkpoint=saved).grundy, 1)
        self.assertEqual(saved.stat().st_ino, before)

    def test_a_board_is_saved_and_resumed(self):
        saved = self.folder / "saved"
        self.assertEqual(nimber.solve("cram 5x7", checkpoint=saved).grundy, 1)
        before = saved.stat().st_ino
        nimber.clear_caches()
        self.assertEqual(nimber.solve("cram 5x7", checkpoint=saved).grundy, 1)
        self.assertEqual(saved.stat().st_ino, before)
        self.assertRaisesRegex(nimber.InputError, "not of kings", nimber.solve, "kings 4x6", checkpoint=saved)

    def test_a_kill_saves_the_checkpoint(self):
        saved = self.folder / "saved"
        program = f"import nimber\nprint(flush=True)\nnimber.period('0.6', checkpoint={str(saved)!r})"
        with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as child:
            child.stdout.readline()
            time.sleep(1)
            child.terminate()
            self.assertEqual(child.wait(30), -signal.SIGTERM)
        self.assertGreater(saved.stat().st_size, 1000)
