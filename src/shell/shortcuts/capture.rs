//! The small window that waits for a command's new key.

use adw::prelude::*;

use super::Shortcut;
use super::reader::connect_presses;
use crate::i18n::{gettext, gettext_f};
use crate::{SecondaryWindow, a11y};

/// Asks for a key for the command called `title`. `chosen` gets it, or `None`
/// for "No Shortcut", and is not called if the player cancels.
pub fn ask_for_key(parent: &gtk::Widget, title: &str, chosen: impl Fn(Option<Shortcut>) + 'static) {
    let window = SecondaryWindow::new(parent, &gettext("Set Shortcut"), 360, -1);
    window.set_modal(true);
    let chosen = std::rc::Rc::new(chosen);

    let prompt = prompt(title);
    let clear = gtk::Button::builder()
        .label(gettext("No Shortcut"))
        .halign(gtk::Align::Center)
        .css_classes(["pill"])
        .build();
    clear.connect_clicked(glib::clone!(
        #[weak]
        window,
        #[strong]
        chosen,
        move |_| {
            window.close();
            chosen(None);
        }
    ));

    let body = gtk::Box::new(gtk::Orientation::Vertical, 24);
    body.add_css_class("page-body");
    body.append(&prompt);
    body.append(&clear);
    window.set_body(&body);
    window.focus_first(&prompt);
    // Tab leads on to the button, where Space and Enter must press it.
    connect_presses(window.upcast_ref(), move |window, press| {
        let wanted = prompt.is_focus() && !press.latin.is_reserved();
        if wanted {
            window.close();
            chosen(Some(press.latin));
        }
        wanted
    });
    window.present();
}

fn prompt(title: &str) -> gtk::Box {
    let request = gettext_f("Press the new key for “{command}”.", &[("command", title)]);
    let advice = gettext("Shift or Ctrl alone will do too. Escape cancels.");
    let prompt = a11y::group(gtk::Orientation::Vertical, &request);
    a11y::set_description(&prompt, &advice);
    prompt.set_spacing(12);
    prompt.set_focusable(true);
    prompt.set_vexpand(true);
    for (text, class) in [(request, "title-4"), (advice, "dim-label")] {
        let label = gtk::Label::builder().label(text).css_classes([class]);
        let label = label.wrap(true).justify(gtk::Justification::Center);
        prompt.append(&label.max_width_chars(30).build());
    }
    prompt
}
