"""A checkpoint that stops its training run after three updates."""

from senseshift.training.loop import Checkpoint


class Killed(Exception):
    pass


class Killing(Checkpoint):
    def save(self, state):
        super().save(state)
        if state["done"] == 3:
            raise Killed
