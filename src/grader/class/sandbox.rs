//! The command lines that run a student's code: inside bubblewrap where there is one, and always with a
//! bare environment and limits on memory and file size.

use super::Quota;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Where a team's folder appears. The path is the same for all, and has no space for a Makefile to trip on.
const MOUNT: &str = "/tmp/submission";
/// These hold people's files, and the sockets of the machine's services. Each is replaced by an empty folder.
const PRIVATE: [&str; 5] = ["/home", "/root", "/run", "/media", "/tmp"];
/// The compilers and interpreters that live in a home folder, without the credentials that lie beside them.
const TOOLS_AT_HOME: [&str; 8] = [
    ".cargo/bin",
    ".cargo/config.toml",
    ".cargo/registry",
    ".local/bin",
    ".local/lib",
    ".pyenv",
    ".rustup",
    ".sdkman",
];
const KEPT_VARIABLES: [&str; 7] =
    ["PATH", "HOME", "LANG", "JAVA_HOME", "PYENV_ROOT", "RUSTUP_HOME", "CARGO_HOME"];
/// Stops a fork bomb, and leaves room for a Java machine's threads.
const MAX_THREADS: u32 = 2048;

pub struct Sandbox {
    /// bubblewrap's command line, up to what differs between teams. `None` is no sandbox.
    bwrap: Option<Vec<String>>,
    quota: Quota,
}

impl Sandbox {
    pub fn none(quota: Quota) -> Sandbox {
        Sandbox { bwrap: None, quota }
    }

    /// A sandbox without network, in which the machine is read-only and the `hidden` folders are empty.
    /// `exposed` ones can be read wherever they are. The error says why there can be none.
    pub fn bubblewrap(quota: Quota, hidden: &[&Path], exposed: &[PathBuf]) -> Result<Sandbox, String> {
        let mut bwrap = words("bwrap --unshare-all --die-with-parent --new-session --cap-drop ALL");
        bwrap.extend(words("--ro-bind / / --proc /proc --dev /dev"));
        let home = env::home_dir().filter(|home| home.parent().is_some());
        let private = PRIVATE.map(PathBuf::from).into_iter().chain(home.clone());
        let on_path: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        let on_path =
            on_path.into_iter().filter(|folder| folder.is_absolute() && Some(folder) != home.as_ref());
        let at_home = home.iter().flat_map(|home| TOOLS_AT_HOME.map(|tool| home.join(tool)));
        let private: Vec<PathBuf> = private.filter_map(|folder| folder.canonicalize().ok()).collect();
        let is_lost = |path: &PathBuf| path.exists() && private.iter().any(|folder| path.starts_with(folder));
        let empty =
            |folder: &Path, size: u64| ["--size".into(), size.to_string(), "--tmpfs".into(), text(folder)];
        bwrap.extend(private.iter().flat_map(|folder| empty(folder, quota.size)));
        bwrap.extend(empty(Path::new("/dev/shm"), quota.size));
        for path in on_path.chain(at_home).chain(exposed.iter().cloned()).filter(is_lost) {
            bwrap.extend(["--ro-bind-try".into(), text(&path), text(&path)]);
        }
        let hidden = hidden.iter().filter(|folder| !private.iter().any(|known| known == *folder));
        bwrap.extend(hidden.flat_map(|folder| empty(folder, 1)));
        bwrap.extend(words("--remount-ro /dev"));
        let trial = Command::new(&bwrap[0])
            .args(&bwrap[1..])
            .args(["--chdir", "/", "true"])
            .stdin(Stdio::null())
            .output();
        match trial {
            Ok(output) if output.status.success() => Ok(Sandbox { bwrap: Some(bwrap), quota }),
            Ok(output) => {
                Err(format!("bubblewrap fails with \"{}\"", String::from_utf8_lossy(&output.stderr).trim()))
            }
            Err(_) => Err("bubblewrap (bwrap) is not installed".to_string()),
        }
    }

    pub fn confines(&self) -> bool {
        self.bwrap.is_some()
    }

    /// The command line for `make RULE` in `project`, which lies in the team's `work` folder. It can be run
    /// from anywhere.
    pub fn make(&self, rule: &str, work: &Path, project: &Path) -> Vec<String> {
        if !cfg!(unix) {
            return vec![
                "make".into(),
                "--no-print-directory".into(),
                "-C".into(),
                text(project),
                rule.into(),
            ];
        }
        let (mut line, mut folder) = (Vec::new(), project.to_path_buf());
        let Quota { memory, size, .. } = self.quota;
        // A limit on data, since Java reserves far more address space than it uses. macOS refuses it.
        let mut limits = format!("ulimit -c 0; ulimit -f {}; ulimit -d {};", size / 512, memory >> 10);
        if let Some(bwrap) = &self.bwrap {
            line.extend(bwrap.iter().cloned().chain(["--bind".into(), text(work), MOUNT.into()]));
            line.extend(words("--chdir /"));
            folder = Path::new(MOUNT).join(project.strip_prefix(work).unwrap_or(Path::new("")));
            // bash and dash spell it differently. Outside a sandbox it would count the teacher's threads too.
            limits += &format!(" ulimit -u {MAX_THREADS} || ulimit -p {MAX_THREADS};");
        }
        // The outer `env` keeps the teacher's variables out of the sandbox's first process as well.
        let mut bare = words("env -i CARGO_NET_OFFLINE=true");
        bare.extend(
            KEPT_VARIABLES.iter().filter_map(|name| Some(format!("{name}={}", env::var(name).ok()?))),
        );
        // Java sizes its heap by the machine's memory unless it is told less.
        bare.push(format!("JAVA_TOOL_OPTIONS=-XX:MaxRAM={memory} -XX:MaxRAMPercentage=70"));
        let script = format!("{{ {limits} }} 2>/dev/null; cd \"$0\" && exec make {rule}");
        bare.into_iter().chain(line).chain(["sh".into(), "-c".into(), script, text(&folder)]).collect()
    }
}

fn words(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

fn text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
