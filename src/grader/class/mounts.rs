//! What the sandbox shows of the machine. It starts empty, so a folder that is not listed here does not exist.

use super::gradebook::LOCK;
use super::text;
use super::unpack::is_executable;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

/// The folders of programs and libraries, under `/`, `/usr` and `/usr/local`.
const SYSTEM: &str = "bin sbin lib lib32 lib64 libx32 libexec include share games";
/// The starts of the names in `/etc` that the linker, the compilers and the interpreters read.
const CONFIGURATION: &str = "alternatives ld.so. localtime java crypto-policies python perl ruby mono maven";
/// The toolchains that have a home of their own: the variable that moves it, its usual place, and the parts
/// that a build needs. Cargo's credentials are not among them.
const TOOLCHAIN_HOMES: [(&str, &str, &[&str]); 6] = [
    ("CARGO_HOME", ".cargo", &["bin", "registry", "config.toml"]),
    ("RUSTUP_HOME", ".rustup", &["toolchains", "settings.toml"]),
    ("PYENV_ROOT", ".pyenv", &[""]),
    ("PYTHONUSERBASE", ".local", &["lib"]),
    ("SDKMAN_DIR", ".sdkman", &["candidates"]),
    ("JAVA_HOME", ".jdk", &[""]),
];
/// These are shown wherever `PATH` has them, each with the installation that it is part of.
const BUILD_TOOLS: &str = "make cmake ninja cc c++ gcc g++ clang clang++ java javac mvn gradle kotlinc scalac \
                           python python3 pypy3 cargo rustc go node ghc ocamlopt dotnet zig";

pub fn home() -> Option<PathBuf> {
    env::home_dir().filter(|home| home.is_absolute() && home.parent().is_some())
}

pub fn variables() -> impl Iterator<Item = &'static str> {
    TOOLCHAIN_HOMES.into_iter().map(|(variable, ..)| variable)
}

pub struct Mounts {
    /// Files and folders that can be read.
    shown: Vec<PathBuf>,
    links: Vec<PathBuf>,
    /// Folders inside shown ones that are replaced by empty ones.
    masked: Vec<PathBuf>,
    /// The submissions and the output folders.
    course: Vec<PathBuf>,
}

impl Mounts {
    /// `class` and `out` are canonical paths. They stay hidden even inside a folder that is shown.
    pub fn new(class: &Path, out: &Path, exposed: &[PathBuf]) -> Mounts {
        let beside = [class, out].into_iter().filter_map(Path::parent).flat_map(entries);
        let mut course: Vec<PathBuf> = beside.filter(|folder| folder.join(LOCK).exists()).collect();
        course.extend([class, out].map(PathBuf::from));
        let mut mounts = Mounts { shown: Vec::new(), links: Vec::new(), masked: Vec::new(), course };
        mounts.add_system();
        mounts.add_toolchains();
        // Of a course that lies in a system folder, everything is hidden. Beside it, `--expose` decides.
        mounts.mask(|inside| inside.iter().take(1).collect());
        exposed.iter().for_each(|path| mounts.show(path.clone()));
        mounts.mask(Path::to_path_buf);
        mounts
    }

    fn add_system(&mut self) {
        for prefix in ["/usr", "/usr/local", "/"] {
            for path in SYSTEM.split(' ').map(|name| Path::new(prefix).join(name)) {
                if path.is_symlink() { self.links.push(path) } else { self.show(path) }
            }
        }
        let is_needed = |path: &PathBuf| CONFIGURATION.split(' ').any(|start| name(path).starts_with(start));
        let compilers = entries(Path::new("/usr")).filter(|path| name(path).contains("-linux-"));
        let paths =
            entries(Path::new("/etc")).filter(is_needed).chain(compilers).chain(["/nix/store".into()]);
        paths.for_each(|path| self.show(path));
    }

    fn add_toolchains(&mut self) {
        for (variable, usual, parts) in TOOLCHAIN_HOMES {
            let folder = env::var_os(variable).map(PathBuf::from).or_else(|| Some(home()?.join(usual)));
            let paths = folder.iter().flat_map(|folder| parts.iter().map(|part| normal(&folder.join(part))));
            paths.for_each(|path| self.show(path));
        }
        let on_path: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default())
            .map(|folder| normal(&folder))
            .collect();
        let folders = || on_path.iter().filter(|folder| folder.is_absolute());
        for tool in BUILD_TOOLS
            .split(' ')
            .filter_map(|name| folders().map(|folder| folder.join(name)).find(|path| path.is_file()))
        {
            self.add_program(&tool, true);
        }
        // What the whole machine has on its PATH counts as the system's. The teacher's own scripts do not.
        let is_shared = |folder: &&PathBuf| {
            !self.is_shown(folder)
                && !self.holds_course(folder)
                && home().is_none_or(|home| !folder.starts_with(home))
        };
        let programs: Vec<PathBuf> = folders().filter(is_shared).flat_map(|folder| entries(folder)).collect();
        programs
            .iter()
            .filter(|path| path.is_file() && is_executable(path))
            .for_each(|path| self.add_program(path, false));
    }

    /// Shows a program, and each link on the way to it.
    fn add_program(&mut self, program: &Path, with_installation: bool) {
        let follow = |link: &PathBuf| Some(normal(&link.parent()?.join(fs::read_link(link).ok()?)));
        for path in std::iter::successors(Some(program.to_path_buf()), follow).take(16) {
            let is_installation = |prefix: &&Path| {
                let is_personal =
                    home().is_some_and(|home| home.starts_with(prefix) || *prefix == home.join(".local"));
                with_installation && prefix.join("lib").is_dir() && !is_personal && !self.holds_course(prefix)
            };
            let prefix = path.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
            match prefix.filter(is_installation) {
                _ if self.is_shown(&path) => {}
                Some(prefix) => self.show(prefix.to_path_buf()),
                None if path.is_symlink() => self.links.push(path),
                None => self.show(path),
            }
        }
    }

    fn holds_course(&self, folder: &Path) -> bool {
        folder.canonicalize().is_ok_and(|folder| self.course.iter().any(|part| part.starts_with(&folder)))
    }

    fn is_shown(&self, path: &Path) -> bool {
        let is_masked = self.masked.iter().any(|folder| path.starts_with(folder));
        !is_masked && self.shown.iter().chain(&self.links).any(|shown| path.starts_with(shown))
    }

    fn show(&mut self, path: PathBuf) {
        if path.is_absolute() && path.exists() && !self.is_shown(&path) {
            self.shown.retain(|shown| !shown.starts_with(&path));
            self.links.retain(|link| !link.starts_with(&path));
            self.shown.push(path);
        }
    }

    /// Hides the course in each shown folder that holds it. `part` says how much of its path there to hide.
    fn mask(&mut self, part: fn(&Path) -> PathBuf) {
        for shown in self.shown.clone() {
            let Ok(real) = shown.canonicalize() else { continue };
            let inside = self
                .course
                .iter()
                .filter(|folder| folder.exists())
                .filter_map(|folder| folder.strip_prefix(&real).ok());
            for folder in inside.map(|inside| normal(&shown.join(part(inside)))).collect::<Vec<_>>() {
                if self.is_shown(&folder) {
                    self.masked.push(folder);
                }
            }
        }
    }

    /// bubblewrap's arguments. `tmpfs` are those that make a temporary folder, up to its name.
    pub fn arguments(&self, tmpfs: &[String]) -> Vec<String> {
        let mount = |flags: &[&str], path: &Path| {
            (path.to_path_buf(), flags.iter().map(|flag| flag.to_string()).collect())
        };
        let mut mounts: Vec<(PathBuf, Vec<String>)> =
            vec![mount(&["--proc"], Path::new("/proc")), mount(&["--dev"], Path::new("/dev"))];
        let temporary = ["/tmp", "/dev/shm"].map(PathBuf::from).into_iter().chain(home());
        mounts.extend(temporary.map(|folder| (folder, tmpfs.to_vec())));
        mounts.extend(self.shown.iter().map(|path| mount(&["--ro-bind-try", &text(path)], path)));
        let link = |path: &PathBuf| Some(mount(&["--symlink", &text(&fs::read_link(path).ok()?)], path));
        mounts.extend(self.links.iter().filter_map(link));
        mounts.extend(self.masked.iter().map(|folder| mount(&["--tmpfs"], folder)));
        // A folder has to be mounted before what lies in it.
        mounts.sort_by_key(|(path, _)| path.components().count());
        let read_only = self.masked.iter().map(PathBuf::as_path).chain([Path::new("/dev")]);
        mounts.extend(read_only.map(|folder| mount(&["--remount-ro"], folder)));
        mounts.into_iter().flat_map(|(path, flags)| flags.into_iter().chain([text(&path)])).collect()
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The path without `.` and `..`. Links stay, since programs look for their files by the path that they know.
pub fn normal(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut normal, component| {
        if component == Component::ParentDir {
            _ = normal.pop()
        } else {
            normal.push(component)
        }
        normal
    })
}
