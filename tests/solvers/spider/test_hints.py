import gc
import random
import re
from dataclasses import replace
from functools import cache, reduce
from itertools import pairwise

import pytest

from solitarium import spider
from solitarium.games.spider.moves import read_move
from solitarium.solvers.spider import coach
from solitarium.solvers.spider.coach import cycles, engine, planning, views
from solitarium.solvers.spider.coach.efforts import Effort
from solitarium.solvers.spider.coach.parts import first_part, has_short_parts
from solitarium.solvers.spider.coach.shortening import shortened
from solitarium.solvers.spider.coach.super_moves import moves_of
from solitarium.solvers.spider.coach.workspace import new_workspace
from tests.support.commands import answers, run
from tests.support.memory import traced

SUITS = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"}
PLAIN = Effort(search=200)


def played(table, moves):
    return reduce(spider.Table.play, moves, table)


@cache
def lines_of_games():
    """Each line of a few whole games, with the table before it."""
    lines = []
    for suits, number in [(1, 1), (2, 1), (2, 2), (4, 1), (4, 2), (4, 3), (4, 4), (4, 8)]:
        table = spider.deal(suits, number)
        while not table.is_won and (best := planning.plan(table.view, PLAIN)):
            lines.append((table, best.moves))
            table = played(table, best.moves)
    return lines


def view_of(*columns):
    """Columns such as ``"2 8S 7H"``: how many cards are face down, and then the others."""
    seen = [
        spider.SeenColumn(
            int(hidden), tuple(spider.Card("?A23456789TJQK".index(r), s) for r, s in cards)
        )
        for hidden, *cards in map(str.split, (*columns, *["1 KS"] * (10 - len(columns))))
    ]
    return spider.View(4, tuple(seen), 1, ())


def links(table, suit, columns=range(1, 11)):
    pairs = (pair for n in columns for pair in pairwise(table.columns[n - 1].face_up))
    return sum(under == (card.rank + 1, suit) and card.suit == suit for under, card in pairs)


def check_reason(reason, before, after):
    """Assert what a stage's reason claims, and return its first word."""
    numbers = [int(number) for number in re.findall(r"column (\d+)", reason)]
    old, new = (table.columns[numbers[-1] - 1] if numbers else None for table in (before, after))
    suit = next((letter for name, letter in SUITS.items() if name in reason), None)
    match verb := reason.split()[0]:
        case "Turn":
            assert len(new.face_down) == len(old.face_down) - 1
        case "Empty":
            assert len(old.face_up) > len(new.face_up) == 0
        case "Finish":
            assert after.sets == (*before.sets, suit) if suit else after.is_won
        case "Put" | "Use":
            assert links(after, suit) > links(before, suit)
            assert links(after, suit, numbers[-1:]) > links(before, suit, numbers[-1:])
            assert verb == "Put" or not before.columns[numbers[0] - 1].face_up
        case "Fill":
            assert spider.DEAL in set(after.legal_moves) - set(before.legal_moves)
        case "Uncover":
            assert new.face_up[-1].face == reason.split()[1]
            assert old.face_up[: len(new.face_up)] == new.face_up != old.face_up
        case "Bring":
            assert reason.split()[1] in [card.face for card in new.face_up]
        case _:
            assert (reason, len(before.stock) - len(after.stock)) == ("Deal a new row.", 10)
    return verb


def test_stages_are_short_and_their_reasons_true():
    verbs = set()
    for table, line in lines_of_games():
        stages = coach.explained(table.view, line).stages
        assert sum((stage.moves for stage in stages), ()) == line
        for stage in stages:
            assert 1 <= len(stage.moves) <= 8
            assert bool(stage.columns) != (stage.moves == (spider.DEAL,))
            before, table = table, played(table, stage.moves)
            verbs.add(check_reason(stage.reason.words("en"), before, table))
    assert verbs >= {"Turn", "Empty", "Finish", "Put", "Use", "Fill", "Uncover", "Deal"}


def test_a_line_is_told_as_a_player_would_tell_it():
    view = view_of("0 9C", "1 TC", "1 8S 7H 6S", "1 8H", "1 7S")
    line = list(map(read_move, ["1-2x1", "3-1x1", "3-4x1", "1-4x1", "5-3x1"]))
    assert [stage.reason.words("en") for stage in coach.explained(view, line).stages] == [
        "Empty column 1.",
        "Use empty column 1 to put the hearts in order in column 4.",
        "Turn a card in column 5.",
    ]


def test_the_line_that_the_first_search_wandered_along_is_replaced_by_a_short_one():
    wandering = short = 0
    for table, line in lines_of_games():
        if len(line) > 10 and table.stock:
            engine.best_odds(table.view, PLAIN.search)
            nodes = engine._idle_workspaces[-1][0]
            nodes = nodes["nodes"][: nodes["node_count"]]
            wandering += int(nodes["length"][nodes["value"].argmax()])
            short += engine.best_stops(table.view, PLAIN)[0].length
    assert 0 < short < 0.7 * wandering


def test_a_path_that_wanders_through_a_whole_search_still_leads_back_to_its_start(monkeypatch):
    work = new_workspace()
    # Every step runs up a debt, and the more that a path owes, the sooner it goes on.
    work["priorities"][["margin", "debt"]] = (100, -1)
    monkeypatch.setattr(engine, "_idle_workspaces", [work])
    stairs = ["0 9S 8H 7C 6D 5S 4H", "0 9H 8C 7D 6S 5H 4C", "0 9C 8D 7S 6H 5C 4D"]
    view = view_of(*stairs, "0 9D 8S 7H 6C 5D 4S", "0 TS", "0 TH", *["0"] * 4)
    engine.best_odds(replace(view, deals=0), 6000)
    nodes = work[0]["nodes"][: work[0]["node_count"]]
    assert nodes["length"].max() > 2**15
    assert (nodes["length"][1:] > nodes["length"][nodes["parent"][1:]]).all()


def test_the_moves_of_a_wandering_path_take_memory_in_step_with_their_number(request):
    view = view_of("0 KS", "0 KH", "0 KD", "0 KC", *["0"] * 6)
    dice, places, met, steps = random.Random(0), (1, 2, 3, 4), {(1, 2, 3, 4)}, []
    for _ in range(1000):
        source = dice.choice(places)
        target = dice.choice([place for place in range(1, 11) if place not in places])
        if (moved := tuple(target if at == source else at for at in places)) not in met:
            met.add(places := moved)
            steps.append((source, target, 1, 0))

    # Otherwise the peak would depend on when garbage happens to be collected.
    gc.disable()
    request.addfinalizer(gc.enable)

    def peak(count):
        gc.collect()
        (line, _), most = traced(lambda: moves_of(view, steps[:count]))
        assert [(move.source, move.target, 1, 0) for move in line] == steps[:count]
        return most

    assert len(steps) >= 800
    assert peak(800) < 5 * peak(200)


@pytest.mark.parametrize(
    ("line", "shorter"),
    [
        ("1-2x1 4-5x1 2-3x1", "4-5x1 1-3x1"),
        ("1-2x1 4-5x1 2-1x1", "4-5x1"),
        ("1-6x1 1-7x1 6-7x1", "1-6x1 1-7x1 6-7x1"),
    ],
    ids=["by way of another column", "there and back", "every move is needed"],
)
def test_needless_moves_are_taken_out(line, shorter):
    view = view_of("1 2C 8S 7H", "1 8H", "1 8D", "1 JC 3S", "1 4S", "0", "1 9S")
    assert " ".join(map(str, shortened(view, list(map(read_move, line.split()))))) == shorter


def test_a_long_wandering_line_is_shortened_to_one_with_the_same_end():
    chance, saved = random.Random(3), []
    for table, _ in lines_of_games()[::9]:
        line, end = [], table.view
        while len(line) < 70 and (moves := [m for m in end.legal_moves if keeps_playing(end, m)]):
            line.append(chance.choice(moves))
            end = views.after(end, line[-1])
        short = shortened(table.view, line)
        assert sorted(reduce(views.after, short, table.view).columns) == sorted(end.columns)
        saved += [len(short) / len(line)] if len(line) == 70 else []
    assert len(saved) > 10
    assert sum(saved) / len(saved) < 0.25


def keeps_playing(view, move):
    end = None if move.is_deal else views.after(view, move)
    return end and not views.turning(end) and end.sets == view.sets


def test_a_hint_of_over_sixty_moves_is_cut_after_one_that_cannot_be_taken_back():
    view = view_of("1 8S 7H", "1 8H", "1 2C 9D 3S", "1 4S", "1 TS")
    to_and_fro, for_good = ["1-2x1", "2-1x1"] * 14, ["3-4x1", "3-5x1"]
    line = list(map(read_move, [*to_and_fro, for_good[0], *to_and_fro * 2, for_good[1]]))
    assert first_part(view, line) == line[:29]
    assert first_part(view, line[:60]) == line[:60]
    assert coach.explained(view, line[:2]).reason.words("en") == "This begins a long plan."
    assert has_short_parts(view, line)
    assert not has_short_parts(view, [*line[:29], *line[:4], *line[29:]])


def test_a_line_that_cannot_be_cut_to_sixty_moves_comes_after_every_other(monkeypatch):
    view, effort = view_of("1 8S 7H", "1 8H", "1 2C 9D 3S", "1 4S", "1 TS"), Effort(200, stops=3)
    best, *others = planning.plans(view, effort)
    assert others
    detour = tuple(map(read_move, ["1-2x1", "2-1x1"] * 30))
    detours = iter([detour])
    monkeypatch.setattr(
        planning, "shortened", lambda view, line: next(detours, ()) + shortened(view, line)
    )
    assert list(planning.plans(view, effort)) == [*others, best._replace(moves=detour + best.moves)]

    detours = iter([detour] * (1 + len(others)))
    lengths = [len(each.moves) for each in planning.plans(view, effort)]
    assert lengths[0] < 60 < min(lengths[1:])


def test_a_certain_win_is_as_short_as_the_solver_makes_it():
    known = [table for table, _ in lines_of_games() if table.suits > 1 and not table.stock]
    table = next(table for table in known if not views.unseen_cards(table.view))
    game = spider.bot(table)
    assert (game.won, spider.hint(table.view).chance) == (True, 1)
    assert len(game.moves) <= len(spider.solve(table, seconds=120).moves)


def test_asking_after_every_move_never_goes_round_in_a_circle():
    table, met = spider.deal(4, 8), set()
    while len(met) < 80 and (moves := spider.hint(table.view).moves):
        assert table not in met
        met.add(table)
        table = table.play(moves[0])
    assert len(met) == 80


def test_plans_that_undo_each_other_give_way_to_the_better_one(monkeypatch):
    start = view_of("1 8S 7H", "1 8H", "1 8D", "1 9S")
    one, two = (views.after(start, read_move(move)) for move in ("1-2x1", "1-3x1"))
    plans = {
        view: planning.Plan(tuple(map(read_move, line.split())), merit, 0)
        for view, line, merit in [
            (start, "1-2x1 2-3x1 1-4x1", 2),
            (one, "2-1x1 3-4x1", 1),
            (two, "3-1x1 2-4x1", 1),
        ]
    }
    monkeypatch.setattr(cycles, "plan", lambda view, _: plans[view])
    mended = [cycles.plan_without_cycles(view, PLAIN).moves for view in (start, one, two)]
    assert mended == [plans[start].moves[at:] for at in range(3)]


def test_the_command_hints_as_the_library_does():
    tables = [spider.deal(4, 8), spider.deal(2, 3)]
    given = list(map(spider.write_position, tables))
    replies = answers(run("spider", "hint", "-", "--json", given=given))
    for table, reply in zip(tables, replies, strict=True):
        hint = spider.hint(table.view)
        assert reply["moves"] == list(map(str, hint.moves))
        assert [move for stage in reply["stages"] for move in stage["moves"]] == reply["moves"]
        chances = [plan["chance"] for plan in (reply, *reply["alternatives"])]
        assert chances == sorted(chances, reverse=True)
        assert 0 < chances[-1] < chances[0] == spider.chance(table.view) < 1
        for other in reply["alternatives"]:
            assert played(table, other["moves"]) != played(table, reply["moves"])
    assert "1. Turn a card in column" in run("spider", "hint", "-", given=given).stdout
