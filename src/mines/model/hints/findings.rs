//! A review in a few sentences, and the moment that each is about.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use mines_engine::review::{self, Choice, Hesitation, Review, Verdict};
use mines_engine::solver::Technique;
use mines_engine::{Cell, Recording};
use shell::i18n::{gettext, gettext_f, ngettext, ngettext_f, sentences};
use shell::locale;

use super::draft::Draft;
use super::sentences::chance;
use super::{Highlight, Step, verdicts};

pub struct Finding {
    pub title: String,
    pub text: String,
    pub moment: Option<Moment>,
}

/// Something to explain on the board before an event of a recording.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub event: usize,
    topic: Topic,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Topic {
    Move(Choice),
    WrongFlag,
    Hesitation,
    IdleClick(Option<Cell>),
    IdleFlag(Cell),
}

impl From<Choice> for Moment {
    fn from(choice: Choice) -> Self {
        Self {
            event: choice.at.event,
            topic: Topic::Move(choice),
        }
    }
}

impl Moment {
    /// Runs off the main loop, and gives `None` once it is cancelled.
    pub fn steps(
        self,
        recording: &Recording,
        review: &Review,
        cancel: &AtomicBool,
    ) -> Option<Vec<Step>> {
        let game = review::game_before(recording, self.event);
        let (position, flags) = (game.position(), review::flags(&game));
        let mut draft = Draft::new(&position, &flags);
        match self.topic {
            Topic::Move(choice) => {
                return match review.loss.as_ref().filter(|loss| loss.at == choice.at) {
                    Some(loss) => verdicts::loss_reasons(recording, loss, cancel),
                    None => verdicts::judged(&game, &choice.judgement, &[], cancel),
                };
            }
            Topic::WrongFlag => {
                return verdicts::flag_placed(
                    &game,
                    review.loss.as_ref()?.wrong_flag?,
                    &[],
                    cancel,
                );
            }
            Topic::Hesitation => {
                let hesitation = review
                    .hesitations
                    .iter()
                    .find(|it| it.at.event == self.event)?;
                let Some((cell, _)) = hesitation.waiting else {
                    return super::hint_in(
                        &position,
                        &flags,
                        Cell::default(),
                        review::is_spared(&recording.setup),
                        cancel,
                    );
                };
                return super::proof_of(&position, &flags, cell, cancel);
            }
            Topic::IdleClick(None) => {
                draft.push(Step::new(gettext("The next click missed the board.")))
            }
            Topic::IdleClick(Some(cell)) => {
                let name = draft.name(cell);
                let text = gettext_f(
                    "The next click, on {cell}, changed nothing.",
                    &[("cell", &name)],
                );
                draft.push(draft.step([text]));
            }
            Topic::IdleFlag(cell) => {
                let text = gettext_f(
                    "The next click put a flag on {cell}, which no Autoreveal made use of.",
                    &[("cell", &draft.name(cell))],
                );
                draft.push(draft.step([text]).marking(&[cell], Highlight::Area));
            }
        }
        Some(draft.steps)
    }
}

/// How the game ended, luck, skill, time and clicks, in that order.
pub fn findings(review: &Review) -> Vec<Finding> {
    let hesitations = review.hesitations.iter().map(hesitation);
    (loss(review).into_iter())
        .chain([luck(review)])
        .chain(skill(review))
        .chain(hesitations)
        .chain(waste(review))
        .collect()
}

fn time(ms: u32) -> String {
    locale::seconds(Duration::from_millis(ms.into()))
}

fn loss(review: &Review) -> Vec<Finding> {
    let Some(loss) = &review.loss else {
        return Vec::new();
    };
    let ending = Finding {
        title: gettext_f("Lost at {time}", &[("time", &time(loss.at.ms))]),
        text: verdicts::headline(loss),
        moment: review
            .doubts()
            .find(|it| it.at == loss.at)
            .map(Moment::from),
    };
    let flag = loss.wrong_flag.map(|flag| Finding {
        title: gettext_f("Wrong Flag at {time}", &[("time", &time(flag.placed.ms))]),
        text: match flag.chance {
            0.0 => gettext("It was put on a cell that was certainly safe."),
            risk => gettext_f(
                "It was a guess, whose chance of being right was {percent}.",
                &[("percent", &chance(risk))],
            ),
        },
        moment: Some(Moment {
            event: flag.placed.event,
            topic: Topic::WrongFlag,
        }),
    });
    [ending].into_iter().chain(flag).collect()
}

fn luck(review: &Review) -> Finding {
    let luck = review.luck;
    let guesses = review
        .doubts()
        .filter(|it| it.judgement.verdict != Verdict::Mistake);
    let riskiest = guesses.max_by(|a, b| a.judgement.risk.total_cmp(&b.judgement.risk));
    let [taken, best] = [luck.taken, luck.best].map(chance);
    let survival = ngettext_f(
        "{count} guess. The chance of surviving it was {percent}.",
        "{count} guesses. The chance of surviving them all was {percent}.",
        luck.guesses,
        &[("percent", &taken)],
    );
    let comparison = match luck.best {
        1.0 => Some(gettext("With the best moves there was no risk at all.")),
        _ if best == taken => None,
        _ => Some(gettext_f(
            "With the best moves it was {percent}.",
            &[("percent", &best)],
        )),
    };
    Finding {
        title: gettext("Luck"),
        text: match luck.guesses {
            0 => gettext("Nothing was left to chance."),
            _ => sentences([survival].into_iter().chain(comparison)),
        },
        moment: riskiest.filter(|_| luck.guesses > 0).map(Moment::from),
    }
}

/// The moves that could have been better, if there is more to say than how the game ended.
fn skill(review: &Review) -> Option<Finding> {
    let count = |verdict| {
        review
            .doubts()
            .filter(|it| it.judgement.verdict == verdict)
            .count()
    };
    let [poor, needless, mistakes] =
        [Verdict::PoorGuess, Verdict::NeedlessGuess, Verdict::Mistake].map(count);
    let faults = || {
        review
            .doubts()
            .filter(|it| it.judgement.verdict > Verdict::ForcedGuess)
    };
    let is_fatal = |choice: &Choice| review.loss.as_ref().is_some_and(|it| it.at == choice.at);
    let cost = |choice: &Choice| choice.judgement.risk - choice.judgement.best_risk;
    let costliest = faults()
        .filter(|it| !is_fatal(it))
        .max_by(|a, b| cost(a).total_cmp(&cost(b)));
    let text = match (faults().count(), costliest) {
        (0, _) if review.choices.iter().any(|it| !it.judgement.exact) => return None,
        (0, _) if count(Verdict::ForcedGuess) == 0 => {
            gettext("Every cell that was opened was certainly safe.")
        }
        (0, _) => gettext("No guess could have been avoided, and none was poorly chosen."),
        (_, None) => return None,
        _ => [
            (needless > 0).then(|| {
                ngettext(
                    "{count} guess was needless: another cell was safe.",
                    "{count} guesses were needless: another cell was safe.",
                    needless,
                )
            }),
            (poor > 0).then(|| {
                ngettext(
                    "{count} guess was poor: another cell was far safer.",
                    "{count} guesses were poor: another cell was far safer.",
                    poor,
                )
            }),
            (mistakes > 0).then(|| {
                ngettext(
                    "{count} move opened a certain mine.",
                    "{count} moves opened a certain mine.",
                    mistakes,
                )
            }),
        ]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("\n"),
    };
    Some(Finding {
        title: gettext("Skill"),
        text,
        moment: costliest.map(Moment::from),
    })
}

fn hesitation(hesitation: &Hesitation) -> Finding {
    let start_ms = hesitation.at.ms - hesitation.length_ms;
    let start = locale::clock(Duration::from_millis(start_ms.into()));
    let length = locale::decimal(f64::from(hesitation.length_ms) / 1000.0, 1);
    Finding {
        title: gettext_f(
            // Translators: A long wait between two moves, as in "Hesitated 6.2 s at 0:45".
            "Hesitated {seconds} s at {time}",
            &[("seconds", &length), ("time", &start)],
        ),
        text: match hesitation.waiting.map(|(_, technique)| technique) {
            None => gettext("There was nothing to find: no cell was certainly safe."),
            Some(Technique::OneNumber) => gettext("One number at a time was enough to go on."),
            Some(Technique::OneOne) => gettext("A 1-1 pattern was waiting."),
            Some(Technique::OneTwo) => gettext("A 1-2 pattern was waiting."),
            Some(Technique::TwoNumbers) => gettext("Two numbers that share cells showed the way."),
            Some(Technique::OneTwoOne) => gettext("A 1-2-1 pattern was waiting."),
            Some(Technique::OneTwoTwoOne) => gettext("A 1-2-2-1 pattern was waiting."),
            Some(Technique::Chain) => gettext("It took a chain of three or more numbers to go on."),
            Some(Technique::MineCount) => gettext("It took counting the mines left to go on."),
        },
        moment: Some(Moment {
            event: hesitation.at.event,
            topic: Topic::Hesitation,
        }),
    }
}

fn waste(review: &Review) -> impl Iterator<Item = Finding> {
    let (clicks, flags) = (&review.waste.clicks, &review.waste.flags);
    let finding = |title, text, event, topic| Finding {
        title,
        text,
        moment: Some(Moment { event, topic }),
    };
    let idle_clicks = clicks.first().map(|&(at, cell)| {
        let text = ngettext(
            "{count} click changed nothing.",
            "{count} clicks changed nothing.",
            clicks.len(),
        );
        finding(
            gettext("Wasted Clicks"),
            text,
            at.event,
            Topic::IdleClick(cell),
        )
    });
    let idle_flags = flags.first().map(|&(at, cell)| {
        let text = ngettext(
            "{count} flag was never used for Autoreveal. A flag helps the memory, but costs a click.",
            "{count} flags were never used for Autoreveal. A flag helps the memory, but costs a click.",
            flags.len(),
        );
        finding(gettext("Spare Flags"), text, at.event, Topic::IdleFlag(cell))
    });
    idle_clicks.into_iter().chain(idle_flags)
}
