//! The preferences dialog. Changes apply at once, and can be taken back while it is open.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use gtk::gdk::{Key, ModifierType};

use crate::i18n::gettext;
use crate::template::Functions;
use crate::{Dialog, DialogImpl, settings, toolkit};

/// A setting as it was when the dialog opened.
#[derive(Clone)]
struct Original {
    settings: gio::Settings,
    key: String,
    /// `None` if the player had never set it.
    value: Option<glib::Variant>,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "dialog.ui")]
    #[properties(wrapper_type = super::Preferences)]
    pub struct Preferences {
        /// A stack of `AdwPreferencesPage`s.
        #[property(get, set)]
        pages: RefCell<Option<adw::ViewStack>>,
        #[property(get, set)]
        searching: Cell<bool>,
        /// Whether the dialog ends with OK or Cancel, as under KDE.
        #[property(get, set)]
        has_buttons: Cell<bool>,
        pub(super) originals: RefCell<Vec<Original>>,
        /// The rows that the search has found.
        found: RefCell<Vec<gtk::Widget>>,
        #[template_child]
        search: TemplateChild<gtk::SearchEntry>,
        #[template_child]
        results: TemplateChild<gtk::ListBox>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Preferences {
        const NAME: &str = "ParlourPreferences";
        type Type = super::Preferences;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_callbacks();
            Functions::bind_template_callbacks(class);
            class.install_property_action("preferences.search", "searching");
            class.install_action("preferences.ok", None, |dialog, _, _| dialog.close());
            class.install_action("preferences.cancel", None, |dialog, _, _| dialog.cancel());
            class.install_action("preferences.undo", None, |dialog, _, _| {
                dialog.restore(|original| original);
                toolkit::announce(dialog, &gettext("Changes undone"));
            });
            class.install_action("preferences.defaults", None, |dialog, _, _| {
                dialog.restore(|_| None);
                toolkit::announce(dialog, &gettext("Defaults restored"));
            });
            class.add_binding_action(Key::f, ModifierType::CONTROL_MASK, "preferences.search");
            class.add_binding(Key::Escape, ModifierType::empty(), |dialog| {
                dialog
                    .has_buttons()
                    .then(|| dialog.cancel())
                    .is_some()
                    .into()
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Preferences {
        fn constructed(&self) {
            self.parent_constructed();
            let dialog = self.obj();
            dialog.set_has_buttons(toolkit::is_kde());
            dialog.connect_searching_notify(|dialog| dialog.imp().update_results());
            let widgets = dialog
                .pages()
                .into_iter()
                .flat_map(|it| toolkit::descendants::<gtk::Widget>(&it));
            for widget in widgets.filter(|widget| widget.has_property("key")) {
                let key = widget.property::<Option<String>>("key");
                key.inspect(|key| dialog.track(&settings::holding(key), key));
            }
        }
    }

    impl WidgetImpl for Preferences {}
    impl BinImpl for Preferences {}
    impl DialogImpl for Preferences {}

    #[gtk::template_callbacks]
    impl Preferences {
        /// A number field holds back what was typed until it loses the focus.
        #[template_callback]
        pub(super) fn commit_typing(&self) {
            let fields = toolkit::descendants::<gtk::SpinButton>(&*self.obj());
            fields
                .filter(|field| field.focus_child().is_some())
                .for_each(|field| field.update());
        }

        #[template_callback]
        fn update_results(&self) {
            let (Some(pages), wanted) = (self.obj().pages(), self.search.text().to_lowercase())
            else {
                return;
            };
            let (mut found, results) = (Vec::new(), gio::ListStore::new::<adw::ActionRow>());
            for page in toolkit::children(&pages).filter(|_| self.searching.get()) {
                let groups = toolkit::descendants::<adw::PreferencesGroup>(&page);
                for (target, title) in groups.flat_map(|group| matches(&group, wanted.trim())) {
                    let result = adw::ActionRow::builder()
                        .use_markup(false)
                        .activatable(true)
                        .build();
                    result.set_title(&title);
                    result.set_subtitle(&pages.page(&page).title().unwrap_or_default());
                    results.append(&result);
                    found.push(target);
                }
            }
            self.found.replace(found);
            self.results
                .bind_model(Some(&results), |row| row.clone().downcast().expect("a row"));
        }

        #[template_callback]
        fn open_first_result(&self) {
            self.update_results();
            self.results
                .row_at_index(0)
                .inspect(|row| self.open_result(row));
        }

        #[template_callback]
        fn open_result(&self, result: &gtk::ListBoxRow) {
            let (dialog, row) = (
                self.obj(),
                self.found.borrow()[result.index() as usize].clone(),
            );
            let page = row.ancestor(adw::PreferencesPage::static_type());
            dialog.set_searching(false);
            if let Some((pages, page)) = dialog.pages().zip(page) {
                pages.set_visible_child(&page);
                // A row that is switched off leads to the one above, which switches it on.
                let mut upwards = std::iter::successors(Some(row), gtk::Widget::prev_sibling);
                upwards
                    .find(WidgetExt::is_sensitive)
                    .inspect(toolkit::focus_when_placed);
            }
        }
    }
}

/// The rows of `group` that have `wanted` in their words or in its heading, with their titles.
/// A group without rows stands for itself.
fn matches(group: &adw::PreferencesGroup, wanted: &str) -> Vec<(gtk::Widget, glib::GString)> {
    let has = |text: glib::GString| text.to_lowercase().contains(wanted);
    let rows: Vec<_> = toolkit::descendants::<adw::PreferencesRow>(group).collect();
    if rows.is_empty() && !group.title().is_empty() && has(group.title()) {
        return vec![(group.clone().upcast(), group.title())];
    }
    let is_found = |row: &&adw::PreferencesRow| {
        let subtitle = row.downcast_ref().and_then(adw::ActionRow::subtitle);
        row.get_visible() && (has(row.title()) || subtitle.is_some_and(has) || has(group.title()))
    };
    let found = rows.iter().filter(is_found);
    found
        .map(|row| (row.clone().upcast(), row.title()))
        .collect()
}

glib::wrapper! {
    /// The parent class of a game's preferences: `pages` with search, undoing and defaults.
    pub struct Preferences(ObjectSubclass<imp::Preferences>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Preferences {
    /// Shows the dialog at the page with this name.
    pub fn present_page(&self, parent: &impl IsA<gtk::Widget>, name: &str) {
        self.pages()
            .inspect(|pages| pages.set_visible_child_name(name));
        self.upcast_ref::<Dialog>().present(parent);
    }

    /// Puts a key under undoing and defaults. That of a widget with a `key` property is already.
    pub fn track(&self, settings: &gio::Settings, key: &str) {
        self.imp().originals.borrow_mut().push(Original {
            settings: settings.clone(),
            key: key.to_owned(),
            value: settings.user_value(key),
        });
    }

    fn close(&self) {
        self.imp().commit_typing();
        self.upcast_ref::<Dialog>().close();
    }

    fn cancel(&self) {
        self.restore(|original| original);
        self.close();
    }

    /// Gives each key what `wanted` makes of its original value; `None` is the default.
    fn restore(&self, wanted: fn(Option<glib::Variant>) -> Option<glib::Variant>) {
        self.imp().commit_typing();
        let originals = self.imp().originals.borrow().clone();
        for original in originals {
            settings::store_or_reset(&original.settings, &original.key, wanted(original.value));
        }
    }
}

/// Lets a widget have [`Preferences`] as its `ParentType`.
pub trait PreferencesImpl: DialogImpl {}

// SAFETY: the class adds no virtual methods, so the parent's set-up is all there is to do.
unsafe impl<T: PreferencesImpl> IsSubclassable<T> for Preferences {}
