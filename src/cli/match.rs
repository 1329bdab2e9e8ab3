//! `antumbra match`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;

use super::options::{EngineArgs, UsageError, seconds};
use super::values::{self, whole_number};
use crate::arena::{
    self, BuiltinConfig, EngineConfig, EngineKind, EngineSpec, Limit, MatchOutput, MatchPlan,
    Openings, Rules, Schedule, Sprt,
};
use crate::input;
use antumbra_core::book::{self, Book};
use antumbra_core::engine::{Level, Options, Query};
use antumbra_core::game::TimeControl;
use antumbra_core::shard::Shard;

const EXAMPLES: &str = "\
An ENGINE is gtp:COMMAND, nboard:COMMAND or self:OPTIONS. Settings go before the colon:
name=TEXT, dir=PATH, depth=N or level=LEVEL, weights=FILE, passes=spoken|omitted, restart=yes.

--seed (1 by default) and --move-time belong to the match. The other engine options are defaults
for self: engines, which have one thread unless told otherwise.

Examples:
  antumbra match 'self:--level 4' 'gtp:gtp-rhino -l 2'
  antumbra match self: 'nboard,depth=12,dir=ntest:./ntest x' --clock 60+1 --out games.ggf
  antumbra match 'self:--weights new.net' self: --level 6 --sprt 0,10 --concurrency 4";

/// Play engines against each other, and measure the difference
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, next_help_heading = None)]
pub(super) struct MatchArgs {
    /// Two or more engines. Results are given for the first
    #[arg(value_name = "ENGINE", required_unless_present = "merge", value_parser = parse_engine)]
    engines: Vec<EngineOperand>,
    /// Games for each pairing [default: 100, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = whole_number::<u32>(1..=Schedule::MAX_GAMES))]
    games: Option<u32>,
    /// Transcripts or OBF lines, each played twice [default: balanced lines made from the seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Each side's time for a game, and what a move adds to it
    #[arg(long, value_name = "SECONDS+INCREMENT", value_parser = values::clock)]
    clock: Option<TimeControl>,
    /// The overrun to forgive: once a game on a clock, or each move on --move-time [default: 0.1]
    #[arg(long, value_name = "SECONDS", value_parser = values::margin)]
    margin: Option<Duration>,
    /// The longest wait for an answer that no clock limits [default: 60, or 10 under a time limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Games to play side by side
    #[arg(long, value_name = "N", default_value = "1", value_parser = whole_number::<u16>(1..=1024))]
    concurrency: u16,
    /// Play the first engine against each other one, instead of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Stop once the first engine is shown to lead by ELO1 rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = values::sprt)]
    sprt: Option<Sprt>,
    /// Append each game to this GGF file as it ends, and forfeits' logs to FILE.log
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Carry on from the games in --out
    #[arg(long, requires = "out")]
    resume: bool,
    /// Play only share I of N, counted from 1
    #[arg(long, value_name = "I/N", value_parser = values::shard)]
    shard: Option<Shard>,
    /// Play nothing: sum up the games in these --out files
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = [
        "engines", "games", "openings", "clock", "margin", "timeout", "concurrency", "gauntlet",
        "out", "resume", "shard",
    ])]
    merge: Vec<PathBuf>,
    /// Print a JSON line for each game, and then one for the summary
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &MatchArgs, shared: &EngineArgs) -> anyhow::Result<()> {
    if !args.merge.is_empty() {
        return arena::report_merged(&args.merge, args.sprt, args.json);
    }
    let mut plan = plan(args, shared).map_err(UsageError)?;
    plan.engines = engine_configs(&args.engines, shared, plan.rules.limit)?;
    let (openings, source) = openings(args, &plan, shared)?;
    let output = MatchOutput { file: args.out.as_deref(), resume: args.resume, json: args.json };
    arena::play_match(&plan, openings, &source, &output)
}

/// The match that the options describe, or why they do not fit together.
/// All but the engines, whose faults are bad data rather than bad usage.
fn plan(args: &MatchArgs, shared: &EngineArgs) -> Result<MatchPlan, String> {
    if !(2..=Schedule::MAX_ENGINES).contains(&args.engines.len()) {
        return Err(format!("a match needs from 2 to {} engines", Schedule::MAX_ENGINES));
    }
    if args.sprt.is_some() && args.engines.len() > 2 {
        return Err("--sprt compares two engines, and no more".to_owned());
    }
    if args.out.as_ref().is_some_and(|path| path == "-") {
        return Err("--out needs the name of a file, such as games.ggf".to_owned());
    }
    let games = match (args.games, args.sprt, args.shard) {
        (Some(games), ..) => games,
        (None, None, _) => 100,
        (None, Some(_), None) => Schedule::MAX_GAMES,
        _ => return Err("a shard cannot stop at a decision, so --sprt needs --games".to_owned()),
    };
    let limit = match (args.clock, shared.move_time) {
        (None, None) => Limit::Level,
        (None, Some(time)) => Limit::MoveTime(time),
        (Some(control), None) => Limit::Clock(control),
        _ => return Err("--clock cannot be used with --move-time".to_owned()),
    };
    let usual = Rules::new(limit);
    let (margin, timeout) =
        (args.margin.unwrap_or(usual.margin), args.timeout.unwrap_or(usual.timeout));
    Ok(MatchPlan {
        engines: Vec::new(),
        schedule: Schedule { engines: args.engines.len(), gauntlet: args.gauntlet, games },
        rules: Rules { limit, margin, timeout },
        // A fixed default lets shards and resumed runs agree unasked.
        seed: shared.seed.unwrap_or(1),
        sprt: args.sprt,
        shard: args.shard.unwrap_or(Shard::WHOLE),
        concurrency: NonZeroUsize::new(args.concurrency.into()).unwrap_or(NonZeroUsize::MIN),
    })
}

/// The openings, and where they come from in words.
fn openings(
    args: &MatchArgs,
    plan: &MatchPlan,
    engine: &EngineArgs,
) -> anyhow::Result<(Openings, String)> {
    let Some(path) = &args.openings else {
        return Ok((Openings::generated(plan.seed)?, "balanced lines made from the seed".into()));
    };
    let openings = Openings::read(input::games(path, engine.encoding)?)?;
    let source = openings.describe(path, plan.schedule.games);
    Ok((openings, source))
}

/// One ENGINE of the command line.
#[derive(Clone)]
struct EngineOperand {
    spec: EngineSpec,
    /// The options after `self:`; none for a command.
    own: EngineArgs,
}

#[derive(Parser)]
#[command(name = "self:", no_binary_name = true, disable_help_flag = true)]
struct SelfOptions {
    #[command(flatten)]
    options: EngineArgs,
}

fn parse_engine(text: &str) -> Result<EngineOperand, String> {
    let spec: EngineSpec = text.parse()?;
    let words = if spec.protocol.is_none() { spec.words.as_slice() } else { &[] };
    let own = SelfOptions::try_parse_from(words).map_err(|error| {
        let message = error.to_string();
        message.lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned()
    })?;
    Ok(EngineOperand { spec, own: own.options })
}

/// The engines, each with a name of its own.
fn engine_configs(
    engines: &[EngineOperand],
    shared: &EngineArgs,
    limit: Limit,
) -> Result<Vec<EngineConfig>, book::Error> {
    let mut configs: Vec<EngineConfig> = Vec::new();
    for (place, engine) in (1..).zip(engines) {
        let mut name = engine.spec.name.clone().unwrap_or_else(|| engine.spec.default_name());
        while configs.iter().any(|earlier| earlier.name == name) {
            name += &format!(" #{place}");
        }
        let kind = match engine.spec.protocol {
            Some(protocol) => EngineKind::External(engine.spec.external(protocol, shared.level)),
            None => EngineKind::Builtin(Box::new(builtin(engine, shared, limit)?)),
        };
        configs.push(EngineConfig { name, kind });
    }
    Ok(configs)
}

fn builtin(
    EngineOperand { spec, own }: &EngineOperand,
    shared: &EngineArgs,
    limit: Limit,
) -> Result<BuiltinConfig, book::Error> {
    let mut args = own.clone();
    args.level = own.level.or(spec.level).or(shared.level);
    args.weights =
        [&own.weights, &spec.weights, &shared.weights].into_iter().find_map(Clone::clone);
    args.threads = own.threads.or(shared.threads).or(Some(1));
    args.hash = own.hash.or(shared.hash);
    args.nodes = own.nodes.or(shared.nodes);
    args.param = [&shared.param[..], &own.param].concat();
    args.simd = own.simd.or(shared.simd);
    args.book_spread = own.book_spread.or(shared.book_spread);
    let is_limited = args.query().has_limit() || limit != Limit::Level;
    let query = if is_limited { args.query() } else { Query::at(Level::Eclipse) };
    // The user's own book is left out, so that a match is the same on every machine.
    let chooser = if own.no_book || own.book.is_some() { own } else { shared };
    let book = match &chooser.book {
        _ if chooser.no_book => Book::default(),
        Some(path) => Book::open(path)?,
        None if query.level.is_none_or(Level::uses_built_in_book) => Book::built_in(),
        None => Book::default(),
    };
    Ok(BuiltinConfig { options: Options { book, ..args.options() }, query })
}
