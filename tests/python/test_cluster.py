import queue
import random
import threading
import unittest

import nimber


def scattered(seed):
    free = set(random.Random(seed).sample(range(400), 38))
    rows = ("".join("." if 20 * row + column in free else "x" for column in range(20)) for row in range(20))
    return "queens " + "/".join(rows)


def pair():
    boxes, sent = [queue.SimpleQueue(), queue.SimpleQueue()], [0, 0]

    def member(rank):
        def send(message):
            sent[rank] += 1
            boxes[1 - rank].put(message)

        def receive(wait):
            try:
                return boxes[rank].get(wait, 0.01)
            except queue.Empty:
                return None

        return nimber.Cluster(rank, 2, send, receive)

    return member(0), member(1), sent


class Clusters(unittest.TestCase):
    def test_two_ranks_share_a_search(self):
        first, helper, sent = pair()
        second = threading.Thread(target=helper.assist, daemon=True)
        second.start()
        with first:
            self.assertEqual(nimber.solve("cram 3x14", cluster=first).grundy, 3)
        second.join(30)
        self.assertFalse(second.is_alive())
        self.assertTrue(all(sent))

    def test_a_helper_does_not_take_its_own_board_for_the_one_that_it_helped_with(self):
        """Both boxes are too large for a key, and the boards have as many cells in play."""
        helped, own = scattered(1), scattered(2)
        first, helper, sent = pair()
        second = threading.Thread(target=helper.assist, daemon=True)
        second.start()
        with first:
            value = nimber.solve(helped, cluster=first).grundy
        second.join(30)
        helper.close()
        self.assertTrue(all(sent))
        self.assertNotEqual(nimber.solve(own).grundy, value)
        self.assertEqual(nimber.solve(own, cluster=helper).grundy, nimber.solve(own).grundy)

    def test_a_broken_line_is_raised(self):
        def broken(_):
            raise ConnectionError

        cluster = nimber.Cluster(0, 2, broken, broken)
        self.assertRaises(ConnectionError, lambda: nimber.solve("cram 5x7", cluster=cluster).grundy)
        self.assertRaises(nimber.InputError, nimber.Cluster, 2, 2, broken, broken)
