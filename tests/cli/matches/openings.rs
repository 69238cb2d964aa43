//! Opening books and random openings.

use super::*;

#[test]
fn each_opening_is_played_with_both_colours_in_every_variant_and_protocol() {
    let engines = [dyad("cecp", "--level 0 --seed 1"), dyad("uci", "--seed 1")];
    for variant in Variant::ALL {
        let flags =
            format!("--variant {variant} --games 4 --depth 2 --seed 1 --concurrency 2 --first name=Weak");
        let (report, mut games) = play([&engines[0], &engines[1]], &flags);
        assert_eq!((&report["games"], &report["forfeits"]), (&4.into(), &0.into()), "{report}");
        games.sort_by_key(|game| game.tag("Round").unwrap().to_string());
        let opening = |game: &Record| (game.start.fen(), game.main_line.moves().take(2).collect::<Vec<_>>());
        for [first, second] in games.as_chunks().0 {
            assert_eq!((first.start.variant(), opening(first)), (*variant, opening(second)));
            assert_eq!([first.tag("White"), second.tag("Black")], [Some("Weak"); 2]);
        }
        let is_by_the_rules = |game: &Record| game.result == game.final_position().outcome().into();
        assert!(
            games.iter().all(is_by_the_rules) && report["losses"].as_u64() > report["wins"].as_u64(),
            "{report}"
        );
    }
}

#[test]
fn openings_come_from_a_file_however_it_was_saved() {
    let (folder, engine) = (TempDir::new().unwrap(), dyad("cecp", ""));
    let (path, fen) = (folder.path().join("openings"), "4k3/pppp4/8/8/8/8/PPPP4/4K3 b - - 0 1");
    let flags = format!("--games 2 --depth 1 --max-moves 1 --openings {}", path.display());
    fs::write(&path, format!("\u{feff}# Pawns\r\n{fen}\r\n")).unwrap();
    assert!(play([&engine, &engine], &flags).1.iter().all(|game| game.start.fen() == fen));
    fs::write(&path, "1. h4 a5 2. Rh3 *\r").unwrap();
    assert!(play([&engine, &engine], &flags).1[1].to_string().contains("2. Rh3 {book}"));
}

#[test]
fn a_bad_opening_is_named_and_skipped() {
    let (folder, engine) = (TempDir::new().unwrap(), dyad("uci", ""));
    let (pgn, good) = (folder.path().join("games.pgn"), "4k3/pppp4/8/8/8/8/PPPP4/4K3 b - - 0 1");
    for (text, complaint, expected) in [
        ("1. e4 e5 2. Ke3 *\n\n1. h4 a5 *\n".into(), "\"Ke3\"", "1. h4 {book}"),
        ("[Variant \"Three-check\"]\n\n1. e4 *\n\n1. a4 h5 *\n".into(), "it is 3check", "1. a4 {book}"),
        ("1. Sf3 d5 *\n\n1. g4 a5 *\n".into(), "try --language de", "1. g4 {book}"),
        (format!("8/8/8/8/8/8/8/8 w - -\n{good}\n"), "line 1", good),
    ] {
        let flags = format!("--games 2 --depth 1 --max-moves 1 {}", openings_file(&folder, &text));
        let done = run(&arguments([&engine, &engine], &pgn, &flags), "");
        assert!(done.status == Some(0) && done.stderr.contains("skipping opening 1: "), "{done:?}");
        assert!(done.stderr.contains(complaint), "{done:?}");
        assert!(games_in(&pgn).pop().unwrap().to_string().contains(expected));
    }
    let done = run(&arguments([&engine, &engine], &pgn, &openings_file(&folder, "1. e4 e5 2. Ke3 *")), "");
    assert!(done.status == Some(1) && done.stderr.contains("opening 1"), "{done:?}");
}

#[test]
fn openings_may_be_in_another_language_and_are_never_written_to() {
    let (folder, engine) = (TempDir::new().unwrap(), dyad("uci", ""));
    let flags =
        format!("--games 1 --depth 1 --max-moves 1 --language de {}", openings_file(&folder, "1. Sf3 *"));
    assert!(play([&engine, &engine], &flags).1[0].to_string().contains("1. Nf3 {book}"));
    let openings = folder.path().join("openings");
    let done = run(&arguments([&engine, &engine], &openings, &flags), "");
    assert!(done.status == Some(1) && done.stderr.contains("also an input"), "{done:?}");
    assert_eq!(fs::read_to_string(openings).unwrap(), "1. Sf3 *");
}

#[test]
fn a_books_encoding_can_be_named() {
    let (folder, engine) = (TempDir::new().unwrap(), dyad("uci", ""));
    let book = openings_file(&folder, "");
    fs::write(folder.path().join("openings"), encoding_rs::KOI8_R.encode("1. Кf3 *").0).unwrap();
    let flags = format!("--games 1 --depth 1 --max-moves 1 --language ru --encoding koi8-r {book}");
    assert!(play([&engine, &engine], &flags).1[0].to_string().contains("1. Nf3 {book}"));
}

#[test]
fn the_nth_opening_does_not_depend_on_the_number_of_games() {
    let (folder, engine) = (TempDir::new().unwrap(), dyad("uci", ""));
    let openings = |games: usize| -> Vec<Move> {
        let flags = format!("--games {games} --seed 1 --depth 1 --max-moves 1 {}", first_moves_book(&folder));
        play([&engine, &engine], &flags).1.iter().map(|game| game.main_line.nodes[0].mv).collect()
    };
    let (few, many) = (openings(11), openings(36));
    assert_eq!(few, many[..11]);
    assert!(many.chunks(2).all(|pair| pair[0] == pair[1]));
    assert_eq!(many.iter().map(|mv| format!("{mv:?}")).collect::<HashSet<_>>().len(), 18);
}
