//! An engine that is entered for a match, and how it is started.

use crate::remote::cecp::Cecp;
use crate::remote::uci::Uci;
use crate::remote::{Driver, Fault, Launch, Limits};
use std::time::{Duration, Instant};

/// How long xboard waits for features before it takes an engine to have none.
const FEATURE_WAIT: Duration = Duration::from_secs(10);
/// What an engine that is known to have none is given to start up.
const START_UP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Cecp,
    /// CECP's first version, which has no handshake.
    OldCecp,
    Uci,
}

#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub launch: Launch,
    pub protocol: Protocol,
    pub limits: Limits,
    pub options: Vec<(String, String)>,
}

impl Protocol {
    /// Greets a throwaway process in both protocols. An engine that speaks both answers CECP, which is first.
    pub fn detect(launch: &Launch, patience: Duration) -> Result<Protocol, Fault> {
        let mut process = launch.start()?;
        ["xboard", "protover 2", "uci"].into_iter().for_each(|greeting| process.send(greeting));
        let deadline = Instant::now() + FEATURE_WAIT.min(patience);
        let protocol = loop {
            let Some(line) = process.read(deadline)? else { break Protocol::OldCecp };
            match line.text.split_whitespace().next() {
                Some("feature") => break Protocol::Cecp,
                Some("uciok") => break Protocol::Uci,
                _ => {}
            }
        };
        process.kill();
        Ok(protocol)
    }
}

impl Entrant {
    pub fn new(name: String, launch: Launch, protocol: Protocol, limits: Limits) -> Entrant {
        Entrant { name, launch, protocol, limits, options: Vec::new() }
    }

    /// Starts a process, shakes hands and sets the options.
    pub fn start(&self) -> Result<Box<dyn Driver>, Fault> {
        let (process, limits) = (self.launch.start()?, self.limits);
        let mut driver: Box<dyn Driver> = match self.protocol {
            Protocol::Cecp => Box::new(Cecp::connect(process, limits, FEATURE_WAIT.min(limits.patience))?),
            Protocol::OldCecp => Box::new(Cecp::connect(process, limits, START_UP.min(limits.patience))?),
            Protocol::Uci => Box::new(Uci::connect(process, limits)?),
        };
        for (name, value) in &self.options {
            // An engine without the option has one thread as it is.
            let is_moot = name.eq_ignore_ascii_case("Threads") && value == "1";
            driver.set_option(name, value).or_else(|fault| if is_moot { Ok(()) } else { Err(fault) })?;
        }
        Ok(driver)
    }
}
