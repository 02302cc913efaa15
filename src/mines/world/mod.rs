//! World-wide high scores: sending wins, and the tables of a score server.
//!
//! Nothing here uses the network until the player turns it on or asks for a
//! deletion, and then only on other threads.

mod courier;
mod page;
mod preferences;
mod report;

use gio::prelude::*;
use mines_engine::Recording;
use score_client::protocol::referee;
use score_client::{Address, Client, Identity, Token};

pub use courier::Courier;
pub use page::WorldPage;
pub use preferences::preferences;
pub use report::Report;
use report::Trouble;

use crate::settings;

const SWITCH_KEY: &str = "world-scores";
const SERVER_KEY: &str = "world-server";
const IDENTITY_FILE: &str = "world-identity";

pub fn attach(_window: &crate::window::Window) {
    // Wins from an earlier run can wait until the window is drawn.
    glib::idle_add_local_once(resume);
}

pub fn is_on() -> bool {
    settings::get().boolean(SWITCH_KEY)
}

/// Sends the wins that are waiting, if world-wide high scores are on.
pub fn resume() {
    Courier::get().deliver();
}

/// Whether a server could accept this win, so that no other leaves the machine.
pub fn admit(recording: &Recording) -> Result<(), Report> {
    referee::screen(recording)
        .map(drop)
        .map_err(Report::Refused)
}

fn server() -> Result<Address, Trouble> {
    let typed = settings::get().string(SERVER_KEY);
    let address = match typed.trim() {
        "" => shell::config::SCORE_SERVER,
        typed => Some(typed),
    };
    let address = address.and_then(|address| address.parse().ok());
    address.ok_or(Trouble::NoAddress)
}

/// Makes requests to the chosen server, on another thread.
async fn ask<T: Send + 'static>(
    request: impl FnOnce(&Client) -> Result<T, score_client::Error> + Send + 'static,
) -> Result<T, Trouble> {
    let server = server()?;
    Ok(shell::task::run(move || request(&Client::new(&server))).await?)
}

/// Like [`ask`], for requests in the player's name.
async fn ask_as_player<T: Send + 'static>(
    request: impl FnOnce(&Client, &Token) -> Result<T, score_client::Error> + Send + 'static,
) -> Result<T, Trouble> {
    let server = server()?;
    let path = shell::files::data_dir().join(IDENTITY_FILE);
    // Among the other disk work, so that two requests cannot each make an identity.
    let identity = shell::files::in_order(move || Identity::load_or_create(&path)).await;
    let token = identity.map_err(|_| Trouble::NoIdentity)?.token(&server);
    Ok(shell::task::run(move || request(&Client::new(&server), &token)).await?)
}
