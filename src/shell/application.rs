//! A game's application: one instance with one main window, to which later starts hand their options.

use std::ops::ControlFlow;

use adw::prelude::*;
use glib::{ExitCode, VariantDict};

use crate::{config, startup};

/// GLib's name for the arguments that are not options.
pub const FILES: &str = "";
const BAD_INPUT: u8 = 2;

mod imp {
    use adw::subclass::prelude::*;

    #[derive(Default)]
    pub struct Application;

    #[glib::object_subclass]
    impl ObjectSubclass for Application {
        const NAME: &str = "ParlourApplication";
        type Type = super::Application;
        type ParentType = adw::Application;
    }

    impl ObjectImpl for Application {}

    impl ApplicationImpl for Application {
        fn startup(&self) {
            crate::preload::beside(|| self.parent_startup());
        }
    }

    impl GtkApplicationImpl for Application {}
    impl AdwApplicationImpl for Application {}
}

glib::wrapper! {
    /// An application that starts sooner.
    pub struct Application(ObjectSubclass<imp::Application>)
        @extends adw::Application, gtk::Application, gio::Application,
        @implements gio::ActionGroup, gio::ActionMap;
}

/// The application of `parlour-<game>`, with the action `app.quit`. It answers
/// `--version`, and what `check` says against the options, on the caller's own
/// terminal and before any display is opened.
pub fn new(
    id: &str,
    game: &'static str,
    check: fn(&VariantDict) -> Result<(), String>,
) -> adw::Application {
    let application: adw::Application = glib::Object::builder::<Application>()
        .property("application-id", id)
        .property("flags", gio::ApplicationFlags::HANDLES_COMMAND_LINE)
        .build()
        .upcast();
    startup::prepare(&application, game);
    application.connect_handle_local_options(move |_, options| {
        if options.contains("version") {
            println!("parlour-{game} {}", config::VERSION);
            return ControlFlow::Break(ExitCode::SUCCESS);
        }
        match check(options) {
            Ok(()) => ControlFlow::Continue(()),
            Err(complaint) => {
                eprintln!("parlour-{game}: {complaint}");
                ControlFlow::Break(BAD_INPUT.into())
            }
        }
    });
    let quit =
        gio::ActionEntry::builder("quit").activate(|application: &adw::Application, _, _| {
            main_window::<adw::ApplicationWindow>(application).inspect(|window| window.close());
        });
    application.add_action_entries([quit.build()]);
    application
}

/// The game's window, if it is open.
pub fn main_window<W: IsA<gtk::Window>>(application: &adw::Application) -> Option<W> {
    let mut windows = application.windows().into_iter();
    windows.find_map(|window| window.downcast().ok())
}
