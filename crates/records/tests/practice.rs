//! The schedule of positions to practise.

use records::mines::Store;
use records::practice::{Deck, Outcome, Standing};
use records::{Records, Result};

const NEW: Standing = Standing {
    streak: 0,
    due: Some(0),
};

fn with_deck(test: fn(Deck) -> Result<()>) {
    let folder = tempfile::tempdir().unwrap();
    let records = Records::<Store>::open(folder.path());
    let run = records.run(move |store| test(store.practice()));
    run.wait().unwrap();
}

fn due(deck: &Deck, now: i64) -> Result<Vec<u8>> {
    Ok(deck.due(now, 9)?.iter().map(|it| it.position[0]).collect())
}

#[test]
fn waits_grow_while_a_position_is_solved_slowly_and_start_over_at_a_miss() {
    let first = NEW.after(Outcome::Missed, 0);
    let mut standing = first;
    for _ in 0..5 {
        let next = standing.after(Outcome::Slow, 0);
        assert!(next.due > standing.due);
        standing = next;
    }
    assert_eq!(standing.after(Outcome::Slow, 0).due, standing.due);
    assert_eq!(standing.after(Outcome::Missed, 0), first);
}

#[test]
fn a_position_is_learnt_by_a_quick_answer_after_two_right_ones() {
    let twice = NEW.after(Outcome::Quick, 0).after(Outcome::Quick, 0);
    assert!(twice.due.is_some());
    assert!(twice.after(Outcome::Slow, 0).due.is_some());
    assert_eq!(twice.after(Outcome::Quick, 0).due, None);
}

#[test]
fn new_positions_come_first_and_tried_ones_when_they_are_due() {
    with_deck(|deck| {
        deck.add(7, &[vec![1], vec![2]], 100)?;
        assert_eq!(due(&deck, 100)?, [2, 1]);
        let card = &deck.due(100, 1)?[0];
        let standing = card.standing.after(Outcome::Slow, 100);
        deck.record(card.id, standing)?;
        deck.add(5, &[vec![2], vec![3]], 100)?;
        assert_eq!((due(&deck, 100)?, deck.last_source()?), (vec![3, 1], 7));
        let tally = deck.tally(100)?;
        assert_eq!((tally.due, tally.next_due), (2, standing.due));

        let later = standing.due.unwrap();
        assert_eq!(due(&deck, later)?, [3, 1, 2]);
        let cards = deck.due(later, 9)?;
        assert_eq!((cards[2].tries, cards[2].standing), (1, standing));
        deck.remove(cards[0].id)?;
        deck.record(card.id, Standing { due: None, ..NEW })?;
        assert_eq!(due(&deck, i64::MAX)?, [1]);
        assert_eq!(deck.tally(later)?.learnt, 1);
        Ok(())
    });
}
