//! The modules import each other in one direction only: the order of the table in `lib.rs`.

use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn each_module_imports_only_those_above_it_in_the_map() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let map = fs::read_to_string(source.join("lib.rs")).unwrap();
    let layers: Vec<&str> =
        map.lines().filter_map(|line| line.strip_prefix("//! | ")?.split('`').nth(1)).collect();
    assert_eq!(layers.len() + 1, fs::read_dir(&source).unwrap().count(), "the map lists every module");

    let mut wrong = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        let (folder, file) = (source.join(layer), source.join(layer).with_extension("rs"));
        let files = if folder.is_dir() { files(&folder) } else { vec![file] };
        for file in files.into_iter().filter(|file| !file.ends_with("tests.rs")) {
            let text = fs::read_to_string(&file).unwrap();
            let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let is_code = |line: &&str| !line.trim_start().starts_with("//");
            for line in product.lines().filter(is_code) {
                let names =
                    line.split("crate::").skip(1).filter_map(|path| path.split([':', ';', ')']).next());
                if names.into_iter().any(|name| !layers[..=index].contains(&name)) {
                    wrong.push(format!("{}: {line}", file.display()));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
