"""Players' names and e-mail addresses: what they may be, and when two names are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase, quoted

MAX_NAME_LENGTH = 30
MAX_EMAIL_LENGTH = 254

# Printable by Python's lights, yet drawn as nothing: fillers, a joiner and variation selectors.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def name_key(name: str) -> str:
    """What names share if they differ only in case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    spaced = " ".join(_BLANKS.sub("", folded).split())
    return "".join(char if char.isprintable() else "\ufffd" for char in spaced)


def read_name(typed: str) -> str:
    """A name as it will be shown. It may hold any sign, so it must be escaped wherever it goes."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_NAME_LENGTH:
        reason = phrase("A name has at most {limit} characters.", limit=MAX_NAME_LENGTH)
    elif not name.isprintable():
        reason = phrase("A name cannot hold invisible characters.")
    elif not any(map(str.isalnum, name_key(name))):
        reason = phrase("A name needs at least one letter or digit.")
    else:
        return name
    raise UnreadableError("bad_name", reason)


def read_email(typed: str) -> str:
    address = typed.strip()
    try:
        if address:
            validate_email(address)
        if len(address) <= MAX_EMAIL_LENGTH and address.isprintable():
            return address
    except ValidationError:
        pass
    reason = phrase("{address} is not an e-mail address.", address=quoted(address))
    raise UnreadableError("bad_email", reason)
