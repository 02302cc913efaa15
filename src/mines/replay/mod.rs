//! The replay viewer.

mod coaching;
mod summary;
mod timeline;
mod transport;
mod viewer;

use adw::prelude::*;
use mines_engine::playback::Playback;
use shell::{SecondaryWindow, task, toast};

use crate::model::{Replay, Session};
use viewer::Viewer;

/// Opens a viewer, and returns it. A running game pauses meanwhile.
pub async fn present(
    parent: &impl IsA<gtk::Widget>,
    session: &Session,
    replay: Replay,
) -> gtk::Widget {
    open(parent, session, replay, false).await
}

/// Opens a viewer at the end of the game, with its review on show.
pub async fn present_review(parent: &impl IsA<gtk::Widget>, session: &Session, replay: Replay) {
    open(parent, session, replay, true).await;
}

async fn open(
    parent: &impl IsA<gtk::Widget>,
    session: &Session,
    replay: Replay,
    is_review: bool,
) -> gtk::Widget {
    let recording = replay.recording.clone();
    let playback = task::run(|| Playback::new(recording)).await;
    session.pause_if_running();
    let viewer = Viewer::new(session, replay, playback, is_review);
    // Above the main window, so that it outlives a dialog that it was opened from.
    let parent = shell::toolkit::main_window_of(parent)
        .and_upcast()
        .unwrap_or_else(|| parent.as_ref().clone());
    viewer
        .upcast_ref::<SecondaryWindow>()
        .present_above(&parent);
    viewer.upcast()
}

pub async fn present_or_say_why(
    parent: &impl IsA<gtk::Widget>,
    session: &Session,
    replay: Result<Replay, String>,
) {
    match replay {
        Ok(replay) => drop(present(parent, session, replay).await),
        Err(why) => toast::show(parent, &why),
    }
}
