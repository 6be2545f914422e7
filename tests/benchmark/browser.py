"""What a browser gets and how fast it draws."""

from itertools import product

from tests.benchmark.servers import RELEASE, VERSIONS, serving
from tests.support.chromium import chromium, delay_network
from tests.support.mazes import query, sealed, solve
from tests.support.user import User
from webapp.maze.generators import generate
from webapp.sources.solvers import SOLVERS

SECONDS = 10
COUNT_FRAMES = """(seconds) => new Promise((resolve) => {
  let frames = 0, shown, start;
  requestAnimationFrame(function tick(time) {
    const step = document.getElementById("position").textContent;
    frames += start !== undefined && step !== shown;
    [shown, start] = [step, start ?? time];
    if (time - start < 1000 * seconds) requestAnimationFrame(tick);
    else resolve(frames / ((time - start) / 1000));
  });
})"""


def first_load():
    """Bodies as sent. On a classroom's plain http:// address, browsers accept gzip only."""
    for version in VERSIONS:
        with serving(version) as server, chromium() as browser:
            page, finished = browser.new_page(), []
            page.on("requestfinished", lambda request, urls=finished: urls.append(request.url))
            page.goto(server.url, wait_until="networkidle")
            replies = [page.request.get(u, headers={"Accept-Encoding": "gzip"}) for u in finished]
            size = sum(int(reply.headers["content-length"]) for reply in replies) / 1000
            yield f"{version}: {size:.1f} KB in {len(replies)} requests", size < 65


def frame_rate():
    """Animation frames a second that show a new step, with code and stack open."""
    small, large = sealed(generate("loops", 21, 21, 1)), generate("winding", 201, 201, 1)
    cases = [
        ("21×21", small, "60", "", 55),
        *((f"201×201, {solver}", large, "60", f"&solver={solver}", 55) for solver in SOLVERS),
        ("201×201, line by line", large, "60", "&detail=lines", 55),
        ("201×201, stack beside queue", large, "60", "&versus=1&solver=stack&solver2=queue", 50),
        ("201×201, classic beside remember", large, "60", "&versus=1&rule2=remember", 50),
        ("201×201, tree", large, "60", "&pane=tree", None),
        ("201×201, all in 5 s", large, "all", "", None),
    ]
    with serving("today") as today, serving(RELEASE) as old, chromium() as browser:
        for (name, maze, speed, more, target), server in product(cases, (today, old)):
            if server is old and "a-star" in more:
                continue
            assert len(solve(maze).events) > 1000
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(server.url + query(maze) + more)
            delay_network(page, 100)
            User(page).choose("#speed", speed)
            page.locator("#play").click()
            page.locator("#visits", has_not_text="0").wait_for()
            rate = page.evaluate(COUNT_FRAMES, 4 if speed == "all" else SECONDS)
            page.close()
            figure = f"{server.version}: {name}, 100 ms delay: {rate:.1f} frames a second"
            yield figure, rate >= target if target and server is today else None
