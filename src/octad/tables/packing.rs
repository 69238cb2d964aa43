//! A table as bytes: two bits for each legal position, in the order of placements and then of king pairs.

use super::material::Material;
use super::values::Values;
use super::{Table, steps};
use crate::octad::Value;

const VALUES: [Value; 3] = [Value::Loss, Value::Draw, Value::Win];
/// Stands for a draw that only the 25-move rule makes one. The value without the rule follows.
const DRAWN_BY_RULE: u8 = 3;

pub fn pack(table: &Table) -> Vec<u8> {
    let mut symbols = Vec::new();
    for number in 0..table.placements.len() {
        let [ruled, unruled] = table.values(number);
        ruled.legal().for_each(|pair| {
            if ruled.get(pair) != unruled.get(pair) {
                symbols.push(DRAWN_BY_RULE);
            }
            symbols.push(unruled.get(pair) as u8);
        });
    }
    symbols.chunks(4).map(|four| four.iter().rev().fold(0, |byte, symbol| byte << 2 | symbol)).collect()
}

pub fn unpack(material: Material, bytes: &[u8]) -> Table {
    let mut symbols =
        (0..).map(|place: usize| bytes.get(place / 4).map_or(0, |byte| byte >> (place % 4 * 2) & 3));
    let mut next = || symbols.next().and_then(|symbol| VALUES.get(usize::from(symbol)).copied());
    let placements = material.placements();
    let read = |&placement| {
        let (mut ruled, mut unruled) = (Values::default(), Values::default());
        steps::legal_kings(placement).for_each(|pair| {
            let value = next();
            ruled.insert(pair, value.unwrap_or(Value::Draw));
            unruled.insert(pair, value.or_else(&mut next).unwrap_or(Value::Draw));
        });
        (ruled, unruled)
    };
    let (ruled, unruled) = placements.iter().map(read).unzip();
    Table::new(placements, ruled, unruled)
}
