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

use self::endgame::Endgame;
use self::lookahead::Lookahead;
use crate::solver::Impossible;
use crate::solver::count::{Counter, Effort};
use crate::solver::field::{Field, Place};
use crate::solver::ground::Ground;
use crate::{Cell, Difficulty, FirstClick, Position, Rng, Spec};

/// The cell that the bot would open; `None` when only mines are covered.
pub fn best_move(position: &Position) -> Result<Option<Cell>, Impossible> {
    let mut field = Field::new(position);
    let mut counter = Counter::new(Effort::FULL);
    loop {
        field.apply_local_rules();
        counter.solve(&field).ok_or(Impossible)?;
        if !counter.settle_certain(&mut field) || !field.safe.is_empty() {
            break;
        }
    }
    let safe = field.safe.iter().copied().min();
    let best = safe.or_else(|| {
        (field.safe_cells_left() > 0).then(|| Guesser::new(&field).guess(&field, &counter))
    });
    Ok(best.map(|place| field.grid.cell(place)))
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
            next = self.guesser.guess(&self.field, &self.counter);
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
    fn guess(&mut self, field: &Field, counter: &Counter) -> Place {
        tosses::unavoidable(field)
            .or_else(|| self.endgame.walled_in(field, counter))
            .or_else(|| self.endgame.whole_board(field, counter))
            .unwrap_or_else(|| self.lookahead.choose(field, counter))
    }
}
