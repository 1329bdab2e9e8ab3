//! The limits of a match, and the referee's clocks.

use std::fmt;
use std::time::Duration;

use antumbra_core::game::{Clock, TimeControl};

/// What bounds the engines' thinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    /// Nothing but each engine's own level.
    Level,
    MoveTime(Duration),
    Clock(TimeControl),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) limit: Limit,
    /// The overrun that is forgiven: on each move for a move time, once a game for a clock.
    pub(crate) margin: Duration,
    /// The longest wait for an answer that no clock limits.
    pub(crate) timeout: Duration,
}

impl Rules {
    pub(crate) fn new(limit: Limit) -> Rules {
        // Under a limit, the timeout covers only commands that need no thought.
        let timeout = Duration::from_secs(if limit == Limit::Level { 60 } else { 10 });
        Rules { limit, margin: Duration::from_millis(100), timeout }
    }

    /// The longest wait for a new process, which may have tables to load.
    pub(super) fn start_up(&self) -> Duration {
        self.timeout.max(Duration::from_secs(20))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [margin, timeout] = [self.margin, self.timeout].map(|time| time.as_secs_f64());
        match self.limit {
            Limit::Level => write!(f, "each engine's own level, no clock")?,
            Limit::MoveTime(time) => {
                write!(f, "{} s a move, with a margin of {margin} s", time.as_secs_f64())?;
            }
            Limit::Clock(TimeControl { main, increment, .. }) => {
                let [main, increment] = [main, increment].map(|time| time.as_secs_f64());
                write!(
                    f,
                    "{main} s a game plus {increment} s a move, with a margin of {margin} s"
                )?;
            }
        }
        write!(f, "; {timeout} s without an answer forfeits")
    }
}

/// The time that an engine is told it has for its next move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TimeBudget {
    Unlimited,
    MoveTime(Duration),
    Clock(Clock),
}

/// The referee's account of one side's time.
pub(super) struct Timekeeper {
    rules: Rules,
    /// The side's clock, with the margin added. A margin on every move would let an engine whose
    /// time has gone play on for ever.
    clock: Option<Clock>,
}

impl Timekeeper {
    pub(super) fn new(rules: Rules) -> Timekeeper {
        let clock = match rules.limit {
            Limit::Clock(control) => {
                let mut clock = Clock::new(control);
                clock.remaining = control.main.saturating_add(rules.margin);
                Some(clock)
            }
            _ => None,
        };
        Timekeeper { rules, clock }
    }

    pub(super) fn time_budget(&self) -> TimeBudget {
        match (self.clock, self.rules.limit) {
            (Some(mut clock), _) => {
                clock.remaining = clock.remaining.saturating_sub(self.rules.margin);
                TimeBudget::Clock(clock)
            }
            (None, Limit::MoveTime(time)) => TimeBudget::MoveTime(time),
            (None, _) => TimeBudget::Unlimited,
        }
    }

    /// The longest that the next move may take.
    pub(super) fn timeout(&self) -> Duration {
        match (self.clock, self.rules.limit) {
            (Some(clock), _) => clock.available(),
            (None, Limit::MoveTime(time)) => time.saturating_add(self.rules.margin),
            (None, _) => self.rules.timeout,
        }
    }

    /// Charges a move, and says whether it was made in time.
    pub(super) fn spend(&mut self, used: Duration) -> bool {
        match &mut self.clock {
            Some(clock) => clock.spend(used),
            None => used <= self.timeout(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn a_clock_forgives_its_margin_once_and_never_shows_it() {
        let control = TimeControl::new(ms(1000), ms(10));
        let mut keeper = Timekeeper::new(Rules::new(Limit::Clock(control)));
        assert_eq!(keeper.time_budget(), TimeBudget::Clock(Clock::new(control)));
        assert!(keeper.spend(ms(1060)));
        assert!(
            matches!(keeper.time_budget(), TimeBudget::Clock(clock) if clock.remaining.is_zero())
        );
        assert_eq!(keeper.timeout(), ms(50));
        assert!(!keeper.spend(ms(60)));
    }

    #[test]
    fn a_move_time_forgives_its_margin_on_every_move() {
        let mut keeper = Timekeeper::new(Rules::new(Limit::MoveTime(ms(500))));
        assert!(keeper.spend(ms(600)) && keeper.spend(ms(600)));
        assert!(!keeper.spend(ms(601)));
    }
}
