"""The main path in WebKit and Firefox. docs/architecture.md says what each needs."""

import shutil
from glob import glob

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.programs import link_to, program
from tests.support.server import Server


def firefox():
    browser = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    assert browser and driver, "Firefox and geckodriver must be on PATH"
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    driver = shutil.which("WebKitWebDriver")
    assert driver, "WebKitWebDriver must be on PATH"
    options = webdriver.WebKitGTKOptions()
    [options.binary_location] = glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[-1:]  # noqa: PTH207
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver))


@pytest.mark.parametrize("launch", [webkit, firefox])
def test_draw_solve_step_share_and_check_a_program(launch):
    def find(selector):
        wait = WebDriverWait(browser, 30)
        return wait.until(lambda _: browser.find_element(By.CSS_SELECTOR, selector))

    def shows(selector, text):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        WebDriverWait(browser, 30).until(lambda _: text in browser.execute_script(script, selector))

    with Server() as server, launch() as browser:
        browser.set_window_size(1366, 850)
        browser.get(server.url)
        find("body[data-every]")  # The board has been given its size.
        cell = find("#board").size["width"] // 7
        stroke = ActionChains(browser).move_to_element_with_offset(find("#board"), 0, -2 * cell)
        stroke.click_and_hold().move_by_offset(2 * cell, 0).release().perform()
        find("#play").click()
        shows("#sentence", "a path of 9 cells")
        assert [find(name).text for name in ("#visits", "#backtracks")] == ["10", "1"]

        find("#first").click()
        shows("#position", "0 / 20")
        ActionChains(browser).send_keys(Keys.RIGHT * 4, Keys.LEFT).perform()
        shows("#sentence", "No way is left from (1, 2)")
        find("#menu-button").click()
        find("[data-dialog=share]").click()
        link = find("#share-link").get_attribute("value")
        assert find("#qr").is_displayed()

        browser.get(link)
        shows("#position", "3 / 20")
        find("#viewport").send_keys(Keys.RIGHT)
        shows("#announcer", "Row 1, column 2: floor, given up")

        browser.get(server.url + link_to(program("wrong/negative-index.py")))
        find("#check-again").click()
        shows("#remark", "which Python reads as the last")
