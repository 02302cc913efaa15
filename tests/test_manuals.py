"""The man pages keep up with the programs, and the manual's links lead somewhere."""

import re

import pytest
from harness import ROOT, run

TOOLKIT_OPTIONS = {"--help-all", "--help-gapplication"}


@pytest.mark.parametrize("page", sorted((ROOT / "data/man").iterdir()), ids=lambda page: page.stem)
def test_every_option_is_in_the_man_page(page):
    options = set(re.findall(r"--[a-z-]+", run(page.stem, "--help", check=True).stdout))
    documented = set(re.findall(r"--[a-z-]+", page.read_text().replace("\\-", "-")))
    assert "--version" in options
    assert options - TOOLKIT_OPTIONS <= documented


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), flags=re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", it.lower()).replace(" ", "-") for it in headings}


def test_every_link_of_the_manual_leads_somewhere_and_the_readme_lists_every_page():
    pages, broken = set((ROOT / "docs").rglob("*.md")), []
    for page in [ROOT / "README.md", *pages]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            if not target.exists() or anchor and anchor not in anchors(target):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []
    listed = re.findall(r"\((docs/[^)#]*\.md)", (ROOT / "README.md").read_text())
    assert {ROOT / name for name in listed} == pages
