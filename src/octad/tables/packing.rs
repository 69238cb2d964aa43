//! A table as bytes: two bits for each legal position, in the order of boards and then of king pairs.

use super::material::Signature;
use super::wdl::WdlSets;
use super::{MaterialTable, moves};
use crate::octad::Value;

const VALUES: [Value; 3] = [Value::Loss, Value::Draw, Value::Win];
/// Marks a draw that is only due to the 25-move rule. The value without the rule follows.
const DRAWN_BY_RULE: u8 = 3;

pub fn pack(table: &MaterialTable) -> Vec<u8> {
    let mut symbols = Vec::new();
    for index in 0..table.boards.len() {
        let [with_rule, without_rule] = table.values(index);
        let drawn_by_rule = with_rule.draws() & !without_rule.draws();
        with_rule.legal().for_each(|pair| {
            if drawn_by_rule.contains(pair) {
                symbols.push(DRAWN_BY_RULE);
            }
            symbols.push(without_rule.get(pair) as u8);
        });
    }
    symbols.chunks(4).map(|four| four.iter().rev().fold(0, |byte, symbol| byte << 2 | symbol)).collect()
}

pub fn unpack(material: Signature, bytes: &[u8]) -> MaterialTable {
    let mut symbols =
        (0..).map(|index: usize| bytes.get(index / 4).map_or(0, |byte| byte >> (index % 4 * 2) & 3));
    let mut next = || symbols.next().and_then(|symbol| VALUES.get(usize::from(symbol)).copied());
    let boards = material.boards();
    let read = |&board| {
        let (mut with_rule, mut without_rule) = (WdlSets::default(), WdlSets::default());
        moves::legal_kings(board).for_each(|pair| {
            let value = next();
            with_rule.insert(pair, value.unwrap_or(Value::Draw));
            without_rule.insert(pair, value.or_else(&mut next).unwrap_or(Value::Draw));
        });
        (with_rule, without_rule)
    };
    let (with_rule, without_rule) = boards.iter().map(read).unzip();
    MaterialTable::new(boards, with_rule, without_rule)
}
