"""A test case that shares one open page between its tests."""

import os
import unittest
from pathlib import Path

from browser import Browser
from selenium.webdriver import ActionChains
from selenium.webdriver.support.select import Select

SITE = os.environ["WILDFIRE_SITE"]
SEED = "4000000000"
DESKTOP = (720, 490)


class PageTestCase(unittest.TestCase):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser(SITE)
        cls.addClassCleanup(cls.browser.close)
        # It is opened once, since SwiftShader takes seconds to compile its shaders.
        cls.browser.set_screen(*DESKTOP)
        cls.browser.open(f"paused&scenario=&seed={SEED}")

    def setUp(self) -> None:
        self.assertTrue(self.browser.find("#pause").is_displayed(), self.browser.message())

    def tearDown(self) -> None:
        log = self.browser.driver.get_log("browser")
        self.assertEqual([entry for entry in log if entry["level"] == "SEVERE"], [])

    def upload_file(self, name: str, content: str | bytes) -> Path:
        path = self.browser.directory / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        self.browser.find("#file").send_keys(str(path))
        return path

    def load(self, name: str, content: str | bytes) -> Path:
        path = self.upload_file(f"{name}.sand", content)
        self.browser.wait_until(lambda: self.browser.driver.title.startswith(name))
        return path

    def save(self) -> str:
        self.browser.find("#save").click()
        self.browser.wait_until(
            lambda: any(path.stat().st_size for path in self.browser.downloads.glob("*.sand"))
        )
        (path,) = self.browser.downloads.glob("*.sand")
        text = path.read_text(encoding="utf-8")
        path.unlink()
        return text

    def step(self, ticks: int) -> None:
        self.browser.driver.execute_script(
            "for (let tick = 0; tick < arguments[1]; tick++) arguments[0].click()",
            self.browser.find("#step"),
            ticks,
        )

    def get_tick(self) -> int:
        return int(self.browser.find("#tick").get_property("textContent")[5:].replace(",", ""))

    def run_ticks(self, tick_count: int) -> None:
        """Plays for at least `tick_count` ticks, then pauses."""
        self.browser.wait_for_frame()
        end_tick = self.get_tick() + tick_count
        self.browser.find("#pause").click()
        self.browser.wait_until(lambda: self.get_tick() >= end_tick)
        self.browser.find("#pause").click()

    def select_scenario(self, name: str) -> None:
        self.browser.find("#scenario").click()
        self.browser.find(f"#scenario-menu [value={name}]").click()

    def open_scenario(self, name: str) -> None:
        # The previous field may have the same name, which would end the wait at once.
        self.browser.driver.execute_script("document.title = ''")
        self.select_scenario(name)
        self.browser.wait_until(lambda: self.browser.driver.title.startswith(name))

    def paint_wall(self, x_offset: int = 0) -> None:
        self.browser.find("[title='wall (#)']").click()
        actions = ActionChains(self.browser.driver, duration=0)
        actions.move_to_element_with_offset(
            self.browser.find("#field"), x_offset, 0
        ).click().perform()

    def select_option(self, selector: str, label: str) -> None:
        """The first option is selected again after the test."""
        menu = Select(self.browser.find(selector))
        self.addCleanup(menu.select_by_index, 0)
        menu.select_by_visible_text(label)

    def move_to_cell(self, x: int, y: int) -> ActionChains:
        """For a field of 90x52 cells."""
        field = self.browser.find("#field")
        scale = min(field.size["width"] / 90, field.size["height"] / 52)
        return ActionChains(self.browser.driver, duration=0).move_to_element_with_offset(
            field, round((x + 0.5 - 45) * scale), round((y + 0.5 - 26) * scale)
        )
