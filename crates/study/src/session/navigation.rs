//! Moving about the tree, and editing it.

use antumbra_core::board::Square;

use super::event::{Event, Refusal};
use super::machine::Session;

impl Session {
    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        let target = self.state.undo_target().ok_or(Refusal::NothingToUndo)?;
        if self.offers_take_back
            && self.state.game() == self.state.main()
            && !self.state.is_finished()
        {
            self.state.goto(target);
            self.state.keep(self.state.game().clone());
        }
        self.goto(target)
    }

    pub(super) fn goto(&mut self, moves: usize) -> Result<(), Refusal> {
        if moves > self.state.length() {
            return Err(Refusal::PastTheEnd(self.state.length()));
        }
        self.state.goto(moves);
        self.navigated();
        Ok(())
    }

    fn navigated(&mut self) {
        self.save_if_in_play();
        self.arrive();
        self.events.push(Event::Navigated(self.state.clone()));
        self.score_moves();
    }

    pub(super) fn show_variation(&mut self, number: usize) -> Result<(), Refusal> {
        let variations = self.state.variations();
        let wanted = number.checked_sub(1).and_then(|at| variations.get(at));
        self.state.follow(&wanted.ok_or(Refusal::NoSuchVariation(variations.len()))?.path);
        self.navigated();
        Ok(())
    }

    pub(super) fn show_line(&mut self, squares: &[Square]) -> Result<(), Refusal> {
        let (mut line, played) = (self.state.game().clone(), self.state.played());
        for &square in squares {
            line.play(square.into()).map_err(|why| Refusal::Illegal(why, line.position()))?;
        }
        self.state.follow(&line.path());
        self.state.goto(played + 1);
        self.navigated();
        Ok(())
    }

    pub(super) fn return_to_game(&mut self) {
        let left_at = self.state.branch_point();
        self.state.return_to_game();
        self.save_if_in_play();
        self.returned(left_at);
    }

    fn returned(&mut self, left_at: Option<usize>) {
        self.arrive();
        self.events.push(Event::Returned { left_at });
        self.reply(None);
    }

    pub(super) fn keep_variation(&mut self) -> Result<(), Refusal> {
        self.state.branch_point().ok_or(Refusal::NotInVariation)?;
        self.state.keep(self.state.line().clone());
        self.save();
        self.events.push(Event::Kept);
        Ok(())
    }

    pub(super) fn drop_variation(&mut self) -> Result<(), Refusal> {
        let left_at = self.state.branch_point().ok_or(Refusal::NotInVariation)?;
        self.state.drop_variation();
        self.save();
        self.returned(Some(left_at));
        Ok(())
    }

    pub(super) fn comment(&mut self, text: &str) {
        self.state.set_comment(text);
        self.save();
    }
}
