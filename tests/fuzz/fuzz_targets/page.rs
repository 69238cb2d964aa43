//! The page's requests to edit a game. The game and the path of an answer must be accepted in the next request.

#![no_main]
#![allow(dead_code, unused_imports)]

// The program is no library, so its files are compiled in here.
#[path = "../../../src/human/mod.rs"]
mod human;
#[path = "../../../src/review/mod.rs"]
mod review;
#[path = "../../../src/web"]
mod web {
    mod engines;
    mod line;
    mod outline;
    mod place;
    mod position;
    mod reply;
    mod reviewing;
    pub mod study;
}

use serde_json::{from_value, json};
use web::study;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(request) = serde_json::from_slice(bytes) else { return };
    let Ok(answer) = study::answer(&request).map(|answer| json!(answer)) else { return };
    let next = from_value(json!({ "pgn": answer["game"]["pgn"], "path": answer["path"] })).unwrap();
    assert_eq!(json!(study::answer(&next).unwrap()), answer);
});
