"""HTTPS behind Caddy, and mail over TLS with a password. All of it is on loopback."""

import email
import email.policy
import http.client
import json
import os
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from solitarium.web import environment
from tests.support.site import Site, free_port

ADA = {"name": "Ada", "password": "ten of spades", "email": "ada@example.org"}
SMTP_USER, SMTP_PASSWORD = "cards@example.org", "contraseña ♠"


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802 (aiosmtpd's name)
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        is_private = server.transport.get_extra_info("ssl_object") is not None
        self.append((is_private, session.authenticated, message))
        return "250 OK"


def check_password(server, session, envelope, mechanism, given):
    return AuthResult(success=given == (SMTP_USER.encode(), SMTP_PASSWORD.encode()), handled=False)


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(("scheme", "unoffered"), [("smtp", "LOGIN"), ("smtps", "PLAIN")])
def test_a_reset_is_mailed_over_tls_with_a_password(tmp_path, authority, scheme, unoffered):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    inbox = Inbox()
    server = Controller(
        inbox,
        "127.0.0.1",
        free_port(),
        server_hostname="localhost",
        authenticator=check_password,
        auth_require_tls=scheme == "smtp",  # it does not count smtps as TLS
        auth_exclude_mechanism=[unoffered],
        **{"tls_context" if scheme == "smtp" else "ssl_context": context},
    )
    url = f"{scheme}://{quote(SMTP_USER)}:{quote(SMTP_PASSWORD)}@127.0.0.1:{server.port}"
    trusted = {"SSL_CERT_FILE": str(tmp_path / "authority.pem")}
    with Site(tmp_path / "data", SOLITARIUM_SMTP_URL=url, **trusted) as site, ExitStack() as stack:
        site.call("POST", "/accounts", ADA)
        assert site.call("POST", "/password-resets", {"name": "Ada"})[1]["code"] == "mail_failed"
        server.start()
        stack.callback(server.stop)
        assert site.call("POST", "/password-resets", {"name": "Ada"})[0] == 200, site.output
        ((is_private, signed_in, message),) = inbox
        assert (is_private, signed_in) == (True, True)
        assert (message["From"], message["To"]) == (SMTP_USER, ADA["email"])
        reset = {"key": message.get_content().split("#")[1].strip(), "new_password": "two of clubs"}
        assert site.call("PUT", "/password-resets", reset)[0] == 200


@pytest.mark.parametrize(
    ("url", "given", "sender"),
    [
        ("", "", "solitarium@localhost"),
        ("http://192.168.1.20:8000, http://[fd00::7]", "", "solitarium@localhost"),
        ("https://cards.example, https://old.example", "", "solitarium@cards.example"),
        ("https://cards.example", "Cards <no-reply@x.example>", "Cards <no-reply@x.example>"),
    ],
)
def test_the_sender(monkeypatch, url, given, sender):
    monkeypatch.setenv("SOLITARIUM_URL", url)
    monkeypatch.setenv("SOLITARIUM_MAIL_FROM", given)
    assert environment.mail_sender("apikey") == sender


@contextmanager
def caddy(folder, authority, port, site):
    """The manual's Caddyfile, with a certificate of ours, and nothing automatic."""
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Caddy is not installed")
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(folder / "pem")
    (folder / "Caddyfile").write_text(
        "{\n admin off\n auto_https off\n ocsp_stapling off\n}\n"
        f"https://localhost:{port} {{\n bind 127.0.0.1\n tls pem pem\n"
        f" reverse_proxy 127.0.0.1:{site.port}\n}}\n"
    )
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    command = [shutil.which("caddy"), "run", "--config", "Caddyfile"]
    with subprocess.Popen(command, cwd=folder, env=home) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield
        finally:
            process.kill()


def test_a_browser_plays_over_https_behind_caddy(tmp_path, authority):
    port, context = free_port(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.configure_trust(context)
    origin, cookies = f"https://localhost:{port}", {}

    def ask(method, path, body=None):
        headers = {
            "Origin": origin,
            "Cookie": "; ".join(cookie.split(";")[0] for cookie in cookies.values()),
            "X-CSRFToken": cookies.get("csrftoken", "=").split(";")[0].split("=")[1],
            "X-Forwarded-For": "198.51.100.1",
        }
        with closing(http.client.HTTPSConnection("localhost", port, context=context)) as browser:
            browser.request(method, path, body and json.dumps(body), headers)
            reply = browser.getresponse()
            for cookie in reply.headers.get_all("Set-Cookie", ()):
                cookies[cookie.split("=")[0]] = cookie
            assert reply.status in (200, 201)
            assert "max-age=31536000" in reply.getheader("Strict-Transport-Security")
            return reply.read()

    public = {"SOLITARIUM_URL": origin, "SOLITARIUM_PROXIES": "127.0.0.1"}
    with Site(tmp_path / "data", **public) as site, caddy(tmp_path, authority, port, site):
        ask("GET", "/spider")
        ask("POST", "/api/v1/accounts", ADA)
        game = json.loads(ask("POST", "/api/v1/games", {"game": "spider", "level": 1}))["id"]
        ask("POST", f"/api/v1/games/{game}/actions", {"action": "deal", "turn": 0})
        (exported,) = json.loads(ask("GET", "/api/v1/me/export.json"))["games"]
    assert [entry["action"] for entry in exported["actions"]] == ["deal"]
    assert {"csrftoken", "solitarium_token"} <= cookies.keys()
    assert all("Secure" in cookie for cookie in cookies.values())
    assert "198.51.100.1" not in "".join(log.read_text() for log in site.folder.glob("logs/*"))
