//! SPSA tuning of the search's parameters.
//!
//! For each pair of games, every parameter is raised by a step for one side and lowered for the other, at random, and
//! then moves towards the winner's value. Time is counted in nodes, so a busy machine changes nothing.
//!
//! The log has the line `dyad-spsa 1` with the parameters' names, and then a line for each pair: the raised side's
//! wins minus its losses, and a sign for each parameter. The values are found by replaying it.

use crate::note;
use anyhow::{Context, ensure};
use dyad::contest::openings::datagen_opening;
use dyad::contest::{ScoreHistory, Z_95};
use dyad::pgn::EpdReader;
use logic::engine::Engine;
use logic::game::Game;
use logic::models::Color;
use logic::search::params::{self, Parameter};
use logic::search::{Clock, Limits};
use logic::settings::Setting;
use logic::variants::{Position, Variant};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

const CLOCK: Clock =
    Clock { remaining: Duration::from_secs(5), increment: Duration::from_millis(50), moves_to_go: None };
/// Adjudication: a lead in centipawns, and the plies for which both sides must see it.
const WIN: (u32, usize) = (400, 6);
const DRAW: (u32, usize) = (6, 12);
const DRAW_FROM_PLY: usize = 70;
/// The slope of Elo near equality, by the mean of wins minus losses in a pair of games.
const ELO_PER_LEAD: f64 = 400.0 / std::f64::consts::LN_10;

/// Tune the search's parameters by SPSA, and print their values and gradients. Run it again to resume, or several
/// times at once to use more cores
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lab tune chess.spsa --pairs 10000 --skip drop_,vote_")]
pub struct Args {
    /// The log of the games' results
    log: PathBuf,
    /// Stop when the log has this many pairs of games. The learning rate falls to zero there
    #[arg(long)]
    pairs: u32,
    /// chess, chess960, 3check or crazyhouse
    #[arg(long, default_value_t)]
    variant: Variant,
    /// An EPD file of openings [default: random ones]
    #[arg(long)]
    openings: Option<PathBuf>,
    /// The nodes that count as one second of the 5+0.05 clock
    #[arg(long, default_value = "200000")]
    nps: NonZeroU64,
    /// Tune only the parameters whose names start with one of these
    #[arg(long, value_delimiter = ',', default_value = "")]
    only: Vec<String>,
    /// Skip those whose names start with one of these
    #[arg(long, value_delimiter = ',')]
    skip: Vec<String>,
    /// The perturbation, as a share of each parameter's range
    #[arg(long, default_value_t = 0.125)]
    step: f64,
    /// The initial learning rate, in steps per game won. At 0 the values stay, and only the gradients are measured
    #[arg(long, default_value_t = 0.006)]
    rate: f64,
}

struct Tuned {
    parameter: &'static Parameter,
    value: f64,
    step: f64,
    /// The wins minus the losses of the side that had it raised.
    lead: f64,
}

impl Tuned {
    fn moved(&self, steps: f64) -> f64 {
        let range = &self.parameter.range;
        (self.value + steps * self.step).clamp(f64::from(*range.start()), f64::from(*range.end()))
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let is_in = |prefixes: &[String], name: &str| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let chosen =
        params::all().iter().filter(|all| is_in(&args.only, all.name) && !is_in(&args.skip, all.name));
    let start = |parameter: &'static Parameter| {
        let step = (args.step * f64::from(parameter.range.end() - parameter.range.start())).max(0.5);
        Tuned { parameter, value: parameter.default.into(), step, lead: 0.0 }
    };
    let mut tuned: Vec<Tuned> = chosen.map(start).collect();
    let header =
        tuned.iter().fold("dyad-spsa 1".to_string(), |line, tuned| line + " " + tuned.parameter.name);

    let name = args.log.display();
    let mut log = File::options()
        .create(true)
        .append(true)
        .open(&args.log)
        .with_context(|| format!("cannot write {name}"))?;
    if log.metadata()?.len() == 0 {
        writeln!(log, "{header}")?;
    }
    let mut lines = BufReader::new(File::open(&args.log)?).lines();
    ensure!(
        lines.next().transpose()? == Some(header),
        "{name} is not the log of a run with these parameters"
    );

    let openings = read_openings(args)?;
    let (mut engines, mut rng, mut pairs) = ([Engine::new(), Engine::new()], fastrand::Rng::new(), 0);
    engines.iter_mut().try_for_each(|engine| engine.set(Setting::HashMegabytes(2)))?;
    let mut squared_leads = 0.0;
    loop {
        for line in lines.by_ref() {
            let (line, rate) = (line?, args.rate * (1.0 - f64::from(pairs) / f64::from(args.pairs)).max(0.0));
            let parsed =
                line.split_once(' ').and_then(|(lead, signs)| Some((lead.parse::<f64>().ok()?, signs)));
            let (lead, signs) = parsed.with_context(|| format!("{name} is corrupt at line {}", pairs + 2))?;
            for (tuned, sign) in tuned.iter_mut().zip(signs.chars()) {
                let raised_lead = if sign == '+' { lead } else { -lead };
                tuned.value = tuned.moved(rate * raised_lead);
                tuned.lead += raised_lead;
            }
            squared_leads += lead * lead;
            pairs += 1;
        }
        if pairs >= args.pairs {
            break;
        }
        let signs: String = tuned.iter().map(|_| if rng.bool() { '+' } else { '-' }).collect();
        // Stochastic rounding lets a small integer, such as a depth, move by less than one.
        let values = ['+', '-'].map(|raised| {
            let value = |(tuned, sign): (&Tuned, char)| {
                (
                    tuned.parameter,
                    (tuned.moved(if sign == raised { 1.0 } else { -1.0 }) + rng.f64()).floor() as i32,
                )
            };
            tuned.iter().zip(signs.chars()).map(value).collect::<Vec<_>>()
        });
        let listed = rng.choice(&openings).cloned();
        let opening =
            listed.unwrap_or_else(|| datagen_opening(&mut engines[0], &[Game::new(args.variant)], &mut rng));
        let lead: i32 =
            Color::ALL.iter().map(|&side| play(&mut engines, &values, opening.clone(), side, args.nps)).sum();
        log.write_all(format!("{lead} {signs}\n").as_bytes())?;
    }
    let elo = |lead: f64| ELO_PER_LEAD * lead / f64::from(pairs.max(1));
    let error = elo(Z_95 * squared_leads.sqrt());
    note(format!(
        "{name} has {pairs} pairs. Each gradient, a step up against a step down, is +/- {error:.0} Elo"
    ));
    tuned.iter().try_for_each(|Tuned { parameter, value, lead, .. }| {
        Ok(writeln!(std::io::stdout(), "{} = {value:.1} ({:+.0} Elo)", parameter.name, elo(*lead))?)
    })
}

fn read_openings(args: &Args) -> anyhow::Result<Vec<Game>> {
    let Some(path) = &args.openings else { return Ok(Vec::new()) };
    let games = EpdReader::new(dyad::files::open(path)?, args.variant)
        .map(|epd| Ok(Game::from_position(epd?.position)));
    games.collect::<anyhow::Result<_>>().with_context(|| path.display().to_string())
}

/// Returns 1 if the first engine, which plays `first_side`, wins, and -1 if it loses.
fn play(
    engines: &mut [Engine; 2],
    values: &[Vec<(&Parameter, i32)>; 2],
    mut game: Game,
    first_side: Color,
    nps: NonZeroU64,
) -> i32 {
    engines.iter_mut().for_each(Engine::new_game);
    let (mut clocks, mut scores) = ([CLOCK; 2], ScoreHistory::default());
    let winner = loop {
        let side = game.position().side_to_move();
        let (index, leader) = (usize::from(side != first_side), scores.leader(WIN.0, WIN.1));
        if let Some(outcome) = game.position().outcome() {
            break outcome.winner;
        }
        // In the variants, a large lead is often lost again.
        if game.position().as_chess().is_some() && leader.is_some()
            || scores.plies() >= DRAW_FROM_PLY && scores.is_drawish(DRAW.0, DRAW.1)
        {
            break leader;
        }
        values[index].iter().for_each(|(parameter, value)| _ = parameter.set(*value));
        let mut limits = Limits::default();
        (limits.clock, limits.nodes_per_second) = (Some(clocks[index]), Some(nps));
        let report = engines[index].search(&game, &limits, &mut ());
        let spent = Duration::from_secs_f64(report.nodes as f64 / nps.get() as f64);
        clocks[index].remaining = clocks[index].remaining.saturating_sub(spent) + CLOCK.increment;
        scores.push(side, report.score().map(|score| score.0));
        if report.best_move().is_none_or(|mv| game.play_on(mv).is_err()) {
            break None;
        }
    };
    winner.map_or(0, |winner| if winner == first_side { 1 } else { -1 })
}
