//! The rows of a list view, which GTK makes itself.

use std::time::Duration;

use gtk::prelude::*;

use crate::task::Job;

/// A list view makes about 200 rows at once, in sight or not.
const ROWS_KEPT: u32 = 208;
const ROWS_AT_A_TIME: usize = 16;

/// Hands a list view its items a few at a time, so that making their rows does not stall the window.
#[derive(Default)]
pub struct Rows(Job);

impl Rows {
    /// Shows `items` in `list` from their start, in the place of what it showed.
    pub fn show(&self, list: &gtk::ListView, items: impl IsA<gio::ListModel>) {
        let slice = gtk::SliceListModel::new(Some(items), 0, ROWS_AT_A_TIME as u32);
        list.set_model(Some(&gtk::NoSelection::new(Some(slice.clone()))));
        let list = list.downgrade();
        self.0.start(async move {
            // Rows made out of sight would all be laid out at once, on showing.
            if let Some(shown) = list.upgrade().filter(|it| !it.is_mapped()).map(once_mapped) {
                shown.recv().await.ok();
            }
            for size in (slice.size()..=ROWS_KEPT).step_by(ROWS_AT_A_TIME) {
                slice.set_size(size);
                glib::timeout_future_with_priority(glib::Priority::LOW, Duration::from_millis(20))
                    .await;
            }
            slice.set_size(u32::MAX);
        });
    }
}

fn once_mapped(list: gtk::ListView) -> async_channel::Receiver<()> {
    let (report, reports) = async_channel::bounded(1);
    list.connect_map(move |_| _ = report.try_send(()));
    reports
}

/// Makes an `R` for each `T` in sight, of a model that holds them as `BoxedAnyObject`s.
/// `bind` fills the row, and returns what a screen reader calls it.
pub fn list_factory<R, T: 'static>(bind: fn(&R, &T) -> String) -> gtk::SignalListItemFactory
where
    R: IsA<gtk::Widget> + IsA<glib::Object> + glib::object::IsClass,
{
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(|_, item| {
        item.set_property("child", glib::Object::new::<R>().upcast::<gtk::Widget>())
    });
    factory.connect_bind(move |_, item| {
        let item: &gtk::ListItem = item.downcast_ref().expect("a list view binds list items");
        let value = item.item().and_downcast::<glib::BoxedAnyObject>();
        if let Some((row, value)) = item.child().and_downcast().zip(value) {
            name_list_item(item, &bind(&row, &value.borrow()));
        }
    });
    factory
}

/// Sets what a screen reader calls the row of a list view, from the factory's `bind`.
#[cfg(feature = "modern")]
pub fn name_list_item(item: &gtk::ListItem, name: &str) {
    item.set_accessible_label(name);
}

/// Sets what a screen reader calls the row of a list view, from the factory's `bind`.
///
/// Before GTK 4.12 the row has to be named itself, and not while it is being
/// bound: it may have no owner yet, and dropping a reference would free it.
#[cfg(not(feature = "modern"))]
pub fn name_list_item(item: &gtk::ListItem, name: &str) {
    let (child, name) = (item.child().map(|child| child.downgrade()), name.to_owned());
    glib::idle_add_local_once(move || {
        if let Some(row) = child.and_then(|child| child.upgrade()?.parent()) {
            crate::a11y::set_name(&row, &name);
        }
    });
}
