//! Work that must not hold up a frame.

pub(super) use self::platform::Search;

#[cfg(not(target_family = "wasm"))]
mod platform {
    use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};

    /// It runs on another thread, until it is done or dropped.
    pub(crate) struct Search<T>(Task<T>);

    impl<T: Send + 'static> Search<T> {
        pub(crate) fn start(work: impl Future<Output = T> + Send + 'static) -> Self {
            Self(AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(work))
        }

        pub(crate) fn result(&mut self) -> Option<T> {
            check_ready(&mut self.0)
        }
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    use std::{pin::Pin, time::Duration};

    use bevy::{
        platform::{cell::SyncCell, time::Instant},
        tasks::futures::check_ready,
    };

    const SHARE_OF_A_FRAME: Duration = Duration::from_millis(20);

    /// A page has one thread, and a task there would keep it until it was done. So this runs for a while
    /// whenever it is asked for its result.
    pub(crate) struct Search<T>(SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>);

    impl<T> Search<T> {
        pub(crate) fn start(work: impl Future<Output = T> + Send + 'static) -> Self {
            Self(SyncCell::new(Box::pin(work)))
        }

        pub(crate) fn result(&mut self) -> Option<T> {
            let began = Instant::now();
            while began.elapsed() < SHARE_OF_A_FRAME {
                if let Some(result) = check_ready(self.0.get()) {
                    return Some(result);
                }
            }
            None
        }
    }
}
