//! A player that sees only what a person would, and guesses as well as it can.
//!
//! With no safe cell left, it takes the first of these that applies:
//!
//! 1. a coin toss that nothing could ever resolve ([`tosses`]);
//! 2. the perfect move in a walled-in region, or in an endgame ([`endgame`]);
//! 3. the cell most likely to survive this move and the next ([`lookahead`]).

mod endgame;
mod lookahead;
mod tosses;

use std::sync::atomic::AtomicBool;

use self::endgame::Endgame;
use self::lookahead::Lookahead;
use crate::solver::Impossible;
use crate::solver::cancel::{Cancel, Never};
use crate::solver::count::{Counter, Effort};
use crate::solver::field::{Field, Place};
use crate::solver::ground::Ground;
use crate::{Cell, Difficulty, FirstClick, Position, Rng, Spec};

/// The cell that the bot would open; `None` when only mines are covered.
pub fn best_move(position: &Position) -> Result<Option<Cell>, Impossible> {
    let Ok(best) = try_best_move(position, Never);
    best
}

/// Like [`best_move`], but gives up with `None` soon after `cancel` is set.
pub fn best_move_cancellable(
    position: &Position,
    cancel: &AtomicBool,
) -> Option<Result<Option<Cell>, Impossible>> {
    try_best_move(position, cancel).ok()
}

pub(crate) fn try_best_move<C: Cancel>(
    position: &Position,
    cancel: C,
) -> Result<Result<Option<Cell>, Impossible>, C::Error> {
    let mut field = Field::try_new(position, cancel)?;
    let mut counter = Counter::new(Effort::FULL);
    loop {
        field.try_apply_local_rules(cancel)?;
        if counter.try_solve(&field, cancel)?.is_none() {
            return Ok(Err(Impossible));
        }
        if !counter.settle_certain(&mut field) || !field.safe.is_empty() {
            break;
        }
    }
    let mut best = field.safe.iter().copied().min();
    if best.is_none() && field.safe_cells_left() > 0 {
        best = Some(Guesser::new(&field).guess(&field, &counter, cancel)?);
    }
    Ok(Ok(best.map(|place| field.grid.cell(place))))
}

/// Plays whole games on boards of one kind.
pub struct Bot {
    ground: Ground,
    covered: Field,
    field: Field,
    counter: Counter,
    guesser: Guesser,
}

impl Bot {
    pub fn new(spec: Spec, promise: FirstClick) -> Self {
        let covered = Field::covered(spec);
        Self {
            ground: Ground::new(spec, first_click(spec, promise), promise),
            field: covered.clone(),
            counter: Counter::new(Effort::FULL),
            guesser: Guesser::new(&covered),
            covered,
        }
    }

    /// Plays game number `game` of the series `seed`, and says whether it won.
    /// The result does not depend on the games played before.
    pub fn play(&mut self, seed: u64, game: u64) -> bool {
        self.ground.deal(&mut Rng::with_stream(seed, game));
        self.field.copy_from(&self.covered);
        let mut next = self.ground.start;
        while !self.ground.is_mine(next) {
            self.ground.open(&mut self.field, next);
            self.ground
                .advance(&mut self.field, Difficulty::Hard, &mut self.counter);
            if self.field.safe_cells_left() == 0 {
                return true;
            }
            let Ok(guess) = self.guesser.guess(&self.field, &self.counter, Never);
            next = guess;
        }
        false
    }
}

/// A corner is likeliest to open by luck. A promised opening is best spent a
/// little way in, where it uncovers more.
fn first_click(spec: Spec, promise: FirstClick) -> Cell {
    let size = spec.size();
    let inset = match promise {
        FirstClick::Safe => 0,
        FirstClick::Opening if spec.mines() * 5 > size.area() => 3,
        FirstClick::Opening => 2,
    };
    Cell::new(
        inset.min((size.width() - 1) / 2),
        inset.min((size.height() - 1) / 2),
    )
}

/// Chooses guesses. It is never handed the hidden mines.
struct Guesser {
    endgame: Endgame,
    lookahead: Lookahead,
}

impl Guesser {
    fn new(field: &Field) -> Self {
        Self {
            endgame: Endgame::default(),
            lookahead: Lookahead::new(field),
        }
    }

    /// `counter` holds the odds of `field`, in which no cell is certain.
    fn guess<C: Cancel>(
        &mut self,
        field: &Field,
        counter: &Counter,
        cancel: C,
    ) -> Result<Place, C::Error> {
        if let Some(toss) = tosses::unavoidable(field, cancel)? {
            return Ok(toss);
        }
        let walled_in = self.endgame.walled_in(field, counter, cancel)?;
        match walled_in.or_else(|| self.endgame.whole_board(field, counter)) {
            Some(perfect) => Ok(perfect),
            None => self.lookahead.choose(field, counter, cancel),
        }
    }
}
