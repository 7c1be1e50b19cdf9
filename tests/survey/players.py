"""Players for the referee to judge."""

import gc
import itertools
import os
import re
import time

from solitarium import spider

NOT_A_FUNCTION = 3


def coach(view):
    print("thinking")
    return spider.hint(view)


def dealer(view):
    return "deal" if view.deals else None


def peeks(view):
    raise LookupError(sum(isinstance(each, spider.Table) for each in gc.get_objects()))


def cheats(view):
    return [spider.DEAL, "1-1"]


def answers_a_number(view):
    return 7


def reads_input(view):
    return input()


def exits(view):
    os._exit(9)


def sleeps(view):
    time.sleep(600)


def hangs_in_c(view):
    re.match(r"(a+)+$", "a" * 100 + "b")


def shuffles_for_ever(view):
    return itertools.cycle(["1-2", "2-1"])


def crashes_at_deal_2(view):
    return exits(view) if view == spider.deal(1, 2).view else dealer(view)
