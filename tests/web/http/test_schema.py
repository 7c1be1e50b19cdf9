"""Schemathesis sends each route what its description allows, and what it does not."""

import os
import threading
from collections import Counter
from unittest import mock

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import BaseModel
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from solitarium.web.advice import executor
from solitarium.web.urls import api as routes
from tests.support.api import Api

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = int(os.environ.get("SOLITARIUM_FUZZ_EXAMPLES", 12))
OPERATIONS = [
    (method.upper(), path)
    for path, methods in routes.get_openapi_schema()["paths"].items()
    for method in methods
]


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())


@pytest.fixture(scope="module", autouse=True)
def _requests_leave_the_tests_transaction_open():
    with mock.patch.object(BaseDatabaseWrapper, "close_if_unusable_or_obsolete"):
        yield


@pytest.fixture(autouse=True)
def _no_solver_or_slow_hash(monkeypatch, settings):
    """A request that gets as far as the solver is told that it is busy."""
    monkeypatch.setattr(executor, "_slots", threading.Semaphore(0))
    monkeypatch.setattr(executor, "require_warm", lambda *_: None)
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.mark.usefixtures("both_databases")
@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_every_answer_is_as_described(schema, method, path):
    account = {"name": "Ada", "password": "ten of spades"}
    api = Api(Api().post("/accounts", account).json()["token"])
    games = [api.play(api.start(), "deal", "resign"), api.start(), api.start("roma")]
    headers = {"Authorization": f"Bearer {api.token}", "Accept-Encoding": "identity"}
    operation = schema[path][method]
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @given(cases, st.sampled_from([*games, None]))
    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
    def ask(case, game):
        if game:  # chance would hardly name a real game
            for part in (case.path_parameters, case.query, case.body):
                known = {"game_id": game["id"], "game": game["game"], "turn": game["turn"]}
                if isinstance(part, dict):
                    part.update({name: known[name] for name in known.keys() & part.keys()})
        with transaction.atomic():
            reply = case.call(headers=headers)
            transaction.set_rollback(True)
        if reply.status_code != 503 or reply.json()["code"] != "busy":
            case.validate_response(reply, checks=CHECKS)

    ask()


def test_no_two_models_share_a_name_and_so_a_description():
    models = [BaseModel]
    for model in models:
        models += model.__subclasses__()
    ours = {model for model in models if model.__module__.startswith("solitarium.web")}
    names = Counter(model.__name__ for model in ours)
    assert len(names) > 50
    assert [name for name, count in names.items() if count > 1] == []
