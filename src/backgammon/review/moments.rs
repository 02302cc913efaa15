//! A reviewed match as one list of moments, and the words for each.

use backgammon_engine::analysis::{CubeAnalysis, Severity, Verdict};
use backgammon_engine::eval::Chances;
use backgammon_engine::formats::notation;
use backgammon_engine::performance::Performance;
use backgammon_engine::review::{Decision, Note, Review};
use backgammon_engine::rules::{Entry, Event, Match, PerSide, Setup, Side, Turn};
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::locale;

use crate::model::scene::{Arrow, DieFace, Scene};
use crate::model::{study_words, words};

pub struct ReviewedMatch {
    pub play: Match,
    /// The side from which the board and the graph are seen.
    pub near: Side,
    pub review: Review,
    pub performances: PerSide<Performance>,
    pub moments: Vec<Moment>,
}

/// A line in the list of moves.
pub struct Moment {
    /// The index of its game.
    pub game: usize,
    pub entry: Entry,
    /// The entry in words, unless it is a roll.
    words: Option<String>,
    pub decision: Option<Decision>,
    /// For a play: what its roll brought.
    pub luck: Option<f32>,
    /// The near side's chance afterwards: of the match if there is one, or else of the game.
    pub chance: f32,
}

/// One of the things that a player could have done.
pub struct Choice {
    pub text: String,
    /// The chance to win, the equity and the gammons.
    pub figures: String,
    pub was_made: bool,
    pub arrows: Vec<Arrow>,
}

impl ReviewedMatch {
    pub fn new(play: Match, near: Side, review: Review) -> Self {
        let for_near = |white: f32| {
            if near == Side::White {
                white
            } else {
                1.0 - white
            }
        };
        let (mut moments, mut chance) = (Vec::new(), 0.5);
        for (game, (played, judged)) in play.games().iter().zip(&review.games).enumerate() {
            let mut luck = None;
            for (index, (entry, note)) in played.history().iter().zip(&judged.notes).enumerate() {
                luck = note.luck.or(luck);
                chance = note
                    .white_wins_match
                    .or(note.white_wins_game)
                    .map_or(chance, for_near);
                if is_listed(entry, note) {
                    let luck = luck.take_if(|_| matches!(entry.event, Event::Played { .. }));
                    moments.push(Moment {
                        game,
                        entry: entry.clone(),
                        words: words::entry_of(played, index),
                        decision: note.decision.clone(),
                        luck,
                        chance,
                    });
                }
            }
            // A pass or a resignation settles what the last play left open.
            let winner = if play.rules().is_match() {
                play.winner().filter(|_| game + 1 == play.games().len())
            } else {
                played.outcome().map(|outcome| outcome.winner)
            };
            if let Some((last, winner)) = moments.last_mut().zip(winner) {
                last.chance = f32::from(winner == near);
            }
        }
        Self {
            performances: Performance::of_match(&play, &review),
            play,
            near,
            review,
            moments,
        }
    }

    /// The state in which the player had the choice.
    pub fn setup(&self, moment: &Moment) -> Setup {
        self.play.games()[moment.game].snapshot_at(&moment.entry)
    }

    /// The board as the player faced it.
    pub fn scene(&self, moment: &Moment) -> Scene {
        let entry = &moment.entry;
        let mut scene = Scene {
            near: self.near,
            numbered_for: entry.side,
            ..Scene::of_board(&entry.board, entry.cube)
        };
        if let Event::Played { dice, steps } = &entry.event {
            scene.dice = DieFace::roll(entry.side, *dice, &Turn::dice_to_play(*dice));
            scene.arrows = Arrow::of_steps(entry.side, steps);
        }
        scene
    }
}

/// Rolls stand with their plays, unless rolling instead of doubling was a mistake.
fn is_listed(entry: &Entry, note: &Note) -> bool {
    match entry.event {
        Event::Rolled(_) => note
            .decision
            .as_ref()
            .and_then(Decision::severity)
            .is_some(),
        Event::OpeningRoll { doubled, .. } => doubled,
        _ => true,
    }
}

impl Moment {
    pub fn text(&self) -> String {
        self.words
            .clone()
            .unwrap_or_else(|| pgettext("list of moves", "Does not double"))
    }

    pub fn severity(&self) -> Option<Severity> {
        self.decision.as_ref()?.severity()
    }

    pub fn loss(&self) -> f32 {
        self.decision.as_ref().map_or(0.0, Decision::loss)
    }

    /// The kind of error with its cost, if it is one.
    pub fn judgement(&self) -> Option<String> {
        words::judgement(self.loss())
    }

    /// What could have been done, best first.
    pub fn choices(&self) -> Vec<Choice> {
        match &self.decision {
            None => Vec::new(),
            Some(Decision::Play(verdict)) => self.plays(verdict),
            Some(Decision::Double {
                analysis: cube,
                doubled,
            }) => {
                let double = (
                    pgettext("list of moves", "Doubles"),
                    cube.double(),
                    *doubled,
                );
                let hold = (
                    pgettext("list of moves", "Does not double"),
                    cube.no_double,
                    !doubled,
                );
                cube_choices([double, hold], cube.chances)
            }
            Some(Decision::Take {
                analysis:
                    CubeAnalysis {
                        chances,
                        double_take,
                        double_pass,
                        ..
                    },
                took,
            }) => {
                let take = (pgettext("list of moves", "Takes"), -double_take, *took);
                let pass = (pgettext("list of moves", "Passes"), -double_pass, !took);
                cube_choices([take, pass], chances.flipped())
            }
        }
    }

    fn plays(&self, verdict: &Verdict) -> Vec<Choice> {
        let side = self.entry.side;
        let choices = verdict.plays.iter().enumerate().map(|(index, ranked)| {
            let steps = ranked.play.steps();
            let text = notation::write(&self.entry.board.position(side), steps);
            Choice {
                text: if steps.is_empty() {
                    gettext("No move")
                } else {
                    words::left_to_right(&text)
                },
                figures: figures(ranked.chances, ranked.equity),
                was_made: index == verdict.made,
                arrows: Arrow::of_steps(side, steps),
            }
        });
        choices.collect()
    }
}

fn cube_choices(mut options: [(String, f32, bool); 2], chances: Chances) -> Vec<Choice> {
    options.sort_by(|a, b| b.1.total_cmp(&a.1));
    let choice = |(text, equity, was_made)| Choice {
        text,
        figures: figures(chances, equity),
        was_made,
        arrows: Vec::new(),
    };
    options.map(choice).into()
}

fn figures(chances: Chances, equity: f32) -> String {
    let (chance, equity) = (
        locale::percent(chances.win().into(), 1),
        study_words::equity(equity),
    );
    let worth = gettext_f(
        // Translators: the chance to win the game, and the average number of points that it is worth.
        "Wins {chance}, equity {equity}",
        &[("chance", &chance), ("equity", &equity)],
    );
    format!("{worth}\n{}", study_words::gammons(&chances, 1))
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use backgammon_engine::analysis::Depth;
    use backgammon_engine::formats::mat;

    use super::*;

    #[test]
    fn plays_carry_their_rolls_luck_and_the_graph_ends_with_the_result() {
        let file = "0 point match\nGame 1\nA : 0  B : 0\n1) 31: 6/2  42: 8/4 6/4\n2) Doubles => 2  Drops\nWins 1 point";
        let play = mat::read(file.as_bytes()).unwrap();
        let review = Review::of(&play, Depth::ZeroPly, |_, _| ControlFlow::Continue(())).unwrap();
        let moments = ReviewedMatch::new(play, Side::Black, review).moments;
        let has_luck: Vec<bool> = moments.iter().map(|moment| moment.luck.is_some()).collect();
        assert_eq!(has_luck, [true, true, false, false]);
        assert_eq!(moments[0].severity(), Some(Severity::Blunder));
        assert!(moments[1].chance > 0.5);
        assert_eq!(moments[3].chance, 0.0);
    }
}
