//! Opening and saving boards and replays.

pub fn attach(_window: &crate::window::Window) {}

fn read(file: &gio::File) -> Result<mines_engine::formats::Document, String> {
    let bytes = shell::files::read_blocking(file, mines_engine::formats::MAX_FILE_BYTES as u64)
        .map_err(|error| error.to_string())?;
    mines_engine::formats::read(&shell::files::display_name(file), &bytes)
        .map_err(|error| error.to_string())
}

/// Whether `file` can be opened, and if not, why. It blocks.
pub fn check(file: &gio::File) -> Result<(), String> {
    read(file).map(drop)
}

/// Plays a board or shows a replay, and says whether a new game began.
pub async fn open(window: &crate::window::Window, file: gio::File) -> bool {
    let Ok(mines_engine::formats::Content::Board(layout)) =
        read(&file).map(|document| document.content)
    else {
        return false;
    };
    window.start(mines_engine::Recording::with_layout(
        mines_engine::Setup::imported(layout.spec()),
        layout,
    ));
    true
}
