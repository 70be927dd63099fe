"""No action loses a drawing: undo, reloads, and loads that finish out of order."""

from page_case import SEED, PageTestCase
from selenium.webdriver import ActionChains, Keys

BLANK = ("." * 60 + "\n") * 30


class History(PageTestCase):
    def create_drawing(self, name: str) -> str:
        self.load(name, BLANK)
        self.paint_wall()
        drawing = self.save()
        self.assertIn("#", drawing)
        return drawing

    def count_scenario_responses(self) -> int:
        return self.browser.driver.execute_script(
            "return performance.getEntriesByType('resource')"
            ".filter(({ name }) => name.endsWith('.sand')).length"
        )

    def test_undo_and_redo_cover_strokes_clear_scenarios_and_files(self) -> None:
        drawing = self.create_drawing("drawing")
        for action in (
            lambda: self.paint_wall(150),
            self.browser.find("#clear").click,
            lambda: self.open_scenario("sandbox"),
            lambda: self.load("other", "sw\n"),
        ):
            action()
            edited = self.save()
            self.assertTrue(edited != drawing)
            self.browser.find("#undo").click()
            self.assertEqual(self.save(), drawing)
            self.browser.find("#redo").click()
            self.assertTrue(self.save() == edited)
            ActionChains(self.browser.driver).key_down(Keys.CONTROL).send_keys("z").key_up(
                Keys.CONTROL
            ).perform()
            self.assertTrue(self.browser.driver.title.startswith("drawing"))
        self.assertEqual(self.save(), drawing)

    def test_a_reload_keeps_the_field_its_tick_and_the_undo_stack(self) -> None:
        drawing = self.create_drawing("first")
        self.load("second", "s" * 300 + "\n" + ("." * 300 + "\n") * 200)
        self.step(7)
        expected = self.save()
        self.browser.reload()
        self.assertTrue(self.save() == expected)
        self.assertEqual(self.get_tick(), 7)
        self.browser.find("#undo").click()
        self.assertEqual(self.save(), drawing)

    def test_a_link_to_a_scenario_opens_it_with_a_hint_and_can_be_undone(self) -> None:
        drawing = self.create_drawing("linked")
        self.assertFalse(self.browser.find("#hint").is_displayed())
        self.browser.open(f"paused&scenario=sandbox&seed={SEED}")
        self.assertTrue(self.browser.driver.title.startswith("sandbox"))
        self.assertIn("drag to paint", self.browser.find("#hint").text)
        self.browser.find("#undo").click()
        self.assertEqual(self.save(), drawing)

    def test_a_slow_scenario_does_not_replace_a_later_action(self) -> None:
        self.addCleanup(self.browser.scenario_gate.set)
        for action in (
            lambda: self.load("later", BLANK),
            self.paint_wall,
            self.browser.find("#clear").click,
        ):
            response_count = self.count_scenario_responses()
            self.browser.scenario_gate.clear()
            self.select_scenario("garden")
            action()
            expected = self.save()
            self.browser.scenario_gate.set()
            self.browser.wait_until(
                lambda count=response_count: self.count_scenario_responses() > count
            )
            self.browser.wait_for_frame()
            self.assertTrue(self.save() == expected)
