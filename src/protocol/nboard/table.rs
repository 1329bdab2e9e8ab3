//! The game as the controller last described it, with both clocks.

use std::time::Duration;

use crate::protocol::thinker::usable;
use antumbra_core::board::{Color, IllegalMove, Move};
use antumbra_core::game::{Clock, Game};
use antumbra_core::record;

/// Time left is never sent: it follows from the starting clocks and the times on the moves.
#[derive(Debug, Default, PartialEq)]
pub(in crate::protocol) struct Table {
    game: Game,
    clocks: [Option<Clock>; 2],
}

impl Table {
    pub(super) fn from_ggf(text: &str) -> Result<Table, String> {
        let record = record::parse_ggf(text).map_err(|error| error.to_string())?;
        let clocks = record.time_controls.map(|control| control.map(Clock::new));
        let mut table = Table { game: record.game.clone(), clocks };
        for (index, turn) in record.game.turns().iter().enumerate() {
            table.charge(turn.before.side_to_move(), turn.mv, record.note(index).time);
        }
        Ok(table)
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The time that the side to move may safely use.
    pub(super) fn clock(&self) -> Option<Clock> {
        let clock = self.clocks[self.game.position().side_to_move().index()];
        clock.map(|clock| usable(clock, Duration::ZERO))
    }

    /// Plays the next move. A pass after the end, which some controllers add, changes nothing.
    pub(super) fn play(&mut self, mv: Move, time: Option<Duration>) -> Result<(), IllegalMove> {
        if mv != Move::Pass || self.game.outcome().is_none() {
            self.game.play(mv)?;
            self.charge(!self.game.position().side_to_move(), mv, time);
        }
        Ok(())
    }

    fn charge(&mut self, color: Color, mv: Move, time: Option<Duration>) {
        let Some(clock) = &mut self.clocks[color.index()] else { return };
        let time = time.unwrap_or_default();
        match mv {
            // Not every referee gives an increment for a pass.
            Move::Pass => clock.remaining = clock.remaining.saturating_sub(time),
            Move::Play(_) => _ = clock.spend(time),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::board::Square;

    fn millis_left(table: &Table) -> Option<u128> {
        table.clock().map(|clock| clock.remaining.as_millis())
    }

    #[test]
    fn each_side_is_charged_the_times_on_its_own_moves() {
        let ggf = "(;GM[Othello]TB[1:00/2]TW[45]TY[8]B[F5//10]W[D6/-1,50/5.0E-1];)";
        let mut table = Table::from_ggf(ggf).unwrap();
        assert_eq!(millis_left(&table), Some(51_900));
        table.play(Square::C3.into(), Some(Duration::from_secs(99))).unwrap();
        assert_eq!(millis_left(&table), Some(44_400));
        table.play(Square::D3.into(), None).unwrap();
        assert_eq!(millis_left(&table), Some(1_900));
    }

    #[test]
    fn a_zero_clock_is_no_clock() {
        assert_eq!(millis_left(&Table::from_ggf("(;GM[Othello]TI[0]B[F5];)").unwrap()), None);
    }
}
