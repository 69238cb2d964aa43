//! Signals, process groups and non-blocking pipes.

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use signal_hook::consts::{SIGHUP, TERM_SIGNALS};
use std::io::{self, IsTerminal, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, Command};
use std::sync::{Arc, atomic::AtomicBool};

pub fn catch_ctrl_c(flag: &Arc<AtomicBool>, is_idle: &Arc<AtomicBool>) -> io::Result<()> {
    for signal in TERM_SIGNALS.iter().copied().chain((!hangups_are_ignored()).then_some(SIGHUP)) {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(is_idle))?;
        signal_hook::flag::register(signal, Arc::clone(flag))?;
    }
    Ok(())
}

/// `nohup` takes the terminal away from stdout and stderr, and a match under it must outlive the terminal.
fn hangups_are_ignored() -> bool {
    let Ok(status) = std::fs::read_to_string("/proc/self/status") else {
        return !io::stdout().is_terminal() && !io::stderr().is_terminal();
    };
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    // SIGHUP is signal 1, the lowest bit.
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).is_some_and(|mask| mask & 1 == 1)
}

pub fn command(program: &str, _folder: Option<&Path>) -> Command {
    let mut command = Command::new(program);
    command.process_group(0);
    command
}

/// A signal fails only for a process that has gone, which the next read finds out.
pub struct ProcessGroup(Pid);

impl ProcessGroup {
    pub fn of(child: &Child) -> ProcessGroup {
        ProcessGroup(Pid::from_child(child))
    }

    pub fn interrupt(&self) {
        let _ = kill_process(self.0, Signal::INT);
    }

    pub fn kill(&mut self) {
        let _ = kill_process_group(self.0, Signal::KILL);
    }
}

pub struct Stdin(ChildStdin);

impl Stdin {
    pub fn new(stdin: ChildStdin) -> io::Result<Stdin> {
        rustix::io::ioctl_fionbio(&stdin, true)?;
        Ok(Stdin(stdin))
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }
}
