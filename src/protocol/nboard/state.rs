//! The game as the controller last described it, with both clocks.

use std::time::Duration;

use antumbra_core::board::{Color, IllegalMove, Move};
use antumbra_core::game::{Clock, Game};
use antumbra_core::record;

/// Time left is never sent: it follows from the starting clocks and the times on the moves.
#[derive(Debug, Default, PartialEq)]
pub(in crate::protocol) struct NBoardState {
    game: Game,
    clocks: [Option<Clock>; 2],
}

impl NBoardState {
    pub(super) fn from_ggf(text: &str) -> Result<NBoardState, String> {
        let record = record::parse_ggf(text).map_err(|error| error.to_string())?;
        let clocks = record.time_controls.map(|control| control.map(Clock::new));
        let mut state = NBoardState { game: record.game.clone(), clocks };
        for (index, turn) in record.game.turns().iter().enumerate() {
            state.charge(turn.before.side_to_move(), turn.mv, record.note(index).time);
        }
        Ok(state)
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The clock of the side to move.
    pub(super) fn clock(&self) -> Option<Clock> {
        self.clocks[self.game.position().side_to_move().index()]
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

    fn millis_left(state: &NBoardState) -> Option<u128> {
        state.clock().map(|clock| clock.remaining.as_millis())
    }

    #[test]
    fn each_side_is_charged_the_times_on_its_own_moves() {
        let ggf = "(;GM[Othello]TB[1:00/2]TW[45]TY[8]B[F5//10]W[D6/-1,50/5.0E-1];)";
        let mut state = NBoardState::from_ggf(ggf).unwrap();
        assert_eq!(millis_left(&state), Some(52_000));
        state.play(Square::C3.into(), Some(Duration::from_secs(99))).unwrap();
        assert_eq!(millis_left(&state), Some(44_500));
        state.play(Square::D3.into(), None).unwrap();
        assert_eq!(millis_left(&state), Some(2_000));
    }

    #[test]
    fn a_zero_clock_is_no_clock() {
        assert_eq!(millis_left(&NBoardState::from_ggf("(;GM[Othello]TI[0]B[F5];)").unwrap()), None);
    }
}
