import pickle
import subprocess
import sys

import pytest

from solitarium import UnreadableError, spider
from solitarium.core.words import phrase, quoted


def refusal(move):
    with pytest.raises(UnreadableError) as caught:
        spider.deal(1, 1).play(move)
    return caught.value


def test_an_error_is_told_in_the_readers_language():
    error = refusal("11-2")
    assert (error.code, error.facts) == ("no_such_column", {"column": 11})
    assert str(error) == error.words("de") == "There is no column 11: they run from 1 to 10."
    assert error.words("es") == "No existe la columna 11: van de la 1 a la 10."
    assert error.words("it") == "La colonna 11 non esiste: vanno da 1 a 10."


def test_a_place_is_translated_too_and_the_error_survives_pickling():
    error = pickle.loads(pickle.dumps(refusal("11-2").at(phrase("The stock"))))
    assert error.words("es").startswith("El mazo: No existe")
    assert error.facts["column"] == 11


def test_users_text_stays_short_and_inert():
    assert "{column}" in str(refusal("{column}"))
    assert quoted("\x1b[2J\ud800" + "x" * 99, 6) == "“\ufffd[2J\ufffdx…”"


def test_the_rules_need_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules)\n"
        "from solitarium import roma, spider\n"
        "spider.deal(2, 7).legal_moves, roma.deal(1, 7).view\n"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(loaded) - sys.stdlib_module_names == {"solitarium"}


def test_facts_are_for_programs_and_have_no_quotation_marks():
    error = pickle.loads(pickle.dumps(refusal("oops").at(phrase("The stock"))))
    assert error.facts["move"] == refusal("oops").facts["move"] == "oops"
    assert pickle.loads(pickle.dumps(refusal("oops"))).facts["move"] == "oops"
    assert "“oops” is not a move" in str(error)
