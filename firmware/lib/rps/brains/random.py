"""This brain is the control, against which the others can be judged."""

from rps.brains import Brain


class Random(Brain):
    """It learns nothing, so in the long run it neither wins nor loses."""

    guessed = True

    def choose(self) -> int:
        return self.randrange(3)

    def reason(self) -> str:
        return "I always go by luck"
