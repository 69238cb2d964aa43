//! A part's canonical Huffman code. Each symbol stands for one result, or for two other symbols in a row.

use super::reader::Reader;
use crate::tablebase::problem::{Damage, require};

const BROKEN: &str = "its compression code is broken";
/// Stands in the place of a second symbol when the first is a result.
const NO_SYMBOL: u16 = 0xfff;
/// The most results that one symbol may stand for.
const LONGEST_RUN: u16 = 256;
const LONGEST_WORD: u8 = 32;

/// The code words of one length. They are consecutive numbers, and so are their symbols.
struct Words {
    bits: u32,
    first_word: u64,
    first_symbol: u64,
}

#[derive(Clone, Copy)]
pub struct Symbol {
    pair: [u16; 2],
    /// How many results it stands for.
    pub run: u16,
}

/// Once read, it is known that every symbol unfolds into results.
pub struct Code {
    /// The shortest first.
    words: Vec<Words>,
    symbols: Vec<Symbol>,
}

impl Code {
    pub fn read(reader: &mut Reader) -> Result<Code, Damage> {
        let words = read_words(reader)?;
        let count = reader.u16()?;
        require(count <= NO_SYMBOL, BROKEN)?;
        let unpack = |&[a, b, c]: &[u8; 3]| {
            let both = u32::from_le_bytes([a, b, c, 0]);
            Symbol { pair: [both as u16 & NO_SYMBOL, (both >> 12) as u16], run: 0 }
        };
        let mut symbols: Vec<_> =
            reader.bytes(3 * usize::from(count))?.as_chunks().0.iter().map(unpack).collect();
        reader.align(2);
        require((0..count).all(|symbol| measure(&mut symbols, symbol, 0).is_some()), BROKEN)?;
        Ok(Code { words, symbols })
    }

    /// Decodes the word in the top bits of `window`: its length, and its symbol.
    #[inline]
    pub fn decode(&self, window: u64) -> Option<(u32, Symbol)> {
        let words = self.words.iter().find(|words| window >> (64 - words.bits) >= words.first_word)?;
        let symbol = words.first_symbol + (window >> (64 - words.bits)) - words.first_word;
        Some((words.bits, *self.symbols.get(symbol as usize)?))
    }

    /// The result at `place` in a symbol's run.
    pub fn unfold(&self, mut symbol: Symbol, mut place: u16) -> u16 {
        while symbol.pair[1] != NO_SYMBOL {
            let [first, second] = symbol.pair.map(|half| self.symbols[usize::from(half)]);
            (symbol, place) = place.checked_sub(first.run).map_or((first, place), |rest| (second, rest));
        }
        symbol.pair[0]
    }

    /// Every result that the code can express.
    pub fn results(&self) -> impl Iterator<Item = u16> {
        self.symbols.iter().filter(|symbol| symbol.pair[1] == NO_SYMBOL).map(|symbol| symbol.pair[0])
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
fn measure(symbols: &mut [Symbol], index: u16, depth: u16) -> Option<u16> {
    let symbol = *symbols.get(usize::from(index)).filter(|_| depth < LONGEST_RUN)?;
    let run = match symbol.pair {
        _ if symbol.run > 0 => symbol.run,
        [_, NO_SYMBOL] => 1,
        [first, second] => measure(symbols, first, depth + 1)? + measure(symbols, second, depth + 1)?,
    };
    symbols[usize::from(index)].run = run;
    (run <= LONGEST_RUN).then_some(run)
}
