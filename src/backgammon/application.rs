//! The application and its command line. A second start hands its options to the first window.

use std::path::PathBuf;

use adw::prelude::*;
use glib::{ExitCode, OptionArg, OptionFlags, VariantDict};
use shell::application::{FILES, main_window};
use shell::i18n::{gettext, gettext_f};

use crate::board::Theme;
use crate::session::Session;
use crate::window::Window;
use crate::{APP_ID, files, settings};

pub fn new() -> adw::Application {
    let application = shell::application::new(APP_ID, "backgammon", |options| {
        complaint(options).map_or(Ok(()), Err)
    });
    add_options(&application);
    application.connect_command_line(|application, command_line| {
        start(application, command_line);
        ExitCode::SUCCESS
    });
    application.connect_activate(|application| {
        main_window(application)
            .unwrap_or_else(|| Window::new(application))
            .present();
    });
    application
}

fn theme_names() -> String {
    Theme::ALL.map(Theme::id).join(", ")
}

fn add_options(application: &adw::Application) {
    let theme = gettext_f("The board’s theme: {names}", &[("names", &theme_names())]);
    let file = gettext("[FILE]");
    let summary = gettext("Play Backgammon. FILE is a saved game or a match file.");
    application.set_option_context_summary(Some(&summary));
    let options = [
        ("theme", OptionArg::String, theme, Some("NAME")),
        (
            "keys",
            OptionArg::Filename,
            gettext("Rebind keys from a key file"),
            Some("FILE"),
        ),
        (
            "messages",
            OptionArg::Filename,
            gettext("Take remarks and prompts from a message file"),
            Some("FILE"),
        ),
        (
            "position",
            OptionArg::String,
            gettext("Play on from a Position ID, PositionID:MatchID or XGID"),
            Some("ID"),
        ),
        (
            "seed",
            OptionArg::String,
            gettext("Make the dice from this seed"),
            Some("S"),
        ),
        (
            "version",
            OptionArg::None,
            gettext("Show the version"),
            None,
        ),
        (FILES, OptionArg::FilenameArray, String::new(), Some(&file)),
    ];
    for (name, kind, description, value) in options {
        application.add_main_option(name, 0.into(), OptionFlags::NONE, kind, &description, value);
    }
}

fn text(options: &VariantDict, name: &str) -> Option<String> {
    options.lookup(name).ok().flatten()
}

fn paths(options: &VariantDict) -> Vec<PathBuf> {
    options.lookup(FILES).ok().flatten().unwrap_or_default()
}

fn complaint(options: &VariantDict) -> Option<String> {
    if text(options, "theme").is_some_and(|name| Theme::from_id(&name).is_none()) {
        return Some(gettext_f(
            "The theme must be one of: {names}",
            &[("names", &theme_names())],
        ));
    }
    let starts = usize::from(options.contains("position") || options.contains("seed"));
    if starts + paths(options).len() > 1 {
        return Some(gettext(
            "Only one file can be opened, and not together with --position or --seed.",
        ));
    }
    files::session_from_id(&text(options, "position")?).err()
}

fn start(application: &adw::Application, command_line: &gio::ApplicationCommandLine) {
    let options = command_line.options_dict();
    let theme = text(&options, "theme").and_then(|name| Theme::from_id(&name));
    theme.inspect(|theme| settings::use_theme(*theme));
    let window = main_window(application).unwrap_or_else(|| Window::new(application));
    if theme.is_some() {
        window.redraw();
    }
    let position = text(&options, "position").and_then(|id| files::session_from_id(&id).ok());
    let session = match text(&options, "seed") {
        Some(seed) => Some(
            position
                .unwrap_or_else(Session::from_settings)
                .seeded(&seed),
        ),
        None => position,
    };
    if let Some(session) = session {
        window.replace(session);
    }
    window.present();

    let file =
        |name| Some(command_line.create_file_for_arg(options.lookup::<PathBuf>(name).ok()??));
    if let Some(keys) = file("keys") {
        window.use_key_file(Some(keys));
    }
    if let Some(messages) = file("messages") {
        window.use_message_file(Some(messages));
    }
    if let Some(path) = paths(&options).first() {
        files::open(&window, command_line.create_file_for_arg(path));
    }
}
