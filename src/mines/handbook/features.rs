//! The pages on ways to play, hints, scores and replays.

use shell::help::handbook::Page;
use shell::i18n::gettext;

use crate::model::Way;
use crate::words;

pub fn ways_to_play() -> Page {
    Page::new(gettext("Ways to Play"))
        .text(gettext("Each way to play has high scores of its own, and so has each difficulty of No Guessing."))
        .terms([
            (words::way(Way::Classic), gettext("Mines are laid at random, so you may have to guess.")),
            (words::way(Way::NoGuessing(None)), gettext("Every board can be solved by logic alone. You choose how hard that logic gets, up to Evil, where several steps take three numbers or more.")),
            (words::way(Way::Fair), gettext("When no cell is certainly safe, your guess is made safe. A needless guess can still lose.")),
            (words::way(Way::Strict), gettext("Luck plays no part. A guess is made safe when no cell is certainly safe, and loses whenever one is.")),
        ])
        .heading(gettext("Board of the Day"))
        .text(gettext("Everyone gets the same board on the same date, and it needs no guess. Your first click opens the marked cell. Only your first attempt is ranked; win day after day to build a streak."))
        .text(gettext("The Daily Calendar shows how each day went, and copies its result as text. You can play past days there too, unranked."))
        .text(gettext("You can also copy any board as a short code, for a friend to play."))
}

pub fn hints() -> Page {
    Page::new(gettext("Hints"))
        .text(gettext("A hint first says where to look, near your last move, and then which cell is safe and why. You can step back as well as forward. Hints never trust your flags."))
        .text(gettext("A hint calls cells by letters, which they wear on the board. Where a small number is struck through, the large one tells how many mines it still needs. Mines that are known already are drawn small."))
        .text(gettext("You can also show each covered cell’s chance of a mine, and undo a move, even a fatal one. A game with any such help is not ranked."))
        .text(gettext("After a loss, you are told whether it was a forced, poor or needless guess, a wrong flag or a mistake. Show Me goes back to the board as it was, and explains."))
}

pub fn learning() -> Page {
    Page::new(gettext("Learn"))
        .text(gettext("Learn, in the menu, has boards of its own. Nothing there changes your game or your scores. Your play keys work as usual, H asks for a hint, and Escape goes back."))
        .heading(gettext("Course"))
        .text(gettext("Each lesson has a worked example, and then three fresh positions whose easiest step is what it taught. Only a move that can be proved counts, so luck never solves one."))
        .heading(gettext("Practice"))
        .text(gettext("Positions where you lost without bad luck, or were stuck for long, come back turned or mirrored. The wait grows each time that you solve one unaided. From the third time in a row, a quick answer ends it."))
        .heading(gettext("Analysis Board"))
        .text(gettext("Choose a number and paint cells with it, or type digits at the cursor. What would put a flag covers a cell again. The odds follow each change. Press Why? for the proof of a safe cell, and then choose any cell for its own."))
        .text(gettext("You can paste a position as text: a line for each row, with 0 to 8 for an open cell and a dot for a covered one. A first line such as 9x9x10 gives the columns, rows and mines."))
}

pub fn scores_and_replays() -> Page {
    Page::new(gettext("Scores and Replays"))
        .text(gettext("High Scores lists your best times. Games with help, restarted games, and boards from a file, a code or a seed are not ranked. A game in progress is kept when you quit, and comes back paused."))
        .text(gettext("A ranked game counts by its first ending, even if you undo a loss. If you leave it for another after playing beyond the first click, it counts as given up."))
        .text(gettext("Every game is recorded. Press Review when it ends to see what was luck and what was skill, where you hesitated, and which clicks were wasted. Each line opens the replay at that moment, and you can play on from there."))
        .text(gettext("Statistics keeps every replay in its history. Its Coach page says why your games are lost, and which patterns you are slow at or miss."))
        .text(gettext("In a replay, Space plays and pauses, Left and Right step by a move, Page Up and Page Down jump to guesses and mistakes, O shows the odds, R the review, H and Shift+H step through an explanation, and Ctrl+Enter plays on from there."))
        .terms([
            (gettext("3BV"), gettext("The fewest left clicks that clear the board without autoreveal.")),
            (gettext("3BV/s"), gettext("Your speed: 3BV divided by the time.")),
            (gettext("Efficiency"), gettext("3BV divided by the clicks that you made.")),
        ])
        .heading(gettext("Files"))
        .text(gettext("Mines opens AVF, RMV, EVF and MVF replays, and MBF and text boards: drop one on the window. It saves replays as EVF, boards as MBF or text, and pictures as PNG."))
}
