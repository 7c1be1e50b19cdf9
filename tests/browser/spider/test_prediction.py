"""The browser's foresight, checked against the rules that the server plays by."""

import json
import random
from collections import deque

import pytest

from solitarium import spider
from solitarium.games.spider.game import Spider
from solitarium.games.spider.positions import read_position
from tests.support.samples import records, spider_deal


@pytest.fixture(scope="module")
def tables():
    """Every position of three won games, and the awkward ones."""
    found = [read_position(edge) for edge in records("spider-edges.jsonl")]
    for suits in (1, 2, 4):
        found.append(spider.deal(suits, 1))
        for move in spider_deal(suits, 1)["moves"][:-1]:
            found.append(found[-1].play(move))
    return found


def run(page, script, data):
    """Map a function over the data in the browser. One string crosses far faster than objects."""
    page.goto("/offline")
    answer = page.evaluate(
        f"""async (data) => {{
          const rules = await import("/static/games/spider/rules.js");
          const {{ predict }} = await import("/static/table/rules.js");
          const planning = await import("/static/games/spider/planning.js");
          return JSON.stringify(JSON.parse(data).map({script}));
        }}""",
        json.dumps(data),
    )
    return json.loads(answer)


def test_the_browser_accepts_exactly_the_legal_moves(page, tables):
    script = """(table) => {
      const all = [];
      for (let from = 1; from <= 10; from++) for (let to = 1; to <= 10; to++)
        for (let count = 1; count <= 13; count++) all.push(`${from}-${to}x${count}`);
      return [...all, "deal"].filter((move) => predict(rules, table, move));
    }"""
    accepted = run(page, script, [table.view.to_dict() for table in tables])
    assert accepted == [list(map(str, table.legal_moves)) for table in tables]


def test_predictions_come_true_and_name_no_unseen_card(page, tables):
    choose = random.Random(1).choice
    cases = [(table, str(choose(table.legal_moves))) for table in tables if table.legal_moves]
    asked = [[table.view.to_dict(), move] for table, move in cases]
    answers = run(page, "([table, move]) => predict(rules, table, move)", asked)
    for (table, move), answer in zip(cases, answers, strict=True):
        after = table.play(move)
        if move == "deal" and after.sets != table.sets:
            continue  # only the server can know that a deal finishes a set
        wanted = after.view.to_dict()["columns"]
        for was, column in zip(table.view.columns, wanted, strict=True):
            if move == "deal" or column["hidden"] < was.hidden:
                column["cards"][-1] = "??"
        assert (answer["table"]["columns"], answer["score"]) == (wanted, after.score)


def mixed_runs(table):
    """Each way to want a run of mixed suits on another column: source, target and count."""
    for source, column in enumerate(table.view.columns):
        cards = column.cards
        for count in range(2, len(cards) + 1):
            if cards[-count].rank != cards[-count + 1].rank + 1:
                break
            for target, other in enumerate(table.view.columns):
                fits = not other.cards or other.cards[-1].rank == cards[-count].rank + 1
                if count > column.run and fits:
                    yield source, target, count


def fewest_moves(table, source, target, count):
    """By brute force, moving only the run's own cards, and never onto a card that was hidden."""
    start = tuple(column.cards for column in table.view.columns)
    floors = [len(cards) - count * (at == source) for at, cards in enumerate(start)]
    queue, seen = deque([(start, 0)]), {start}
    while queue:
        columns, made = queue.popleft()
        if len(columns[target]) == floors[target] + count:
            return made
        for at, cards in enumerate(columns):
            for size in range(1, len(cards) - floors[at] + 1):
                top = cards[-size]
                if top != (cards[-1].rank + size - 1, cards[-1].suit):
                    break
                for to, other in enumerate(columns):
                    is_empty = not other and not table.view.columns[to].hidden
                    if to != at and (is_empty or (other and other[-1].rank == top.rank + 1)):
                        after = list(columns)
                        after[at], after[to] = cards[:-size], other + cards[-size:]
                        if tuple(after) not in seen:
                            seen.add(tuple(after))
                            queue.append((tuple(after), made + 1))
    return None


def test_super_moves_are_accepted_by_the_server_and_as_short_as_can_be(page, tables):
    cases = [(table, wish) for table in tables for wish in mixed_runs(table)]
    asked = [[table.view.to_dict(), *wish] for table, wish in cases]
    script = "([table, from, to, count]) => planning.planMove(table, { from, to, count })"
    chains = run(page, script, asked)
    assert sum(map(bool, chains)) > 50
    assert None in chains
    for (table, (source, target, count)), chain in zip(cases, chains, strict=True):
        if count <= 5:
            assert fewest_moves(table, source, target, count) == (chain and chain.count("x")), (
                source,
                target,
                count,
            )
        if chain:
            columns, after = table.view.columns, Spider().play(table, chain).position.view
            assert (
                after.columns[target].cards
                == columns[target].cards + columns[source].cards[-count:]
            )
            assert all(after.columns[at] == columns[at] for at in {*range(10)} - {source, target})


def test_a_finish_is_planned_only_with_every_card_in_sight_and_it_wins(page, tables):
    lines = run(page, "planning.planFinish", [table.view.to_dict() for table in tables])
    assert sum(map(bool, lines)) >= 10
    for table, line in zip(tables, lines, strict=True):
        if line:
            assert not table.stock
            assert not any(column.face_down for column in table.columns)
            for move in line:
                table = table.play(move)
            assert table.is_won
