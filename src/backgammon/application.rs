//! The application and its command line. A second start hands its options to the first window.

use std::path::PathBuf;

use adw::prelude::*;
use glib::{ExitCode, OptionArg, VariantDict};
use shell::application::{FILES, add_common_options, add_option, main_window};
use shell::i18n::{gettext, gettext_f};

use crate::model::look::Theme;
use crate::model::{Model, Settings, storage};
use crate::window::Window;
use crate::{APP_ID, files, widgets};

pub fn new() -> adw::Application {
    let application = shell::application::new(APP_ID, "backgammon", |options| {
        complaint(options).map_or(Ok(()), Err)
    });
    add_options(&application);
    application.connect_command_line(|application, command_line| {
        start(application, command_line);
        ExitCode::SUCCESS
    });
    application.connect_activate(|application| window(application).present());
    application
}

fn theme_names() -> String {
    Theme::ALL.map(Theme::id).join(", ")
}

fn add_options(application: &adw::Application) {
    let add =
        |name, kind, value, text: String| add_option(application, name, kind, &text, Some(value));
    let themes = gettext_f("The board’s theme: {names}", &[("names", &theme_names())]);
    add("theme", OptionArg::String, "NAME", themes);
    add(
        "keys",
        OptionArg::Filename,
        "FILE",
        gettext("Rebind keys from a key file"),
    );
    let messages = gettext("Take remarks and prompts from a message file");
    add("messages", OptionArg::Filename, "FILE", messages);
    let position = gettext("Play on from a Position ID, PositionID:MatchID or XGID");
    add("position", OptionArg::String, "ID", position);
    add(
        "seed",
        OptionArg::String,
        "S",
        gettext("Make the dice from this seed"),
    );
    add_common_options(application);
    let summary = gettext("Play Backgammon. FILE is a saved game or a match file.");
    application.set_option_context_summary(Some(&summary));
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
    storage::from_id(&text(options, "position")?).err()
}

/// The main window. A new one has the match that was on the table last time, or else a new match.
fn window(application: &adw::Application) -> Window {
    main_window(application).unwrap_or_else(|| {
        let (settings, folder) = (Settings::default(), shell::files::data_dir());
        settings.follow_theme();
        let (model, trouble) = Model::open(settings, folder);
        let window = Window::new(application, model.clone());
        model.network.resume();
        application.connect_shutdown(move |_| model.close());
        if let Some(cause) = trouble {
            window.present();
            shell::toolkit::show_error(
                &window,
                &gettext("Could Not Restore the Last Game"),
                &cause,
            );
        }
        window
    })
}

fn start(application: &adw::Application, command_line: &gio::ApplicationCommandLine) {
    let (options, window) = (command_line.options_dict(), window(application));
    let Model {
        session,
        custom_files,
        ..
    } = window.model();
    if let Some(theme) = text(&options, "theme").and_then(|name| Theme::from_id(&name)) {
        session.settings().use_theme(theme);
        WidgetExt::activate_action(&window, "win.redraw", None).ok();
    }
    let mut state = text(&options, "position").and_then(|id| storage::from_id(&id).ok());
    if let Some(seed) = text(&options, "seed") {
        state = Some(
            state
                .unwrap_or_else(|| session.settings().new_match())
                .seeded(&seed),
        );
    }
    if let Some(state) = state {
        widgets::replace_match(&window, session, state);
    }
    window.present();

    let file =
        |name| Some(command_line.create_file_for_arg(options.lookup::<PathBuf>(name).ok()??));
    if let Some(keys) = file("keys") {
        custom_files.use_key_file(Some(keys));
    }
    if let Some(messages) = file("messages") {
        custom_files.use_message_file(Some(messages));
    }
    if let Some(path) = paths(&options).first() {
        let file = command_line.create_file_for_arg(path);
        glib::spawn_future_local(files::open(window.clone(), session.clone(), file));
    }
}
