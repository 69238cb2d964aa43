//! All that decides a match's results, as PGN tags. Each game is saved with them, and counts after a restart
//! only if they are the same.

use super::engine_files::EngineFiles;
use super::{Entrant, Protocol};
use crate::pgn::Record;
use crate::remote::Limits;
use logic::models::Color;
use logic::variants::Position;

/// Tells one match's games from another's, and chooses the openings.
pub const SEED_TAG: &str = "Seed";
/// The version of these tags. Games of version 1 have no such tag, and only a seed and a time control.
const FORMAT_TAG: &str = "MatchFormat";
const FORMAT: &str = "2";

pub struct Conditions {
    /// For each engine.
    pub files: Vec<EngineFiles>,
    pub openings: String,
    /// The adjudication, the time margin and the timeout.
    pub referee: String,
}

/// False for a game of version 1, of which only the variant and the time control can be checked.
pub fn are_recorded(record: &Record) -> bool {
    record.tag(FORMAT_TAG).is_some()
}

impl Conditions {
    /// `players` are White's and Black's indices in `entrants`.
    pub fn write(&self, record: &mut Record, entrants: &[Entrant], players: [usize; 2]) {
        record.set_tag(FORMAT_TAG, FORMAT);
        let mut tags = self.tags(entrants, players);
        for (side, engine) in Color::ALL.into_iter().zip(players) {
            tags.push((format!("{side}Files"), String::new(), self.files[engine].unchanged()));
        }
        for (tag, _, value) in tags.into_iter().filter(|(.., value)| !value.is_empty()) {
            record.set_tag(&tag, value);
        }
    }

    /// How the conditions of a saved game differ from these, one sentence each.
    pub fn differences(&self, record: &Record, entrants: &[Entrant], players: [usize; 2]) -> Vec<String> {
        let mut found = Vec::new();
        let mut compare = |subject: &str, then: &str, now: &str| {
            if then != now {
                found.push(format!("{subject} changed from \"{}\" to \"{now}\"", tag_value(then)));
            }
        };
        let variant = entrants[players[0]].limits.variant;
        compare("the variant", record.start.variant().name(), variant.name());
        let sides = Color::ALL.into_iter().zip(players);
        for (side, engine) in sides.clone() {
            let Entrant { name, limits, .. } = &entrants[engine];
            let then = record.tag(&format!("{side}TimeControl")).or(record.tag("TimeControl"));
            compare(&format!("the time control of {name}"), then.unwrap_or("?"), &limits.pace.to_string());
        }
        let Some(format) = record.tag(FORMAT_TAG) else { return found };
        compare("the version of the match's tags", format, FORMAT);
        for (tag, subject, now) in self.tags(entrants, players) {
            compare(&subject, record.tag(&tag).unwrap_or_default(), &now);
        }
        // Another command has other files, which needs no mention.
        if found.is_empty() {
            for (side, engine) in sides {
                let then = record.tag(&format!("{side}Files")).unwrap_or_default();
                let changed = self.files[engine].changed_since(then);
                found.extend(
                    changed.map(|file| format!("the file {file} of {} changed", entrants[engine].name)),
                );
            }
        }
        found
    }

    /// Each tag's name, its subject in a message, and its value.
    fn tags(&self, entrants: &[Entrant], players: [usize; 2]) -> Vec<(String, String, String)> {
        let mut tags = Vec::new();
        for (side, entrant) in Color::ALL.into_iter().zip(players.map(|engine| &entrants[engine])) {
            let name = &entrant.name;
            tags.push((format!("{side}Command"), format!("the command of {name}"), command(entrant)));
            tags.push((format!("{side}Settings"), format!("the settings of {name}"), settings(entrant)));
        }
        tags.push(("Openings".into(), "the openings".into(), tag_value(&self.openings)));
        tags.push(("Referee".into(), "the adjudication and time limits".into(), tag_value(&self.referee)));
        tags
    }
}

/// As `--engine` takes it.
fn command(entrant: &Entrant) -> String {
    let protocol = if entrant.protocol == Protocol::Uci { "uci" } else { "cecp" };
    format!("{protocol}:{}", join(entrant.launch.words.iter().cloned()))
}

/// As `--set` takes them. The order and case of option names make no difference to a match.
fn settings(entrant: &Entrant) -> String {
    let Limits { depth, nodes, ponder, .. } = entrant.limits;
    let own = [
        entrant.launch.folder.as_ref().map(|folder| format!("dir={}", folder.display())),
        depth.map(|depth| format!("depth={depth}")),
        nodes.map(|nodes| format!("nodes={nodes}")),
        ponder.then(|| "ponder".to_string()),
        entrant.white_pov.then(|| "whitepov".to_string()),
    ];
    let mut options: Vec<_> =
        entrant.options.iter().map(|(name, value)| (name.to_lowercase(), value)).collect();
    options.sort_by(|a, b| a.0.cmp(&b.0));
    join(
        own.into_iter().flatten().chain(options.iter().map(|(name, value)| format!("option.{name}={value}"))),
    )
}

fn join(words: impl Iterator<Item = String>) -> String {
    let quote = |word: String| {
        if word.is_empty() || word.contains(char::is_whitespace) { format!("'{word}'") } else { word }
    };
    tag_value(&words.map(quote).collect::<Vec<_>>().join(" "))
}

/// The text as it comes back from a PGN file, whose tags hold no control characters.
pub(super) fn tag_value(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_string()
}
