"""Rooms as a class uses them: in Spanish, on tablets, over plain HTTP."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from solitarium import roma
from tests.support.browser import accessibility_faults, call, chromium_path, settle
from tests.support.fitting import SCREENS, misfits
from tests.support.roma_table import Touch
from tests.support.rooms import read_table
from tests.support.site import Site

#: The browser takes it for this machine, but does not trust it as it trusts 127.0.0.1.
SCHOOL = "aula.lan"
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
SUM = ("number 0,0", "operation 0,1", "number 0,2", "equals 0,3", "number 0,4")


@pytest.fixture(scope="module")
def browser():
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    expect.set_options(timeout=1000 * int(os.environ.get("PATIENCE", "60")))
    flags = [f"--host-resolver-rules=MAP {SCHOOL} 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=flags)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    school = Site(tmp_path_factory.mktemp("school"))
    school.environment["SOLITARIUM_URL"] = f"http://{SCHOOL}:{school.port}"
    with school:
        yield school


class Pupil(Touch):
    zoom_out = "Alejar"

    def choice(self, value):
        return self.page.get_by_role("group", name="Valor").get_by_role("button", name=value)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).last.click()


def check_screen(page, screens=SCREENS[:1]):
    assert accessibility_faults(page) == []
    size = page.viewport_size
    assert misfits(page, screens) == []
    page.set_viewport_size(size)


def row_of(page, nickname):
    return page.locator("#standings li").filter(has_text=nickname)


def test_a_teacher_and_three_pupils_go_from_nothing_to_downloaded_results(new_page):
    teacher, ana, bruno, carla = (new_page(locale="es", **TABLET) for _ in range(4))
    teacher.goto("/")
    press(teacher, "Menú")
    press(teacher, "Salas", "link")
    teacher.get_by_label("Roma", exact=True).tap()
    expect(teacher.get_by_label("Tablero de análisis")).to_be_hidden()
    teacher.get_by_label("3", exact=True).tap()
    teacher.get_by_label("Límite de tiempo").select_option("10")
    for label in ("Pistas", "Deshacer", "Empezar todos a la vez", "Ocultar los dos valores"):
        teacher.get_by_label(label).tap()
    teacher.get_by_text("Usar una partida numerada").tap()
    teacher.get_by_label("Número de la partida").fill("7")
    teacher.get_by_role("group", name="Nivel").get_by_role("radio").first.tap()
    check_screen(teacher)
    press(teacher, "Crear la sala")

    link = teacher.locator("#invitation .link").inner_text()
    site, code = link.split("/rooms/")
    assert site.startswith(f"http://{SCHOOL}:")
    teacher.wait_for_function("() => document.querySelector('#invitation img').naturalWidth")
    ana.goto(link)
    assert not ana.evaluate("isSecureContext")
    expect(ana.get_by_role("status")).to_contain_text("Cualquiera puede consultar")
    bruno.goto(link)
    carla.goto(f"{site}/rooms")
    for typed in ("BBBBBB", code.lower()):
        carla.get_by_label("Código").fill(typed)
        press(carla, "Entrar")
        if typed == "BBBBBB":
            expect(carla.get_by_role("alert").first).to_contain_text("No hay ninguna sala")
    for pupil, nickname in [(ana, "Ana"), (bruno, "ana"), (bruno, "=Bruno"), (carla, "<b>Carla")]:
        pupil.get_by_label("Apodo").fill(nickname)
        press(pupil, "Entrar")
        if nickname == "ana":
            expect(pupil.get_by_role("alert")).to_contain_text("ya hay alguien")
            check_screen(pupil)
        else:
            expect(row_of(teacher, nickname)).to_contain_text("A punto")
    row_of(teacher, "<b>Carla").get_by_role("button").tap()
    press(teacher, "Cambiar el apodo")
    teacher.get_by_role("textbox").fill("Carla Núñez")
    press(teacher, "Cambiar el apodo")
    expect(row_of(carla, "Carla Núñez")).to_be_visible()
    press(teacher, "Cerrar la sala")
    press(teacher, "Empezar")

    for pupil in (ana, bruno, carla):
        settle(pupil)
        expect(pupil.locator(".status")).to_contain_text("Quedan")
        expect(pupil.locator(":is(#undo, #hint, #coach, #new):visible")).to_have_count(0)
        pupil.wait_for_selector("html[data-loaded]", state="attached")
        assert "HTTP" not in pupil.locator("body").text_content()
    deal = roma.deal(1, 7, goal=3)
    Pupil(ana).play(*map(str, roma.solve(deal).moves))
    press(ana, "Ver el marcador de la sala")
    expect(row_of(teacher, "Ana")).to_contain_text("Ganada")
    Pupil(bruno).play(*SUM)
    expect(row_of(ana, "=Bruno").locator(".place")).to_have_text("2")
    for move in SUM:
        deal = deal.play(move)
    (false_line,) = deal.view.report.lines
    expect(bruno.locator("#board")).not_to_contain_text(f"{false_line.left} ≠")

    row_of(teacher, "=Bruno").get_by_role("button").tap()
    press(teacher, "Mirar la mesa", "link")
    expect(teacher.locator(".roma-world .roma-card")).to_have_count(5)
    Pupil(bruno).play("number 2,0")
    expect(teacher.locator(".roma-world .roma-card")).to_have_count(6)
    press(teacher, "Volver a la sala", "link")
    press(teacher, "Terminar la ronda")
    press(teacher, "Terminar la ronda")
    expect(teacher.get_by_role("status")).to_contain_text("La ronda ha terminado")
    teacher.get_by_text("Operaciones falladas").tap()
    expect(teacher.get_by_role("row", name="=Bruno")).to_contain_text(str(false_line))
    with teacher.expect_download() as download:
        press(teacher, "Descargar los resultados", "link")
    check_screen(teacher, SCREENS[:5])

    rows = read_table(Path(download.value.path()).read_bytes())
    assert [(row["Apodo"], row["Resultado"], row["Puntos"]) for row in rows] == [
        ("Ana", "Victoria", "3"),
        ("'=Bruno", "Derrota", "0"),
        ("Carla Núñez", "Saltada", "0"),
    ]
    assert rows[1]["Líneas falsas"] == str(false_line)
    row_of(teacher, "Ana").get_by_role("button").tap()
    press(teacher, "Ver la repetición", "link")
    expect(teacher.get_by_role("slider")).to_be_visible()
    check_screen(teacher)
    expect(carla.get_by_role("dialog", name="Se acabó el tiempo")).to_be_visible()


def test_friends_play_spider_round_after_round(new_page):
    host, friend = new_page(), new_page()
    host.goto("/rooms?game=spider")
    host.get_by_label("Undo").uncheck()
    host.get_by_role("button", name="Make the room").dblclick()
    friend.goto(host.locator("#invitation .link").inner_text())
    assert len(call(host, "GET", "/rooms")) == 1
    friend.get_by_label("Nickname").fill("Bruno")
    friend.keyboard.press("Enter")
    settle(friend)
    friend.keyboard.press("d")
    expect(row_of(host, "Bruno")).to_contain_text("1 move")
    friend.keyboard.press("u")
    friend.reload()
    settle(friend)
    expect(friend.locator("#moves")).to_have_text("1")
    press(friend, "More")
    expect(friend.get_by_role("dialog").get_by_role("button", name="New game")).to_be_visible()
    friend.keyboard.press("Escape")
    friend.keyboard.press("g")
    press(friend, "Give up")
    expect(friend.get_by_role("dialog")).to_contain_text("when the round ends for everyone")

    press(host, "Another round")
    press(host, "Deal the round")
    press(friend, "Play this round")
    settle(friend)
    expect(friend.locator("#moves")).to_have_text("0")
    press(friend, "Room")
    row_of(host, "Bruno").get_by_role("button").click()
    press(host, "Remove")
    press(host, "Remove")
    expect(friend.get_by_role("status")).to_have_text("You are not in this room.")
    press(host, "Delete the room")
    press(host, "Delete the room")
    expect(host.get_by_role("heading", name="Make a room")).to_be_visible()
    assert call(host, "GET", "/rooms") == []


@pytest.mark.parametrize(("way", "late"), [("end", 1), ("remove", 1), ("end", 3)])
def test_a_move_that_meets_the_end_of_the_game_leaves_no_false_news(new_page, site, way, late):
    owner = site.call("POST", "/guests")[1]["token"]
    room = "/rooms/" + site.call("POST", "/rooms", {"game": "roma"}, owner)[1]["code"]
    page = new_page(**TABLET)
    page.goto(room)
    page.get_by_label("Nickname").fill("Ana")
    page.keyboard.press("Enter")
    settle(page)
    held = []
    page.route("**/actions", lambda route: held.append(route))
    page.route("**/room", lambda route: route.abort())
    Touch(page).play(*["equals 0,0", "move 0,0 0,1", "move 0,1 0,2"][:late])
    (ana,) = site.call("GET", room, token=owner)[1]["players"]
    method, path = ("POST", "/end") if way == "end" else ("DELETE", f"/players/{ana['id']}")
    assert site.call(method, room + path, token=owner)[0] == 200
    held[0].continue_()
    expect(page.locator("dialog.result")).to_be_visible()
    news = ["Your last 3 moves reached the room too late to count."] if late == 3 else []
    assert page.locator(".banner p").all_text_contents() == news


def test_a_class_with_long_names_fits_a_projector(new_page, site):
    teacher = new_page(locale="es", viewport={"width": 1024, "height": 768})
    teacher.goto("/rooms")
    room = "/rooms/" + call(teacher, "POST", "/rooms", {"game": "roma"})["code"]
    for number in range(30):
        name = {"nickname": f"{number} María de los Ángeles Ruiz"}
        site.call("POST", f"{room}/players", name, site.call("POST", "/guests")[1]["token"])
    teacher.goto(room)
    expect(teacher.locator("#standings li")).to_have_count(30)
    players = teacher.locator("#standings ol").bounding_box()
    assert players["y"] + players["height"] <= teacher.locator("#controls").bounding_box()["y"]
