//! Work for another thread, where there is one.

pub(super) use self::platform::Job;

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::thread::{self, JoinHandle};

    pub(crate) struct Job<T>(JoinHandle<T>);

    impl<T: Send + 'static> Job<T> {
        pub(crate) const HOLDS_UP_THE_FRAME: bool = false;

        pub(crate) fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
            Self(thread::spawn(work))
        }

        pub(crate) fn is_finished(&self) -> bool {
            self.0.is_finished()
        }

        /// None if it panicked.
        pub(crate) fn finish(self) -> Option<T> {
            self.0.join().ok()
        }
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    pub(crate) struct Job<T>(T);

    impl<T> Job<T> {
        pub(crate) const HOLDS_UP_THE_FRAME: bool = true;

        pub(crate) fn start(work: impl FnOnce() -> T) -> Self {
            Self(work())
        }

        pub(crate) fn is_finished(&self) -> bool {
            true
        }

        pub(crate) fn finish(self) -> Option<T> {
            Some(self.0)
        }
    }
}
