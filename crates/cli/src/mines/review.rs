//! `parlour-cli mines review`.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail};
use mines_engine::formats::{Content, Document};
use mines_engine::review::{Cause, Choice, Hesitation, Review, Verdict};
use mines_engine::solver::Technique;
use mines_engine::{Cell, Status};
use serde_json::{Value, json};

pub fn run(document: &Document, json: bool) -> Result<()> {
    let Content::Replay(replay) = &document.content else {
        bail!("this is a board, not a replay: it has no moves to review");
    };
    let review = Review::of(&replay.recording, &AtomicBool::new(false))
        .context("the replay cannot be reviewed")?;
    match json {
        true => crate::json::print(&report(&review)),
        false => Ok(print(&review, &mut io::stdout().lock())?),
    }
}

fn report(review: &Review) -> Value {
    let place = |cell: Cell| [cell.x, cell.y];
    let choice = |choice: &Choice| {
        let it = choice.judgement;
        json!({
            "x": it.cell.x, "y": it.cell.y, "risk": it.risk, "verdict": it.verdict.id(),
            "best": place(it.best), "best_risk": it.best_risk, "exact": it.exact,
            "time_ms": choice.at.ms, "chord": choice.is_chord,
        })
    };
    let hesitation = |it: &Hesitation| {
        json!({
            "time_ms": it.at.ms, "length_ms": it.length_ms,
            "cell": it.waiting.map(|(cell, _)| place(cell)),
            "pattern": it.waiting.map(|(_, technique)| names(technique).0),
        })
    };
    let wrong_flag = review.loss.as_ref().and_then(|loss| loss.wrong_flag);
    let luck = review.luck;
    json!({
        "moves": review.choices.iter().map(choice).collect::<Value>(),
        "luck": {"guesses": luck.guesses, "survival": luck.taken, "best_survival": luck.best},
        "hesitations": review.hesitations.iter().map(hesitation).collect::<Value>(),
        "wasted_clicks": review.waste.clicks.len(),
        "wasted_flags": review.waste.flags.len(),
        "wrong_flag": wrong_flag.map(|it| {
            json!({"x": it.cell.x, "y": it.cell.y, "time_ms": it.placed.ms, "risk": it.chance})
        }),
    })
}

/// A technique's name in JSON, and in a sentence.
fn names(technique: Technique) -> (&'static str, &'static str) {
    match technique {
        Technique::OneNumber => ("one-number", "a single number"),
        Technique::OneOne => ("1-1", "a 1-1"),
        Technique::OneTwo => ("1-2", "a 1-2"),
        Technique::TwoNumbers => ("two-numbers", "a pair of numbers"),
        Technique::OneTwoOne => ("1-2-1", "a 1-2-1"),
        Technique::OneTwoTwoOne => ("1-2-2-1", "a 1-2-2-1"),
        Technique::Chain => ("chain", "a chain of numbers"),
        Technique::MineCount => ("mine-count", "the mine count"),
    }
}

fn print(review: &Review, out: &mut impl Write) -> io::Result<()> {
    let result = match (review.status, review.loss.as_ref().map(|it| it.cause())) {
        (Status::Won, _) => "won",
        (_, Some(Cause::ForcedGuess)) => "lost to a forced guess",
        (_, Some(Cause::PoorGuess)) => "lost to a poor guess",
        (_, Some(Cause::NeedlessGuess)) => "lost to a needless guess",
        (_, Some(Cause::WrongFlag)) => "lost to a wrong flag",
        (_, Some(Cause::Mistake)) => "lost to a mistake",
        (_, None) => "not finished",
    };
    writeln!(out, "{:<12}{result}", "Result")?;
    if let Some(flag) = review.loss.as_ref().and_then(|loss| loss.wrong_flag) {
        let (cell, time, chance) = (place(flag.cell), time(flag.placed.ms), percent(flag.chance));
        writeln!(
            out,
            "{:<12}{cell}, placed at {time} with a {chance} chance of a mine",
            "Wrong flag"
        )?;
    }
    write!(out, "{:<12}{}", "Guesses", review.luck.guesses)?;
    if review.luck.guesses > 0 {
        let [taken, best] = [review.luck.taken, review.luck.best].map(percent);
        write!(
            out,
            ", with a {taken} chance to survive them ({best} with the best moves)"
        )?;
    }
    let (clicks, flags) = (review.waste.clicks.len(), review.waste.flags.len());
    writeln!(out, "\n{:<12}{clicks} changed nothing", "Clicks")?;
    writeln!(out, "{:<12}{flags} served no chord", "Flags")?;

    let doubts = review
        .doubts()
        .map(|it| (it.at.event, it.at.ms, doubt(&it)));
    let waits = review.hesitations.iter();
    let mut moments: Vec<_> = waits.map(|it| (it.at.event, it.at.ms, wait(it))).collect();
    moments.extend(doubts);
    moments.sort_by_key(|&(event, ..)| event);
    if !moments.is_empty() {
        writeln!(out)?;
    }
    (moments.iter()).try_for_each(|(_, ms, text)| writeln!(out, "{:>9}   {text}", time(*ms)))
}

fn doubt(choice: &Choice) -> String {
    let it = choice.judgement;
    let (cell, risk, best) = (place(it.cell), percent(it.risk), place(it.best));
    match it.verdict {
        Verdict::Mistake => format!("Mistake: {cell} was certainly a mine"),
        Verdict::NeedlessGuess => {
            format!("Needless guess: {cell} had a risk of {risk}, and {best} was safe")
        }
        Verdict::PoorGuess => {
            let best_risk = percent(it.best_risk);
            format!("Poor guess: {cell} had a risk of {risk}, and {best} only {best_risk}")
        }
        Verdict::ForcedGuess | Verdict::Safe => {
            format!("Forced guess: {cell} had a risk of {risk}")
        }
    }
}

fn wait(hesitation: &Hesitation) -> String {
    let length = time(hesitation.length_ms);
    match hesitation.waiting {
        Some((cell, technique)) => {
            format!(
                "Waited {length}: {} settled {}",
                names(technique).1,
                place(cell)
            )
        }
        None => format!("Waited {length}: no cell was safe"),
    }
}

fn place(cell: Cell) -> String {
    format!("row {}, column {}", cell.y + 1, cell.x + 1)
}

fn time(ms: u32) -> String {
    format!("{:.1} s", f64::from(ms) / 1000.0)
}

fn percent(chance: f64) -> String {
    format!("{:.1}%", chance * 100.0)
}
