//! The review's first page: the graph, each side's errors and luck, and the costliest moves.

use std::rc::Rc;

use adw::prelude::*;
use backgammon_engine::review::{Summary, Tally};
use backgammon_engine::rules::PerSide;
use shell::i18n::{gettext, gettext_f};
use shell::{a11y, locale};

use super::graph;
use super::moments::{self, Story};
use crate::{board, rows, words};

const ERRORS_LISTED: usize = 8;

/// `jump` shows a moment on the board.
pub fn page(story: &Rc<Story>, jump: Rc<dyn Fn(usize)>) -> gtk::ScrolledWindow {
    let name = words::name(&story.play, story.near);
    let title = if story.play.rules().is_match() {
        gettext_f("{name}: chance to win the tournament", &[("name", &name)])
    } else {
        gettext_f("{name}: chance to win each game", &[("name", &name)])
    };
    let graph = graph::new(story, &title, jump.clone());
    let table = rows::comparison(&story.play, story.near, figures(&story.review.summary));
    let explanation = gettext(
        "An error rate is the equity lost per decision, in thousandths: lower is better. Luck is the equity that the dice gave or took.",
    );
    rows::page(&[
        &rows::section(
            &title,
            &graph,
            &gettext("Small dots are mistakes, and large ones blunders."),
        ),
        &rows::section(&gettext("Skill and Luck"), &table, &explanation),
        &rows::section(&gettext("Costliest Errors"), &errors(story, &jump), ""),
    ])
}

fn figures(summary: &PerSide<Summary>) -> Vec<(String, PerSide<String>)> {
    fn rate(tally: Tally) -> String {
        tally
            .error_rate()
            .map_or_else(|| "–".to_owned(), |rate| locale::decimal(rate.into(), 1))
    }
    let row = |title, figure: fn(&Summary) -> String| {
        (title, PerSide::from_fn(|side| figure(&summary[side])))
    };
    vec![
        row(gettext("Error rate"), |side| rate(side.overall())),
        row(gettext("Checker error rate"), |side| rate(side.plays)),
        row(gettext("Cube error rate"), |side| rate(side.cube)),
        row(gettext("Doubtful moves"), |side| {
            locale::integer(side.doubtful)
        }),
        row(gettext("Mistakes"), |side| locale::integer(side.mistakes)),
        row(gettext("Blunders"), |side| locale::integer(side.blunders)),
        row(gettext("Luck"), |side| {
            locale::signed_decimal(side.luck.into(), 2)
        }),
    ]
}

fn errors(story: &Story, jump: &Rc<dyn Fn(usize)>) -> gtk::ListBox {
    let list = rows::list();
    let none = rows::padded();
    none.append(&rows::text(
        &gettext("No errors were found."),
        &["dim-label"],
    ));
    list.set_placeholder(Some(&none));
    let mut worst: Vec<_> = story.moments.iter().enumerate().collect();
    worst.sort_by(|a, b| b.1.loss().total_cmp(&a.1.loss()));
    for (index, moment) in worst.into_iter().take(ERRORS_LISTED) {
        let Some((severity, judgement)) = moment.severity().zip(moment.judgement()) else {
            break;
        };
        let title = words::attributed(&story.play, moment.entry.side, &moment.text());
        let subtitle = format!("{} · {judgement}", super::moves::game_title(moment.game));
        let row = adw::ActionRow::builder()
            .use_markup(false)
            .activatable(true)
            .build();
        row.set_title(&title);
        row.set_subtitle(&subtitle);
        a11y::set_name(&row, &format!("{title}, {subtitle}"));
        row.add_prefix(&board::checker_icon(moment.entry.side, 22));
        row.add_suffix(&moments::mark(severity));
        row.add_suffix(&gtk::Image::from_icon_name("go-next-symbolic"));
        let jump = jump.clone();
        row.connect_activated(move |_| jump(index));
        list.append(&row);
    }
    list
}
