//! A game's application: one instance with one main window, to which later starts hand their options.

use std::ops::ControlFlow;

use adw::prelude::*;
use glib::{ExitCode, VariantDict};

use crate::i18n::gettext;
use crate::{config, startup, toolkit};

/// GLib's name for the arguments that are not options.
pub const FILES: &str = "";
const BAD_INPUT: u8 = 2;

/// The application of `parlour-<game>`, with the action `app.quit`. It answers
/// `--version`, and what `check` says against the options, on the caller's own
/// terminal and before any display is opened.
pub fn new(
    id: &str,
    game: &'static str,
    check: fn(&VariantDict) -> Result<(), String>,
) -> adw::Application {
    let application = adw::Application::new(Some(id), gio::ApplicationFlags::HANDLES_COMMAND_LINE);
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
            main_window::<gtk::Window>(application).map(|it| toolkit::close_with_dialogs(&it));
        });
    application.add_action_entries([quit.build()]);
    application
}

/// The game's window, if it is open.
pub fn main_window<W: IsA<gtk::Window>>(application: &adw::Application) -> Option<W> {
    let mut windows = application.windows().into_iter();
    windows.find_map(|window| window.downcast().ok())
}

/// Declares an option for `--help` and for the parser. `value` names its argument.
pub fn add_option(
    application: &adw::Application,
    name: &str,
    kind: glib::OptionArg,
    description: &str,
    value: Option<&str>,
) {
    application.add_main_option(
        name,
        0.into(),
        glib::OptionFlags::NONE,
        kind,
        description,
        value,
    );
}

/// Declares `--version`, and the files that follow the options.
pub fn add_common_options(application: &adw::Application) {
    let (version, file) = (gettext("Show the version"), gettext("[FILE]"));
    add_option(
        application,
        "version",
        glib::OptionArg::None,
        &version,
        None,
    );
    add_option(
        application,
        FILES,
        glib::OptionArg::FilenameArray,
        "",
        Some(&file),
    );
}
