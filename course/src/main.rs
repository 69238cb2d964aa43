//! Starts the two threads. The one argument is the stage to play.

use course::{controller, link, logic};
use std::io::Write;

fn main() -> Result<(), &'static str> {
    let stage = std::env::args().nth(1).and_then(|text| text.parse().ok());
    let stage = stage.filter(|stage| (1..=3).contains(stage)).ok_or("name a stage: 1, 2 or 3")?;
    // `RUST_LOG=debug` turns the log on. XBoard reads stderr too, and skips only lines that start with `#`.
    env_logger::builder().format(|out, record| writeln!(out, "# {}", record.args())).init();

    let (controller_end, logic_end) = link::connect();
    std::thread::spawn(move || logic::run(logic_end, stage));
    controller::run(controller_end);
    Ok(())
}
