//! The wording of hints and proofs. A cell comes as the placeholder of its letter.

use mines_engine::Cell;
use mines_engine::solver::Clue;
use shell::i18n::{gettext, gettext_f, ngettext, ngettext_f, pgettext, sentences};
use shell::locale::{self, integer};

use super::Highlight;

/// A chance that is not a certainty never rounds to one.
pub fn chance(risk: f64) -> String {
    locale::percent(f64::from(super::percent(risk)) / 100.0, 0)
}

/// Such as "A, B and C".
pub fn list(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    let join = |first: String, second: String| {
        gettext_f(
            // Translators: Joins the items of a list, all but the last.
            "{first}, {second}",
            &[("first", &first), ("second", &second)],
        )
    };
    match items.into_iter().reduce(join) {
        // Translators: Ends a list, as in "A, B and C".
        Some(most) => gettext_f("{most} and {last}", &[("most", &most), ("last", &last)]),
        None => last,
    }
}

fn place(cell: Cell) -> String {
    let [row, column] = [cell.y, cell.x].map(|index| (index + 1).to_string());
    gettext_f(
        "row {row}, column {column}",
        &[("row", &row), ("column", &column)],
    )
}

pub fn letter_at(letter: &str, cell: Cell) -> String {
    gettext_f(
        // Translators: Spoken for a cell that a hint names, as in "A (row 3, column 4)".
        "{letter} ({place})",
        &[("letter", letter), ("place", &place(cell))],
    )
}

/// What a screen reader calls the cells with a mark, if it lists them.
pub fn mark_name(mark: Highlight) -> Option<String> {
    match mark {
        Highlight::Clue => Some(pgettext("cells of a hint", "Ringed")),
        Highlight::Area => Some(pgettext("cells of a hint", "Dotted")),
        Highlight::Safe | Highlight::Start => Some(pgettext("cells of a hint", "Safe")),
        Highlight::Mine => Some(pgettext("cells of a hint", "Mines")),
        Highlight::SupposedMine => Some(pgettext("cells of a hint", "Supposed mines")),
        _ => None,
    }
}

pub fn cells_marked(name: &str, cells: &[Cell], most: usize) -> String {
    let places: Vec<String> = cells.iter().take(most).map(|&it| place(it)).collect();
    let values = [("name", name), ("places", &places.join("; "))];
    if cells.len() > most {
        gettext_f("{name}: {places}; and more.", &values)
    } else {
        // Translators: Spoken, as in "Safe: row 3, column 4; row 3, column 5."
        gettext_f("{name}: {places}.", &values)
    }
}

pub fn first_click_is_safe() -> String {
    gettext("The first click is always safe.")
}

pub fn start_here() -> String {
    gettext("The marked cell is safe.")
}

pub fn no_safe_move(exact: bool, is_spared: bool) -> String {
    match (exact, is_spared) {
        (false, _) => {
            gettext("No safe cell was found, but the position is too tangled to be sure.")
        }
        (true, false) => gettext("No cell is certainly safe. You have to guess."),
        (true, true) => {
            gettext("No cell is certainly safe. Guess freely: only a certain mine can lose.")
        }
    }
}

pub fn best_guess(cell: &str, risk: f64, is_safest: bool) -> String {
    let advice = gettext_f(
        // Translators: In hints, {cell}, {clue} and the like are letters that cells of the board wear.
        "Try {cell}. Its chance of a mine is {percent}.",
        &[("cell", cell), ("percent", &chance(risk))],
    );
    let why = gettext("It is not the safest cell, but it gives the best prospects for the game.");
    sentences([advice].into_iter().chain((!is_safest).then_some(why)))
}

pub fn ask_again() -> String {
    gettext("Ask for another hint when you need one.")
}

pub fn known_already(has_safe_cells: bool) -> String {
    if has_safe_cells {
        gettext(
            "Take the small mines and ticks as known: they follow from one or two numbers at a time.",
        )
    } else {
        gettext(
            "Take the mines that are drawn small as known: they follow from one or two numbers at a time.",
        )
    }
}

pub fn look(clues: &str) -> String {
    gettext_f("Look at {clues}.", &[("clues", clues)])
}

pub fn now_look(clue: &str) -> String {
    gettext_f("Now look at {clue}.", &[("clue", clue)])
}

pub fn count_around(clue: &str) -> String {
    gettext_f(
        "Look at {clue}, and count the mines around it.",
        &[("clue", clue)],
    )
}

/// How numbers in a row read, unless they are just two that show it themselves.
pub fn reading(clues: &[Clue]) -> Option<String> {
    let digits: Vec<String> = clues.iter().map(|it| it.missing.to_string()).collect();
    let values = [("pattern", &*digits.join("-"))];
    if clues.iter().any(|clue| clue.missing < clue.number) {
        Some(gettext_f(
            // Translators: {pattern} is a row of digits, such as "1-2-1".
            "Subtract the mines they already touch, and they read {pattern}.",
            &values,
        ))
    } else {
        (clues.len() > 2).then(|| gettext_f("They read {pattern}.", &values))
    }
}

pub fn flag_is_unproved() -> String {
    gettext("A flag that is not proved counts as a covered cell.")
}

pub fn satisfied(clue: &str, number: u8) -> String {
    match number {
        0 => gettext_f(
            "{clue} is empty, and so touches no mine.",
            &[("clue", clue)],
        ),
        _ => ngettext_f(
            "{clue} needs {count} mine, and already touches it.",
            "{clue} needs {count} mines, and already touches them.",
            number,
            &[("clue", clue)],
        ),
    }
}

/// Without `names`, the numbers are ringed.
pub fn filled(names: Option<String>, clues: &[Clue], has_safe_cells: bool) -> String {
    let reason = match (names, clues) {
        (Some(name), [clue]) => ngettext_f(
            "{clue} needs {count} mine and touches only {count} covered cell, so that is a mine.",
            "{clue} needs {count} mines and touches only {count} covered cells, so those are mines.",
            clue.number,
            &[("clue", &name)],
        ),
        (Some(names), _) => gettext_f(
            "{clues} each touch only as many covered cells as they need mines, so those are mines.",
            &[("clues", &names)],
        ),
        (None, _) => gettext(
            "Each ringed number touches only as many covered cells as it needs mines, so those are mines.",
        ),
    };
    let caveat = has_safe_cells.then(|| gettext("Leave out the ticked cells."));
    sentences(caveat.into_iter().chain([reason]))
}

pub fn complete(names: Option<String>, count: usize) -> String {
    match names {
        Some(name) if count == 1 => gettext_f(
            "{clue} has all its mines, so its other cells are safe.",
            &[("clue", &name)],
        ),
        Some(names) => gettext_f(
            "{clues} have all their mines, so their other cells are safe.",
            &[("clues", &names)],
        ),
        None => gettext("The ringed numbers have all their mines, so their other cells are safe."),
    }
}

fn needs(name: &str, clue: Clue) -> String {
    let values = [("clue", name)];
    if clue.missing < clue.number {
        ngettext_f(
            "{clue} needs {count} more mine.",
            "{clue} needs {count} more mines.",
            clue.missing,
            &values,
        )
    } else {
        ngettext_f(
            "{clue} needs {count} mine.",
            "{clue} needs {count} mines.",
            clue.missing,
            &values,
        )
    }
}

pub fn only_shared(name: &str, clue: Clue) -> String {
    let reason = ngettext(
        "It has only the dotted cells left, so they hold exactly {count}.",
        "It has only the dotted cells left, so they hold exactly {count}.",
        clue.missing,
    );
    sentences([needs(name, clue), reason])
}

pub fn shares_all(name: &str, clue: Clue) -> String {
    ngettext_f(
        "{clue} touches the dotted cells too, and their mine is all it needs.",
        "{clue} touches the dotted cells too, and their {count} mines are all it needs.",
        clue.missing,
        &[("clue", name)],
    )
}

pub fn shared_at_most(name: &str, clue: Clue, other: &str) -> String {
    let reason = ngettext_f(
        "So the dotted cells, which it shares with {other}, hold at most {count}.",
        "So the dotted cells, which it shares with {other}, hold at most {count}.",
        clue.missing,
        &[("other", other)],
    );
    sentences([needs(name, clue), reason])
}

pub fn rest_are_mines(name: &str, clue: Clue, own: usize) -> String {
    let reason = ngettext(
        "That is {count} more than the dotted cells can hold, so its only other cell is a mine.",
        "That is {count} more than the dotted cells can hold, so its {count} other cells are mines.",
        own,
    );
    sentences([needs(name, clue), reason])
}

/// [`shared_at_most`] and [`rest_are_mines`] in short, for groundwork.
pub fn outnumbers(name: &str, clue: Clue, other: &str, allowed: u8) -> String {
    let values = [
        ("clue", name),
        ("other", other),
        ("allowed", &integer(allowed)),
    ];
    let reason = ngettext_f(
        "{clue} needs {count} mine, but {other} allows only {allowed} in the dotted cells.",
        "{clue} needs {count} mines, but {other} allows only {allowed} in the dotted cells.",
        clue.missing,
        &values,
    );
    let result = ngettext_f(
        "So the other cell of {clue} is a mine.",
        "So the {count} other cells of {clue} are mines.",
        clue.missing - allowed,
        &values,
    );
    sentences([reason, result])
}

pub fn shared_completes(clue: &str, count: u8, other: &str) -> String {
    ngettext_f(
        "{clue} must get its last mine from the dotted cells, and that is all {other} needs.",
        "{clue} must get its last {count} mines from the dotted cells, and those are all {other} needs.",
        count,
        &[("clue", clue), ("other", other)],
    )
}

pub fn one_two(one: &str, two: &str, is_second: bool) -> String {
    let values = [("one", one), ("two", two)];
    if is_second {
        gettext_f(
            "The same holds from the other end: {one} allows only 1 mine in the dotted cells, so the third cell of {two} is a mine.",
            &values,
        )
    } else {
        gettext_f(
            "{two} needs 2 mines, but {one} allows only 1 in the dotted cells. So the third cell of {two} is a mine.",
            &values,
        )
    }
}

pub fn all_complete(clues: &str) -> String {
    gettext_f("Now {clues} have all their mines.", &[("clues", clues)])
}

pub fn pattern(clues: &str, length: usize) -> String {
    let values = [("clues", clues)];
    match length {
        3 => gettext_f(
            "{clues} read 1-2-1, so the mines face the 1s, and their other cells are safe.",
            &values,
        ),
        _ => gettext_f(
            "{clues} read 1-2-2-1, so the mines face the 2s, and their other cells are safe.",
            &values,
        ),
    }
}

pub fn suppose(cell: &str, mine: bool) -> String {
    if mine {
        gettext_f(
            "Suppose that {cell} were a mine, and follow the ringed numbers.",
            &[("cell", cell)],
        )
    } else {
        gettext_f(
            "Suppose that {cell} were safe, and follow the ringed numbers.",
            &[("cell", cell)],
        )
    }
}

pub fn consequence(clue: &str, mines: bool, cells: usize) -> String {
    let values = [("clue", clue)];
    if mines {
        ngettext_f(
            "Then {clue} would need a mine in its last cell.",
            "Then {clue} would need mines in its last {count} cells.",
            cells,
            &values,
        )
    } else {
        ngettext_f(
            "Then {clue} would be complete, and its other cell safe.",
            "Then {clue} would be complete, and its other {count} cells safe.",
            cells,
            &values,
        )
    }
}

pub fn broken(clue: &str, number: u8, too_many: bool) -> String {
    let values = [("clue", clue)];
    if too_many {
        ngettext_f(
            "But then {clue} would touch more than {count} mine.",
            "But then {clue} would touch more than {count} mines.",
            number,
            &values,
        )
    } else {
        ngettext_f(
            "But then {clue} would have no room for its mine.",
            "But then {clue} would have no room for all its {count} mines.",
            number,
            &values,
        )
    }
}

pub fn cannot_be(cell: &str, mine: bool) -> String {
    if mine {
        gettext_f("A mine at {cell} does not work.", &[("cell", cell)])
    } else {
        gettext_f(
            "It does not work without a mine at {cell}.",
            &[("cell", cell)],
        )
    }
}

pub fn look_together() -> String {
    gettext("Look at the ringed numbers together. In how many ways can they all get their mines?")
}

pub fn ways(count: usize) -> String {
    ngettext(
        "There is only {count} way.",
        "There are only {count} ways.",
        count,
    )
}

pub fn ways_around(clue: &str, count: usize) -> String {
    ngettext_f(
        "Around {clue}, the other numbers allow only {count} way.",
        "Around {clue}, the other numbers allow only {count} ways.",
        count,
        &[("clue", clue)],
    )
}

pub fn way(number: usize, total: usize, cell: &str, is_mine: bool) -> String {
    let values = [("number", &*integer(number)), ("cell", cell)];
    match (total, is_mine) {
        (1, true) => gettext_f("It has a mine at {cell}.", &values),
        (1, false) => gettext_f("It leaves {cell} free.", &values),
        (_, true) => gettext_f("Way {number} has a mine at {cell}.", &values),
        (_, false) => gettext_f("Way {number} leaves {cell} free.", &values),
    }
}

pub fn share(mines: u8, cells: u8) -> String {
    ngettext_f(
        "“{count}/{cells}” is {count} mine somewhere in {cells} cells.",
        "“{count}/{cells}” is {count} mines somewhere in {cells} cells.",
        mines,
        &[("cells", &integer(cells))],
    )
}

/// `others` more cells are safe for the same reason.
pub fn all_ways_agree(cell: &str, is_mine: bool, others: usize) -> String {
    let values = [("cell", cell)];
    match (is_mine, others) {
        (true, _) => gettext_f("Every way has a mine at {cell}.", &values),
        (false, 0) => gettext_f("Every way leaves {cell} free.", &values),
        (false, _) => ngettext_f(
            "Every way leaves {cell} free, and {count} other cell too.",
            "Every way leaves {cell} free, and {count} other cells too.",
            others,
            &values,
        ),
    }
}

pub fn too_many_ways() -> String {
    gettext("There are too many ways to show.")
}

pub fn look_at_count() -> String {
    gettext("Look at how many mines are left.")
}

pub fn all_mines_found(count: usize) -> String {
    ngettext(
        "The board has {count} mine, and it is known.",
        "The board has {count} mines, and all of them are known.",
        count,
    )
}

pub fn mines_left(left: usize, known: usize, total: usize) -> String {
    match known {
        0 => ngettext(
            "The board has {count} mine.",
            "The board has {count} mines.",
            total,
        ),
        _ => ngettext(
            "Besides the known mines, {count} is left.",
            "Besides the known mines, {count} are left.",
            left,
        ),
    }
}

pub fn one_needs_all(clue: &str, count: usize) -> String {
    ngettext_f(
        "{clue} needs that one in its dotted cells.",
        "{clue} needs those {count} in its dotted cells.",
        count,
        &[("clue", clue)],
    )
}

pub fn sum_is_all(clues: &[Clue]) -> String {
    let terms: Vec<String> = clues.iter().map(|it| it.missing.to_string()).collect();
    gettext_f(
        // Translators: {sum} is such as "1 + 2 + 1".
        "The ringed numbers share no cell, and need {sum} in the dotted cells.",
        &[("sum", &terms.join(" + "))],
    )
}

pub fn ways_within(count: usize) -> String {
    ngettext(
        "That allows only {count} way to give the ringed numbers their mines.",
        "That allows only {count} ways to give the ringed numbers their mines.",
        count,
    )
}

pub fn way_takes_all(number: usize, total: usize) -> String {
    match total {
        1 => gettext("It takes every mine that is left."),
        _ => gettext_f(
            "Way {number} takes every mine that is left.",
            &[("number", &integer(number))],
        ),
    }
}

pub fn any_way_takes_all() -> String {
    gettext("The ringed numbers cannot do with fewer, in the dotted cells.")
}

pub fn none_for_others() -> String {
    gettext("That leaves no mine outside the dotted cells.")
}

pub fn take_at_most(count: usize) -> String {
    ngettext(
        "The cells beside the ringed numbers can take at most {count}.",
        "The cells beside the ringed numbers can take at most {count}.",
        count,
    )
}

pub fn others_are_full(count: usize) -> String {
    ngettext(
        "That leaves {count} mine for the {count} cell away from the numbers.",
        "That leaves {count} mines for the {count} cells away from the numbers.",
        count,
    )
}

pub fn all_beside_ringed() -> String {
    gettext("Together, the ringed numbers must use exactly that many.")
}

pub fn dotted_hold(count: usize, rest: usize) -> String {
    ngettext_f(
        "The dotted cells hold {count}, which leaves exactly {rest} for the ringed numbers.",
        "The dotted cells hold {count}, which leaves exactly {rest} for the ringed numbers.",
        count,
        &[("rest", &integer(rest))],
    )
}

pub fn dotted_need(count: usize, rest: usize) -> String {
    match count {
        0 => gettext("Together, the ringed numbers can use no more than that."),
        _ => ngettext_f(
            "The dotted cells hold at least {count}, which leaves at most {rest} for the ringed numbers.",
            "The dotted cells hold at least {count}, which leaves at most {rest} for the ringed numbers.",
            count,
            &[("rest", &integer(rest))],
        ),
    }
}

pub fn dotted_take(count: usize, rest: usize) -> String {
    ngettext_f(
        "The dotted cells hold at most {count}, which leaves at least {rest} for the ringed numbers.",
        "The dotted cells hold at most {count}, which leaves at least {rest} for the ringed numbers.",
        count,
        &[("rest", &integer(rest))],
    )
}

pub fn so_safe(count: usize) -> String {
    ngettext(
        "So the ticked cell is safe.",
        "So the {count} ticked cells are safe.",
        count,
    )
}

pub fn so_mine(cell: &str) -> String {
    gettext_f("So {cell} is a mine.", &[("cell", cell)])
}

pub fn one_of_them(cell: &str) -> String {
    gettext_f("{cell} is one of them.", &[("cell", cell)])
}

pub fn flags_are_wrong(count: usize) -> Option<String> {
    (count > 0).then(|| {
        ngettext(
            "The flag there is wrong.",
            "The {count} flags there are wrong.",
            count,
        )
    })
}
