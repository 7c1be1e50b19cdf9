import dataclasses
import random
import re
import shutil
from functools import reduce
from itertools import accumulate, pairwise

import pytest

from solitarium import SolitariumError, spider
from solitarium.solvers.spider import coach
from solitarium.solvers.spider.coach import engine, lookahead, network, planning
from solitarium.solvers.spider.coach.efforts import GAME, GAMES, HINT, Effort, eased
from tests.support.commands import answers, run
from tests.support.samples import THROWN_AWAY, records, spider_deal, spider_position

LEVELS = [1, 2, 4]
QUICK = Effort(search=60, stops=3, reply=5, rows=4)


def played(table, moves):
    return reduce(spider.Table.play, moves, table)


def unseen(table):
    return [card for down, _ in table.columns for card in down] + list(table.stock)


def reshuffled(table, chance):
    """The same view, over other unseen cards."""
    cards = unseen(table)
    chance.shuffle(cards)
    columns = [spider.Column(tuple(cards.pop() for _ in down), up) for down, up in table.columns]
    return dataclasses.replace(table, columns=tuple(columns), stock=tuple(cards))


def muddle(suits, seed):
    """A position such as a careless person makes."""
    chance, table = random.Random(seed), spider.deal(suits, seed)
    table = played(table, coach.play(table, QUICK).moves[: chance.randrange(150)])
    for _ in range(chance.randrange(30)):
        table = table.play(chance.choice(table.legal_moves)) if table.legal_moves else table
    return table


def forget():
    planning.forget()
    engine.weights.cache_clear()


@pytest.mark.parametrize("suits", LEVELS)
def test_its_moves_stay_the_same_until_an_unseen_card_shows(suits):
    chance = random.Random(suits)
    for seed in range(1, 7):
        table = muddle(suits, seed)
        twin = reshuffled(table, chance)
        moves = coach.play(table, QUICK).moves
        forget()
        for move, other in zip(moves, coach.play(twin, QUICK).moves, strict=False):
            assert move == other
            table, twin = table.play(move), twin.play(move)
            if table.view != twin.view:
                break
        else:
            assert table.is_won == twin.is_won


def test_it_plays_the_same_whatever_it_played_before():
    table = spider.deal(4, 11)
    first = coach.play(table, QUICK).moves
    coach.play(spider.deal(2, 12), QUICK)
    forget()
    assert coach.play(table, QUICK).moves == first


@pytest.mark.parametrize(("suits", "least"), [(1, 28), (2, 20), (4, 6)])
def test_the_shipped_weights_win_by_the_rules(suits, least):
    tables = [spider.deal(suits, number) for number in range(1, 31)]
    games = [coach.play(table, Effort(search=100)) for table in tables]
    ends = [played(table, game.moves) for table, game in zip(tables, games, strict=True)]
    assert [game.won for game in games] == [end.is_won for end in ends]
    assert sum(game.won for game in games) >= least
    assert not any(end.stock for end in ends)


@pytest.mark.parametrize("edge", records("spider-edges.jsonl"), ids=lambda edge: edge["about"])
def test_it_wins_awkward_positions_that_can_be_won(edge):
    table = spider.read_position(edge)
    assert spider.bot(table).won == (spider.solve(table, seconds=120).outcome == "winnable")


def test_the_command_plays_as_the_library_does():
    table = spider.read_position(THROWN_AWAY)
    [answer] = answers(run("spider", "bot", "-", "--json", given=[THROWN_AWAY]))
    game = spider.bot(table)
    assert (answer["won"], answer["moves"]) == (game.won, list(map(str, game.moves)))


@pytest.mark.parametrize("suits", LEVELS)
def test_hints_never_circle_and_never_give_up_before_the_last_deal(suits):
    for seed in range(40, 46):
        table = muddle(suits, seed)
        while moves := spider.hint(table.view).moves:
            line = list(accumulate(moves, spider.Table.play, initial=table))
            assert len(set(line)) == len(line)
            before, table = table.view, line[-1]
            assert progress(table.view) > progress(before)
        assert not table.stock


def progress(view):
    return len(view.sets) - view.deals - sum(column.hidden for column in view.columns)


def empty(table):
    return sum(not up for _, up in table.columns)


@pytest.mark.parametrize("suits", LEVELS)
def test_a_reason_is_true_of_its_moves(suits):
    claims = 0
    for seed in range(20, 32):
        table = muddle(suits, seed)
        hint = spider.hint(table.view)
        reason, deals = hint.reason.words("en"), spider.DEAL in hint.moves
        end = played(table, hint.moves[:-1] if deals else hint.moves)
        turned = [
            str(place)
            for place, (old, new) in enumerate(zip(table.columns, end.columns, strict=True), 1)
            if len(new.face_down) < len(old.face_down)
        ]
        assert ("dealing is best" in reason.lower()) == deals
        assert re.findall(r"turns a card in column (\d+)", reason) == turned
        assert bool(re.search("finishes (a|the last) set", reason)) == (end.sets != table.sets)
        if "frees" in reason:
            assert empty(end) > empty(table)
        if "fills" in reason:
            assert empty(end) < empty(table)
        if "keeps" in reason:
            assert empty(end) == empty(table) > 0
        claims += len(turned)
    assert claims


def test_it_says_when_dealing_is_best():
    columns = ["JS QS / KS", "JS QS / KS", *(f"{rank}S" for rank in "AA335577")]
    stock = "2S 2S 4S 4S 6S 6S 8S 8S 9S 9S"
    position = spider_position("TS TS " + columns[0], *columns[1:], stock=stock)
    hint = spider.hint(spider.read_position(position).view)
    assert (hint.moves, hint.reason.words("en")) == ((spider.DEAL,), "Dealing is best now.")


def test_a_finished_game_and_a_hopeless_one_get_plain_answers():
    won = played(spider.deal(1, 1), spider_deal(1, 1)["moves"])
    lost = played(spider.read_position(THROWN_AWAY), THROWN_AWAY["moves"])
    lost = played(lost, spider.bot(lost).moves)
    hints = [spider.hint(table.view) for table in (won, lost)]
    assert [hint.moves for hint in hints] == [(), ()]
    assert "won" in hints[0].reason.words("en")
    assert re.match("Nothing helps|No move", hints[1].reason.words("en"))
    assert (spider.chance(won.view), spider.chance(lost.view)) == (1, 0)
    assert (spider.bot(won).won, spider.bot(lost).won) == (True, False)


def test_a_review_judges_by_what_could_be_seen():
    chance, table = random.Random(5), spider.deal(2, 5)
    tables, moves = [table], []
    for _ in range(40):
        moves.append(chance.choice(tables[-1].legal_moves))
        tables.append(tables[-1].play(moves[-1]))
    review = coach.review([each.view for each in tables], moves)
    for luck, (before, after) in zip(review.luck, pairwise(tables), strict=True):
        assert luck == 0 or len(unseen(after)) < len(unseen(before))
    assert any(review.luck)
    costs = [mistake.cost for mistake in review.mistakes]
    assert (len(costs), costs) == (3, sorted(costs, reverse=True))
    for mistake in review.mistakes:
        assert mistake.better == spider.hint(tables[mistake.index].view)
        assert mistake.better.moves[0] != moves[mistake.index]


@pytest.mark.parametrize(("suits", "number"), [(2, 6), (4, 3)])
def test_a_review_finds_no_fault_in_hints_that_were_followed(suits, number):
    table, moves = spider.deal(suits, number), []
    while len(moves) < 30:
        moves += spider.hint(played(table, moves).view).moves
    views = [each.view for each in accumulate(moves, spider.Table.play, initial=table)]
    assert coach.review(views, moves).mistakes == ()


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"\x55", b"\x56")),
    ],
    ids=["missing", "empty", "cut", "altered"],
)
def test_damaged_weights_are_named_and_the_other_levels_still_play(tmp_path, monkeypatch, damage):
    folder = shutil.copytree(network.WEIGHTS_FOLDER, tmp_path / "weights")
    damage(folder / "1.npz")
    monkeypatch.setattr(network, "WEIGHTS_FOLDER", folder)
    forget()
    with pytest.raises(SolitariumError, match=re.escape(str(folder / "1.npz"))):
        spider.hint(spider.deal(1, 1).view)
    assert coach.play(spider.deal(2, 1), QUICK).moves
    assert spider.solve(spider.deal(1, 1), seconds=120).outcome == "winnable"


def test_the_weights_are_small():
    assert sum(file.stat().st_size for file in network.WEIGHTS_FOLDER.iterdir()) < 5e6


def test_every_line_is_legal_through_many_games():
    """Long searches crowd the table of columns, where the empty one must still be recognised."""
    for number in range(100_001, 100_041):
        table = spider.deal(2, number)
        game = coach.play(table, Effort(search=400))
        assert played(table, game.moves).is_won == game.won


def test_a_game_with_fewer_suits_is_played_with_a_closer_look(monkeypatch):
    asked = []
    monkeypatch.setattr(f"{coach.__name__}.bot.warm_up", lambda suits: None)
    monkeypatch.setattr(planning, "plan", lambda view, effort: asked.append(effort))
    for suits in LEVELS:
        spider.bot(spider.deal(suits, 1))
    assert asked == [GAMES[suits] for suits in LEVELS]
    assert [each.search for each in asked] == [12_000, 8000, 9000]  # as the manual has them
    assert asked[0].stops > asked[1].stops > asked[2].stops
    assert asked[0].reply > asked[1].reply > asked[2].reply


def test_a_game_that_is_nearly_decided_gets_a_shorter_search_down_to_a_hints():
    efforts = [eased(GAME, odds) for odds in (0, 2, 4, 100)]
    assert efforts[0] == GAME
    assert [each.search for each in efforts] == [9000, 5832, 2392, HINT.search]
    assert efforts[-1].stops == HINT.stops
    assert eased(GAME, -2) == efforts[1]
    assert (eased(HINT, 9), eased(QUICK, 9)) == (HINT, QUICK)


def test_a_game_is_searched_by_its_doubt_and_looked_at_longer_once_the_stock_is_gone(monkeypatch):
    effort, searches, replies = Effort(700, stops=3, reply=4, rows=2, late=5), [], set()

    def best_stops(view, eased):
        searches.append((view, eased.search))
        return engine.best_stops(view, eased)

    def odds_after(board, event, piles, reply):
        replies.add((board[2] - (event == lookahead.DEAL), reply))
        return engine.odds_after(board, event, piles, reply)

    monkeypatch.setattr(f"{coach.__name__}.bot.warm_up", lambda suits: None)
    monkeypatch.setattr(planning, "best_stops", best_stops)
    monkeypatch.setattr(planning, "odds_after", odds_after)
    forget()
    for number in range(1, 9):
        coach.play(spider.deal(4, number), effort)
    judged = [(view.deals, engine.best_odds(view, 100), search) for view, search in searches]
    assert {search for _, odds, search in judged if odds > 2} == {HINT.search}
    assert {search for deals, odds, search in judged if deals and -99 < odds < -2} == {HINT.search}
    assert {search for deals, odds, search in judged if not deals and odds < 0} == {700}
    assert {reply for deals, reply in replies if deals} == {4}
    assert (0, 20) in replies
