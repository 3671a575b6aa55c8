"""Serve the app on loopback and drive it in Chromium, for tests, benchmarks and screenshots."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Locator, sync_playwright
from playwright.sync_api import TimeoutError as BrowserTimeoutError

from app import PAGES

# The page looks idle between asking for a run and the server's first word, however long that is.
NOTE_REQUESTS = """{
  const send = WebSocket.prototype.send, RERUN = 0x5a  // How Streamlit's request for a run begins.
  WebSocket.prototype.send = function (data) {
    if (data[0] === RERUN) {
      window.unanswered = true
      this.addEventListener("message", () => { window.unanswered = false }, { once: true })
    }
    send.call(this, data)
  }
}"""

SETTLED = """patient => new Promise((settled, failed) => {
  const idle = () => {
    const app = document.querySelector("[data-testid=stApp]")
    return app?.dataset.testScriptState === "notRunning" && document.querySelector(".rs-heading")
      && !window.unanswered && (patient || !document.querySelector("[data-testid=stProgress]"))
      && !document.querySelector("[data-testid=stSkeleton], .rs-chart[aria-busy=true]")
  }
  // A control may be slow to ask, so more quiet ticks are needed until a run is seen.
  let wanted = 12, ticks = 0
  const timer = setInterval(() => {
    wanted = idle() ? wanted - 1 : 6
    if (!wanted || ++ticks > 3000) clearInterval(timer)
    if (!wanted) settled(document.querySelectorAll("[data-testid=stException]").length)
    else if (ticks > 3000) failed(new Error("The page never settled."))
  }, 30)
})"""

STILL = """() => document.getAnimations().every(
  each => each.playState !== "running" || each.effect.getTiming().iterations === Infinity
)"""


class Server(NamedTuple):
    """A running app."""

    url: str
    pid: int


@contextmanager
def serve(
    command: Sequence[str] = (sys.executable, "-m", "rolescope"),
    folder: Path | None = None,
    address: str = "127.0.0.1",
    **environment: str,
) -> Iterator[Server]:
    """Run the ``rolescope`` command on a free port until the block ends."""
    with socket.create_server((address, 0)) as spare:
        port = spare.getsockname()[1]
    arguments = [*command, "--port", str(port), "--no-browser"]
    with subprocess.Popen(
        arguments, cwd=folder, env=os.environ | environment, stdout=subprocess.DEVNULL
    ) as process:
        try:
            for _ in range(1200):
                with socket.socket() as probe:
                    if process.poll() is not None or not probe.connect_ex((address, port)):
                        break
                time.sleep(0.1)
            yield Server(f"http://{address}:{port}/", process.pid)
        finally:
            process.kill()


@contextmanager
def browse(chromium: str, *more_flags: str) -> Iterator[Browser]:
    """Run a headless Chromium that reaches nothing but loopback, with a profile of its own."""
    flags = ["--disable-quic", "--disable-background-networking", "--enable-unsafe-swiftshader"]
    flags += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*"]
    with sync_playwright() as playwright:
        profile = playwright.chromium.launch_persistent_context(
            "", executable_path=chromium, args=[*flags, *more_flags]
        )
        assert profile.browser
        yield profile.browser


class Visit:
    """One visitor. ``faults`` lists script errors, app errors and requests to other hosts.

    A ``cached`` visit starts a new session like any other, but finds the app's scripts already
    fetched and compiled, which is much of the work of opening a page.
    """

    def __init__(
        self,
        browser: Browser,
        url: str,
        width: int = 1280,
        height: int = 720,
        dark: bool = False,
        cached: bool = False,
    ) -> None:
        self.url = url
        self.faults: list[str] = []
        self.page = (browser.contexts[0] if cached else browser).new_page()
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.emulate_media(color_scheme="dark" if dark else "light")
        self.page.add_init_script("try { localStorage.clear() } catch {}")
        self.page.add_init_script(NOTE_REQUESTS)
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", self._note_request)

    def _foreign(self, url: str) -> bool:
        return url.startswith("http") and urlsplit(url).netloc != urlsplit(self.url).netloc

    def _note_request(self, request: Any) -> None:
        if self._foreign(request.url):
            self.faults.append(f"contacted {request.url}")

    def open(self, link: str = "", *, jobs: bool = True) -> Self:
        """Load a link such as ``roles?graph=karate`` afresh."""
        self.page.goto(self.url + link)
        return self.settle(jobs=jobs)

    def settle(self, *, jobs: bool = True) -> Self:
        """Wait until the page is drawn and, unless ``jobs`` is false, no work is in progress."""
        self.page.bring_to_front()  # A tab behind another draws only one frame a second.
        if self.page.evaluate(SETTLED, not jobs):
            self.faults.append(f"the app raised an exception on {self.page.url}")
        return self

    def close(self) -> None:
        """Leave."""
        self.page.close()

    def go(self, title: str, *, jobs: bool = True) -> Self:
        """Move to another page through the navigation bar."""
        if group := next(page.group for page in PAGES if page.title == title):
            self.page.get_by_test_id("stTopNavSection").filter(has_text=group, visible=True).click()
        links = self.page.get_by_test_id("stTopNavDropdownLink" if group else "stTopNavLink")
        links.filter(has_text=title, visible=True).first.click()
        self.page.get_by_role("heading", name=title, exact=True, level=1).wait_for()
        return self.settle(jobs=jobs)

    def click(self, name: str, role: Any = "button", *, jobs: bool = True) -> Self:
        """Click the first visible control with this name."""
        self.page.get_by_role(role, name=name).locator("visible=true").first.click()
        return self.settle(jobs=jobs)

    def choose(self, label: str, option: str, *, jobs: bool = True) -> Self:
        """Type into a select box and take the first match, by keyboard."""
        box = self.page.get_by_role("combobox", name=re.compile(rf"\b{label}\b")).first
        if box.input_value() == option:
            return self
        match = self.page.get_by_role("option").first.filter(has_text=option)
        for _ in range(6):  # The list closes if the page is still moving, as under an expander.
            self.page.wait_for_function(STILL)
            box.click()
            box.fill(option)
            with suppress(BrowserTimeoutError):
                match.wait_for(timeout=5_000)
            self.page.wait_for_function(STILL)
            if match.is_visible():
                break
        else:
            match.wait_for()
        box.press("Enter")
        return self.settle(jobs=jobs)

    def slider(self, label: str) -> Locator:
        """Return the first handle of a slider, which arrow keys move."""
        holder = self.page.get_by_test_id("stSlider").filter(has_text=label)
        return holder.get_by_role("slider").first

    def upload(self, graph: Path, labels: Path | None = None, *, jobs: bool = True) -> Self:
        """Open a file, and its labels, through the sidebar."""
        self.click("Upload or paste", jobs=False)
        for number, file in enumerate([graph, labels] if labels else [graph]):
            self.page.get_by_role("dialog").locator("input[type=file]").nth(number).set_input_files(
                file
            )
            self.page.get_by_role("dialog").get_by_text("How to read it").wait_for()
            self.page.wait_for_timeout(300)
            self.settle(jobs=False)
        return self.click("Open the graph", jobs=jobs)

    def save(self, name: str, format: str) -> Path:
        """Download a chart's or table's file, such as ``CSV``, through its Save menu."""
        menu = self.page.locator(f".st-key-save-{name} button").first
        menu.evaluate("menu => menu.scrollIntoView({block: 'center'})")  # Room for it to open.
        menu.click()
        with self.page.expect_download() as download:
            self.page.get_by_test_id("stPopoverBody").get_by_role(
                "button", name=format
            ).first.click()
        self.page.keyboard.press("Escape")
        self.settle(jobs=False)
        return download.value.path()

    def chart(self, name: str) -> Locator:
        """Return the chart of this name."""
        return self.page.locator(f".rs-chart[data-chart={name}]")

    def plotted(self, name: str, expression: str) -> Any:
        """Evaluate JavaScript on a chart's Plotly element, which is called ``plot``."""
        return self.chart(name).locator(".rs-plot").evaluate(f"plot => {expression}")

    def repaint(self, name: str, action: Callable[[], object]) -> float:
        """Return the seconds from the start of ``action`` until this chart is drawn anew."""
        paints = self.chart(name).get_attribute("data-paints") if self.chart(name).count() else "0"
        start = time.perf_counter()
        action()
        self.page.wait_for_function(
            "([name, n]) => document.querySelector(`[data-chart=${name}]`)?.dataset.paints > n",
            arg=[name, int(paints or 0)],
        )
        return time.perf_counter() - start

    @property
    def text(self) -> str:
        """All the text on the page."""
        return self.page.locator("body").inner_text()
