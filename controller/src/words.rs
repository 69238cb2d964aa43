//! Splitting a line into words, and numbers as GUIs write them: signed, with decimals, and sometimes absurdly large.

use std::time::Duration;

/// Longer than any game, and short enough that sums of it cannot overflow.
const MAX_SECONDS: f64 = 1e9;

/// An integer, clamped to the range of `u64`.
pub(crate) fn count(text: &str) -> Option<u64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| if text.starts_with('-') { 0 } else { digits.parse().unwrap_or(u64::MAX) })
}

/// Like [`count`], for plies and moves.
pub(crate) fn small_count(text: &str) -> Option<u32> {
    count(text).map(|count| count.try_into().unwrap_or(u32::MAX))
}

/// A time in the given unit. A clock that has run below zero is empty.
pub(crate) fn time(text: &str, unit: Duration) -> Option<Duration> {
    let units = text.parse::<f64>().ok().filter(|units| units.is_finite())?;
    Some(Duration::from_secs_f64((units * unit.as_secs_f64()).clamp(0.0, MAX_SECONDS)))
}

/// The first word of a text, and the rest without the space around it.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// True for a blank line, or one that starts with `#`.
pub(crate) fn is_comment(line: &str) -> bool {
    line.trim().is_empty() || line.trim().starts_with('#')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extremes_are_clamped_and_nonsense_is_rejected() {
        assert_eq!(["7", "-7", "99999999999999999999"].map(count), [Some(7), Some(0), Some(u64::MAX)]);
        assert_eq!(["", "-", "1.5", "seven"].map(count), [None; 4]);
        let seconds = |text| time(text, Duration::from_secs(1)).map(|time| time.as_millis());
        assert_eq!(["0.25", "-3", "1e300"].map(seconds), [Some(250), Some(0), Some(1_000_000_000_000)]);
        assert_eq!(["nan", "inf", "soon"].map(seconds), [None; 3]);
    }
}
