//! A table at which games are played one after another, with its own copy of each engine.

use std::sync::Arc;

use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::builtin::Builtin;
use super::entrant::{Entrant, External, Kind, Protocol};
use super::gtp::Gtp;
use super::nboard::NBoard;
use super::player::{Evidence, Failure, Fault, Player, Steward};
use super::process::Process;
use super::referee::{Ending, Forfeit, Played, Referee};
use super::schedule::Fixture;
use super::{ArenaError, Plan};
use antumbra_core::board::{Color, Position};
use antumbra_core::game::Game;

/// An engine that did not start, and what it left behind.
type Mishap = (Failure, Evidence);

pub(super) struct Table<'a> {
    plan: &'a Plan,
    set_ups: Vec<Position>,
    steward: Arc<Steward>,
    /// For each entrant; `None` until it is needed, and after it has failed.
    players: Vec<Option<Box<dyn Player>>>,
}

impl<'a> Table<'a> {
    pub(super) fn new(plan: &'a Plan, set_ups: Vec<Position>, steward: Arc<Steward>) -> Table<'a> {
        Table { plan, set_ups, steward, players: plan.entrants.iter().map(|_| None).collect() }
    }

    /// Another table for the same match, with no engine running yet.
    pub(super) fn sibling(&self) -> Table<'a> {
        Table::new(self.plan, self.set_ups.clone(), self.steward.clone())
    }

    /// Starts every engine, so that one that cannot play is known before the first game.
    pub(super) fn start_all(&mut self) -> Result<(), ArenaError> {
        for (engine, entrant) in self.plan.entrants.iter().enumerate() {
            self.players[engine] = Some(self.launch(entrant).map_err(|mishap| match mishap {
                (Failure::Cancelled, _) => ArenaError::Interrupted,
                (Failure::Fault(Fault::Refusal, cause) | Failure::Referee(cause), _) => {
                    ArenaError::Start { name: entrant.name.clone(), cause }
                }
                (Failure::Fault(_, detail), evidence) => {
                    let cause = format!("{}{}", evidence.explain(&detail), evidence.last_words());
                    ArenaError::Start { name: entrant.name.clone(), cause }
                }
            })?);
        }
        Ok(())
    }

    fn launch(&self, entrant: &Entrant) -> Result<Box<dyn Player>, Mishap> {
        let external = match &entrant.kind {
            Kind::External(external) => external,
            Kind::Builtin(setup) => {
                return match Builtin::new(setup, self.steward.clone()) {
                    Ok(builtin) => Ok(Box::new(builtin)),
                    Err(error) => Err((Failure::Referee(causes(&error)), Evidence::default())),
                };
            }
        };
        let process = self.spawn(external).map_err(|failure| (failure, Evidence::default()))?;
        let mut player: Box<dyn Player> = match external.protocol {
            Protocol::Gtp => Box::new(Gtp::new(process, external, self.plan.rules)),
            Protocol::NBoard => Box::new(NBoard::new(process, external, self.plan.rules)),
        };
        if let Err(failure) = player.greet(external.level, &self.set_ups) {
            return Err((failure, player.dismiss()));
        }
        // Starting up is no part of any game.
        player.take_cpu();
        Ok(player)
    }

    /// A command that cannot even be run is not the engine's fault, so it ends the match.
    fn spawn(&self, external: &External) -> Result<Process, Failure> {
        if let Some(dir) = external.dir.as_ref().filter(|dir| !dir.is_dir()) {
            return Err(Failure::Referee(format!("{} is not a directory", dir.display())));
        }
        Process::spawn(external.command(), self.steward.clone())
            .map_err(|error| Failure::Referee(format!("`{}`: {error}", external.program)))
    }

    pub(super) fn play(&mut self, fixture: Fixture, opening: Game) -> Result<Played, ArenaError> {
        let length = opening.turns().len();
        let mut referee = Referee::new(opening, self.plan.rules);
        let mut cpu = [Some(std::time::Duration::ZERO); 2];
        let result = self.seat(fixture).and_then(|()| {
            let Ok([Some(black), Some(white)]) = self.players.get_disjoint_mut(fixture.seats)
            else {
                unreachable!("two different engines have just been seated");
            };
            let seeds = seeds(self.plan.seed, fixture.number);
            let result = referee.play([black.as_mut(), white.as_mut()], seeds);
            cpu = [black.take_cpu(), white.take_cpu()];
            result.map_err(|(color, failure)| {
                let player = self.players[fixture.seats[color.index()]].take();
                (color, (failure, player.map(|player| player.dismiss()).unwrap_or_default()))
            })
        });
        self.retire(fixture);
        let ending = match result {
            Ok(outcome) => Ending::PlayedOut(outcome),
            Err((by, (Failure::Fault(fault, detail), evidence))) => {
                Ending::Forfeit(Box::new(forfeit(by, fault, &detail, evidence)))
            }
            Err((_, (Failure::Cancelled, _))) => return Err(ArenaError::Interrupted),
            Err((color, (Failure::Referee(cause), _))) => {
                let name = self.plan.entrants[fixture.seats[color.index()]].name.clone();
                return Err(ArenaError::Start { name, cause });
            }
        };
        let Referee { game, times, .. } = referee;
        Ok(Played { fixture, game, opening: length, times, ending, cpu })
    }

    fn seat(&mut self, fixture: Fixture) -> Result<(), (Color, Mishap)> {
        for (color, engine) in Color::BOTH.into_iter().zip(fixture.seats) {
            if self.players[engine].is_none() {
                let player = self.launch(&self.plan.entrants[engine]);
                self.players[engine] = Some(player.map_err(|mishap| (color, mishap))?);
            }
        }
        Ok(())
    }

    fn retire(&mut self, fixture: Fixture) {
        for engine in fixture.seats {
            if matches!(&self.plan.entrants[engine].kind, Kind::External(e) if e.restarts) {
                self.players[engine] = None;
            }
        }
    }
}

fn forfeit(by: Color, fault: Fault, detail: &str, evidence: Evidence) -> Forfeit {
    Forfeit { by, fault, detail: evidence.explain(detail), evidence }
}

/// The seeds of Black and White in one game.
fn seeds(seed: u64, number: u32) -> [u64; 2] {
    let base = SplitMix64::seed_from_u64(seed).next_u64();
    let mut rng = SplitMix64::seed_from_u64(base ^ u64::from(number));
    [rng.next_u64(), rng.next_u64()]
}

fn causes(error: &(dyn std::error::Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
