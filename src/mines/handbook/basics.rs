//! The pages on rules, controls and options.

use mines_engine::Level;
use shell::help::handbook::Page;
use shell::i18n::{gettext, pgettext};
use shell::shortcuts::Keymap;

use crate::art::Diagram;
use crate::words;

const IN_PLAY: Diagram = Diagram(&["001F..", "0012?.", "0001F.", "000111"]);
const LOST: Diagram = Diagram(&["01X.*", "012W.", "001F."]);

pub fn rules() -> Page {
    let page = Page::new(gettext("Rules"))
        .text(gettext("Mines lie hidden under some of the cells. Reveal all the other cells to win; reveal a mine and you lose. The first click is always safe, and starts the clock."))
        .text(gettext("A number says how many of the eight cells around it hold a mine. An empty cell has none around it, so its neighbours open by themselves."));
    let page = IN_PLAY
        .add_to(page, gettext("A game in progress"))
        .text(gettext("Put a flag where you know a mine to be, and a question mark where you are unsure. The counter above the board shows the mines less your flags, right or wrong."))
        .heading(gettext("Autoreveal"))
        .text(gettext("When a number has as many flags around it as it shows, autoreveal opens all its other neighbours at once. If a flag is wrong, you lose, and the board shows the mine that you hit and the wrong flag."));
    let specs = [crate::model::beginner()]
        .into_iter()
        .chain(Level::ALL.map(Level::spec));
    let levels = specs.map(|spec| (words::board(spec), words::dimensions(spec)));
    let custom = gettext("From 3 × 3 to 1000 × 1000, set in the level chooser");
    LOST.add_to(page, gettext("A lost game"))
        .heading(gettext("Levels"))
        .terms(levels.chain([(pgettext("level", "Custom"), custom)]))
}

pub fn controls(keymap: &Keymap) -> Page {
    Page::new(gettext("Controls"))
        .heading(gettext("Mouse"))
        .terms([
            (gettext("Left Button"), gettext("Reveals a cell, or autoreveals on a number.")),
            (gettext("Right Button"), gettext("Puts a flag, then a question mark, then clears the cell.")),
            (gettext("Middle Button"), gettext("Autoreveals, as do left and right together.")),
        ])
        .text(gettext("On a touchpad, hold Ctrl and click to flag, or hold Shift and click to autoreveal."))
        .text(gettext("Click the smiley for a new game. Hold Ctrl and scroll to zoom."))
        .heading(gettext("Touch"))
        .text(gettext("Tap to reveal, and press long to flag; the flag button swaps the two. Pinch to zoom, and drag to move the board. In a tall window, a wide board turns upright."))
        .heading(gettext("Keyboard"))
        .terms(keymap.play_keys())
        .text(gettext("Shift and Ctrl play alone only while you play by keyboard. After a click, an arrow key brings the cursor back."))
        .text(gettext("A screen reader says the cell at each move of the cursor. Every key can be changed in Keyboard Shortcuts."))
        .heading(words::level(Level::Pocket))
        .text(gettext("Pocket has six buttons. Four move the cursor. CHECK starts the game and reveals. FLAG puts a flag, and deals a new board once the game is over."))
}

pub fn options() -> Page {
    Page::new(gettext("Preferences"))
        .text(gettext("Changes show at once, and never harm the game in progress. While Preferences is open, you can undo them or restore the defaults."))
        .terms([
            (pgettext("preferences", "Game"), gettext("What the first click and each mouse button do, question marks, sounds, the keyboard, and pausing when you switch windows.")),
            (pgettext("preferences", "Appearance"), gettext("The theme, light or dark, each colour of the board, the size of cells, dimming numbers that have all their flags, and showing your speed and figures.")),
            (pgettext("preferences", "Scores"), gettext("The nickname and comment that go with your best times, and whether wins are sent to a score server.")),
            (pgettext("preferences", "Custom"), gettext("The columns, rows and mines of the custom level, from its next game on.")),
        ])
        .text(gettext("A right click outside the board offers a classic menubar, which has every command."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pictures_show_boards_that_can_happen() {
        IN_PLAY.assert_sound();
        LOST.assert_sound();
    }
}
