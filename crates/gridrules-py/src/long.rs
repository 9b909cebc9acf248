//! Work that may take long. It runs on a thread of its own, since Python hears Ctrl-C only on the one that waits.

use crate::errors::{contain, exception};
use gridrules::Progress;
use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_millis(50);
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Waits without the GIL, and tells `watcher` from time to time how many games have been played.
///
/// When a signal handler or the watcher raises, so does this, at once. Playtests and solvers then stop; other work is
/// bounded, and runs out unheard.
pub fn run<T: Send + 'static>(
    py: Python,
    watcher: Option<&Bound<PyAny>>,
    work: impl FnOnce() -> gridrules::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (progress, (sender, mut receiver)) = (Progress::default(), mpsc::channel());
    let governor = progress.clone();
    let worker = thread::Builder::new().name("gridrules".into()).stack_size(STACK_BYTES);
    let started = worker.spawn(move || {
        governor.govern_this_thread();
        drop(sender.send(contain(work)));
    });
    started.map_err(|error| exception(format!("cannot start a thread: {error}"), "limit", None))?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(PATIENCE)) {
            Ok(answer) => return answer,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(exception("a bug in gridrules: a thread gave no answer".into(), "internal", None));
            }
            Err(RecvTimeoutError::Timeout) => {
                let tell = |()| watcher.map(|watcher| watcher.call1((progress.games(),))).transpose();
                py.check_signals().and_then(tell).inspect_err(|_| progress.stop())?;
            }
        }
    }
}
