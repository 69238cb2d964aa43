//! The command line of another engine.

use std::path::Path;

/// Splits an engine's command line as the system's shell would, but expands nothing.
pub fn split_command(line: &str) -> Result<Vec<String>, &'static str> {
    // A file's name stands as it is, with whatever spaces and backslashes it has.
    if Path::new(line).is_file() {
        return Ok(vec![line.to_string()]);
    }
    let words = if cfg!(windows) { split_as_on_windows(line) } else { shlex::split(line) };
    let words = words.ok_or("a quote is not closed")?;
    if words.is_empty() { Err("the command is empty") } else { Ok(words) }
}

/// A backslash belongs to a path. So does an apostrophe, unless it opens a word, as PowerShell has it.
pub fn split_as_on_windows(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in line.chars() {
        match quote {
            Some(opening) if character == opening => quote = None,
            None if character == '"' || character == '\'' && word.is_none() => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            None if character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes_and_apostrophes() {
        for (line, words) in [
            (r"sub\dyad.exe  --level 3", r"sub\dyad.exe|--level|3"),
            (r#""C:\Program Files\e.exe" --dir="D:\a b\" """#, r"C:\Program Files\e.exe|--dir=D:\a b\|"),
            (r"C:\O'Neil\e.exe '\\host\a b' #1", r"C:\O'Neil\e.exe|\\host\a b|#1"),
        ] {
            assert_eq!(split_as_on_windows(line).unwrap().join("|"), words);
        }
        assert_eq!(split_as_on_windows(r#""C:\Program Files"#), None);
    }
}
