"""The man pages keep up with the programs."""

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
