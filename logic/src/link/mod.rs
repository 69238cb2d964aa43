//! The link between the controller thread and the logic thread: three channels and the shared flags.
//!
//! | Channel | Direction | Carries |
//! |---|---|---|
//! | **in** | to logic | A move as text: the opponent's, or the engine's own accepted proposal |
//! | **command** | to logic | A [`Command`] |
//! | **out** | to controller | An [`Out`]: the reply to a request, a search report, a proposed move, a warning, or a perft count |
//!
//! One rule removes the races: the controller has at most one request in flight, and the board changes only
//! inside a request. Logic proposes moves, and never plays one itself.
//!
//! ```
//! use logic::link::{Command, Flags, Go, Out, Timing};
//! use logic::search::Limits;
//! let mut link = logic::thread::start(logic::engine::Engine::new(), Timing::RealTime).unwrap();
//! link.command(Command::Go(Go::new(Limits::depth(3)))).unwrap().unwrap();
//! link.play("e2e4").unwrap().unwrap();
//! assert!(link.flags().engine_to_move());
//! let proposal = loop {
//!     if let Out::Move(proposal) = link.receive().unwrap() {
//!         break proposal;
//!     }
//! };
//! link.play(&proposal.text).unwrap().unwrap();
//! assert_eq!(link.status().plies, 2);
//! assert!(!link.flags().contains(Flags::BLACK_TO_MOVE));
//! ```

mod controller_end;
mod flags;
mod logic_end;
mod replies;
mod requests;

pub use controller_end::{Link, LogicGone, PlayerInfo};
pub use flags::Flags;
pub(crate) use logic_end::{LogicEnd, Request};
pub use replies::{Answer, ClaimRisk, Out, PositionView, Proposal, RequestError, Status, Target, TargetKind};
pub use requests::{Background, Command, Edits, Go, Notation, Query, Timing};
