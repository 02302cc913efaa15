"""Printing, checked on exported PDF files."""

import subprocess

from PIL import Image

BOARD = ["..*..", "*...*", ".....", "....*"]


def poppler(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def export(app, name):
    path = app.home.path / name
    app.action("win.export-pdf", str(path))
    app.wait_until(lambda: path.exists() and b"%%EOF" in path.read_bytes()[-16:], "the PDF")
    return path


def board_picture(pdf):
    """The first page, below the lines that hold the time."""
    poppler("pdftoppm", "-r", "36", "-png", "-singlefile", pdf, pdf)
    with Image.open(f"{pdf}.png") as page:
        return page.crop((0, 40, *page.size)).tobytes()


def test_the_board_is_printed_as_vectors_and_shows_the_moves(mines):
    app = mines(board=BOARD)
    covered = export(app, "covered.pdf")
    app.key("Return", "Down", "space")
    played = export(app, "played.pdf")
    text = poppler("pdftotext", played, "-")
    assert text.count("\f") == 1
    assert "Mines left: 3" in text
    assert poppler("pdfimages", "-list", played).splitlines()[2:] == []
    assert board_picture(played) != board_picture(covered)


def test_a_large_board_takes_several_pages(mines):
    app = mines("--size", "60x60", "--mines", 500)
    pages = poppler("pdftotext", export(app, "large.pdf"), "-").split("\f")[:-1]
    assert len(pages) == 4
    assert "Page 4 of 4: rows 31–60, columns 31–60" in pages[3]


def test_a_paused_board_is_not_printed(mines, home):
    app = mines(board=BOARD)
    app.key("Return", "p")
    app.action("win.export-pdf", str(home.path / "paused.pdf"))
    app.wait_for_text("Resume the game to print it.")
    assert not (home.path / "paused.pdf").exists()


def test_print_opens_the_print_dialog(mines):
    app = mines(board=BOARD)
    app.key("ctrl+shift+p")
    app.focus("Print")
    app.activate("Cancel")
    app.wait_until(lambda: "Print" not in app.titles(), "the dialog to close")


def test_a_long_print_shows_its_progress_and_can_be_cancelled(mines, home):
    app, pdf = mines("--size", "1000x1000", "--mines", 200_000), home.path / "huge.pdf"
    app.start_action("win.export-pdf", str(pdf))
    app.wait_for_text("Printing")
    app.activate("Cancel", "push button")
    app.wait_gone("Cancel", "push button")
    assert not pdf.exists() or poppler("pdftotext", pdf, "-").count("\f") < 400
