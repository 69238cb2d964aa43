//! Files as people save them, files with errors, and the limits.

mod editing;
mod notation;
mod random;

use super::*;
use logic::game::MAX_PLIES;
use logic::variants::Variant;
use std::io::{self, Read};

const CLEAN: &str = "[Event \"Café open\"]\n[White \"Réti\"]\n[Result \"1-0\"]\n\n\
    1. e4 d5 2. exd5 {a remark} c6 3. dxc6 $2 (3. d4 cxd5 (3... Qxd5)) 3... Nf6\n\
    4. cxb7 e6 5. bxa8=Q Be7 6. Nf3 O-O 1-0\n";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, String>> {
    Reader::new(bytes.as_ref(), Variant::Chess).map(|game| game.map_err(|error| error.to_string())).collect()
}

fn only_game(bytes: impl AsRef<[u8]>) -> Record {
    let [game] = &read(bytes)[..] else { panic!("not exactly one game") };
    game.clone().unwrap()
}

fn movetext(record: &Record) -> String {
    record.to_string().split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

/// Gives one byte at a time, so that every letter and line end is cut in two.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn writes_the_export_format() {
    let expected = "[Event \"Café open\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
        [White \"Réti\"]\n[Black \"?\"]\n[Result \"1-0\"]\n\n\
        1. e4 d5 2. exd5 {a remark} 2... c6 3. dxc6 $2 (3. d4 cxd5 (3... Qxd5))\n\
        3... Nf6 4. cxb7 e6 5. bxa8=Q Be7 6. Nf3 O-O 1-0\n";
    assert_eq!(only_game(CLEAN).to_string(), expected);
}

#[test]
fn every_encoding_and_line_end_gives_the_same_games() {
    let twice = format!("{CLEAN}\n{CLEAN}");
    let marked = format!("\u{feff}{CLEAN}\u{feff}{CLEAN}");
    let files = [
        marked.clone().into_bytes(),
        twice.replace('\n', "\r\n").into_bytes(),
        twice.replace('\n', "\r\r\n").into_bytes(),
        twice.replace('\n', "\r").into_bytes(),
        format!("{twice}\x1a").into_bytes(),
        twice.chars().map(|letter| letter as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        twice.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let expected = [only_game(CLEAN), only_game(CLEAN)];
    for file in files {
        assert_eq!(read(&file), expected.clone().map(Ok));
        assert!(Reader::new(Trickle(&file), Variant::Chess).map(Result::unwrap).eq(expected.clone()));
    }
}

#[test]
fn every_spelling_gives_the_same_game() {
    let spellings = [
        ("O-O", "0-0"),
        ("O-O", "o–o"),
        ("a8=Q", "a8Q"),
        ("a8=Q", "a8(Q)"),
        ("Nf3", "♘f3"),
        ("Nf6", "♞\u{fe0e}f6"),
        ("Nf3", "Ng1-f3"),
        ("e4 d5", "e2e4 d7d5"),
        (" $2", "?"),
        (". ", "."),
        ("3... ", "3. … "),
        ("4. ", "4 "),
        ("6. ", ""),
        (" Be7", "\u{a0}\t Be7"),
        (" Be7", "\n\nBe7"),
        (" Be7", "\n% an escape\nBe7"),
        ("{a remark}", "{ a\n\u{a0}remark }"),
        ("{a remark}", "; a remark\n"),
        ("O-O 1-0", "O-O"),
        ("O-O 1-0", "O-O 1 – 0"),
        ("]\n", "] "),
        ("\n\n", "\n"),
        ("[White \"Réti\"]", "[ white  “Réti” ]"),
        ("[Event", "Round 3, board 1\n=====\n\n[Event"),
        ("O-O 1-0\n", "O-O 1-0\n\nSent from my phone\n"),
    ];
    for (clean, spelling) in spellings {
        assert_eq!(read(CLEAN.replace(clean, spelling)), [Ok(only_game(CLEAN))], "{spelling:?}");
    }
}

#[test]
fn games_need_neither_tags_nor_results() {
    let games = read("1. e4 e5\n\n1. f3 e5 2. g4 Qh4#\n1. d4 *\n[Event \"x\"]\n\n[Event \"y\"]\n1. c4");
    let texts: Vec<_> = games.iter().map(|game| movetext(game.as_ref().unwrap())).collect();
    assert_eq!(texts, ["1. e4 e5 *", "1. f3 e5 2. g4 Qh4# 0-1", "1. d4 *", "*", "1. c4 *"]);
}

#[test]
fn a_bad_game_names_its_line_and_cause_and_spares_its_neighbours() {
    let errors = [
        ("1. e4 e5\n2. Ke3 *", "line 10: cannot play \"Ke3\" for White's move 2: no king can go there"),
        ("1. e4 great e5 *", "line 9: \"great\" is not a move"),
        ("1. e4 {open\n2. d4 *", "line 9: the comment that starts here is never closed"),
        ("1. e4 (1. d4\nd5 *", "line 9: the variation that starts here is never closed"),
        ("{fine} not fine\n\n1. e4 *", "line 9: \"not\" is not a move"),
        ("1. e4 ) *", "line 9: \")\" closes no variation"),
        ("(1. d4) 1. e4 *", "line 9: a variation must follow the move"),
        ("[Variant \"Atomic\"]\n1. e4 *", "line 9: unknown variant \"Atomic\""),
        ("[FEN \"8/8 w\"]\n1. e4 *", "line 9: bad position: the board has 2 ranks"),
        ("[Site \"open\n1. e4 *", "line 9: a tag must look like"),
    ];
    for (text, message) in errors {
        let games = read(format!("{CLEAN}\n[Event \"bad\"]\n{text}\n\n{CLEAN}"));
        let [Ok(before), Err(error), Ok(after)] = &games[..] else { panic!("{text}: {games:?}") };
        assert!(error.starts_with(message), "{error}");
        assert_eq!([before, after], [&only_game(CLEAN); 2]);
    }
}

#[test]
fn a_game_that_is_cut_off_anywhere_spares_the_next_one() {
    for (end, _) in CLEAN.char_indices() {
        let games = read(format!("{CLEAN}\n{}\n\n{CLEAN}", &CLEAN[..end]));
        assert_eq!(games.last(), Some(&Ok(only_game(CLEAN))), "{}", &CLEAN[..end]);
    }
}

#[test]
fn a_doubtful_game_is_kept_with_a_warning() {
    let cases = [
        (
            "[Result \"1/2-1/2\"]\n1. e4 0-1",
            "1. e4 {The moves ended with 0-1.} 1/2-1/2",
            "line 2: the Result tag says",
        ),
        (
            "[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5",
            "1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0",
            "line 3: the moves end without",
        ),
        ("[Result \"*\"]\n1. e4 e5 2.\n\n[Event \"next\"]", "1. e4 e5 *", "line 2: the moves end without"),
        ("[Result \"0-1\"]\n", "0-1", "line 1: the moves end without"),
        ("[Result \"0-1\"]\n1. f3 e5 2. g4 Qh4#", "1. f3 e5 2. g4 Qh4# 0-1", "none"),
        ("1. e4 e5", "1. e4 e5 *", "none"),
    ];
    for (text, moves, warning) in cases {
        let mut reader = Reader::new(text.as_bytes(), Variant::Chess);
        assert_eq!(movetext(&reader.next().unwrap().unwrap()), moves);
        let given = reader.warning().map_or("none".into(), |warning| warning.to_string());
        assert!(given.starts_with(warning), "{text}: {given}");
    }
}

#[test]
fn a_comment_may_quote_tags_after_a_blank_line() {
    let text = format!("1. e4 {{See\n\n[Event \"x\"]\n[Site \"y\"]\n\n1. d4 *\n}} e5 *\n\n{CLEAN}");
    let games: Vec<_> = Reader::new(Trickle(text.as_bytes()), Variant::Chess).map(Result::unwrap).collect();
    assert_eq!(movetext(&games[0]), "1. e4 {See [Event \"x\"] [Site \"y\"] 1. d4 *} 1... e5 *");
    assert_eq!(games[1..], [only_game(CLEAN)]);
    let unclosed = read("1. e4 {open\n\n[Event \"x\"]\n\n1. d4 *");
    assert!(matches!(&unclosed[..], [Err(_), Ok(_)]), "{unclosed:?}");
}

#[test]
fn a_games_span_is_its_own_text() {
    let games = ["{Intro} 1. e4 *", "[Event \"é\"]\n1. d4", "[Event \"x\"]\n1. c4 1-0 {resigns}"];
    let (text, _) =
        read_text(format!("Title\r\n{}", games.join("\r\n\r\nProse\r\n")).as_bytes(), None).unwrap();
    let mut reader = Reader::new(Trickle(text.as_bytes()), Variant::Chess);
    for game in games {
        reader.next().unwrap().unwrap();
        assert_eq!(&text[reader.span().start as usize..reader.span().end as usize], game);
    }
}

#[test]
fn each_limit_is_reached_but_not_passed() {
    let nested = |depth| format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    let plies = |count| ["Nf3 ", "Nf6 ", "Ng1 ", "Ng8 "].into_iter().cycle().take(count).collect::<String>();
    let comment = |bytes| format!("1. e4 {{{}}} *", "x".repeat(bytes));
    let tag = |bytes: usize| format!("[Site \"{}\"]\n1. e4 *", "x".repeat(bytes - 9));
    let cases = [
        (nested(MAX_NESTING), nested(MAX_NESTING + 1), "nest more than 256"),
        (plies(MAX_PLIES) + "*", plies(MAX_PLIES + 1) + "*", "longer than 20000 plies"),
        (comment(MAX_TEXT), comment(MAX_TEXT + 1), "a comment cannot be longer than 1 MiB"),
        (tag(MAX_TEXT), tag(3 * MAX_TEXT), "a tag cannot be longer than 1 MiB"),
        (plies(1), format!("1. e4 e5 {} *", "x".repeat(3 * MAX_TEXT)), "a token cannot be longer than 1 MiB"),
    ];
    for (within, beyond, message) in cases {
        let record = only_game(within);
        assert_eq!(only_game(record.to_string()).main_line, record.main_line, "{message}");
        let games = read(format!("{beyond}\n\n{CLEAN}"));
        assert!(matches!(&games[..], [Err(error), Ok(_)] if error.contains(message)), "{message}");
    }
}

#[test]
fn text_stays_text() {
    let mut record = only_game("1. e4 *");
    record.set_tag("White", "a \"b\"] \\\n[Black \"c");
    record.set_tag("", "no name");
    record.set_tag("a \"b", "odd name");
    record.main_line.nodes[0].add_comment("} 1-0\n\n[Event \"x\"]\n1. d4 {".to_string());
    let again = only_game(record.to_string());
    assert_eq!((again.tag("White"), again.tag("Black")), (Some("a \"b\"] \\ [Black \"c"), Some("?")));
    assert_eq!((again.tag("_"), again.tag("a__b")), (Some("no name"), Some("odd name")));
    assert_eq!(movetext(&again), "1. e4 {) 1-0 [Event \"x\"] 1. d4 {} *");
}

#[test]
fn every_control_letter_is_a_space_to_reader_and_writer_alike() {
    assert_eq!(movetext(&only_game("[Va\"2\"];\x19\x7f")), "*");
    for control in ('\x01'..'\u{100}').filter(|letter| letter.is_control()) {
        let record = only_game(format!("1. e4 {{{control}}} e5{control}{{a{control}b}} *"));
        assert_eq!(movetext(&record), "1. e4 e5 {a b} *", "{control:?}");
    }
}

#[test]
fn position_files_take_the_same_liberties() {
    let fen = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
    let text = format!(
        "\u{feff}My positions\r\n\r\n{fen}\r\n2. {fen}\r\n\"{fen}\",note\r\n[FEN \"{fen}\"]\r\n\
         7k/8/6K1/8/8/8/8/R7\tw  -  - bm Ra8#;\r\n7k/8/6K1/8/8/8/8/R8 w - -\r\n# {fen}\r\n{fen} ;D1 20"
    );
    let entries: Vec<_> = EpdReader::new(text.as_bytes(), Variant::Chess)
        .map(|entry| entry.map(|epd| (epd.line, epd.position.fen())).map_err(|error| error.to_string()))
        .collect();
    let mut expected = [3, 4, 5, 6, 7, 8, 10].map(|line| Ok((line, fen.to_string())));
    expected[5] = Err("line 8: bad position: rank 1 does not have 8 squares".to_string());
    assert_eq!(entries, expected);
}

#[test]
fn a_long_line_is_refused_and_a_short_one_comes_at_once() {
    let text = format!("{}\nnext", "x".repeat(MAX_TEXT + 1));
    let lines: Vec<_> = Lines::new(text.as_bytes()).map(|line| line.map_err(|error| error.line)).collect();
    assert_eq!(lines, [Err(1), Ok((2, "next".to_string()))]);
    let mut typed = Trickle(b"e4\nmore");
    assert_eq!(Lines::new(&mut typed).next().unwrap().unwrap().1, "e4");
    assert_eq!(typed.0, b"more");
}

#[test]
fn an_archive_is_refused_by_name() {
    let heads: [&[u8]; 6] =
        [b"\x1f\x8b\x08\0", b"P*M\x18\x04", b"\xfd7zXZ\0", b"BZh1", b"BZh9", b"PK\x03\x04"];
    for head in heads {
        let file = [head, b"\n", CLEAN.as_bytes()].concat();
        assert_eq!(read(&file), [Err("line 1: the file is compressed; unpack it first".into())]);
        assert!(Reader::new(Trickle(&file), Variant::Chess).map(|game| game.is_err()).eq([true]));
    }
    assert_eq!(only_game(format!("Rare games\n\n{CLEAN}")), only_game(CLEAN));
}

#[test]
fn operations_survive_a_stray_space_and_a_forgotten_semicolon() {
    let cases = [
        ("bm Ra8 +; id \"a\";", "bm Ra8+|id a"),
        ("bm Ra8# dm 1", "bm Ra8#|dm 1"),
        ("bm Ra8 # Ra7 c0 \"the bm [1]\" id \"a\"\0", "bm Ra8# Ra7|c0 the bm [1]|id a"),
        ("bm c4 c3; c0 my bm +", "bm c4 c3|c0 my bm +"),
    ];
    for (operations, expected) in cases {
        let text = format!("7k/8/6K1/8/8/8/8/R7 w - - {operations}\n");
        let epd = EpdReader::new(text.as_bytes(), Variant::Chess).next().unwrap().unwrap();
        let found: Vec<_> =
            epd.operations.iter().map(|(code, words)| format!("{code} {}", words.join(" "))).collect();
        assert_eq!(found.join("|"), expected);
    }
}
