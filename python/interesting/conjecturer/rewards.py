"""The tested reward for a model's replies."""

from collections.abc import Sequence

from interesting import Client, Failure, InterestingError, Proposal, Reward


def rewards(client: Client, replies: Sequence[str], given: Sequence[list[str]]) -> list[Reward]:
    """The reward for each of `replies`, to the prompt with the premises at the same place."""
    pairs = zip(replies, given, strict=True)
    proposals = [Proposal(response=reply, given=names) for reply, names in pairs]
    earned = []
    for answer in client.reward(proposals, test=True):
        # Every reply has a reward, so a failure is one of the premises.
        if isinstance(answer, Failure):
            raise InterestingError(f"{answer.error} Has the library changed since the run began?")
        earned.append(answer)
    return earned
