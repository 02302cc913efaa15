//! Starting Mines, or handing a second start's options to the open window.

use adw::prelude::*;
use mines_engine::{Recording, Setup};
use shell::toast;

use crate::command_line::{self, Request};
use crate::model::{Model, Settings};
use crate::window::Window;
use crate::{APP_ID, files};

pub fn run() -> glib::ExitCode {
    let application = shell::application::new(APP_ID, "mines", check);
    command_line::declare(&application);
    application.connect_command_line(|application, line| {
        let request = Request::parse(&line.options_dict()).unwrap_or_default();
        let file = request
            .file
            .as_ref()
            .map(|path| line.create_file_for_arg(path));
        serve(application, &request, file);
        glib::ExitCode::SUCCESS
    });
    application.connect_activate(|application| serve(application, &Request::default(), None));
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

fn serve(application: &adw::Application, request: &Request, file: Option<gio::File>) {
    let settings = Settings::default();
    if request.asks_for_deal() {
        settings.store_spec(request.spec(&settings));
    }
    let mut left = None;
    let window = shell::application::main_window(application).unwrap_or_else(|| {
        shell::screen_reader::follow();
        let model = Model::new(settings.clone(), shell::files::data_dir());
        // Asked for before any new game can be saved over it.
        left = Some(model.records.left_game());
        let records = model.records.clone();
        application.connect_shutdown(move |_| records.close());
        Window::new(application, model)
    });
    let session = window.model().session.clone();
    let first = session.uid();
    if file.is_none() && request.asks_for_deal() {
        let random = settings.new_setup(request.spec(&settings));
        let seeded = |seed| {
            crate::model::Way::of(&random).apply(Setup {
                first_click: random.first_click,
                ..Setup::seeded(random.spec, seed)
            })
        };
        session.start(Recording::new(request.seed.map_or(random, seeded)));
    }
    window.present();
    glib::spawn_future_local(async move {
        if let Some(file) = file {
            files::open(&window, &session, file).await;
        }
        let Some(left) = left else { return };
        match left.await {
            Ok(Some(left)) => session.take_up(left, first),
            Ok(None) => {}
            Err(message) => toast::show(&window, &message),
        }
    });
}
