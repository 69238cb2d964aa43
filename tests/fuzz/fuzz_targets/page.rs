//! The page's requests to edit a game. The game and the path of an answer must be accepted in the next request.

#![no_main]

use dyad::web::study;
use serde_json::{from_value, json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(request) = serde_json::from_slice(bytes) else { return };
    let Ok(answer) = study::answer(&request).map(|answer| json!(answer)) else { return };
    let next = from_value(json!({ "pgn": answer["game"]["pgn"], "path": answer["path"] })).unwrap();
    assert_eq!(json!(study::answer(&next).unwrap()), answer);
});
