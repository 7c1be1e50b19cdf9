from django.apps import AppConfig
from django.db.models.signals import pre_delete


class RoomsConfig(AppConfig):
    name = "solitarium.web.rooms"

    def ready(self) -> None:
        from solitarium.web.play.store import room_moves_judged
        from solitarium.web.rooms.mistakes import note_mistakes
        from solitarium.web.rooms.models import Round
        from solitarium.web.rooms.rounds import end_deleted_round

        room_moves_judged.connect(note_mistakes)
        pre_delete.connect(end_deleted_round, Round)
