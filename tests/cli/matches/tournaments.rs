//! Three or more engines.

use super::*;

/// Each engine's name, points and games, best first.
fn standings(report: &Value) -> String {
    let row = |row: &Value| format!("{} {}/{}", row["name"].as_str().unwrap(), row["points"], row["games"]);
    report["standings"].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_tournament_ranks_its_field_and_outlives_an_engine_that_does_not_start() {
    let folder = TempDir::new().unwrap();
    let (quitter, sound) = (mock(&folder, "echo resign"), dyad("uci", ""));
    let engines = [&quitter, &sound, "sh -c 'exit 3'", &sound];
    let flags = "--games 2 --depth 1 --max-moves 2 --concurrency 2 --set 1 name=Q 3 name=Dead --second name=A --set 4 name=A";
    let (report, games) = play(engines, flags);
    assert_eq!(standings(&report), "A 5.0/6, A (2) 5.0/6, Q 2.0/6, Dead 0.0/6");
    assert_eq!(
        (games.len(), &report["forfeits"], &report["standings"][3]["forfeits"]),
        (12, &6.into(), &6.into())
    );
    assert_eq!(report["standings"][2]["against"].to_string(), "[0.0,0.0,null,2.0]");
    let elos = [0, 1, 2, 3].map(|place| report["standings"][place]["elo"].as_f64().unwrap());
    assert!(elos[0] == elos[1] && elos[1] > 0.0 && 0.0 > elos[2] && elos[2] > elos[3], "{elos:?}");

    let (report, _) = play(engines, &format!("{flags} --gauntlet"));
    assert_eq!(standings(&report), "A 2.0/2, A (2) 2.0/2, Q 2.0/6, Dead 0.0/2");
}

#[test]
fn flags_that_do_not_fit_the_field_are_wrong_usage() {
    for flags in ["--sprt 0,10", "--set 4 name=D", "--set name=D dir=.", "--set 0 name=D", "--resume"] {
        let line = format!("match --engine a --engine b --engine c {flags}");
        let done = run(&line.split(' ').collect::<Vec<_>>(), "");
        assert!(done.status == Some(2) && done.stderr.contains("--"), "{done:?}");
    }
}
