//! The page of common patterns.

use shell::help::handbook::Page;
use shell::i18n::{gettext, gettext_noop};

use crate::art::Diagram;

struct Pattern {
    title: &'static str,
    reason: &'static str,
    diagram: Diagram,
}

const PATTERNS: [Pattern; 6] = [
    Pattern {
        title: gettext_noop("No Other Place"),
        reason: gettext_noop(
            "When a number touches just as many covered cells as it shows, they are all mines.",
        ),
        diagram: Diagram(&["mm10", "2210", "0000"]),
    },
    Pattern {
        title: gettext_noop("Enough Mines"),
        reason: gettext_noop(
            "When a number already touches all its mines, its other neighbours are safe.",
        ),
        diagram: Diagram(&["Fss", "s1s", "sss"]),
    },
    Pattern {
        title: gettext_noop("1-1 at an Edge"),
        reason: gettext_noop(
            "The 1 at the edge has its mine in one of two cells. The next 1 touches both, so its third cell is safe.",
        ),
        diagram: Diagram(&["..s..", "11111", "00000"]),
    },
    Pattern {
        title: gettext_noop("The 1-2"),
        reason: gettext_noop(
            "The two cells that a 1 and a 2 share hold one mine at most. So the cell beyond the 2 is a mine, and the cell beyond the 1 is safe.",
        ),
        diagram: Diagram(&["s..m.", "11222", "00000"]),
    },
    Pattern {
        title: gettext_noop("The 1-2-1"),
        reason: gettext_noop(
            "This is the 1-2 from both sides: the mines are beside the 1s, and the cell beside the 2 is safe.",
        ),
        diagram: Diagram(&["smsms", "11211", "00000"]),
    },
    Pattern {
        title: gettext_noop("The 1-2-2-1"),
        reason: gettext_noop(
            "Here the mines are beside the 2s, and the cells beside the 1s are safe.",
        ),
        diagram: Diagram(&["smms", "1221", "0000"]),
    },
];

pub fn page() -> Page {
    let page = Page::new(gettext("Common Patterns")).text(gettext(
        "A few shapes settle most moves. The pictures mark safe cells and mines as hints do.",
    ));
    let page = PATTERNS.iter().fold(page, |page, pattern| {
        let title = gettext(pattern.title);
        let page = page.heading(title.clone()).text(gettext(pattern.reason));
        pattern.diagram.add_to(page, title)
    });
    page.heading(gettext("Going Further")).text(gettext(
        "Subtract known mines from the numbers: a 2-3-2 whose numbers each touch one known mine is a 1-2-1. Near the end, the count of mines left is a clue too.",
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_is_true() {
        PATTERNS.iter().for_each(|p| p.diagram.assert_sound());
    }

    #[test]
    #[should_panic(expected = "11111")]
    fn a_false_pattern_would_be_caught() {
        Diagram(&["s....", "11111"]).assert_sound();
    }
}
