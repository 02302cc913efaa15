//! Finished games: storing them, and the High Scores window.

mod chooser;
mod finish;
mod local;
mod result_line;
mod table;
mod window;

use std::cell::Cell;

use adw::prelude::*;
use records::mines::GameId;

pub use chooser::Chooser;
pub use table::{Line, Table};
pub use window::refresh;

use crate::session::Update;
use crate::window::Window;
use result_line::ResultLine;

thread_local! {
    /// The last ranked win since the program started, which its table marks.
    static LATEST: Cell<Option<GameId>> = const { Cell::new(None) };
}

pub fn attach(main: &Window) {
    main.add_command("high-scores", |main| {
        window::present(main, main.session().setup())
    });

    let line = ResultLine::default();
    main.footer().append(&line);
    main.session()
        .watch(&line, |line, session, update| match update {
            Update::Played(_) if session.status().is_over() => finish::finish(session, line),
            Update::Started => line.clear(),
            _ => {}
        });
}
