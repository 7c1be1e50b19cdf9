"""Check what is in ``deploy/`` with no container engine: ``python -m tools.deployment``.

It lints the three files. Then it takes the Containerfile's steps in a scratch folder, and runs the
compose file's site and proxy on loopback, beside a scratch PostgreSQL. It needs to be root.
"""

import http.client
import json
import os
import re
import shlex
import shutil
import signal
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from tests.support import postgres
from tests.support.site import free_port
from tools.environment import ROOT, uv

_DEPLOY = ROOT / "deploy"
_PATIENCE = 600


def main() -> None:
    with tempfile.TemporaryDirectory() as name, postgres.scratch_cluster() as database:
        root, port, public = Path(name), free_port(), f"localhost:{free_port()}"
        _run("node", ROOT / "node_modules/.bin/dockerfile-utils", "lint", _DEPLOY / "Containerfile")
        services = _services({"DOMAIN": public, "DATABASE_PASSWORD": "p@ss/word"})
        variables, commands = _take_steps(root)
        unit = root / "solitarium.service"
        unit.write_text(_within(root, (_DEPLOY / unit.name).read_text("utf-8")), "utf-8")
        # It only warns of a key that it does not know.
        if faults := _run("systemd-analyze", "verify", unit):
            sys.exit(faults)

        # What the engine's network would provide.
        variables |= services["site"]["environment"] | {
            "SOLITARIUM_DATABASE_URL": database.url,
            "SOLITARIUM_PROXIES": "127.0.0.1",
            "HOST": "127.0.0.1",
            "PORT": str(port),
        }
        proxy = shlex.join(services["proxy"]["command"]).replace("site:8000", f"127.0.0.1:{port}")
        with _started(commands["CMD"], variables), _caddy(root, proxy, public) as trusted:
            _play(public, trusted)
            _run("sh", "-c", commands["HEALTHCHECK"].partition("CMD")[2], variables=variables)
    print("The unit, the Containerfile and the compose file pass.")


def _services(variables: Mapping[str, str]) -> Any:
    """The compose file's services, as Compose itself checks and reads them."""
    command = ("docker-compose", "--file", _DEPLOY / "compose.yaml", "config", "--format", "json")
    return json.loads(_run(*command, variables={**os.environ, **variables}))["services"]


def _take_steps(root: Path) -> tuple[dict[str, str], dict[str, str]]:
    """Build the image's files under ``root``. Returns its environment, and its other steps."""
    # Like the base image, this has a python with pip.
    _run(uv(), "venv", "--seed", "--python", sys.executable, root / "base")
    path = os.pathsep.join((str(root / "base/bin"), os.environ["PATH"]))
    variables = {**os.environ, "PATH": path, "PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": ""}
    folder, others = root, {}
    text = _within(root, (_DEPLOY / "Containerfile").read_text("utf-8")).replace("\\\n", "")
    for step, rest in re.findall(r"(?m)^([A-Z]+) (.*)", text):
        if step == "WORKDIR":
            (folder := Path(rest)).mkdir()
        elif step == "COPY" and "--from" not in rest:  # here the stages share their files
            *sources, target = rest.split()
            (folder / target).mkdir(exist_ok=True)
            for source in (ROOT / name for name in sources):
                if source.is_dir():
                    left_out = shutil.ignore_patterns("__pycache__", "*.mo")
                    shutil.copytree(source, folder / target, ignore=left_out, dirs_exist_ok=True)
                else:
                    shutil.copy(source, folder / target)
        elif step == "RUN":
            _run("sh", "-c", rest, variables=variables, folder=folder)
        elif step == "ENV":
            variables.update(re.findall(r"(\w+)=(\S+)", rest.replace("$PATH", path)))
        else:
            others[step] = rest
    return variables, others


def _within(root: Path, text: str) -> str:
    return re.sub(r"(?<![\w/])/(build|opt|data)\b", rf"{root}/\1", text)


@contextmanager
def _caddy(root: Path, command: str, public: str) -> Iterator[ssl.SSLContext]:
    """Caddy with the command's two addresses, but on loopback and with no change to the machine."""
    source, target = (re.findall(rf"--{flag} (\S+)", command)[0] for flag in ("from", "to"))
    options = "admin off\nskip_install_trust\nauto_https disable_redirects\nocsp_stapling off"
    (root / "Caddyfile").write_text(
        f"{{\n{options}\n}}\n{source} {{\nbind 127.0.0.1\nreverse_proxy {target}\n}}\n"
    )
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(root))
    with _started(f"exec caddy run --config {root}/Caddyfile 2>/dev/null", {**os.environ, **home}):
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            with suppress(OSError, http.client.HTTPException):
                authority = root / "caddy/pki/authorities/local/root.crt"
                trusted = ssl.create_default_context(cafile=authority)
                _ask(public, trusted, "GET", "/health")
                break
            time.sleep(0.5)
        yield trusted


def _play(public: str, trusted: ssl.SSLContext) -> None:
    if b"Reglas" not in _ask(public, trusted, "GET", "/spider", **{"Accept-Language": "es"}):
        sys.exit("The site in the image has no Spanish.")
    token = json.loads(_ask(public, trusted, "POST", "/api/v1/guests"))["token"]
    player, new = {"Authorization": f"Bearer {token}"}, {"game": "spider", "level": 1, "number": 1}
    game = json.loads(_ask(public, trusted, "POST", "/api/v1/games", new, **player))["id"]
    hint = json.loads(_ask(public, trusted, "POST", f"/api/v1/games/{game}/hint", **player))
    moves = {"turn": 0, "actions": hint["moves"]}
    _ask(public, trusted, "POST", f"/api/v1/games/{game}/actions", moves, **player)


def _ask(
    host: str, trusted: ssl.SSLContext, method: str, path: str, body: Any = None, **headers: str
) -> bytes:
    with closing(http.client.HTTPSConnection(host, timeout=_PATIENCE, context=trusted)) as site:
        site.request(method, path, body and json.dumps(body), headers)
        reply = site.getresponse()
        if reply.status >= 300:
            raise http.client.HTTPException(f"{method} {path}: {reply.status} {reply.read()!r}")
        return reply.read()


@contextmanager
def _started(command: str, variables: Mapping[str, str]) -> Iterator[None]:
    with subprocess.Popen(command, shell=True, env=variables, start_new_session=True) as process:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _run(
    *command: str | Path, variables: Mapping[str, str] | None = None, folder: Path = ROOT
) -> str:
    """All that a command prints. If it fails, so does the check."""
    done = subprocess.run(command, env=variables, cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{shlex.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


if __name__ == "__main__":
    main()
