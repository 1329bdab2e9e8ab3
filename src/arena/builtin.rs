//! Antumbra's own engine, playing inside the referee's process.

use std::sync::Arc;
use std::time::Duration;

use super::config::BuiltinConfig;
use super::cpu;
use super::diagnostics::Diagnostics;
use super::player::{Player, PlayerError};
use super::rules::TimeBudget;
use super::watchdog::{Watchdog, deadline};
use antumbra_core::board::{Move, Position};
use antumbra_core::engine::{Engine, EngineError, Query};
use antumbra_core::game::Game;

pub(super) struct BuiltinPlayer {
    engine: Engine,
    setup: BuiltinConfig,
    /// The set-up's query, with the time for the next move.
    query: Query,
    watchdog: Arc<Watchdog>,
    cpu: Option<Duration>,
}

impl BuiltinPlayer {
    pub(super) fn new(
        setup: &BuiltinConfig,
        watchdog: Arc<Watchdog>,
    ) -> Result<BuiltinPlayer, EngineError> {
        let (engine, cpu) = (Engine::new(&setup.options)?, Some(Duration::ZERO));
        Ok(BuiltinPlayer { engine, setup: setup.clone(), query: setup.query, watchdog, cpu })
    }

    /// Runs `work`, and adds the CPU time of all its threads to this game's.
    fn with_cpu_accounting<T>(&mut self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let clock = |engine: &Engine| Some(cpu::of_this_thread()? + engine.helper_cpu());
        let before = clock(&self.engine);
        let result = work(&mut self.engine);
        let used = clock(&self.engine).zip(before).map(|(now, before)| now.saturating_sub(before));
        self.cpu = self.cpu.zip(used).map(|(cpu, used)| cpu + used);
        result
    }
}

impl Player for BuiltinPlayer {
    fn begin(&mut self, _: &Game, seed: u64) -> Result<(), PlayerError> {
        self.with_cpu_accounting(Engine::forget);
        self.engine.reseed(seed ^ self.setup.options.seed.unwrap_or(0));
        Ok(())
    }

    fn prepare(
        &mut self,
        _: &Game,
        _: &[Option<Duration>],
        time_budget: TimeBudget,
    ) -> Result<(), PlayerError> {
        let own = self.setup.query;
        self.query = match time_budget {
            TimeBudget::Unlimited => own,
            TimeBudget::MoveTime(time) => {
                Query { move_time: Some(own.move_time.map_or(time, |own| own.min(time))), ..own }
            }
            TimeBudget::Clock(clock) => Query { clock: Some(clock), ..own },
        };
        Ok(())
    }

    fn choose(&mut self, position: Position, timeout: Duration) -> Result<Move, PlayerError> {
        let (query, stop) = (self.query, self.watchdog.watch(deadline(timeout)));
        let choice =
            self.with_cpu_accounting(|engine| engine.choose(position, &query, &stop, |_| {}));
        stop.raise();
        if self.watchdog.is_ending() { Err(PlayerError::Cancelled) } else { Ok(choice.mv) }
    }

    fn take_cpu(&mut self) -> Option<Duration> {
        // Records keep microseconds, and a resumed match must sum to the same.
        let cpu = self.cpu.replace(Duration::ZERO)?;
        Some(Duration::from_micros(cpu.as_micros() as u64))
    }

    fn terminate(self: Box<Self>) -> Diagnostics {
        Diagnostics::default()
    }
}
