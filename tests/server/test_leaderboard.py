"""The score server's web page, in Chromium."""

import pytest
from harness import LANGUAGES
from harness.waiting import wait_until
from scores import Server, chromium

NICKNAME = '"><img src=x onerror=alert(1)>'
COMMENT = "</td><script>document.title='x'</script> &amp; 地雷 " + "W" * 60


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        server.insert(NICKNAME, 4567, COMMENT)
        for number in range(2, 31):
            server.insert(f"Player {number}", 5000 + number * 400)
        server.insert("Fay", 61_000, board="expert/fair")
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def texts(browser, selector):
    return [element.text for element in browser.find_elements("css selector", selector)]


def follow(browser, act):
    before = browser.current_url
    act()
    wait_until(lambda: browser.current_url != before, "the next page")


def click(browser, text):
    follow(browser, browser.find_element("partial link text", text).click)


def find(browser, nickname):
    follow(browser, lambda: browser.find_element("name", "nickname").send_keys(nickname, "\n"))


def test_nicknames_and_comments_stay_text(server, browser):
    browser.get(server.url)
    assert texts(browser, "#score-1 bdi") == [NICKNAME, COMMENT]
    assert texts(browser, "#score-1 td:last-child") == ["4.56 s"]
    click(browser, "Full table (30)")
    find(browser, NICKNAME)
    assert browser.find_element("name", "nickname").get_property("value") == NICKNAME
    assert texts(browser, ".own .nickname") == [NICKNAME]
    assert not browser.find_elements("css selector", "main img, script")


def test_every_table_and_page_can_be_reached(server, browser):
    browser.get(server.url)
    click(browser, "Fair")
    assert texts(browser, ".nickname") == ["Fay"]

    browser.get(f"{server.url}/?level=easy")
    click(browser, "Next")
    assert texts(browser, ".rank") == ["26", "27", "28", "29", "30"]
    click(browser, "Previous")
    find(browser, "player 28")
    click(browser, "Rank 28 of 30")
    assert texts(browser, ".own .nickname") == ["Player 28"]


def right_edge_on_a_phone(browser, url):
    metrics = {"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser.get(url)
    edges = "[...document.querySelectorAll('body *')].map(it => it.getBoundingClientRect().right)"
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    return max(browser.execute_script(f"return {edges}"))


@pytest.mark.parametrize("path", ["/", "/?level=easy", "/?level=daily"])
def test_it_fits_a_phone(server, browser, path):
    assert 300 < right_edge_on_a_phone(browser, server.url + path) <= 360


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_speaks_the_language_of_the_browser(server, browser, language):
    tag = language.replace("_", "-")
    browser.execute_cdp_cmd("Network.enable", {})
    headers = {"Accept-Language": f"eo, {tag};q=0.8, en;q=0.5"}
    browser.execute_cdp_cmd("Network.setExtraHTTPHeaders", {"headers": headers})
    try:
        assert right_edge_on_a_phone(browser, f"{server.url}/?level=easy&page=2") <= 360
    finally:
        browser.execute_cdp_cmd("Network.setExtraHTTPHeaders", {"headers": {}})
    page = browser.find_element("tag name", "html")
    assert page.get_attribute("lang") == tag
    assert (page.get_attribute("dir") == "rtl") == (language in ("ar", "fa", "he"))
    assert "Every time" not in page.text
    assert "Previous" not in page.text
