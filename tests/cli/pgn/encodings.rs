//! Names and comments in the encodings that chess programs write.

use encoding_rs::{GBK, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

/// A file of one game, the texts in it, and the name of its encoding if that is a legacy one.
pub struct Sample {
    pub bytes: Vec<u8>,
    pub texts: [&'static str; 3],
    pub legacy: Option<&'static str>,
}

/// Each game in its legacy encoding, in UTF-8 and in both kinds of UTF-16.
pub fn samples() -> Vec<Sample> {
    let games = [
        (WINDOWS_1251, ["Каспаров, Гарри", "Карпов, Анатолий", "Лучше было взять пешку."]),
        (WINDOWS_1250, ["Dvořák, Tomáš", "Šťastný, Jiří", "Bílý měl vzít pěšce."]),
        (WINDOWS_1250, ["Soćko, Bartosz", "Świercz, Dariusz", "Białe mają przewagę."]),
        (WINDOWS_1252, ["Hübner, Robert", "Réti, Richard", "Weiß steht schön – très bien."]),
        (GBK, ["丁立人", "侯逸凡", "白方应该吃兵。"]),
    ];
    let mut samples = Vec::new();
    for (encoding, texts @ [white, black, comment]) in games {
        let pgn = format!("[White \"{white}\"]\r\n[Black \"{black}\"]\r\n\r\n1. e4 {{{comment}}} e5 1-0\r\n");
        let wide =
            |order: fn(u16) -> [u8; 2]| format!("\u{feff}{pgn}").encode_utf16().flat_map(order).collect();
        samples.push(Sample { bytes: encoding.encode(&pgn).0.into(), texts, legacy: Some(encoding.name()) });
        let unicode = [pgn.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)];
        samples.extend(unicode.map(|bytes| Sample { bytes, texts, legacy: None }));
    }
    samples
}
