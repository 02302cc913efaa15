//! Why one play is better than another, from the positions that they lead to.

use backgammon_engine::analysis::RankedPlay;
use backgammon_engine::{BAR, Dice, OFF, Position, Win};
use shell::i18n::{gettext, gettext_f, ngettext};
use shell::locale;

use super::look::Numbering;

const MOST_REASONS: usize = 3;
/// A smaller difference between two chances is not worth a sentence.
const NOTICEABLE: f32 = 0.015;

/// The weightiest things that speak for `best` and against `made`; at least one. `gammons_count`
/// says whether winning one, and losing one, is worth more than a single game.
pub fn compare(
    start: &Position,
    made: &RankedPlay,
    best: &RankedPlay,
    gammons_count: [bool; 2],
    numbering: Numbering,
) -> Vec<String> {
    let (yours, better) = (made.play.after(), best.play.after());
    let reasons = [
        hit(start, yours, better),
        point(start, yours, better, numbering),
        exposure(yours, better),
        race(yours, better),
        gammons(made, best, gammons_count),
        wins(made, best),
    ];
    let mut reasons: Vec<_> = reasons.into_iter().flatten().take(MOST_REASONS).collect();
    if reasons.is_empty() {
        reasons.push(gettext(
            "The best play does better once the cube and the score are counted.",
        ));
    }
    reasons
}

fn hit(start: &Position, yours: &Position, better: &Position) -> Option<String> {
    let gain = |after: &Position| after.flipped().pips() - start.flipped().pips();
    Some(ngettext(
        "The best play hits, and gains {count} pip in the race.",
        "The best play hits, and gains {count} pips in the race.",
        Some(gain(better)).filter(|&pips| pips > 0 && gain(yours) == 0)?,
    ))
}

fn point(
    start: &Position,
    yours: &Position,
    better: &Position,
    numbering: Numbering,
) -> Option<String> {
    let holds = |position: &Position, point: u8| position.mine()[usize::from(point)] >= 2;
    // The two five-points are worth the most, and those near them next.
    let point = (1..BAR)
        .filter(|&point| better.has_contact() && holds(better, point) && !holds(yours, point))
        .min_by_key(|point| point.abs_diff(5).min(point.abs_diff(20)))?;
    let number = numbering.label(point).to_string();
    let number = [("number", number.as_str())];
    Some(match holds(start, point) {
        true => gettext_f("Your play gives up point {number}.", &number),
        false => gettext_f("The best play makes point {number}.", &number),
    })
}

/// How many of the opponent's 36 rolls can hit.
fn shots(after: &Position) -> u32 {
    let (theirs, bar) = (after.flipped(), usize::from(BAR));
    let can_hit = |dice: &Dice| {
        let plays = theirs.legal_plays(*dice);
        (plays.iter()).any(|play| play.after().theirs()[bar] > after.mine()[bar])
    };
    let ways = |dice: Dice| if dice.is_double() { 1 } else { 2 };
    Dice::ALL.into_iter().filter(can_hit).map(ways).sum()
}

fn exposure(yours: &Position, better: &Position) -> Option<String> {
    let (yours, best) = (shots(yours), shots(better));
    (yours > best).then(|| {
        gettext_f(
            "Of 36 rolls, {yours} can hit you after your play, and {best} after the best.",
            &[
                ("yours", &locale::integer(yours)),
                ("best", &locale::integer(best)),
            ],
        )
    })
}

fn race(yours: &Position, better: &Position) -> Option<String> {
    let beyond =
        |position: &Position, point: usize| position.mine()[point + 1..].iter().sum::<u8>();
    let off = |position: &Position| position.mine()[usize::from(OFF)];
    let leads = better.pips() < better.flipped().pips();
    Some(match (yours.has_contact(), better.has_contact()) {
        (true, false) if leads => gettext("You lead the race, and the best play gets clear."),
        (false, true) if !leads => {
            gettext("You do not lead the race, and the best play stays back for a shot.")
        }
        _ if off(better) > off(yours) => gettext("The best play bears off more checkers."),
        (_, false) if beyond(better, 6) < beyond(yours, 6) => {
            gettext("The best play brings more checkers home.")
        }
        _ if beyond(better, 18) < beyond(yours, 18) => {
            gettext("The best play gets a checker out of your opponent’s home board.")
        }
        _ => return None,
    })
}

fn gammons(made: &RankedPlay, best: &RankedPlay, count: [bool; 2]) -> Option<String> {
    let [winning, losing] = count.map(f32::from);
    let [risked, least] = [made, best].map(|it| losing * it.chances.lose_at_least(Win::Gammon));
    let [won, most] = [made, best].map(|it| winning * it.chances.win_at_least(Win::Gammon));
    if risked - least >= NOTICEABLE.max(most - won) {
        Some(with_chances(
            gettext("Your play loses a gammon in {yours} of games, and the best in {best}."),
            [risked, least],
        ))
    } else {
        let text = gettext("Your play wins a gammon in {yours} of games, and the best in {best}.");
        (most - won >= NOTICEABLE).then(|| with_chances(text, [won, most]))
    }
}

fn wins(made: &RankedPlay, best: &RankedPlay) -> Option<String> {
    let chances @ [yours, most] = [made, best].map(|it| it.chances.win());
    let text = gettext("Your play wins {yours} of games, and the best {best}.");
    (most - yours >= NOTICEABLE).then(|| with_chances(text, chances))
}

fn with_chances(text: String, chances: [f32; 2]) -> String {
    let [yours, best] = chances.map(|chance| locale::percent(chance.into(), 0));
    shell::i18n::fill(&text, &[("yours", &yours), ("best", &best)])
}

#[cfg(test)]
mod tests {
    use backgammon_engine::analysis::{self, Depth};
    use backgammon_engine::cube::Stakes;
    use backgammon_engine::formats::notation;

    use super::*;
    use crate::model::course::position;

    /// The reasons against `play`, as one text.
    fn against(start: Position, dice: (u8, u8), play: &str) -> String {
        against_if(true, start, dice, play)
    }

    fn against_if(gammons: bool, start: Position, (high, low): (u8, u8), play: &str) -> String {
        let dice = Dice::new(high, low).unwrap();
        let plays = analysis::rank(&start, dice, &Stakes::cubeless(), Depth::OnePly);
        let is_made = |it: &&RankedPlay| notation::write(&start, it.play.steps()) == play;
        let made = plays.iter().find(is_made).unwrap();
        compare(&start, made, &plays[0], [gammons; 2], Numbering::Down).join(" ")
    }

    #[test]
    fn shots_are_counted_as_the_tables_have_them() {
        for (distance, wanted) in [(1, 11), (6, 17), (7, 6), (12, 3)] {
            assert_eq!(shots(&position(&[(1 + distance, 1)], &[(24, 1)])), wanted);
        }
    }

    #[test]
    fn the_reasons_name_points_shots_hits_and_the_race() {
        let opening = against(Position::START, (4, 2), "24/20 13/11");
        assert!(opening.starts_with("The best play makes point 4. Of 36 rolls"));

        let start = [(24, 2), (13, 5), (8, 3), (6, 5)];
        let blot = position(&start, &[(24, 2), (13, 4), (8, 3), (7, 1), (6, 5)]);
        assert!(against(blot, (6, 4), "8/2 6/2").contains("hits, and gains 18 pips"));

        let home = position(&[(6, 3), (5, 3), (2, 2), (1, 2)], &[(6, 5), (5, 5)]);
        assert!(against(home, (2, 1), "6/3").contains("bears off more"));
    }

    #[test]
    fn no_reason_is_given_that_does_not_hold() {
        assert!(against(Position::START, (3, 1), "6/5 6/3").contains("gammon"));
        assert!(!against_if(false, Position::START, (3, 1), "6/5 6/3").contains("gammon"));

        let start = [(24, 2), (13, 5), (8, 3), (6, 5)];
        let blots = [(24, 1), (22, 1), (13, 4), (11, 1), (8, 3), (6, 5)];
        assert!(!against(position(&start, &blots), (6, 4), "13/3*").contains("hits"));
    }
}
