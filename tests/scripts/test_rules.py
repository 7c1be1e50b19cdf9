"""The browser's rules, held to Python's move by move, refusals too."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from solitarium import SolitariumError, roma
from solitarium.games.roma.arithmetic import judge, shown
from solitarium.games.roma.game import create as create_roma
from solitarium.games.spider.game import Spider
from tests.support.node import in_node
from tests.support.roma import GAME, sample_game
from tests.support.samples import DATA, THROWN_AWAY, records, spider_deal, spider_position

SPIDER, ROMA = Spider(), create_roma()

#: Plays each move on the whole position, and on the view alone, as in a ranked game.
PLAY = """async ({ game, level, deal, moves }) => {
  const { loadRules } = await load("table/rules.js");
  const { dealOnDevice } = await load("table/dealer.js");
  const rules = await loadRules(game);
  const attempt = (from, move) => {
    try {
      const { position, ...played } = rules.play(from, move);
      const [table, legal] = [rules.view(position), rules.legal(position)];
      const [score, won] = [rules.score(position), rules.isWon(position)];
      return [{ ...played, table, legal, score, won }, JSON.parse(JSON.stringify(position))];
    } catch (error) {
      if (!error.code) throw error;
      return [{ code: error.code, facts: error.facts, detail: error.message }, from];
    }
  };
  let { position } = await dealOnDevice({ game, level, position: deal });
  return moves.map((move) => {
    const [predicted] = attempt(rules.fromView(rules.view(position)), move);
    let played;
    [played, position] = attempt(position, move);
    return [played, predicted];
  });
}"""


def outcome(rules, position, move):
    """What the server tells of a move, and the position after it."""
    try:
        played = rules.play(position, move)
    except SolitariumError as error:
        facts = {name: fact for name, fact in error.facts.items() if isinstance(fact, int | str)}
        return {"code": error.code, "facts": facts, "detail": error.words()}, position
    after = played.position
    return {
        "move": played.move,
        "cost": played.cost,
        "table": rules.view(after).to_dict(),
        "legal": [str(move) for move in rules.view(after).legal_moves],
        "score": rules.score(after),
        "won": rules.is_won(after),
    }, after


def compared(rules, games):
    """For each move of each game: the table before it, and Python's and the browser's results."""
    cases, wanted = [], []
    for level, deal, next_moves in games:
        position, moves = rules.read(level, deal), []
        while (move := next_moves(position, len(moves))) is not None:
            before = rules.view(position).to_dict()
            told, position = outcome(rules, position, move)
            moves.append(move)
            wanted.append((before, told))
        cases.append({"game": rules.name, "level": level, "deal": deal, "moves": moves})
    answers = [pair for game in in_node(PLAY, cases) for pair in game]
    return [(*ours, *theirs) for ours, theirs in zip(wanted, answers, strict=True)]


def following(moves):
    return lambda _, made: moves[made] if made < len(moves) else None


def without(told, *keys):
    return {key: value for key, value in told.items() if key not in keys}


def random_spider(dice, length):
    def any_move():
        count = dice.choice(["", "", "x1", f" × {dice.randrange(5)}"])
        return f"{dice.randrange(1, 12)}-{dice.randrange(11)}{count}"

    def next_move(table, made):
        if made == length:
            return None
        legal = dice.choice(table.legal_moves) if table.legal_moves else None
        if legal and dice.random() < 0.5:
            return dice.choice([str(legal), str(legal).partition("x")[0]])
        if legal and dice.random() < 0.3:
            return f"{legal}, {dice.choice(table.play(legal).legal_moves or ['deal'])}"
        return dice.choice([any_move()] * 8 + [" Deal", "3 7", ""])

    return next_move


@pytest.fixture(scope="module")
def spider_moves():
    dice = random.Random(1)
    games = []
    for suits in (1, 2, 4):
        won = spider_deal(suits, 1)
        games.append((suits, won, following([*won["moves"], "1-2", "deal"])))
        games += [
            (suits, SPIDER.write(SPIDER.deal(suits, number)), random_spider(dice, 250))
            for number in (10, 11)
        ]
    ranks = " ".join(f"{rank}S" for rank in "KQJT98765432A")
    gap = spider_position(ranks[:-3], "AS", stock="")
    for edge in (*records("spider-edges.jsonl"), THROWN_AWAY, gap):
        games.append((edge["suits"], edge, random_spider(dice, 40)))
    return compared(SPIDER, games)


def test_spider_is_played_and_refused_as_in_python(spider_moves):
    for _, wanted, played, _ in spider_moves:
        assert without(played, "showsCard", "needsServer") == wanted
    assert {told["code"] for _, told, _, _ in spider_moves if "code" in told} == {
        *("unreadable_move", "no_such_column", "no_cards", "same_column", "nothing_to_move"),
        *("not_a_run", "king_needs_space", "wrong_rank", "stock_empty", "empty_column"),
        "chain_sees_ahead",
    }
    stuck = Counter(table["stuck"] for table, *_ in spider_moves if not table["deals"])
    assert min(stuck[True], stuck[False]) > 50


def test_spider_is_predicted_from_the_view_and_names_no_unseen_card(spider_moves):
    for before, wanted, played, predicted in spider_moves:
        if "code" in wanted:
            assert predicted == wanted
            continue
        after, is_deal = wanted["table"], wanted["move"] == "deal"
        shown = [
            is_deal or column["hidden"] < was["hidden"]
            for was, column in zip(before["columns"], after["columns"], strict=True)
        ]
        assert played["showsCard"] == predicted["showsCard"] == any(shown)
        assert played["needsServer"] == predicted["needsServer"] == (any(shown) or wanted["won"])
        if not any(shown):
            assert predicted == played
        elif not is_deal or after["sets"] == before["sets"]:  # a dealt card may finish a set
            assert predicted["table"]["columns"] == [
                {**column, "cards": [*column["cards"][:-1], "??"]} if is_new else column
                for column, is_new in zip(after["columns"], shown, strict=True)
            ]


def random_roma(dice, length):
    def cell(table, is_taken):
        if is_taken and table.layout and dice.random() < 0.9:
            return dice.choice(list(table.layout))
        return f"{dice.randrange(-1, 4)},{dice.choice([*range(-2, 7)] * 3 + [31])}"

    def next_move(table, made):
        if made == length:
            return None
        value = dice.choice([*range(1, 13), "1/2"])
        taken, other, free = cell(table, True), cell(table, True), cell(table, False)
        return dice.choice(
            [
                *(f"number {free}", f"number {free} as {value}", f"operation {free}"),
                *(f"equals {free}", f"move {taken} {free}", f"swap {taken} {other}"),
                *(f"swap {taken} {other}", f"value {taken} {value}"),
                dice.choice(["finish", "number 1", *map(str, table.view.legal_moves)]),
            ]
        )

    return next_move


def laying(layout):
    """A deal and the moves that lay that table, and try to finish."""
    piles = {
        kind: [str(card) for card in layout.values() if card.kind == kind]
        for kind in ("number", "operation", "equals")
    }
    deal = {"numbers": piles["number"], "operations": piles["operation"]}
    moves = [f"{card.kind} {cell}" for cell, card in layout.items()]
    return 1, {**deal, "equals": len(piles["equals"])}, following([*moves, "equals 9,9", "finish"])


@pytest.fixture(scope="module")
def roma_moves():
    dice = random.Random(2)
    values = [
        f"value {cell} {value}"
        for cell, card in sample_game().layout.items()
        for value in (*card.choices, card.value)
        if card.choices
    ]
    games = [(1, GAME, following([*GAME["moves"][:-1], *values, "finish", "equals 20,20"]))]
    games += [
        (level, ROMA.write(ROMA.deal(level, 5)), random_roma(dice, 250)) for level in ROMA.levels
    ]
    for goal in (3, 5, 7):
        short = roma.deal(goal // 2, goal, goal)
        moves = [each for move in roma.solve(short).moves for each in ("finish", str(move))]
        games.append((short.level, roma.write_deal(short), following(moves)))
    games += [
        laying(roma.read_table(path.read_text("utf-8")))
        for path in sorted((DATA / "roma").glob("*.txt"))
    ]
    return compared(ROMA, games)


def test_roma_is_played_and_refused_as_in_python(roma_moves):
    for _, wanted, played, _ in roma_moves:
        # The page lists the faults itself, and nobody types a move there.
        has_own_words = wanted.get("code") in ("not_finished", "unreadable_move")
        left_out = ("showsCard", "needsServer", *["detail"] * has_own_words)
        assert without(played, *left_out) == without(wanted, *left_out)
    assert {told["code"] for _, told, _, _ in roma_moves if "code" in told} == {
        *("unreadable_move", "game_over", "off_the_table", "no_moves_left", "not_finished"),
        *("empty_pile", "same_cell", "empty_cell", "occupied_cell", "not_multivalor"),
        "value_not_offered",
    }
    tables = [table for table, *_ in roma_moves]
    assert {fault["code"] for table in tables for fault in table["faults"]} == {
        *("side_by_side", "false_line", "unfinished_line", "stray_card", "island", "too_few")
    }
    assert any(card["offer"] for table in tables for card in table["cards"])
    assert {table["goal"] for table in tables if table["can_finish"]} == {3, 5, 7, 10}
    assert any("true_backwards" in line for table in tables for line in table["lines"])


def test_roma_is_predicted_from_the_view_but_for_the_next_card(roma_moves):
    for before, wanted, played, predicted in roma_moves:
        if "code" in wanted:
            assert predicted == played
            continue
        after, kind = wanted["table"], wanted["move"].split()[0]
        shows_card = kind in ("number", "operation") and after["piles"][kind]["count"] > 0
        assert played["showsCard"] == shows_card
        changes_line = after["lines"] != before["lines"]
        assert played["needsServer"] >= (shows_card or changes_line or wanted["won"])
        if shows_card:
            blank = {"top": {"kind": kind, "value": "", "choices": []}}
            after = {**after, "piles": {**after["piles"], kind: after["piles"][kind] | blank}}
        assert predicted == {**played, "table": after}
    assert any(played.get("needsServer") is False for _, _, played, _ in roma_moves)


def test_lines_are_judged_exactly_and_long_values_rounded_alike():
    dice = random.Random(3)
    small = [0, 1, 2, 3, 10, 11, Fraction(1, 2), Fraction(2, 3), Fraction(1, 10)]
    large = [10**19, 10**20 - 1, 1234565 * 10**13, Fraction(1, 10**19), Fraction(7, 3**40)]
    lines = []
    for _ in range(4000):
        faces = [dice.choice(dice.choice([small, small, large]))]
        for sign in dice.sample("++--**//^^^", dice.randrange(1, 6)):
            faces += [sign, dice.choice(small if sign == "^" else dice.choice([small, large]))]
        lines.append((*faces, "=", dice.choice(small)))
    function = """async (faces) => (await load("games/roma/arithmetic.js")).judge(faces)"""
    verdicts = in_node(function, [list(map(str, faces)) for faces in lines])
    for faces, verdict in zip(lines, verdicts, strict=True):
        state, cause, *sides = judge(faces)
        left, right = (None if side is None else shown(side) for side in sides)
        assert verdict == {"state": state, "cause": cause, "left": left, "right": right}
    assert sum("≈" in (verdict["left"] or "") for verdict in verdicts) > 200
    assert sum(verdict["state"] == "true" for verdict in verdicts) > 20
