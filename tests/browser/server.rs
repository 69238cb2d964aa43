//! What the server refuses, and that it goes on afterwards.

use crate::common::run;
use crate::http::Server;
use serde_json::{Value, json};

fn think(pgn: &str, ply: usize, lines: u32, milliseconds: u64) -> String {
    json!({ "pgn": pgn, "path": ply.to_string(), "level": 10, "lines": lines, "milliseconds": milliseconds })
        .to_string()
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let server = Server::dyad();
    let cases = [
        ("Host: localhost:9000\r\nOrigin: http://localhost:9000", 200),
        ("Host: 127.0.0.1", 200),
        ("Host: site.example", 403),
        ("Host: localhost.site.example:80", 403),
        ("Host: localhost\r\nHost: site.example", 403),
        ("Accept: */*", 403),
        ("Host: localhost:9000\r\nOrigin: http://site.example", 403),
        ("Host: localhost:9000\r\nOrigin: http://localhost:9001", 403),
        ("Host: localhost:9000\r\nOrigin: null", 403),
    ];
    for (headers, status) in cases {
        assert_eq!(server.open(&format!("GET / HTTP/1.1\r\n{headers}\r\n\r\n")).0, status, "{headers}");
    }
}

#[test]
fn large_requests_are_refused_unread() {
    let server = Server::dyad();
    let start = "POST /api/study HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n";
    let (chunk, padding) = ("x".repeat((4 << 20) + 1), "x".repeat(64 << 10));
    assert_eq!(server.open(&format!("{start}Content-Length: 99999999999999\r\n\r\n")).0, 413);
    assert_eq!(server.open(&format!("{start}Transfer-Encoding: chunked\r\n\r\n400001\r\n{chunk}")).0, 413);
    assert_eq!(
        server.open(&format!("{}Content-Length: 67108865\r\n\r\n", start.replace("study", "list"))).0,
        413
    );
    assert_eq!(server.open(&format!("{start}Padding: {padding}")[..64 << 10]).0, 431);
    assert_eq!(server.ask("GET", "/", "").0, 200);
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let server = Server::dyad();
    let cases = [
        ("study", "[".to_string(), "Failed to parse"),
        ("study", json!({ "variant": "atomic" }).to_string(), "unknown variant"),
        ("position", json!({ "pgn": "1. e4 *", "path": "2" }).to_string(), "no such path"),
        (
            "study",
            json!({ "pgn": "1. e4 *", "path": "1", "edits": [{ "play": "e4" }] }).to_string(),
            "cannot play e4",
        ),
        (
            "study",
            json!({ "pgn": format!("1. e4 {{{}}} *", "x".repeat(1 << 20)), "edits": [{ "play": "d4" }] })
                .to_string(),
            "too large",
        ),
        ("think", think("1. e4 *", 1, 1, 60_001), "milliseconds must be a number from 0 to 60000"),
        ("think", think("1. e4 *", 1, 6, 1), "lines must be"),
        ("think", think("1. f3 e5 2. g4 Qh4#", 4, 1, 1), "the game is over"),
        ("study", json!({ "fen": "8/8/8/8/8/8/8/8 w" }).to_string(), "White has 0 kings"),
        (
            "study",
            json!({ "pgn": "1. e4 *", "edits": [{ "takeBack": { "plies": 1, "loaded": "1. e4 *" } }] })
                .to_string(),
            "no move to take back",
        ),
        ("study", json!({ "pgn": "1. e4 *", "edits": [{ "annotate": [] }] }).to_string(), "of another game"),
    ];
    for (path, body, cause) in cases {
        let (status, message) = server.ask("POST", &format!("/api/{path}"), &body);
        assert!(status == 400 && message.contains(cause), "{cause}: {status} {message}");
    }
    assert_eq!(server.ask("GET", "/../Cargo.toml", "").0, 404);
}

#[test]
fn a_repetition_ends_the_game_and_a_null_move_does_not_stop_the_engine() {
    let server = Server::dyad();
    let request = json!({ "pgn": "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 *", "path": "7", "edits": [{ "play": "Ng8" }] });
    let answer: Value =
        serde_json::from_str(&server.ask("POST", "/api/study", &request.to_string()).1).unwrap();
    assert_eq!(answer["position"]["ending"], "Draw by repetition, 1/2-1/2");
    let request = think("1. f3 e5 2. -- a6 3. g4 *", 5, 1, 2000);
    assert!(server.ask("POST", "/api/think", &request).1.contains(r#""choice":{"san":"Qh4#""#));
}

#[test]
fn a_taken_port_is_an_error() {
    let server = Server::dyad();
    let done = run(&["serve", "--port", &server.port.to_string()], "");
    assert_eq!((done.status, &done.stdout[..]), (Some(1), ""));
    assert!(done.stderr.contains("cannot listen on port"), "{}", done.stderr);
}
