//! The state machine: the course of a game, from command to events.

use antumbra_core::board::{Color, IllegalMove, Move, Position, Square};
use antumbra_core::book::Book;
use antumbra_core::engine::{Level, Query};
use antumbra_core::game::Game;
use antumbra_core::record::Record;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::command::Command;
use super::event::{Event, Refusal};
use super::start::StartOptions;
use super::state::{GameState, Players};
use super::task::{Answer, Task, TaskId};
use crate::coach;
use crate::drill::{Drill, DrillEvent};
use crate::review::ReviewOptions;
use crate::settings::Settings;

/// What a session begins with.
#[derive(Clone, Debug)]
pub struct SessionConfig {
    /// The players, until a command changes them.
    pub players: Players,
    /// How each new game starts.
    pub start: StartOptions,
    /// The limits on every search. A level here overrides that of the settings. Other limits with
    /// no level make it `eclipse`, bounded by them alone.
    pub limits: Query,
    /// The source of the level, and of whether the coach is on.
    pub settings: Settings,
    /// The book that drills ask from.
    pub book: Book,
    /// The seed of the drills' random replies.
    pub seed: u64,
}

/// What the answer to the current task is for.
enum Pending {
    /// The machine's move. Its streak of moves began at this turn; `None` for [`Command::Go`].
    Move(Option<usize>),
    Hint,
    Coach(Position, Square),
    Review,
    Opening(Players),
}

/// A game with a person: its rules of undo, passes, hints, coaching and drills.
pub struct Session {
    state: GameState,
    /// The players of the latest game that was not somebody else's.
    own_players: Players,
    start: StartOptions,
    limits: Query,
    /// Whether the limits were given with no level, and so take the place of `eclipse`.
    limits_replace_eclipse: bool,
    coach: bool,
    book: Book,
    rng: Xoshiro256PlusPlus,
    /// Whether this game has been saved.
    saved: bool,
    /// The automatic passes since a person last moved. So many spoken ones are ignored.
    unspoken_passes: usize,
    /// The move for the coach to judge once the machine has replied, and where it was played.
    to_coach: Option<(Position, Square)>,
    /// The id of the latest task.
    task: TaskId,
    /// What that task is for, unless it has been answered or cancelled.
    pending: Option<Pending>,
    drill: Option<Drill>,
    /// The events of the command in hand.
    events: Vec<Event>,
}

impl Session {
    /// A session at the standard start. Play begins with [`Command::NewGame`] or [`Command::Open`].
    pub fn new(config: SessionConfig) -> Session {
        let SessionConfig { players, start, limits, settings, book, seed } = config;
        let limits_replace_eclipse = limits.level.is_none() && limits.has_limit();
        let level = limits.level.or(limits_replace_eclipse.then_some(Level::Eclipse));
        Session {
            state: GameState::new(Game::default(), players, level.unwrap_or(settings.level)),
            own_players: players,
            start,
            limits,
            limits_replace_eclipse,
            coach: settings.coach,
            book,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            saved: false,
            unspoken_passes: 0,
            to_coach: None,
            task: TaskId::default(),
            pending: None,
            drill: None,
            events: Vec::new(),
        }
    }

    /// The game. A drill never touches it.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// A record's game, ready for [`Command::Open`], at the present level.
    pub fn import(&self, record: Record) -> GameState {
        GameState::from_record(record, self.own_players, self.state.level)
    }

    /// As [`Session::import`], for bare moves that the person gives: they are the person's game.
    pub fn own(&self, game: Game) -> GameState {
        GameState::new(game, self.own_players, self.state.level)
    }

    /// What is on the board: the drill's question, or else the game.
    pub fn shown(&self) -> GameState {
        match &self.drill {
            Some(drill) => GameState::new(drill.question().clone(), Players::Two, self.state.level),
            None => self.state.clone(),
        }
    }

    /// Whether a drill is running.
    pub fn is_drilling(&self) -> bool {
        self.drill.is_some()
    }

    /// Carries out a command, and returns what came of it. It never blocks.
    pub fn apply(&mut self, command: Command) -> Vec<Event> {
        if let Err(refusal) = self.dispatch(command) {
            self.events.push(Event::Refused(refusal));
        }
        std::mem::take(&mut self.events)
    }

    fn dispatch(&mut self, command: Command) -> Result<(), Refusal> {
        let busy = matches!(self.pending, Some(Pending::Move(_) | Pending::Opening(_)));
        match command {
            Command::Answer(id, answer) => self.answer(id, answer)?,
            Command::SetLevel(level) => self.set_level(level),
            Command::SetCoach(on) => self.coach = on,
            Command::StopDrill => self.stop_drill(),

            Command::Play(mv) if self.is_drilling() => self.answer_drill(Some(mv))?,
            Command::Hint(_) if self.is_drilling() => self.answer_drill(None)?,
            _ if self.is_drilling() => return Err(Refusal::InDrill),

            // These cancel any task.
            Command::NewGame(players) => self.new_game(players.unwrap_or(self.own_players)),
            Command::Open(state) => self.begin(state, true),
            Command::Undo => self.goto(self.state.undo_target().ok_or(Refusal::NothingToUndo)?)?,
            Command::Redo => self.goto(self.state.redo_target().ok_or(Refusal::NothingToRedo)?)?,
            Command::Goto(moves) => self.goto(moves)?,
            Command::Swap => self.swap()?,
            Command::Resign => self.resign()?,

            // These would race with the machine's move, or leave it unplayed.
            _ if busy => return Err(Refusal::Busy),
            Command::Play(Move::Play(square)) => self.play(square)?,
            Command::Play(Move::Pass) => self.pass()?,
            Command::PlayLine(squares) => self.play_line(&squares)?,
            Command::Go => self.go()?,
            Command::Hint(moves) => self.hint(moves)?,
            Command::Review => self.review()?,
            Command::StartDrill { color, opening } => self.start_drill(color, opening)?,
        }
        Ok(())
    }

    fn think(&mut self, task: Task, purpose: Pending) {
        self.task = self.task.next();
        self.pending = Some(purpose);
        self.events.push(Event::Think(self.task, task));
    }

    fn cancel_task(&mut self) {
        (self.pending, self.to_coach) = (None, None);
    }

    fn answer(&mut self, id: TaskId, answer: Answer) -> Result<(), Refusal> {
        let Some(purpose) = self.pending.take_if(|_| id == self.task) else { return Ok(()) };
        match (purpose, answer) {
            (Pending::Move(streak), Answer::Move(Move::Play(square))) => {
                self.place(square, streak)?;
                self.reply(streak);
            }
            (Pending::Hint, Answer::Analyze { analysis, .. }) => {
                self.events.push(Event::Hint(analysis.lines));
            }
            (Pending::Coach(before, played), Answer::Analyze { analysis, stopped }) => {
                let remark = coach::remark(before, played, &analysis).filter(|_| !stopped);
                self.events.extend(remark.map(Event::Coach));
            }
            (Pending::Review, Answer::Review(review)) => self.events.push(Event::Review(review)),
            (Pending::Opening(players), Answer::Opening(line)) => self.begin_new(players, line),
            // An answer of the wrong kind ends its task, so that the session cannot stay busy.
            _ => self.cancel_task(),
        }
        Ok(())
    }

    fn new_game(&mut self, players: Players) {
        match self.start.random {
            true => self.think(Task::Opening, Pending::Opening(players)),
            false => self.begin_new(players, None),
        }
    }

    fn begin_new(&mut self, players: Players, opening: Option<Game>) {
        let game = opening.unwrap_or_else(|| Game::new(self.start.position(players)));
        let mut state = GameState::new(game, players, self.state.level);
        state.given_moves = state.length();
        // A game that nobody has played in is not worth storing yet.
        self.begin(state, false);
    }

    fn begin(&mut self, state: GameState, save: bool) {
        (self.state, self.saved) = (state, false);
        if self.state.attribution.is_none() {
            self.own_players = self.state.players;
        }
        if save {
            self.save(false);
        }
        self.events.push(Event::Started(self.state.clone()));
        self.arrive();
        match self.state.redo_target() {
            None => self.reply(None),
            Some(_) => self.events.push(Event::Navigated(self.state.clone())),
        }
    }

    /// Shows a position that was not reached by a move.
    fn arrive(&mut self) {
        self.cancel_task();
        let turns = self.state.last_turns();
        self.unspoken_passes = turns.iter().filter(|turn| turn.mv == Move::Pass).count();
        self.events.push(Event::Position(self.state.clone()));
    }

    fn save(&mut self, fork: bool) {
        self.saved = true;
        self.events.push(Event::Save { state: self.state.clone(), fork });
    }

    /// Saves a change other than a move, unless the game has not begun or is finished.
    fn save_if_in_play(&mut self) {
        if (self.saved || self.state.length() > 0) && !self.state.is_finished() {
            self.save(false);
        }
    }

    fn play(&mut self, square: Square) -> Result<(), Refusal> {
        let before = self.state.position();
        self.place_for_person(square)?;
        let had_choice = before.legal_squares().len() > 1;
        self.to_coach = (self.coach && had_choice).then_some((before, square));
        self.reply(None);
        Ok(())
    }

    fn play_line(&mut self, squares: &[Square]) -> Result<(), Refusal> {
        // A dry run, so that a bad move late in the line changes nothing.
        let mut trial = self.state.clone();
        squares.iter().try_for_each(|&square| play_on(&mut trial, square))?;
        squares.iter().try_for_each(|&square| self.place_for_person(square))?;
        self.reply(None);
        Ok(())
    }

    fn pass(&mut self) -> Result<(), Refusal> {
        let position = self.state.position();
        match self.unspoken_passes.checked_sub(1) {
            Some(left) => self.unspoken_passes = left,
            None if self.state.is_over() => self.ensure_not_over()?,
            None => _ = position.play(Move::Pass).map_err(|why| Refusal::Illegal(why, position))?,
        }
        Ok(())
    }

    fn place_for_person(&mut self, square: Square) -> Result<(), Refusal> {
        self.place(square, None)?;
        self.cancel_task();
        self.unspoken_passes = self.state.last_turns().len() - 1;
        Ok(())
    }

    /// Makes a move, as part of the machine's streak if that began at some turn.
    fn place(&mut self, square: Square, streak: Option<usize>) -> Result<(), Refusal> {
        let (fork, first) = (self.state.is_finished(), streak.unwrap_or(self.turn_count()));
        play_on(&mut self.state, square)?;
        self.save(fork);
        self.unspoken_passes += self.state.last_turns().len() - 1;
        let streak = self.state.game().turns()[first..].to_vec();
        self.events.push(Event::Moved { state: self.state.clone(), streak });
        Ok(())
    }

    fn turn_count(&self) -> usize {
        self.state.game().turns().len()
    }

    /// Has the machine move if it is its turn. Once it is not, the coach has its say.
    fn reply(&mut self, streak: Option<usize>) {
        if self.state.is_machines_turn() {
            self.request_move(streak.or(Some(self.turn_count())));
        } else if let Some((before, played)) = self.to_coach.take() {
            self.think(Task::Analyze(before, coach::query(played)), Pending::Coach(before, played));
        }
    }

    fn request_move(&mut self, streak: Option<usize>) {
        let task = Task::Move(self.state.position(), self.query(self.state.level));
        self.think(task, Pending::Move(streak));
    }

    /// A search at a level, within the session's limits.
    fn query(&self, level: Level) -> Query {
        let is_replaced = self.limits_replace_eclipse && level == Level::Eclipse;
        Query { level: (!is_replaced).then_some(level), ..self.limits }
    }

    fn ensure_not_over(&self) -> Result<(), Refusal> {
        match self.state.is_over() {
            true => Err(Refusal::Illegal(IllegalMove::GameOver, self.state.position())),
            false => Ok(()),
        }
    }

    fn go(&mut self) -> Result<(), Refusal> {
        self.ensure_not_over()?;
        self.unspoken_passes = 0;
        self.request_move(None);
        Ok(())
    }

    fn swap(&mut self) -> Result<(), Refusal> {
        let waiting = self.state.attribution().map(|_| !self.state.position().side_to_move());
        let color = self.state.players.machine().or(waiting).ok_or(Refusal::NoMachine)?;
        self.ensure_not_over()?;
        self.cancel_task();
        self.own_players = Players::Person(color);
        self.state.set_players(self.own_players);
        self.save_if_in_play();
        self.events.push(Event::Swapped(self.state.clone()));
        match self.state.is_machines_turn() {
            true => self.reply(None),
            false => self.events.push(Event::Position(self.state.clone())),
        }
        Ok(())
    }

    fn resign(&mut self) -> Result<(), Refusal> {
        self.ensure_not_over()?;
        let fork = self.state.is_finished();
        self.state.resign();
        self.save(fork);
        self.arrive();
        Ok(())
    }

    fn goto(&mut self, moves: usize) -> Result<(), Refusal> {
        if moves > self.state.length() {
            return Err(Refusal::PastTheEnd(self.state.length()));
        }
        self.state.goto(moves);
        self.save_if_in_play();
        self.arrive();
        self.events.push(Event::Navigated(self.state.clone()));
        Ok(())
    }

    fn set_level(&mut self, level: Level) {
        self.state.level = level;
        self.limits_replace_eclipse = false;
        self.save_if_in_play();
    }

    fn hint(&mut self, moves: usize) -> Result<(), Refusal> {
        self.ensure_not_over()?;
        // A weak opponent is no reason for weak advice.
        let level = if self.state.level.is_named() { Level::Eclipse } else { self.state.level };
        let query = Query { best: moves, ..self.query(level) };
        self.think(Task::Analyze(self.state.position(), query), Pending::Hint);
        Ok(())
    }

    fn review(&mut self) -> Result<(), Refusal> {
        let skip = self.state.given_moves;
        if self.state.played() <= skip {
            return Err(Refusal::NothingToReview);
        }
        let options = ReviewOptions::new(Query { level: None, ..self.limits }).skip(skip);
        self.think(Task::Review(self.state.game().clone(), options), Pending::Review);
        Ok(())
    }

    fn start_drill(&mut self, color: Option<Color>, opening: Game) -> Result<(), Refusal> {
        let color = color.or(self.state.players.person()).unwrap_or(Color::Black);
        let rng = Xoshiro256PlusPlus::from_rng(&mut self.rng);
        let (drill, events) = Drill::start(self.book.clone(), color, opening, rng)
            .ok_or(Refusal::NothingToDrill(color))?;
        self.cancel_task();
        self.drill = Some(drill);
        self.forward_drill(events);
        Ok(())
    }

    fn answer_drill(&mut self, answer: Option<Move>) -> Result<(), Refusal> {
        let Some(drill) = &mut self.drill else { return Ok(()) };
        let position = drill.question().position();
        let events = drill.answer(answer).map_err(|why| Refusal::Illegal(why, position))?;
        self.forward_drill(events);
        Ok(())
    }

    fn stop_drill(&mut self) {
        self.forward_drill(Vec::from_iter(self.drill.as_ref().map(Drill::end)));
    }

    /// Passes on the drill's events, and returns to the game if they end it.
    fn forward_drill(&mut self, events: Vec<DrillEvent>) {
        let ended = matches!(events.last(), Some(DrillEvent::Ended { .. }));
        self.events.extend(events.into_iter().map(Event::Drill));
        if ended {
            self.drill = None;
            self.events.push(Event::Position(self.state.clone()));
        }
    }
}

fn play_on(state: &mut GameState, square: Square) -> Result<(), Refusal> {
    state.play(square).map_err(|why| Refusal::Illegal(why, state.position()))
}
