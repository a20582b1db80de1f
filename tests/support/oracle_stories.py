"""Write a random story and have it judged; if it fails, find a short program that does."""

import random

from support.oracle_moving import MovingReferee
from support.oracle_queries import BrokenPromise
from support.worlds import shrink
from support.worlds_random import Author


def first_fault(story):
    referee = MovingReferee(story)
    try:
        for action in story.actions:
            referee.perform(action)
    except Exception as fault:
        return fault
    return None


def explain(story, fault, find_fault=first_fault):
    """The fault, and the shortest program found that has one like it."""

    def kind(error):
        return error.args[0] if isinstance(error, BrokenPromise) else repr(error)

    story = shrink(story, lambda smaller: kind(find_fault(smaller)) == kind(fault))
    return f"{find_fault(story)!r}, at the end of:\n\n{story.script()}\n"


def play(seed, length, author_class=Author):
    """Write and check one random story. Returns a count of each thing that was checked."""
    author = author_class(random.Random(seed))
    story, referee = author.story, MovingReferee(author.story)
    try:
        for action in author.actions(referee.stage, length):
            story.actions.append(action)
            referee.perform(action)
    except Exception as fault:
        raise AssertionError(f"story {seed!r}: {explain(story, fault)}") from fault
    return referee.tally
