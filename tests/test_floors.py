"""A game's modules import only those on the floors below, as docs/developing/architecture.md has them."""

import graphlib
import re
from xml.etree import ElementTree

import pytest
from harness import ROOT

GAMES = ["mines", "backgammon"]


def sources(game):
    """Each file's top-level module, with its text."""
    folder = ROOT / "src" / game
    for path in folder.rglob("*.rs"):
        yield path.relative_to(folder).parts[0].removesuffix(".rs"), path.read_text()


def imports(game):
    graph = {module: set() for module, _ in sources(game)}
    for module, text in sources(game):
        for path in re.findall(r"\bcrate::(\w+|\{[^;]*\})", text):
            graph[module] |= set(re.findall(r"\w+", path)) & set(graph) - {module}
    return graph


@pytest.mark.parametrize("game", GAMES)
def test_no_module_imports_one_that_imports_it(game):
    graph = imports(game)
    graphlib.TopologicalSorter(graph).prepare()
    assert [module for module in graph if "window" in graph[module]] == ["application"]
    assert graph["model"] <= {"words"}


@pytest.mark.parametrize("game", GAMES)
def test_the_model_knows_no_widget(game):
    model = "\n".join(text for module, text in sources(game) if module == "model")
    assert "Session" in model
    assert not re.findall(r"\b(?:gtk|adw|gdk|toolkit|toast)::\w+", model)


def test_no_template_names_itself_in_a_binding_of_its_own():
    """GTK 4.8 warns as it frees such a widget. `<lookup name="…" type="Class"/>` means the same."""
    templates = [ElementTree.parse(path).find("template") for path in ROOT.glob("src/**/*.ui")]
    named = [
        template.get("class")
        for template in templates
        if template is not None
        for lookup in template.findall("binding//lookup")
        if lookup.text == template.get("class")
    ]
    assert templates and named == []
