//! The ways onward from a position that is being studied: to the table, the clipboard or a picture.

use adw::prelude::*;
use adw::subclass::prelude::*;
use backgammon_engine::formats::{diagram, ids};
use backgammon_engine::rules::{Match, Side};
use shell::i18n::{gettext, plain_label};
use shell::{task, toolkit};

use crate::files::{self, clipboard};
use crate::model::look::Look;
use crate::model::scene::Scene;
use crate::model::{MatchState, Session};
use crate::{board, widgets};

pub const KEYS: [(&str, &str); 2] = [
    ("<Control>c", "position.copy-id"),
    ("<Control><Shift>c", "position.copy-xgid"),
];
const PICTURE: (i32, i32) = (1250, 1000);

/// A view with the `position.` actions.
pub trait ShowsPosition: IsA<gtk::Widget> {
    fn table(&self) -> Session;

    /// The match that plays on from what is shown. If there is none, it tells the player why.
    fn position(&self) -> Option<Match>;

    /// The board as it is shown.
    fn picture(&self) -> Scene;

    /// Its window is about to close, since the position has gone to the table.
    fn hand_over(&self) {}
}

pub fn install<T: WidgetImpl>(class: &mut T::Class)
where
    T::Type: ShowsPosition,
{
    for (action, side) in [
        ("position.play-white", Side::White),
        ("position.play-black", Side::Black),
    ] {
        class.install_action(action, None, move |view, _, _| play_as(view, side));
    }
    class.install_action("position.copy-id", None, |view, _, _| {
        view.position()
            .inspect(|it| clipboard::copy(view, it, |setup, _| ids::gnubg_id(setup)));
    });
    class.install_action("position.copy-xgid", None, |view, _, _| {
        view.position()
            .inspect(|it| clipboard::copy(view, it, |setup, _| ids::xgid(setup)));
    });
    class.install_action("position.copy-diagram", None, |view, _, _| {
        view.position()
            .inspect(|it| clipboard::copy(view, it, diagram::write));
    });
    class.install_action_async("position.save-picture", None, |view, _, _| {
        save_picture(view)
    });
}

/// The actions in three sections: playing, the clipboard and saving.
pub fn sections() -> [gio::Menu; 3] {
    let section = |items: &[(String, &str)]| {
        let menu = gio::Menu::new();
        items
            .iter()
            .for_each(|(label, action)| menu.append(Some(label), Some(action)));
        menu
    };
    [
        section(&[
            (gettext("Play On as _White"), "position.play-white"),
            (gettext("Play On as _Black"), "position.play-black"),
        ]),
        section(&[
            (gettext("Copy as _GNU Backgammon ID"), "position.copy-id"),
            (gettext("Copy as _XGID"), "position.copy-xgid"),
            (gettext("Copy as _Diagram"), "position.copy-diagram"),
        ]),
        section(&[(gettext("Save Pict_ure…"), "position.save-picture")]),
    ]
}

pub fn menu(sections: &[gio::Menu]) -> gio::Menu {
    let menu = gio::Menu::new();
    sections.iter().for_each(|it| menu.append_section(None, it));
    menu
}

/// Puts the position on the table, and closes the windows that would hide it.
pub fn play_as(view: &impl ShowsPosition, side: Side) {
    let (Some(play), session) = (view.position(), view.table()) else {
        return;
    };
    let windows = std::iter::successors(toolkit::window_of(view), gtk::Window::transient_for);
    let windows: Vec<_> = windows.collect();
    if let Some((main, above)) = windows.split_last() {
        view.hand_over();
        above.iter().for_each(gtk::Window::close);
        let state = MatchState::adopt(play, session.settings().opponent(), side);
        widgets::replace_match(main, &session, state);
    }
}

async fn save_picture(view: impl ShowsPosition) {
    let (scene, look) = (view.picture(), view.table().settings().look());
    let (title, name) = (
        plain_label(&gettext("Save Pict_ure…")),
        format!("{}.png", files::proposed_name()),
    );
    let filter = toolkit::file_filter(&gettext("PNG Pictures"), &["png"]);
    if let Some(file) = toolkit::save_file(&view, &title, &name, &[filter]).await {
        let png = png(&scene, look).await.map_err(|error| error.to_string());
        shell::files::save(&view, &file, png).await;
    }
}

/// The board's lettering belongs to the main thread, so only the packing is done on another.
async fn png(scene: &Scene, look: Look) -> Result<Vec<u8>, cairo::IoError> {
    let (width, height) = PICTURE;
    let surface = cairo::ImageSurface::create(cairo::Format::ARgb32, width, height)?;
    board::draw(
        &cairo::Context::new(&surface)?,
        scene,
        look,
        width.into(),
        height.into(),
    );
    let pixels = surface.take_data().map_err(std::io::Error::other)?;
    task::run(move || {
        let mut bytes = Vec::new();
        pixels.into_inner().write_to_png(&mut bytes)?;
        Ok(bytes)
    })
    .await
}
