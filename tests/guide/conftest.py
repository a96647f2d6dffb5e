import pytest

from tracker import Campaign


class Seat:
    """The guide as a server uses it: every call opens the file anew."""

    def __init__(self, path):
        self.path = path

    def __getattr__(self, method):
        def call(*args, **keywords):
            with Campaign.open(self.path) as campaign:
                return getattr(campaign.guide, method)(*args, **keywords)

        return call

    def answers(self, *texts):
        """Answer the first open question of the first task, once for each text."""
        for text in texts:
            task = self.due()[0]
            progress = self.answer(task.id, task.questions[0].key, text)
        return progress


@pytest.fixture
def seat(gm):
    return Seat(gm.path)
