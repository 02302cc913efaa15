//! The page with the totals and the charts.

use std::rc::Rc;
use std::time::Duration;

use adw::prelude::*;
use shell::i18n::{gettext, gettext_f};
use shell::locale::{integer, percent, seconds};
use shell::{a11y, toolkit};

use super::charts::{self, Chart};
use super::digest::Digest;
use super::figures_row::{NO_VALUE, Tile, flow};

const CHART_HEIGHT: i32 = 150;

pub struct Overview {
    pub page: gtk::ScrolledWindow,
    /// Whether games with help, and on known boards, count.
    pub count_unranked: gtk::CheckButton,
    pub totals: gtk::FlowBox,
    tiles: [Tile; 6],
    progress: gtk::DrawingArea,
    spread: gtk::DrawingArea,
    charts: gtk::Box,
    no_wins: gtk::Label,
}

impl Default for Overview {
    fn default() -> Self {
        let tiles = [
            gettext("Games"),
            gettext("Win Rate"),
            gettext("Best Time"),
            gettext("Median Time"),
            // Translators: The number of wins in a row, up to now.
            gettext("Streak"),
            gettext("Best Streak"),
        ]
        .map(Tile::new);
        let charts = gtk::Box::new(gtk::Orientation::Vertical, 12);
        // Translators: The title of a chart of winning times, from the first win to the latest.
        let progress = add_chart(&charts, &gettext("Progress"));
        let spread = add_chart(&charts, &gettext("Spread of Times"));
        let no_wins = gtk::Label::builder()
            .label(gettext("The charts begin with your first win."))
            .wrap(true)
            .margin_top(24)
            .css_classes(["dim-label"])
            .build();
        let count_unranked = gtk::CheckButton::with_mnemonic(&gettext("Count _unranked games"));

        let column = gtk::Box::new(gtk::Orientation::Vertical, 12);
        column.add_css_class("overview");
        let totals = flow(&tiles);
        totals.set_homogeneous(true);
        totals.set_css_classes(&["card", "totals"]);
        column.append(&totals);
        column.append(&count_unranked);
        column.append(&charts);
        column.append(&no_wins);
        let page = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::Never)
            .child(&column)
            .build();
        Self {
            page,
            count_unranked,
            totals,
            tiles,
            progress,
            spread,
            charts,
            no_wins,
        }
    }
}

impl Overview {
    pub fn show(&self, digest: &Rc<Digest>) {
        let time =
            |ms: Option<u64>| ms.map_or(NO_VALUE.into(), |ms| seconds(Duration::from_millis(ms)));
        let values = [
            integer(digest.games),
            digest
                .win_rate()
                .map_or(NO_VALUE.into(), |rate| percent(rate, 1)),
            time(digest.times.first().copied()),
            time(digest.median_ms()),
            integer(digest.streak),
            integer(digest.best_streak),
        ];
        self.tiles
            .iter()
            .zip(values)
            .for_each(|(tile, value)| tile.set(&value));
        self.charts.set_visible(!digest.times.is_empty());
        self.no_wins.set_visible(digest.times.is_empty());

        let trend = [digest.progress.first(), digest.progress.last()]
            .map(|win| win.map(|win| win.trend_ms));
        let range = [digest.times.first(), digest.times.last()].map(|ms| ms.copied());
        let charts: [(_, Chart, _); 2] = [
            (&self.progress, charts::progress, trend),
            (&self.spread, charts::spread, range),
        ];
        for (area, chart, ends) in charts {
            let digest = digest.clone();
            area.set_draw_func(move |area, cr, _, _| charts::draw(chart, area, cr, &digest));
            let [first, last] = ends.map(time);
            // Translators: Sums up a chart of times for a screen reader.
            a11y::set_description(
                area,
                &gettext_f(
                    "From {first} to {last}",
                    &[("first", &first), ("last", &last)],
                ),
            );
        }
    }
}

fn add_chart(charts: &gtk::Box, title: &str) -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder()
        .content_height(CHART_HEIGHT)
        .vexpand(true)
        .accessible_role(gtk::AccessibleRole::Img)
        .css_classes(["caption", "numeric"])
        .build();
    a11y::set_name(&area, title);
    toolkit::watch_appearance(&area, |area| area.queue_draw());
    let card = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(9)
        .css_classes(["card", "chart"])
        .build();
    card.append(
        &gtk::Label::builder()
            .label(title)
            .xalign(0.0)
            .css_classes(["heading"])
            .build(),
    );
    card.append(&area);
    charts.append(&card);
    area
}
