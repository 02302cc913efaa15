//! Files that the Flatpak reaches through the document portal.

use std::collections::HashMap;
use std::path::Path;

use gio::prelude::*;

const DOCUMENTS: &str = "org.freedesktop.portal.Documents";

/// Where the player knows a chosen file or folder to be. The portal hands it over
/// as `/run/user/1000/doc/ID/NAME`, which means nothing to them.
pub async fn display_path(path: &Path) -> String {
    let mounts = [glib::user_runtime_dir(), "/run/flatpak".into()];
    let inside = mounts
        .iter()
        .find_map(|mount| path.strip_prefix(mount.join("doc")).ok());
    let mut parts = inside.unwrap_or(Path::new("")).iter();
    let (Some(id), Some(name)) = (parts.next(), parts.next()) else {
        return path.to_string_lossy().into_owned();
    };
    // Portals before 1.19 do not tell, and the name alone has to do.
    let host = host_path(&id.to_string_lossy()).await;
    host.unwrap_or_else(|| name.to_string_lossy().into_owned())
}

async fn host_path(id: &str) -> Option<String> {
    let bus = gio::bus_get_future(gio::BusType::Session).await.ok()?;
    let reply = bus.call_future(
        Some(DOCUMENTS),
        "/org/freedesktop/portal/documents",
        DOCUMENTS,
        "GetHostPaths",
        Some(&(vec![id],).to_variant()),
        None,
        gio::DBusCallFlags::NONE,
        -1,
    );
    let (paths,): (HashMap<String, Vec<u8>>,) = reply.await.ok()?.get()?;
    let path = String::from_utf8_lossy(paths.get(id)?);
    Some(path.trim_end_matches('\0').to_owned())
}
