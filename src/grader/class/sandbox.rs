//! The command lines that run a student's code: inside bubblewrap unless the teacher has waived it, and always
//! with a bare environment and limits on memory and file size.

use super::mounts::{self, Mounts};
use super::{Quota, text};
use anyhow::{bail, ensure};
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Where a team's folder appears. The path is the same for all, and has no space for a Makefile to trip on.
pub const MOUNT: &str = "/tmp/submission";
/// All of these are in bubblewrap 0.6.1. `--new-session` keeps the code from typing into the teacher's terminal.
const ISOLATION: &str = "bwrap --unshare-all --die-with-parent --new-session --cap-drop ALL";
/// Stops a fork bomb, and leaves room for a JVM's threads.
const MAX_THREADS: u32 = 2048;

pub struct Sandbox {
    /// bubblewrap's command line, up to what differs between teams. `None` is no sandbox.
    bwrap: Option<Vec<String>>,
    exposed: Vec<PathBuf>,
    quota: Quota,
}

impl Sandbox {
    pub fn none(quota: Quota) -> Sandbox {
        Sandbox { bwrap: None, exposed: Vec::new(), quota }
    }

    /// A sandbox without network that shows the system, the toolchains and the `exposed` paths, but neither the
    /// `class` nor the folder `out`. The error says why there can be none.
    pub fn bubblewrap(
        quota: Quota,
        class: &Path,
        out: &Path,
        exposed: &[PathBuf],
    ) -> anyhow::Result<Sandbox> {
        let mut paths = Vec::new();
        for path in exposed {
            paths.push(path.canonicalize()?);
            paths.push(mounts::normal(&std::path::absolute(path)?));
        }
        let mounts = Mounts::new(
            &class.canonicalize()?,
            &out.canonicalize().or_else(|_| std::path::absolute(out))?,
            &paths,
        );
        let with = |tmpfs: &str| {
            let bwrap = Some([words(ISOLATION), mounts.arguments(&words(tmpfs))].concat());
            let sandbox = Sandbox { bwrap, exposed: paths.clone(), quota };
            sandbox.test().map(|()| sandbox)
        };
        // `--size` came with 0.7.0, and a setuid bubblewrap refuses it.
        with(&format!("--size {} --tmpfs", quota.size)).or_else(|_| with("--tmpfs"))
    }

    /// Fails if the sandbox cannot be entered.
    pub fn test(&self) -> anyhow::Result<()> {
        let Some(bwrap) = &self.bwrap else { return Ok(()) };
        let mut command = Command::new(&bwrap[0]);
        command.args(&bwrap[1..]).args(words("--remount-ro / --chdir / /bin/sh -c :")).stdin(Stdio::null());
        let Ok(output) = command.output() else { bail!("bubblewrap (bwrap) is not installed") };
        ensure!(
            output.status.success(),
            "bubblewrap fails with \"{}\"",
            String::from_utf8_lossy(&output.stderr).trim()
        );
        Ok(())
    }

    pub fn is_enabled(&self) -> bool {
        self.bwrap.is_some()
    }

    /// What the teacher has chosen to let a team see.
    pub fn view(&self) -> String {
        format!("{} {:?}", self.is_enabled(), self.exposed)
    }

    /// The command line for `make RULE` in `project`, which lies in the team's `work` folder. It can be run
    /// from anywhere.
    pub fn make(&self, rule: &str, work: &Path, project: &Path) -> Vec<String> {
        if !cfg!(unix) {
            let rule = rule.split_whitespace().map(String::from);
            return words("make --no-print-directory -C")
                .into_iter()
                .chain([text(project)])
                .chain(rule)
                .collect();
        }
        self.shell(&format!("exec make {rule}"), work, project)
    }

    /// The same for any shell command.
    pub fn shell(&self, command: &str, work: &Path, project: &Path) -> Vec<String> {
        let Quota { memory, size, .. } = self.quota;
        // This outer `env` keeps the teacher's variables out of the sandbox's first process as well. In one
        // locale, all teams' errors read alike, and javac reads UTF-8.
        let mut line = words("/usr/bin/env -i CARGO_NET_OFFLINE=true RUSTUP_AUTO_INSTALL=0 LANG=C.UTF-8");
        let kept = ["PATH", "HOME"].into_iter().chain(mounts::variables());
        line.extend(kept.filter_map(|name| Some(format!("{name}={}", env::var(name).ok()?))));
        // Java sizes its heap by the machine's memory unless it is told less.
        line.push(format!("JAVA_TOOL_OPTIONS=-XX:MaxRAM={memory} -XX:MaxRAMPercentage=70"));
        // A limit on data, since Java reserves far more address space than it uses. macOS refuses it.
        let mut limits = format!("ulimit -c 0; ulimit -f {}; ulimit -d {};", size / 512, memory >> 10);
        let mut folder = project.to_path_buf();
        if let Some(bwrap) = &self.bwrap {
            line.extend(bwrap.iter().cloned().chain(["--bind".into(), text(work), MOUNT.into()]));
            line.extend(words("--remount-ro / --chdir /"));
            folder = Path::new(MOUNT).join(project.strip_prefix(work).unwrap_or(Path::new("")));
            // bash and dash spell it differently. Outside a sandbox it would count the teacher's threads too.
            limits += &format!(" ulimit -u {MAX_THREADS} || ulimit -p {MAX_THREADS};");
        }
        let script = format!("{{ {limits} }} 2>/dev/null; cd \"$0\" && {command}");
        line.into_iter().chain(["/bin/sh".into(), "-c".into(), script, text(&folder)]).collect()
    }
}

fn words(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}
