//! `dyad serve`: the board in a browser.

use crate::cli::{note, print, warn};
use anyhow::Context;
use std::net::{Ipv4Addr, TcpListener};

/// A browser stores games per address, so the default port is fixed.
const DEFAULT_PORT: u16 = 8064;

/// Play and study in a browser, on this computer only
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dyad serve --port 8000")]
pub struct Args {
    /// The port; 0 picks a free one [default: 8064 if that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let listen = |port| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port))
                .with_context(|| format!("cannot listen on port {port}"))
        };
        let listener = self.port.map_or_else(|| listen(DEFAULT_PORT).or_else(|_| listen(0)), listen)?;
        print(format!("http://{}/\n", listener.local_addr()?))?;
        note("Open that address in a browser. Ctrl-C stops the server.");
        let is_busy = self.port.is_none() && listener.local_addr()?.port() != DEFAULT_PORT;
        if is_busy {
            warn(format!(
                "port {DEFAULT_PORT} is busy, and the games that you stored there show only at that port"
            ));
        }
        match crate::web::serve(listener, is_busy.then_some(DEFAULT_PORT))? {}
    }
}
