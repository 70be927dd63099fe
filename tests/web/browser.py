"""A headless Chromium that can reach nothing but a server of the page, on loopback."""

import functools
import http.server
import os
import shutil
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

# It only turns a hang into a failure.
TIMEOUT_SECONDS = 200

FLAGS = (
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--remote-debugging-pipe",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def __init__(self, scenario_gate: threading.Event, *arguments: Any, **options: Any) -> None:
        self.scenario_gate = scenario_gate
        super().__init__(*arguments, **options)

    def do_GET(self) -> None:
        if self.path.startswith("/scenarios/"):
            self.scenario_gate.wait(TIMEOUT_SECONDS)
        super().do_GET()

    def log_message(self, *_: Any) -> None:
        pass


class Browser(ExitStack):
    """Closing it ends the browser and the server, and removes `directory`."""

    def __init__(self, site: str, *flags: str) -> None:
        super().__init__()
        self.directory = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.downloads = self.directory / "downloads"

        # Responses with a scenario are delayed while this is cleared.
        self.scenario_gate = threading.Event()
        self.scenario_gate.set()
        handler = functools.partial(QuietHandler, self.scenario_gate, directory=site)
        server = self.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.callback(server.shutdown)
        self.address = f"http://127.0.0.1:{server.server_port}/"

        options = webdriver.ChromeOptions()
        # Chromium refuses to start its sandbox as root.
        sandbox = ("--no-sandbox",) if os.geteuid() == 0 else ()
        for flag in FLAGS + sandbox + flags:
            options.add_argument(flag)
        options.add_experimental_option(
            "prefs", {"download.default_directory": str(self.downloads)}
        )
        self.driver = webdriver.Chrome(
            service=Service(shutil.which("chromedriver")), options=options
        )
        self.callback(self.driver.quit)
        self.driver.set_script_timeout(TIMEOUT_SECONDS)

    def set_screen(self, width: int, height: int, is_phone: bool = False) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": is_phone})
        self.wait_for_frame()

    def wait_for_frame(self) -> None:
        """Returns after the page's frame callback has run."""
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )

    def open(self, query: str) -> None:
        self.driver.get(f"{self.address}?{query}")
        self.wait_for_page()

    def reload(self) -> None:
        self.driver.refresh()
        self.wait_for_page()

    def wait_for_page(self) -> None:
        self.wait_until(lambda: self.find("#pause").is_displayed() or self.message())

    def find(self, selector: str) -> WebElement:
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def message(self) -> str:
        return self.find("#message").text

    def wait_until(self, condition: Callable[[], object]) -> None:
        WebDriverWait(self.driver, TIMEOUT_SECONDS, 0.05).until(lambda _: condition())

    def touch(self, kind: str, *fingers: tuple[int, int]) -> None:
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
        self.driver.execute_cdp_cmd(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
        )
