"""The HTTP API as a program uses it, through Django's test client."""

from django.test import Client


class Api:
    """A new guest, or whoever the token stands for."""

    def __init__(self, token=None):
        self.client = Client(enforce_csrf_checks=True)
        self.token = token or self.client.post("/api/v1/guests").json()["token"]

    def send(self, method, route, body=None, **headers):
        return getattr(self.client, method)(
            f"/api/v1{route}",
            body,
            content_type="application/json",
            headers={"Authorization": f"Bearer {self.token}", **headers},
        )

    def get(self, route, **headers):
        return self.send("get", route, **headers)

    def post(self, route, body=None, **headers):
        return self.send("post", route, {} if body is None else body, **headers)

    def start(self, game="spider", level=1, **source):
        reply = self.post("/games", {"game": game, "level": level, **source})
        assert reply.status_code == 201, reply.content
        return reply.json()

    def act(self, game, action, **headers):
        """Send an action for the turn that ``game`` shows."""
        body = {"action": action, "turn": game["turn"]}
        return self.post(f"/games/{game['id']}/actions", body, **headers)

    def play(self, game, *actions):
        """Take actions that must be accepted, and return the game after them."""
        for action in actions:
            reply = self.act(game, action)
            assert reply.status_code == 200, (action, reply.content)
            game = reply.json()
        return game

    def reload(self, game):
        return self.get(f"/games/{game['id']}").json()
