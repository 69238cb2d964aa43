//! A subtable's canonical Huffman code. Each symbol expands to one value, or to a pair of other symbols.

use super::cursor::Cursor;
use crate::tablebase::error::{TableError, require};

const BAD_CODE: &str = "its Huffman code is invalid";
/// In the second half of a pair, marks the first half as a value.
const NO_SYMBOL: u16 = 0xfff;
/// The maximum number of values that a symbol expands to.
const MAX_RUN: u16 = 256;
const MAX_CODE_BITS: u8 = 32;

/// The codes of one length. They are consecutive numbers, and so are their symbols.
struct CodeLength {
    bits: u32,
    first_code: u64,
    first_symbol: u64,
}

#[derive(Clone, Copy)]
pub struct Symbol {
    pair: [u16; 2],
    /// The number of values that it expands to.
    pub run: u16,
}

/// Reading checks that every symbol expands to a finite run of values.
pub struct Huffman {
    /// The shortest first.
    lengths: Vec<CodeLength>,
    symbols: Vec<Symbol>,
}

impl Huffman {
    pub fn read(cursor: &mut Cursor) -> Result<Huffman, TableError> {
        let lengths = read_lengths(cursor)?;
        let count = cursor.u16()?;
        require(count <= NO_SYMBOL, BAD_CODE)?;
        let unpack = |&[a, b, c]: &[u8; 3]| {
            let both = u32::from_le_bytes([a, b, c, 0]);
            Symbol { pair: [both as u16 & NO_SYMBOL, (both >> 12) as u16], run: 0 }
        };
        let mut symbols: Vec<_> =
            cursor.bytes(3 * usize::from(count))?.as_chunks().0.iter().map(unpack).collect();
        cursor.align(2);
        require((0..count).all(|symbol| compute_run(&mut symbols, symbol, 0).is_some()), BAD_CODE)?;
        Ok(Huffman { lengths, symbols })
    }

    /// Decodes the code in the top bits of `window`, and returns its length and its symbol.
    #[inline]
    pub fn decode(&self, window: u64) -> Option<(u32, Symbol)> {
        let length = self.lengths.iter().find(|length| window >> (64 - length.bits) >= length.first_code)?;
        let symbol = length.first_symbol + (window >> (64 - length.bits)) - length.first_code;
        Some((length.bits, *self.symbols.get(symbol as usize)?))
    }

    /// The value at `offset` in a symbol's run.
    pub fn expand(&self, mut symbol: Symbol, mut offset: u16) -> u16 {
        while symbol.pair[1] != NO_SYMBOL {
            let [first, second] = symbol.pair.map(|half| self.symbols[usize::from(half)]);
            (symbol, offset) = offset.checked_sub(first.run).map_or((first, offset), |rest| (second, rest));
        }
        symbol.pair[0]
    }

    /// Every value that the code can express.
    pub fn values(&self) -> impl Iterator<Item = u16> {
        self.symbols.iter().filter(|symbol| symbol.pair[1] == NO_SYMBOL).map(|symbol| symbol.pair[0])
    }
}

fn read_lengths(cursor: &mut Cursor) -> Result<Vec<CodeLength>, TableError> {
    let [longest, shortest] = cursor.array()?;
    require((1..=longest).contains(&shortest) && longest <= MAX_CODE_BITS, BAD_CODE)?;
    let read =
        |bits: u8| Ok(CodeLength { bits: bits.into(), first_code: 0, first_symbol: cursor.u16()?.into() });
    let mut lengths = (shortest..=longest).map(read).collect::<Result<Vec<_>, TableError>>()?;
    for shorter in (0..lengths.len() - 1).rev() {
        let longer = &lengths[shorter + 1];
        let count = lengths[shorter].first_symbol.checked_sub(longer.first_symbol);
        let first_code = (longer.first_code + count.ok_or(TableError::Corrupt(BAD_CODE))?) / 2;
        require(first_code >> lengths[shorter].bits == 0, BAD_CODE)?;
        lengths[shorter].first_code = first_code;
    }
    Ok(lengths)
}

/// Computes the length of a symbol's run. `None` if it is too long, as when the symbol contains itself.
fn compute_run(symbols: &mut [Symbol], index: u16, depth: u16) -> Option<u16> {
    let symbol = *symbols.get(usize::from(index)).filter(|_| depth < MAX_RUN)?;
    let run = match symbol.pair {
        _ if symbol.run > 0 => symbol.run,
        [_, NO_SYMBOL] => 1,
        [first, second] => compute_run(symbols, first, depth + 1)? + compute_run(symbols, second, depth + 1)?,
    };
    symbols[usize::from(index)].run = run;
    (run <= MAX_RUN).then_some(run)
}
