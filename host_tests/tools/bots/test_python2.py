"""Bots that were written for Python 2."""

import pytest

from rps_tools.bots import parsing
from rps_tools.bots.environment import BotEnvironment
from rps_tools.common.errors import CommandError

# Each result is what a real Python 2.7 gave, on 64-bit Linux.
PROGRAMS = [
    ("r = 7 / 2, -7 / 2, 7.0 / 2, True / 2", "(3, -4, 3.5, 0)"),
    ("r = [7, 7.0]; n = iter([0, 1]); r[n.next()] /= 2; r[n.next()] /= 2", "[3, 3.5]"),
    ("from __future__ import division\nr = 7 / 2", "3.5"),
    ("import sys\nprint 'a', 1,\nprint >>sys.stderr, 'b'\nprint\nr = 1 <> 2", "True"),
    ("from __future__ import print_function\nprint('a', end='')\nr = 3 / 2", "1"),
    ("r = 010, int(10L), `1 + 1`, str(ur'a'), len('C:\\users')", "(8, 10, '2', 'a', 8)"),
    ("try:\n    raise ValueError, 'x'\nexcept StandardError, e:\n    r = str(e)", "'x'"),
    ("r = 0\nif 1:\n        r += 1\n\tr += 1", "2"),
    ("r = 0\r\nif 1:\r\n\tprint r\r\n\tr += 1", "1"),
    (
        "r = range(2) + list(xrange(1)), reduce(lambda a, b: a + b, [1, 2]), cmp(1, 2)",
        "([0, 1, 0], 3, -1)",
    ),
    (
        "d = {'R': 1}\nr = d.has_key('R'), map(d.has_key, 'RP'), list(d.iteritems()), d.keys()[0]",
        "(True, [True, False], [('R', 1)], 'R')",
    ),
    ("r = globals().has_key('r')", "False"),
    ("d = {1: 1, 2: 2}\nfor k in d.keys(): del d[k]\nr = d", "{}"),
    (
        "r = map(None, 'ab', 'c'), map(abs, [-1]) * 2, zip('a', 'b')[0]",
        "([('a', 'c'), ('b', None)], [1, 1], ('a', 'b'))",
    ),
    (
        "r = filter(str.isupper, 'aRb'), filter(None, (0, 1)), filter(None, [0, 1])",
        "('R', (1,), [1])",
    ),
    ("filter = 3; range = [1]; long = 2\nr = filter + range[0] + long", "6"),
    (
        "r = [1, 3, 2]\nr.sort(lambda a, b: b - a)\nr += sorted('ab', cmp=cmp, reverse=1)",
        "[3, 2, 1, 'b', 'a']",
    ),
    ("r = sorted([1, 'a', None, (1,), [2], 0.5])", "[None, 0.5, 1, [2], 'a', (1,)]"),
    (
        "r = None < -9, 'a' > 9, (1, None) < (1, 0), None < 1 < 'a', [1] < (0,), {} < {1: 1}",
        "(True, True, True, True, True, True)",
    ),
    (
        "r = max(None, 0), min(x for x in [1, None]), max([(1, None), (1, 'R')])",
        "(0, None, (1, 'R'))",
    ),
    (
        "r = round(0.5), round(2.5), round(-1.5), round(2.675, 2), round(25, -1), round(7)",
        "(1.0, 3.0, -2.0, 2.67, 30.0, 7.0)",
    ),
    ("import math\nfrom math import *\nr = math.floor(7.5) / 2, ceil(0.5) / 2", "(3.5, 0.5)"),
    ("i = 9\n[i for i in range(3)]\nr = i", "2"),
    ("def f():\n    [a for a, b in [(1, 2), (3, 4)] if b < 3]\n    return a, b\nr = f()", "(3, 4)"),
    (
        "i = 9\nlist(i for i in range(3))\nr = [[j for j in [k for k in 'a']] for j in 'b'], j",
        "([['a']], 'a')",
    ),
    ("r = [x for x in 1, 2]", "[1, 2]"),
    (
        "def f((a, b), c): return a + b + c\nr = f((1, 2), 3), map(lambda (k, v): v, [(1, 2)])",
        "(6, [2])",
    ),
    ("r = 1\nglobal r\ndef f():\n    r = 2\n    global r\nf()", "2"),
    ("exec 'a = 3 / 2; print a'\nr = a, eval('5 / 2')", "(1, 2)"),
    (
        "class A:\n"
        "    def __init__(s, n): s.n = n\n"
        "    def __cmp__(s, o): return cmp(s.n, o.n)\n"
        "    def __nonzero__(s): return False\n"
        "    def __div__(s, o): return 'half'\n"
        "r = max(A(1), A(2)).n, A(1) == A(1), A(2) >= A(1), bool(A(1)), A(1) / 2",
        "(2, True, True, False, 'half')",
    ),
    (
        "class A(object):\n"
        "    def __iter__(s): return s\n"
        "    def next(s): return 1\n"
        "    def keys(s): return 'own'\n"
        "r = zip('a', A()), A().next(), A().keys()",
        "([('a', 1)], 1, 'own')",
    ),
    (
        "d = {'R': 0, 'P': 0, 'S': 0}\n"
        "r = d.keys(), [k for k in d], max(d, key=d.get), ''.join(set('RPS'))",
        "(['P', 'S', 'R'], ['P', 'S', 'R'], 'P', 'PSR')",
    ),
    (
        "d = {}\nfor a in 'RPS':\n    for b in 'RPS': d[a + b] = 0\nr = ' '.join(d)",
        "'PR PS PP RP RR RS SS SR SP'",
    ),
    (
        "r = {2: 'c', 0: 'a', 1: 'b'}.values(), list({('R', 1): 0, ('P', 2): 0})",
        "(['a', 'b', 'c'], [('P', 2), ('R', 1)])",
    ),
    ("from collections import OrderedDict\nr = OrderedDict([('R', 0), ('P', 0)]).keys()[0]", "'R'"),
    (
        "import string\nr = 'RPx'.translate(string.maketrans('RP', 'PS'), 'x'), string.join('ab')",
        "('PS', 'a b')",
    ),
    (
        "from itertools import izip\n"
        "import sys, operator, cPickle\n"
        "r = list(izip('a', 'b')), sys.maxint > 9, operator.div(3, 2)",
        "([('a', 'b')], True, 1)",
    ),
    (
        "import random\n"
        "random.seed(7)\n"
        "r = range(4)\n"
        "random.shuffle(r)\n"
        "r += [random.choice('RPS'), random.randint(0, 99.0), random.randrange(9)]",
        "[2, 3, 0, 1, 'R', 53, 3]",
    ),
    (
        "import random\n"
        "random.seed((1, 2))\n"
        "r = random.sample(set('R'), 1), isinstance('a', basestring)",
        "(['R'], True)",
    ),
]


def read(text):
    return parsing.read(f"{text}\noutput = 'R'", "bot.py", "bot.py")


@pytest.mark.parametrize(("program", "result"), PROGRAMS)
def test_a_program_does_what_python_2_did(program, result):
    variables = BotEnvironment(0, python2=True).variables()
    exec(read(program).code(), variables)
    assert repr(variables["r"]) == result


@pytest.mark.parametrize(
    "text",
    [
        "#!/usr/bin/python3",
        "x = f'{3 / 2}'",
        "print('a', end='')",
        "x = [*'RP', 'S']",
        "x = {**{}}",
        "def f(x: int): pass",
        "def f(*, x): pass",
        "x = max([], default=0)",
        "class A:\n    def f(self): super().f()",
        "import random\nx = random.choices('RPS', [1 / 2] * 3)",
        "import math as m\nx = m.inf",
        "from functools import lru_cache",
        "import statistics",
    ],
)
def test_a_script_that_python_2_could_not_run_is_read_as_python_3(text):
    assert not read(text).python2


def test_a_bot_from_another_site_is_python_3_if_it_can_be():
    def is_old(text):
        return parsing.read(f"{text}\ndef agent(obs): return 0", "bot.py", "bot.py").python2

    assert [is_old("x = 3 / 2"), is_old("print 'a'"), is_old("#!python2")] == [False, True, True]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("print 'a'\nx = 1\nif x\n    pass", "line 3: SyntaxError"),
        ("x = 1\nif x\n    pass", "line 2: SyntaxError: expected ':'"),
        ("from rps.brains import Brain\nclass A(Brain): print 'a'", "line 2: SyntaxError.*print"),
        ("x = (", "line 1: SyntaxError"),
        ("x = '\0'", "null bytes"),
    ],
)
def test_a_file_that_neither_can_read_is_refused_by_line(text, fault):
    with pytest.raises(CommandError, match=fault):
        read(text)


def test_a_table_of_729_elifs_is_not_too_deep():
    table = "".join(f"elif n == {n}: r = {n} / 2\n" for n in range(729))
    variables = BotEnvironment(0, python2=True).variables()
    exec(read(f"n = 727\nif n < 0: print n\n{table}").code(), variables)
    assert variables["r"] == 363
