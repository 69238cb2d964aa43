//! A student's zip. It unpacks to plain files and folders, within its own folder and its quota.

#![no_main]

use dyad::grader::class::{Quota, Unpacker};
use std::time::Duration;

const QUOTA: Quota = Quota { size: 1 << 16, files: 20, build_time: Duration::ZERO, memory: 0 };

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let (zip, target) = (folder.path().join("team.zip"), folder.path().join("class/team"));
    std::fs::write(&zip, bytes).unwrap();
    let _ = Unpacker::new(QUOTA).unpack(&zip, &target);
    let mut size = 0;
    for entry in
        walkdir::WalkDir::new(folder.path()).into_iter().flatten().filter(|entry| entry.path() != zip)
    {
        assert!(
            !entry.path_is_symlink()
                && (entry.path().starts_with(&target) || target.starts_with(entry.path()))
        );
        size += entry.metadata().ok().filter(|file| file.is_file()).map_or(0, |file| file.len());
    }
    // It takes one byte more to find out that there are too many.
    assert!(size <= QUOTA.size + 1);
});
