//! Replays a failure in new processes, to find a short session that shows it and to measure how often it does.

use super::candidate::{Candidate, DEFAULT_TIMEOUT};
use super::diagnosis::{diagnose, refused_move};
use super::exam::{Conversation, LEGAL_MOVE};
use super::incident::{Incident, Symptom, is_legal_in};
use super::syllabus::Task;
use crate::remote::{EngineError, legal_move};
use crate::session::{self, Problem, Script, VERSION};
use logic::game::Game;
use logic::variants::Position;
use std::time::{Duration, Instant, SystemTime};

/// A failure that shows in this many runs is taken to be certain, or its rate to be known well enough.
const ENOUGH_FAILURES: u32 = 10;
const MAX_RUNS: u32 = 100;
/// A slow engine gets fewer runs, but never fewer than `MIN_RUNS`.
const TIME_FOR_RUNS: Duration = Duration::from_secs(6);
const MIN_RUNS: u32 = 3;
/// The effort that goes into cutting moves out of a game.
const MAX_CUTS: usize = 40;
const TIME_FOR_CUTS: Duration = Duration::from_secs(20);
/// `! repeat` makes a session ask a correct engine for at most this many moves.
const MAX_REPEATED_MOVES: usize = 200;

/// What an engine has to go through to show a bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The position, set up in force mode.
    Position,
    /// The last trial as it went.
    Trial,
    /// The trial before it as well: `new` leaves something behind.
    EarlierGame,
    /// Nothing short does it.
    Unknown,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rate {
    pub failures: u32,
    pub runs: u32,
}

pub struct Evidence {
    pub trigger: Trigger,
    pub rate: Rate,
    steps: Vec<String>,
}

impl Rate {
    pub fn is_certain(self) -> bool {
        self.failures == self.runs
    }
}

struct Replayer<'a> {
    candidate: &'a Candidate,
    incident: &'a mut Incident,
    /// Whether a replay counts however it fails.
    takes_any_failure: bool,
}

/// If the session ends up with a shorter game, that becomes the incident's.
pub fn gather(candidate: &Candidate, incident: &mut Incident) -> Result<Evidence, EngineError> {
    let trials = incident.conversation.trials.clone();
    let last = |count: usize| trials[trials.len().saturating_sub(count)..].concat();
    let mut replayer = Replayer { candidate, incident, takes_any_failure: false };
    let mut options = vec![(Trigger::Trial, last(1))];
    if let Some(steps) = replayer.position_steps() {
        options.retain(|(_, played)| *played != steps);
        options.insert(0, (Trigger::Position, steps));
    }
    options.extend((trials.len() > 1).then(|| (Trigger::EarlierGame, last(2))));
    options.extend((trials.len() > 2).then(|| (Trigger::Unknown, last(trials.len()))));
    let mut best: Option<Evidence> = None;
    for (trigger, steps) in options {
        // A board that a command has left wrong brings a crash in one run, and silence or a bad move in the next.
        replayer.takes_any_failure =
            trigger != Trigger::Position && matches!(replayer.incident.check.task, Task::Dialogue(_));
        let rate = replayer.measure(&steps, replayer.incident.explanation.is_none())?;
        let is_better = |best: &Evidence| rate.failures * best.rate.runs >= best.rate.failures * rate.runs;
        if best.as_ref().is_none_or(is_better) {
            best = Some(Evidence { trigger, rate, steps });
        }
        if rate.is_certain() || rate.failures > 1 {
            break;
        }
    }
    replayer.takes_any_failure = false;
    let mut evidence = best.expect("the trial itself is an option");
    if evidence.rate.is_certain() {
        replayer.shorten(&mut evidence)?;
    } else if evidence.rate.failures == 0 || evidence.trigger == Trigger::EarlierGame {
        evidence.trigger = Trigger::Unknown;
    }
    Ok(evidence)
}

/// Many engines call `srand(time(NULL))`, and so make the same choices in all runs of one second.
pub fn wait_for_next_second() {
    let fraction = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_millis());
    std::thread::sleep(Duration::from_millis((1010 - fraction).into()));
}

impl Replayer<'_> {
    /// The steps that go straight to the position, since an engine need not play the same game twice.
    fn position_steps(&self) -> Option<Vec<String>> {
        let Incident { check, problem, game, symptom, .. } = &*self.incident;
        let is_in_game = check.stage > 1 && matches!(check.task, Task::Games(_) | Task::Traps(_));
        match (problem, symptom) {
            _ if self.incident.explanation.is_some() => None,
            (Problem::Engine(EngineError::Refusal(line)), _) => {
                let (mut game, mv) = refused_move(game, line)?;
                game.play_on(mv).ok().and_then(|()| self.ask(&game))
            }
            (_, Symptom::IllegalMove) => self.ask(game),
            // Whether a pawn mover may resign depends on the moves that it chose itself.
            (_, Symptom::Crash | Symptom::Silence | Symptom::Resignation) if is_in_game => self.ask(game),
            _ => None,
        }
    }

    fn ask(&self, game: &Game) -> Option<Vec<String>> {
        let (clock, may_resign) = (self.incident.clock, self.incident.check.stage == 1);
        let answer = format!("< {LEGAL_MOVE}{}", if may_resign { "|resign" } else { "" });
        game.position()
            .outcome()
            .is_none()
            .then(|| [clock.set_up(game), clock.before("go"), vec![answer]].concat())
    }

    /// With `varies_seed`, the runs fall into several seconds of the clock.
    fn measure(&self, steps: &[String], varies_seed: bool) -> Result<Rate, EngineError> {
        let (mut rate, started, mut waited_at) = (Rate::default(), Instant::now(), None);
        // Each silence costs the whole time limit.
        let is_silence = self.incident.symptom == Symptom::Silence;
        while rate.runs < MAX_RUNS
            && rate.failures < if is_silence { 1 } else { ENOUGH_FAILURES }
            && (rate.runs < MIN_RUNS || started.elapsed() < TIME_FOR_RUNS)
        {
            if varies_seed
                && !is_silence
                && rate.failures % (ENOUGH_FAILURES / 2) == 0
                && waited_at.replace(rate.failures) != Some(rate.failures)
            {
                wait_for_next_second();
            }
            rate.failures += u32::from(self.replay(steps)?.is_some());
            rate.runs += 1;
        }
        Ok(rate)
    }

    /// Runs the very text that the student gets, and returns its failure if that is like the incident.
    fn replay(&self, steps: &[String]) -> Result<Option<(Problem, Game)>, EngineError> {
        let incident = &*self.incident;
        let text = text(self.candidate, &incident.conversation, "replay", 1, steps);
        let sessions = session::parse(text.as_bytes(), "replay").expect("the grader writes valid sessions");
        let failure = self.candidate.engine.run(&sessions[0])?.failure;
        let failure = failure.map(|failure| (failure.problem, failure.game.unwrap_or(incident.game.clone())));
        Ok(failure.filter(|(problem, game)| {
            let has_same_cause = || diagnose(problem, game).check == incident.diagnosis().check;
            self.takes_any_failure
                || incident.explanation.is_some()
                || Symptom::of(problem) == incident.symptom
                    && (incident.symptom != Symptom::IllegalMove || has_same_cause())
        }))
    }

    /// Leaves out the moves and settings that a certain failure does not need.
    fn shorten(&mut self, evidence: &mut Evidence) -> Result<(), EngineError> {
        let started = Instant::now();
        let mut games =
            if evidence.trigger == Trigger::Position { shorter_games(self.incident) } else { Vec::new() };
        for _ in (0..MAX_CUTS).take_while(|_| started.elapsed() < TIME_FOR_CUTS) {
            let Some(steps) = games.pop().and_then(|game| self.ask(&game)) else { break };
            if self.adopt(evidence, steps)? {
                games = shorter_games(self.incident);
            }
        }
        // Without a clock, a correct engine takes longer to pass, so only a crash loses it.
        if self.incident.symptom == Symptom::Crash {
            let settings = ["> random", "> level", "> post", "> hard", "> easy", "> time", "> otim"];
            let mut steps = evidence.steps.clone();
            steps.retain(|step| !settings.iter().any(|setting| step.starts_with(setting)));
            self.adopt(evidence, steps)?;
        }
        Ok(())
    }

    /// Takes other steps for the evidence, if they fail just as surely.
    fn adopt(&mut self, evidence: &mut Evidence, steps: Vec<String>) -> Result<bool, EngineError> {
        let Some(failure) = self.replay(&steps)? else { return Ok(false) };
        let rate = self.measure(&steps, false)?;
        if rate.is_certain() {
            (self.incident.problem, self.incident.game) = failure;
            (evidence.steps, evidence.rate) = (steps, rate);
        }
        Ok(rate.is_certain())
    }
}

impl Evidence {
    /// The session file, without comments.
    pub fn session(&self, candidate: &Candidate, incident: &Incident, title: &str) -> String {
        let Rate { failures, runs } = self.rate;
        let moves = self.steps.iter().filter(|step| step.starts_with('<')).count();
        let wanted = match (self.rate.is_certain(), incident.symptom) {
            // A random mover can fail every run so far, and still play a legal move now and then.
            (true, Symptom::IllegalMove) => 4,
            (true, _) => 1,
            // With seven failures to be expected, none comes once in a thousand times.
            (false, _) => (7 * runs).div_ceil(failures.max(1)) as usize,
        };
        let repeat = wanted.min(MAX_REPEATED_MOVES / moves.max(1));
        text(candidate, &incident.conversation, title, repeat, &self.steps)
    }

    /// The commands of the session, as it spells them.
    pub fn commands(&self) -> Vec<String> {
        let sent = self.steps.iter().filter_map(|step| step.strip_prefix("> "));
        let greeting = ["xboard", "protover 2"]
            .into_iter()
            .filter(|_| self.steps.first().is_none_or(|step| step != "> xboard"));
        greeting.chain(sent).map(String::from).collect()
    }
}

fn text(
    candidate: &Candidate,
    conversation: &Conversation,
    title: &str,
    repeat: usize,
    steps: &[String],
) -> String {
    let mut script = Script(vec![format!("! version {VERSION}"), "! as xboard".to_string()]);
    let timeout = candidate.timeout().as_secs_f32().to_string();
    script.0.extend((timeout != DEFAULT_TIMEOUT).then(|| format!("! timeout {timeout}")));
    script.0.extend(conversation.settings.iter().cloned());
    script.push(&format!("{} {title}", if conversation.skips_handshake { "==" } else { "=" }));
    script.0.extend((repeat > 1).then(|| format!("! repeat {repeat}")));
    steps.iter().for_each(|step| script.push(step));
    // An engine that fails in the handshake has no steps, and the session has to wait for it to show.
    if steps.is_empty() {
        ["> e2e4".to_string(), format!("< {LEGAL_MOVE}")].iter().for_each(|step| script.push(step));
    }
    script.text()
}

/// The games that lack a run of moves, or one move of each side, and in which the engine's illegal move
/// breaks the same rule. The shortest come last.
fn shorter_games(incident: &Incident) -> Vec<Game> {
    let Problem::Engine(EngineError::IllegalMove { text, .. }) = &incident.problem else { return Vec::new() };
    let (game, better_variant, cause) = (&incident.game, incident.better_variant(), incident.diagnosis());
    let moves = game.moves();
    let without = |is_cut: &dyn Fn(usize) -> bool| {
        // Each side keeps its other moves in their order.
        let kept =
            |parity| (parity..moves.len()).step_by(2).filter(|&ply| !is_cut(ply)).map(|ply| moves[ply]);
        let (mut sides, mut shorter) = ([kept(0), kept(1)], Game::from_position(game.start().clone()));
        while let Some(mv) = sides[shorter.moves().len() % 2].next() {
            shorter.play(mv).ok()?;
        }
        let is_alike = diagnose(&legal_move(shorter.position(), text).err()?.into(), &shorter) == cause;
        // A drop is illegal anywhere in chess, but the engine plays it only with the piece in hand.
        let is_as_tempting = better_variant.is_none_or(|variant| is_legal_in(variant, &shorter, text));
        // Any move is illegal once its piece is gone, which would show nothing.
        let is_meaningful = cause.check.is_some() || better_variant.is_some();
        (is_alike && is_as_tempting && is_meaningful && shorter.position().outcome().is_none())
            .then_some(shorter)
    };
    let pairs =
        (0..moves.len()).flat_map(|first| (first + 1..moves.len()).step_by(2).map(move |last| (first, last)));
    let runs = pairs.clone().filter(|(first, last)| last - first > 1);
    let mut games: Vec<Game> =
        runs.filter_map(|(first, last)| without(&|ply| (first..=last).contains(&ply))).collect();
    games.extend(pairs.filter_map(|(first, last)| without(&|ply| ply == first || ply == last)));
    games.sort_by_key(|game| std::cmp::Reverse(game.moves().len()));
    games
}
