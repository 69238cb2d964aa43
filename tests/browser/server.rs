//! What the server refuses, and that it goes on afterwards.

use crate::common::run;
use crate::http::Server;
use serde_json::{Value, json};

fn think(milliseconds: u64) -> String {
    json!({ "pgn": "1. e4 *", "level": 10, "milliseconds": milliseconds }).to_string()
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
    let start = "POST /api/game HTTP/1.1\r\nHost: localhost\r\n";
    let (chunk, padding) = ("x".repeat((1 << 20) + 1), "x".repeat(64 << 10));
    assert_eq!(server.open(&format!("{start}Content-Length: 99999999999999\r\n\r\n")).0, 413);
    assert_eq!(server.open(&format!("{start}Transfer-Encoding: chunked\r\n\r\n100001\r\n{chunk}")).0, 413);
    assert_eq!(
        server.open(&format!("{}Content-Length: 67108865\r\n\r\n", start.replace("game", "list"))).0,
        413
    );
    assert_eq!(server.open(&format!("{start}Padding: {padding}")[..64 << 10]).0, 431);
    assert_eq!(server.ask("GET", "/", "").0, 200);
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let server = Server::dyad();
    let cases = [
        ("game", "[".to_string(), "not understood"),
        ("game", json!({ "variant": "atomic" }).to_string(), "unknown variant"),
        ("game", json!({ "pgn": "1. e4 *", "ply": 2 }).to_string(), "ply must be a number from 0 to 1"),
        ("game", json!({ "pgn": "1. e4 *", "play": "e4" }).to_string(), "cannot play e4"),
        ("game", json!({ "pgn": "1. e4 1-0", "play": "e5" }).to_string(), "the game is over"),
        ("game", json!({ "pgn": "1. e4 1-0", "resign": "white" }).to_string(), "the game is over"),
        ("game", json!({ "pgn": format!("1. e4 {{{}}} *", "x".repeat(600_000)) }).to_string(), "too large"),
        ("think", think(60_001), "milliseconds must be a number from 0 to 60000"),
        (
            "think",
            json!({ "pgn": "1. e4 *", "level": 1, "lines": 6, "milliseconds": 1 }).to_string(),
            "lines must be",
        ),
        ("study", json!({ "fen": "8/8/8/8/8/8/8/8 w" }).to_string(), "White has 0 kings"),
        (
            "study",
            json!({ "pgn": "1. e4 *", "edits": [{ "tags": { "Result": "2-0" } }] }).to_string(),
            "a result is",
        ),
        ("study", json!({ "pgn": "1. e4 *", "edits": [{ "annotate": [] }] }).to_string(), "of another game"),
        (
            "think",
            json!({ "pgn": "1. f3 e5 2. g4 Qh4#", "level": 1, "milliseconds": 1 }).to_string(),
            "the game is over",
        ),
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
    let request = json!({ "pgn": "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 *", "play": "Ng8" });
    let view: Value = serde_json::from_str(&server.ask("POST", "/api/game", &request.to_string()).1).unwrap();
    assert_eq!((&view["ending"], &view["legal"]), (&json!("Draw by repetition, 1/2-1/2"), &json!([])));
    let request = json!({ "pgn": "1. f3 e5 2. -- a6 3. g4 *", "level": 9, "milliseconds": 2000 });
    assert!(server.ask("POST", "/api/think", &request.to_string()).1.contains(r#""san":"Qh4#""#));
}

#[test]
fn the_routes_of_release_1_answer_as_they_did() {
    let server = Server::dyad();
    let ask = |path, body: &str| serde_json::from_str::<Value>(&server.ask("POST", path, body).1).unwrap();
    let game = |request: Value| ask("/api/game", &request.to_string());
    let view = game(json!({ "pgn": "1. e4 e5 2. Nf3 1-0", "ply": 1, "play": "c5" }));
    assert!(view["pgn"].as_str().unwrap().ends_with("1. e4 c5 (1... e5 2. Nf3 {1-0}) *\n"), "{view}");
    assert_eq!(view["history"][1], json!({ "number": 1, "side": "black", "san": "c5" }));
    assert_eq!(
        (&view["ply"], &view["last"], &view["pieces"]["c5"]),
        (&json!(2), &json!(["c7", "c5"]), &json!("black-pawn"))
    );
    assert_eq!(game(json!({ "pgn": "1. e4 e5 1-0", "keep": 1 }))["history"].as_array().unwrap().len(), 1);
    assert_eq!(game(json!({ "pgn": "1. e4 *", "resign": "black" }))["ending"], "White wins, 1-0");
    assert_eq!(game(json!({ "variant": "octad", "tags": { "White": "A" } }))["players"], "A – ?");
    let found = &ask("/api/read?chess", "1. d4 d5 *")["games"][0];
    assert_eq!((&found["title"], &found["hasMoves"]), (&json!("1. d4 d5"), &json!(true)));
    let request =
        json!({ "pgn": "1. f3 e5 2. g4 a6 *", "ply": 3, "level": 10, "milliseconds": 300 }).to_string();
    assert!(server.ask("POST", "/api/think", &request).1.contains(r##""score":"#-1","whiteChances":"##));
}

#[test]
fn a_taken_port_is_an_error() {
    let server = Server::dyad();
    let done = run(&["serve", "--port", &server.port.to_string()], "");
    assert_eq!((done.status, &done.stdout[..]), (Some(1), ""));
    assert!(done.stderr.contains("cannot listen on port"), "{}", done.stderr);
}
