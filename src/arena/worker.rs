//! One slot of `--concurrency`: it plays games one after another, with its own copy of each engine.

use std::sync::Arc;

use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::builtin::BuiltinPlayer;
use super::config::{EngineKind, EngineProtocol, ExternalConfig};
use super::diagnostics::Diagnostics;
use super::error::ArenaError;
use super::gtp::{ClockWarning, GtpPlayer};
use super::nboard::NBoardPlayer;
use super::plan::MatchPlan;
use super::player::{ForfeitReason, Player, PlayerError};
use super::process::Process;
use super::referee::{Ending, FinishedGame, Forfeit, Referee};
use super::schedule::ScheduledGame;
use super::watchdog::Watchdog;
use antumbra_core::board::{Color, Position};
use antumbra_core::game::Game;
use antumbra_study::wording::with_causes;

/// An engine that did not start, and what it left behind.
type LaunchError = (PlayerError, Diagnostics);

pub(super) struct MatchWorker<'a> {
    plan: &'a MatchPlan,
    setup_positions: Vec<Position>,
    watchdog: Arc<Watchdog>,
    /// For each engine; `None` until it is needed, and after it has failed.
    players: Vec<Option<Box<dyn Player>>>,
    /// For each engine; shared with the other workers.
    clock_warnings: Vec<Arc<ClockWarning>>,
}

impl<'a> MatchWorker<'a> {
    pub(super) fn new(
        plan: &'a MatchPlan,
        setup_positions: Vec<Position>,
        watchdog: Arc<Watchdog>,
    ) -> MatchWorker<'a> {
        MatchWorker {
            plan,
            setup_positions,
            watchdog,
            players: plan.engines.iter().map(|_| None).collect(),
            clock_warnings: plan.engines.iter().map(|it| ClockWarning::about(&it.name)).collect(),
        }
    }

    /// Another worker for the same match, with no engine running yet.
    pub(super) fn sibling(&self) -> MatchWorker<'a> {
        let new = MatchWorker::new(self.plan, self.setup_positions.clone(), self.watchdog.clone());
        MatchWorker { clock_warnings: self.clock_warnings.clone(), ..new }
    }

    /// Starts every engine, so that one that cannot play is known before the first game.
    pub(super) fn start_all(&mut self) -> Result<(), ArenaError> {
        for (engine, config) in self.plan.engines.iter().enumerate() {
            self.players[engine] = Some(self.launch(engine).map_err(|failure| match failure {
                (PlayerError::Cancelled, _) => ArenaError::Interrupted,
                (
                    PlayerError::Forfeit(ForfeitReason::Refusal, cause)
                    | PlayerError::Referee(cause),
                    _,
                ) => ArenaError::Start { name: config.name.clone(), cause },
                (PlayerError::Forfeit(_, detail), diagnostics) => {
                    let cause =
                        format!("{}{}", diagnostics.explain(&detail), diagnostics.log_tails());
                    ArenaError::Start { name: config.name.clone(), cause }
                }
            })?);
        }
        Ok(())
    }

    fn launch(&self, engine: usize) -> Result<Box<dyn Player>, LaunchError> {
        let external = match &self.plan.engines[engine].kind {
            EngineKind::External(external) => external,
            EngineKind::Builtin(setup) => {
                return match BuiltinPlayer::new(setup, self.watchdog.clone()) {
                    Ok(builtin) => Ok(Box::new(builtin)),
                    Err(error) => {
                        Err((PlayerError::Referee(with_causes(&error)), Diagnostics::default()))
                    }
                };
            }
        };
        let process = self.spawn(external).map_err(|failure| (failure, Diagnostics::default()))?;
        let mut player: Box<dyn Player> = match external.protocol {
            EngineProtocol::Gtp => {
                let warning = self.clock_warnings[engine].clone();
                Box::new(GtpPlayer::new(process, external, self.plan.rules, warning))
            }
            EngineProtocol::NBoard => {
                Box::new(NBoardPlayer::new(process, external, self.plan.rules))
            }
        };
        if let Err(failure) = player.handshake(external.level, &self.setup_positions) {
            return Err((failure, player.terminate()));
        }
        // Starting up is no part of any game.
        player.take_cpu();
        Ok(player)
    }

    /// A command that cannot even be run is not the engine's fault, so it ends the match.
    fn spawn(&self, external: &ExternalConfig) -> Result<Process, PlayerError> {
        if let Some(dir) = external.dir.as_ref().filter(|dir| !dir.is_dir()) {
            return Err(PlayerError::Referee(format!("{} is not a directory", dir.display())));
        }
        Process::spawn(external.command(), self.watchdog.clone())
            .map_err(|error| PlayerError::Referee(format!("`{}`: {error}", external.program)))
    }

    pub(super) fn play(
        &mut self,
        scheduled: ScheduledGame,
        opening: Game,
    ) -> Result<FinishedGame, ArenaError> {
        let length = opening.turns().len();
        let mut referee = Referee::new(opening, self.plan.rules);
        let mut cpu = [Some(std::time::Duration::ZERO); 2];
        let result = self.ensure_running(scheduled).and_then(|()| {
            let Ok([Some(black), Some(white)]) = self.players.get_disjoint_mut(scheduled.players)
            else {
                unreachable!("two different engines have just been started");
            };
            let seeds = seeds(self.plan.seed, scheduled.number);
            let result = referee.play([black.as_mut(), white.as_mut()], seeds);
            cpu = [black.take_cpu(), white.take_cpu()];
            result.map_err(|(color, failure)| {
                let player = self.players[scheduled.players[color.index()]].take();
                (color, (failure, player.map(|player| player.terminate()).unwrap_or_default()))
            })
        });
        self.stop_if_restarting(scheduled);
        let ending = match result {
            Ok(outcome) => Ending::PlayedOut(outcome),
            Err((by, (PlayerError::Forfeit(fault, detail), diagnostics))) => {
                Ending::Forfeit(Box::new(forfeit(by, fault, &detail, diagnostics)))
            }
            Err((_, (PlayerError::Cancelled, _))) => return Err(ArenaError::Interrupted),
            Err((color, (PlayerError::Referee(cause), _))) => {
                let name = self.plan.engines[scheduled.players[color.index()]].name.clone();
                return Err(ArenaError::Start { name, cause });
            }
        };
        let Referee { game, times, .. } = referee;
        Ok(FinishedGame { scheduled, game, opening: length, times, ending, cpu })
    }

    fn ensure_running(&mut self, scheduled: ScheduledGame) -> Result<(), (Color, LaunchError)> {
        for (color, engine) in Color::BOTH.into_iter().zip(scheduled.players) {
            if self.players[engine].is_none() {
                let player = self.launch(engine);
                self.players[engine] = Some(player.map_err(|failure| (color, failure))?);
            }
        }
        Ok(())
    }

    fn stop_if_restarting(&mut self, scheduled: ScheduledGame) {
        for engine in scheduled.players {
            if matches!(&self.plan.engines[engine].kind, EngineKind::External(e) if e.restarts) {
                self.players[engine] = None;
            }
        }
    }
}

fn forfeit(by: Color, fault: ForfeitReason, detail: &str, diagnostics: Diagnostics) -> Forfeit {
    Forfeit { by, fault, detail: diagnostics.explain(detail), diagnostics }
}

/// The seeds of Black and White in one game.
fn seeds(seed: u64, number: u32) -> [u64; 2] {
    let base = SplitMix64::seed_from_u64(seed).next_u64();
    let mut rng = SplitMix64::seed_from_u64(base ^ u64::from(number));
    [rng.next_u64(), rng.next_u64()]
}
