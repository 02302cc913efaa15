//! Choosing files, folders and colours. Files go through the desktop's portal.

use gtk::prelude::*;

use super::window_of;

enum Request<'a> {
    Open,
    OpenSeveral,
    Save { name: &'a str },
    Folder,
}

/// A filter called `name` for files with these extensions, in any case and
/// written without the dot. With none, it lets every file through.
pub fn file_filter(name: &str, extensions: &[&str]) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    extensions.iter().for_each(|end| filter.add_suffix(end));
    if extensions.is_empty() {
        filter.add_pattern("*");
    }
    filter
}

/// Asks for a file to open. `None` if the player cancels.
pub async fn open_file(
    parent: &impl IsA<gtk::Widget>,
    title: &str,
    filters: &[gtk::FileFilter],
) -> Option<gio::File> {
    choose(window_of(parent), title, Request::Open, filters)
        .await
        .pop()
}

/// Asks for files to open. There are none if the player cancels.
pub async fn open_files(
    parent: &impl IsA<gtk::Widget>,
    title: &str,
    filters: &[gtk::FileFilter],
) -> Vec<gio::File> {
    choose(window_of(parent), title, Request::OpenSeveral, filters).await
}

/// Asks where to save, proposing `name`. `None` if the player cancels.
pub async fn save_file(
    parent: &impl IsA<gtk::Widget>,
    title: &str,
    name: &str,
    filters: &[gtk::FileFilter],
) -> Option<gio::File> {
    choose(window_of(parent), title, Request::Save { name }, filters)
        .await
        .pop()
}

/// Asks for a folder. `None` if the player cancels.
pub async fn select_folder(parent: &impl IsA<gtk::Widget>, title: &str) -> Option<gio::File> {
    choose(window_of(parent), title, Request::Folder, &[])
        .await
        .pop()
}

/// A button for choosing an opaque colour, which is its `rgba` property.
pub fn color_button(title: &str) -> gtk::Widget {
    #[cfg(feature = "modern")]
    let button = {
        let dialog = gtk::ColorDialog::builder().title(title).with_alpha(false);
        gtk::ColorDialogButton::new(Some(dialog.build()))
    };
    #[cfg(not(feature = "modern"))]
    let button = gtk::ColorButton::builder().title(title).modal(true).build();
    crate::a11y::name_menu_button(&button, title);
    button.upcast()
}

#[cfg(feature = "modern")]
async fn choose(
    parent: Option<gtk::Window>,
    title: &str,
    request: Request<'_>,
    filters: &[gtk::FileFilter],
) -> Vec<gio::File> {
    let dialog = gtk::FileDialog::builder().title(title).build();
    if !filters.is_empty() {
        dialog.set_filters(Some(&filters.iter().cloned().collect::<gio::ListStore>()));
    }
    let chosen = match request {
        Request::Open => dialog.open_future(parent.as_ref()),
        Request::OpenSeveral => {
            let chosen = dialog.open_multiple_future(parent.as_ref()).await;
            return chosen.map_or_else(|_| Vec::new(), |it| it.iter().flatten().collect());
        }
        Request::Folder => dialog.select_folder_future(parent.as_ref()),
        Request::Save { name } => {
            dialog.set_initial_name(Some(name));
            dialog.save_future(parent.as_ref())
        }
    };
    chosen.await.into_iter().collect()
}

#[cfg(not(feature = "modern"))]
async fn choose(
    parent: Option<gtk::Window>,
    title: &str,
    request: Request<'_>,
    filters: &[gtk::FileFilter],
) -> Vec<gio::File> {
    let action = match request {
        Request::Open | Request::OpenSeveral => gtk::FileChooserAction::Open,
        Request::Save { .. } => gtk::FileChooserAction::Save,
        Request::Folder => gtk::FileChooserAction::SelectFolder,
    };
    let dialog = gtk::FileChooserNative::new(Some(title), parent.as_ref(), action, None, None);
    dialog.set_modal(true);
    dialog.set_select_multiple(matches!(request, Request::OpenSeveral));
    filters.iter().for_each(|filter| dialog.add_filter(filter));
    if let Request::Save { name } = request {
        dialog.set_current_name(name);
    }
    let accepted = dialog.run_future().await == gtk::ResponseType::Accept;
    let files = match request {
        _ if !accepted => Vec::new(),
        Request::OpenSeveral => dialog.files().iter().flatten().collect(),
        _ => dialog.file().into_iter().collect(),
    };
    dialog.destroy();
    files
}
