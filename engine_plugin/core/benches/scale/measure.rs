//! Times and memory.

use std::{
    fs,
    hint::black_box,
    time::{Duration, Instant},
};

use crate::Result;

/// How long some work takes.
pub(crate) fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<Duration> {
    let start = Instant::now();
    black_box(work()?);
    Ok(start.elapsed())
}

/// The middle time, or zero if there are none.
pub(crate) fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times = Vec::from_iter(times);
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

/// The most memory that this process has had resident, where the system says.
pub(crate) fn peak_bytes() -> Option<usize> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let value = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: usize = value.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1024)
}

/// [`peak_bytes`] in words.
pub(crate) fn peak() -> String {
    match peak_bytes() {
        Some(bytes) => format!("peak memory {:.1} MB", bytes as f64 / 1e6),
        None => "peak memory unknown".to_owned(),
    }
}
