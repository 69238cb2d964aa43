//! One line of a session.

use super::pattern::{Pattern, unescape};
use crate::remote::parse_timeout;
use std::str::FromStr;
use std::time::Duration;

/// The most that `{N*text}` may expand to.
const MAX_EXPANSION: usize = 16 << 20;

#[derive(Clone, Debug)]
pub enum Step {
    /// `> a; b`
    Send(Vec<Vec<u8>>),
    /// `< pattern`, or `<< pattern` with `skips`.
    Expect {
        pattern: Pattern,
        skips: bool,
    },
    Never(Pattern),
    /// Without a time, it lasts until the engine has answered a ping.
    Silent(Option<Duration>),
    Timeout(Duration),
    /// The move that replaces the engine's last one. `None` takes that one back.
    Assume(Option<String>),
    Close,
    Interrupt,
    Ends,
}

impl FromStr for Step {
    type Err = String;

    fn from_str(line: &str) -> Result<Step, String> {
        match split_word(line) {
            (">", text) => Ok(Step::Send(commands(&expand(text)?))),
            (sign @ ("<" | "<<"), text) => {
                Ok(Step::Expect { pattern: Pattern::new(text), skips: sign == "<<" })
            }
            ("!", directive) => match split_word(directive.trim_start()) {
                ("never", pattern) if !pattern.is_empty() => Ok(Step::Never(Pattern::new(pattern))),
                ("silent", "") => Ok(Step::Silent(None)),
                ("silent", time) => Ok(Step::Silent(Some(parse_timeout(time)?))),
                ("timeout", time) => Ok(Step::Timeout(parse_timeout(time)?)),
                ("assume", "nothing") => Ok(Step::Assume(None)),
                ("assume", text) if logic::notation::looks_like_move(text) => {
                    Ok(Step::Assume(Some(text.to_string())))
                }
                ("close", "") => Ok(Step::Close),
                ("interrupt", "") => Ok(Step::Interrupt),
                ("ends", "") => Ok(Step::Ends),
                _ => Err("expected `never PATTERN`, `silent [SECONDS]`, `timeout SECONDS`, `repeat N`, \
                          `assume MOVE`, `close`, `interrupt` or `ends` after `!`"
                    .to_string()),
            },
            _ => {
                Err("a line starts with `=`, `==`, `>`, `<`, `<<`, `!` or `#`, and then a space".to_string())
            }
        }
    }
}

/// Splits at the first space or tab. Further ones belong to the rest, since a pattern may start with them.
pub fn split_word(text: &str) -> (&str, &str) {
    text.split_once([' ', '\t']).unwrap_or((text, ""))
}

/// Expands each `{N*text}`. Other braces stay, as in `result 1-0 {White mates}`.
fn expand(mut text: &str) -> Result<String, String> {
    let mut expanded = String::new();
    while let Some((before, rest)) = text.split_once('{') {
        expanded += before;
        let repeat = rest.split_once('}').filter(|_| !before.ends_with('\\')).and_then(|(inside, after)| {
            let (count, part) = inside.split_once('*')?;
            Some((count.parse::<usize>().ok()?, part, after))
        });
        let (count, part, after) = repeat.unwrap_or((1, "{", rest));
        if count.saturating_mul(part.len()).saturating_add(expanded.len()) > MAX_EXPANSION {
            return Err(format!("the line expands to more than {} MiB", MAX_EXPANSION >> 20));
        }
        expanded += &part.repeat(count);
        text = after;
    }
    Ok(expanded + text)
}

fn commands(text: &str) -> Vec<Vec<u8>> {
    let bytes = unescape(text);
    let parts = bytes.strip_suffix(&[(b';', false)]).unwrap_or(&bytes).split(|&byte| byte == (b';', false));
    let command = |(index, part): (usize, &[(u8, bool)])| {
        let part = part.strip_prefix(&[(b' ', false)]).filter(|_| index > 0).unwrap_or(part);
        part.iter().map(|&(byte, _)| byte).collect()
    };
    parts.enumerate().map(command).collect()
}

/// The text of a session that is being written.
#[derive(Clone, Debug, Default)]
pub struct Script(pub Vec<String>);

impl Script {
    const WIDTH: usize = 100;

    /// Adds a line. Commands that follow each other share one.
    pub fn push(&mut self, line: &str) {
        match (self.0.last_mut(), line.strip_prefix("> ")) {
            (Some(last), Some(more)) if last.starts_with("> ") && last.len() + more.len() < Script::WIDTH => {
                last.extend(["; ", more]);
            }
            _ => self.0.push(line.to_string()),
        }
    }

    pub fn text(&self) -> String {
        self.0.iter().flat_map(|line| [line, "\n"]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_split_expanded_and_unescaped() {
        for (line, sent) in [
            ("> new; force;go;", &b"new|force|go"[..]),
            ("> ; \\t a \\r;  b", b"|\t a \r| b"),
            ("> {2*a; }b{3*c}; result * {no * repeat}", b"a|a|bccc|result * {no * repeat}"),
            (r"> path C:\a\;D:\x5ctb \xff \{2*a}", b"path C:\\a;D:\\tb \xff {2*a}"),
        ] {
            let Ok(Step::Send(commands)) = line.parse() else { panic!("{line}") };
            assert_eq!(commands.join(&b'|'), sent, "{line}");
        }
        assert!("> {99999999999*a}".parse::<Step>().unwrap_err().contains("16 MiB"));
    }
}
