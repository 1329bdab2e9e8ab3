//! The course of a game: its start, the moves and replies, and its end.

use antumbra_core::board::{Move, Square};
use antumbra_core::engine::Level;
use antumbra_core::game::Game;

use super::event::{Event, Refusal};
use super::machine::{Pending, Session};
use super::state::{GameState, Players};
use super::task::Task;
use crate::ladder;
use crate::progress::ProgressChange;

impl Session {
    pub(super) fn new_game(&mut self, players: Players) {
        match self.start.random {
            true => self.think(Task::Opening, Pending::Opening(players)),
            false => self.begin_new(players, None),
        }
    }

    pub(super) fn begin_new(&mut self, players: Players, opening: Option<Game>) {
        let game = opening.unwrap_or_else(|| Game::new(self.start.position(players)));
        let mut state = self.at_present_level(GameState::new(game, players, self.state.level));
        state.given_moves = state.length();
        // A game that nobody has played in is not worth storing yet.
        self.begin(state, false);
    }

    pub(super) fn begin(&mut self, state: GameState, save: bool) {
        (self.state, self.stored) = (state, None);
        if self.state.attribution.is_none() {
            self.own_players = self.state.players;
        }
        if save {
            self.save();
        }
        self.events.push(Event::Started(self.state.clone()));
        self.arrive();
        if self.state.redo_target().is_some() {
            self.events.push(Event::Navigated(self.state.clone()));
            return self.score_moves();
        }
        self.events.extend(self.state.branch_point().map(|_| Event::Branched));
        self.reply(None);
    }

    /// Shows a position that was not reached by a move.
    pub(super) fn arrive(&mut self) {
        self.cancel_task();
        let turns = self.state.last_turns();
        self.unspoken_passes = turns.iter().filter(|turn| turn.mv == Move::Pass).count();
        self.events.push(Event::Position(self.state.clone()));
    }

    pub(super) fn play(&mut self, square: Square) -> Result<(), Refusal> {
        let before = self.state.position();
        self.place_for_person(square)?;
        match self.coach && before.legal_squares().len() > 1 {
            true => self.ask_coach(before, square),
            false => self.reply(None),
        }
        Ok(())
    }

    /// Plays a move as a variation, even at the end of the game.
    pub(super) fn try_move(&mut self, square: Square) -> Result<(), Refusal> {
        play_on(&mut self.state.clone(), square)?;
        self.state.follow(&[self.state.game().path(), vec![square]].concat());
        self.save();
        self.arrive();
        self.events.extend(self.state.branch_point().map(|_| Event::Branched));
        self.reply(None);
        Ok(())
    }

    pub(super) fn play_line(&mut self, squares: &[Square]) -> Result<(), Refusal> {
        // A dry run, so that a bad move late in the line changes nothing.
        let mut trial = self.state.clone();
        squares.iter().try_for_each(|&square| play_on(&mut trial, square))?;
        squares.iter().try_for_each(|&square| self.place_for_person(square))?;
        self.reply(None);
        Ok(())
    }

    pub(super) fn pass(&mut self) -> Result<(), Refusal> {
        let position = self.state.position();
        match self.unspoken_passes.checked_sub(1) {
            Some(left) => self.unspoken_passes = left,
            None if self.state.is_over() => self.ensure_not_over()?,
            None => _ = position.play(Move::Pass).map_err(|why| Refusal::Illegal(why, position))?,
        }
        Ok(())
    }

    fn place_for_person(&mut self, square: Square) -> Result<(), Refusal> {
        let is_for_machine = self.state.is_machines_turn();
        play_on(&mut self.state.clone(), square)?;
        self.state.unrate_if(is_for_machine);
        self.place(square, None)?;
        self.cancel_task();
        self.unspoken_passes = self.state.last_turns().len() - 1;
        Ok(())
    }

    /// Makes a move, as part of the machine's streak if that began at some turn.
    pub(super) fn place(&mut self, square: Square, streak: Option<usize>) -> Result<(), Refusal> {
        let first = streak.unwrap_or(self.turn_count());
        let (was_finished, was_in_game) =
            (self.state.is_finished(), self.state.branch_point().is_none());
        play_on(&mut self.state, square)?;
        if !self.branches && self.state.branch_point().is_some() {
            self.state.keep(self.state.game().clone());
            self.state.return_to_game();
        }
        self.save();
        self.unspoken_passes += self.state.last_turns().len() - 1;
        let streak = self.state.game().turns()[first..].to_vec();
        self.events.push(Event::Moved { state: self.state.clone(), streak });
        if was_in_game && self.state.branch_point().is_some() {
            self.events.push(Event::Branched);
        }
        if !was_finished {
            self.adapt();
        }
        Ok(())
    }

    /// If a game against `adaptive` has just ended, chooses the next opponent.
    fn adapt(&mut self) {
        let result = self
            .state
            .to_record(std::time::UNIX_EPOCH)
            .result()
            .filter(|_| self.state.is_adaptive && !self.state.is_unrated);
        if let Some((result, color)) = result.zip(self.state.players.person()) {
            self.adaptive = ladder::after(self.state.level, result.outcome_for(color));
            self.events.push(Event::Progress(ProgressChange::Adaptive(self.adaptive)));
        }
    }

    fn turn_count(&self) -> usize {
        self.state.game().turns().len()
    }

    /// Has the machine move if it is its turn.
    pub(super) fn reply(&mut self, streak: Option<usize>) {
        match self.state.is_machines_turn() {
            true => self.request_move(streak.or(Some(self.turn_count()))),
            false => self.score_moves(),
        }
    }

    fn request_move(&mut self, streak: Option<usize>) {
        self.is_paused = false;
        let task = Task::Move(self.state.position(), self.query(self.state.level));
        self.think(task, Pending::Move(streak));
    }

    pub(super) fn go(&mut self) -> Result<(), Refusal> {
        self.ensure_not_over()?;
        self.unspoken_passes = 0;
        self.state.unrate_if(!self.state.is_machines_turn() && self.state.players != Players::Two);
        self.request_move(None);
        Ok(())
    }

    pub(super) fn swap(&mut self) -> Result<(), Refusal> {
        let waiting = self.state.attribution().map(|_| !self.state.position().side_to_move());
        let color = self.state.players.machine().or(waiting).ok_or(Refusal::NoMachine)?;
        self.ensure_not_over()?;
        self.cancel_task();
        self.own_players = Players::Person(color);
        self.state.set_players(self.own_players);
        self.save_if_in_play();
        self.events.push(Event::Swapped(self.state.clone()));
        if !self.state.is_machines_turn() {
            self.events.push(Event::Position(self.state.clone()));
        }
        self.reply(None);
        Ok(())
    }

    pub(super) fn resign(&mut self) -> Result<(), Refusal> {
        self.ensure_not_over()?;
        let was_finished = self.state.is_finished();
        self.state.resign();
        self.save();
        self.arrive();
        if !was_finished {
            self.adapt();
        }
        Ok(())
    }

    pub(super) fn set_level(&mut self, level: Level) {
        self.state.set_level(level, self.adaptive);
        self.limits_replace_eclipse = false;
        self.save_if_in_play();
    }
}

fn play_on(state: &mut GameState, square: Square) -> Result<(), Refusal> {
    state.play(square).map_err(|why| Refusal::Illegal(why, state.position()))
}
