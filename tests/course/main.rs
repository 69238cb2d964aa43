//! What a course uses: sessions, the grader for one engine and for a class, and the commands that show a search at work.

mod check;
#[cfg(unix)]
mod class;
#[path = "../common/mod.rs"]
mod common;
mod engine;
#[cfg(unix)]
mod planted;
#[cfg(unix)]
mod rerun;
#[cfg(target_os = "linux")]
mod sandbox;
mod session;
mod teaching;

/// Runs the cases of a test at once, since a check spends most of its time waiting.
fn concurrently<T: Send, R: Send>(
    cases: impl IntoIterator<Item = T>,
    test: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = cases.into_iter().map(|case| scope.spawn(|| test(case))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

/// The start of a command line that limits the engine after it to a depth, which `check` itself never does.
fn at_depth(depth: &str) -> [&str; 4] {
    let script = r#"while read -r line; do echo "$line"; case $line in new) echo sd $0;; quit) break;; esac; done | "$@""#;
    ["sh", "-c", script, depth]
}
