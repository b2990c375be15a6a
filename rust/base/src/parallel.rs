//! Runs jobs that mostly wait, for a process or a server, side by side.

use rayon::prelude::*;

use crate::error::{Error, internal};

/// The results of `work` on each of `items`, in their order. It runs on `threads` new threads, and
/// so leaves the shared pool free for computing.
pub fn in_parallel<I: Sync, T: Send, E: From<Error> + Send>(
    threads: usize,
    items: &[I],
    work: impl Fn(&I) -> Result<T, E> + Sync + Send,
) -> Result<Vec<T>, E> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(items.len()).max(1));
    // A bridge starts the jobs in order, so that a cap on requests is spent on the first items.
    let numbered = items.iter().enumerate().par_bridge();
    let run = || numbered.map(|(index, item)| Ok((index, work(item)?))).collect::<Result<_, E>>();
    let mut done: Vec<_> = pool.build().map_err(internal)?.install(run)?;
    done.sort_unstable_by_key(|(index, _)| *index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
