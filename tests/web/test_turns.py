from threading import Thread

from tests.support.server import wait_until
from webapp.web.serving.turns import Line


def test_work_is_done_one_at_a_time_in_order_and_the_brief_first():
    line, done, threads = Line(), [], []

    def work(name):
        with line.turn(brief=name.startswith("brief")), line.turn():
            done.append(name)

    with line.turn():
        for name in "long 1", "brief 1", "long 2", "brief 2":
            threads.append(Thread(target=work, args=[name]))
            threads[-1].start()
            wait_until(lambda: len(line._waiting) > len(threads))
        assert done == []
    for thread in threads:
        thread.join()
    assert done == ["brief 1", "brief 2", "long 1", "long 2"]
