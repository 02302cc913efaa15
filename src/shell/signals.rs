//! Signal handlers that go when their owner does.

use glib::prelude::*;

/// Disconnects `handler` from `source` when `owner` is destroyed.
pub fn end_with<S: ObjectType>(
    owner: &impl ObjectType,
    source: &S,
    handler: glib::SignalHandlerId,
) {
    let source = source.downgrade();
    owner.add_weak_ref_notify_local(move || {
        if let Some(source) = source.upgrade() {
            source.disconnect(handler);
        }
    });
}
