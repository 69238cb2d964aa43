//! `dyad serve`: the page in real headless Chromium, and the server on its own.

mod chromium;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod http;
mod keeping;
mod page;
mod phones;
mod playing;
mod server;
mod studying;
mod tree;
