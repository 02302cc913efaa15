//! The actions of a main window.
//!
//! Every view installs its actions on its class. GTK publishes only a window's action map
//! on the session bus, so each `win.` action gets a double there, for scripts and for the
//! windows above the main one.

use gtk::prelude::*;
use gtk::subclass::widget::WidgetAction;

const PREFIX: &str = "win.";

/// Keeps each of the `win.` `actions` enabled while a boolean property of `source` is true.
pub fn enable_while(
    window: &impl IsA<gtk::ApplicationWindow>,
    actions: &[&'static str],
    source: &impl IsA<glib::Object>,
    property: &'static str,
) {
    let window = window.as_ref();
    for &name in actions {
        let double = window.lookup_action(&name[PREFIX.len()..]);
        let double = double.unwrap_or_else(|| panic!("{name} should be installed on the class"));
        let binding = source.bind_property(property, &double, "enabled");
        let binding = binding.sync_create().build();
        // The session bus keeps the actions a little longer, and GTK would tell a freed window.
        window.connect_destroy(move |_| binding.unbind());
    }
}

/// Gives each `win.` action of the window's class its double.
pub(crate) fn publish(
    window: &gtk::ApplicationWindow,
    actions: impl Iterator<Item = WidgetAction>,
) {
    for action in actions.filter(|action| action.name().starts_with(PREFIX)) {
        let (name, parameter) = (
            &action.name()[PREFIX.len()..],
            action.parameter_type().map(|it| &**it),
        );
        let double = match action.property_name() {
            Some(property) => stateful(window, name, parameter, property),
            None => gio::SimpleAction::new(name, parameter),
        };
        let (weak, name) = (window.downgrade(), action.name().to_owned());
        double.connect_enabled_notify(move |double| {
            weak.upgrade()
                .inspect(|window| window.action_set_enabled(&name, double.is_enabled()));
        });
        let (weak, name) = (window.downgrade(), action.name().to_owned());
        double.connect_activate(move |_, parameter| {
            weak.upgrade()
                .map(|window| WidgetExt::activate_action(&window, &name, parameter));
        });
        window.add_action(&double);
    }
}

/// An action whose state is a boolean or string property of the window.
fn stateful(
    window: &gtk::ApplicationWindow,
    name: &str,
    parameter: Option<&glib::VariantTy>,
    property: &str,
) -> gio::SimpleAction {
    let state = |window: &gtk::ApplicationWindow, property: &str| {
        let value = window.property_value(property);
        let switch = value.get::<bool>().map(glib::Variant::from);
        switch.unwrap_or_else(|_| value.get::<&str>().unwrap_or_default().into())
    };
    let double = gio::SimpleAction::new_stateful(name, parameter, &state(window, property));
    let follower = double.clone();
    window.connect_notify_local(Some(property), move |window, property| {
        follower.set_state(&state(window, property.name()));
    });
    let (window, property) = (window.downgrade(), property.to_owned());
    double.connect_change_state(move |_, wanted| {
        if let Some((window, wanted)) = window.upgrade().zip(wanted) {
            match wanted.get::<bool>() {
                Some(on) => window.set_property(&property, on),
                None => window.set_property(&property, wanted.str()),
            }
        }
    });
    double
}
