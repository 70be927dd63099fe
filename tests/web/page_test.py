"""Drives the page through its UI, and checks the files that it saves."""

import json
import os
import random
import subprocess
import unittest
from pathlib import Path

from browser import Browser
from page_case import DESKTOP, SEED, SITE, PageTestCase
from selenium.webdriver import ActionChains, Keys

PROGRAM = os.environ["WILDFIRE_PROGRAM"]
NATIVE_BODIES = os.environ["WILDFIRE_NATIVE_BODIES"]
WORD_MASK = 0xFFFFFFFF

# Records the page's calls as lines for native_bodies.cpp, and the result of each update.
RECORD_CALLS = """
    const done = arguments[0];
    const { SandBodies } = await import("./scripts/sand_bodies.js");
    const { Solver } = await import("./scripts/solver.js");
    const recording = { calls: [], updates: [], originals: [] };
    const wrapMethod = ({ prototype }, name, record) => {
        const method = prototype[name];
        recording.originals.push([prototype, name, method]);
        prototype[name] = function (...values) {
            const result = method.apply(this, values);
            record.apply(this, values);
            return result;
        };
    };
    const addCall = (name, numbers) => recording.calls.push([name, ...numbers].join(" "));
    let lastArguments;
    wrapMethod(SandBodies, "setArguments", (numbers) => (lastArguments = numbers));
    for (const name of ["configure", "addBody", "updateBodies"]) {
        wrapMethod(SandBodies, name, () => addCall(name, lastArguments));
    }
    wrapMethod(SandBodies, "removeBody", (id) => addCall("removeBody", [id]));
    wrapMethod(SandBodies, "getReceivedText", function () {
        recording.updates.push(new TextDecoder().decode(this.receivedBytes));
    });
    wrapMethod(Solver, "step", () => addCall("step", []));
    wrapMethod(Solver, "paint", ({ material, from, to, radius, percent, onlyEmpty, excluded }) =>
        addCall("paint", [
            material, from.x, from.y, to.x, to.y, radius, percent, +onlyEmpty, ...excluded ?? []]));
    window.recording = recording;
    done();"""

STOP_RECORDING = """
    for (const [prototype, name, method] of recording.originals.reverse()) {
        prototype[name] = method;
    }
    return [recording.calls, recording.updates];"""

# A stone beam on a bracket of wall, above a pool and a bed of sand.
BEAM_SCENE = (
    ("." * 90 + "\n") * 22
    + ("." * 58 + "S" * 28 + "#" * 4 + "\n") * 4
    + ("." * 90 + "\n") * 6
    + ("w" * 44 + "##" + "s" * 44 + "\n") * 20
)


def make_random_grid(width: int, height: int) -> str:
    """Every material, at random, with room to move."""
    kit = json.loads(Path(SITE, "kit.json").read_text(encoding="utf-8"))
    symbols = [material["symbol"] for material in kit["materials"]] + ["."] * 40
    rng = random.Random(7)
    return "".join("".join(rng.choices(symbols, k=width)) + "\n" for _ in range(height))


def mix_bits(bits: int) -> int:
    """The mixBits of src/sand/rule/cell.h."""
    bits &= WORD_MASK
    bits = (bits ^ bits >> 16) * 0x7FEB352D & WORD_MASK
    bits = (bits ^ bits >> 15) * 0x846CA68B & WORD_MASK
    return bits ^ bits >> 16


def compute_digest(width: int, cells: list[int], states: list[int]) -> str:
    words = [cell + mix_bits(state) for cell, state in zip(cells, states, strict=True)]
    low = sum(mix_bits(mix_bits(index + 0x9E3779B9) ^ word) for index, word in enumerate(words))
    high = sum(mix_bits(mix_bits(index + 0x7F4A7C15) + word) for index, word in enumerate(words))
    high ^= mix_bits(mix_bits(width) + len(cells) // width)
    return f"{high & WORD_MASK:08x}{low & WORD_MASK:08x}"


class Page(PageTestCase):
    def read_digest(self) -> str:
        """Makes the page store its field, and hashes that."""
        width, cells, states = self.browser.driver.execute_async_script("""
            const done = arguments[0];
            dispatchEvent(new Event("beforeunload"));
            const { loadKit } = await import("./scripts/kit.js");
            const { SessionStore } = await import("./scripts/storage.js");
            const store = await SessionStore.open((await loadKit()).materials);
            const { grid } = (await store.load()).field.world;
            done([grid.width, Array.from(grid.cells), Array.from(grid.states)]);""")
        return compute_digest(width, cells, states)

    def run_natively(self, start: Path, ticks: int) -> str:
        end = self.browser.directory / "native.sand"
        options = ["--ticks", str(ticks), "--seed", SEED, "--capture", str(end)]
        subprocess.run([PROGRAM, "run", start, *options], check=True, capture_output=True)
        return end.read_text(encoding="utf-8")

    def read_centre_pixel(self) -> list[int]:
        """A paused page draws only what has changed, so this reads the frame after a step."""
        return self.browser.driver.execute_async_script("""
            const done = arguments[0];
            document.getElementById("step").click();
            requestAnimationFrame(() => {
                const copy = new OffscreenCanvas(3, 3).getContext("2d");
                copy.drawImage(document.getElementById("field"), 0, 0, 3, 3);
                done(Array.from(copy.getImageData(1, 1, 1, 1).data));
            });""")

    def test_bodies_pieces_and_a_filtered_stroke_give_the_native_results(self) -> None:
        start = self.load("beam", BEAM_SCENE)
        self.browser.driver.execute_async_script(RECORD_CALLS)
        self.browser.find("#pieces").click()
        self.addCleanup(self.browser.find("#pieces").click)
        for material, tool, x in (("wood (W)", "Box", 20), ("metal (M)", "Ball", 36)):
            self.step(1)
            self.browser.find(f"[title='{material}']").click()
            self.select_option("#tool", tool)
            self.move_to_cell(x, 24).click().perform()
        self.step(1)
        self.select_option("#filter", "Except wall")
        self.move_to_cell(85, 24).context_click().perform()
        self.step(222)
        calls, updates = self.browser.driver.execute_script(STOP_RECORDING)

        native = subprocess.run(
            [NATIVE_BODIES, start, SEED],
            input="\n".join(calls),
            check=True,
            capture_output=True,
            text=True,
        )
        self.assertEqual([*updates, self.read_digest()], native.stdout.splitlines())
        text = self.save()
        for symbol in "#ws":
            self.assertEqual(text.count(symbol), BEAM_SCENE.count(symbol), symbol)
        self.assertEqual(sum(json.loads(update)["pieceCount"] for update in updates), 1)
        crate, ball, beam = (body["position"]["y"] for body in json.loads(updates[-1])["bodies"])
        self.assertAlmostEqual(crate, 3.2, delta=0.6, msg="the wood floats")
        self.assertGreater(ball, crate + 0.4, "the metal sinks")
        self.assertAlmostEqual(beam, 3.1, delta=0.3, msg="the sand supports the beam")

    def test_a_filter_of_one_material_replaces_only_that(self) -> None:
        self.load("shore", BEAM_SCENE)
        self.browser.find("[title='oil (o)']").click()
        self.select_option("#filter", "Only sand")
        self.move_to_cell(46, 33).click().perform()
        text = self.save()
        self.assertGreater(text.count("o"), 20)
        self.assertEqual(text.replace("o", "s"), BEAM_SCENE)

    def test_a_stroke_of_the_mouse_makes_a_pile(self) -> None:
        self.load("box", ("." * 61 + "\n") * 40)
        self.browser.find("[title='sand (s)']").click()
        field = self.browser.find("#field")
        ActionChains(self.browser.driver, duration=0).move_to_element_with_offset(
            field, 0, -30
        ).click_and_hold().move_by_offset(0, 90).release().perform()
        grains = self.save().count("s")
        self.assertGreater(grains, 50)

        ActionChains(self.browser.driver).send_keys(" ").perform()
        self.browser.wait_until(lambda: self.get_tick() >= 150)
        self.browser.find("#pause").click()
        rows = self.save().split()
        layers = [row.count("s") for row in rows if "s" in row]
        self.assertEqual(sum(layers), grains)
        self.assertGreater(len(layers), 4)
        self.assertEqual(layers, sorted(set(layers)), "each layer is wider than the one above")
        self.assertEqual(rows[-len(layers) + 2][30], "s")
        self.assertIn("s" * layers[-1], rows[-1])

    def test_the_heat_button_shows_temperatures_and_their_legend(self) -> None:
        self.load("torches", ("T" * 30 + "\n") * 20)
        self.assertFalse(self.browser.find("#legend").is_displayed())
        self.browser.find("#temperature").click()
        self.addCleanup(self.browser.find("#temperature").click)
        self.assertIn("600°", self.browser.find("#legend").text)
        # A torch is at 900 degrees, midway between the colours of 600 and 1,200.
        for actual, expected in zip(self.read_centre_pixel(), (255, 228, 140, 255), strict=True):
            self.assertAlmostEqual(actual, expected, delta=3)

    def test_200_ticks_end_in_the_native_grid_and_digest(self) -> None:
        start = self.load("make_random_grid", make_random_grid(75, 47))
        self.step(200)
        self.assertEqual(self.save(), self.run_natively(start, 200))
        command = [PROGRAM, "run", str(start), "--ticks", "200", "--seed", SEED, "--json"]
        summary = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        self.assertEqual(self.read_digest(), summary["digest"])

    def test_context_loss_preserves_the_state(self) -> None:
        start = self.load("heap", make_random_grid(24, 20))
        self.step(1030)  # Past one copy of the cells, and into the journal after it.
        driver = self.browser.driver
        driver.execute_script("""
            window.extension = document.getElementById("field").getContext("webgl2")
                .getExtension("WEBGL_lose_context");
            extension.loseContext();""")
        self.browser.wait_until(lambda: "graphics" in self.browser.message())
        self.step(5)
        driver.execute_script("extension.restoreContext()")
        self.browser.wait_until(lambda: self.browser.message() == "")
        self.step(20)
        self.assertEqual(self.save(), self.run_natively(start, 1050))

        self.load("beach", "sss\n" * 3)
        red, _, blue, _ = self.read_centre_pixel()
        self.assertGreater(red, max(100, blue))

    def test_fingers_paint_on_a_field_that_fills_a_phone_and_survives_turning_it(self) -> None:
        self.addCleanup(self.browser.set_screen, *DESKTOP)
        self.browser.set_screen(360, 640, is_phone=True)
        self.browser.find("#clear").click()
        self.browser.find("[title='wall (#)']").click()
        self.browser.touch("touchStart", (90, 300), (270, 300))
        self.browser.touch("touchMove", (90, 400), (270, 400))
        self.browser.touch("touchEnd")
        rows = self.save().split()
        canvas = self.browser.find("#field").size
        self.assertEqual(canvas["width"], 360)
        self.assertGreater(canvas["height"], 520)
        self.assertAlmostEqual(len(rows[0]) / len(rows), 360 / canvas["height"], delta=0.01)
        row = rows[350 * len(rows) // canvas["height"]]
        self.assertEqual([row[len(row) * quarter // 4] for quarter in (1, 2, 3)], ["#", ".", "#"])

        self.browser.set_screen(640, 360, is_phone=True)
        self.assertEqual(self.save().split(), rows)
        self.browser.find("#clear").click()
        cleared = self.save()
        self.assertEqual(set(cleared), {".", "\n"})
        self.assertGreater(cleared.index("\n"), cleared.count("\n"))

        self.browser.set_screen(360, 640, is_phone=True)
        self.assertEqual(len(self.save().split()), len(rows), "an empty field follows the screen")

    def test_a_scene_that_runs_between_two_rotations_keeps_its_size_and_its_sea(self) -> None:
        self.addCleanup(self.browser.set_screen, *DESKTOP)
        self.browser.set_screen(320, 568, is_phone=True)
        self.open_scenario("volcano")
        self.browser.set_screen(568, 320, is_phone=True)
        self.run_ticks(60)
        self.browser.set_screen(320, 568, is_phone=True)
        tick_count = self.get_tick()
        rotated = self.save()

        self.browser.find("#clear").click()
        self.open_scenario("volcano")
        start = self.browser.directory / "start.sand"
        start.write_text(self.save(), encoding="utf-8")
        self.assertGreater(rotated.count("w"), 1000)
        self.assertTrue(
            rotated == self.run_natively(start, tick_count), "the rotations changed the cells"
        )

    def test_a_scenario_has_no_repeated_edge_columns_on_a_wide_screen(self) -> None:
        self.addCleanup(self.browser.set_screen, *DESKTOP)
        for width in (1100, 1800):
            self.browser.set_screen(width, 420)
            self.browser.find("#clear").click()
            self.open_scenario("volcano")
            rows = self.save().split()
            (exported,) = Path(SITE, "scenarios").glob(f"volcano-{len(rows[0])}x*.sand")
            expected = exported.read_text(encoding="utf-8").split()
            sky = ["." * len(rows[0])] * (len(rows) - len(expected))
            self.assertTrue(rows == sky + expected)

    def test_the_controls_take_two_rows_in_a_small_window(self) -> None:
        groups = self.browser.driver.find_elements("css selector", ".group")
        self.assertEqual(len({group.location["y"] for group in groups}), 2)

    def test_a_shortcut_works_while_a_menu_has_the_focus(self) -> None:
        start_tick = self.get_tick()
        self.browser.find("#filter").send_keys("n")
        self.browser.wait_for_frame()
        self.assertEqual(self.get_tick(), start_tick + 1)

    def test_every_control_fits_a_small_phone(self) -> None:
        self.addCleanup(self.browser.set_screen, *DESKTOP)
        for width, height in ((320, 568), (568, 320)):
            self.browser.set_screen(width, height, is_phone=True)
            clipped = self.browser.driver.execute_script(
                """
                const selector = ".group :is(button, select), #radius";
                const controls = [...document.querySelectorAll(selector)];
                return controls.filter((control) => {
                    const { left, right } = control.getBoundingClientRect();
                    const group = control.closest(".group").getBoundingClientRect();
                    return left < 0 || right > Math.min(group.right, arguments[0]);
                }).map((control) => control.id);""",
                width,
            )
            self.assertEqual(clipped, [])

    def test_arrow_keys_move_in_the_scenario_menu_and_enter_loads(self) -> None:
        driver = self.browser.driver
        self.load("before", "#s\n")
        self.browser.find("#scenario").send_keys(Keys.ARROW_DOWN)
        ActionChains(driver).send_keys(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ARROW_UP).perform()
        self.assertEqual(driver.switch_to.active_element.get_property("value"), "hourglasses")
        self.assertTrue(driver.title.startswith("before"))
        ActionChains(driver).send_keys(Keys.ENTER).perform()
        self.browser.wait_until(lambda: driver.title.startswith("hourglasses"))
        self.assertEqual(driver.switch_to.active_element, self.browser.find("#scenario"))

    def test_the_outline_is_as_wide_as_the_painted_cells(self) -> None:
        self.load("plain", ("." * 72 + "\n") * 20)
        self.paint_wall()
        self.browser.wait_for_frame()
        outline = self.browser.find("#outline")
        self.assertTrue(outline.is_displayed())
        cell_pixels = DESKTOP[0] / 72
        self.assertEqual(
            outline.size["width"], cell_pixels * max(row.count("#") for row in self.save().split())
        )

    def test_a_binary_file_is_rejected_and_the_next_success_clears_the_message(self) -> None:
        self.load("utf16", "#s\r\n".encode("utf-16-le"))
        files = {
            "picture.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(1).randbytes(3_000_000),
            "zeros.sand": bytes(4096),
            "page.html": b"<html>" + b"a" * 6000 + b"\nb" * 6000,
        }
        for (name, content), button in zip(
            files.items(), ("#step", "#clear", "#undo"), strict=True
        ):
            self.upload_file(name, content)
            self.browser.wait_until(self.browser.message)
            self.assertIn(f"{name}: not a .sand file", self.browser.message())
            self.browser.find(button).click()
            self.assertEqual(self.browser.message(), "")
        self.assertEqual(self.save(), "#s\n")

    def test_common_encodings_load_and_an_invalid_file_changes_nothing(self) -> None:
        self.load("notepad", "\ufeff#s \r\nw\r\n\r\n")
        self.assertIn("line 2 is short", self.browser.message())
        self.upload_file("bad.sand", "..\n.?\n")
        self.browser.wait_until(lambda: "bad.sand: line 2, column 2" in self.browser.message())
        self.assertEqual(self.save(), "#s\nw.\n")

        self.open_scenario("volcano")
        self.assertEqual(self.browser.message(), "")
        self.assertLessEqual(set("lwSW"), set(self.save()))


class PageWithoutWebGl2(unittest.TestCase):
    def test_an_error_message_is_shown(self) -> None:
        with Browser(SITE, "--disable-webgl2") as browser:
            browser.open("")
            self.assertIn("needs WebGL 2, which this browser lacks", browser.message())
            self.assertFalse(browser.find("#pause").is_displayed())
