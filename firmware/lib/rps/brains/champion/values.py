"""These values are what the champion expects of a stranger."""

# Written by `rps train champion`. The values that come with the project are learned from games
# recorded by Erik Brockbank and Edward Vul, Cognitive Psychology 151 (2024) 101654, CC0 1.0.

# People's next step in each situation, as x and y. Across: after a draw, a win and a loss.
CROWD = """
    27    6    23   -2    11   -9
   -23   12    15   12   -31   24
   -24  -11   -11   -3   -28  -17
     9    2    85    3   -14   -2
   -15   -8   -41   28   -23  -10
   -15    7   -38  -31   -28   -7
    25   -7    12   12    26  -17
    -1   30     4   19   -20   20
   -10  -20    38   -3   -23  -22
"""

# An arrow for each expert, in the order of EXPERTS.
FIRST_TRUST = """
   281   -6
    47    8
   -16   25
    46   -3
    72  -22
    23    4
    53   16
    93   -4
   109   15
    30   -4
   128    5
     4   -3
    -4   41
     7   73
    18  -54
   -10   19
    11   23
   -11   37
   -21   19
"""
