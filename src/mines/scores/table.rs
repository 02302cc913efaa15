//! A list of scores, or the message that stands in for it. Both pages use one.

use std::time::Duration;

use adw::prelude::*;
use shell::i18n::{gettext, gettext_f, pgettext};
use shell::{a11y, locale};

const MARGIN: i32 = 12;
const MAX_WIDTH: i32 = 560;

/// One score. Its texts are shown as they are.
pub struct Line {
    pub rank: u64,
    pub nickname: String,
    pub comment: String,
    pub time: Duration,
    /// Seconds since 1970.
    pub date: i64,
    pub paused: bool,
    /// Why this line stands out, if it does.
    pub badge: Option<String>,
}

#[derive(Default)]
pub struct Table {
    holder: adw::Bin,
}

impl Table {
    /// A page with `above` and `below` around the table.
    pub fn page(&self, above: &[&gtk::Widget], below: &[&gtk::Widget]) -> gtk::Box {
        let page = gtk::Box::new(gtk::Orientation::Vertical, 0);
        page.set_margin_top(MARGIN);
        self.holder.set_vexpand(true);
        above.iter().for_each(|part| page.append(&inset(part)));
        page.append(&self.holder);
        for part in below {
            part.set_margin_top(MARGIN / 2);
            page.append(&inset(part));
        }
        page
    }

    /// Shows `lines`. Activating one calls `open` with the list and the line's place in it.
    pub fn show_lines(&self, lines: &[Line], open: impl Fn(&gtk::ListBox, usize) + 'static) {
        if lines.is_empty() {
            let advice = gettext("Win a game without help to be the first.");
            self.show_message("starred-symbolic", &gettext("No Scores Yet"), &advice);
            return;
        }
        let list = gtk::ListBox::builder()
            .selection_mode(gtk::SelectionMode::None)
            .valign(gtk::Align::Start)
            .margin_top(2)
            .css_classes(["boxed-list"])
            .build();
        a11y::set_name(&list, &gettext("High Scores"));
        lines.iter().for_each(|line| list.append(&line.row()));
        list.connect_row_activated(move |list, row| open(list, row.index() as usize));

        let content = inset(list.upcast_ref());
        let viewport = gtk::Viewport::builder()
            .child(&content)
            .scroll_to_focus(true);
        let scroller = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::Never)
            .child(&viewport.build())
            .build();
        if let Some(marked) = lines.iter().position(|line| line.badge.is_some()) {
            scroll_once(&scroller, (marked as f64 + 0.5) / lines.len() as f64);
        }
        self.holder.set_child(Some(&scroller));
    }

    /// Shows plain text in the place of the lines.
    pub fn show_message(&self, icon_name: &str, title: &str, text: &str) -> adw::StatusPage {
        let message = adw::StatusPage::builder()
            .icon_name(icon_name)
            .title(title)
            .description(glib::markup_escape_text(text))
            .css_classes(["compact"])
            .build();
        self.holder.set_child(Some(&message));
        message
    }

    pub fn show_spinner(&self) {
        let spinner = gtk::Spinner::builder()
            .spinning(true)
            .width_request(32)
            .halign(gtk::Align::Center)
            .build();
        a11y::set_name(&spinner, &gettext("Loading…"));
        self.holder.set_child(Some(&spinner));
    }
}

/// Gives `part` the page's margins and width, for as long as it is visible.
fn inset(part: &gtk::Widget) -> adw::Clamp {
    part.set_margin_start(MARGIN);
    part.set_margin_end(MARGIN);
    part.set_margin_bottom(MARGIN);
    adw::Clamp::builder()
        .maximum_size(MAX_WIDTH)
        .tightening_threshold(MAX_WIDTH)
        .child(part)
        .build()
}

/// Centres the place `share` of the way down, as soon as the list has a height.
fn scroll_once(scroller: &gtk::ScrolledWindow, share: f64) {
    scroller.add_tick_callback(move |scroller, _| {
        let range = scroller.vadjustment();
        if range.page_size() == 0.0 {
            return glib::ControlFlow::Continue;
        }
        range.set_value(range.upper() * share - range.page_size() / 2.0);
        glib::ControlFlow::Break
    });
}

impl Line {
    fn row(&self) -> gtk::ListBoxRow {
        let rank = label(
            &locale::integer(self.rank),
            &["numeric", "title-4", "dim-label"],
        );
        rank.set_width_chars(2);
        let player = column(
            gtk::Align::Start,
            [
                Some(wrapped(&self.player(), &[])),
                (!self.comment.is_empty())
                    .then(|| wrapped(&self.comment, &["caption", "dim-label"])),
                self.badge
                    .as_ref()
                    .map(|badge| wrapped(badge, &["caption-heading", "accent"])),
            ],
        );
        player.set_hexpand(true);
        let result = column(
            gtk::Align::End,
            [
                Some(label(&locale::seconds(self.time), &["numeric", "heading"])),
                Some(label(&locale::date(self.date), &["caption", "dim-label"])),
                self.pause_note()
                    .map(|note| label(&note, &["caption", "warning"])),
            ],
        );

        let content = gtk::Box::builder()
            .spacing(MARGIN)
            .margin_start(MARGIN)
            .margin_end(MARGIN)
            .margin_top(6)
            .margin_bottom(6)
            .build();
        content.append(&rank);
        content.append(&player);
        content.append(&result);
        content.append(
            &gtk::Image::builder()
                .icon_name("media-playback-start-symbolic")
                .accessible_role(gtk::AccessibleRole::Presentation)
                .build(),
        );

        let row = gtk::ListBoxRow::builder().child(&content).build();
        row.set_tooltip_text(Some(&gettext("Watch Replay")));
        self.describe(&row);
        row
    }

    fn player(&self) -> String {
        match self.nickname.as_str() {
            // Translators: Stands for the name of a player who gave none.
            "" => gettext("Anonymous"),
            nickname => nickname.into(),
        }
    }

    fn pause_note(&self) -> Option<String> {
        // Translators: Marks a high score whose game was paused at some time.
        self.paused.then(|| pgettext("high score", "With pauses"))
    }

    fn describe(&self, row: &gtk::ListBoxRow) {
        let name = gettext_f(
            // Translators: A line of the high scores, as a screen reader speaks it.
            "Rank {rank}: {player}, {time}",
            &[
                ("rank", &locale::integer(self.rank)),
                ("player", &self.player()),
                ("time", &locale::seconds(self.time)),
            ],
        );
        a11y::set_name(row, &name);
        let comment = Some(self.comment.clone()).filter(|comment| !comment.is_empty());
        let notes = [
            self.badge.clone(),
            self.pause_note(),
            comment,
            Some(locale::date(self.date)),
        ];
        a11y::set_description(
            row,
            &notes.into_iter().flatten().collect::<Vec<_>>().join("\n"),
        );
    }
}

fn label(text: &str, classes: &[&str]) -> gtk::Label {
    let label = gtk::Label::new(Some(text));
    classes.iter().for_each(|class| label.add_css_class(class));
    label
}

fn wrapped(text: &str, classes: &[&str]) -> gtk::Label {
    let label = label(text, classes);
    label.set_wrap(true);
    label.set_wrap_mode(gtk::pango::WrapMode::WordChar);
    label.set_xalign(0.0);
    label
}

fn column(align: gtk::Align, labels: [Option<gtk::Label>; 3]) -> gtk::Box {
    let column = gtk::Box::new(gtk::Orientation::Vertical, 0);
    column.set_valign(gtk::Align::Center);
    for label in labels.into_iter().flatten() {
        label.set_halign(align);
        column.append(&label);
    }
    column
}
