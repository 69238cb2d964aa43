//! A part's Huffman code. Each symbol stands for one result, or for two other symbols in a row.

use super::reader::Reader;
use super::{Damage, require};

const BROKEN: &str = "its compression code is broken";
/// Stands in the place of a second symbol when the first is a result.
const NO_SYMBOL: usize = 0xfff;
/// The most results that one symbol may stand for.
const LONGEST_RUN: u16 = 256;
const LONGEST_WORD: u8 = 32;

/// The code words of one length. They are consecutive numbers, and so are their symbols.
struct Words {
    bits: u32,
    first_word: u64,
    first_symbol: u64,
}

#[derive(Default)]
pub struct Code {
    /// The shortest first.
    words: Vec<Words>,
    /// How many results each symbol stands for.
    runs: Vec<u16>,
    pub results: Vec<u16>,
}

impl Code {
    pub fn read(reader: &mut Reader) -> Result<Code, Damage> {
        let words = read_words(reader)?;
        let symbols = usize::from(reader.u16()?);
        require(symbols <= NO_SYMBOL, BROKEN)?;
        let split = |&[a, b, c]: &[u8; 3]| {
            let both = u32::from_le_bytes([a, b, c, 0]) as usize;
            [both & NO_SYMBOL, both >> 12]
        };
        let pairs: Vec<_> = reader.bytes(3 * symbols)?.as_chunks().0.iter().map(split).collect();
        reader.bytes(symbols % 2)?;
        let mut runs = vec![0; symbols];
        require((0..symbols).all(|symbol| measure(&pairs, &mut runs, symbol, 0).is_some()), BROKEN)?;
        let results = pairs.iter().filter(|pair| pair[1] == NO_SYMBOL).map(|pair| pair[0] as u16).collect();
        Ok(Code { words, runs, results })
    }

    /// Decodes the word in the top bits of `window`: its length, and how many results it stands for.
    #[inline]
    pub fn decode(&self, window: u64) -> Option<(u32, u16)> {
        let words = self.words.iter().find(|words| window >> (64 - words.bits) >= words.first_word)?;
        let symbol = words.first_symbol + (window >> (64 - words.bits)) - words.first_word;
        Some((words.bits, *self.runs.get(symbol as usize)?))
    }
}

fn read_words(reader: &mut Reader) -> Result<Vec<Words>, Damage> {
    let [longest, shortest] = reader.array()?;
    require((1..=longest).contains(&shortest) && longest <= LONGEST_WORD, BROKEN)?;
    let read = |bits: u8| Ok(Words { bits: bits.into(), first_word: 0, first_symbol: reader.u16()?.into() });
    let mut words = (shortest..=longest).map(read).collect::<Result<Vec<_>, Damage>>()?;
    for shorter in (0..words.len() - 1).rev() {
        let longer = &words[shorter + 1];
        let count = words[shorter].first_symbol.checked_sub(longer.first_symbol);
        let first_word = (longer.first_word + count.ok_or(Damage::Inconsistent(BROKEN))?) / 2;
        require(first_word >> words[shorter].bits == 0, BROKEN)?;
        words[shorter].first_word = first_word;
    }
    Ok(words)
}

/// Fills in a symbol's run. `None` if it is too long, as it is when the symbol contains itself.
fn measure(pairs: &[[usize; 2]], runs: &mut [u16], symbol: usize, depth: u16) -> Option<u16> {
    let &[first, second] = pairs.get(symbol).filter(|_| depth < LONGEST_RUN)?;
    if runs[symbol] == 0 {
        runs[symbol] = match second {
            NO_SYMBOL => 1,
            _ => measure(pairs, runs, first, depth + 1)? + measure(pairs, runs, second, depth + 1)?,
        };
    }
    Some(runs[symbol]).filter(|&run| run <= LONGEST_RUN)
}
