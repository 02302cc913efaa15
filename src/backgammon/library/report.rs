//! What came of an import, with each file that was refused and why.

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::i18n::{gettext, ngettext, sentences};
use shell::{Dialog, DialogImpl, a11y, toast};

use crate::model::library::Report;
use crate::widgets::ShortList;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "report.ui")]
    pub struct ReportDialog {
        #[template_child]
        pub(super) summary: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) refused_group: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub(super) refused: TemplateChild<ShortList>,
        #[template_child]
        pub(super) incomplete_group: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub(super) incomplete: TemplateChild<ShortList>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ReportDialog {
        const NAME: &str = "BackgammonImportReport";
        type Type = super::ReportDialog;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            ShortList::ensure_type();
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ReportDialog {}
    impl WidgetImpl for ReportDialog {}
    impl BinImpl for ReportDialog {}
    impl DialogImpl for ReportDialog {}
}

glib::wrapper! {
    pub struct ReportDialog(ObjectSubclass<imp::ReportDialog>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// A toast is enough when nothing went wrong.
pub fn present(parent: &impl IsA<gtk::Widget>, report: Report) {
    let summary = summary(&report);
    if report.refused.is_empty() && report.incomplete.is_empty() {
        return toast::show(parent, &summary);
    }
    let dialog: ReportDialog = glib::Object::new();
    let imp = dialog.imp();
    imp.summary.set_label(&summary);
    for (group, list, files) in [
        (&imp.refused_group, &imp.refused, report.refused),
        (&imp.incomplete_group, &imp.incomplete, report.incomplete),
    ] {
        group.set_visible(!files.is_empty());
        list.set_items(files, |(name, cause)| {
            let row = adw::ActionRow::builder().use_markup(false).build();
            row.set_title(name);
            row.set_subtitle(cause);
            a11y::set_description(&row, cause);
            row
        });
    }
    dialog.upcast::<Dialog>().present(parent);
}

fn summary(
    &Report {
        added, duplicates, ..
    }: &Report,
) -> String {
    let news = match added {
        0 => gettext("No new matches were found."),
        _ => ngettext(
            "{count} match was imported.",
            "{count} matches were imported.",
            added,
        ),
    };
    let known = (duplicates > 0).then(|| {
        ngettext(
            "{count} match was there already.",
            "{count} matches were there already.",
            duplicates,
        )
    });
    sentences([news].into_iter().chain(known))
}
