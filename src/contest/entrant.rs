//! An engine's configuration for a match, and how it is started.

use crate::remote::cecp::{Cecp, Features};
use crate::remote::uci::Uci;
use crate::remote::{Driver, EngineError, Launch, Limits};
use std::time::{Duration, Instant};

/// The start-up time of an engine that is known to send no features.
const START_UP: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// To be detected at the first start. If that fails, the engine is taken to speak CECP.
    Unknown,
    Cecp,
    /// CECP version 1, which has no handshake.
    CecpV1,
    Uci,
}

#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub launch: Launch,
    pub protocol: Protocol,
    pub limits: Limits,
    pub options: Vec<(String, String)>,
    /// True if the engine's scores are from White's point of view, and not from its own.
    pub white_pov: bool,
}

impl Protocol {
    /// Sends both handshakes to a throwaway process. An engine that speaks both answers CECP, which is first.
    fn detect(launch: &Launch, timeout: Duration) -> Result<Protocol, EngineError> {
        let mut process = launch.start()?;
        ["xboard", "protover 2", "uci"].into_iter().for_each(|greeting| process.send(greeting));
        let deadline = Instant::now() + Features::WAIT.min(timeout);
        let protocol = loop {
            let Some(line) = process.read(deadline)? else { break Protocol::CecpV1 };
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
        Entrant { name, launch, protocol, limits, options: Vec::new(), white_pov: false }
    }

    /// Starts the engine, after detecting its protocol if that is unknown.
    pub fn first_start(&mut self) -> Result<Box<dyn Driver>, EngineError> {
        if self.protocol == Protocol::Unknown {
            self.protocol = Protocol::detect(&self.launch, self.limits.timeout)?;
        }
        self.start()
    }

    /// Starts a process, does the handshake and sets the options.
    pub fn start(&self) -> Result<Box<dyn Driver>, EngineError> {
        let (process, limits) = (self.launch.start()?, self.limits);
        let mut driver: Box<dyn Driver> = match self.protocol {
            Protocol::Cecp | Protocol::Unknown => {
                Box::new(Cecp::connect(process, limits, Features::WAIT.min(limits.timeout))?)
            }
            Protocol::CecpV1 => Box::new(Cecp::connect(process, limits, START_UP.min(limits.timeout))?),
            Protocol::Uci => Box::new(Uci::connect(process, limits)?),
        };
        for (name, value) in &self.options {
            // An engine without the option has one thread anyway.
            let is_optional = name.eq_ignore_ascii_case("Threads") && value == "1";
            driver.set_option(name, value).or_else(|error| if is_optional { Ok(()) } else { Err(error) })?;
        }
        Ok(driver)
    }
}
