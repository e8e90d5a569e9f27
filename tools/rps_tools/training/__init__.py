"""This package fits the values that some brains ship with to people's recorded games.

Each such brain has a module here, with these names:

- `fit(recordings)` gives picklable values, and `build(values, randrange)` a brain that uses them.
  With those two the arena scores it on people whom it has never met.
- `train(recordings)` gives the same values, and prints what it found.
- `SHIPPED` is today's values, `SOURCE` their file, and `source(values)` that file's new text.

A brain that is missing from TRAINERS would be scored on the very people that it learned from.
"""

from rps_tools.training import actuary, champion, veteran

TRAINERS = {"actuary": actuary, "veteran": veteran, "champion": champion}
