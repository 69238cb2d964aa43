//! `dyad serve`: the page in a real headless browser, and the server on its own.
//!
//! The browser is Chromium. With `DYAD_BROWSER=firefox` it is Firefox, through `geckodriver`. That has no phone
//! emulation, so add `-- --skip layout`.

#[path = "../common/mod.rs"]
mod common;
#[path = "../cli/pgn/encodings.rs"]
mod encodings;
mod files;
mod http;
mod layout;
mod page;
mod playing;
mod properties;
mod server;
mod storage;
mod studying;
mod tree;
mod typing;
mod webdriver;
