//! Turns a file's bytes into text with plain line ends, however an editor saved it.

use std::io;

/// What Windows-1252 puts at 0x80 to 0x9F. The rest of it is Latin-1.
const WINDOWS_EXTRAS: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";
/// How gzip, zip, Zstandard, bzip2 and 7z files begin. Game collections often come in them.
const ARCHIVES: [&[u8]; 5] = [b"\x1f\x8b", b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"BZh9", b"7z\xbc\xaf"];

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, with Windows-1252 for every byte that is not: collections mix the two.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

#[derive(Default)]
pub(super) struct Decoder {
    encoding: Option<Encoding>,
    /// Bytes that wait for the rest of their character.
    pending: Vec<u8>,
    /// Carriage returns that wait to see whether a line feed follows.
    returns: usize,
}

impl Decoder {
    /// Appends the text of the file's next bytes to `text`. No bytes mean the end of the file.
    pub fn decode(&mut self, bytes: &[u8], text: &mut String) -> io::Result<()> {
        let is_last = bytes.is_empty();
        self.pending.extend_from_slice(bytes);
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            // Someone who types must not be kept waiting.
            None if self.pending.len() < 4 && !is_last && !bytes.ends_with(b"\n") => return Ok(()),
            None => *self.encoding.insert(detect(&self.pending)?),
        };
        let mut decoded = String::with_capacity(self.pending.len());
        let used = match encoding {
            Encoding::Bytes => decode_bytes(&self.pending, is_last, &mut decoded),
            Encoding::Utf16(unit) => decode_utf16(&self.pending, unit, &mut decoded),
        };
        self.pending.drain(..used);
        self.append(&decoded, text);
        Ok(())
    }

    /// Ends lines with `\n` and drops byte order marks, which joined files have in the middle too.
    fn append(&mut self, decoded: &str, text: &mut String) {
        if self.returns == 0 && !decoded.contains('\r') && !decoded.contains('\u{feff}') {
            return text.push_str(decoded);
        }
        for letter in decoded.chars().filter(|&letter| letter != '\u{feff}') {
            match letter {
                // A file converted to CRLF twice has two returns before each line feed.
                '\r' if self.returns < 2 => self.returns += 1,
                '\r' => text.push('\n'),
                _ => {
                    let returns = std::mem::take(&mut self.returns);
                    text.extend(std::iter::repeat_n('\n', if letter == '\n' { 0 } else { returns }));
                    text.push(letter);
                }
            }
        }
    }
}

fn detect(start: &[u8]) -> io::Result<Encoding> {
    if ARCHIVES.iter().any(|magic| start.starts_with(magic)) {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "the file is compressed; unpack it first"));
    }
    Ok(match start {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Encoding::Utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Encoding::Utf16(u16::from_be_bytes),
        _ => Encoding::Bytes,
    })
}

/// Returns how many bytes it used.
fn decode_bytes(bytes: &[u8], is_last: bool, text: &mut String) -> usize {
    let mut used = 0;
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        used += chunk.valid().len();
        if used + chunk.invalid().len() < bytes.len() || is_last {
            text.extend(chunk.invalid().iter().map(|&byte| {
                WINDOWS_EXTRAS.chars().nth(usize::from(byte.wrapping_sub(0x80))).unwrap_or(char::from(byte))
            }));
            used += chunk.invalid().len();
        }
    }
    used
}

/// Returns how many bytes it used.
fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, text: &mut String) -> usize {
    let mut units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    units.pop_if(|last| (0xd800..0xdc00).contains(last));
    text.push_str(&String::from_utf16_lossy(&units));
    2 * units.len()
}
