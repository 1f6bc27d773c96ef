"""Checks of any report.html in Chromium. `check_report` runs them all."""

import math
import re
import shutil
from contextlib import contextmanager
from urllib.parse import unquote

import pytest
from playwright.sync_api import sync_playwright

DESKTOP = {"viewport": {"width": 1366, "height": 650}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
SCREENS = [pytest.param(DESKTOP, id="desktop"), pytest.param(PHONE, id="phone")]
POINTS = ".live .points_marks path"

_A4_TEXT = {"width": 718, "height": 1047}  # pixels, within margins of 1 cm

_TEXT_OUTSIDE = """svg => {
  const frame = svg.getBoundingClientRect();
  return [...svg.querySelectorAll("text")].filter((text) => {
    const box = text.getBoundingClientRect();
    const out = Math.max(
      frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom);
    return box.width > 0 && text.getAttribute("opacity") !== "0" && out > 1;
  }).map((text) => text.textContent);
}"""

# An image's text cannot be measured, so each is set in a document of its own, with this machine's fonts.
_TEXT_OUTSIDE_IMAGE = f"""async image => {{
  const frame = document.body.appendChild(document.createElement("iframe"));
  const inner = frame.contentDocument;
  const bytes = Uint8Array.from(atob(image.src.split(",")[1]), (letter) => letter.charCodeAt(0));
  inner.body.innerHTML = new TextDecoder().decode(bytes);
  inner.body.getBoundingClientRect();
  await inner.fonts.ready;
  const outside = ({_TEXT_OUTSIDE})(inner.querySelector("svg"));
  frame.remove();
  return outside;
}}"""

_PAST_THE_EDGE = """selector => [...document.querySelectorAll(selector)]
  .filter((element) => element.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
  .map((element) => element.id || element.tagName)"""

_TRY_OPTIONS = f"""async (menu, positions) => {{
  const live = menu.closest(".live"), faults = [], drawings = new Set();
  for (const option of positions.map((position) => menu.options[position])) {{
    option.selected = true;
    menu.dispatchEvent(new Event("change"));
    while (live.ariaBusy === "true") await new Promise((resume) => setTimeout(resume));
    const outside = ({_TEXT_OUTSIDE})(live.querySelector("svg"));
    faults.push(...[...outside, ...({_PAST_THE_EDGE})(".live svg")].map((what) => [option.text, what]));
    drawings.add(live.querySelector("svg").textContent);
  }}
  return [faults, drawings.size];
}}"""


@contextmanager
def open_report(report, screen=DESKTOP):
    """The page, offline and fully drawn. A script error, a warning or a request for the network fails."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    trouble = []
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        page = browser.new_page(offline=True, **screen)
        page.set_default_timeout(20_000)
        page.on("console", lambda said: said.type in ("error", "warning") and trouble.append(said.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda r: r.url.startswith(("data:", "file:")) or trouble.append(r.url))
        page.goto(report.as_uri())
        assert trouble == []
        settle(page)
        yield page
    assert trouble == []


def settle(page):
    page.wait_for_function("[...document.querySelectorAll('.live')].every((c) => c.ariaBusy === 'false')")


def choose(page, **options):
    for menu, label in options.items():
        page.select_option(f"select[name={menu}]", label=label)
    settle(page)


def check_report(report, screen):
    with open_report(report, screen) as page:
        check_first_screen(page)
        check_links(page, report)
        check_pictures(page)
        check_menus(page)
        check_back(page)
        check_keyboard(page)
        if screen.get("has_touch"):
            check_touch(page)
        check_print(page)


def check_first_screen(page):
    """On a laptop the lead is whole, with its picture beside the claims. On a phone they stack."""
    screen = page.viewport_size
    assert page.evaluate("document.documentElement.scrollWidth") <= screen["width"]
    lead = page.locator(".lead").bounding_box()
    is_wide = screen["width"] > 1000
    assert not is_wide or lead["y"] + lead["height"] <= screen["height"], lead
    if page.locator(".lead .claims, .lead figure").count() == 2:
        claims, picture = (page.locator(f".lead {part}").bounding_box() for part in (".claims", "figure"))
        start, size = ("x", "width") if is_wide else ("y", "height")
        assert picture[start] >= claims[start] + claims[size]


def check_links(page, report):
    targets = page.locator("a[href]").evaluate_all("links => links.map((a) => a.getAttribute('href'))")
    files = page.locator(POINTS).evaluate_all("points => points.map((p) => p.__data__.datum.file)")
    for target in [*map(unquote, targets), *filter(None, files)]:
        is_there = (
            page.locator(target).count() == 1 if target[0] == "#" else (report.parent / target).is_file()
        )
        assert is_there, target


def check_pictures(page):
    for image in page.locator("img").all():
        alt = image.get_attribute("alt")
        assert len(alt.split()) >= 6, alt
        assert image.evaluate("image => image.naturalWidth") > 0, alt
        assert image.evaluate(_TEXT_OUTSIDE_IMAGE) == [], alt


def check_menus(page, most=8):
    """Up to `most` options of every menu each draw their own chart, with all its text."""
    for menu in page.locator(".menus select").all():
        count = menu.locator("option").count()
        positions = list(range(0, count, math.ceil(count / most)))[::-1]
        faults, drawings = menu.evaluate(_TRY_OPTIONS, positions)
        assert faults == []
        assert drawings >= max(len(positions) - 1, min(count, 2))  # an automatic choice repeats another


def _state(page):
    """What the menus name, and what is drawn."""
    settle(page)
    chosen = page.locator(".live select").evaluate_all("menus => menus.map((menu) => menu.value)")
    return chosen, page.locator(".live svg").all_text_contents()


def check_back(page):
    if not (menus := page.locator(".menus select").all()):
        return
    at_first = _state(page)
    for number, menu in enumerate(menus):
        menu.select_option(index=max(menu.locator("option").count() - 1 - number, 0))
    before = _state(page)
    assert before != at_first
    page.goto("about:blank")
    page.go_back()
    assert _state(page) == before


def check_keyboard(page):
    """From a chart's last menu, Tab and an arrow reach a point, and Tab again its file."""
    for live in page.locator(".live:has(.menus select):has(.points_marks)").all():
        live.locator(".menus select").last.focus()
        page.keyboard.press("Tab")
        page.keyboard.press("ArrowDown")
        point = live.locator("[data-picked]").evaluate("point => point.__data__.datum")
        assert point["name"] in live.locator("output").inner_text()
        if point.get("file"):
            page.keyboard.press("Tab")
            assert unquote(page.locator(":focus").get_attribute("href")) == point["file"]


def check_touch(page):
    """A tap names a point, and stays on the page."""
    for live in page.locator(".live:has(.points_marks)").all():
        point = live.locator(".points_marks path").last
        point.tap(force=True)
        assert point.evaluate("point => point.__data__.datum.name") in live.locator("output").inner_text()


def check_print(page):
    """On A4, nothing is folded away and nothing passes the edge."""
    count_folded = "window.folded = document.querySelectorAll('details:not([open])').length"
    page.evaluate(f"addEventListener('beforeprint', () => ({count_folded}))")
    assert re.search(rb"/Type\s*/Page\b", page.pdf(format="A4"))
    assert page.evaluate("folded") == 0
    page.emulate_media(media="print")
    page.set_viewport_size(_A4_TEXT)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    settle(page)
    assert page.evaluate(_PAST_THE_EDGE, "table, img, svg, pre") == []
