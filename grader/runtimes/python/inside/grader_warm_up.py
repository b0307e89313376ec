"""Tests of both kinds, which pytest runs once before any that count."""

import unittest


def test_function() -> None:
    assert [1] == [2]


class Tests(unittest.TestCase):
    def test_method(self) -> None:
        self.assertEqual([1], [1])
