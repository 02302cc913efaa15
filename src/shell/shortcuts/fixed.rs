//! A secondary window's own keys, on any keyboard layout.

use gtk::prelude::*;

use super::Shortcut;
use super::reader::Press;

/// Gives `window` the `shortcuts`. GTK alone matches their letters only where a
/// Latin layout is installed.
pub fn add_fixed(window: &impl IsA<gtk::Widget>, shortcuts: &gtk::ShortcutController) {
    let (fallback, list) = (gtk::EventControllerKey::new(), shortcuts.clone());
    fallback.connect_key_pressed(move |controller, _, _, _| {
        activate(controller, &list).unwrap_or_default().into()
    });
    window.add_controller(fallback);
    window.add_controller(shortcuts.clone());
}

/// Like [`add_fixed`], from a table of keys, parted by `|`, and the actions that they activate.
pub fn add_fixed_actions(window: &impl IsA<gtk::Widget>, table: &[(&str, &str)]) {
    let shortcuts = gtk::ShortcutController::new();
    for (keys, action) in table {
        let (action, target) = gio::Action::parse_detailed_name(action).expect("an action");
        for key in keys.split('|') {
            let trigger = gtk::ShortcutTrigger::parse_string(key);
            let shortcut = gtk::Shortcut::new(trigger, Some(gtk::NamedAction::new(&action)));
            shortcut.set_arguments(target.as_ref());
            shortcuts.add_shortcut(shortcut);
        }
    }
    add_fixed(window, &shortcuts);
}

fn activate(controller: &gtk::EventControllerKey, list: &gtk::ShortcutController) -> Option<bool> {
    let press = Press::of(&controller.current_event()?).filter(|it| it.latin != it.native)?;
    let mut shortcuts = (0..).map_while(|index| list.item(index).and_downcast::<gtk::Shortcut>());
    let found = shortcuts.find(|shortcut| {
        let trigger = shortcut.trigger();
        trigger.and_then(|trigger| Shortcut::parse(&trigger.to_str())) == Some(press.latin)
    })?;
    let flags = gtk::ShortcutActionFlags::EXCLUSIVE;
    Some(
        found
            .action()?
            .activate(flags, &controller.widget()?, found.arguments().as_ref()),
    )
}
