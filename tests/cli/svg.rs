//! `dyad svg`.

use crate::common::run;

fn picture(flags: &[&str]) -> String {
    let done = run(&[&["svg"], flags].concat(), "");
    assert_eq!((done.status, &done.stderr[..]), (Some(0), ""));
    done.stdout
}

#[test]
fn every_piece_stands_on_its_square_and_has_a_shape() {
    let start = picture(&[]);
    assert_eq!((start.matches("<use ").count(), start.matches("<g id=").count()), (32, 12));
    assert!(start.contains(r##"<use xlink:href="#white-king" x="400" y="700">"##));
    assert!(picture(&["--flip"]).contains(r##"<use xlink:href="#white-king" x="300" y="0">"##));
}

#[test]
fn octad_has_a_small_board_with_a1_dark() {
    let octad = picture(&["--variant", "octad", "--dark", "navy", "--light", "fed", "--size", "180"]);
    assert!(octad.contains(r#"width="180" height="180" viewBox="0 0 400 400""#));
    assert!(octad.contains(r##"<rect x="0" y="300" width="100" height="100" fill="#000080">"##));
    assert_eq!((octad.matches("#ffeedd").count(), octad.matches("<text ").count()), (8, 8));
}

#[test]
fn marks_and_arrows_go_where_they_are_asked() {
    let marked = picture(&["--mark", "e4,D5:red", "--arrow", "e2e4", "--arrow", "b7-a8q:#00ff0080"]);
    assert_eq!(marked.matches("<rect ").count(), 66);
    assert!(marked.contains(r##"x="300" y="300" width="100" height="100" fill="#ff0000" fill-opacity="##));
    assert!(marked.contains("translate(450 650) rotate(-90.0)"));
    assert!(marked.contains(r##"translate(150 150) rotate(-135.0)" fill="#00ff00" fill-opacity="0.50""##));
}

#[test]
fn pockets_lie_beside_their_owners_and_a_drop_is_a_ring() {
    let flags = ["--variant", "crazyhouse", "--fen", "4k3/8/8/8/8/8/8/Q~3K3[PPPn] w", "--arrow", "P@e4"];
    let drawn = picture(&flags);
    assert!(drawn.contains(r#"width="400" height="500" viewBox="0 -100 800 1000""#));
    assert!(drawn.contains(r#"<g id="black-knight""#) && drawn.contains(r##"href="#black-knight""##));
    assert!(drawn.contains(">3</text></g><path d=\"M0-47") && drawn.contains("translate(450 450)"));
    assert!(drawn.contains(r#"class="white-pocket" transform="translate(0 800)""#));
    let flipped = picture(&[&flags[..], &["--flip"]].concat());
    assert!(flipped.contains(r#"class="white-pocket" transform="translate(0 -100)""#));
}

#[test]
fn a_diagram_is_well_formed_xml() {
    let svg =
        picture(&["--variant", "crazyhouse", "--fen", "4k3/8/8/8/8/8/8/Q~3K2r[PPn] w", "--arrow", "e2e4"]);
    let parse = "import sys, xml.etree.ElementTree as xml; print(xml.fromstring(sys.argv[1]).tag)";
    let output =
        std::process::Command::new(crate::common::python()).args(["-c", parse, &svg]).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&output.stdout).trim(),
        "{http://www.w3.org/2000/svg}svg",
        "{output:?}"
    );
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    let cases: [(&[&str], _, _); 6] = [
        (&["--light", "red\"/><script>"], 2, "not a colour"),
        (&["--mark", "e9"], 2, "not a square"),
        (&["--arrow", "eé4"], 2, "not two squares"),
        (&["--size", "0"], 2, "--size"),
        (&["--variant", "octad", "--arrow", "a1e4"], 1, "e4 is off the board"),
        (&["--fen", "8/8"], 1, "2 ranks"),
    ];
    for (flags, status, message) in cases {
        let done = run(&[&["svg"], flags].concat(), "");
        assert_eq!((done.status, &done.stdout[..]), (Some(status), ""));
        assert!(done.stderr.contains(message), "{}", done.stderr);
    }
}
