import subprocess
import sys

# In a process of its own, since other tests load kernels.
SCRIPT = """
import gc
from numba.core.dispatcher import Dispatcher
from solitarium import spider
from solitarium.cli.warm_up import warm_up
from solitarium.solvers.spider import advisor

def loaded():
    kernels = [each for each in gc.get_objects() if isinstance(each, Dispatcher)]
    ours = [each for each in kernels if each.py_func.__module__.startswith("solitarium")]
    return {(each.py_func.__name__, str(types)) for each in ours for types in each.signatures}

warm_up()
before, table = loaded(), spider.deal(1, 3)
assert before
line = spider.bot(table).moves
spider.hint(spider.deal(4, 8).view)
advisor.review([table, table.play(line[0])], [str(line[0])])
spider.solve(spider.deal(4, 8), shorten=True, seconds=1)
spider.solve(spider.deal(4, 14934), seconds=1)
from solitarium.envs import SpiderVectorEnv
(many := SpiderVectorEnv(2)).reset()
many.step(many.action_space.sample())
assert loaded() == before, loaded() - before
"""


def test_after_it_no_hint_review_or_search_needs_another_kernel():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (0, "Everything is compiled.\n"), done.stderr
