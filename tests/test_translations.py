import re

import pytest
from babel.messages.pofile import read_po

from solitarium.core.words import LANGUAGES
from tools.translations import DOMAINS, LOCALE, extract

pytestmark = pytest.mark.parametrize("domain", DOMAINS)
TRANSLATED = sorted(set(LANGUAGES) - {"en"})


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def entries(path):
    with path.open("rb") as file:
        return {forms(each.id): forms(each.string) for each in read_po(file) if each.id}


def catalog(language, domain):
    return entries(LOCALE / language / "LC_MESSAGES" / f"{domain}.po")


def gaps(text):
    return set(re.findall(r"\{\w+\}|%\(\w+\)s|</?\w+", text))


def test_catalogs_hold_exactly_the_messages_of_the_source(domain, tmp_path):
    assert sorted(path.parts[-3] for path in LOCALE.glob(f"*/*/{domain}.po")) == TRANSLATED
    extract(domain, tmp_path / "wanted.pot")
    wanted = entries(tmp_path / "wanted.pot")
    assert wanted
    for language in TRANSLATED:
        assert catalog(language, domain).keys() == wanted.keys(), language


@pytest.mark.parametrize("language", TRANSLATED)
def test_translations_are_filled_in_and_keep_their_gaps(language, domain):
    for message, translated in catalog(language, domain).items():
        assert all(translated), message
        assert gaps(translated[-1]) == gaps(message[-1]), message
        assert gaps(translated[0]) <= gaps(" ".join(message)), message
