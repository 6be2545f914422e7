"""The main path in Firefox. It needs `firefox-esr` or `firefox`, and `geckodriver`, on PATH."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.server import Server


@pytest.fixture
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    assert program and driver, "Firefox and geckodriver must be on PATH"
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1366, 850)
        yield browser


def test_draw_solve_step_and_share(firefox):
    def find(name):
        return WebDriverWait(firefox, 20).until(lambda _: firefox.find_element(By.ID, name))

    def shows(name, text):
        script = "return document.getElementById(arguments[0]).textContent"
        WebDriverWait(firefox, 20).until(lambda _: text in firefox.execute_script(script, name))

    with Server() as server:
        firefox.get(server.url)
        cell = find("board").size["width"] // 7
        stroke = ActionChains(firefox).move_to_element_with_offset(find("board"), 0, -2 * cell)
        stroke.click_and_hold().move_by_offset(2 * cell, 0).release().perform()
        find("solve").click()
        shows("sentence", "a path of 9 cells")
        assert [find(name).text for name in ("visits", "backtracks")] == ["10", "1"]

        find("first").click()
        ActionChains(firefox).send_keys(Keys.RIGHT * 4, Keys.LEFT).perform()
        shows("sentence", "No way is left from (1, 2)")
        firefox.find_element(By.CSS_SELECTOR, "[data-dialog=share]").click()
        link = find("share-link").get_attribute("value")
        assert find("qr").is_displayed()

        firefox.switch_to.new_window("tab")
        firefox.get(link)
        shows("position", "3 / 20")
        find("viewport").send_keys(Keys.RIGHT)
        shows("announcer", "Row 1, column 2: floor, given up")
