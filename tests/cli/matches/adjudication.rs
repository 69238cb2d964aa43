//! Scores, clocks and adjudication, as in fastchess and Cute Chess.

use super::*;

#[test]
fn a_fallen_flag_is_a_draw_if_the_opponent_could_never_mate() {
    let folder = TempDir::new().unwrap();
    let engines = [mock(&folder, ":"), dyad("uci", "")];
    for (fen, result) in [
        ("8/6k1/3b4/8/2Q5/5K2/8/8 w - -", "1/2-1/2"),
        ("8/6k1/8/8/2Q5/5K2/8/8 w - -", "1/2-1/2"),
        ("8/6k1/3b4/8/2N5/5K2/8/8 w - -", "0-1"),
    ] {
        let flags = format!("--games 1 --first tc=0.05 {}", openings_file(&folder, fen));
        let (report, games) = play([&engines[0], &engines[1]], &flags);
        assert_eq!((games[0].result.to_string(), &report["forfeits"]), (result.into(), &1.into()), "{fen}");
    }
}

#[test]
fn a_clock_may_be_all_increment() {
    let (report, games) =
        play([&dyad("cecp", ""), &dyad("uci", "")], "--games 2 --tc 0+20 --depth 2 --max-moves 3");
    assert_eq!((&report["draws"], &report["forfeits"]), (&2.into(), &0.into()), "{report}");
    assert_eq!(games[0].tag("TimeControl"), Some("0+20"));
}

/// The last comment of the only game between two copies of `engine`, and the game's length in plies.
fn ending(engine: &str, flags: &str) -> (String, usize) {
    let game = play([engine, engine], &format!("--games 1 --max-moves 5 {flags}")).1.remove(0);
    let comments = game.main_line.nodes.iter().flat_map(|node| node.comments());
    let last = comments.last().map_or_else(|| game.main_line.comments[0].clone(), str::to_string);
    let words = last.split_whitespace().filter(|word| !word.ends_with("s,"));
    (words.collect::<Vec<_>>().join(" "), game.main_line.nodes.len())
}

#[test]
fn a_bound_is_not_a_score() {
    let folder = TempDir::new().unwrap();
    let sign = "[ $((ply % 2)) = 0 ] && sign= || sign=-";
    for engine in [
        uci_mock(
            &folder,
            ":",
            &format!(
                "{sign}; echo info depth 4 score cp 30; echo info depth 5 score mate ${{sign}}9 lowerbound"
            ),
        ),
        cecp_mock(&folder, "", &format!("{sign}; echo 4+ 30 1 9 e4; echo 5 ${{sign}}100009 1 9 e4 !")),
    ] {
        assert_eq!(
            ending(&engine, "--opening-plies 0 --resign 500,1"),
            ("+0.30/4 Draw by adjudication".into(), 10)
        );
    }
}

#[test]
fn an_engines_book_move_has_no_score() {
    let folder = TempDir::new().unwrap();
    for (depth, expected) in [(0, ("Draw by adjudication", 10)), (1, ("0.00/1 Draw by adjudication", 6))] {
        for engine in [
            uci_mock(&folder, ":", &format!("echo info depth {depth} score cp 0")),
            cecp_mock(&folder, "", &format!("echo {depth} 0 0 0 Nf3")),
        ] {
            let (comment, plies) = ending(&engine, "--opening-plies 0 --draw 10,3,1");
            assert_eq!((&comment[..], plies), expected);
        }
    }
}

#[test]
fn an_engine_may_score_from_whites_side() {
    let folder = TempDir::new().unwrap();
    let flags = "--opening-plies 0 --resign 500,2";
    for engine in [
        uci_mock(&folder, ":", "echo info depth 3 score cp 600"),
        cecp_mock(&folder, "", "echo 3 600 1 9 e4"),
    ] {
        assert_eq!(ending(&engine, flags).1, 10);
        let declared = ending(&engine, &format!("{flags} --first whitepov --second whitepov=true"));
        assert_eq!(declared, ("-6.00/3 White wins by adjudication".into(), 4));
    }
}

#[test]
fn a_pawn_move_restarts_the_count_for_a_draw() {
    let folder = TempDir::new().unwrap();
    let engine = uci_mock(
        &folder,
        ":",
        "echo info depth 1 score cp 0; [ $ply != 2 ] || move=a2a3; [ $ply != 6 ] || move=b1c3",
    );
    assert_eq!(ending(&engine, "--opening-plies 0 --draw 10,2,1").1, 6);
}

#[test]
fn book_moves_count_toward_the_time_control() {
    let folder = TempDir::new().unwrap();
    let book = openings_file(
        &folder,
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 *",
    );
    let engines = [dyad("uci", ""), dyad("cecp", "")];
    let log = |flags: &str| {
        log_of([&engines[0], &engines[1]], &format!("--games 2 --depth 1 --max-moves 1 {book} {flags}"))
    };
    let forty = log("--tc 40/60+1 --opening-plies 16");
    assert!(forty.contains("go wtime 61000 btime 61000 winc 1000 binc 1000 movestogo 32 "), "{forty}");
    // A CECP engine counts the moves that follow `level`.
    assert!(forty.find("2> level 40 1 1").unwrap() < forty.find("e2e4").unwrap(), "{forty}");
    // White has made nine moves and completed a period, and Black has made eight.
    let nine = log("--tc 9/60");
    assert!(nine.contains("go wtime 120000 btime 60000 winc 0 binc 0 movestogo 1 "), "{nine}");
    assert!(nine.contains("movestogo 9 "), "{nine}");
}

/// A KRvK table in which the side with the rook always wins.
fn rook_table(folder: &TempDir) -> String {
    let mut bytes = vec![0x71, 0xe8, 0x23, 0x5d, 1, 0, 0x66, 0x44, 0xee, 0, 0x80, 4, 0x80, 0];
    bytes.resize(64, 0);
    bytes.resize(80, 1);
    fs::write(folder.path().join("KRvK.rtbw"), bytes).unwrap();
    format!("--depth 4 --syzygy {}", folder.path().display())
}

#[test]
fn tablebases_end_a_game_as_soon_as_they_know_its_result() {
    let (folder, engine) = (TempDir::new().unwrap(), dyad("uci", ""));
    let syzygy = rook_table(&folder);
    for (fen, reason, plies) in [
        ("8/8/8/4k3/8/8/1q6/KR6 w - - 9 60", "White wins by adjudication: Syzygy", 1),
        ("8/8/8/4k3/8/8/r7/7K b - - 0 60", "Black wins by adjudication: Syzygy", 0),
        // Without DTZ, it is unknown whether the win comes before the fifty-move rule.
        ("8/8/8/4k3/8/8/8/KR6 w - - 80 60", "Draw by adjudication", 10),
    ] {
        let found = ending(&engine, &format!("{syzygy} {}", openings_file(&folder, fen)));
        assert!(found.0.ends_with(reason) && found.1 == plies, "{fen}: {found:?}");
    }
    let pgn = folder.path().join("games.pgn");
    for (flags, status) in
        [("--syzygy no/such/folder".to_string(), 1), (format!("{syzygy} --variant 3check"), 2)]
    {
        let done = run(&arguments([&engine, &engine], &pgn, &flags), "");
        assert!(done.status == Some(status) && done.stderr.contains("--syzygy") && !pgn.exists(), "{done:?}");
    }
}

#[test]
#[ignore = "needs DYAD_DATA"]
fn tablebase_adjudication_keeps_the_fifty_move_rule() {
    let (folder, engine) = (TempDir::new().unwrap(), dyad("uci", ""));
    let syzygy = format!("--depth 1 --syzygy {}", crate::common::public_data("syzygy").display());
    for (fen, reason) in [
        ("8/8/8/4k3/8/8/8/KBN5 w - - 10 60", "White wins by adjudication: Syzygy"),
        ("8/8/8/4k3/8/8/8/KBN5 w - - 70 60", "Draw by adjudication: Syzygy"),
        ("8/8/8/4k3/8/8/4P3/K7 b - - 3 60", "Draw by adjudication: Syzygy"),
    ] {
        assert_eq!(ending(&engine, &format!("{syzygy} {}", openings_file(&folder, fen))), (reason.into(), 0));
    }
}
