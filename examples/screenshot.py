"""Remake docs/report.png: python examples/screenshot.py. Needs the dev extra, and chromium on PATH."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    report = Path(folder) / "report.html"
    arguments = ["summarize", ROOT / "examples/headphones.csv", "--by", "product", "-o", report]
    subprocess.run([sys.executable, "-m", "proscons", *arguments], check=True)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1160, "height": 800})
    page.goto(report.as_uri())
    page.wait_for_selector(".answer")
    page.screenshot(path=ROOT / "docs/report.png", full_page=True)
