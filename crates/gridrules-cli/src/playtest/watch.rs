//! A progress bar, and Ctrl-C, for running playtests.

use anyhow::Result;
use gridrules::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// The status with which shells report Ctrl-C.
const INTERRUPTED: u8 = 130;

pub struct Watch {
    pub progress: Progress,
    pub bar: ProgressBar,
}

impl Watch {
    /// Runs `work` with a bar for so many games. Ctrl-C stops its playtests; a second one ends the process at once.
    pub fn over(games: Option<u64>, work: impl FnOnce(&Self) -> Result<ExitCode>) -> Result<ExitCode> {
        let told_to_stop = Arc::new(AtomicBool::new(false));
        for &signal in TERM_SIGNALS {
            flag::register_conditional_shutdown(signal, INTERRUPTED.into(), told_to_stop.clone())?;
            flag::register(signal, told_to_stop.clone())?;
        }
        let template =
            games.map_or("{msg}{human_pos} games", |_| "{wide_bar} {human_pos}/{human_len} games, {eta} left");
        let bar = ProgressBar::new(games.unwrap_or(0)).with_style(ProgressStyle::with_template(template)?);
        let watch = &Self { progress: Progress::default(), bar };
        let status = thread::scope(|scope| {
            // Nothing is sent: the watcher wakes when `_running` is dropped.
            let (_running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
                    watch.bar.set_position(watch.progress.games());
                    if told_to_stop.load(Ordering::Relaxed) {
                        watch.progress.stop();
                    }
                }
            });
            work(watch)
        });
        watch.bar.finish_and_clear();
        if !watch.progress.is_stopped() {
            return status;
        }
        status.err().iter().for_each(crate::text::complain);
        Ok(INTERRUPTED.into())
    }
}
