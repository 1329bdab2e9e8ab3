//! Matches between engines: their processes, the referee and the statistics.

mod builtin;
mod config;
mod cpu;
mod diagnostics;
mod duel;
mod encode;
mod error;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod gtp;
mod json;
mod match_file;
mod metadata;
mod nboard;
mod openings;
mod plan;
mod player;
mod process;
mod referee;
mod reporter;
mod rules;
mod runner;
mod schedule;
mod scoreboard;
mod spec;
mod stats;
mod text;
mod tournament;
mod watchdog;
mod worker;

pub(crate) use config::{BuiltinConfig, EngineConfig, EngineKind};
pub(crate) use duel::gate;
pub(crate) use openings::Openings;
pub(crate) use plan::MatchPlan;
pub(crate) use rules::{Limit, Rules};
pub(crate) use schedule::Schedule;
pub(crate) use spec::EngineSpec;
pub(crate) use stats::Sprt;
pub(crate) use tournament::{MatchOutput, play_match, report_merged};
