//! The console's Ctrl-C, job objects, and a thread to write to a pipe that can only block.

use crate::remote::Halt;
use crossbeam_channel::{Sender, TrySendError};
use std::io::{self, ErrorKind, Write};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::{self, Path};
use std::process::{Child, ChildStdin, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use win32job::{ExtendedLimitInfo, Job};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
/// How many writes may wait behind a full pipe.
const BACKLOG: usize = 64;

/// Not through the C library's signals: signal-hook asks it for `SIG_GET`, which Wine takes for a handler's address.
pub fn catch_ctrl_c(flag: &Arc<AtomicBool>, is_idle: &Arc<AtomicBool>) -> io::Result<()> {
    let (flag, is_idle) = (Arc::clone(flag), Arc::clone(is_idle));
    let handler = move || {
        if is_idle.load(SeqCst) {
            std::process::exit(Halt::EXIT_STATUS.into());
        }
        flag.store(true, SeqCst);
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

/// Like cmd.exe, it looks in the engine's folder first. `Command` alone would not look there at all.
pub fn command(program: &str, folder: Option<&Path>) -> Command {
    let folder = folder.unwrap_or(Path::new("."));
    let mut candidates = ["", ".exe"].into_iter().map(|ending| folder.join(format!("{program}{ending}")));
    let found = candidates.find(|path| path.is_file()).and_then(|path| path::absolute(path).ok());
    let mut command = Command::new(found.unwrap_or(program.into()));
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    command
}

/// Closing the job ends its processes, even if we are killed ourselves. Where Windows grants no job,
/// only the engine itself can be ended.
pub struct ProcessGroup(Option<Job>);

impl ProcessGroup {
    pub fn of(child: &Child) -> ProcessGroup {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close()).ok();
        ProcessGroup(job.filter(|job| job.assign_process(child.as_raw_handle() as isize).is_ok()))
    }

    /// WinBoard sends no signals.
    pub fn interrupt(&self) {}

    pub fn kill(&mut self) {
        drop(self.0.take());
    }
}

pub struct Stdin(Sender<Vec<u8>>);

impl Stdin {
    pub fn new(mut stdin: ChildStdin) -> io::Result<Stdin> {
        let (sender, writes) = crossbeam_channel::bounded::<Vec<u8>>(BACKLOG);
        std::thread::Builder::new()
            .spawn(move || writes.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        Ok(Stdin(sender))
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.try_send(bytes.to_vec()) {
            Ok(()) => Ok(bytes.len()),
            Err(TrySendError::Full(_)) => Err(ErrorKind::WouldBlock.into()),
            Err(TrySendError::Disconnected(_)) => Err(ErrorKind::BrokenPipe.into()),
        }
    }
}
