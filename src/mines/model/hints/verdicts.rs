//! What was wrong with a move, as steps. All of this runs off the main loop, and gives
//! `None` once it is cancelled.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use mines_engine::review::{self, Cause, Judgement, Loss, Verdict, WrongFlag};
use mines_engine::{Cell, Game, Recording, Status, solver};
use shell::i18n::{gettext, gettext_f};
use shell::locale;

use super::advice::safe_move;
use super::draft::Draft;
use super::sentences::{self as say, chance};
use super::{Highlight, Lead, Letter, Step};

/// The verdict on a lost game, and then its reasons on the board as it was.
pub fn loss(recording: &Recording, cancel: &AtomicBool) -> Option<Vec<Step>> {
    let loss = Loss::of(recording, cancel)?;
    let mut steps = vec![Step::new(headline(&loss))];
    if loss.cause() != Cause::ForcedGuess {
        steps.extend(loss_reasons(recording, &loss, cancel)?);
        steps[1].lead = Lead::ShowMe;
    }
    Some(steps)
}

/// Each of these steps shows the board of its own time.
pub fn loss_reasons(recording: &Recording, loss: &Loss, cancel: &AtomicBool) -> Option<Vec<Step>> {
    let game = review::game_before(recording, loss.at.event);
    let Some(flag) = loss.wrong_flag.filter(|_| loss.cause() == Cause::WrongFlag) else {
        return Some(on_board(&game, judged(&game, &loss.judgement, &[], cancel)?).collect());
    };
    let named = [flag.cell, flag.number, loss.judgement.cell];
    let [cell, clue, mine] = [0, 1, 2].map(|index| Letter(index).placeholder());
    let harm = Step {
        letters: named.into_iter().zip((0..).map(Letter)).collect(),
        centre: Some(flag.cell),
        ..Step::new(gettext_f(
            "The flag on {cell} was wrong. It made {clue} look complete, so {mine} was opened, and that was a mine.",
            &[("cell", &cell), ("clue", &clue), ("mine", &mine)],
        ))
    };
    let then = review::game_before(recording, flag.placed.event);
    let mut steps: Vec<Step> = on_board(&game, vec![harm]).collect();
    steps.extend(on_board(&then, flag_placed(&then, flag, &named, cancel)?));
    if flag.chance > 0.0 && loss.judgement.verdict == Verdict::Mistake {
        steps.extend(on_board(
            &game,
            judged(&game, &loss.judgement, &named, cancel)?,
        ));
    }
    Some(steps)
}

/// The verdict on a move that is about to be played on `game`, and its reasons. The `named` cells
/// have the first letters already.
pub fn judged(
    game: &Game,
    judgement: &Judgement,
    named: &[Cell],
    cancel: &AtomicBool,
) -> Option<Vec<Step>> {
    let (position, flags, cell) = (game.position(), review::flags(game), judgement.cell);
    let mut draft = Draft::new(&position, &flags).naming(named);
    let (name, risk) = (draft.name(cell), chance(judgement.risk));
    let values = [("cell", &*name), ("risk", &risk)];
    let risked = |step: Step| step.marking(&[cell], Highlight::chance(judgement.risk));
    match judgement.verdict {
        Verdict::Mistake => {
            draft.subject = Some(cell);
            let text = gettext_f(
                "Opening {cell} was a mistake: on this board, it can only be a mine.",
                &values,
            );
            draft.push(draft.step([text]));
            draft.prove(&solver::prove(&position, &flags, cell, cancel)?, cell);
        }
        Verdict::NeedlessGuess => {
            let found = match game.status() {
                Status::Ready => None,
                _ => safe_move(&position, &flags, cell, cancel)?.ok(),
            };
            let safe = found.as_ref().map_or(judgement.best, |it| it.0);
            let text = gettext_f(
                "Opening {cell} was a needless guess: its chance of a mine was {risk}, and the ticked cell was safe.",
                &values,
            );
            let step = risked(draft.step([text])).marking(&[safe], Highlight::Safe);
            draft.push(step.answering(safe));
            found.inspect(|(safe, proof)| draft.prove(proof, *safe));
        }
        Verdict::PoorGuess => {
            let (best, best_risk) = (draft.name(judgement.best), chance(judgement.best_risk));
            let text = gettext_f(
                "No cell was safe, but {cell} was a poor guess: its chance of a mine was {risk}, and that of {best} only {best_risk}.",
                &[
                    values[0],
                    values[1],
                    ("best", &best),
                    ("best_risk", &best_risk),
                ],
            );
            let step = risked(draft.step([text]))
                .marking(&[judgement.best], Highlight::chance(judgement.best_risk));
            draft.push(step.answering(judgement.best));
        }
        Verdict::ForcedGuess | Verdict::Safe => {
            let text = match judgement.exact {
                true => gettext_f(
                    "No cell was safe, so {cell} was a forced guess. Its chance of a mine was {risk}.",
                    &values,
                ),
                false => say::no_safe_move(false, false),
            };
            draft.push(risked(draft.step([text])));
        }
    }
    Some(draft.steps)
}

/// What could be known of a wrong flag that is about to be placed on `game`.
pub fn flag_placed(
    game: &Game,
    flag: WrongFlag,
    named: &[Cell],
    cancel: &AtomicBool,
) -> Option<Vec<Step>> {
    let (position, flags) = (game.position(), review::flags(game));
    let mut draft = Draft::new(&position, &flags).naming(named);
    let name = draft.name(flag.cell);
    draft.subject = Some(flag.cell);
    let time = locale::seconds(Duration::from_millis(flag.placed.ms.into()));
    let values = [
        ("cell", &*name),
        ("time", &time),
        ("risk", &chance(flag.chance)),
    ];
    if flag.chance == 0.0 {
        draft.push(draft.step([gettext_f(
            "This was the board at {time}, when the flag was placed. The numbers already proved {cell} safe.",
            &values,
        )]));
        draft.prove(
            &solver::prove(&position, &flags, flag.cell, cancel)?,
            flag.cell,
        );
    } else {
        let step = draft.step([gettext_f(
            "This was the board at {time}, when the flag was placed. It was a guess: the chance of a mine at {cell} was {risk}.",
            &values,
        )]);
        draft.push(step.marking(&[flag.cell], Highlight::chance(flag.chance)));
    }
    Some(draft.steps)
}

fn on_board(game: &Game, steps: Vec<Step>) -> impl Iterator<Item = Step> + use<> {
    let past = Some(Arc::new(game.clone()));
    steps.into_iter().map(move |step| Step {
        past: past.clone(),
        ..step
    })
}

/// Why a game was lost, in a sentence or two.
pub fn headline(loss: &Loss) -> String {
    let [risk, best] = [loss.judgement.risk, loss.judgement.best_risk].map(chance);
    match loss.cause() {
        Cause::Mistake => gettext("A mistake: that cell was certainly a mine."),
        Cause::WrongFlag => gettext("A wrong flag made a number look complete."),
        Cause::NeedlessGuess => gettext("A needless guess: another cell was certainly safe."),
        Cause::PoorGuess => gettext_f(
            "A poor guess: its chance of a mine was {risk}, and another cell’s only {best}.",
            &[("risk", &risk), ("best", &best)],
        ),
        Cause::ForcedGuess if loss.judgement.exact => gettext_f(
            "A forced guess: no cell was certainly safe. Chance of a mine: {percent}.",
            &[("percent", &risk)],
        ),
        Cause::ForcedGuess => say::no_safe_move(false, false),
    }
}
