//! What Mines puts in the header bar: the level menu, the title, Undo and Hint.

use adw::prelude::*;
use mines_engine::{Origin, Setup};
use shell::help::whats_this::explain;
use shell::i18n::{gettext, pgettext, plain_label};
use shell::{Frame, a11y};

use super::commands;
use crate::art::icons;
use crate::words;

pub struct Header {
    level: gtk::Label,
    title: adw::WindowTitle,
}

impl Header {
    pub fn new(frame: &Frame, name: &str) -> Self {
        let level = gtk::Label::builder()
            .ellipsize(gtk::pango::EllipsizeMode::End)
            .build();
        let chooser = frame.menu_button(commands::level_menu());
        chooser.set_child(Some(&level));
        chooser.set_always_show_arrow(true);
        chooser.add_css_class("flat");
        let name_of_chooser = plain_label(&gettext("Choose _Level"));
        chooser.set_tooltip_text(Some(&name_of_chooser));
        a11y::name_menu_button(&chooser, &name_of_chooser);
        explain(
            &chooser,
            &gettext("Choose a level, and a way to play: Classic, No Guessing or Fair."),
        );
        let title = adw::WindowTitle::new(name, "");

        let bar = frame.header_bar();
        bar.pack_start(&chooser);
        bar.set_title_widget(Some(&title));
        let hint = button(&icons::light_bulb(), &gettext("H_int"), "win.hint");
        explain(
            &hint,
            &gettext(
                "A hint says whether there is a safe move, then where to look, why, and which cell. The game is then not ranked.",
            ),
        );
        bar.pack_end(&hint);
        let arrow = gtk::Image::from_icon_name("edit-undo-symbolic");
        let undo = button(&arrow, &gettext("_Undo"), "win.undo");
        explain(
            &undo,
            &gettext("Takes back the last move, even a fatal one. The game is then not ranked."),
        );
        bar.pack_end(&undo);
        Self { level, title }
    }

    pub fn show(&self, setup: &Setup) {
        let level = setup.spec.level();
        self.level
            .set_label(&level.map_or_else(|| pgettext("level", "Custom"), words::level));
        self.set_subtitle(&match (setup.origin, level) {
            (Origin::Daily { .. }, _) => gettext("Board of the Day"),
            (_, Some(_)) => words::mode(setup.mode),
            (_, None) => words::category(setup.spec, setup.mode),
        });
    }

    pub fn set_narrow(&self, is_narrow: bool) {
        self.title.set_visible(!is_narrow);
    }

    pub fn set_subtitle(&self, subtitle: &str) {
        self.title.set_subtitle(subtitle);
    }
}

fn button(icon: &impl IsA<gtk::Widget>, label: &str, action: &str) -> gtk::Button {
    let name = plain_label(label);
    let button = gtk::Button::builder()
        .child(icon)
        .tooltip_text(&name)
        .build();
    a11y::set_name(&button, &name);
    button.add_css_class("image-button");
    button.set_action_name(Some(action));
    button.set_focus_on_click(false);
    button
}
