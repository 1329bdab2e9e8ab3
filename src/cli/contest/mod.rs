//! `antumbra match`.

mod engines;
mod screen;
pub(super) mod values;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use clap::error::ErrorKind;
use clap::value_parser;

use super::options::seconds;
use super::{EngineArgs, input};
use crate::arena::{
    self, Archive, ArenaError, Event, Header, Ledger, Limit, Openings, Plan, Rules, Runner,
    Schedule, Shard, Sprt, text,
};
use crate::system::interrupt::{CtrlC, Interrupted};
use antumbra_core::game::TimeControl;
use engines::EngineArg;
use screen::Screen;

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
pub(super) struct Args {
    /// Two or more engines. Results are given for the first
    #[arg(value_name = "ENGINE", required_unless_present = "merge", value_parser = engines::parse)]
    engines: Vec<EngineArg>,
    /// Games for each pairing [default: 100, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=Schedule::MOST_GAMES.into()))]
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
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u16).range(1..=1024))]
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

pub(super) fn run(args: &Args, shared: &EngineArgs) -> anyhow::Result<()> {
    if !args.merge.is_empty() {
        return merge(args);
    }
    let mut plan = plan(args, shared).unwrap_or_else(|problem| {
        clap::Error::raw(ErrorKind::ArgumentConflict, format!("{problem}\n")).exit()
    });
    plan.entrants = engines::entrants(&args.engines, shared, plan.rules.limit)?;
    let (mut openings, source) = openings(args, &plan)?;
    let mut ledger = Ledger::new(plan.schedule, plan.shard, plan.sprt);
    let mut archive = None;
    if let Some(path) = &args.out {
        let header = Header::of(&plan, &mut openings)?;
        archive = Some(Archive::open(path, &plan, header, args.resume.then_some(&mut ledger))?);
    }
    let mut screen = Screen::new(plan.names(), args.json, args.out.is_some());
    screen.tell(&text::settings(&plan, &source))?;
    while ledger.count_next().is_some() {}
    if !ledger.is_complete() {
        let runner = match Runner::new(&plan, openings, &CtrlC::catch()?.stop()) {
            Err(ArenaError::Interrupted) => return Err(Interrupted.into()),
            runner => runner?,
        };
        screen.start(ledger.standings())?;
        runner.run(&mut ledger, |event| match event {
            Event::Ended(played) => {
                Ok(archive.iter_mut().try_for_each(|out| out.append(played))?)
            }
            Event::Counted(played, standings) => screen.game(played, standings),
        })?;
    }
    archive.map(Archive::close).transpose()?;
    if screen.finish(&mut ledger)? {
        return Ok(());
    }
    let advice = if args.out.is_some() { "; add --resume to carry on" } else { "" };
    screen.warn(&format!("Interrupted{advice}"));
    Err(Interrupted.into())
}

/// The match that the options describe, or why they do not fit together.
/// All but the entrants, whose faults are bad data rather than bad usage.
fn plan(args: &Args, shared: &EngineArgs) -> Result<Plan, String> {
    if !(2..=Schedule::MOST_ENGINES).contains(&args.engines.len()) {
        return Err(format!("a match needs from 2 to {} engines", Schedule::MOST_ENGINES));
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
        (None, Some(_), None) => Schedule::MOST_GAMES,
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
    Ok(Plan {
        entrants: Vec::new(),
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
fn openings(args: &Args, plan: &Plan) -> anyhow::Result<(Openings, String)> {
    let Some(path) = &args.openings else {
        return Ok((Openings::generated(plan.seed)?, "balanced lines made from the seed".into()));
    };
    let openings = Openings::read(input::games(path)?)?;
    let count = openings.count().unwrap_or_default();
    let mut source = format!("{} from {}", count, path.display());
    if 2 * count < plan.schedule.games as usize {
        source += &format!("; they repeat after {} games a pairing", 2 * count);
    }
    Ok((openings, source))
}

fn merge(args: &Args) -> anyhow::Result<()> {
    let (names, mut ledger) = arena::merge(&args.merge, args.sprt)?;
    let mut screen = Screen::new(names, args.json, true);
    if !screen.finish(&mut ledger)? {
        let standings = ledger.standings();
        bail!(
            "the files hold only {} of the match's {} games",
            standings.games(),
            standings.planned
        );
    }
    Ok(())
}
