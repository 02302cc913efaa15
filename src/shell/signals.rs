//! Signal handlers that go when their owner does, and ones for a whole class.

use std::cell::Cell;

use glib::prelude::*;
use glib::translate::{IntoGlib, ToGlibPtr};
use glib::{ffi, gobject_ffi};

/// Calls `seen` whenever `source` emits `signal`, for as long as `owner` lives.
pub fn watch<O: ObjectType>(
    source: &impl ObjectType,
    signal: &str,
    owner: &O,
    seen: impl Fn(&O) + 'static,
) {
    watch_values(source, signal, owner, move |owner, _| seen(owner));
}

/// Like [`watch`], for a signal with one argument.
pub fn watch_with<O: ObjectType, T: for<'a> glib::value::FromValue<'a>>(
    source: &impl ObjectType,
    signal: &str,
    owner: &O,
    seen: impl Fn(&O, T) + 'static,
) {
    watch_values(source, signal, owner, move |owner, values| {
        let Ok(argument) = values[1].get() else {
            panic!("the signal has no such argument");
        };
        seen(owner, argument);
    });
}

fn watch_values<O: ObjectType>(
    source: &impl ObjectType,
    signal: &str,
    owner: &O,
    seen: impl Fn(&O, &[glib::Value]) + 'static,
) {
    let weak = owner.downgrade();
    let handler = source.connect_local(signal, false, move |values| {
        seen(&weak.upgrade()?, values);
        None
    });
    end_with(owner, source, handler);
}

/// Waits until `source` emits `signal`.
pub async fn next(source: &impl ObjectType, signal: &str) {
    let (sender, receiver) = async_channel::bounded(1);
    let handler = source.connect_local(signal, false, move |_| sender.try_send(()).ok().and(None));
    receiver.recv().await.ok();
    source.disconnect(handler);
}

/// Notifies of those boolean properties whose values are not the ones in `told`.
pub fn notify_changes<const N: usize>(
    object: &impl ObjectType,
    properties: [&str; N],
    told: &Cell<[bool; N]>,
) {
    let values = properties.map(|name| object.property::<bool>(name));
    let before = told.replace(values);
    (0..N)
        .filter(|&at| values[at] != before[at])
        .for_each(|at| object.notify(properties[at]));
}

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

/// Calls `seen` whenever any `T` emits `signal`, for the rest of the program.
pub(crate) fn watch_all<T: ObjectType + glib::object::IsClass>(signal: &str, seen: fn(&T)) {
    unsafe extern "C" fn hook<T: ObjectType>(
        _: *mut gobject_ffi::GSignalInvocationHint,
        _: u32,
        arguments: *const gobject_ffi::GValue,
        seen: ffi::gpointer,
    ) -> ffi::gboolean {
        // SAFETY: the first argument is the `T` that emits, and the data is the function given
        // below. The object is only borrowed, which leaves a floating reference floating.
        unsafe {
            let object = gobject_ffi::g_value_get_object(arguments).cast();
            std::mem::transmute::<ffi::gpointer, fn(&T)>(seen)(T::from_glib_ptr_borrow(&object));
        }
        ffi::GTRUE
    }
    // A class's signals exist once the class has been made.
    let _class = glib::Class::<T>::from_type(T::static_type());
    // SAFETY: the hook and its data are plain functions, which never go away.
    unsafe {
        let id =
            gobject_ffi::g_signal_lookup(signal.to_glib_none().0, T::static_type().into_glib());
        gobject_ffi::g_signal_add_emission_hook(
            id,
            0,
            Some(hook::<T>),
            seen as ffi::gpointer,
            None,
        );
    }
}
