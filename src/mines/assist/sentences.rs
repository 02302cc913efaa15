//! The wording of hints and of the verdict on a loss.

use mines_engine::Cell;
use mines_engine::solver::{Clue, Deduction, Judgement, Pattern, Reason, Verdict};
use shell::i18n::{self, fill, gettext, gettext_f, ngettext};
use shell::locale;

/// Fills in `{row}` and `{column}`.
fn at(sentence: &str, cell: Cell) -> String {
    let [row, column] = [cell.y, cell.x].map(|index| (index + 1).to_string());
    fill(sentence, &[("row", &row), ("column", &column)])
}

/// Fills in `{number}` as well.
fn of(sentence: &str, clue: Clue) -> String {
    at(
        &fill(sentence, &[("number", &clue.number.to_string())]),
        clue.cell,
    )
}

/// A chance that is not a certainty never rounds to one.
fn chance(risk: f64) -> String {
    locale::percent(risk.clamp(0.01, 0.99), 0)
}

pub fn first_click_is_safe() -> String {
    gettext("The first click is always safe.")
}

pub fn start_at(cell: Cell) -> String {
    at(&gettext("Start at row {row}, column {column}."), cell)
}

pub fn safe_move_exists() -> String {
    gettext("There is a safe move.")
}

pub fn no_safe_move(exact: bool, is_fair: bool) -> String {
    match (exact, is_fair) {
        (false, _) => {
            gettext("No safe cell was found, but the position is too tangled to be sure.")
        }
        (true, false) => gettext("No cell is certainly safe. You have to guess."),
        (true, true) => gettext("No cell is certainly safe. Any guess that can be right will be."),
    }
}

pub fn best_guess(cell: Cell, risk: f64) -> String {
    let sentence = gettext_f(
        "A good guess is row {row}, column {column}. Chance of a mine: {percent}.",
        &[("percent", &chance(risk))],
    );
    at(&sentence, cell)
}

pub fn look(deduction: &Deduction) -> String {
    match (&deduction.reason, &deduction.clues[..]) {
        (Reason::AllMinesFound, _) | (_, []) => gettext("Look at how many mines are left."),
        (Reason::CluesNeedAll { .. } | Reason::MineCount { .. }, _) => {
            gettext("Look at the ringed numbers, and at how many mines are left.")
        }
        // Translators: {number} is the digit that a cell shows, as in "the 2".
        (_, &[clue]) => of(
            &gettext("Look at the {number} at row {row}, column {column}."),
            clue,
        ),
        (_, &[clue, _]) => of(
            &gettext(
                "Look at the {number} at row {row}, column {column}, and the other ringed number.",
            ),
            clue,
        ),
        (_, &[clue, ..]) => of(
            &gettext(
                "Look at the {number} at row {row}, column {column}, and the other ringed numbers.",
            ),
            clue,
        ),
    }
}

pub fn satisfied(clue: Clue) -> String {
    of(
        &gettext("The {number} at row {row}, column {column} already has all its mines."),
        clue,
    )
}

pub fn filled(clue: Clue) -> String {
    let sentence = ngettext(
        "The {count} at row {row}, column {column} touches only {count} covered cell, so that is a mine.",
        "The {count} at row {row}, column {column} touches only {count} covered cells, so those are mines.",
        clue.number,
    );
    at(&sentence, clue.cell)
}

pub fn many_filled() -> String {
    gettext(
        "First, each number now ringed touches only as many covered cells as it shows, so those are mines.",
    )
}

pub fn many_mines_proved() -> String {
    gettext("The marked mines follow from one or two numbers at a time.")
}

pub fn needs(clue: Clue) -> String {
    let sentence = ngettext(
        "The {number} at row {row}, column {column} still needs {count} mine.",
        "The {number} at row {row}, column {column} still needs {count} mines.",
        clue.missing,
    );
    of(&sentence, clue)
}

pub fn all_shared() -> String {
    // Translators: Follows "The 2 at row 3, column 4 still needs 1 mine."
    gettext("Only the dotted cells are left for that, and it shares them with the other number.")
}

pub fn met_by_shared() -> String {
    // Translators: Follows "The 2 at row 3, column 4 still needs 1 mine."
    gettext("The dotted cells supply that, which leaves none for its other cells.")
}

pub fn shared_at_most() -> String {
    // Translators: Follows "The 2 at row 3, column 4 still needs 1 mine."
    gettext("So the dotted cells, which it shares with the other number, hold at most that many.")
}

pub fn rest_fills_own() -> String {
    // Translators: Follows "The 2 at row 3, column 4 still needs 2 mines."
    gettext("That takes all that the dotted cells can hold, and a mine in each of its other cells.")
}

pub fn pattern(pattern: Pattern) -> String {
    match pattern {
        Pattern::OneTwoOne => gettext(
            "By the mines they still need, these numbers read 1-2-1. Each 1 allows the 2 only one mine, so the mines face the 1s and complete them.",
        ),
        Pattern::OneTwoTwoOne => gettext(
            "By the mines they still need, these numbers read 1-2-2-1. Each 1 allows its 2 only one mine, so the mines face the 2s and complete the 1s.",
        ),
    }
}

pub fn suppose(cell: Cell) -> String {
    at(
        &gettext("Suppose that row {row}, column {column} held a mine."),
        cell,
    )
}

pub fn consequence(clue: Clue, mines: bool) -> String {
    let sentence = if mines {
        gettext(
            "Then the {number} at row {row}, column {column} would need a mine in each cell it has left.",
        )
    } else {
        gettext(
            "Then the {number} at row {row}, column {column} would have all its mines, and its other cells none.",
        )
    };
    of(&sentence, clue)
}

pub fn broken(clue: Clue, too_many: bool) -> String {
    let sentence = if too_many {
        gettext("But then the {number} at row {row}, column {column} would have too many mines.")
    } else {
        gettext("But then the {number} at row {row}, column {column} could not get enough mines.")
    };
    of(&sentence, clue)
}

pub fn chain() -> String {
    gettext(
        "Try each way to give all the ringed numbers their mines. One cell is left out every time.",
    )
}

pub fn all_mines_found() -> String {
    gettext("The marked mines are all the mines on the board.")
}

fn mines_left(left: usize) -> String {
    ngettext(
        "Besides the marked mines, {count} is left.",
        "Besides the marked mines, {count} are left.",
        left,
    )
}

pub fn clues_need_all(left: usize) -> String {
    // Translators: Follows "Besides the marked mines, 3 are left."
    let reason = gettext("The ringed numbers need that many, so no mine lies away from them.");
    i18n::sentences([mines_left(left), reason])
}

pub fn mine_count(left: usize) -> String {
    // Translators: Follows "Besides the marked mines, 3 are left."
    let reason = gettext(
        "Try each way to place exactly that many. At least one cell is left out every time.",
    );
    i18n::sentences([mines_left(left), reason])
}

pub fn conclusion(cell: Cell, others: usize, is_flagged: bool) -> String {
    let mut sentences = vec![at(&gettext("So row {row}, column {column} is safe."), cell)];
    if is_flagged {
        sentences.push(gettext("Its flag is wrong."));
    }
    if others > 0 {
        sentences.push(ngettext(
            "{count} more ticked cell is safe too.",
            "{count} more ticked cells are safe too.",
            others,
        ));
    }
    i18n::sentences(sentences)
}

pub fn ask_again() -> String {
    gettext("Ask for another hint when you need one.")
}

pub fn verdict(judgement: &Judgement) -> String {
    match judgement.verdict {
        Verdict::Mistake => gettext("A mistake: that cell was certainly a mine."),
        Verdict::NeedlessGuess | Verdict::Safe => {
            gettext("A needless guess: another cell was certainly safe.")
        }
        Verdict::ForcedGuess if judgement.exact => gettext_f(
            "A forced guess: no cell was certainly safe. Chance of a mine: {percent}.",
            &[("percent", &chance(judgement.risk))],
        ),
        Verdict::ForcedGuess => no_safe_move(false, false),
    }
}

pub fn was_safe(cell: Cell) -> String {
    at(&gettext("Row {row}, column {column} was safe."), cell)
}
