//! What an engine declares in its `feature` lines.

use logic::variants::Variant;
use std::collections::HashMap;
use std::time::Duration;

/// The features that we understand. Any other is rejected.
const KNOWN: &str = "analyze colors debug done draw egt exclude highlight ics memory myname name nps option \
                     pause ping playother reuse san setboard sigint sigterm smp time usermove variants";
/// Those that hold unless the engine says otherwise.
const ON_BY_DEFAULT: [&str; 7] = ["analyze", "colors", "draw", "reuse", "sigint", "sigterm", "time"];
/// Bounds the memory that a flood of declarations can take.
const MAX_OPTIONS: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Features {
    values: HashMap<String, String>,
    options: Vec<String>,
}

impl Features {
    /// How long xboard waits for features before it takes an engine to have none.
    pub const WAIT: Duration = Duration::from_secs(10);

    /// Parses the text after `feature`, and returns the `accepted` and `rejected` replies.
    pub fn declare(&mut self, mut text: &str) -> Vec<String> {
        let mut replies = Vec::new();
        while let Some((name, rest)) = text.split_once('=') {
            let name = name.split_whitespace().last().unwrap_or_default();
            let (value, tail) = split_value(rest);
            text = tail;
            let is_known = KNOWN.split(' ').any(|known| known == name);
            replies.push(format!("{} {name}", if is_known { "accepted" } else { "rejected" }));
            if name == "option" && self.options.len() < MAX_OPTIONS {
                self.options.push(value.to_string());
            } else if is_known {
                self.values.insert(name.to_string(), value.to_string());
            }
        }
        replies
    }

    /// True for an engine of the protocol's first version, which declares nothing.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    /// Whether a boolean feature holds, by declaration or by default.
    pub fn has(&self, name: &str) -> bool {
        self.value(name).map_or(ON_BY_DEFAULT.contains(&name), |value| value == "1")
    }

    /// Whether a comma-separated feature names `item`.
    pub fn lists(&self, name: &str, item: &str) -> bool {
        self.value(name).is_some_and(|list| list.split(',').any(|listed| listed.trim() == item))
    }

    /// Whether xboard would start a game of `variant`. It trusts an engine that lists none with every one.
    pub fn plays(&self, variant: Variant) -> bool {
        self.value("variants").is_none() || self.lists("variants", variant.cecp_name())
    }

    /// An option's name as the engine spells it, its kind such as `spin`, and the rest of its declaration.
    pub fn option(&self, name: &str) -> Option<(&str, &str, &str)> {
        self.options.iter().find_map(|declaration| {
            let (declared, rest) = declaration.split_at_checked(name.len())?;
            let rest = rest.strip_prefix(" -").filter(|_| declared.eq_ignore_ascii_case(name))?;
            let (kind, details) = rest.split_once(' ').unwrap_or((rest, ""));
            Some((declared, kind, details))
        })
    }
}

fn split_value(text: &str) -> (&str, &str) {
    match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => text.split_once(char::is_whitespace).unwrap_or((text, "")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn declarations_are_read_and_answered() {
        let mut features = Features::default();
        let replies = features.declare(r#"ping=1  myname="A = B" xedit=1 option="Own Book -check 0" time=0"#);
        assert_eq!(replies[..3], ["accepted ping", "accepted myname", "rejected xedit"]);
        assert_eq!(features.value("myname"), Some("A = B"));
        assert!(
            features.has("ping") && features.has("reuse") && !features.has("time") && !features.has("san")
        );
        assert_eq!(features.option("own book"), Some(("Own Book", "check", "0")));
        assert_eq!(features.option("Own"), None);
    }
}
