"""Bad options and files get a message that names the cause, with no display needed."""

import pytest
from harness import run


def refusal(*arguments):
    result = run("parlour-mines", *arguments, env={"LC_ALL": "C.UTF-8"})
    assert result.returncode in (1, 2)
    return result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--size 2x9 --mines 1", "from 3 to 1000"),
        ("--size 1001x9 --mines 1", "from 3 to 1000"),
        ("--size 3x3 --mines 9", "from 1 to 8"),
        ("--size 3x3 --mines 0", "from 1 to 8"),
        ("--size 3x3 --mines -1", "--mines needs a whole number"),
        ("--size big", "not a size"),
        ("--mines 5", "needs --size"),
        ("--level easy --size 9x9", "only with the custom level"),
        ("--level hard", "no level “hard”"),
        ("--seed x", "--seed needs a whole number"),
        ("--frobnicate", "--frobnicate"),
        ("a.txt b.txt", "Only one file"),
        ("--level easy a.txt", "cannot be combined"),
        ("missing.txt", "No such file"),
    ],
)
def test_a_bad_option(arguments, cause):
    assert cause in refusal(*arguments.split())


@pytest.mark.parametrize(
    ("rows", "cause"),
    [(["*..", "..", "..."], "ine 2"), (["*" + "." * 1000] * 3, "1000"), ([], "empty")],
)
def test_a_bad_board_file(tmp_path, rows, cause):
    board = tmp_path / "board.txt"
    board.write_text("\n".join(rows))
    assert cause in refusal(board)


def test_help_and_version():
    assert "--level" in run("parlour-mines", "--help", env={}).stdout
    assert run("parlour-mines", "--version", env={}).stdout.startswith("parlour-mines 0.")
