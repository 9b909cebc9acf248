//! Waiting for input in a way that a signal can end, so that the game is saved before the process goes.

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::flag;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

/// The signal that has asked the process to end, if any.
pub struct StopSignal(Arc<AtomicUsize>);

impl StopSignal {
    pub fn register() -> io::Result<Self> {
        let received = Arc::new(AtomicUsize::new(0));
        #[cfg(unix)]
        let signals = [TERM_SIGNALS, &[signal_hook::consts::SIGHUP]].concat();
        #[cfg(not(unix))]
        let signals = TERM_SIGNALS.to_vec();
        for signal in signals {
            flag::register_usize(signal, received.clone(), signal as usize)?;
        }
        // Only Ctrl-C forces the end when it comes again: a terminal that closes sends its signal twice.
        let is_interrupted = Arc::new(AtomicBool::new(false));
        flag::register_conditional_default(SIGINT, is_interrupted.clone())?;
        flag::register(SIGINT, is_interrupted)?;
        Ok(Self(received))
    }

    pub fn received(&self) -> Option<u8> {
        Some(self.0.load(Ordering::Relaxed) as u8).filter(|&signal| signal != 0)
    }
}

/// Reads on a thread of its own, since a read of a closed terminal may never return. The channel ends with the input.
pub fn read_aside<T: Send + 'static>(mut read: impl FnMut() -> Option<T> + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || while read().is_some_and(|input| sender.send(input).is_ok()) {});
    receiver
}
