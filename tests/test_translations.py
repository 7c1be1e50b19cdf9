import re
from collections import defaultdict

import pytest

from solitarium.core.words import LANGUAGES
from tools.catalogs import DOMAINS, languages
from tools.messages import in_source, translated

pytestmark = pytest.mark.parametrize("domain", DOMAINS)
in_each_language = pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))


def gaps(text):
    return set(re.findall(r"\{\w+\}|%\(\w+\)s|</?\w+", text))


def test_catalogs_hold_exactly_the_messages_of_the_source(domain):
    assert {"en", *languages()} == set(LANGUAGES)
    wanted = in_source(domain)
    assert wanted
    for language in languages():
        found = {message: path.name for message, _, path in translated(language, domain)}
        assert {m: path.name for m, path in wanted.items() if m not in found} == {}, language
        assert {m: name for m, name in found.items() if m not in wanted} == {}, language


@in_each_language
def test_translations_are_filled_in_and_keep_their_gaps(language, domain):
    for message, forms, path in translated(language, domain):
        assert all(forms), (path.name, message)
        assert gaps(forms[-1]) == gaps(message[-1]), (path.name, message)
        assert gaps(forms[0]) <= gaps(" ".join(message)), (path.name, message)


@in_each_language
def test_subjects_agree_on_the_messages_they_share(language, domain):
    versions = defaultdict(set)
    for message, forms, _ in translated(language, domain):
        versions[message[0]].add(forms)
    assert {message: forms for message, forms in versions.items() if len(forms) > 1} == {}
