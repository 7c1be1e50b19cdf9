import pytest

from solitarium import IllegalMoveError, UnreadableError
from solitarium.games import load_games
from tests.support.samples import spider_deal, spider_position

SPIDER = load_games()["spider"]


def mixed_run(*, under):
    """A 9♠ and an 8♥ on a face-down card, and a 10♠ for them to go to."""
    rest = [rank + suit for suit in "SH" for rank in "KQJT98765432A"]
    for name in (under, "9S", "8H", "TS"):
        rest.remove(name)
    return SPIDER.read(2, spider_position(f"{under} / 9S 8H", "TS", " ".join(rest), suits=2))


def test_every_position_of_a_game_is_stored_whole():
    deal = spider_deal(4, 1)
    table = SPIDER.read(4, deal)
    for move in deal["moves"]:
        table = table.play(move)
        assert SPIDER.unpack(SPIDER.pack(table)) == table


def test_a_position_must_be_of_the_level_asked_for():
    with pytest.raises(UnreadableError, match="of level 1"):
        SPIDER.read(2, spider_deal(1, 1))


def test_a_chain_counts_as_its_moves():
    played = SPIDER.play(mixed_run(under="2S"), "1-4, 1-2,4-2")
    assert (played.move, played.cost) == ("1-4x1, 1-2x1, 4-2x1", 3)
    assert [str(card) for card in played.position.columns[1].face_up] == ["TS", "9S", "8H"]


@pytest.mark.parametrize("guess", ["4-1", "1-2", "deal"])
@pytest.mark.parametrize("under", ["9H", "8S", "2S"])
def test_a_chain_is_refused_alike_whatever_card_it_would_turn(under, guess):
    with pytest.raises(IllegalMoveError) as caught:
        SPIDER.play(mixed_run(under=under), f"1-4, 1-2, {guess}")
    assert caught.value.code == "chain_sees_ahead"
