//! The High Scores dialog: this computer's best times, and the world's.

mod list;
mod local_page;
mod row;
mod world_page;

use adw::prelude::*;
use adw::subclass::prelude::*;
use shell::{Dialog, DialogImpl};

use crate::model::Model;
use local_page::LocalPage;
use world_page::WorldPage;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "dialog.ui")]
    pub struct ScoresDialog {
        #[template_child]
        pub(super) local: TemplateChild<adw::Bin>,
        #[template_child]
        pub(super) world: TemplateChild<adw::Bin>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ScoresDialog {
        const NAME: &str = "MinesScoresDialog";
        type Type = super::ScoresDialog;
        type ParentType = Dialog;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ScoresDialog {}
    impl WidgetImpl for ScoresDialog {}
    impl BinImpl for ScoresDialog {}
    impl DialogImpl for ScoresDialog {}
}

glib::wrapper! {
    pub struct ScoresDialog(ObjectSubclass<imp::ScoresDialog>)
        @extends Dialog, adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// Opens the dialog at the table of the present game.
pub fn present(parent: &impl IsA<gtk::Widget>, model: &Model) {
    let dialog: ScoresDialog = glib::Object::new();
    dialog
        .imp()
        .local
        .set_child(Some(&LocalPage::new(&model.world)));
    dialog
        .imp()
        .world
        .set_child(Some(&WorldPage::new(&model.world)));
    dialog.upcast::<Dialog>().present(parent);
}
