//! Preferences in a window, with rows that are made in code.

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::i18n::{gettext, pgettext};
use crate::preferences::{ChoiceRow, EntryRow, NumberRow, Preferences, SliderRow, SwitchRow};
use crate::{SecondaryWindow, SecondaryWindowImpl, settings, toolkit};

#[derive(Default)]
pub struct Imp(adw::ViewStack);

#[glib::object_subclass]
impl ObjectSubclass for Imp {
    const NAME: &str = "ParlourPreferencesWindow";
    type Type = PreferencesWindow;
    type ParentType = SecondaryWindow;
}

impl ObjectImpl for Imp {}
impl WidgetImpl for Imp {}
impl WindowImpl for Imp {}
impl AdwWindowImpl for Imp {}
impl SecondaryWindowImpl for Imp {}

glib::wrapper! {
    /// Pages of settings. See [`present`].
    pub struct PreferencesWindow(ObjectSubclass<Imp>)
        @extends SecondaryWindow, adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

/// Opens the preferences, which `fill` adds the pages to, or raises them if they are open.
#[deprecated = "subclass `Preferences`"]
pub fn present(
    parent: &impl IsA<gtk::Widget>,
    fill: impl FnOnce(&PreferencesWindow),
) -> PreferencesWindow {
    let window = SecondaryWindow::present_unique("preferences", || {
        let window: PreferencesWindow = glib::Object::new();
        let view = glib::Object::builder::<Preferences>().property("pages", &window.imp().0);
        window
            .upcast_ref::<SecondaryWindow>()
            .set_up(parent, &gettext("Preferences"), 660, 680);
        window.set_content(Some(&view.build()));
        fill(&window);
        window.upcast()
    });
    window.downcast().expect("only we use this name")
}

/// Rows under a plain-text `title`, which may be empty.
#[deprecated = "use a template"]
pub fn group<R: IsA<gtk::Widget>>(
    title: &str,
    rows: impl IntoIterator<Item = R>,
) -> adw::PreferencesGroup {
    let group = adw::PreferencesGroup::new();
    group.set_title(&glib::markup_escape_text(title));
    rows.into_iter().for_each(|row| group.add(&row));
    group
}

impl PreferencesWindow {
    /// Makes rows that are bound to keys of `settings`.
    pub fn rows(&self, settings: &gio::Settings) -> Rows {
        Rows(self.clone(), settings.clone())
    }

    /// Adds a page. Its name for [`Self::show_page`] is `icon_name`.
    pub fn add_page(
        &self,
        title: &str,
        icon_name: &str,
        groups: impl IntoIterator<Item = adw::PreferencesGroup>,
    ) {
        let (pages, page) = (&self.imp().0, adw::PreferencesPage::new());
        groups.into_iter().for_each(|group| page.add(&group));
        pages.add_titled_with_icon(&page, Some(icon_name), title, icon_name);
    }

    /// Turns to the page that was added with this icon.
    pub fn show_page(&self, icon_name: &str) {
        self.imp().0.set_visible_child_name(icon_name);
    }

    /// Puts a key under Cancel and Defaults.
    pub fn track(&self, settings: &gio::Settings, key: &str) {
        toolkit::descendants::<Preferences>(self).for_each(|view| view.track(settings, key));
    }
}

/// Makes rows for the keys of one schema.
#[deprecated = "name the rows in a template"]
#[derive(Debug)]
pub struct Rows(PreferencesWindow, gio::Settings);

impl Rows {
    /// The settings that the rows are bound to.
    pub fn settings(&self) -> &gio::Settings {
        &self.1
    }

    /// A row for `key` that the caller adds its own control to.
    pub fn custom(&self, key: &str, title: &str, subtitle: &str) -> adw::ActionRow {
        self.titled(glib::Object::new(), key, title, subtitle)
    }

    /// A [`SwitchRow`].
    pub fn switch(&self, key: &str, title: &str, subtitle: &str) -> gtk::Widget {
        let row: SwitchRow = self.titled(glib::Object::new(), key, title, subtitle);
        self.1.bind(key, &row, "active").build();
        row.upcast()
    }

    /// A [`ChoiceRow`] of values, each with its label.
    pub fn choice<V: Into<glib::Variant>>(
        &self,
        key: &str,
        title: &str,
        subtitle: &str,
        choices: impl IntoIterator<Item = (V, String)>,
    ) -> gtk::Widget {
        let (values, labels): (Vec<_>, Vec<_>) = choices
            .into_iter()
            .map(|(value, label)| (value.into(), label))
            .unzip();
        let row: ChoiceRow = self.titled(glib::Object::new(), key, title, subtitle);
        row.set_model(Some(&labels.into_iter().collect::<gtk::StringList>()));
        row.bind(&self.1, key, values);
        row.upcast()
    }

    /// A [`NumberRow`].
    pub fn number(&self, key: &str, title: &str, subtitle: &str) -> gtk::Widget {
        let row: NumberRow = self.titled(glib::Object::new(), key, title, subtitle);
        row.bind(&self.1, key);
        row.upcast()
    }

    /// A [`SliderRow`].
    pub fn slider(&self, key: &str, title: &str) -> gtk::Widget {
        let row: SliderRow = self.titled(glib::Object::new(), key, title, "");
        row.bind(&self.1, key);
        row.upcast()
    }

    /// An [`EntryRow`].
    pub fn entry(&self, key: &str, title: &str, max_length: usize) -> gtk::Widget {
        let row = glib::Object::builder::<EntryRow>().property("limit", max_length as i32);
        let row = self.titled(row.build(), key, title, "");
        self.1.bind(key, &row, "text").build();
        row.upcast()
    }

    /// The choice of light, dark or the system's style.
    pub fn color_scheme(&self) -> gtk::Widget {
        let choices = [
            ("system", pgettext("color scheme", "System")),
            ("light", pgettext("color scheme", "Light")),
            ("dark", pgettext("color scheme", "Dark")),
        ];
        let rows = self.0.rows(&settings::shell());
        rows.choice(
            settings::COLOR_SCHEME,
            &gettext("Light or Dark"),
            "",
            choices,
        )
    }

    fn titled<R: IsA<adw::PreferencesRow>>(
        &self,
        row: R,
        key: &str,
        title: &str,
        subtitle: &str,
    ) -> R {
        self.0.track(&self.1, key);
        row.set_use_markup(false);
        row.set_title(title);
        if !subtitle.is_empty() {
            row.set_property("subtitle", subtitle);
        }
        row
    }
}
