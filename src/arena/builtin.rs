//! Antumbra's own engine, playing inside the referee's process.

use std::sync::Arc;
use std::time::Duration;

use super::cpu;
use super::player::{Evidence, Failure, Player, Steward, deadline};
use super::rules::Allowance;
use antumbra_core::board::{Move, Position};
use antumbra_core::engine::{Engine, EngineError, Options, Query};
use antumbra_core::game::Game;

/// How the built-in engine is made, and how it searches.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) options: Options,
    pub(crate) query: Query,
}

pub(super) struct Builtin {
    engine: Engine,
    setup: Setup,
    /// The set-up's query, with the time for the next move.
    query: Query,
    steward: Arc<Steward>,
    cpu: Option<Duration>,
}

impl Builtin {
    pub(super) fn new(setup: &Setup, steward: Arc<Steward>) -> Result<Builtin, EngineError> {
        let (engine, cpu) = (Engine::new(&setup.options)?, Some(Duration::ZERO));
        Ok(Builtin { engine, setup: setup.clone(), query: setup.query, steward, cpu })
    }

    fn charged<T>(&mut self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let clock = |engine: &Engine| Some(cpu::of_this_thread()? + engine.helper_cpu());
        let before = clock(&self.engine);
        let result = work(&mut self.engine);
        let used = clock(&self.engine).zip(before).map(|(now, before)| now.saturating_sub(before));
        self.cpu = self.cpu.zip(used).map(|(cpu, used)| cpu + used);
        result
    }
}

impl Player for Builtin {
    fn begin(&mut self, _: &Game, seed: u64) -> Result<(), Failure> {
        self.charged(Engine::forget);
        self.engine.reseed(seed ^ self.setup.options.seed.unwrap_or(0));
        Ok(())
    }

    fn prepare(
        &mut self,
        _: &Game,
        _: &[Option<Duration>],
        allowance: Allowance,
    ) -> Result<(), Failure> {
        let own = self.setup.query;
        self.query = match allowance {
            Allowance::Unlimited => own,
            Allowance::MoveTime(time) => {
                Query { move_time: Some(own.move_time.map_or(time, |own| own.min(time))), ..own }
            }
            Allowance::Clock(clock) => Query { clock: Some(clock), ..own },
        };
        Ok(())
    }

    fn choose(&mut self, position: Position, patience: Duration) -> Result<Move, Failure> {
        let (query, stop) = (self.query, self.steward.watch(deadline(patience)));
        let choice = self.charged(|engine| engine.choose(position, &query, &stop, |_| {}));
        stop.raise();
        if self.steward.is_ending() { Err(Failure::Cancelled) } else { Ok(choice.mv) }
    }

    fn take_cpu(&mut self) -> Option<Duration> {
        // Records keep microseconds, and a resumed match must sum to the same.
        let cpu = self.cpu.replace(Duration::ZERO)?;
        Some(Duration::from_micros(cpu.as_micros() as u64))
    }

    fn dismiss(self: Box<Self>) -> Evidence {
        Evidence::default()
    }
}
