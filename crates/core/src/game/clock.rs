//! Time controls, and the clock of one side.

use std::time::Duration;

/// The time that one side is given for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeControl {
    /// The time at the start.
    pub main: Duration,
    /// Added after each move in main time.
    pub increment: Duration,
    /// Once main time is gone, this much time for every so many moves (Canadian overtime).
    pub overtime: Option<(Duration, u32)>,
}

impl TimeControl {
    /// `main` for the game, and `increment` more after each move.
    pub fn new(main: Duration, increment: Duration) -> TimeControl {
        TimeControl { main, increment, overtime: None }
    }

    /// `main`, and after that `period` for every `moves` moves (at least one).
    pub fn with_overtime(main: Duration, period: Duration, moves: u32) -> TimeControl {
        TimeControl { main, increment: Duration::ZERO, overtime: Some((period, moves.max(1))) }
    }
}

/// The time that one side has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The rules that it runs by.
    pub control: TimeControl,
    /// What is left of main time, or of this period of overtime.
    pub remaining: Duration,
    /// In overtime, the moves still due in this period; 0 in main time.
    pub moves_due: u32,
}

impl Clock {
    /// A clock at the start of a game.
    pub fn new(control: TimeControl) -> Clock {
        Clock { control, remaining: control.main, moves_due: 0 }
    }

    /// The longest that the next move may take.
    pub fn available(&self) -> Duration {
        match self.control.overtime {
            Some((period, _)) if self.moves_due == 0 => self.remaining.saturating_add(period),
            _ => self.remaining,
        }
    }

    /// Charges a move that took `used`, and says whether it was made in time.
    pub fn spend(&mut self, used: Duration) -> bool {
        let in_time = used <= self.available();
        match self.control.overtime {
            Some((period, moves)) if self.moves_due > 0 || used >= self.remaining => {
                let due = if self.moves_due == 0 { moves } else { self.moves_due };
                (self.remaining, self.moves_due) = match due.saturating_sub(1) {
                    0 => (period, moves),
                    due => (self.available().saturating_sub(used), due),
                };
            }
            _ => {
                let left = self.remaining.saturating_sub(used);
                self.remaining = left.saturating_add(self.control.increment);
            }
        }
        in_time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn secs(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    #[test]
    fn the_increment_comes_after_the_move() {
        let mut clock = Clock::new(TimeControl::new(secs(10), secs(2)));
        assert!(clock.spend(secs(10)));
        assert_eq!(clock.remaining, secs(2));
        assert!(!clock.spend(secs(3)));
    }

    #[test]
    fn overtime_follows_main_time_and_refills() {
        let mut clock = Clock::new(TimeControl::with_overtime(secs(5), secs(10), 2));
        assert!(clock.spend(secs(8)));
        assert_eq!((clock.remaining, clock.moves_due), (secs(7), 1));
        assert!(clock.spend(secs(7)));
        assert_eq!((clock.remaining, clock.moves_due), (secs(10), 2));
        assert!(!clock.spend(secs(11)));
    }
}
