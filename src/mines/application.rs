//! Starting Mines, or handing a second start's options to the open window.

use adw::prelude::*;
use mines_engine::{Origin, Recording, Setup};

use crate::command_line::{self, Request};
use crate::window::Window;
use crate::{files, keeper, settings, store};

pub fn run() -> glib::ExitCode {
    let application = shell::application::new(settings::APP_ID, "mines", check);
    command_line::declare(&application);
    application.connect_command_line(|application, line| {
        serve(
            application,
            &Request::parse(&line.options_dict()).unwrap_or_default(),
            Some(line),
        );
        glib::ExitCode::SUCCESS
    });
    application.connect_activate(|application| serve(application, &Request::default(), None));
    application.connect_shutdown(|_| store::records().flush());
    application.run()
}

fn check(options: &glib::VariantDict) -> Result<(), String> {
    match Request::parse(options)?.file {
        Some(path) if !options.contains("desktop") => {
            files::check(&gio::File::for_commandline_arg(path))
        }
        _ => Ok(()),
    }
}

fn serve(
    application: &adw::Application,
    request: &Request,
    line: Option<&gio::ApplicationCommandLine>,
) {
    let open = shell::application::main_window(application);
    // Asked for before any new game can be saved over it.
    let left = open.is_none().then(keeper::load);
    if request.asks_for_deal() {
        settings::store_spec(request.spec());
    }
    let window = open.unwrap_or_else(|| Window::new(application));
    let file = request.file.as_ref().zip(line);
    let file = file.map(|(path, line)| line.create_file_for_arg(path));
    let untouched = window.session().uid();
    if file.is_none() && request.asks_for_deal() {
        let random = settings::new_setup(request.spec());
        let setup = request.seed.map_or(random, |seed| Setup {
            seed,
            origin: Origin::Seed,
            ..random
        });
        window.start(Recording::new(setup));
    }
    window.spawn(async move |window| {
        if let Some(file) = file {
            files::open(&window, file).await;
        }
        if let Some(left) = left {
            window.take_up(left.await, untouched);
        }
    });
    window.present();
}
