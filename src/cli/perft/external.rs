//! Runs a perft divide in another program, and parses its output.

use crate::cli::engines::split_command;
use crate::remote::{EngineError, Halt, Launch, Process, uci};
use anyhow::{Context, anyhow, bail};
use logic::notation::looks_like_move;
use logic::variants::AnyPosition;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Far more than any position has.
const MAX_MOVES: usize = 10_000;

/// Each move as the other program writes it, with its count.
type MoveCounts = Vec<(String, u128)>;

/// A UCI engine that knows `go perft`, or a command line with `{depth}` in it.
pub struct ExternalPerft {
    words: Vec<String>,
    timeout: Duration,
    halt: Halt,
    /// Set while no child process is running.
    is_idle: Arc<AtomicBool>,
}

impl ExternalPerft {
    pub fn new(command: &str, timeout: Duration) -> anyhow::Result<ExternalPerft> {
        let words = split_command(command)
            .map_err(|cause| anyhow!("{command:?} is not a valid command line: {cause}"))?;
        let is_idle = Arc::new(AtomicBool::new(true));
        let external = ExternalPerft { words, timeout, halt: Halt::on_signals_unless(&is_idle)?, is_idle };
        if external.has_placeholder("{depth}") != external.has_placeholder("{fen}") {
            bail!("a command line needs both {{depth}} and {{fen}}, and a UCI engine neither");
        }
        Ok(external)
    }

    pub fn name(&self) -> &str {
        &self.words[0]
    }

    /// Runs a new process on the position `fen`, which `moves` lead to from `root`.
    pub fn divide(
        &self,
        root: &AnyPosition,
        moves: &[String],
        fen: &str,
        depth: u32,
    ) -> anyhow::Result<MoveCounts> {
        self.is_idle.store(false, Ordering::SeqCst);
        let counts = self.run(root, moves, fen, depth);
        self.is_idle.store(true, Ordering::SeqCst);
        if self.halt.is_raised() {
            std::process::exit(Halt::EXIT_STATUS.into());
        }
        counts
    }

    fn run(&self, root: &AnyPosition, moves: &[String], fen: &str, depth: u32) -> anyhow::Result<MoveCounts> {
        let start = if self.has_placeholder("{moves}") { &root.fen() } else { fen };
        let fill = |word: &String| {
            word.replace("{depth}", &depth.to_string())
                .replace("{fen}", start)
                .replace("{moves}", &moves.join(" "))
        };
        let words = self.words.iter().map(fill).collect();
        let launch = Launch { words, folder: None, keeps_transcript: false, halt: self.halt.clone() };
        let mut process = launch.start().map_err(|error| anyhow!("{} {error}", self.name()))?;
        if self.has_placeholder("{depth}") {
            process.close_input();
        } else {
            // The other program plays the moves, so that bugs in its make show too.
            uci::request_perft(&mut process, root, moves, depth);
        }
        self.read_divide(&mut process)
            .with_context(|| format!("{} gave no count for {fen} at depth {depth}", self.name()))
    }

    fn has_placeholder(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }

    fn read_divide(&self, process: &mut Process) -> anyhow::Result<MoveCounts> {
        let (deadline, mut moves) = (Instant::now() + self.timeout, Vec::new());
        let is_uci = !self.has_placeholder("{depth}");
        loop {
            let line = match process.read(deadline) {
                Ok(Some(line)) => line,
                Ok(None) => bail!("no total after {:?}; if it is just slow, raise --timeout", self.timeout),
                Err(EngineError::Exited(_)) if process.has_succeeded() && !(is_uci && moves.is_empty()) => {
                    return Ok(moves);
                }
                Err(error) => bail!("it ended early: it {error}"),
            };
            match OutputLine::of(&line.text) {
                OutputLine::Move(..) if moves.len() == MAX_MOVES => {
                    bail!("it lists too many moves")
                }
                OutputLine::Move(mv, nodes) => moves.push((mv.to_string(), nodes)),
                // A command line may print a number before its moves, so only its end is trusted.
                OutputLine::Total(_) if !is_uci => {}
                OutputLine::Total(1..) if moves.is_empty() => {
                    bail!("it gave a total, but no count for each move")
                }
                OutputLine::Total(_) => return Ok(moves),
                OutputLine::Search => bail!("it does not know `go perft`, and searched instead"),
                OutputLine::Other => {}
            }
        }
    }
}

/// What a line of output means.
#[derive(Debug, PartialEq)]
enum OutputLine<'a> {
    /// `e2e4: 20`, `e2e4 20` or `13. e4 = 20`.
    Move(&'a str, u128),
    /// `Nodes searched: 400`, `Total: 400` or `400`.
    Total(u128),
    Search,
    Other,
}

impl OutputLine<'_> {
    fn of(line: &str) -> OutputLine<'_> {
        let words =
            line.split([' ', '\t', ':', '\r', '\n']).filter(|word| !matches!(*word, "" | "=" | "-" | "->"));
        let words: Vec<&str> = words.collect();
        let number = |word: &str| word.replace([',', '_'], "").parse().ok();
        let is_total =
            |word: &str| ["nodes", "total", "perft"].iter().any(|name| word.to_lowercase().starts_with(name));
        match words[..] {
            ["bestmove", ..] => OutputLine::Search,
            ["info", ..] if words.contains(&"pv") => OutputLine::Search,
            [mv, nodes] | [_, mv, nodes] if looks_like_move(mv) && words[0] != "id" => {
                number(nodes).map_or(OutputLine::Other, |nodes| OutputLine::Move(mv, nodes))
            }
            [nodes] => number(nodes).map_or(OutputLine::Other, OutputLine::Total),
            [first, ..] if is_total(first) => {
                words.into_iter().find_map(number).map_or(OutputLine::Other, OutputLine::Total)
            }
            _ => OutputLine::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::OutputLine;

    #[test]
    fn reads_the_usual_ways_to_print_a_divide() {
        for (line, expected) in [
            ("e2e4: 20\r\n", OutputLine::Move("e2e4", 20)),
            ("a7a8q 1,024", OutputLine::Move("a7a8q", 1024)),
            (" 3. Nf3 = 440", OutputLine::Move("Nf3", 440)),
            ("O-O - 7", OutputLine::Move("O-O", 7)),
            ("Nodes searched: 400", OutputLine::Total(400)),
            ("Total: 400 in 3 ms", OutputLine::Total(400)),
            ("400", OutputLine::Total(400)),
            ("info depth 1 score cp 20 pv e2e4", OutputLine::Search),
            ("option name Hash type spin default 16", OutputLine::Other),
            ("Stockfish 15", OutputLine::Other),
        ] {
            assert_eq!(OutputLine::of(line), expected, "{line}");
        }
    }
}
