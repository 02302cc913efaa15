//! The preferences window: changes apply at once, and Cancel takes them back.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;

use super::Rows;
use crate::i18n::gettext;
use crate::{SecondaryWindow, SecondaryWindowImpl, settings, toolkit};

/// Below this width, the pages' names go under their icons.
const NARROW_WIDTH: i32 = 600;

/// A setting as it was when the window opened.
#[derive(Clone)]
struct Original {
    settings: gio::Settings,
    key: String,
    /// `None` if the player had never set it.
    value: Option<glib::Variant>,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct PreferencesWindow {
        pub(super) pages: adw::ViewStack,
        pub(super) originals: RefCell<Vec<Original>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PreferencesWindow {
        const NAME: &str = "ParlourPreferencesWindow";
        type Type = super::PreferencesWindow;
        type ParentType = SecondaryWindow;

        fn class_init(class: &mut Self::Class) {
            class.install_action("preferences.ok", None, |window, _, _| window.accept());
            class.install_action("preferences.cancel", None, |window, _, _| window.cancel());
            class.install_action("preferences.defaults", None, |window, _, _| window.reset());
        }
    }

    impl ObjectImpl for PreferencesWindow {}
    impl WidgetImpl for PreferencesWindow {}
    impl WindowImpl for PreferencesWindow {}
    impl AdwWindowImpl for PreferencesWindow {}
    impl SecondaryWindowImpl for PreferencesWindow {}
}

glib::wrapper! {
    /// Pages of settings, with Defaults, Cancel and OK. See [`super::present`].
    pub struct PreferencesWindow(ObjectSubclass<imp::PreferencesWindow>)
        @extends SecondaryWindow, adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

impl PreferencesWindow {
    pub(super) fn new(parent: &gtk::Widget) -> Self {
        let window: Self = glib::Object::new();
        let pages = &window.imp().pages;
        pages.set_vexpand(true);
        let switcher = adw::ViewSwitcher::builder()
            .stack(pages)
            .policy(adw::ViewSwitcherPolicy::Wide)
            .build();

        let frame: &SecondaryWindow = window.upcast_ref();
        frame.set_up(parent, &gettext("Preferences"), 660, 680);
        frame.header_bar().set_title_widget(Some(&switcher));
        frame.header_bar().set_show_start_title_buttons(false);
        frame.header_bar().set_show_end_title_buttons(false);

        let body = gtk::Box::new(gtk::Orientation::Vertical, 0);
        body.append(pages);
        body.append(&gtk::Separator::new(gtk::Orientation::Horizontal));
        body.append(&button_bar());
        frame.set_body(&body);
        window.add_controller(cancel_on_escape());
        frame.on_narrow(NARROW_WIDTH, move |narrow| {
            use adw::ViewSwitcherPolicy::{Narrow, Wide};
            switcher.set_policy(if narrow { Narrow } else { Wide });
        });
        window
    }

    /// Makes rows that are bound to keys of `settings`.
    pub fn rows(&self, settings: &gio::Settings) -> Rows {
        Rows::new(self, settings)
    }

    /// Adds a page. Its name for [`Self::show_page`] is `icon_name`.
    pub fn add_page(
        &self,
        title: &str,
        icon_name: &str,
        groups: impl IntoIterator<Item = adw::PreferencesGroup>,
    ) {
        let page = adw::PreferencesPage::builder().title(title).build();
        groups.into_iter().for_each(|group| page.add(&group));
        let pages = &self.imp().pages;
        pages.add_titled_with_icon(&page, Some(icon_name), title, icon_name);
    }

    /// Turns to the page that was added with this icon.
    pub fn show_page(&self, icon_name: &str) {
        self.imp().pages.set_visible_child_name(icon_name);
    }

    /// Puts a key under Cancel and Defaults. [`Rows`] does so for its own.
    pub fn track(&self, settings: &gio::Settings, key: &str) {
        self.imp().originals.borrow_mut().push(Original {
            settings: settings.clone(),
            key: key.to_owned(),
            value: settings.user_value(key),
        });
    }

    fn accept(&self) {
        self.commit_typing();
        self.close();
    }

    fn cancel(&self) {
        self.commit_typing();
        for Original {
            settings,
            key,
            value,
        } in self.originals()
        {
            match value {
                Some(value) => settings::store(&settings, &key, value),
                None => unset(&settings, &key),
            }
        }
        self.close();
    }

    fn reset(&self) {
        self.commit_typing();
        for Original { settings, key, .. } in self.originals() {
            unset(&settings, &key);
        }
        toolkit::announce(self, &gettext("Defaults restored"));
    }

    fn originals(&self) -> Vec<Original> {
        self.imp().originals.borrow().clone()
    }

    /// A number field holds back what was typed until it loses the focus.
    fn commit_typing(&self) {
        let field = GtkWindowExt::focus(self)
            .and_then(|focus| focus.ancestor(gtk::SpinButton::static_type()));
        if let Some(field) = field.and_downcast::<gtk::SpinButton>() {
            field.update();
        }
    }
}

/// Resetting a key that is not set would still tell everyone that it changed.
fn unset(settings: &gio::Settings, key: &str) {
    if settings.user_value(key).is_some() {
        settings.reset(key);
    }
}

/// A binding of the class would lose to the parent class's, which only closes.
fn cancel_on_escape() -> gtk::ShortcutController {
    let controller = gtk::ShortcutController::new();
    controller.add_shortcut(gtk::Shortcut::new(
        gtk::ShortcutTrigger::parse_string("Escape"),
        Some(gtk::NamedAction::new("preferences.cancel")),
    ));
    controller
}

fn button_bar() -> gtk::Box {
    let button = |label: String, action| {
        let button = gtk::Button::with_mnemonic(&label);
        button.set_action_name(Some(action));
        button
    };
    let defaults = button(gettext("_Defaults"), "preferences.defaults");
    defaults.set_hexpand(true);
    defaults.set_halign(gtk::Align::Start);
    let ok = button(gettext("_OK"), "preferences.ok");
    ok.add_css_class("suggested-action");

    let bar = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    bar.add_css_class("button-bar");
    bar.append(&defaults);
    bar.append(&button(gettext("_Cancel"), "preferences.cancel"));
    bar.append(&ok);
    bar
}
