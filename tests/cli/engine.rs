//! The engine's command line: scripts, logs, `bench` and `genfens`.

use crate::common::{DYAD, run};
use std::io::Write;
use std::process::{Command, Stdio};

fn moves(arguments: &[&str], script: impl AsRef<[u8]>) -> Vec<String> {
    let run = run(&[&["--script", "-"], arguments].concat(), script);
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
    run.stdout.lines().filter(|line| line.contains("move ")).map(String::from).collect()
}

#[test]
fn a_script_gives_the_same_moves_whatever_the_clock_threads_and_analysis() {
    let cecp = "new\nrandom\nhard\ncores 2\nlevel 0 0:01 0\ngo\ngo\nanalyze\nexit\ngo\nst 0.02\ngo\ngo\ngo\n";
    let uci = "uci\ngo wtime 500\nposition startpos moves e2e4\ngo infinite\nstop\ngo movetime 20\n";
    for (script, count) in [(cecp, 6), (uci, 3)] {
        let first = moves(&[], script);
        assert_eq!((first.len(), &first), (count, &moves(&[], script)));
    }
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let script = "xboard\nsd 2\ne2e4\nforce\nundo\ngo";
    let utf16: Vec<u8> = format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = moves(&[], script);
    assert_eq!(clean.len(), 2);
    for saved in
        [format!("\u{feff}{}", script.replace('\n', "\r\n")).into(), script.replace('\n', "\r").into(), utf16]
    {
        assert_eq!(moves(&[], saved), clean);
    }
}

#[test]
fn the_seed_fixes_a_weak_levels_choices() {
    let game = |seed| moves(&["--level", "0", "--seed", seed], "go\n".repeat(8));
    assert_eq!(game("5"), game("5"));
    assert_ne!(game("5"), game("6"));
}

#[test]
fn logs_are_comments_without_the_words_that_xboard_acts_on() {
    let mut command = Command::new(DYAD);
    command.env("RUST_LOG", "trace").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let script = "setboard 7k/8/8/8/8/8/8/K5R1 b - - 99 80\noption BookFile=missing\nsd 1\ngo\n";
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let log = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(
        log.contains("# controller: > go\n") && log.contains("# logic: ") && log.contains("DRAW"),
        "{log}"
    );
    assert!(log.lines().all(|line| line.starts_with("# ")));
    assert!(["Draw", "offer", "No such file"].iter().all(|word| !log.contains(word)), "{log}");
}

#[test]
fn bench_counts_the_same_nodes_each_time() {
    let nodes = || {
        let stdout = run(&["bench", "--depth", "6"], "").stdout;
        let [nodes, "nodes", _, "nps"] = stdout.lines().last().unwrap().split(' ').collect::<Vec<_>>()[..]
        else {
            panic!("{stdout}")
        };
        nodes.parse::<u64>().unwrap()
    };
    assert!(nodes() > 10_000);
    assert_eq!(nodes(), nodes());
}

#[test]
fn genfens_keeps_openbenchs_contract() {
    let openings =
        |command| run(&[command, "quit"], "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - id \"pawns\";\n").stdout;
    let first = openings("genfens 3 seed 9 book None");
    assert_eq!(first.lines().filter(|line| line.starts_with("info string genfens ")).count(), 3);
    assert_eq!(first, openings("genfens 3 seed 9 book None"));
    assert_ne!(first, openings("genfens 3 seed 10 book None"));
    let from_book = openings("genfens 1 seed 9 book -");
    assert!(from_book.contains('P') && !from_book.contains('R'), "{from_book}");
    assert!(run(&["genfens many"], "").stderr.contains("the form is"));
}

#[test]
fn genfens_reads_books_of_games_and_of_chess960() {
    let fens = |book: &str| {
        let run = run(&["genfens 8 seed 1 book -", "quit"], book);
        assert_eq!((run.status, run.stdout.lines().count()), (Some(0), 8), "{run:?}");
        run.stdout
            .lines()
            .map(|line| line.split(' ').skip(3).map(String::from).collect())
            .collect::<Vec<Vec<_>>>()
    };
    let shuffled = fens("nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w KQkq - 0 1\n");
    assert!(shuffled.iter().any(|fields| fields[2] == "KQkq"), "{shuffled:?}");
    let with_false_rights = fens("r4rk1/pppppppp/8/8/8/8/PPPPPPPP/R4RK1 w KQkq - 0 1\n");
    assert!(with_false_rights.iter().all(|fields| fields[2] == "-"), "{with_false_rights:?}");
    let moves = "1. e4 e5 2. d4 exd4 3. Qxd4 Qf6 4. Qxf6 Nxf6 1/2-1/2\n";
    for book in [moves, &format!("[Event \"A/B\"]\n\n{moves}")] {
        assert!(fens(book).iter().all(|fields| !fields[0].contains(['Q', 'q'])));
    }
    let rejection = run(&["genfens 1 seed 1 book -"], "# a remark\n8/8/8/8/8/8/8 w\n");
    assert!(rejection.status == Some(1) && rejection.stderr.contains("line 2"), "{rejection:?}");
}

#[test]
fn our_own_perft_can_check_the_engines() {
    for variant in logic::variants::Variant::ALL {
        let run = run(&["perft", "3", "--variant", variant.name(), "--against", &format!("'{DYAD}'")], "");
        assert_eq!(run.status, Some(0), "{run:?}");
    }
}

#[test]
fn an_analysis_never_comes_from_the_book() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.bin").display().to_string();
    assert_eq!(run(&["book", "-", "--out", &book], "1. h4 a5 1-0").status, Some(0));
    let is_from_book = |commands: &str| {
        let script = format!("uci\nsetoption name BookFile value {book}\n{commands}\n");
        let output = run(&[], script).stdout;
        assert!(output.contains("\nbestmove ") && !output.contains("error"), "{output}");
        output.ends_with("info depth 0 score cp 0 pv h2h4\nbestmove h2h4\n")
    };
    assert!(is_from_book("go depth 2"));
    assert!(is_from_book("go ponder wtime 1000 btime 1000\nponderhit"));
    for analysis in
        ["setoption name UCI_AnalyseMode value true\ngo depth 2", "go mate 1", "go infinite\nstop"]
    {
        assert!(!is_from_book(analysis), "{analysis}");
    }
}

#[test]
fn help_is_answered_in_either_protocol_without_words_that_xboard_acts_on() {
    let help = run(&[], "help\n").stdout;
    assert!(["dyad play", "perft N", "setboard FEN", "go depth N"].iter().all(|text| help.contains(text)));
    assert!(run(&[], "xboard\nhelp\n").stdout == help && run(&[], "uci\nhelp\n").stdout.ends_with(&help));
    assert!(help.lines().all(|line| controller::comment("", line).contains(line)));
}

#[test]
fn a_piped_quit_waits_for_perft() {
    let output = run(&[], "go perft 5\nquit\n").stdout;
    assert!(
        output.contains("\ne2e4: 405385\n") && output.ends_with("\n\nNodes searched: 4865609\n\n"),
        "{output}"
    );
}
