//! One game. The referee owns the rules, the clocks and the score, and trusts no engine.

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use super::diagnostics::Diagnostics;
use super::player::{ForfeitReason, Player, PlayerError};
use super::rules::{Limit, Rules, Timekeeper};
use super::schedule::ScheduledGame;
use antumbra_core::board::{Color, Discs};
use antumbra_core::game::{Game, Outcome};

/// A game that has ended.
#[derive(Clone, Debug)]
pub(crate) struct FinishedGame {
    pub(super) scheduled: ScheduledGame,
    pub(super) game: Game,
    /// How many of its turns were the opening.
    pub(super) opening: usize,
    /// The thinking time of each turn; `None` for the opening and for passes.
    pub(super) times: Vec<Option<Duration>>,
    pub(super) ending: Ending,
    /// For Black and for White.
    pub(super) cpu: [Option<Duration>; 2],
}

#[derive(Clone, Debug)]
pub(super) enum Ending {
    PlayedOut(Outcome),
    Forfeit(Box<Forfeit>),
}

#[derive(Clone, Debug)]
pub(super) struct Forfeit {
    pub(super) by: Color,
    pub(super) fault: ForfeitReason,
    pub(super) detail: String,
    pub(super) diagnostics: Diagnostics,
}

impl Ending {
    /// Whether `color` won, drew or lost.
    pub(super) fn result(&self, color: Color) -> Ordering {
        match self {
            Ending::PlayedOut(outcome) => outcome.margin(color).cmp(&Discs::ZERO),
            Ending::Forfeit(forfeit) if forfeit.by == color => Ordering::Less,
            Ending::Forfeit(_) => Ordering::Greater,
        }
    }

    pub(super) fn margin(&self, color: Color) -> Option<Discs> {
        match self {
            Ending::PlayedOut(outcome) => Some(outcome.margin(color)),
            Ending::Forfeit(_) => None,
        }
    }
}

/// A game in progress.
pub(super) struct Referee {
    rules: Rules,
    pub(super) game: Game,
    pub(super) times: Vec<Option<Duration>>,
}

impl Referee {
    pub(super) fn new(opening: Game, rules: Rules) -> Referee {
        Referee { rules, times: vec![None; opening.turns().len()], game: opening }
    }

    /// Plays to the end, or until a side fails. Black's player and seed come first.
    pub(super) fn play(
        &mut self,
        players: [&mut dyn Player; 2],
        seeds: [u64; 2],
    ) -> Result<Outcome, (Color, PlayerError)> {
        for color in Color::BOTH {
            let begun = players[color.index()].begin(&self.game, seeds[color.index()]);
            begun.map_err(|failure| (color, failure))?;
        }
        let mut keepers = Color::BOTH.map(|_| Timekeeper::new(self.rules));
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Ok(outcome);
            }
            // Engines differ over passes, so none is ever asked for one.
            if self.game.pass_if_forced() {
                self.times.push(None);
            }
            let color = self.game.position().side_to_move();
            let moved = self.turn(players[color.index()], &mut keepers[color.index()]);
            moved.map_err(|failure| (color, failure))?;
        }
    }

    fn turn(
        &mut self,
        player: &mut dyn Player,
        keeper: &mut Timekeeper,
    ) -> Result<(), PlayerError> {
        player.prepare(&self.game, &self.times, keeper.time_budget())?;
        let (position, timeout) = (self.game.position(), keeper.timeout());
        let start = Instant::now();
        let answer = player.choose(position, timeout);
        let used = start.elapsed();
        let mv = match answer {
            Ok(mv) if keeper.spend(used) => mv,
            Ok(_) | Err(PlayerError::Forfeit(ForfeitReason::Stall, _)) => {
                return Err(self.overdue(timeout));
            }
            Err(failure) => return Err(failure),
        };
        self.game
            .play(mv)
            .map_err(|why| ForfeitReason::IllegalMove.because(format!("{mv}: {why}")))?;
        self.times.push(Some(used));
        Ok(())
    }

    fn overdue(&self, timeout: Duration) -> PlayerError {
        if self.rules.limit == Limit::Level {
            return PlayerError::stall(timeout);
        }
        let seconds = timeout.as_secs_f64();
        ForfeitReason::Time
            .because(format!("no move in the {seconds:.3} s that it had, with the margin"))
    }
}
