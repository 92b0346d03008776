"""Times the viewer in headless Chromium: opening a match, seeking, and showing a player's beliefs.

python benchmarks/viewer.py FILE...
"""

import re
import shutil
import statistics
import subprocess
import sys
import time

from playwright.sync_api import Browser, sync_playwright

RUNS, SEEKS = 5, 40
QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# From the input to the second animation frame after it, by when the first has been painted.
SEEK = """async (share) => {
  const slider = document.getElementById("seek"), start = performance.now();
  slider.value = Math.floor(share * slider.max);
  slider.dispatchEvent(new Event("input"));
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return (performance.now() - start) / 1000;
}"""


def time_once(browser: Browser, file: str) -> dict[str, float]:
    page, seconds = browser.new_page(viewport={"width": 1280, "height": 720}), {}
    command = [sys.executable, "-m", "touchline", "watch", file, "--no-browser"]
    start = time.monotonic()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as viewer:
        try:
            page.goto(re.findall(r"http\S+", viewer.stderr.readline())[0])
            page.wait_for_function("() => document.getElementById('seek').max > 0")
            seconds["command to first picture"] = time.monotonic() - start
            page.wait_for_function("() => document.body.dataset.state === 'ready'")
            seconds["command to whole match"] = time.monotonic() - start
            page.keyboard.press("ArrowLeft")
            seeks = [page.evaluate(SEEK, 0.618 * n % 1) for n in range(SEEKS)]
            seconds["slowest seek"] = max(seeks)
            if "beliefs" in page.inner_text("#player-hint"):
                start = time.monotonic()
                page.keyboard.press("]")
                page.wait_for_function("() => !document.getElementById('legend').hidden")
                seconds["first player's beliefs"] = time.monotonic() - start
        finally:
            page.close()
            viewer.terminate()
    return seconds


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for file in sys.argv[1:]:
            runs = [time_once(browser, file) for _ in range(RUNS)]
            print(file)
            for name in runs[0]:
                each = [run[name] for run in runs]
                spread = f"{min(each):.2f} to {max(each):.2f}"
                print(f"  {name:<28}{statistics.median(each):5.2f} s ({spread})")


if __name__ == "__main__":
    main()
