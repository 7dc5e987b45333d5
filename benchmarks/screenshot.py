"""Take the README's picture: `make screenshot`."""

from playwright.sync_api import sync_playwright

from tests.browser.harness import ROOT, Board, Server, launch_chromium

with Server() as server, sync_playwright() as playwright:
    page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
    Board(page, server.url).open("hulls")
    page.screenshot(path=ROOT / "docs" / "hulls.png")
