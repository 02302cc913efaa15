//! What the card beside the board says: a lesson, advice, or an offer.

use super::Model;
use super::status::Choice;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub title: String,
    pub text: String,
    pub rows: Vec<Row>,
    /// The row that is drawn on the board, or else the right one.
    pub current: Option<usize>,
    /// The action that a click on a row activates, with its index.
    pub pick: Option<&'static str>,
    /// Two at most.
    pub buttons: Vec<Choice>,
    pub close: Option<Choice>,
}

/// Something that could be done, with what it is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub text: String,
    pub detail: String,
    pub equity: String,
}

/// The most pressing of the cards that there are.
pub fn current(model: &Model) -> Option<Card> {
    (model.course.card())
        .or_else(|| model.seat.tutor().card())
        .or_else(|| model.automatic.card())
        .or_else(|| model.welcome.card())
}
