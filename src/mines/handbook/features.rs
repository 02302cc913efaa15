//! The pages on ways to play, hints, scores and replays.

use mines_engine::Mode;
use shell::help::handbook::Page;
use shell::i18n::gettext;

use crate::words;

pub fn ways_to_play() -> Page {
    Page::new(gettext("Ways to Play"))
        .text(gettext("Each way to play has high scores of its own."))
        .terms([
            (words::mode(Mode::Classic), gettext("Mines are laid at random, so you may have to guess.")),
            (words::mode(Mode::NoGuessing), gettext("Every board can be solved by logic alone. You choose how hard that logic gets.")),
            (words::mode(Mode::Fair), gettext("When no cell is certainly safe, your guess is made safe. A needless guess can still lose.")),
        ])
        .heading(gettext("Board of the Day"))
        .text(gettext("Everyone gets the same board on the same date, and it needs no guess. Begin at the marked cell. Only your first attempt is ranked; win day after day to build a streak."))
        .text(gettext("You can also copy any board as a short code, for a friend to play."))
}

pub fn hints() -> Page {
    Page::new(gettext("Hints"))
        .text(gettext("Each time you ask, a hint tells a little more: whether there is a safe move, which numbers to look at, why, and at last the cell. Hints never trust your flags."))
        .text(gettext("You can also show each covered cell’s chance of a mine, and undo a move, even a fatal one. A game with any such help is not ranked."))
        .text(gettext("After a loss, you are told whether it was a forced guess, a needless guess or a mistake. Show Me points to the safe move that there was."))
}

pub fn scores_and_replays() -> Page {
    Page::new(gettext("Scores and Replays"))
        .text(gettext("High Scores lists your best times. Games with help, restarted games, and boards from a file, a code or a seed are not ranked. A game in progress is kept when you quit, and comes back paused."))
        .text(gettext("Every game is recorded. Open one from the history in Statistics to watch it, see where you guessed, and play on from any moment."))
        .text(gettext("In a replay, Space plays and pauses, Left and Right step by a move, Page Up and Page Down jump to guesses and mistakes, O shows the odds, and Ctrl+Enter plays on from there."))
        .terms([
            (gettext("3BV"), gettext("The fewest left clicks that clear the board without autoreveal.")),
            (gettext("3BV/s"), gettext("Your speed: 3BV divided by the time.")),
            (gettext("Efficiency"), gettext("3BV divided by the clicks that you made.")),
        ])
        .heading(gettext("Files"))
        .text(gettext("Mines opens AVF, RMV, EVF and MVF replays, and MBF and text boards: drop one on the window. It saves replays as EVF, boards as MBF or text, and pictures as PNG."))
}
