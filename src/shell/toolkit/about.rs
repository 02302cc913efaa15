//! The About dialog.

use adw::prelude::*;

use crate::config;

#[cfg(feature = "modern")]
type Dialog = adw::AboutDialog;
#[cfg(not(feature = "modern"))]
type Dialog = adw::AboutWindow;

/// Whether `widget` is that dialog, which libadwaita lays out, its toasts included.
pub fn is_about(widget: &gtk::Widget) -> bool {
    widget.is::<Dialog>()
}

/// Shows the About dialog of the running game. `versions` has a line a component.
pub fn show_about(parent: &gtk::Window, name: &str, summary: &str, versions: &str) {
    let icon = gio::Application::default()
        .and_then(|application| application.application_id())
        .unwrap_or_default();
    let details = glib::markup_escape_text(&format!("{summary}\n\n{versions}"));
    let dialog = Dialog::builder()
        .application_name(name)
        .application_icon(icon)
        .developer_name("Parlour")
        .version(config::VERSION)
        .comments(details)
        .debug_info(versions)
        .license_type(gtk::License::Gpl30)
        .website(config::HOMEPAGE.unwrap_or_default())
        .issue_url(config::BUG_TRACKER.unwrap_or_default())
        .build();
    #[cfg(feature = "modern")]
    super::dialog::present_dialog(
        dialog.upcast_ref(),
        parent.upcast_ref(),
        Some(dialog.upcast_ref()),
    );
    #[cfg(not(feature = "modern"))]
    {
        super::tie(&dialog, Some(parent));
        dialog.present();
    }
}
