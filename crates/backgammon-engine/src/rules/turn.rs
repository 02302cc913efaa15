//! A turn that is played one die at a time.

use crate::{BAR, Dice, OFF, Position, Step};

/// The highest point of a home board.
const HOME_TOP: u8 = 6;

/// Why a move cannot be made. Points are in the mover's numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The mover has no checker in this place, which may be [`BAR`].
    #[error("there is no checker to move from {0}")]
    NoChecker(u8),
    /// A checker is waiting on the bar.
    #[error("the checker on the bar must enter first")]
    MustEnter,
    /// The opponent holds this point.
    #[error("point {0} is blocked")]
    Blocked(u8),
    /// The target is not nearer home than the start.
    #[error("checkers only move towards home")]
    Backwards,
    /// No unused die shows this number.
    #[error("there is no {0} left to play")]
    NoSuchDie(u8),
    /// The unused dice do not add up to this distance.
    #[error("the dice do not allow a move of {0} pips")]
    WrongDistance(u8),
    /// Every die has been used.
    #[error("all the dice have been played")]
    NoDiceLeft,
    /// Bearing off, with a checker outside the home board.
    #[error("all checkers must be home before bearing off")]
    NotAllHome,
    /// Bearing off with a larger die, with a checker on a higher point.
    #[error("a checker on a higher point must move first")]
    HigherPointFirst,
    /// The move would leave a die unplayable, though both can be played.
    #[error("both dice must be played")]
    MustPlayBoth,
    /// Only one die can be played, so it has to be this one.
    #[error("only one die can be played, so it must be the {0}")]
    MustPlayLarger(u8),
    /// The turn was ended while a die could still be played.
    #[error("a die can still be played")]
    Unfinished,
}

/// A roll and the steps made with it so far. It allows just those steps after
/// which the turn can still be completed legally.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    start: Position,
    position: Position,
    dice: Dice,
    unused: Vec<u8>,
    steps: Vec<Step>,
}

impl Turn {
    /// A turn in which nothing has moved yet.
    pub fn new(position: Position, dice: Dice) -> Self {
        Self::with_unused(position, dice, Self::dice_to_play(dice))
    }

    /// A turn of which only the dice in `unused` are left.
    pub(super) fn with_unused(position: Position, dice: Dice, mut unused: Vec<u8>) -> Self {
        unused.sort_unstable_by(|a, b| b.cmp(a));
        Self {
            start: position,
            position,
            dice,
            unused,
            steps: Vec::new(),
        }
    }

    /// The two dice of a roll, larger first, or four for doubles.
    pub fn dice_to_play(dice: Dice) -> Vec<u8> {
        [dice.high(), dice.low()].repeat(if dice.is_double() { 2 } else { 1 })
    }

    /// The position before the first step.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position now, seen by the mover.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The roll.
    pub fn dice(&self) -> Dice {
        self.dice
    }

    /// The dice that have not been used, larger first, playable or not.
    pub fn unused(&self) -> &[u8] {
        &self.unused
    }

    /// The steps made so far.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Every step that may be made next: larger die first, rearmost checker first.
    pub fn legal_steps(&self) -> Vec<Step> {
        possible_steps(&self.position, &self.unused)
            .map(|(step, _)| step)
            .filter(|&step| self.check(step).is_ok())
            .collect()
    }

    /// Whether nothing more can be played.
    pub fn is_complete(&self) -> bool {
        self.position.is_over() || playable_dice(&self.position, &self.unused) == 0
    }

    /// Whether the roll leaves no choice: every way to play it ends in the same position.
    pub fn is_forced(&self) -> bool {
        self.start.ways_to_play(&self.restarted().unused).len() == 1
    }

    /// Makes all of `steps`, or none of them.
    pub fn advance(&mut self, steps: &[Step]) -> Result<(), IllegalMove> {
        *self = steps
            .iter()
            .try_fold(self.clone(), |turn, &step| turn.after(step))?;
        Ok(())
    }

    /// This turn with one more step made.
    pub fn after(&self, step: Step) -> Result<Self, IllegalMove> {
        Ok(Self {
            position: self.check(step)?,
            unused: without(&self.unused, step.die),
            steps: [&self.steps[..], &[step]].concat(),
            ..*self
        })
    }

    /// Takes back the last step, with its hit, and returns it.
    pub fn back_up(&mut self) -> Option<Step> {
        let last = self.steps.pop()?;
        self.unused.push(last.die);
        self.unused.sort_unstable_by(|a, b| b.cmp(a));
        self.position = self.start;
        self.steps.iter().for_each(|&step| self.position.make(step));
        Some(last)
    }

    /// This turn with every step taken back.
    pub fn restarted(&self) -> Self {
        let mut turn = self.clone();
        while turn.back_up().is_some() {}
        turn
    }

    /// Whether a checker may be picked up from `from`, whatever the dice show.
    pub fn check_origin(&self, from: u8) -> Result<(), IllegalMove> {
        let mine = self.position.mine();
        if !(1..=BAR).contains(&from) || mine[usize::from(from)] == 0 {
            Err(IllegalMove::NoChecker(from))
        } else if self.unused.is_empty() || self.position.is_over() {
            Err(IllegalMove::NoDiceLeft)
        } else if from != BAR && mine[usize::from(BAR)] > 0 {
            Err(IllegalMove::MustEnter)
        } else {
            Ok(())
        }
    }

    /// The position after `step`, if it may be made now.
    fn check(&self, step: Step) -> Result<Position, IllegalMove> {
        self.check_origin(step.from)?;
        if !self.unused.contains(&step.die) {
            return Err(IllegalMove::NoSuchDie(step.die));
        }
        let after = self.position.step(step).ok_or(self.obstacle(step.to()))?;
        let most = playable_dice(&self.position, &self.unused);
        if 1 + playable_dice(&after, &without(&self.unused, step.die)) < most {
            return Err(IllegalMove::MustPlayBoth);
        }
        // The last checker may leave by the short way, unless both dice would hit on the long one.
        let hits_first = |&die: &u8| die < step.from && self.position.hits(Step { die, ..step });
        if after.is_over() && self.unused.iter().any(hits_first) {
            return Err(IllegalMove::MustPlayBoth);
        }
        let larger = self.unused[0];
        if most == 1 && step.die < larger && playable_dice(&self.position, &[larger]) == 1 {
            return Err(IllegalMove::MustPlayLarger(larger));
        }
        Ok(after)
    }

    /// What stands in the way of a checker that cannot land on `to`.
    fn obstacle(&self, to: u8) -> IllegalMove {
        if to != OFF {
            IllegalMove::Blocked(to)
        } else if self.checkers_outside_home() > 0 {
            IllegalMove::NotAllHome
        } else {
            IllegalMove::HigherPointFirst
        }
    }

    fn checkers_outside_home(&self) -> u8 {
        self.position.mine()[usize::from(HOME_TOP) + 1..]
            .iter()
            .sum()
    }

    /// Whether bearing off from `from` has to wait for some other checker.
    pub(super) fn others_are_outside_home(&self, from: u8) -> bool {
        self.checkers_outside_home() > u8::from(from > HOME_TOP)
    }
}

/// The different numbers among sorted `dice`.
pub(super) fn distinct(dice: &[u8]) -> impl Iterator<Item = u8> {
    dice.chunk_by(|a, b| a == b).map(|same| same[0])
}

fn without(dice: &[u8], die: u8) -> Vec<u8> {
    let mut rest = dice.to_vec();
    if let Some(index) = rest.iter().position(|&other| other == die) {
        rest.remove(index);
    }
    rest
}

/// The steps that are legal in themselves, each with the position after it.
fn possible_steps(position: &Position, dice: &[u8]) -> impl Iterator<Item = (Step, Position)> {
    distinct(dice)
        .flat_map(|die| (1..=BAR).rev().map(move |from| Step { from, die }))
        .filter_map(|step| Some((step, position.step(step)?)))
}

/// The most of `dice` that can be played. Dice left over when the last checker is
/// off count as played: nobody has to take the long way to win.
fn playable_dice(position: &Position, dice: &[u8]) -> usize {
    if position.is_over() {
        return dice.len();
    }
    let mut most = 0;
    for (step, after) in possible_steps(position, dice) {
        most = most.max(1 + playable_dice(&after, &without(dice, step.die)));
        if most == dice.len() {
            break;
        }
    }
    most
}
