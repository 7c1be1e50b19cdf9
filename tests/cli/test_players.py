from tests.support.records import PASSWORD


def test_the_host_resets_a_password_while_serving(site):
    _, made = site.call("POST", "/accounts", {"name": "Olvidadiza", "password": PASSWORD})
    guesses = [
        site.call("POST", "/tokens", {"name": "Olvidadiza", "password": "?"}) for _ in range(5)
    ]
    assert guesses[-1][0] == 429

    password = site.run("reset-password", "olvidadiza").stdout.strip()
    assert site.call("POST", "/tokens", {"name": "Olvidadiza", "password": password})[0] == 201
    assert site.call("GET", "/me", token=made["token"])[0] == 401

    unknown = site.run("reset-password", "Nadie")
    assert (unknown.returncode, unknown.stdout) == (2, "")
    assert "Nadie" in unknown.stderr
