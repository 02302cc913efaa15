//! Report a Bug: a description and the versions, to copy, save or take to the tracker.

use std::cell::RefCell;

use adw::prelude::*;
use adw::subclass::prelude::*;

use crate::i18n::{self, gettext};
use crate::{Dialog, DialogImpl, config, files, toast, toolkit};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate, glib::Properties)]
    #[template(file = "bug_report.ui")]
    #[properties(wrapper_type = super::BugReport)]
    pub struct BugReport {
        #[property(get, set)]
        versions: RefCell<String>,
        #[template_child]
        pub(super) description: TemplateChild<gtk::TextView>,
        #[template_child]
        pub(super) details: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) tracker: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BugReport {
        const NAME: &str = "ParlourBugReport";
        type Type = super::BugReport;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.install_action("report.copy", None, |report, _, _| report.copy());
            class.install_action_async("report.save", None, |report, _, _| report.save());
            class.install_action("report.open-tracker", None, |report, _, _| {
                report.copy();
                config::BUG_TRACKER.inspect(|tracker| toolkit::open_uri(report, tracker));
            });
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for BugReport {}
    impl WidgetImpl for BugReport {}
    impl BinImpl for BugReport {}
    impl DialogImpl for BugReport {}
}

glib::wrapper! {
    pub struct BugReport(ObjectSubclass<imp::BugReport>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl BugReport {
    pub fn dialog(versions: &str) -> Dialog {
        let report: Self = glib::Object::builder()
            .property("versions", versions)
            .build();
        let imp = report.imp();
        // A line of Latin letters alone would otherwise keep to the left.
        let mark = if i18n::is_right_to_left() {
            "\u{200F}"
        } else {
            ""
        };
        let lines: Vec<_> = versions.lines().map(|it| format!("{mark}{it}")).collect();
        imp.details.set_label(&lines.join("\n"));
        imp.tracker.set_visible(config::BUG_TRACKER.is_some());
        report.upcast()
    }

    fn text(&self) -> String {
        let description: String = self.imp().description.buffer().property("text");
        format!("{}\n\n{}\n", description.trim(), self.versions())
    }

    fn copy(&self) {
        self.clipboard().set_text(&self.text());
        toast::show(self, &gettext("Report copied"));
    }

    async fn save(self) {
        let title = gettext("Save Report");
        if let Some(file) = toolkit::save_file(&self, &title, "parlour-bug.txt", &[]).await {
            files::save(&self, &file, Ok(self.text().into_bytes())).await;
        }
    }
}
