//! The letters that other languages have for the pieces.

use std::str::FromStr;

/// The language of a file's piece letters. The default is English, which PGN prescribes.
///
/// ```
/// use dyad::pgn::Reader;
/// use logic::variants::Variant;
/// let reader = Reader::new(&b"1. Sf3 d5 *"[..], Variant::Chess);
/// let record = reader.with_language("de".parse().unwrap()).next().unwrap().unwrap();
/// assert!(record.to_string().ends_with("1. Nf3 d5 *\n"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{code}")]
pub struct Language {
    /// The ISO 639-1 code, such as `de`.
    pub code: &'static str,
    /// In English, such as "German".
    pub name: &'static str,
    /// King, queen, rook, bishop and knight.
    pieces: &'static [&'static str; 5],
}

impl Language {
    /// The language of PGN itself.
    pub const ENGLISH: Language = Language::ALL[0];

    /// Every language. Of those that fit a game equally well, the first is suggested.
    pub const ALL: &[Language] = &[
        Language { code: "en", name: "English", pieces: &["K", "Q", "R", "B", "N"] },
        Language { code: "de", name: "German", pieces: &["K", "D", "T", "L", "S"] },
        Language { code: "es", name: "Spanish", pieces: &["R", "D", "T", "A", "C"] },
        Language { code: "fr", name: "French", pieces: &["R", "D", "T", "F", "C"] },
        Language { code: "it", name: "Italian", pieces: &["R", "D", "T", "A", "C"] },
        Language { code: "nl", name: "Dutch", pieces: &["K", "D", "T", "L", "P"] },
        Language { code: "pt", name: "Portuguese", pieces: &["R", "D", "T", "B", "C"] },
        Language { code: "ru", name: "Russian", pieces: &["Кр", "Ф", "Л", "С", "К"] },
        Language { code: "pl", name: "Polish", pieces: &["K", "H", "W", "G", "S"] },
        Language { code: "cs", name: "Czech", pieces: &["K", "D", "V", "S", "J"] },
        Language { code: "hu", name: "Hungarian", pieces: &["K", "V", "B", "F", "H"] },
        Language { code: "ro", name: "Romanian", pieces: &["R", "D", "T", "N", "C"] },
        Language { code: "tr", name: "Turkish", pieces: &["Ş", "V", "K", "F", "A"] },
        Language { code: "sv", name: "Swedish", pieces: &["K", "D", "T", "L", "S"] },
        Language { code: "da", name: "Danish", pieces: &["K", "D", "T", "L", "S"] },
        Language { code: "no", name: "Norwegian", pieces: &["K", "D", "T", "L", "S"] },
        Language { code: "fi", name: "Finnish", pieces: &["K", "D", "T", "L", "R"] },
        Language { code: "et", name: "Estonian", pieces: &["K", "L", "V", "O", "R"] },
        Language { code: "is", name: "Icelandic", pieces: &["K", "D", "H", "B", "R"] },
    ];

    pub(super) fn is_english(self) -> bool {
        self.code == "en"
    }

    /// A move with English letters, or `None` if it has a capital that is no piece in this language.
    pub(super) fn translate(self, word: &str) -> Option<String> {
        // A Cyrillic keyboard has look-alikes of these letters.
        let word = word.replace('а', "a").replace('с', "c").replace('е', "e").replace('х', "x");
        // Castling, a null move and `E2-E4` name no piece.
        if !word.contains(|letter| matches!(letter, 'a'..='h')) {
            return Some(word);
        }
        let (mut english, mut rest) = (String::new(), &word[..]);
        while let Some(letter) = rest.chars().next() {
            let mut pieces = self.pieces.iter().zip(Language::ENGLISH.pieces);
            let (own, meaning) = match pieces.find(|(own, _)| rest.starts_with(**own)) {
                Some((own, meaning)) => (*own, *meaning),
                None if letter.is_uppercase() && letter != 'P' => return None,
                // `rf1` could be mistaken for an English rook.
                None if english.is_empty() && "kqrnp".contains(letter) => return None,
                None => (&rest[..letter.len_utf8()], &rest[..letter.len_utf8()]),
            };
            english += meaning;
            rest = &rest[own.len()..];
        }
        Some(english)
    }

    pub(super) fn has_all(self, seen: Initials) -> bool {
        let mut own = Initials::default();
        self.pieces.iter().for_each(|letter| own.add(letter));
        seen.of_pieces() & !own.0 == 0
    }
}

/// The capitals from A to Z with which a game's moves begin. They identify its language.
#[derive(Clone, Copy, Default)]
pub(super) struct Initials(u32);

impl Initials {
    pub fn add(&mut self, word: &str) {
        if let Some(initial @ b'A'..=b'Z') = word.bytes().next() {
            self.0 |= 1 << (initial - b'A');
        }
    }

    /// Without those of castling, a null move and a pawn, which are the same in every language.
    fn of_pieces(self) -> u32 {
        self.0 & !(1 << (b'O' - b'A') | 1 << (b'Z' - b'A') | 1 << (b'P' - b'A'))
    }

    pub fn has_several_pieces(self) -> bool {
        self.of_pieces().count_ones() > 1
    }
}

impl Default for Language {
    fn default() -> Language {
        Language::ENGLISH
    }
}

impl FromStr for Language {
    type Err = String;

    /// Takes a code, a locale such as `de_AT`, or the name in English.
    fn from_str(text: &str) -> Result<Language, String> {
        let name = text.split(['-', '_']).next().unwrap_or_default();
        let is_named = |language: &Language| {
            language.code.eq_ignore_ascii_case(name) || language.name.eq_ignore_ascii_case(name)
        };
        Language::ALL.iter().copied().find(is_named).ok_or_else(|| {
            let codes: Vec<_> = Language::ALL.iter().map(|language| language.code).collect();
            format!("unknown language {text:?}; the languages are {}", codes.join(", "))
        })
    }
}
