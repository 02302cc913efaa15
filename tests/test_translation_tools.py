"""build-aux/translations finds every message, and refuses what would reach a player broken."""

import polib
import pytest
from catalogues import checks, rust
from harness import ROOT


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("""fn f<'a>(x: &'a str) { gettext("After a lifetime") }""", "After a lifetime"),
        ("""let q = '"'; let e = '\\''; gettext("After quotes")""", "After quotes"),
        ('format!("{}", i18n::gettext("In a macro"))', "In a macro"),
        ('gettext(r#"A "raw" \\n"#)', 'A "raw" \\n'),
        ('gettext("\\u{2026}\\n\\"")', '…\n"'),
        ('gettext(\n"One \\\n    line",\n)', "One line"),
        ('let url = "a://b"; gettext("After slashes") // gettext("No")', "After slashes"),
        ('gettext(TABLE[0]); gettext_noop("Marked")', "Marked"),
        ('#[cfg(test)] mod tests { gettext("No") } gettext("After tests")', "After tests"),
    ],
)
def test_messages_are_read_as_rust_reads_them(source, text):
    assert [message.text for message in rust.messages(source)] == [text]


def test_contexts_plurals_and_comments_are_kept():
    source = """
        // Translators: of a
        // piece.
        let x =
            pgettext("verb", "Hit");
        ngettext_f(
            // Translators: a count.
            "{count} mine", "{count} mines", n, &[("a", "b")]);
    """
    assert list(rust.messages(source)) == [
        rust.Message("Hit", context="verb", comment="Translators: of a piece."),
        rust.Message("{count} mine", plural="{count} mines", comment="Translators: a count."),
    ]


@pytest.mark.parametrize(
    "source",
    ['gettext(if a { "A" } else { "B" })', 'gettext(&format!("{a}"))', 'pgettext(KIND, "A")'],
)
def test_a_literal_that_cannot_be_extracted_is_an_error(source):
    with pytest.raises(rust.UnextractableError):
        list(rust.messages(source))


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
