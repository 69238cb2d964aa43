//! Opening a file that an option names, without the risk of waiting forever on a pipe or a device.

use std::fs::File;
use std::io;
use std::path::Path;

/// Opens `path` for reading, unless it is a folder, a pipe or a device.
pub fn open(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(path)
}
