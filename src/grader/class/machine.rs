//! What the teacher's machine lacks: disk space, a tool, a crate. None of that may cost a team points.

use super::build::{Workspace, run};
use super::unpack::is_executable;
use super::{Quota, text};
use crate::contest::find_program;
use crate::remote::{EngineError, excerpt};
use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, Instant};

/// With less free space than this, a build or an engine's log may have failed for it.
const MIN_FREE_BYTES: u64 = 16 << 20;
/// The time limit of each probing command.
const PROBE_TIME: Duration = Duration::from_secs(20);
/// What tools say when a part of the toolchain is missing.
const INCOMPLETE_TOOLCHAIN: [&str; 6] = [
    "cannot execute 'cc1",
    "cannot execute \u{2018}cc1",
    "linker `cc` not found",
    "rustup could not choose",
    "error: toolchain '",
    "pyenv: version `",
];
const NO_NETWORK: [&str; 3] =
    ["Temporary failure in name resolution", "Could not transfer artifact", "Could not resolve host"];

/// Why a team cannot be graded on this machine, and how to fix that.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct MachineError(pub String);

#[cfg(unix)]
fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok()?;
    let has_inodes = disk.f_files == 0 || disk.f_favail > 16;
    Some(if has_inodes { disk.f_bavail.saturating_mul(disk.f_frsize) } else { 0 })
}

#[cfg(not(unix))]
fn free_bytes(_: &Path) -> Option<u64> {
    None
}

fn disk_is_full(folder: &Path) -> MachineError {
    let free = free_bytes(folder).unwrap_or(0) >> 20;
    MachineError(format!("the disk has no space left ({free} MiB free); free some, or choose another --out"))
}

pub fn check_space(folder: &Path) -> Result<(), MachineError> {
    if free_bytes(folder).is_some_and(|free| free < MIN_FREE_BYTES) {
        Err(disk_is_full(folder))
    } else {
        Ok(())
    }
}

/// Fails if an error in unpacking is the machine's, and not the archive's.
pub fn check_unpacking(error: &anyhow::Error) -> Result<(), MachineError> {
    use ErrorKind::*;
    let ours = [StorageFull, QuotaExceeded, FileTooLarge, PermissionDenied, ReadOnlyFilesystem, OutOfMemory];
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    if causes.any(|cause| ours.contains(&cause.kind())) {
        return Err(MachineError(format!("the submission cannot be copied: {error:#}")));
    }
    Ok(())
}

impl Workspace<'_> {
    /// What the build is going to lack, going by the commands that `make` would run.
    pub fn preflight(&self) -> Result<Vec<MachineError>, EngineError> {
        let dry_run = run(&self.make("-n -k -B build run"), Instant::now() + PROBE_TIME)?.log;
        let mut programs = programs(&dry_run);
        programs.sort();
        programs.dedup();
        let missing = self.missing(&programs)?;
        let mut errors: Vec<MachineError> =
            missing.iter().map(|program| self.missing_tool(program)).collect();
        if errors.is_empty() && programs.iter().any(|program| program == "cargo") {
            let log = run(&self.shell("cargo tree --edges no-dev"), Instant::now() + PROBE_TIME)?.log;
            errors.extend(self.missing_part(&log));
        }
        Ok(errors)
    }

    /// Fails with a [`MachineError`] if the machine is to blame for a build or a start that has failed with this output.
    pub fn check_log(&self, log: &[String], quota: Quota) -> anyhow::Result<()> {
        // A team may print anything, so its output is trusted only where the machine confirms it.
        let says = |text: &str| log.iter().any(|line| line.contains(text));
        let is_tight = free_bytes(self.work).is_some_and(|free| free < quota.folder_size());
        if says("No space left on device") && is_tight || says("Disk quota exceeded") {
            return Err(disk_is_full(self.work).into());
        }
        let named: Vec<String> = log.iter().filter_map(|line| not_found(line)).take(20).collect();
        let missing = self.missing(&named)?.first().map(|program| self.missing_tool(program));
        missing.or_else(|| self.missing_part(log)).map_or(Ok(()), |error| Err(error.into()))
    }

    /// Those of the programs that the team's commands cannot find.
    fn missing(&self, programs: &[String]) -> Result<Vec<String>, EngineError> {
        if programs.is_empty() || !cfg!(unix) {
            return Ok(Vec::new());
        }
        let script =
            format!("for name in {}; do command -v $name >/dev/null || echo $name; done", programs.join(" "));
        let log = run(&self.shell(&script), Instant::now() + PROBE_TIME)?.log;
        Ok(log.into_iter().filter(|line| programs.contains(line)).collect())
    }

    fn missing_tool(&self, program: &str) -> MachineError {
        MachineError(match find_program(program, Path::new(".")) {
            Some(path) if self.sandbox.is_enabled() => {
                let folder = text(path.parent().unwrap_or(&path));
                format!("the sandbox hides `{program}`, which the Makefile calls; add --expose {folder}")
            }
            _ => format!("the Makefile calls `{program}`, which is not installed; install it"),
        })
    }

    fn missing_part(&self, log: &[String]) -> Option<MachineError> {
        let line_with = |texts: &[&str]| {
            log.iter().find(|line| texts.iter().any(|text| line.contains(text))).map(|line| excerpt(line))
        };
        let manifests = walkdir::WalkDir::new(self.project).max_depth(3).into_iter().flatten();
        let manifest =
            manifests.filter(|entry| entry.file_name() == "Cargo.toml").min_by_key(|entry| entry.depth());
        if let (Some(manifest), Some(_)) = (manifest, line_with(&["offline mode", "--offline"])) {
            let command = format!(
                "cargo fetch --manifest-path {}",
                crate::grader::report::quoted([&*text(manifest.path()).replace(char::is_control, "?")])
            );
            return Some(MachineError(format!(
                "Cargo's cache lacks a crate, and the sandbox has no network; run {command}"
            )));
        }
        let toolchain = line_with(&INCOMPLETE_TOOLCHAIN)
            .map(|line| format!("a part of the toolchain is not installed: \"{line}\""));
        let network = line_with(&NO_NETWORK).map(|line| {
            format!("the build needs the network (\"{line}\"); install what it downloads, and --expose that")
        });
        toolchain.or(network).map(MachineError)
    }
}

/// True for a program that is the machine's to provide. One in the team's folder or home is not.
fn is_tool(word: &str) -> bool {
    let is_plain = word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "+-_./".contains(c));
    let is_installed = word.starts_with("/usr/")
        || word.starts_with('/') && Path::new(word).is_file() && is_executable(Path::new(word));
    is_plain && (!word.contains('/') || is_installed)
}

/// The programs in the output of `make -n`. Those that are only tried, as with `||` or `if`, are left out.
fn programs(dry_run: &[String]) -> Vec<String> {
    let commands = dry_run.join("\n").replace("\\\n", " ");
    let is_certain = |line: &&str| {
        !line.contains("||") && !line.trim_start().starts_with("if ") && !line.starts_with("make")
    };
    let mut programs = Vec::new();
    for words in commands.lines().filter(is_certain).filter_map(shlex::split) {
        let parts = words.split_inclusive(|word| word == "&&" || word == "|" || word.ends_with(';'));
        let program =
            |part: &[String]| part.iter().find(|word| !word.contains('=') && *word != "exec").cloned();
        programs.extend(parts.filter_map(program).filter(|word| is_tool(word)));
    }
    programs
}

/// The program that make, a shell or `env` says it cannot find.
fn not_found(line: &str) -> Option<String> {
    let (start, reason) = line.rsplit_once(": ")?;
    let (source, _) = start.split_once(": ")?;
    let is_missing = reason.eq_ignore_ascii_case("command not found")
        || reason == "not found"
        || reason == "No such file or directory"
            && (source.starts_with("make") || source.ends_with("env") || source.ends_with("bash"));
    let name = start.rsplit(": ").next()?.trim_matches(['\'', '\u{2018}', '\u{2019}']);
    (is_missing && is_tool(name)).then(|| name.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_machines_programs_are_taken_for_missing() {
        for (line, program) in [
            ("make: g++: No such file or directory", Some("g++")),
            ("make[1]: javac: Command not found", Some("javac")),
            ("/bin/sh: 1: exec: /usr/bin/ghc: not found", Some("/usr/bin/ghc")),
            ("./build.sh: line 3: mvn: command not found", Some("mvn")),
            ("/usr/bin/env: \u{2018}python\u{2019}: No such file or directory", Some("python")),
            ("make: ./engine: No such file or directory", None),
            ("make: /home/student/jdk/bin/javac: No such file or directory", None),
            ("main.c:1:10: fatal error: board.h: No such file or directory", None),
            ("cc1plus: fatal error: main.cpp: No such file or directory", None),
        ] {
            assert_eq!(not_found(line).as_deref(), program, "{line}");
        }
        let dry_run =
            ["cd src && X=1 javac *.java \\", " Main.java; ./run", "clang a.c || gcc a.c", "exec java Main"];
        assert_eq!(programs(&dry_run.map(String::from)), ["cd", "javac", "java"]);
    }
}
