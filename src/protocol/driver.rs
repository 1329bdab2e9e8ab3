//! The engine as both protocols use it: with the user's limits, a clock, and pondering.

use std::num::NonZeroUsize;
use std::time::Duration;

use antumbra_core::board::Position;
use antumbra_core::engine::{Analysis, Choice, Engine, EngineError, Level, Options, Query, Stop};

/// More than the library's, since either side of a pipe may wake late.
const MOVE_OVERHEAD: Duration = Duration::from_millis(160);

/// The most memory that the second engine may take, in MiB.
const REPEATABLE_HASH_MB: usize = 64;

/// An engine, with the limits that its user chose.
pub(crate) struct EngineDriver {
    pub(super) engine: Engine,
    pub(super) limits: Query,
    options: Options,
    /// A second engine, whose searches leave no trace in the first.
    repeatable: Option<Engine>,
    ponders: bool,
    /// The position that the opponent is thinking about, and how to search it.
    pondering: Option<(Position, Query)>,
}

impl EngineDriver {
    /// With `ponders`, it goes on thinking after each move, until the next command.
    pub(crate) fn new(
        options: Options,
        limits: Query,
        ponders: bool,
    ) -> Result<EngineDriver, EngineError> {
        let engine = Engine::new(&options)?;
        let limits = Query { move_overhead: MOVE_OVERHEAD, ..limits };
        Ok(EngineDriver { engine, limits, options, repeatable: None, ponders, pondering: None })
    }

    pub(super) fn choose(
        &mut self,
        position: Position,
        query: &Query,
        stop: &Stop,
        progress: impl FnMut(&Analysis),
    ) -> Choice {
        let choice = self.engine.choose_varied(position, query, stop, progress);
        log::info!("chose {} in {:.3?}, after {} nodes", choice.mv, choice.elapsed, choice.nodes);
        let level = match query.level {
            None if query.has_limit() => Some(Level::EXACT),
            None => Some(Level::Eclipse),
            // The weak levels are meant to be weak.
            level => level.filter(|level| !level.is_casual()),
        };
        let next = position.play(choice.mv).ok().filter(|_| self.ponders);
        self.pondering = next.zip(level.map(Query::at));
        choice
    }

    /// The move of a new engine with one thread and a fixed seed. Later moves are not affected.
    pub(super) fn choose_repeatably(
        &mut self,
        position: Position,
        query: &Query,
        stop: &Stop,
    ) -> Result<Choice, EngineError> {
        let engine = match &mut self.repeatable {
            Some(engine) => engine,
            none => none.insert(Engine::new(&Options {
                threads: NonZeroUsize::MIN,
                hash_mb: self.options.hash_mb.min(REPEATABLE_HASH_MB),
                ..self.options.clone()
            })?),
        };
        engine.forget();
        engine.reseed(0);
        Ok(engine.choose(position, query, stop, |_| {}))
    }

    /// Fills the table for the coming move, if there is thinking left to do.
    pub(super) fn ponder(&mut self, stop: &Stop) {
        let Some((position, query)) = self.pondering.filter(|_| !stop.is_raised()) else { return };
        log::info!("pondering on {position}");
        let found = self.engine.analyze(position, &query, stop, |_| {});
        log::info!("pondered to depth {} in {:.3?}", found.depth, found.elapsed);
        if !stop.is_raised() {
            self.cancel_ponder();
        }
    }

    /// Gives up pondering until the next move.
    pub(super) fn cancel_ponder(&mut self) {
        self.pondering = None;
    }

    /// Gives up pondering, unless it is about this position.
    pub(super) fn cancel_ponder_unless_at(&mut self, position: Position) {
        self.pondering.take_if(|(pondered, _)| *pondered != position);
    }
}
