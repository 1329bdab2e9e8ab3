//! From the ENGINE arguments to a match's entrants.

use std::path::Path;

use clap::Parser;

use super::EngineArgs;
use crate::arena::{Entrant, External, Kind, Limit, Protocol, Setup, Spec};
use antumbra_core::book::{self, Book};
use antumbra_core::engine::{Level, Options, Query};

#[derive(Clone)]
pub(super) struct EngineArg {
    spec: Spec,
    /// The options after `self:`; none for a command.
    own: EngineArgs,
}

#[derive(Parser)]
#[command(name = "self:", no_binary_name = true, disable_help_flag = true)]
struct Own {
    #[command(flatten)]
    options: EngineArgs,
}

pub(super) fn parse(text: &str) -> Result<EngineArg, String> {
    let spec: Spec = text.parse()?;
    let words = if spec.protocol.is_none() { spec.words.as_slice() } else { &[] };
    let own = Own::try_parse_from(words).map_err(|error| {
        let message = error.to_string();
        message.lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned()
    })?;
    Ok(EngineArg { spec, own: own.options })
}

/// The entrants, each with a name of its own.
pub(super) fn entrants(
    engines: &[EngineArg],
    shared: &EngineArgs,
    limit: Limit,
) -> Result<Vec<Entrant>, book::Error> {
    let mut entrants: Vec<Entrant> = Vec::new();
    for (place, engine) in (1..).zip(engines) {
        let mut name = engine.spec.name.clone().unwrap_or_else(|| usual_name(&engine.spec));
        while entrants.iter().any(|earlier| earlier.name == name) {
            name += &format!(" #{place}");
        }
        let kind = match engine.spec.protocol {
            Some(protocol) => Kind::External(external(protocol, &engine.spec, shared)),
            None => Kind::Builtin(builtin(engine, shared, limit)?),
        };
        entrants.push(Entrant { name, kind });
    }
    Ok(entrants)
}

fn usual_name(spec: &Spec) -> String {
    let level = spec.level.map(|level| level.to_string());
    let file = |word: &str| Some(Path::new(word).file_name()?.to_string_lossy().into_owned());
    let weights = spec.weights.as_ref().map(|path| path.to_string_lossy().into_owned());
    let builtin = spec.protocol.is_none().then(|| "antumbra".to_owned());
    let words = builtin.iter().chain(&spec.words).chain(&weights).chain(&level);
    let name = words.filter_map(|word| file(word)).collect::<Vec<_>>().join(" ");
    name.chars()
        .filter(|c| !c.is_control() && !"[];".contains(*c))
        .take(40)
        .collect::<String>()
        .trim()
        .to_owned()
}

fn external(protocol: Protocol, spec: &Spec, shared: &EngineArgs) -> External {
    // Only NBoard has a depth that means the same to every engine.
    let is_depth = |level: &Level| protocol == Protocol::NBoard && !level.is_named();
    External {
        protocol,
        program: spec.words.first().cloned().unwrap_or_default(),
        arguments: spec.words.iter().skip(1).cloned().collect(),
        dir: spec.dir.clone(),
        level: spec.level.or(shared.level.filter(is_depth)),
        weights: spec.weights.clone(),
        speaks_passes: spec.speaks_passes.unwrap_or(protocol == Protocol::NBoard),
        restarts: spec.restarts,
    }
}

fn builtin(
    EngineArg { spec, own }: &EngineArg,
    shared: &EngineArgs,
    limit: Limit,
) -> Result<Setup, book::Error> {
    let mut args = own.clone();
    args.level = own.level.or(spec.level).or(shared.level);
    args.weights =
        [&own.weights, &spec.weights, &shared.weights].into_iter().find_map(Clone::clone);
    args.threads = own.threads.or(shared.threads).or(Some(1));
    args.hash = own.hash.or(shared.hash);
    args.nodes = own.nodes.or(shared.nodes);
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
    Ok(Setup { options: Options { book, ..args.options() }, query })
}
