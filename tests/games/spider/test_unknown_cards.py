"""Positions in which some face-down or stock cards are not known."""

import random
import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitarium import UnreadableError, spider
from solitarium.games.spider.game import Spider
from tests.games.spider.test_layouts import LAYOUTS, NUMBERS, TYPED, typed, upright
from tests.support.commands import answers, run
from tests.support.samples import spider_deal, spider_position

TEXT = typed("unknown-cards.txt")
WHOLE = spider.read_text(typed("deal-21.clean.txt"))
SEEN = spider.Table.from_view(WHOLE.view)
ENDING = "Suits: 2\n1: ?? ?? | KS QS JS\n2: ?? | 10S\n3: 9S\n4: 8S\n5: 7S\n6: 6S 5S 4S\n"
ENDING += "7:\n8:\n9:\n10:\n"


def refusal(read, *arguments, **options):
    with pytest.raises(UnreadableError) as caught:
        read(*arguments, **options)
    return caught.value


WAYS = {
    "as given": TEXT,
    "no bars": TEXT.replace("|", ""),
    "one mark": TEXT.replace("??", "?"),
    "no numbers": re.sub(r"(?m)^\d+:", "", TEXT),
    "no level": TEXT.replace("Suits: 4", ""),
    "deals first": "Deals: 5\n" + TEXT.replace("Deals: 5", "Sets: 0"),
    "commas": TEXT.replace(":", "").replace(" ", ","),
    "Spanish": TEXT.replace("Deals", "Repartos").replace("??", "¿?") + "Conjuntos: -",
    "Italian": TEXT.replace("Deals", "distribuzioni"),
    "no colons": TEXT.replace("Deals:", "Deals") + "Sets 0",
    "a space before each colon": TEXT.replace("Deals:", "Deals :") + "Sets : 0",
    "a view": str(WHOLE.view),
    "a title": "Deals of May\nCan I win ?\n" + TEXT.replace("Deals", "Deals left"),
}


@pytest.mark.parametrize("way", WAYS)
def test_what_a_player_sees_can_be_typed(way):
    table = spider.read_text(WAYS[way])
    assert (table, table.view, len(table.unknown_cards)) == (SEEN, WHOLE.view, 94)


@pytest.mark.parametrize(
    "title", ["Deals 1-10", "Deals (hard)", "Repartos 2024", "Set 1", "Set d'esempio", "Set up"]
)
def test_a_title_may_start_like_a_label(title):
    assert spider.read_text(f"{title}\n{WHOLE}") == WHOLE


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("heading", [(), (NUMBERS,)])
@pytest.mark.parametrize("suits", [1, 4])
def test_upright_columns_may_have_unknown_cards(layout, heading, suits):
    table = spider.Table.from_view(spider.deal(suits, 3).play("deal").view)
    names = spider.write_position(table)["columns"]
    columns = [[name.rstrip("S" * (suits == 1)) for name in column] for column in names]
    assert spider.read_text(upright(columns, layout, *heading) + "\nDeals: 4", "en") == table


def test_in_json_deals_stand_for_the_stock_and_unknown_cards_are_face_down():
    table = spider.Table.from_view(WHOLE.play("deal").view)
    columns = spider.write_position(table)["columns"]
    assert spider.read_position({"suits": 4, "columns": columns, "deals": 4}) == table


def test_a_file_holds_many_that_start_with_their_deals():
    text = "Deals: 5\n" + TEXT.replace("Deals: 5", "")
    found = answers(run("spider", "replay", "-", "--json", given=text * 2))
    assert [spider.read_position(each["position"]) for each in found] == [SEEN] * 2


@given(st.sampled_from([1, 2, 4]), st.integers(0, 10**6))
def test_a_partly_known_table_reads_back(suits, seed):
    rng, known = random.Random(seed), spider_deal(suits, 1)
    table = spider.read_position(known)
    for move in known["moves"][: rng.randrange(len(known["moves"]))]:
        table = table.play(move)
    share = rng.choice([0.3, 1])

    def forget(cards):
        return tuple(spider.UNKNOWN if rng.random() < share else card for card in cards)

    columns = tuple(spider.Column(forget(down), up) for down, up in table.columns)
    part = spider.Table(
        suits, columns, forget(table.stock), tuple(sorted(table.sets, key="SHDC".index))
    )
    assert spider.read_position(spider.write_position(part)) == part
    assert spider.read_text(spider.write_text(part, rng.choice(["en", "es", "it"]))) == part
    assert spider.read_text(str(part.view)).view == part.view
    assert Spider().unpack(Spider().pack(part)) == part


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_whole_game_can_be_followed_by_saying_what_came(suits):
    known = spider_deal(suits, 2)
    real = spider.read_position(known)
    followed = spider.Table.from_view(real.view)
    for move in known["moves"]:
        came = list(real.stock[:10]) if move == "deal" else []
        real = real.play(move)
        try:
            followed = followed.play(move, came=came)
        except UnreadableError as error:
            came += (real.columns[n - 1].face_up[-1] for n in error.facts["columns"])
            followed = followed.play(move, came=came)
        assert followed.view == real.view
    assert followed == real


def test_a_card_that_came_is_asked_for_and_checked():
    assert refusal(SEEN.play, "deal", came="AS 2S").facts["columns"] == list(range(3, 11))
    error = refusal(SEEN.play, "deal", came="AS QS QS")
    assert (error.code, error.facts) == ("card_not_unseen", {"card": "QS", "column": 3})
    assert refusal(SEEN.play, "1-2").code == "card_needed"
    assert SEEN.play("1-2", came="10♥").columns[0].face_up == (spider.Card(10, "H"),)
    assert refusal(WHOLE.play, "1-2", came="AS").code == "card_not_needed"


def test_what_came_is_a_card_or_is_written_as_in_a_position():
    assert SEEN.play("1-2", came=spider.Card(10, "H")) == SEEN.play("1-2", came=["TH"])
    whole = spider.deal(1, 1)
    ranks = ", ".join(card.face[:-1] for card in whole.stock[:10])
    dealt = spider.Table.from_view(whole.view).play("deal", came=ranks)
    assert dealt.view == whole.play("deal").view


def test_too_many_of_a_card_is_refused_with_its_place():
    error = refusal(spider.read_text, TEXT.replace("5S", "QS").replace("7S", "QS"))
    assert str(error).startswith("Column 8, card 5: QS appears 3 times")
    facts = {"card": "QS", "column": 8, "depth": 5, "places": [(1, 6), (7, 5), (8, 5)]}
    assert facts.items() <= error.facts.items()
    error = refusal(spider.read_text, TEXT.replace("Deals: 5", "Stock: ?? QS QS" + " ??" * 47))
    assert (error.facts["column"], error.facts["depth"]) == (None, 3)


def test_finished_sets_are_worked_out_or_else_asked_for():
    assert spider.read_text(ENDING).sets == tuple("SSSHHHH")
    either = ENDING.replace("7:", "7:" + " ??" * 12 + " AS")
    assert refusal(spider.read_text, either).code == "sets_not_named"
    for line, language in ("Sets: ♠ ♠♠ ♥️, ♥ ♥", None), ("Set P P P C C C", "it"):
        text = re.sub(r"(?<=\w)S\b", "♠", either) + line
        assert spider.read_text(text, language).sets == tuple("SSSHHH")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("Deals: 5", ""), "There are 54 cards"),
        (TEXT.replace("Deals: 5", "Deals: 6"), "from 0 to 5, not “6”"),
        (TEXT + "Stock:" + " ??" * 10, "given as 5, but the stock holds 10"),
        (TEXT.replace("QS", "??"), "Column 1, card 6: A face-up card must be named"),
        (TEXT.replace("?? | QS", "| ?? QS"), "Column 1, card 5: A face-up"),
        (TEXT.replace("?? ??", "????"), r"Line 2: Write \?\? for each"),
        (TEXT + "Sets: ♠", "given as S, which does not fit the 104"),
        (TEXT + "Sets: 2", "given as 2"),
        (TEXT + "Sets: spades", "Line 13: “spades” does not name"),
        (ENDING + "Sets: SSSSHHH", "Column 1, card 3: There are too many of KS"),
        (ENDING.replace("9S", "9H"), "no room for the finished sets"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_mistake_is_named(text, message):
    assert re.search(message, str(refusal(spider.read_text, text)))


def test_the_hint_is_the_same_as_with_every_card():
    hints = [
        answers(run("spider", "hint", TYPED / name, "--json"))
        for name in ("unknown-cards.txt", "deal-21.clean.txt")
    ]
    assert hints[0] == hints[1]
    assert hints[0][0]["moves"]


def test_what_needs_every_card_says_so(tmp_path):
    assert refusal(Spider().read, 4, TEXT).code == "unknown_cards"
    for command in ("bot",), ("play", "--data", tmp_path, "--from"):
        result = run("spider", *command, TYPED / "unknown-cards.txt")
        assert result.exit_code == 2
        assert "Every card must be named" in result.stderr
    [answer] = answers(run("spider", "replay", "-", "--json", given=TEXT + "Moves: 1-2"))
    assert (answer["code"], answer["move"]) == ("card_needed", 0)


def test_a_sample_fits_the_view_and_holds_the_whole_pack():
    table = spider.sample(WHOLE.view, 5)
    assert table.view == WHOLE.view
    assert spider.read_position(spider.write_position(table)) == table
    assert not table.unknown_cards
    assert table == spider.sample(SEEN, 5) != spider.sample(SEEN, 6)
    assert spider.sample(SEEN, np.int64(5)) == table
    assert spider.sample(WHOLE) == WHOLE


def test_every_arrangement_is_listed_once_and_drawn_as_often_as_another():
    rest = "QS JS TS 9S 8S 7S 6S 5S 4S 3S"
    table = spider.read_position(spider_position(f"?? 2S ?? / {rest}", f"?? / {rest} 2S", "KS"))
    every = list(spider.arrangements(table))
    assert len(set(every)) == len(every) == spider.count_arrangements(table) == 3
    assert {each.columns[0].face_down[1] for each in every} == {spider.Card(2, "S")}
    rng = random.Random(1)
    drawn = Counter(spider.sample(table, rng) for _ in range(100 * len(every)))
    assert drawn.keys() == set(every)
    assert all(65 < count < 135 for count in drawn.values())
