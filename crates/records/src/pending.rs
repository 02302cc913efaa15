//! The answer to a query, before it is there.

use std::pin::Pin;

use async_channel::Receiver;

use crate::{Error, Result};

/// The answer to a query: await it, wait for it, or drop it.
pub struct Pending<T>(Receiver<Result<T>>);

impl<T> Pending<T> {
    /// An answer, and the way to give it. Dropping that unused gives an error.
    pub(crate) fn new() -> (impl FnOnce(Result<T>), Self) {
        let (sender, receiver) = async_channel::bounded(1);
        // The caller need not wait.
        (move |answer| drop(sender.try_send(answer)), Self(receiver))
    }

    /// Blocks until the query has run. Not for a main loop.
    pub fn wait(self) -> Result<T> {
        self.0.recv_blocking().unwrap_or_else(worker_gone)
    }
}

impl<T: Send + 'static> IntoFuture for Pending<T> {
    type Output = Result<T>;
    type IntoFuture = Pin<Box<dyn Future<Output = Result<T>> + Send>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move { self.0.recv().await.unwrap_or_else(worker_gone) })
    }
}

fn worker_gone<T>(_: async_channel::RecvError) -> Result<T> {
    Err(Error::Other("the records thread has stopped".into()))
}
