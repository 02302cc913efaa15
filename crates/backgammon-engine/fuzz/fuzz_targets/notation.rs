//! Any move that is accepted is legal. The input is a Position ID, dice and a move.

#![no_main]

use backgammon_engine::formats::{notation, position_id};
use backgammon_engine::rules::Turn;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let [id, dice, play] = text.splitn(3, ' ').collect::<Vec<_>>()[..]
        && let (Ok(position), Some(dice)) = (position_id::parse(id), notation::parse_dice(dice))
    {
        let mut turn = Turn::new(position, dice);
        if let Ok(steps) = notation::parse(&turn, play) {
            turn.advance(&steps).unwrap();
            assert!(!notation::write(&position, &steps).is_empty());
            let is_legal = position
                .legal_plays(dice)
                .iter()
                .any(|p| p.after() == turn.position());
            assert!(is_legal || !turn.is_complete());
        }
    }
});
