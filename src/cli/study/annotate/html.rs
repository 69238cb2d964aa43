//! Keeps a user's text from being taken for markup.

/// Everything from a user's file goes through here.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
