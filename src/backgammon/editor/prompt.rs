//! Typing the checkers point by point, or the dice.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::formats::notation;
use backgammon_engine::rules::{RuleError, Side};
use backgammon_engine::{BAR, CHECKERS};
use shell::i18n::{gettext, gettext_f};
use shell::{a11y, toolkit};

use super::Editor;
use crate::model::look::Numbering;
use crate::model::scene::Spot;
use crate::model::words;

/// What the entry is asking for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// The count for this one of [`spots`].
    Count(usize),
    Dice,
}

/// The points in the order of their numbers on screen, then the two bars.
fn spots(near: Side, numbering: Numbering) -> Vec<Spot> {
    let points = (1..BAR).map(|number| Spot::at(near, numbering.label(number)));
    points
        .chain([Spot::Bar(near), Spot::Bar(near.other())])
        .collect()
}

/// Reads `-2`, or `13,-2` with the number of a point, as an index into [`spots`] and a count.
fn parse_count(text: &str, current: usize) -> Option<(usize, i8)> {
    let text = text.replace('−', "-");
    let (index, count) = match text.split_once(',') {
        Some((point, count)) => {
            let point = point
                .trim()
                .parse::<u8>()
                .ok()
                .filter(|point| (1..BAR).contains(point))?;
            (usize::from(point) - 1, count)
        }
        None => (current, text.as_str()),
    };
    let count: i8 = count.trim().parse().ok()?;
    (count.unsigned_abs() <= CHECKERS).then_some((index, count))
}

impl Editor {
    fn spots(&self) -> Vec<Spot> {
        spots(self.near(), self.session().settings().look().numbering)
    }

    /// Asks for counts, starting at the selected point if there is one.
    pub(super) fn ask_for_counts(&self) {
        let chosen = self.imp().selected.get().or(self.imp().board.cursor_spot());
        let index = self
            .spots()
            .into_iter()
            .position(|spot| Some(spot) == chosen);
        self.ask(Some(Question::Count(index.unwrap_or(0))));
    }

    /// Shows the entry with a question, or puts it away.
    pub(super) fn ask(&self, question: Option<Question>) {
        let imp = self.imp();
        imp.question.set(question);
        imp.selected.set(match question {
            Some(Question::Count(index)) => self.spots().get(index).copied(),
            _ => None,
        });
        imp.prompt.set_visible(question.is_some());
        self.refresh();
        let Some(question) = question else {
            imp.board.grab_focus();
            return;
        };
        let (title, current, help) = self.wording(question);
        imp.prompt_title.set_text(&title);
        imp.prompt_help.set_text(&help);
        imp.entry.set_text("");
        imp.entry.set_placeholder_text(Some(&current));
        a11y::set_name(&*imp.entry, &title);
        a11y::set_description(&*imp.entry, &help);
        imp.entry.grab_focus();
        toolkit::announce(self, &title);
    }

    /// The title of a question, its present answer, and how to give another.
    fn wording(&self, question: Question) -> (String, String, String) {
        let Question::Count(index) = question else {
            return (
                gettext("Dice"),
                String::new(),
                words::rule_error(RuleError::BadDie, Numbering::Down),
            );
        };
        let spot = self.spots()[index];
        let title = match spot {
            Spot::Bar(Side::White) => gettext("White’s bar"),
            Spot::Bar(Side::Black) => gettext("Black’s bar"),
            _ => gettext_f("Point {number}", &[("number", &(index + 1).to_string())]),
        };
        let current = match self.draft().occupant(spot) {
            Some((side, count)) if side != self.near() => format!("-{count}"),
            occupant => occupant.map_or(0, |(_, count)| count).to_string(),
        };
        let help = match self.near() {
            Side::White => gettext(
                "Type a count, negative for Black, and press Enter. “13,5” puts five on point 13.",
            ),
            Side::Black => gettext(
                "Type a count, negative for White, and press Enter. “13,5” puts five on point 13.",
            ),
        };
        (title, current, help)
    }

    /// Says whether the answer was taken.
    pub(super) fn answer(&self, text: &str) -> bool {
        match self.imp().question.get() {
            Some(Question::Count(index)) if text.is_empty() => self.ask_after(index),
            Some(Question::Count(index)) => match parse_count(text, index) {
                Some((index, count)) => self.place(index, count),
                None => {
                    return self.refuse_answer(&gettext(
                        "A count goes from -15 to 15, and a point from 1 to 24.",
                    ));
                }
            },
            Some(Question::Dice) => match notation::parse_dice(text) {
                Some(dice) => {
                    self.edit(|draft| draft.set_dice(dice));
                    self.ask(None);
                }
                None => {
                    return self
                        .refuse_answer(&words::rule_error(RuleError::BadDie, Numbering::Down));
                }
            },
            None => {}
        }
        true
    }

    fn refuse_answer(&self, why: &str) -> bool {
        self.imp().entry.select_region(0, -1);
        self.complain(why);
        false
    }

    fn place(&self, index: usize, count: i8) {
        let spot = self.spots()[index];
        let side = match spot {
            Spot::Bar(owner) => owner,
            _ if count < 0 => self.near().other(),
            _ => self.near(),
        };
        self.edit(|draft| draft.put(side, spot, count.unsigned_abs()));
        self.ask_after(index);
    }

    fn ask_after(&self, index: usize) {
        self.ask((index + 1 < self.spots().len()).then_some(Question::Count(index + 1)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_may_name_its_point() {
        assert_eq!(parse_count("-2", 7), Some((7, -2)));
        assert_eq!(parse_count("13, −15", 7), Some((12, -15)));
        for text in ["16", "-128", "0,1", "25,1", "x", "1,"] {
            assert_eq!(parse_count(text, 0), None, "{text}");
        }
    }

    #[test]
    fn points_are_asked_for_as_the_screen_numbers_them() {
        assert_eq!(spots(Side::White, Numbering::Down)[0], Spot::Point(1));
        assert_eq!(spots(Side::White, Numbering::Up)[0], Spot::Point(24));
        assert_eq!(spots(Side::Black, Numbering::Down)[0], Spot::Point(24));
    }
}
