"""Drags a rigid body on the page."""

from page_case import PageTestCase


class Drag(PageTestCase):
    def test_a_body_follows_a_drag_and_remains_a_body_after_undo(self) -> None:
        def get_wood_bounds() -> tuple[int, int]:
            rows = self.save().split()
            top = next(y for y, row in enumerate(rows) if "W" in row)
            return min(row.index("W") for row in rows if "W" in row), top

        self.load("room", ("." * 90 + "\n") * 52)
        self.browser.find("[title='wood (W)']").click()
        self.select_option("#tool", "Box")
        self.move_to_cell(20, 24).click_and_hold().perform()
        self.move_to_cell(60, 24).perform()
        self.step(100)
        self.move_to_cell(60, 24).release().perform()
        left, top = get_wood_bounds()
        self.assertAlmostEqual(left, 55, delta=3)
        self.assertAlmostEqual(top, 19, delta=3)

        self.browser.find("#clear").click()
        self.browser.find("#undo").click()
        self.step(220)
        self.assertGreater(get_wood_bounds()[1], 35)
        self.assertEqual(self.save().count("W"), 100)
