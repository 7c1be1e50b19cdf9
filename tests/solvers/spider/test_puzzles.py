import json
import random
from collections import Counter
from itertools import combinations, pairwise

import pytest

from solitarium.core.errors import IllegalMoveError
from solitarium.games.spider.cards import CARDS, LEVEL_SUITS
from solitarium.games.spider.rules import Column, SeenColumn, Table, View, cards_in_sight, settled
from solitarium.solvers.advice import Review
from solitarium.solvers.spider.puzzles import practice
from solitarium.solvers.spider.puzzles.aims import Aim, play, solves
from solitarium.solvers.spider.puzzles.answers import shortest_answer
from solitarium.solvers.spider.puzzles.collection import FILE, Puzzle, shipped
from solitarium.solvers.spider.puzzles.drawing import FEWEST_MOVES, choose, found_in
from tests.support.node import in_node
from tests.support.puzzles import answer, brute_force
from tools.draw_puzzles import PACKED


def view_with(*columns, deals=0):
    """Columns such as ``"2 KS QS"``, which start with their count of face-down cards."""
    parts = [text.split() for text in (*columns, *["1 KH"] * (10 - len(columns)))]
    seen = (SeenColumn(int(hidden), tuple(map(CARDS.get, cards))) for hidden, *cards in parts)
    return View(2, tuple(seen), deals, ())


def test_there_are_a_thousand_of_every_level_and_aim_from_easy_to_hard():
    puzzles = shipped().values()
    assert len(FILE.read_bytes().splitlines()) == len(puzzles) >= 1000
    assert list(shipped()) == [puzzle.id for puzzle in puzzles]
    kinds = Counter((puzzle.view.suits, puzzle.aim) for puzzle in puzzles)
    assert min(kinds[suits, aim] for suits in LEVEL_SUITS for aim in Aim) >= 20
    bands = Counter(puzzle.rating // 200 * 200 for puzzle in puzzles)
    assert min(bands[rating] for rating in range(600, 2000, 200)) >= 30


def test_two_puzzles_of_one_game_differ_in_their_aim_and_by_a_dealt_row():
    games = {}
    for puzzle in shipped().values():
        games.setdefault((puzzle.view.suits, puzzle.deal), []).append(puzzle)
    for one, other in (pair for game in games.values() for pair in combinations(game, 2)):
        assert one.aim != other.aim
        assert one.view.deals != other.view.deals


def test_every_answer_meets_its_aim_at_its_last_move_in_a_whole_pack():
    for puzzle in shipped().values():
        view = puzzle.view
        unseen = 10 * view.deals + sum(column.hidden for column in view.columns)
        assert len(Table.from_view(view).unknown_cards) == unseen
        for move in puzzle.moves:
            assert not puzzle.aim.is_met(puzzle.view, view)
            view = play(view, move)
        assert puzzle.aim.is_met(puzzle.view, view)


@pytest.mark.parametrize("aim", [Aim.EMPTY, Aim.SET, Aim.TURN])
def test_brute_force_finds_no_shorter_answer(aim):
    short = [each for each in shipped().values() if each.aim == aim and len(each.moves) <= 4]
    for puzzle in random.Random(1).sample(short, 5):
        assert brute_force(puzzle.view, aim, len(puzzle.moves) - 1) is None


def test_the_search_gives_the_stored_length_and_rating():
    for puzzle in list(shipped().values())[::40]:
        found = shortest_answer(puzzle.view, puzzle.aim, 150_000)
        assert (len(found.moves), found.rating) == (len(puzzle.moves), puzzle.rating)


def small_table(seed, aim):
    """One set or two, in a few pieces. Few columns can be used, unless the aim is to win."""
    dice, piles = random.Random(seed), [[] for _ in range(10)]
    pieces = []
    for suit in "H" if aim == "win" else dice.choice(["SH", "SS"]):
        cuts = [0, *sorted(dice.sample(range(1, 13), 2 if aim == "win" else 4)), 13]
        run = [CARDS[rank + suit] for rank in "KQJT98765432A"]
        pieces += [run[top:end] for top, end in pairwise(cuts)]
    dice.shuffle(pieces)
    for piece in pieces:
        piles[dice.randrange(2 if aim == "win" else 4)] += piece
    columns = [
        Column((CARDS["AS"],) * (at < 2 and aim != "win"), tuple(pile))
        for at, pile in enumerate(piles)
    ]
    if aim != "win":
        columns[5:] = [Column((CARDS["AS"],), (CARDS["KH"],))] * 5
    return settled(2, columns, (), ("S",) * 7 if aim == "win" else ()).view


@pytest.mark.parametrize("aim", list(Aim))
def test_the_search_agrees_with_brute_force_on_small_tables(aim):
    lengths = Counter()
    for seed in range(8):
        view = small_table(seed, aim)
        if len(view.sets) == 8:
            continue
        found = shortest_answer(view, aim, 100_000)
        length = found and len(found.moves)
        assert not found or solves(view, aim, found.moves)
        assert brute_force(view, aim, 3) == (length if found and length <= 3 else None)
        lengths[length] += 1
    assert len(lengths) > 1


def test_a_longer_line_is_right_too_but_none_may_use_an_unseen_card():
    view = view_with("1 5S 9H", "1 6S", "1 TH", "0", deals=1)
    assert solves(view, Aim.TURN, ["1-3", "1-2"])
    assert solves(view, Aim.TURN, ["1-4", "1-2", "4-3"])
    assert not solves(view, Aim.TURN, ["1-4", "1-2"])
    for line in (["1-3", "1-2", "2-1x1"], ["1-3", "1-2", "1-4"], ["1-4", "deal"]):
        with pytest.raises(IllegalMoveError, match="unseen card"):
            solves(view, Aim.TURN, line)


def test_drawing_is_repeatable_and_its_puzzles_can_be_stored():
    found = [puzzle for number in (1, 2) for puzzle in found_in(1, number)]
    assert [puzzle for puzzle in found if puzzle.deal == 1] == list(found_in(1, 1))
    chosen = choose(found, dict.fromkeys(Aim, 1))
    assert 0 < len(chosen) == len({puzzle.aim for puzzle in chosen})
    for puzzle in chosen:
        assert len(puzzle.moves) >= FEWEST_MOVES
        assert solves(puzzle.view, puzzle.aim, puzzle.moves)
        assert Puzzle.from_dict(json.loads(json.dumps(puzzle.to_dict()))) == puzzle


def test_the_page_reads_the_same_puzzles_and_agrees_on_where_each_aim_is_met():
    [read] = in_node(
        """async (text) => {
          const [{ readPuzzles, unpack }, { AIMS }, rules] = await Promise.all(
            ["puzzles/collection.js", "puzzles/aims.js", "games/spider/rules.js"].map(load));
          return readPuzzles(text).map((puzzle) => {
            const { table, answer } = unpack(puzzle);
            let position = rules.fromView(table);
            const met = answer.findIndex((move) => {
              position = rules.play(position, move).position;
              return AIMS[puzzle.aim].isMet(table, position.table);
            });
            return [puzzle.id, puzzle.level, puzzle.aim, puzzle.rating, table, answer, met + 1];
          });
        }""",
        [PACKED.read_text("utf-8")],
    )
    assert read == [
        [name, p.view.suits, p.aim, p.rating, cards_in_sight(p.view), answer(p), len(p.moves)]
        for name, p in shipped().items()
    ]


def test_the_page_finds_a_way_to_the_aim_or_that_there_is_none():
    start = view_with("0 5S 9H", "1 6S", "1 TH", "1 4H")
    tables = [
        cards_in_sight(view) for view in (start, play(start, "1-3"), view_with("0 5S 9H", "1 6S"))
    ]
    assert in_node(
        """async (table) => {
          const { AIMS, firstMove } = await load("puzzles/aims.js");
          return firstMove(table, (reached) => AIMS.empty.isMet(table, reached));
        }""",
        tables,
    ) == ["1-3x1", "1-2x1", None]


@pytest.mark.parametrize(
    ("best", "made", "idle", "shares"),
    [
        # Odds of 4 to 1 were to be had, and 1 to 4 by doing nothing. Even odds lie half way.
        (0.8, 0.5, 0.2, [0.5]),
        (0.8, 2 / 3, 0.5, [0.5]),  # a card that leaves less to gain
        (0.8, 0.9, 0.2, [1]),
        (0.8, 0.1, 0.2, [0]),
        (0.8, 0, 0, [0]),
        (0.5, 0.49, 0.49, []),  # next to nothing was at stake
        (0.001, 0, 0, []),  # the game was decided
    ],
)
def test_accuracy_is_the_share_that_a_choice_keeps_of_what_was_at_stake(
    monkeypatch, best, made, idle, shares
):
    monkeypatch.setattr(practice, "chance_before_luck", lambda _: idle)
    views = [view_with(f"{hidden} KS") for hidden in (3, 3, 2)]  # two moves, and then a card
    for shown in (0.01, 0.99):
        review = Review((best, 0.6, shown), (0, shown - made), (0.6 - best, made - 0.6), (), True)
        assert list(practice.shares_kept(views, review)) == pytest.approx(shares, abs=1e-6)
