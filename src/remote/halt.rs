//! The request to stop, by a signal or because the work is done.

use super::system;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, thread, time::Duration};

/// A stop flag, polled by every wait for an engine.
#[derive(Clone, Debug, Default)]
pub struct Halt(Arc<AtomicBool>);

impl Halt {
    /// The shell's exit status for a command that Ctrl-C ended.
    pub const EXIT_STATUS: u8 = 130;
    /// How often the flag is polled.
    pub const TICK: Duration = Duration::from_millis(50);

    /// A flag set by SIGINT, SIGTERM and SIGHUP. Engines have process groups of their own and do
    /// not get these signals, so we must live long enough to end them. A process has only one such flag.
    pub fn on_signals() -> io::Result<Halt> {
        Halt::on_signals_unless(&Arc::default())
    }

    /// The same for a command that runs an engine only now and then: while `is_idle` is set, the signals
    /// end the program at once.
    pub fn on_signals_unless(is_idle: &Arc<AtomicBool>) -> io::Result<Halt> {
        let halt = Halt::default();
        system::catch_ctrl_c(&halt.0, is_idle)?;
        Ok(halt)
    }

    /// Runs a job that may block for ever, such as reading a pipe, and abandons it if the flag is raised.
    pub fn watch<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> io::Result<T> {
        let (sender, result) = crossbeam_channel::bounded(1);
        let worker = thread::Builder::new().spawn(move || sender.send(job()))?;
        while !self.is_raised() && !worker.is_finished() {
            if let Ok(value) = result.recv_timeout(Halt::TICK) {
                return Ok(value);
            }
        }
        result.try_recv().map_err(|_| io::Error::other("interrupted"))
    }

    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
