"""What an owner chooses for a round."""

from typing import Literal

from pydantic import Field

from solitarium.web.http.api import Body
from solitarium.web.play.help import Help

MAX_MINUTES = 180


class Choices(Body):
    """Another round keeps those of the last for any field that is left out, but not `number`."""

    game: str
    level: int | None = None
    goal: int | None = Field(None, description="How many equalities win a game of Roma.")
    deck: str | None = Field(None, description="The id of a Roma deck of yours, for the level.")
    number: int | str | None = Field(None, description="A numbered deal, which can be looked up.")
    minutes: int | None = Field(None, description="The time limit.")
    help: bool | list[Literal["hints", "coach", "analysis", "undo"]] = Field(
        True, description="All help, none, or the kinds that are allowed."
    )
    together: bool = Field(False, description="Nobody plays until the owner starts the round.")
    hide_values: bool = Field(False, description="Roma's page hides a false line's two values.")

    @property
    def forbidden(self) -> list[Help]:
        if isinstance(self.help, bool):
            return [] if self.help else list(Help)
        return [kind for kind in Help if kind not in self.help]


class NextChoices(Choices):
    game: str = ""

    def after(self, last: Choices) -> Choices:
        given = self.model_dump(exclude_unset=True)
        kept = last.model_dump(exclude={"number"})
        if given.get("game", last.game) != last.game:
            kept |= {"level": None, "goal": None, "deck": None}
        if "level" in given:
            kept["deck"] = None
        return Choices(**kept | given)
