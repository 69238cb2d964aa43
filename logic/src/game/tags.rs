//! A game's tags, such as its players and date.

/// Names with a value each, in the order in which they were first set. As in PGN, letter case matters.
///
/// ```
/// use logic::{game::Game, variants::Variant};
/// let mut game = Game::new(Variant::Octad);
/// game.tags_mut().set("White", "Ada");
/// game.tags_mut().set("Event", "Club night");
/// assert_eq!(game.tags_mut().set("White", "Grace").as_deref(), Some("Ada"));
/// assert!(game.tags().iter().eq([("White", "Grace"), ("Event", "Club night")]));
/// game.tags_mut().remove("Event");
/// assert_eq!(game.tags().get("Event"), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|tag| tag.0 == name).map(|tag| tag.1)
    }

    /// Adds a tag at the end, or changes it where it stands and returns its old value.
    pub fn set(&mut self, name: &str, value: impl Into<String>) -> Option<String> {
        if let Some(tag) = self.0.iter_mut().find(|tag| tag.0 == name) {
            return Some(std::mem::replace(&mut tag.1, value.into()));
        }
        self.0.push((name.to_string(), value.into()));
        None
    }

    /// Removes a tag and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        let place = self.0.iter().position(|tag| tag.0 == name)?;
        Some(self.0.remove(place).1)
    }

    /// Every name with its value, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}
