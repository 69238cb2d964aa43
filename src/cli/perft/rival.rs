//! Asks another program for its count, move by move.

use crate::cli::engines::split_command;
use crate::remote::{Fault, Halt, Launch, Process, uci};
use anyhow::{Context, anyhow, bail};
use logic::notation::looks_like_move;
use logic::variants::AnyPosition;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Far more than any position has.
const MAX_MOVES: usize = 10_000;

/// A position, both as moves from the root and as it stands, and the depth to count to.
pub struct Question<'a> {
    pub root: &'a AnyPosition,
    pub moves: &'a [String],
    pub fen: &'a str,
    pub depth: u32,
}

/// A UCI engine that knows `go perft`, or a command line with `{depth}` in it.
pub struct Rival {
    words: Vec<String>,
    timeout: Duration,
    halt: Halt,
    /// Set while no process of the rival's is running.
    is_idle: Arc<AtomicBool>,
}

impl Rival {
    pub fn new(command: &str, timeout: Duration) -> anyhow::Result<Rival> {
        let words =
            split_command(command).map_err(|cause| anyhow!("{command:?} is no command line: {cause}"))?;
        let is_idle = Arc::new(AtomicBool::new(true));
        let rival = Rival { words, timeout, halt: Halt::on_signals_unless(&is_idle)?, is_idle };
        if rival.mentions("{depth}") != rival.mentions("{fen}") {
            bail!("a command line needs both {{depth}} and {{fen}}, and a UCI engine neither");
        }
        Ok(rival)
    }

    pub fn name(&self) -> &str {
        &self.words[0]
    }

    /// Each move as the rival spells it, with its count. Every question gets a fresh process.
    pub fn divide(&self, question: &Question) -> anyhow::Result<Vec<(String, u128)>> {
        self.is_idle.store(false, Ordering::SeqCst);
        let answer = self.ask(question);
        self.is_idle.store(true, Ordering::SeqCst);
        if self.halt.is_raised() {
            std::process::exit(Halt::EXIT_STATUS.into());
        }
        answer
    }

    fn ask(&self, question: &Question) -> anyhow::Result<Vec<(String, u128)>> {
        let &Question { root, moves, fen, depth } = question;
        let launch = Launch {
            words: self.command(question),
            folder: None,
            keeps_transcript: false,
            halt: self.halt.clone(),
        };
        let mut process = launch.start().map_err(|fault| anyhow!("{} {fault}", self.name()))?;
        if self.mentions("{depth}") {
            process.close_input();
        } else {
            // The rival plays the moves, so that faults in its make show too.
            uci::request_perft(&mut process, root, moves, depth);
        }
        self.read_answer(&mut process)
            .with_context(|| format!("{} gave no count for {fen} at depth {depth}", self.name()))
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }

    fn command(&self, question: &Question) -> Vec<String> {
        let fen = if self.mentions("{moves}") { question.root.fen() } else { question.fen.to_string() };
        let (depth, moves) = (question.depth.to_string(), question.moves.join(" "));
        let fill =
            |word: &String| word.replace("{depth}", &depth).replace("{fen}", &fen).replace("{moves}", &moves);
        self.words.iter().map(fill).collect()
    }

    fn read_answer(&self, process: &mut Process) -> anyhow::Result<Vec<(String, u128)>> {
        let (deadline, mut moves) = (Instant::now() + self.timeout, Vec::new());
        let is_uci = !self.mentions("{depth}");
        loop {
            let line = match process.read(deadline) {
                Ok(Some(line)) => line,
                Ok(None) => bail!("no total after {:?}; if it is just slow, raise --timeout", self.timeout),
                Err(Fault::Exited(_)) if process.has_succeeded() && !(is_uci && moves.is_empty()) => {
                    return Ok(moves);
                }
                Err(fault) => bail!("it ended early: it {fault}"),
            };
            match Reply::of(&line.text) {
                Reply::Move(..) if moves.len() == MAX_MOVES => bail!("it lists moves without end"),
                Reply::Move(mv, nodes) => moves.push((mv.to_string(), nodes)),
                // A command line may print a number before its moves, so only its end is trusted.
                Reply::Total(_) if !is_uci => {}
                Reply::Total(1..) if moves.is_empty() => bail!("it gave a total, but no count for each move"),
                Reply::Total(_) => return Ok(moves),
                Reply::Search => bail!("it does not know `go perft`, and searched instead"),
                Reply::Other => {}
            }
        }
    }
}

/// What a line of output means.
#[derive(Debug, PartialEq)]
enum Reply<'a> {
    /// `e2e4: 20`, `e2e4 20` or `13. e4 = 20`.
    Move(&'a str, u128),
    /// `Nodes searched: 400`, `Total: 400` or `400`.
    Total(u128),
    Search,
    Other,
}

impl Reply<'_> {
    fn of(line: &str) -> Reply<'_> {
        let words =
            line.split([' ', '\t', ':', '\r', '\n']).filter(|word| !matches!(*word, "" | "=" | "-" | "->"));
        let words: Vec<&str> = words.collect();
        let number = |word: &str| word.replace([',', '_'], "").parse().ok();
        let is_total =
            |word: &str| ["nodes", "total", "perft"].iter().any(|name| word.to_lowercase().starts_with(name));
        match words[..] {
            ["bestmove", ..] => Reply::Search,
            ["info", ..] if words.contains(&"pv") => Reply::Search,
            [mv, nodes] | [_, mv, nodes] if looks_like_move(mv) && words[0] != "id" => {
                number(nodes).map_or(Reply::Other, |nodes| Reply::Move(mv, nodes))
            }
            [nodes] => number(nodes).map_or(Reply::Other, Reply::Total),
            [first, ..] if is_total(first) => {
                words.into_iter().find_map(number).map_or(Reply::Other, Reply::Total)
            }
            _ => Reply::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Reply;

    #[test]
    fn reads_the_usual_ways_to_print_a_divide() {
        for (line, reply) in [
            ("e2e4: 20\r\n", Reply::Move("e2e4", 20)),
            ("a7a8q 1,024", Reply::Move("a7a8q", 1024)),
            (" 3. Nf3 = 440", Reply::Move("Nf3", 440)),
            ("O-O - 7", Reply::Move("O-O", 7)),
            ("Nodes searched: 400", Reply::Total(400)),
            ("Total: 400 in 3 ms", Reply::Total(400)),
            ("400", Reply::Total(400)),
            ("info depth 1 score cp 20 pv e2e4", Reply::Search),
            ("option name Hash type spin default 16", Reply::Other),
            ("Stockfish 15", Reply::Other),
        ] {
            assert_eq!(Reply::of(line), reply, "{line}");
        }
    }
}
