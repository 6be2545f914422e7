"""Finding and starting Chromium. Having none is an error, never a skip."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from run import BROWSERS


@contextmanager
def chromium():
    # With no path, Playwright uses the Chromium that it has downloaded, or fails.
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


def delay_network(page, milliseconds):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    unlimited = {"downloadThroughput": -1, "uploadThroughput": -1}
    session.send(
        "Network.emulateNetworkConditions", {"offline": False, "latency": milliseconds, **unlimited}
    )
