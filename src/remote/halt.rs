//! The request to stop, by a signal or because the work is done.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, thread, time::Duration};

/// A flag that every wait for an engine watches.
#[derive(Clone, Debug, Default)]
pub struct Halt(Arc<AtomicBool>);

impl Halt {
    /// The shell's exit status for a command that Ctrl-C ended.
    pub const EXIT_STATUS: u8 = 130;
    /// How often a wait looks at the flag.
    pub const TICK: Duration = Duration::from_millis(50);

    /// A flag that Ctrl-C and its relatives raise. Engines have process groups of their own and do
    /// not get these signals, so we must live long enough to end them.
    pub fn on_signals() -> io::Result<Halt> {
        let halt = Halt::default();
        for signal in ending_signals() {
            signal_hook::flag::register(signal, Arc::clone(&halt.0))?;
        }
        Ok(halt)
    }

    /// The same for a command that runs an engine only now and then: while `is_idle` is set, the signals
    /// end the program at once.
    pub fn on_signals_unless(is_idle: &Arc<AtomicBool>) -> io::Result<Halt> {
        for signal in ending_signals() {
            signal_hook::flag::register_conditional_default(signal, Arc::clone(is_idle))?;
        }
        Halt::on_signals()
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

fn ending_signals() -> impl Iterator<Item = std::ffi::c_int> {
    let signals = signal_hook::consts::TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.chain((!hangups_are_ignored()).then_some(signal_hook::consts::SIGHUP));
    signals
}

/// `nohup` takes the terminal away from stdout and stderr, and a match under it must outlive the terminal.
#[cfg(unix)]
fn hangups_are_ignored() -> bool {
    use std::io::IsTerminal;
    let Ok(status) = std::fs::read_to_string("/proc/self/status") else {
        return !io::stdout().is_terminal() && !io::stderr().is_terminal();
    };
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    // SIGHUP is signal 1, the lowest bit.
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).is_some_and(|mask| mask & 1 == 1)
}
