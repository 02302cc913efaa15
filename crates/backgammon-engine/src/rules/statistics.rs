//! What each side has thrown, for comparison with fair dice.

use super::{Event, Game, PerSide, Turn};
use crate::{BAR, Dice, Position, Step};

/// One side's throws. The opening roll counts for the side that played it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DiceStatistics {
    /// How many rolls.
    pub rolls: u32,
    /// How often each face came up, from 1 to 6.
    pub faces: [u32; 6],
    /// How many rolls were doubles.
    pub doubles: u32,
    /// How many doubles fair dice give on average. An opening roll never is one.
    pub expected_doubles: f64,
    /// The pips of all rolls, doubles counting four dice.
    pub pips: u32,
    /// How many pips fair dice give on average.
    pub expected_pips: f64,
    /// How many rolls were made with a checker on the bar and a point open to it.
    pub entry_attempts: u32,
    /// How many of those brought a checker in.
    pub entries: u32,
    /// How many would on average.
    pub expected_entries: f64,
}

impl DiceStatistics {
    /// Counts the throws in `games`.
    pub fn of(games: &[Game]) -> PerSide<Self> {
        let mut statistics = PerSide::<Self>::default();
        for entry in games.iter().flat_map(Game::history) {
            let Some(dice) = entry.event.thrown() else {
                continue;
            };
            let is_opening = matches!(entry.event, Event::OpeningRoll { .. });
            let could_be = |dice: &Dice| !(is_opening && dice.is_double());
            if could_be(&dice) {
                let possible: Vec<Dice> = Dice::ALL.into_iter().filter(could_be).collect();
                statistics[entry.side].add(dice, &possible, &entry.board.position(entry.side));
            }
        }
        statistics
    }

    fn add(&mut self, dice: Dice, possible: &[Dice], position: &Position) {
        let doubles = |dice: Dice| u32::from(dice.is_double());
        let pips = |dice| Turn::dice_to_play(dice).into_iter().map(u32::from).sum();
        let entries = |dice: Dice| {
            let enters = |die| position.step(Step { from: BAR, die }).is_some();
            u32::from(enters(dice.high()) || enters(dice.low()))
        };

        self.rolls += 1;
        self.faces[usize::from(dice.first()) - 1] += 1;
        self.faces[usize::from(dice.second()) - 1] += 1;
        self.doubles += doubles(dice);
        self.expected_doubles += mean(possible, doubles);
        self.pips += pips(dice);
        self.expected_pips += mean(possible, pips);
        let chance = mean(possible, entries);
        self.entry_attempts += u32::from(chance > 0.0);
        self.entries += entries(dice);
        self.expected_entries += chance;
    }
}

/// The mean of `value` over `rolls`, each as likely as it is to be thrown.
fn mean(rolls: &[Dice], value: impl Fn(Dice) -> u32) -> f64 {
    let ways = |dice: Dice| if dice.is_double() { 1 } else { 2 };
    let total: u32 = rolls.iter().map(|&dice| ways(dice) * value(dice)).sum();
    f64::from(total) / f64::from(rolls.iter().copied().map(ways).sum::<u32>())
}
