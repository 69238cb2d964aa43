//! Languages, signs and tags, and that no movetext is passed over.

use super::*;
use logic::variants::Position;

fn read_in(code: &str, text: &str) -> Result<String, ReadError> {
    let mut reader = Reader::new(text.as_bytes(), Variant::Chess).with_language(code.parse().unwrap());
    reader.next().unwrap().map(|record| movetext(&record))
}

fn refusal(text: &str) -> String {
    read(text).into_iter().find_map(Result::err).unwrap_or_else(|| panic!("{text:?} is accepted"))
}

#[test]
fn every_language_is_read_with_its_name_and_suggested_without() {
    let english = "1. Nf3 e5 2. g3 e4 3. Bg2 exf3 4. Rg1 fxg2 5. e3 Ke7 6. Ke2 a5 7. Rh1 gxh1=Q 8. Qxh1 *";
    let letters = [
        ("de", "S L T K D", "de"),
        ("es", "C A T R D", "es"),
        ("fr", "C F T R D", "fr"),
        ("it", "C A T R D", "es"),
        ("nl", "P L T K D", "nl"),
        ("pt", "C B T R D", "pt"),
        ("ru", "К С Л Кр Ф", "ru"),
        ("pl", "S G W K H", "pl"),
        ("cs", "J S V K D", "cs"),
        ("hu", "H F B K V", "hu"),
        ("ro", "C N T R D", "ro"),
        ("tr", "A F K Ş V", "tr"),
        ("sv", "S L T K D", "de"),
        ("fi", "R L T K D", "fi"),
        ("et", "R O V K L", "et"),
        ("is", "R B H K D", "is"),
    ];
    for (code, letters, suggested) in letters {
        let letters: Vec<_> = letters.split(' ').collect();
        let spell =
            |letter: char| "NBRKQ".find(letter).map_or(letter.to_string(), |at| letters[at].to_string());
        let text: String = english.chars().map(spell).collect();
        assert_eq!(read_in(code, &text).unwrap(), english);
        assert_eq!(
            read_in("en", &text).unwrap_err().problem.language().map(|language| language.code),
            Some(suggested)
        );
        assert_eq!(read_in(code, english).unwrap_err().problem.language(), Some(Language::ENGLISH));
        assert_eq!(read_in(code, "1. ♘f3 g8f6 2. E2-E4 --").unwrap(), "1. Nf3 Nf6 2. e4 -- *");
    }
    assert_eq!(read_in("ru", "1. е4 с5 2. Кс3").unwrap(), "1. e4 c5 2. Nc3 *");
}

#[test]
fn an_english_slip_is_not_blamed_on_a_language() {
    for text in ["1. e4 e5 2. Nf3 Nc6 3. Re2", "1. e4 e5 2. Sf3 Nc6"] {
        assert_eq!(read_in("en", text).unwrap_err().problem.language(), None, "{text}");
    }
}

#[test]
fn p_is_a_pawn_only_where_it_cannot_be_a_dutch_knight() {
    assert_eq!(
        refusal("1. d4 Pf6 2. c4 e6 3. Pf3 d5"),
        "line 1: cannot read \"Pf6\": the piece letters look Dutch"
    );
    assert_eq!(read_in("nl", "1. d4 Pf6 2. c4 e6 3. Pf3").unwrap(), "1. d4 Nf6 2. c4 e6 3. Nf3 *");
    assert_eq!(movetext(&only_game("1. Pd4 Pf6")), "1. d4 f6 *");
    assert_eq!(movetext(&only_game("1. Nc3 Pf6")), "1. Nc3 f6 *");
}

#[test]
fn movetext_is_never_taken_for_prose() {
    let cases = [
        ("[Event \"x\"]\n\n1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 1-0", "line 3: cannot read \"Sf3\""),
        ("1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 1-0", "line 1: cannot read \"Sf3\""),
        ("1. e4 e5\n\nSf3 Sc6", "line 3: cannot read \"Sf3\""),
        ("[Event \"x\"]\n\nPawn to king four", "line 3: \"Pawn\" is not a move"),
        ("Here is the game that we played last night: 1. e4 e5 2. Nf3", "line 1: \"Here\" is not a move"),
        ("1. e4 e5 1-0 2. Nf3 Nc6", "line 1: \"2. Nf3 Nc6\" comes after the game's result"),
        ("1. e4 e5 *\n{Later.} 2. Nf3 Nc6", "line 2: \"2. Nf3 Nc6\" comes after the game's result"),
        ("1. e4 *\n{never closed\n\n1. d4 *", "line 2: the comment that starts here is never closed"),
        ("[Event \"x\"] 1. e4 *\nNf3 Nc6", "line 2: \"Nf3 Nc6\" comes after the game's result"),
        ("1. e4 e5 2. Nf3 6 1-0", "line 1: \"6\" is not a move"),
        (
            "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. d3 5. O-O",
            "line 1: Black's move 4 is missing before \"5. O-O\"",
        ),
    ];
    for (text, message) in cases {
        assert!(refusal(text).starts_with(message), "{}", refusal(text));
    }
    for harmless in
        ["1-0 Black resigned (12)", "1-0 1-0", "1-0\n\nAfter Nf3 he had no defence.", "1-0\n2. Round two"]
    {
        assert_eq!(movetext(&only_game(format!("1. e4 2. e5 3. Nf3 {harmless}"))), "1. e4 e5 2. Nf3 1-0");
    }
}

#[test]
fn signs_become_glyphs() {
    let cases = [
        ("1. d4 d5 2. c4 ↑ e6 3. Nc3 → Nf6 ⇆ *", "1. d4 d5 2. c4 $36 e6 3. Nc3 $40 Nf6 $133 *"),
        ("1. d4 D d5 N 2. c4!↑ e6=/∞ 3. Nc3⊙ *", "1. d4 $201 d5 $146 2. c4 $1 $36 e6 $45 3. Nc3 $23 *"),
        ("1. d4 (⌓1. e4) d5 (!) *", "1. d4 (1. e4 $142) 1... d5 $1 *"),
        ("1. d4 (1. e4 1-0) *", "1. d4 (1. e4 {1-0}) *"),
        ("1. d4+− d5−+ 2. c4 +/− e6+= *", "1. d4 $18 d5 $19 2. c4 $16 e6 $14 *"),
    ];
    for (text, expected) in cases {
        assert_eq!(read_in("en", text).unwrap_or_default(), expected, "{text}");
    }
    for (number, sign) in (1..=255).filter_map(|number| Some((number, glyph_symbol(number)?))) {
        let nodes = only_game(format!("1. e4 {sign} e5 {sign}")).main_line.nodes;
        assert!(nodes.iter().any(|node| node.glyphs == [number]), "{sign}");
    }
}

#[test]
fn comments_and_variations_keep_their_order() {
    for text in [
        "1. d4 d5 2. c4 (2. Bf4) {Black declines with} 2... e6 *",
        "1. d4 {a} (1. e4) {b} {c} ({d} 1. c4) (1. f4) {e} (1. g3) *",
    ] {
        assert_eq!(movetext(&only_game(text)), text);
    }
}

#[test]
fn a_result_that_pgn_has_no_marker_for_is_kept() {
    let moves = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7";
    for ending in ["*", "0-0", "", "0-0\n\n[Event \"next\"]"] {
        let game = read(format!("[Result \"0-0\"]\n\n{moves} {ending}")).remove(0).unwrap();
        assert!(game.to_string().ends_with(&format!("[Result \"0-0\"]\n\n{moves} *\n")), "{game}");
    }
    let castled = only_game(format!("[Result \"0-0\"]\n\n{moves} 4. 0-0\n0-0 *"));
    assert_eq!(castled.main_line.nodes.len(), 8);
    let forfeit = only_game("[Result \"+/-\"]\n\n1-0").to_string();
    assert!(forfeit.ends_with("[Result \"1-0\"]\n[OriginalResult \"+/-\"]\n\n1-0\n"), "{forfeit}");
}

#[test]
fn a_control_character_does_not_hide_a_result() {
    assert_eq!(only_game("[Result \"1-0\x0f\"]\n\n1. e4"), only_game("1. e4 1-0"));
}

#[test]
fn further_tags_are_written_in_ascii_order() {
    let text =
        "[WhiteElo \"1\"][Variant \"960\"][app \"x\"][ECO \"A00\"][EventDate \"?\"][TimeControl \"-\"] *";
    let written = only_game(text).to_string();
    let names: Vec<_> =
        written.lines().skip(7).filter_map(|line| line.strip_prefix('[')?.split(' ').next()).collect();
    assert_eq!(names, ["ECO", "EventDate", "FEN", "SetUp", "TimeControl", "Variant", "WhiteElo", "app"]);
}

#[test]
fn castling_rights_give_chess960_away() {
    let cases = [
        ("nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w KQkq - 0 1", Variant::Chess960),
        ("1r2k2r/8/8/8/8/8/8/1R2K2R w KQkq - 0 1", Variant::Chess960),
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", Variant::Chess),
        // These rights are only out of date.
        ("r3k2r/8/8/8/8/8/8/R4RK1 w KQkq - 0 1", Variant::Chess),
        ("r3k2r/8/8/8/8/8/8/R2K3R w KQkq - 0 1", Variant::Chess),
    ];
    for (fen, variant) in cases {
        let start = only_game(format!("[FEN \"{fen}\"]\n*")).start;
        let epd = EpdReader::new(fen.as_bytes(), Variant::Chess).next().unwrap().unwrap();
        assert_eq!([start.variant(), epd.position.variant()], [variant; 2], "{fen}");
    }
    let text =
        "[FEN \"nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w KQkq - 0 1\"]\n1. e3 e6 2. Be2 Be7 3. O-O-O";
    assert_eq!(only_game(text).main_line.nodes.len(), 5);
}
