//! Report a Bug: a description and the versions, to copy, save or take to the tracker.

use adw::prelude::*;

use crate::i18n::gettext;
use crate::{SecondaryWindow, a11y, config, files, toolkit};

pub fn window(parent: &gtk::Window, versions: String) -> SecondaryWindow {
    let window = SecondaryWindow::new(parent, &gettext("Report a Bug"), 480, 560);
    let question = gettext("What did you do, and what went wrong?");
    let description = gtk::TextView::builder()
        .wrap_mode(gtk::WrapMode::WordChar)
        .accepts_tab(false)
        .css_classes(["text-card"])
        .build();
    a11y::set_name(&description, &question);
    let scroller = gtk::ScrolledWindow::builder()
        .child(&description)
        .hscrollbar_policy(gtk::PolicyType::Never)
        .min_content_height(80)
        .vexpand(true)
        .css_classes(["card"])
        .build();
    let report = Report {
        description: description.buffer(),
        versions,
    };

    let body = gtk::Box::new(gtk::Orientation::Vertical, 12);
    body.add_css_class("page-body");
    body.append(&label(&question, "heading"));
    body.append(&scroller);
    body.append(&label(
        &gettext("These details are added to the report:"),
        "heading",
    ));
    body.append(&label(&report.versions, "dim-label"));
    body.append(&buttons(&report));
    window.set_body(&body);
    window.focus_first(&description);
    window
}

#[derive(Clone)]
struct Report {
    description: gtk::TextBuffer,
    versions: String,
}

impl Report {
    fn text(&self) -> String {
        let (start, end) = self.description.bounds();
        let description = self.description.text(&start, &end, false);
        format!("{}\n\n{}\n", description.trim(), self.versions)
    }

    fn copy(&self, button: &gtk::Button) {
        button.clipboard().set_text(&self.text());
        crate::toast::show(button, &gettext("Report copied"));
    }

    fn save(&self, button: &gtk::Button) {
        let (text, button) = (self.text(), button.clone());
        glib::spawn_future_local(async move {
            let title = gettext("Save Report");
            let Some(file) = toolkit::save_file(&button, &title, "parlour-bug.txt", &[]).await
            else {
                return;
            };
            files::save(&button, &file, Ok(text.into_bytes())).await;
        });
    }
}

fn buttons(report: &Report) -> gtk::Box {
    let button = |label: String, clicked: fn(&Report, &gtk::Button)| {
        let (button, report) = (gtk::Button::with_mnemonic(&label), report.clone());
        button.connect_clicked(move |button| clicked(&report, button));
        button
    };
    let row = gtk::Box::builder().spacing(12).homogeneous(true).build();
    row.append(&button(gettext("_Copy"), Report::copy));
    row.append(&button(gettext("_Save…"), Report::save));
    let rows = gtk::Box::new(gtk::Orientation::Vertical, 12);
    rows.append(&row);
    if let Some(tracker) = config::BUG_TRACKER {
        let open = button(gettext("Copy and _Open Bug Tracker"), Report::copy);
        open.connect_clicked(move |button| toolkit::open_uri(button, tracker));
        open.add_css_class("suggested-action");
        rows.append(&open);
    }
    rows
}

fn label(text: &str, class: &str) -> gtk::Label {
    let label = gtk::Label::builder().label(text).css_classes([class]);
    label.wrap(true).xalign(0.0).build()
}
