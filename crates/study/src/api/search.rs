//! The tasks that need an engine.

use std::time::Duration;

use antumbra_core::board::Position;
use antumbra_core::engine::{Analysis, Engine, Level, Query, Stop};
use antumbra_core::game::Game;

use super::answer::{Body, ChoiceJson};
use crate::json::AnalysisJson;
use crate::review::{self, GameHeader, ReviewJson, ReviewOptions};
use crate::solve;

/// A search this short gains less from more threads than others lose by waiting for it.
const SMALL_TIME: Duration = Duration::from_millis(100);

pub enum Search {
    Move { position: Position, query: Query, seed: Option<u64>, use_book: bool },
    Analyze { position: Position, query: Query, progress: bool },
    Review { game: Box<(GameHeader, Game)>, options: ReviewOptions, progress: bool },
}

impl Search {
    /// Whether it is better run on one thread, beside others, than on every thread.
    pub fn is_small(&self) -> bool {
        match self {
            Search::Move { position, query, .. } | Search::Analyze { position, query, .. } => {
                query.move_time.is_some_and(|time| time <= SMALL_TIME)
                    || query.level.is_some_and(Level::is_casual)
                    || solve::is_small(*position, query)
            }
            Search::Review { game, options, .. } => {
                solve::is_small(game.1.start(), &options.query())
            }
        }
    }

    /// Searches afresh, so that no answer depends on an earlier request. Once `stop` is raised, it
    /// answers with what it has. `report` hears of progress, if the request asked for that.
    pub fn run(&self, engine: &mut Engine, stop: &Stop, mut report: impl FnMut(Body)) -> Body {
        engine.forget();
        match *self {
            Search::Move { position, ref query, seed, use_book } => {
                let choose =
                    |engine: &mut Engine| engine.choose_varied(position, query, stop, |_| {});
                Body::Move(ChoiceJson::new(position, engine.with_choices(seed, use_book, choose)))
            }
            Search::Analyze { position, ref query, progress } => {
                let body =
                    |found: &Analysis| Body::Analysis(AnalysisJson::new(position, found, true));
                body(&engine.analyze(position, query, stop, |found| {
                    if progress {
                        report(body(found));
                    }
                }))
            }
            Search::Review { ref game, ref options, progress } => {
                let (header, game) = &**game;
                let positions = game.turns().len() + 1;
                let review = review::analyze(engine, game, options, stop, |latest| {
                    if progress {
                        report(Body::ReviewProgress {
                            reviewed: positions - latest.ply,
                            positions,
                        });
                    }
                });
                Body::Review(Box::new(ReviewJson::new(header, &review)))
            }
        }
    }
}
