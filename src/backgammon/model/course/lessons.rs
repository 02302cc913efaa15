//! The lessons: a position each, what it teaches, and what to do in it.

use backgammon_engine::rules::{Board, Match, Rules, Setup, Side, Stage, Variant};
use backgammon_engine::{BAR, Dice, Position, Step};
use shell::i18n::gettext;

pub struct Lesson {
    pub title: String,
    pub text: String,
    pub position: Position,
    pub task: Task,
}

/// What White has to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    /// Throws the opening roll, and then makes the steps.
    Open(Vec<Step>),
    Play(Vec<Step>),
    Double,
    Take,
    Read,
}

impl Lesson {
    pub fn steps(&self) -> &[Step] {
        match &self.task {
            Task::Open(steps) | Task::Play(steps) => steps,
            _ => &[],
        }
    }

    /// The roll that the steps use.
    pub fn dice(&self) -> Option<Dice> {
        Dice::new(self.steps().first()?.die, self.steps().last()?.die)
    }

    /// The cube stays off the board until it is taught.
    pub fn start(&self) -> Match {
        let stage = match (&self.task, self.dice()) {
            (Task::Play(_), Some(dice)) => Stage::rolled(Side::White, dice),
            (Task::Double, _) => Stage::Roll(Side::White),
            (Task::Take, _) => Stage::Doubling(Side::Black),
            _ => Stage::Opening,
        };
        let setup = Setup {
            board: Board::seen_by(Side::White, self.position),
            stage,
            ..Setup::new(Rules::MONEY)
        };
        let variant = Variant {
            cubeless: !matches!(self.task, Task::Double | Task::Take),
            ..Variant::default()
        };
        Match::from_setup_in(setup, variant).expect("a lesson can be played")
    }
}

/// So many checkers on each of these places, and the rest borne off.
pub fn position(mine: &[(u8, u8)], theirs: &[(u8, u8)]) -> Position {
    let side = |stacks: &[(u8, u8)]| {
        let mut checkers = [0; 26];
        for &(place, count) in stacks {
            checkers[usize::from(place)] = count;
        }
        checkers
    };
    Position::new(side(mine), side(theirs)).expect("the position is possible")
}

/// Each step is a place and a die.
fn steps(steps: &[(u8, u8)]) -> Vec<Step> {
    let step = |&(from, die)| Step { from, die };
    steps.iter().map(step).collect()
}

#[rustfmt::skip]
pub fn all() -> Vec<Lesson> {
    let lesson = |title, text, position, task| Lesson { title, text, position, task };
    let start = [(24, 2), (13, 5), (8, 3), (6, 5)];
    let race = position(
        &[(9, 1), (8, 1), (7, 1), (6, 4), (5, 3), (4, 3), (3, 2)],
        &[(9, 3), (8, 1), (6, 4), (5, 3), (4, 2), (3, 2)],
    );
    vec![
        lesson(
            gettext("Moving"),
            gettext("You are White. Race your checkers along the line to your home, the last six points, and then off the board. Each die moves one checker. Click a ringed checker, or drag it."),
            Position::START,
            Task::Open(steps(&[(24, 6), (18, 5)])),
        ),
        lesson(
            gettext("Making Points"),
            gettext("Two checkers together hold a point: your opponent cannot land there, nor you on theirs. A click on an empty point brings two checkers to it."),
            Position::START,
            Task::Play(steps(&[(8, 3), (6, 1)])),
        ),
        lesson(
            gettext("Choosing a Die"),
            gettext("A click plays the underlined die. To play the other one first, click the dice. You must play both if you can."),
            Position::START,
            Task::Play(steps(&[(24, 2), (13, 5)])),
        ),
        lesson(
            gettext("Rolling Doubles"),
            gettext("When both dice show the same number, you play it four times."),
            position(&start, &[(24, 2), (13, 5), (8, 2), (6, 4), (5, 2)]),
            Task::Play(steps(&[(24, 6), (24, 6), (13, 6), (13, 6)])),
        ),
        lesson(
            gettext("Hitting"),
            gettext("A lone checker is a blot. Land on it, and it goes to the bar in the middle and has to start again. Your own blots can be hit too."),
            position(&start, &[(24, 2), (13, 4), (11, 1), (8, 3), (6, 5)]),
            Task::Play(steps(&[(24, 6), (18, 4)])),
        ),
        lesson(
            gettext("Entering"),
            gettext("You have been hit. Before any other move, your checker must enter where your race begins. Here the 6 is blocked, so it enters with the 3."),
            position(
                &[(BAR, 1), (24, 1), (13, 5), (8, 3), (6, 5)],
                &[(24, 2), (13, 3), (8, 3), (6, 5), (5, 2)],
            ),
            Task::Play(steps(&[(BAR, 3), (22, 6)])),
        ),
        lesson(
            gettext("Bearing Off"),
            gettext("Once all your checkers are home, the dice take them off. A die that is too high takes the farthest. The first to clear them all wins, and wins double if the other has none off: a gammon."),
            position(&[(5, 1), (3, 1)], &[(3, 2), (2, 2), (1, 2)]),
            Task::Play(steps(&[(5, 6), (3, 3)])),
        ),
        lesson(
            gettext("Doubling"),
            gettext("Before you roll, you may offer the cube to double the stakes. Do so when you would win about 7 games in 10. Here you lead the race by a tenth: compare the pips."),
            race,
            Task::Double,
        ),
        lesson(
            gettext("Taking"),
            gettext("When you are doubled, pass and lose one point, or take and play for two. Take if you would still win 1 game in 4. The cube is then yours: only you may double next."),
            race.flipped(),
            Task::Take,
        ),
        lesson(
            gettext("Openings That Make a Point"),
            gettext("Four first rolls make a good point at once: 3-1, 4-2, 5-3 and 6-1. Points side by side are a wall in front of your opponent’s last checkers."),
            Position::START,
            Task::Play(steps(&[(13, 6), (8, 1)])),
        ),
        lesson(
            gettext("Other Openings"),
            gettext("With 6-5, run a back checker all the way. With the rest, move a back checker with one die, and bring a checker round from the tall stack ahead of it with the other."),
            Position::START,
            Task::Play(steps(&[(13, 4), (24, 3)])),
        ),
        lesson(
            gettext("Your First Game"),
            gettext("Make points, hit blots, and leave few of your own. When in doubt, click the bulb for a hint and follow its arrows. Your first game is against Beginner, without the cube."),
            Position::START,
            Task::Read,
        ),
    ]
}
