//! `--resume`.

use super::*;
use fastrand::Rng;

#[test]
fn a_resumed_tournament_ends_as_an_unbroken_one_does() {
    let folder = TempDir::new().unwrap();
    let pgn = folder.path().join("games.pgn");
    let engines =
        [dyad("uci", "--seed 1"), dyad("cecp", "--level 0 --seed 1"), mock(&folder, "echo move a1a1")];
    let resume = |flags: &str| {
        let flags = format!("--resume --depth 1 --max-moves 10 {flags}");
        run(&arguments(engines.each_ref().map(String::as_str), &pgn, &flags), "")
    };
    let moves = |games: Vec<Record>| -> Vec<Vec<_>> {
        games.iter().map(|it| it.main_line.moves().collect()).collect()
    };
    let (unbroken, games) = (json(&resume("--games 4")), games_in(&pgn));
    assert_eq!((games.len(), &unbroken["forfeits"]), (12, &8.into()));

    // Somebody else's game, seven of ours, and the beginning of the eighth.
    let kept: String = games[..7].iter().map(|game| format!("{game}\n")).collect();
    fs::write(&pgn, format!("1. e4 e5 1-0\n\n{kept}[Event \"Round robin\"]\n").replace('\n', "\r\n"))
        .unwrap();
    let done = resume("--games 4");
    assert!(done.stderr.contains("after 7 game") && done.stderr.matches("Game ").count() == 5, "{done:?}");
    assert_eq!(json(&done), unbroken);
    let mut resumed = games_in(&pgn);
    resumed.retain(|game| game.tag("Seed").is_some());
    assert_eq!(moves(resumed), moves(games));

    let whole = fs::read(&pgn).unwrap();
    let refused = resume("--games 6 --tc 60");
    assert!(refused.status == Some(1) && refused.stderr.contains("time control"), "{refused:?}");
    assert_eq!(fs::read(&pgn).unwrap(), whole);
    assert_eq!(json(&resume("--games 4")), unbroken);
    assert_eq!(resume("--games 5").stderr.matches("Game ").count(), 3);
}

/// A PGN file in a folder of its own, and the matches that resume it.
struct Saved {
    folder: TempDir,
    pgn: PathBuf,
}

impl Saved {
    fn new() -> Saved {
        let folder = TempDir::new().unwrap();
        Saved { pgn: folder.path().join("games.pgn"), folder }
    }

    fn resume<const N: usize>(&self, engines: [&str; N], flags: &str) -> Run {
        run(&arguments(engines, &self.pgn, &format!("--resume {flags}")), "")
    }

    fn assert_refused(&self, engines: [&str; 2], flags: &str, difference: &str) {
        let (before, done) = (fs::read(&self.pgn).unwrap(), self.resume(engines, flags));
        assert!(done.status == Some(1) && done.stdout.is_empty(), "{flags}: {done:?}");
        assert!(done.stderr.contains(difference), "{flags}: {done:?}");
        assert_eq!(fs::read(&self.pgn).unwrap(), before);
    }
}

fn games_played(done: &Run) -> usize {
    assert_eq!(done.status, Some(0), "{done:?}");
    done.stderr.lines().filter(|line| line.starts_with("Game ")).count()
}

#[test]
fn games_under_other_conditions_are_refused_with_the_difference() {
    let saved = Saved::new();
    let [weak, strong, stronger] = [0, 5, 9].map(|level| dyad("uci", &format!("--level {level}")));
    let flags = "--games 2 --first name=A --second name=B depth=1 --max-moves 2 --depth 2 --option Hash=1";
    assert_eq!(games_played(&saved.resume([&weak, &strong], flags)), 2);

    saved.assert_refused([&stronger, &weak], flags, "--level 0\" to \"uci:");
    saved.assert_refused([&strong, &weak], flags, "the command of B changed");
    saved.assert_refused([&dyad("cecp", "--level 0"), &strong], flags, "the command of A changed");
    saved.assert_refused([&weak, &strong], &flags.replace("moves 2", "moves 3"), "max-moves=3");
    let book = first_moves_book(&saved.folder);
    for (more, difference) in [
        (
            "--first depth=3",
            "the settings of A changed from \"depth=2 option.hash=1\" to \"depth=3 option.hash=1\"",
        ),
        ("--nodes 99", "nodes=99"),
        ("--ponder", "ponder"),
        ("--first whitepov", "whitepov"),
        ("--second option.Hash=2", "option.hash=2"),
        ("--second dir=/", "dir=/"),
        ("--first tc=60", "the time control of A changed from \"-\" to \"60\""),
        ("--variant 3check", "the variant changed"),
        ("--opening-plies 6", "the openings changed"),
        (&book, "the openings changed"),
        ("--resign 900,2", "resign=900,2"),
        ("--draw 5,5,5", "draw=5,5,5"),
        ("--margin 50", "margin=50"),
    ] {
        saved.assert_refused([&weak, &strong], &format!("{flags} {more}"), difference);
    }
    let done = saved.resume([&weak, &strong], &format!("{flags} --concurrency 2 --sprt 0,5"));
    assert_eq!((games_played(&done), &json(&done)["games"]), (0, &2.into()));
}

#[test]
fn a_rebuilt_program_or_a_changed_script_or_book_is_noticed_and_an_engines_log_is_not() {
    let saved = Saved::new();
    let [program, script, log] = ["new", "old.sh", "old.log"].map(|name| saved.folder.path().join(name));
    // Through `cp`, since a file that this process holds open for writing cannot be executed.
    let build = |text: &str| {
        let source = saved.folder.path().join("source");
        fs::write(&source, format!("#!/bin/sh\n{text}\nexec '{DYAD}'\n")).unwrap();
        assert!(Command::new("install").args([&source, &program]).status().unwrap().success());
    };
    build("# one");
    let old = format!("echo started >>\"$1\"; exec '{DYAD}'");
    fs::write(&script, &old).unwrap();
    fs::write(&log, "an earlier run\n").unwrap();
    let engines = [
        format!("uci:'{}'", program.display()),
        format!("uci:sh '{}' '{}'", script.display(), log.display()),
    ];
    let engines = engines.each_ref().map(String::as_str);
    let flags =
        format!("--depth 1 --max-moves 1 {} --games", openings_file(&saved.folder, "1. e4 *\n\n1. d4 *"));
    assert_eq!(games_played(&saved.resume(engines, &format!("{flags} 3"))), 3);
    assert_eq!(games_played(&saved.resume(engines, &format!("{flags} 4"))), 1);

    let flags = format!("{flags} 6");
    build("# two");
    saved.assert_refused(engines, &flags, "/new of Dyad");
    build("# one");
    fs::write(&script, format!("{old} --seed 1")).unwrap();
    saved.assert_refused(engines, &flags, "/old.sh of Dyad");
    fs::write(&script, &old).unwrap();
    openings_file(&saved.folder, "1. e4 *\n\n1. c4 *");
    saved.assert_refused(engines, &flags, "the openings changed: game 3");
    openings_file(&saved.folder, "\u{feff}1. e4 *\r\n\r\n1. d4 *\r\n\r\n1. c4 *\r\n");
    assert_eq!(games_played(&saved.resume(engines, &flags)), 2);
}

#[test]
fn any_command_and_name_comes_back_from_the_file() {
    let saved = Saved::new();
    let engine = format!("uci:sh -c 'exec \"$0\"\n\t# \\  \"] {{é Ж' '{DYAD}' '' 'a, b\\'");
    let flags = "--games 2 --depth 1 --max-moves 1 --first name=Dvořák\\\"]";
    assert_eq!([2, 0], [(); 2].map(|()| games_played(&saved.resume([&engine, &engine], flags))));

    let (old, ..) = encoding_rs::WINDOWS_1251.encode("[White \"Каспаров, Гарри\"]\n\n1. e4 {лучший ход} *\n");
    fs::write(&saved.pgn, old).unwrap();
    let (engine, flags) = (dyad("uci", ""), "--games 2 --depth 1 --max-moves 1 --first name=Карпов");
    assert_eq!([2, 0], [(); 2].map(|()| games_played(&saved.resume([&engine, &engine], flags))));
}

#[test]
fn engines_in_another_order_keep_their_results_and_colours() {
    let saved = Saved::new();
    let (sound, quitter) = (dyad("uci", ""), mock(&saved.folder, "echo resign"));
    saved.resume([&sound, &quitter], "--games 3 --depth 1 --first name=Sound --second name=Quitter");
    let done =
        saved.resume([&quitter, &sound], "--games 6 --depth 1 --second name=Sound --first name=Quitter");
    assert_eq!((games_played(&done), &json(&done)["pairs"]), (3, &serde_json::json!([3, 0, 0, 0, 0])));
    let games = games_in(&saved.pgn);
    assert_eq!(
        Vec::from_iter(games.iter().map(|game| game.tag("White").unwrap())),
        ["Sound", "Quitter"].repeat(3)
    );
}

#[test]
fn one_file_can_hold_several_matches() {
    let (saved, engine) = (Saved::new(), dyad("uci", ""));
    for flags in
        ["--seed 1 --depth 1", "--seed 1 --depth 2", "--seed 2 --depth 3", "--depth 1 --first name=X"]
    {
        let flags = format!("--games 2 --max-moves 1 {flags}");
        assert_eq!(games_played(&run(&arguments([&engine, &engine], &saved.pgn, &flags), "")), 2);
    }
    let done = saved.resume([&engine, &engine], "--games 3 --max-moves 1 --depth 1");
    assert_eq!((games_played(&done), &json(&done)["seed"]), (1, &1.into()));
    for reason in
        ["they have another seed", "no engine of this match is named \"X\"", "\"depth=2\" to \"depth=1\""]
    {
        assert!(done.stderr.contains(reason), "{done:?}");
    }
}

#[test]
fn a_file_of_version_1_resumes_and_its_half_played_pair_keeps_its_opening() {
    let (saved, engine) = (Saved::new(), dyad("uci", ""));
    fs::write(&saved.pgn, include_bytes!("../../samples/version-1-match.pgn")).unwrap();
    let book = openings_file(&saved.folder, "1. Nc3 *");
    let flags = format!("--first name=New --second name=Old --max-moves 1 {book} --depth 1 --games");
    saved.assert_refused([&engine, &engine], &format!("{flags} 8 --tc 60"), "time control");

    let done = saved.resume([&engine, &engine], &format!("{flags} 7"));
    assert_eq!((games_played(&done), done.stderr.matches("cannot be checked").count()), (2, 1));
    let summary = json(&done);
    assert_eq!(["wins", "losses", "draws", "seed"].map(|field| &summary[field]), [5, 0, 2, 7]);
    let games = games_in(&saved.pgn);
    let opening = |game: &Record| -> Vec<Move> {
        let book = game.main_line.nodes.iter().filter(|node| node.comments().eq(["book"]));
        book.map(|node| node.mv).collect()
    };
    assert!(opening(&games[4]).len() > 1 && opening(&games[5]) == opening(&games[4]));
    assert!(games[6].to_string().contains("1. Nc3 {book}"));

    assert_eq!(games_played(&saved.resume([&engine, &engine], &format!("{flags} 8"))), 1);
    // The newer games show that this is another match, although the old ones cannot.
    saved.assert_refused([&engine, &engine], &format!("{flags} 8 --nodes 9"), "nodes=9");
}

/// The players, result and moves of each finished game, by round.
fn finished_games(pgn: &Path) -> BTreeSet<String> {
    let games = Reader::new(fs::File::open(pgn).unwrap(), Variant::Chess).flatten();
    let is_whole = |game: &Record| game.tag("PlyCount") == Some(&game.main_line.nodes.len().to_string());
    let describe = |game: Record| {
        let tags = ["Round", "White", "Black"].map(|tag| game.tag(tag));
        format!("{tags:?} {} {:?}", game.result, Vec::from_iter(game.main_line.moves()))
    };
    games.filter(is_whole).map(describe).collect()
}

/// `DYAD_CASES=100` runs more cases.
#[test]
fn a_match_that_is_stopped_and_extended_at_random_plays_the_games_of_an_unbroken_one() {
    let engines = [dyad("uci", "--seed 1"), dyad("cecp", "--level 0 --seed 1")];
    let engines = engines.each_ref().map(String::as_str);
    let cases = std::env::var("DYAD_CASES").map_or(6, |cases| cases.parse().unwrap());
    for case in 0..cases {
        let (mut rng, unbroken, broken) = (Rng::with_seed(case), Saved::new(), Saved::new());
        let book = first_moves_book(&broken.folder);
        let openings =
            ["--opening-plies 3".to_string(), format!("{book} --in-order"), book][case as usize % 3].clone();
        let common = format!("--depth 1 --resign 300,1 --max-moves 8 --option Hash=1 {openings}");
        let (seed, total) = (format!("--seed {}", rng.u32(..)), rng.usize(8..=50));
        let expected = unbroken.resume(engines, &format!("{common} {seed} --games {total}"));
        assert_eq!(games_played(&expected), total);

        let mut games = 1;
        for _ in 0..4 {
            games = rng.usize(games..=total);
            let flags =
                format!("--resume {common} {seed} --games {games} --concurrency {}", rng.usize(1..=2));
            let mut command = Command::new(DYAD);
            command
                .args(arguments(engines, &broken.pgn, &flags))
                .stdout(Stdio::null())
                .stderr(Stdio::piped());
            let mut child = command.spawn().unwrap();
            let mut progress = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
            progress.by_ref().filter(|line| line.starts_with("Game ")).nth(rng.usize(..games));
            kill_process(Pid::from_child(&child), if rng.bool() { Signal::INT } else { Signal::KILL })
                .unwrap();
            progress.for_each(drop);
            assert_ne!(child.wait().unwrap().code(), Some(1), "case {case}");
            // A power cut can also leave a part of the last game.
            let bytes = fs::read(&broken.pgn).unwrap();
            fs::write(&broken.pgn, &bytes[..bytes.len().saturating_sub(rng.usize(..2) * rng.usize(..1000))])
                .unwrap();
        }
        let seed = if finished_games(&broken.pgn).is_empty() { format!(" {seed}") } else { String::new() };
        let resumed = broken.resume(engines, &format!("{common} --games {total}{seed}"));
        assert_eq!(json(&resumed), json(&expected), "case {case}");
        let differing = &finished_games(&broken.pgn) ^ &finished_games(&unbroken.pgn);
        assert!(differing.is_empty(), "case {case}: {differing:#?}");
    }
}
