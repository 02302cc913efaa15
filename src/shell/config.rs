//! Settings of the build. Meson passes them through the environment; a plain
//! Cargo build has none of the optional ones.

/// The version of Parlour.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The project's website.
pub const HOMEPAGE: Option<&str> = non_empty(option_env!("PARLOUR_HOMEPAGE"));
/// Where bugs are reported.
pub const BUG_TRACKER: Option<&str> = non_empty(option_env!("PARLOUR_BUG_TRACKER"));
/// The score server to offer by default.
pub const SCORE_SERVER: Option<&str> = non_empty(option_env!("PARLOUR_SCORE_SERVER"));

/// Where Meson installs the translations. Its presence marks an installed build.
pub(crate) const LOCALEDIR: Option<&str> = non_empty(option_env!("PARLOUR_LOCALEDIR"));
/// The gettext domain, and the name of our folders under the XDG ones.
pub(crate) const PACKAGE: &str = "parlour";
/// Where `build.rs` puts the resources.
pub(crate) const RESOURCE_PREFIX: &str = "/org/parlour/Games";

const fn non_empty(value: Option<&'static str>) -> Option<&'static str> {
    match value {
        Some(text) if !text.is_empty() => Some(text),
        _ => None,
    }
}
