//! A row that shows the path in a setting, with buttons to choose and to clear it.

use std::cell::{OnceCell, RefCell};

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::i18n::{gettext, pgettext};
use shell::task::Job;
use shell::{a11y, files, toolkit};

use crate::model::customise::messages::Messages;
use crate::model::customise::{self, keys};
use crate::model::{Settings, storage};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "path_row.ui")]
    #[properties(wrapper_type = super::PathRow)]
    pub struct PathRow {
        #[property(get, construct_only)]
        key: OnceCell<String>,
        /// The name of a sample of the file. A row without one chooses the log folder.
        #[property(get, set)]
        sample: RefCell<String>,
        pub(super) lookup: Job,
        #[template_child]
        pub(super) reset: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PathRow {
        const NAME: &str = "BackgammonPathRow";
        type Type = super::PathRow;
        type ParentType = adw::ActionRow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
            shell::template::Functions::bind_template_callbacks(class);
            class.install_action("row.reset", None, |row, _, _| {
                Settings::default().reset(&row.key())
            });
            class.install_action_async("row.choose", None, |row, _, _| row.choose());
            class.install_action_async("row.save-sample", None, |row, _, _| row.save_sample());
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for PathRow {
        fn constructed(&self) {
            self.parent_constructed();
            let row = self.obj();
            shell::settings::watch(&Settings::default(), Some(&row.key()), &*row, |row, _| {
                row.show_path()
            });
        }
    }

    impl WidgetImpl for PathRow {}
    impl ListBoxRowImpl for PathRow {}
    impl PreferencesRowImpl for PathRow {}
    impl ActionRowImpl for PathRow {}
}

glib::wrapper! {
    pub struct PathRow(ObjectSubclass<imp::PathRow>)
        @extends adw::ActionRow, adw::PreferencesRow, gtk::ListBoxRow, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Actionable;
}

#[gtk::template_callbacks]
impl PathRow {
    fn is_folder(&self) -> bool {
        self.key() == "log-folder"
    }

    #[template_callback]
    fn describe_buttons(&self) {
        toolkit::descendants::<gtk::Button>(self)
            .for_each(|it| a11y::set_description(&it, &self.title()));
    }

    fn show_path(&self) {
        let (row, chosen) = (self.clone(), Settings::default().path(&self.key()));
        self.imp().reset.set_visible(chosen.is_some());
        let default = self
            .is_folder()
            .then(|| storage::default_log_folder(&files::data_dir()));
        self.imp().lookup.start(async move {
            let shown = match chosen.or(default) {
                Some(path) => shell::portal::display_path(&path).await,
                None => pgettext("file", "None"),
            };
            a11y::set_subtitle(&row, &shown);
        });
    }

    async fn choose(self) {
        let (key, title) = (self.key(), self.title());
        let chosen = match self.is_folder() {
            true => toolkit::select_folder(&self, &title).await,
            false => toolkit::open_file(&self, &title, &[]).await,
        };
        let Some(file) = chosen else { return };
        let checked = match key.as_str() {
            "key-file" => customise::load(&file, keys::parse).await.map(drop),
            "message-file" => customise::load(&file, Messages::parse).await.map(drop),
            _ => Ok(()),
        };
        if let Err(refusal) = checked {
            toolkit::show_error(&self, &refusal.heading, &refusal.cause);
        } else if let Some(path) = file.path() {
            // Choosing the same file again reads it again.
            Settings::default().reset(&key);
            shell::settings::store(&Settings::default(), &key, &*path.to_string_lossy());
        }
    }

    async fn save_sample(self) {
        let name = self.sample();
        if let Some(file) = toolkit::save_file(&self, &gettext("Save a Sample…"), &name, &[]).await
        {
            let sample = shell::resource(&format!("backgammon/samples/{name}"));
            files::save(&self, &file, Ok(sample.to_vec())).await;
        }
    }
}
