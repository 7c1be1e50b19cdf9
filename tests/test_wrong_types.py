"""Each public function that takes a table or a view refuses anything else, and says why."""

import inspect
from typing import get_args

import pytest

from solitarium import UnreadableError, envs, roma, spider

TABLES = (spider.deal(1, 1), roma.deal(1, 1))
GIVEN = (*TABLES, *(table.view for table in TABLES))


def cases():
    public = [getattr(module, name) for module in (spider, roma, envs) for name in module.__all__]
    for function in filter(inspect.isroutine, (*public, spider.Table.from_view)):
        first, *others = inspect.signature(function).parameters.values()
        wanted = get_args(first.annotation) or (first.annotation,)
        if set(wanted) & set(map(type, GIVEN)):
            yield function, wanted, ["" for each in others if each.default is each.empty]


def test_each_function_refuses_what_it_cannot_take():
    found = list(cases())
    assert len(found) >= 18
    for function, wanted, more in found:
        for given in (*GIVEN, {}, None):
            if not isinstance(given, wanted):
                with pytest.raises(UnreadableError) as refusal:
                    function(given, *more)
                assert refusal.value.code == "wrong_type", function


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (spider.hint, "This takes spider.View, not spider.Table. Give it table.view."),
        (roma.solve, "This takes roma.Table, not spider.Table."),
    ],
)
def test_the_message_names_the_cause(function, message):
    with pytest.raises(UnreadableError) as refusal:
        function(TABLES[0])
    assert str(refusal.value) == message
