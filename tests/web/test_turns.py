from threading import Event, Thread

import pytest
from werkzeug.exceptions import ServiceUnavailable

from tests.support.mazes import query, room, sealed
from tests.support.server import wait_until
from webapp import create_app
from webapp.lazy import lazy
from webapp.web.serving import turns
from webapp.web.serving.turns import BRIEF, LONG, Traffic, Turn


def started(work, *arguments):
    thread = Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def in_line(traffic, line):
    turn = Turn(traffic)
    turn.move_to(line)
    return turn


def test_work_is_done_one_at_a_time_in_order_and_holds_up_no_other_line():
    traffic, done, threads = Traffic(), [], []

    def work(name, line):
        turn = in_line(traffic, line)
        done.append(name)
        turn.end()

    first = in_line(traffic, traffic.long)
    for name in "abc":
        threads.append(started(work, name, traffic.long))
        wait_until(lambda: len(traffic.long._waiting) > len(threads))
    work("brief", traffic.brief)
    work("check", traffic.checks)
    first.end()
    for thread in threads:
        thread.join()
    assert done == ["brief", "check", "a", "b", "c"]


def test_work_stands_aside_for_what_is_lighter_and_for_nothing_else():
    traffic = Traffic()
    in_line(traffic, traffic.long)
    brief, light = in_line(traffic, traffic.brief), Turn(traffic)
    waiting = {weight: started(traffic.let_pass, weight, 600) for weight in (BRIEF, LONG)}
    wait_until(lambda: len(traffic._changed._waiters) == 2)
    light.end()
    waiting[BRIEF].join()
    assert waiting[LONG].is_alive()
    brief.end()
    waiting[LONG].join()


def test_heavy_work_ends_though_light_work_never_does():
    app = create_app()
    Turn(app.extensions["traffic"])
    assert app.test_client().get("/view" + query(sealed(room(6)), step=0)).status_code == 200


def test_a_full_line_refuses_and_nothing_stays_counted(monkeypatch):
    monkeypatch.setattr(turns, "MAX_WAITING", 0)
    app = create_app()
    traffic, client = app.extensions["traffic"], app.test_client()
    first = in_line(traffic, traffic.long)
    with pytest.raises(ServiceUnavailable):
        traffic.long.join()
    assert client.get("/download/maze.gif").status_code == 503
    first.end()
    for address, status in {
        "/download/maze.gif?part=0": 200,
        "/download/maze.gif?part=999": 400,
        "/worksheet?names=Ann": 200,
        "/nowhere": 404,
    }.items():
        assert client.get(address).status_code == status
    assert traffic._working == [0, 0, 0]
    assert not traffic.long._waiting


def test_a_slow_attribute_of_one_object_does_not_hold_up_another():
    class Indexed:
        def __init__(self):
            self.began, self.may_end = Event(), Event()

        @lazy
        def index(self):
            self.began.set()
            return [self.may_end.wait(60)]

    slow, quick = Indexed(), Indexed()
    thread = started(lambda: slow.index)
    slow.began.wait()
    quick.may_end.set()
    assert quick.index is quick.index
    slow.may_end.set()
    thread.join()
    assert slow.index == [True]
