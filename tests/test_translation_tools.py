"""build-aux/translations finds every message, and refuses what would reach a player broken."""

import subprocess

import polib
import pytest
from catalogues import checks, template, xgettext
from harness import ROOT


@pytest.fixture
def extract(tmp_path):
    """Adds a file to a tree of sources, and makes the tree's template."""
    if not xgettext.find():
        pytest.skip("no xgettext reads Rust here; build-aux/translations check installs one")

    def extract(source, name="main.rs"):
        (tmp_path / "src").mkdir(exist_ok=True)
        text = f"fn main() {{\n{source};\n}}\n" if name.endswith(".rs") else source
        (tmp_path / "src" / name).write_text(text, encoding="utf-8")
        return template.extract(tmp_path)

    return extract


def summary(messages):
    return [(entry.msgctxt, entry.msgid, entry.msgid_plural, entry.comment) for entry in messages]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("""fn f<'a>(x: &'a str) { gettext("After a lifetime") }""", "After a lifetime"),
        ("""let q = '"'; let e = '\\''; gettext("After quotes")""", "After quotes"),
        ('format!("{}", i18n::gettext("In a macro"))', "In a macro"),
        ('gettext(r#"A "raw" \\n"#)', 'A "raw" \\n'),
        ('gettext("\\u{2026}\\n\\"")', '…\n"'),
        ('gettext(\n"One \\\n    line",\n)', "One line"),
        ('let url = "a://b"; gettext("After slashes"); // gettext("No")', "After slashes"),
        ('gettext(TABLE[0]); gettext_noop("Marked")', "Marked"),
    ],
)
def test_messages_are_read_as_rust_reads_them(extract, source, text):
    assert [entry.msgid for entry in extract(source)] == [text]


@pytest.mark.parametrize(
    "around",
    [
        "(%s)",
        "vec![%s]",
        'format!("{}{}", %s)',
        "clone!(#[weak] window, move |_| { show(%s); })",
    ],
)
def test_contexts_plurals_and_comments_are_kept(extract, around):
    source = """
        // Translators: of a
        // piece.
        pgettext("verb", "Hit"),
        ngettext_f(
            // Translators: a count.
            "{count} mine", "{count} mines", n, &[("a", "b")])
    """
    assert summary(extract(around % source)) == [
        ("verb", "Hit", "", "Translators: of a\npiece."),
        (None, "{count} mine", "{count} mines", "Translators: a count."),
    ]


def test_builder_files_are_read(extract):
    source = """<interface>
      <template class="Board" parent="GtkBox">
        <property name="name">board</property>
        <property name="title" translatable="yes" context="verb" comments="A move">Hit</property>
        <accessibility><property name="label" translatable="yes">Row {row}</property></accessibility>
      </template>
      <menu id="menu"><item><attribute name="label" translatable="yes">_Open…</attribute></item></menu>
      <object class="GtkStringList"><items><item translatable="yes">A &amp; B</item></items></object>
    </interface>"""
    assert summary(extract(source, "board.ui")) == [
        ("verb", "Hit", "", "A move"),
        (None, "Row {row}", "", ""),
        (None, "_Open…", "", ""),
        (None, "A & B", "", ""),
    ]


def test_placeholders_are_flagged_for_an_old_msgfmt(extract):
    messages = extract('gettext_f("Row {row}", &[]); gettext("Row")')
    assert [entry.flags for entry in messages] == [["python-brace-format"], []]


def test_files_with_messages_are_named_once_and_without_lines(extract):
    extract("nothing()", "quiet.rs")
    extract('gettext("Only a test")', "tests.rs")
    messages = extract('gettext("Twice");\ngettext("Twice")')
    assert [entry.occurrences for entry in messages] == [[("src/main.rs", "")]]
    assert template.potfiles(messages).splitlines()[1:] == ["src/main.rs"]


@pytest.mark.parametrize(
    "source",
    [
        'gettext(if a { "A" } else { "B" })',
        'gettext(&format!("{a}"))',
        'pgettext(KIND, "A")',
        'shell::i18n::gettext("A")',
        'glib::clone!(move |_| show(gettext("A")))',
        '// Translators: too far up.\nlet text =\ngettext("A")',
    ],
)
def test_what_xgettext_would_pass_over_is_an_error(extract, source):
    with pytest.raises(SystemExit, match=r"src/main\.rs:2: "):
        extract(source)


def test_the_pseudo_language_is_made_from_the_stored_template(tmp_path):
    subprocess.run([ROOT / "build-aux/translations", "pseudo", tmp_path], check=True)
    compiled = polib.mofile(str(tmp_path / "en/LC_MESSAGES/parlour.mo"))
    assert len(compiled) == len(polib.pofile(str(ROOT / "po/parlour.pot")))
    assert compiled.find("Mines").msgstr == "⟦Mines⟧"


def russian_problems(folder, entry):
    header = polib.pofile(str(ROOT / "po/ru.po")).metadata_as_entry()
    path = folder / "ru.po"
    path.write_text(f"{header}\n{entry}\n", encoding="utf-8")
    return list(checks.catalogue_problems(path))


PLURAL = """#, python-brace-format
msgid "{count} mine"
msgid_plural "{count} mines"
msgstr[0] "%s"
msgstr[1] "{count} мины"
msgstr[2] "{count} мин"
"""


@pytest.mark.parametrize(
    "entry",
    [
        'msgid "Row {row}"\nmsgstr "Ряд {ряд}"',
        'msgid "Row {row}"\nmsgstr "Ряд"',
        'msgid "Row"\nmsgstr "Ряд {row}"',
        'msgid "<b>Row</b>"\nmsgstr "<b>Ряд"',
        'msgid "a;b;"\nmsgstr "а;б"',
        'msgid "Row"\nmsgstr "Ряд',
        # The first Russian form also serves 21 and 31.
        PLURAL % "Одна мина",
    ],
)
def test_a_broken_translation_is_found(tmp_path, entry):
    assert russian_problems(tmp_path, entry)


def test_a_sound_translation_passes(tmp_path):
    assert russian_problems(tmp_path, PLURAL % "{count} мина") == []


def test_a_stale_template_is_found():
    stored, current = (polib.pofile(f'msgid "{text}"\nmsgstr ""') for text in ("Old", "New"))
    assert list(checks.stale_messages(stored, current)) == ["lacks 'New'", "still has 'Old'"]


def test_a_template_with_flags_that_an_old_msgfmt_ignores_is_stale():
    stored, current = (
        polib.pofile(f'#, {flag}\nmsgid "{{row}}"\nmsgstr ""')
        for flag in ("rust-format", "python-brace-format")
    )
    assert list(checks.stale_messages(stored, current)) == ["has other flags on '{row}'"]


def test_a_stale_list_of_files_is_found():
    problems = checks.stale_files("src/kept.rs\nsrc/old.rs\n", "src/kept.rs\nsrc/new.ui\n")
    assert list(problems) == ["lacks src/new.ui", "still has src/old.rs"]
