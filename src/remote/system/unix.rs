//! Process groups and non-blocking pipes.

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, Command};

pub fn command(program: &str, _folder: Option<&Path>) -> Command {
    let mut command = Command::new(program);
    command.process_group(0);
    command
}

/// A signal fails only for a process that has gone, which the next read finds out.
pub struct Family(Pid);

impl Family {
    pub fn of(child: &Child) -> Family {
        Family(Pid::from_child(child))
    }

    pub fn interrupt(&self) {
        let _ = kill_process(self.0, Signal::INT);
    }

    pub fn kill(&mut self) {
        let _ = kill_process_group(self.0, Signal::KILL);
    }
}

pub struct Input(ChildStdin);

impl Input {
    pub fn new(stdin: ChildStdin) -> io::Result<Input> {
        rustix::io::ioctl_fionbio(&stdin, true)?;
        Ok(Input(stdin))
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }
}
