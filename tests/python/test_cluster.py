import queue
import threading
import unittest

import nimber


class Clusters(unittest.TestCase):
    def test_two_ranks_share_a_search(self):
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

        second = threading.Thread(target=member(1).assist, daemon=True)
        second.start()
        with member(0) as first:
            self.assertEqual(nimber.solve("cram 3x14", cluster=first).grundy, 3)
        second.join(30)
        self.assertFalse(second.is_alive())
        self.assertTrue(all(sent))

    def test_a_broken_line_is_raised(self):
        def broken(_):
            raise ConnectionError

        cluster = nimber.Cluster(0, 2, broken, broken)
        self.assertRaises(ConnectionError, lambda: nimber.solve("cram 5x7", cluster=cluster).grundy)
        self.assertRaises(nimber.InputError, nimber.Cluster, 2, 2, broken, broken)
