"""The published book, in a real browser."""

import re
import shutil
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from urllib.parse import unquote, urlparse

import build
import pytest
from bs4 import BeautifulSoup
from conftest import Handler

PAGES = [f"notebooks/{path.stem}.html" for path in sorted(build.ROOT.glob("notebooks/*.ipynb"))]
PAGES += [f"book/{path.stem}.html" for path in sorted(build.ROOT.glob("book/*.md"))]
RAW = re.compile(r"\$\$|\$\S[^$\n]*\$|\\[a-zA-Z]{2,}|\\[(\[]|```|:::|\{[a-z:-]+\}`|\*\*|\]\(")
# The page's prose, as it is left once the maths is typeset, and without code or printed output.
PROSE = """() => {
    const article = document.querySelector("article.bd-article").cloneNode(true);
    article.querySelectorAll("pre, code, mjx-container, style, script").forEach(node => node.remove());
    return article.textContent;
}"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    for folder in ["book", "notebooks"]:
        shutil.copytree(build.ROOT / folder, root / folder)
    shutil.copy(build.ROOT / "_config.yml", root)
    build.main(["html"], root)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(root / "_build/html")))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield root / "_build/html", f"http://127.0.0.1:{server.server_port}/"
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_renders_at_desktop_and_phone_width(site, browser, name):
    _, address = site
    with browser.new_page() as page:
        faults = []
        # A request to another host is noted and stopped.
        page.route(
            lambda url: not url.startswith(address), lambda r: (faults.append(r.request.url), r.abort())
        )
        page.on("response", lambda response: response.ok or faults.append(response.url))
        page.goto(address + name)
        page.evaluate("window.MathJax?.startup?.promise")
        for width in [1400, 375]:
            page.set_viewport_size({"width": width, "height": 800})
            page.wait_for_function("document.documentElement.scrollWidth <= innerWidth", timeout=3000)
        assert not faults and not RAW.findall(page.evaluate(PROSE))
        assert page.locator("mjx-merror").count() == 0
        images = page.eval_on_selector_all("article img", "all => all.map(i => [i.naturalWidth, i.alt])")
        assert all(width and " " in alt for width, alt in images)


def test_every_internal_link_leads_to_a_file_and_an_anchor(site):
    folder, _ = site
    pages = {folder / name: BeautifulSoup((folder / name).read_bytes(), "html.parser") for name in PAGES}
    anchors = {path: {"", *(tag["id"] for tag in soup.select("[id]"))} for path, soup in pages.items()}
    for path, soup in pages.items():
        for link in (urlparse(tag["href"]) for tag in soup.select("a[href]")):
            if not link.scheme:
                target = (path.parent / unquote(link.path)).resolve() if link.path else path
                assert target.is_file() and link.fragment in anchors.get(target, [""]), (path.name, link)
    assert len(pages[folder / "book/verdicts.html"].select("article a[href*='#cell-']")) > 20


def test_search_finds_sinkhorn(site, browser):
    with browser.new_page() as page:
        page.goto(site[1] + "search.html?q=Sinkhorn")
        page.locator("ul.search a[href*='07_fast_search']").first.wait_for()
        assert "Sinkhorn" in page.inner_text("ul.search")
