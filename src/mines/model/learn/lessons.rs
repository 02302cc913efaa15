//! The course: each lesson's name, its rule, and its worked example.

use mines_engine::learn::Topic;
use shell::i18n::gettext_noop;

pub struct Lesson {
    pub topic: Topic,
    pub title: &'static str,
    /// The whole lesson in a sentence, which stands above its fresh positions.
    pub rule: &'static str,
    /// Rows of digits, `F` for a flag, `*` for a hidden mine and `.` for a hidden safe cell.
    pub(super) board: &'static [&'static str],
    pub(super) steps: &'static [Point],
}

/// A column and a row.
pub(super) type At = (u16, u16);

/// One step of a worked example. It ends when its moves are made, or else with a button.
pub(super) struct Point {
    pub text: &'static str,
    pub ringed: &'static [At],
    /// Numbers, with the mines that they still need.
    pub reduced: &'static [(At, u8)],
    pub dotted: &'static [At],
    pub supposed_mines: &'static [At],
    pub supposed_safe: &'static [At],
    pub shows_odds: bool,
    pub moves: Moves,
}

pub(super) enum Moves {
    None,
    Flag(&'static [At]),
    Reveal(&'static [At]),
    Chord(At),
    Guess(At),
}

const POINT: Point = Point {
    text: "",
    ringed: &[],
    reduced: &[],
    dotted: &[],
    supposed_mines: &[],
    supposed_safe: &[],
    shows_odds: false,
    moves: Moves::None,
};

pub static LESSONS: [Lesson; 11] = [
    Lesson {
        topic: Topic::Numbers,
        title: gettext_noop("The First Number"),
        rule: gettext_noop(
            "When a number touches just as many covered cells as it shows, they are all mines.",
        ),
        board: &["...1000", "*.*1000", "1211000", "0000122", "00001**"],
        steps: &[
            Point {
                text: gettext_noop(
                    "Mines lie under some of the covered cells. A number says how many of the eight cells around it hold one, corners included.",
                ),
                ringed: &[(3, 2)],
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "The ringed 1 touches only one covered cell, at its corner. That must be its mine: put a flag on it.",
                ),
                ringed: &[(3, 2)],
                moves: Moves::Flag(&[(2, 1)]),
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "The ringed 2 touches only two covered cells, so both are mines. Flag them.",
                ),
                ringed: &[(6, 3)],
                moves: Moves::Flag(&[(5, 4), (6, 4)]),
                ..POINT
            },
        ],
    },
    Lesson {
        topic: Topic::SafeCells,
        title: gettext_noop("Enough Mines"),
        rule: gettext_noop(
            "When a number already touches all its mines, its other neighbours are safe.",
        ),
        board: &["...10", "*.*10", "12110", "00000"],
        steps: &[
            Point {
                text: gettext_noop(
                    "You win by revealing every safe cell. To find one, first find a mine. The ringed 1 touches only one covered cell: flag it.",
                ),
                ringed: &[(3, 2)],
                moves: Moves::Flag(&[(2, 1)]),
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "This 1 touches the same mine, and it has only one. So its other covered neighbour is safe: reveal it.",
                ),
                ringed: &[(2, 2)],
                moves: Moves::Reveal(&[(1, 1)]),
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "This 1 has its mine too. Reveal the other covered cell that it touches.",
                ),
                ringed: &[(3, 1)],
                moves: Moves::Reveal(&[(2, 0)]),
                ..POINT
            },
        ],
    },
    Lesson {
        topic: Topic::Chords,
        // Translators: Players' word for autoreveal.
        title: gettext_noop("Chords"),
        rule: gettext_noop(
            "Once a number has all its flags, one move reveals all its other neighbours.",
        ),
        board: &["...10", "*2F10", "12110", "00000"],
        steps: &[
            Point {
                text: gettext_noop("The ringed 1 touches only one covered cell. Flag it."),
                ringed: &[(0, 2)],
                moves: Moves::Flag(&[(0, 1)]),
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "Now the ringed 2 has both its flags. Play the number itself to reveal all its other neighbours at once. That is a chord, or autoreveal.",
                ),
                moves: Moves::Chord((1, 1)),
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "Three cells in one move. But a chord trusts your flags: if one is wrong, it reveals a mine.",
                ),
                ..POINT
            },
        ],
    },
    Lesson {
        topic: Topic::OneOne,
        title: gettext_noop("The 1-1"),
        rule: gettext_noop(
            "When one 1 touches all the covered cells of another, its further cells are safe.",
        ),
        board: &["..*..", "*..*.", "11111", "00000"],
        steps: &[
            Point {
                text: gettext_noop(
                    "No single number helps here, so take two. The ringed 1 has its mine in one of the two dotted cells. You need not know which.",
                ),
                ringed: &[(0, 2)],
                dotted: &[(0, 1), (1, 1)],
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "The next 1 touches both dotted cells, so that mine is its mine too. Its third cell is safe: reveal it.",
                ),
                ringed: &[(1, 2)],
                dotted: &[(0, 1), (1, 1)],
                moves: Moves::Reveal(&[(2, 1)]),
                ..POINT
            },
        ],
    },
    Lesson {
        topic: Topic::OneTwo,
        title: gettext_noop("The 1-2"),
        rule: gettext_noop(
            "When a 2 has just one cell that a 1 does not touch, that is a mine, and the 1’s own cells are safe.",
        ),
        board: &["..*...*", "*..**.*", "1112221", "0000000"],
        steps: &[
            Point {
                text: gettext_noop(
                    "The ringed 1 and 2 share the dotted cells. Because of the 1, those hold one mine at most.",
                ),
                ringed: &[(2, 2), (3, 2)],
                dotted: &[(2, 1), (3, 1)],
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "The 2 needs another mine, and has only one other cell. Flag it.",
                ),
                ringed: &[(3, 2)],
                dotted: &[(2, 1), (3, 1)],
                moves: Moves::Flag(&[(4, 1)]),
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "The 2’s second mine must be in a dotted cell, and that is all that the 1 has. Reveal the cell beyond the 1.",
                ),
                ringed: &[(2, 2)],
                dotted: &[(2, 1), (3, 1)],
                moves: Moves::Reveal(&[(1, 1)]),
                ..POINT
            },
        ],
    },
    Lesson {
        topic: Topic::OneTwoOne,
        title: gettext_noop("The 1-2-1"),
        rule: gettext_noop(
            "With 1-2-1 along a wall of covered cells, the mines face the 1s, and the cell that faces the 2 is safe.",
        ),
        board: &["*....", ".*.*.", "11211", "00000"],
        steps: &[
            Point {
                text: gettext_noop(
                    "The ringed 1-2-1 is a 1-2 from each side. Each puts a mine beyond the 2, so the mines face the 1s. Flag both.",
                ),
                ringed: &[(1, 2), (2, 2), (3, 2)],
                moves: Moves::Flag(&[(1, 1), (3, 1)]),
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "Now all three numbers have their mines. Reveal the other cells that they touch.",
                ),
                ringed: &[(1, 2), (2, 2), (3, 2)],
                moves: Moves::Reveal(&[(0, 1), (2, 1), (4, 1)]),
                ..POINT
            },
        ],
    },
    Lesson {
        topic: Topic::OneTwoTwoOne,
        title: gettext_noop("The 1-2-2-1"),
        rule: gettext_noop(
            "With 1-2-2-1 along a wall of covered cells, the mines face the 2s, and the cells that face the 1s are safe.",
        ),
        board: &[".*....*.", "*..**..*", "11122111", "00000000"],
        steps: &[
            Point {
                text: gettext_noop(
                    "The ringed 1-2-2-1 is two 1-2s, back to back. Each puts a mine beyond its 2, so this time the mines face the 2s. Flag both.",
                ),
                ringed: &[(2, 2), (3, 2), (4, 2), (5, 2)],
                moves: Moves::Flag(&[(3, 1), (4, 1)]),
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "Now each ringed 1 has its mine. Reveal the other cells that they touch.",
                ),
                ringed: &[(2, 2), (5, 2)],
                moves: Moves::Reveal(&[(1, 1), (2, 1), (5, 1), (6, 1)]),
                ..POINT
            },
        ],
    },
    Lesson {
        topic: Topic::Reduction,
        // Translators: Taking known mines off the numbers.
        title: gettext_noop("Reduction"),
        rule: gettext_noop(
            "Take the flagged mines off each number, and look for a pattern in what is left.",
        ),
        board: &["*....", ".*.*.", "12321", "01F10", "01110"],
        steps: &[
            Point {
                text: gettext_noop(
                    "Patterns often hide in higher numbers. The ringed 2-3-2 all touch the flagged mine. Take it off each, and they still need 1, 2 and 1.",
                ),
                ringed: &[(1, 2), (2, 2), (3, 2)],
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "The board now shows what they still need. That is a 1-2-1, so the mines face its two ends. Flag them.",
                ),
                reduced: &[((1, 2), 1), ((2, 2), 2), ((3, 2), 1)],
                moves: Moves::Flag(&[(1, 1), (3, 1)]),
                ..POINT
            },
            Point {
                text: gettext_noop("The 3 has all its mines. Reveal the cell that faces it."),
                ringed: &[(2, 2)],
                moves: Moves::Reveal(&[(2, 1)]),
                ..POINT
            },
        ],
    },
    Lesson {
        topic: Topic::Chains,
        // Translators: Reasoning that goes from number to number.
        title: gettext_noop("Chains"),
        rule: gettext_noop(
            "Suppose that a cell is a mine, and follow the numbers. If one of them cannot be met, the cell is safe.",
        ),
        board: &["**..*", "*3111", ".1000", ".1000", "*1000"],
        steps: &[
            Point {
                text: gettext_noop(
                    "When no pattern fits, try a cell out in your head. Suppose that the marked cell were a mine.",
                ),
                supposed_mines: &[(3, 0)],
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "Then the ringed 1 would have its mine, and its other two cells would be safe.",
                ),
                ringed: &[(2, 1)],
                supposed_mines: &[(3, 0)],
                supposed_safe: &[(1, 0), (2, 0)],
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "Then the 3 would have just three cells left, and all would be mines.",
                ),
                ringed: &[(1, 1)],
                supposed_mines: &[(3, 0), (0, 0), (0, 1), (0, 2)],
                supposed_safe: &[(1, 0), (2, 0)],
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "But then the ringed 1 would touch two mines, which cannot be. So the first cell is no mine: reveal it.",
                ),
                ringed: &[(1, 2)],
                supposed_mines: &[(0, 1), (0, 2)],
                moves: Moves::Reveal(&[(3, 0)]),
                ..POINT
            },
        ],
    },
    Lesson {
        topic: Topic::MineCount,
        title: gettext_noop("The Mine Count"),
        rule: gettext_noop(
            "When some numbers need all the mines that are left, every cell that they do not touch is safe.",
        ),
        board: &["..10", ".*21", "12F1", "0111"],
        steps: &[
            Point {
                text: gettext_noop(
                    "The numbers allow one, two or three mines in these four cells. But the count of mines left is a clue too, and it says one.",
                ),
                dotted: &[(0, 0), (1, 0), (0, 1), (1, 1)],
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "The ringed 1 needs that last mine in a dotted cell. None is left for the other two cells: reveal them.",
                ),
                ringed: &[(2, 0)],
                dotted: &[(1, 0), (1, 1)],
                moves: Moves::Reveal(&[(0, 0), (0, 1)]),
                ..POINT
            },
        ],
    },
    Lesson {
        topic: Topic::Guessing,
        title: gettext_noop("Good Guessing"),
        rule: gettext_noop(
            "Weigh the mines that a number needs against the cells that it has, and do the same for the rest of the board.",
        ),
        board: &["2*...", "*..*.", ".....", ".*..."],
        steps: &[
            Point {
                text: gettext_noop(
                    "Sometimes no cell is certain, but guesses are not equal. The ringed 2 has two mines in three cells, so each is a mine two times in three.",
                ),
                ringed: &[(0, 0)],
                dotted: &[(1, 0), (0, 1), (1, 1)],
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "Of the four mines, that leaves two for the other sixteen cells: one chance in eight. The board shows each chance in percent.",
                ),
                shows_odds: true,
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "Of equally safe cells, take a corner. It has few neighbours, so it is the likeliest to open an area. Reveal the dotted one.",
                ),
                moves: Moves::Guess((4, 3)),
                ..POINT
            },
            Point {
                text: gettext_noop(
                    "That went well. A good guess can still lose, so always look for a safe cell first.",
                ),
                ..POINT
            },
        ],
    },
];
