//! The errors of a match, as questions to ask again.

use crate::Position;
use crate::formats::ids;
use crate::review::{Decision, Review};
use crate::rules::{Board, Cube, Event, Match, PerSide, Rules, Setup, Side, Stage, Variant};

/// What follows the XGID of a question from a match without the cube.
const CUBELESS: &str = " cubeless";
/// So many plays, of both sides together, are the opening.
const OPENING_PLAYS: usize = 6;
/// How many pips a back game trails by, at least.
const BACK_GAME_DEFICIT: u32 = 50;

/// What a decision was about. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// One of a game's first six plays.
    Opening = 0,
    /// Any play that is of no other kind.
    MiddleGame = 1,
    /// A side is on the bar against three points or more.
    Attack = 2,
    /// One side has escaped, and the other waits on an anchor.
    HoldingGame = 3,
    /// A side that is far behind holds two points in the other's home.
    BackGame = 4,
    /// A side has all its checkers home, and can still be hit.
    BearOff = 5,
    /// Nobody can be hit any more.
    Race = 6,
    /// Whether to double.
    Double = 7,
    /// Whether to take.
    Take = 8,
}

impl Kind {
    /// Every kind, at the index of its number.
    pub const ALL: [Self; 9] = [
        Self::Opening,
        Self::MiddleGame,
        Self::Attack,
        Self::HoldingGame,
        Self::BackGame,
        Self::BearOff,
        Self::Race,
        Self::Double,
        Self::Take,
    ];

    /// The kind of a play past the opening, whichever side has the part that gives it its name.
    pub fn of_play(position: &Position) -> Self {
        let either = |holds: fn(&Position) -> bool| holds(position) || holds(&position.flipped());
        if !position.has_contact() {
            Self::Race
        } else if either(|it| {
            points(&it.mine()[19..=24]) >= 2 && it.pips() >= it.flipped().pips() + BACK_GAME_DEFICIT
        }) {
            Self::BackGame
        } else if either(|it| is_empty(&it.mine()[7..])) {
            Self::BearOff
        } else if either(|it| it.mine()[25] > 0 && points(&it.theirs()[1..=6]) >= 3) {
            Self::Attack
        } else if either(|it| points(&it.mine()[18..=24]) > 0 && is_empty(&it.theirs()[14..])) {
            Self::HoldingGame
        } else {
            Self::MiddleGame
        }
    }
}

fn points(places: &[u8]) -> usize {
    places.iter().filter(|&&count| count >= 2).count()
}

fn is_empty(places: &[u8]) -> bool {
    places.iter().all(|&count| count == 0)
}

/// A decision that a review marks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slip {
    /// Who made it.
    pub side: Side,
    /// The decision, for [`pose`]. It is the same whichever side had it.
    pub question: String,
    /// What it was about.
    pub kind: Kind,
    /// The equity that it gave away.
    pub loss: f32,
}

/// Both sides' errors, in the order in which they were made.
pub fn slips(play: &Match, review: &Review) -> Vec<Slip> {
    let mut slips = Vec::new();
    for (game, review) in play.games().iter().zip(&review.games) {
        let mut plays = 0;
        for (entry, note) in game.history().iter().zip(&review.notes) {
            plays += usize::from(matches!(entry.event, Event::Played { .. }));
            let Some(decision) = note.decision.as_ref().filter(|it| it.severity().is_some()) else {
                continue;
            };
            let mut question = ids::xgid(&as_white(game.snapshot_at(entry), entry.side));
            question.extend(game.variant().cubeless.then_some(CUBELESS));
            slips.push(Slip {
                side: entry.side,
                question,
                kind: match decision {
                    Decision::Double { .. } => Kind::Double,
                    Decision::Take { .. } => Kind::Take,
                    Decision::Play(_) if plays <= OPENING_PLAYS && game.began_at_start() => {
                        Kind::Opening
                    }
                    Decision::Play(_) => Kind::of_play(&entry.board.position(entry.side)),
                },
                loss: decision.loss(),
            });
        }
    }
    slips
}

/// The match in which White has the decision of a [`Slip`].
pub fn pose(question: &str) -> Option<Match> {
    let id = question.strip_suffix(CUBELESS);
    let variant = Variant {
        cubeless: id.is_some(),
        ..Variant::default()
    };
    Match::from_setup_in(ids::parse(id.unwrap_or(question)).ok()?, variant).ok()
}

/// With `side` as White, and without what does not bear on the decision.
fn as_white(setup: Setup, side: Side) -> Setup {
    let seat = |other| {
        if other == side {
            Side::White
        } else {
            Side::Black
        }
    };
    Setup {
        rules: Rules {
            automatic_doubles: false,
            ..setup.rules
        },
        score: match setup.rules.is_match() {
            true => PerSide::new(setup.score[side], setup.score[side.other()]),
            false => PerSide::default(),
        },
        board: Board::seen_by(Side::White, setup.board.position(side)),
        cube: Cube {
            owner: setup.cube.owner.map(seat),
            ..setup.cube
        },
        stage: match setup.stage {
            Stage::Move { dice, .. } => Stage::rolled(
                Side::White,
                crate::Dice::new(dice.high(), dice.low()).unwrap_or(dice),
            ),
            Stage::Doubling(doubler) => Stage::Doubling(seat(doubler)),
            _ => Stage::Roll(Side::White),
        },
        ..setup
    }
}
