//! What `match` says to engines, and what it understands.

use super::*;

#[test]
fn what_an_engine_cannot_do_is_an_error_before_any_game() {
    let (folder, sound) = (TempDir::new().unwrap(), dyad("uci", ""));
    let plain = r#"cecp:sh -c 'echo "feature variants=normal done=1"; cat >/dev/null'"#;
    let pgn = folder.path().join("games.pgn");
    for (engine, flags, cause) in [
        ("no-such-engine", "--games 2", "cannot be started"),
        (plain, "--variant octad", "does not play octad"),
        (&sound, "--option Colour=red", "has no option Colour"),
        (&sound, "--option Level=11", "cannot set Level to 11"),
    ] {
        let done = run(&arguments([engine, &sound], &pgn, flags), "");
        assert!(done.status == Some(1) && done.stderr.contains(cause) && !pgn.exists(), "{done:?}");
    }
}

#[test]
fn an_engine_that_declares_no_variants_plays_any() {
    let folder = TempDir::new().unwrap();
    let engines = [mock(&folder, "echo resign"), dyad("uci", "")];
    let (report, _) = play([&engines[0], &engines[1]], "--variant 3check --games 2 --depth 1");
    assert_eq!((&report["losses"], &report["forfeits"]), (&2.into(), &0.into()), "{report}");
}

#[test]
fn st_has_whole_seconds_and_an_engine_that_would_overrun_less_is_refused() {
    let folder = TempDir::new().unwrap();
    let (plain, exact) = (cecp_mock(&folder, "", ":"), dyad("cecp", ""));
    let flags = "--games 1 --opening-plies 0 --max-moves 1";
    for (engine, limit, expected) in [
        (&plain, "--movetime 2000", ["> st 2\n", "> time 200\n"]),
        (&exact, "--movetime 100", ["> st 1\n", "> time 10\n"]),
        (&plain, "--depth 1 --timeout 45", ["> st 23\n", "> sd 1\n"]),
    ] {
        let log = log_of([engine, engine], &format!("{flags} {limit}"));
        assert!(expected.iter().all(|line| log.contains(line)), "{log}");
    }
    let pgn = folder.path().join("games.pgn");
    let done = run(&arguments([&exact, &plain], &pgn, "--movetime 100"), "");
    assert!(done.status == Some(1) && done.stderr.contains("whole seconds") && !pgn.exists(), "{done:?}");
}

#[test]
fn uci_allows_any_spacing_and_has_buttons_and_registration() {
    let folder = TempDir::new().unwrap();
    let greeting = r"printf 'id  name\tSpaced  Out\noption  name Hash  type spin  default 1 min 1 max 9\n'
        printf 'option name Clear type button\noption name Learn type button\nuciok\nregistration error\n'";
    let engine = uci_mock(&folder, greeting, ":");
    let flags =
        "--games 1 --opening-plies 0 --max-moves 1 --option hash=2 --option Clear=true --option Learn=false";
    let log = log_of([&engine, &engine], flags);
    for line in [
        "Spaced Out - ",
        "1> setoption name Hash value 2\n",
        "1> setoption name Clear\n",
        "1> register later\n",
    ] {
        assert!(log.contains(line), "{line}: {log}");
    }
    assert!(!log.contains("setoption name Learn"), "{log}");
}

#[test]
fn a_cecp_engine_is_told_what_its_features_ask_for() {
    let folder = TempDir::new().unwrap();
    let (curious, plain) = (cecp_mock(&folder, "name=1 ics=1", ":"), cecp_mock(&folder, "", ":"));
    let log = log_of([&curious, &plain], "--games 1 --opening-plies 0 --max-moves 1 --second name=Rival");
    assert!(
        ["1> name Rival\n", "1> ics -\n", "1> computer\n"].iter().all(|line| log.contains(line)),
        "{log}"
    );
    assert!(!log.contains("2> name") && !log.contains("2> ics"), "{log}");
}

#[test]
fn a_draw_offer_is_passed_on_and_stands_for_one_turn() {
    let folder = TempDir::new().unwrap();
    let offers = cecp_mock(&folder, "", "[ $ply != 2 ] || echo offer draw");
    let flags = "--games 1 --opening-plies 0 --max-moves 4";
    for (features, turn, is_told, is_agreed) in [
        ("", "[ -z \"$offered\" ] || { echo offer draw; move=; }", true, true),
        ("", ":", true, false),
        ("draw=0", "[ $ply != 3 ] || echo offer draw", false, true),
        ("", "[ $ply != 5 ] || echo offer draw", true, false),
    ] {
        let log = log_of([&offers, &cecp_mock(&folder, features, turn)], flags);
        assert_eq!(
            (log.contains("2> draw\n"), log.contains("{Draw by agreement}")),
            (is_told, is_agreed),
            "{log}"
        );
    }
}

#[test]
fn the_old_forms_of_a_result_are_understood() {
    let folder = TempDir::new().unwrap();
    for (line, termination) in [
        ("White mates", "rules infraction"),
        ("computer mates", "rules infraction"),
        ("Draw", "rules infraction"),
        ("Black mates", "normal"),
        ("opponent mates", "normal"),
    ] {
        let (summary, games) = play([&mock(&folder, &format!("echo {line}")), &dyad("uci", "")], "--games 1");
        assert_eq!(
            (&summary["losses"], games[0].tag("Termination")),
            (&1.into(), Some(termination)),
            "{line}"
        );
    }
}
