//! The application: one instance with one window, which later starts hand their options to.

use std::ops::ControlFlow;

use adw::prelude::*;
use mines_engine::{Origin, Recording, Setup};

use crate::command_line::{self, Request};
use crate::window::Window;
use crate::{files, keeper, settings};

const BAD_INPUT: u8 = 2;

pub fn run() -> glib::ExitCode {
    let application = adw::Application::new(
        Some(settings::APP_ID),
        gio::ApplicationFlags::HANDLES_COMMAND_LINE,
    );
    shell::startup(&application, "mines");
    command_line::declare(&application);
    application.connect_handle_local_options(|_, options| check(options));
    application.connect_command_line(|application, line| {
        serve(
            application,
            &Request::parse(&line.options_dict()).unwrap_or_default(),
            Some(line),
        );
        glib::ExitCode::SUCCESS
    });
    application.connect_activate(|application| serve(application, &Request::default(), None));
    application.connect_shutdown(|_| keeper::records().flush());
    let quit =
        gio::ActionEntry::builder("quit").activate(|application: &adw::Application, _, _| {
            application.windows().iter().for_each(gtk::Window::close);
        });
    application.add_action_entries([quit.build()]);
    application.run()
}

/// Answers on the caller's own terminal, before any display is opened.
fn check(options: &glib::VariantDict) -> ControlFlow<glib::ExitCode> {
    if options.contains("version") {
        println!("parlour-mines {}", shell::config::VERSION);
        return ControlFlow::Break(glib::ExitCode::SUCCESS);
    }
    let checked = Request::parse(options).and_then(|request| match request.file {
        Some(path) if !options.contains("desktop") => {
            files::check(&gio::File::for_commandline_arg(path))
        }
        _ => Ok(()),
    });
    match checked {
        Ok(()) => ControlFlow::Continue(()),
        Err(message) => {
            eprintln!("parlour-mines: {message}");
            ControlFlow::Break(BAD_INPUT.into())
        }
    }
}

fn serve(
    application: &adw::Application,
    request: &Request,
    line: Option<&gio::ApplicationCommandLine>,
) {
    let open = application
        .windows()
        .into_iter()
        .find_map(|window| window.downcast::<Window>().ok());
    let is_first = open.is_none();
    if request.asks_for_deal() {
        settings::store_spec(request.spec());
    }
    let window = open.unwrap_or_else(|| Window::new(application));
    if let Some((path, line)) = request.file.as_ref().zip(line) {
        window.open(line.create_file_for_arg(path), is_first);
    } else if request.asks_for_deal() {
        let random = settings::new_setup(request.spec());
        let setup = request.seed.map_or(random, |seed| Setup {
            seed,
            origin: Origin::Seed,
            ..random
        });
        window.start(Recording::new(setup));
    } else if is_first {
        window.resume_saved_game();
    }
    window.present();
}
