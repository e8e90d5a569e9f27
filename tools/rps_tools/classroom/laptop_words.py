"""This module names a laptop's log: a word that pupils can remember, and a code that is unique."""

import secrets

_WORDS = """
acorn anchor apple apricot arrow badger bamboo banana basket beacon beaver bell birch bison boat
bridge button cactus camel candle canoe canyon carrot castle cedar cherry cloud clover cocoa comet
coral cricket crown desert dolphin dragon drum eagle falcon feather flute forest fossil garden gecko
glacier grape guitar heron island jaguar jungle kettle kite koala ladder lagoon lantern lemon lizard
magnet mango maple marble meadow melon meteor mitten moon moose ocean orange orbit otter owl paddle
panda parrot peach pebble pencil penguin pepper piano planet plum pocket puffin pumpkin puzzle
rabbit rainbow rocket saddle salmon tiger tomato trumpet tulip turtle violin volcano walnut zebra
""".split()  # noqa: SIM905


def new_log_name() -> str:
    return f"{secrets.choice(_WORDS)}-{secrets.token_hex(4)}.csv"
