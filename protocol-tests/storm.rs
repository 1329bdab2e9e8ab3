//! Random well-formed commands, sent at random moments in searches, against a model of the game.

use std::time::Duration;

use antumbra::board::{Color, Move, Position};
use antumbra::game::Game;
use antumbra::record::{Format, Record};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::dialogue::Dialogue;
use crate::support::antumbra;

/// A controller that knows what the engine's game must be.
struct Storm {
    engine: Dialogue,
    rng: Xoshiro256PlusPlus,
    game: Game,
}

impl Storm {
    fn new(protocol: &str, seed: u64) -> Storm {
        let mut command = antumbra(&[protocol, "-t", "2", "--hash", "1"]);
        command.args(seed.is_multiple_of(2).then_some("--ponder"));
        command.args((seed % 4 < 2).then_some("--no-book"));
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Storm { engine: Dialogue::with(&mut command), rng, game: Game::default() }
    }

    /// Sends a line, and then sometimes waits long enough for a search to get under way.
    fn send(&mut self, line: &str) {
        self.engine.send(line);
        if self.rng.random_ratio(1, 3) {
            std::thread::sleep(Duration::from_micros(self.rng.random_range(0..4_000)));
        }
    }

    /// A legal move, unless the game is over.
    fn any_move(&mut self) -> Option<Move> {
        let position = self.game.position();
        let square = position.legal_squares().choose(&mut self.rng);
        square.map(Move::Play).or(position.must_pass().then_some(Move::Pass))
    }

    fn level(&mut self) -> u32 {
        [1, 4, 10, 20, 60][self.rng.random_range(0..5)]
    }
}

/// Checks that moves can be played in turn. After the end, an engine can only pass.
#[track_caller]
fn assert_playable<'a>(start: Position, moves: impl Iterator<Item = &'a str>) {
    let mut position = start;
    for mv in moves.map(|name| name.parse::<Move>().unwrap()) {
        if !(position.is_over() && mv == Move::Pass) {
            position = position.play(mv).unwrap_or_else(|why| panic!("{mv} from {start}: {why}"));
        }
    }
}

/// A request to NBoard, and the game that it was made in.
struct Asked {
    command: &'static str,
    game: Game,
}

impl Storm {
    fn nboard_command(&mut self) -> Option<Asked> {
        let command = match self.rng.random_range(0..10) {
            0 | 1 => "go",
            2 => "hint 3",
            3 => "analyze",
            4 => "clear",
            5 => {
                let depth = self.level();
                self.send(&format!("set depth {depth}"));
                return None;
            }
            6 => {
                self.game = Game::default();
                for _ in 0..self.rng.random_range(0..70) {
                    self.any_move().inspect(|&mv| self.game.play(mv).unwrap());
                }
                let ggf = Format::Ggf.text(&Record::new(self.game.clone()));
                self.send(&format!("set game {}", ggf.trim_end()));
                return None;
            }
            _ => {
                let mv = self.any_move()?;
                self.game.play(mv).unwrap();
                self.send(&format!(
                    "move {}",
                    if mv == Move::Pass { "PA".into() } else { mv.to_string() }
                ));
                return None;
            }
        };
        self.send(command);
        (command != "clear").then(|| Asked { command, game: self.game.clone() })
    }
}

/// Takes the answer to one request from the front of `lines`.
fn check_answer<'a>(Asked { command, game }: &Asked, lines: &mut impl Iterator<Item = &'a str>) {
    let opening = lines.next().unwrap();
    if *command == "hint 3" && game.outcome().is_some() {
        return assert!(opening.starts_with("status Game over"), "{opening}");
    }
    assert!(opening.starts_with("status "), "{command}: {opening}");
    loop {
        let line = lines.next().unwrap();
        match (*command, &line.split([' ', '/']).collect::<Vec<_>>()[..]) {
            ("go", ["===", mv, ..]) => return assert_playable(game.position(), [*mv].into_iter()),
            ("hint 3" | "analyze", ["status"]) => return,
            ("go" | "hint 3", ["search" | "book", pv, ..]) => {
                assert_playable(game.position(), pv.split('-'));
            }
            ("go" | "hint 3", ["nodestats", ..]) => {}
            ("analyze", ["analysis", ply, _]) => {
                assert!(ply.parse::<usize>().unwrap() <= game.turns().len(), "{line}");
            }
            _ => panic!("{command} brought {line}"),
        }
    }
}

#[test]
fn nboard_answers_every_request_in_order_and_for_its_own_position() {
    for seed in 0..4 {
        let mut storm = Storm::new("nboard", seed);
        for ping in 0..60 {
            let length = storm.rng.random_range(0..8);
            let asked: Vec<_> = (0..length).filter_map(|_| storm.nboard_command()).collect();
            storm.send(&format!("ping {ping}"));
            let lines = storm.engine.until(|line| line.starts_with("pong"));
            let mut lines = lines.iter().map(String::as_str);
            asked.iter().for_each(|asked| check_answer(asked, &mut lines));
            assert_eq!(lines.collect::<Vec<_>>(), [format!("pong {ping}")], "seed {seed}");
        }
        storm.engine.hang_up();
        assert!(storm.engine.rest().is_empty());
    }
}

impl Storm {
    /// Interrupts whatever the command starts, and returns its response without the `=`.
    #[track_caller]
    fn ask(&mut self, command: &str) -> Result<String, String> {
        let id: u16 = self.rng.random();
        self.send(&format!("{id} {command}"));
        self.send("# interrupt");
        let response = self.engine.until(str::is_empty).join("\n");
        let text = response[1..].strip_prefix(&id.to_string()).expect(&response).trim().to_owned();
        if response.starts_with('=') { Ok(text) } else { Err(text) }
    }

    fn gtp_command(&mut self) {
        let position = self.game.position();
        let side = position.side_to_move();
        match self.rng.random_range(0..12) {
            0 => assert_eq!(self.ask("undo").is_ok(), self.game.undo().is_some()),
            1 => {
                let level = self.level();
                self.ask(&format!("set_level {level}")).unwrap();
            }
            2 => {
                let mv = self.ask(&format!("reg_genmove {side}")).unwrap();
                assert_playable(position, [mv.as_str()].into_iter());
            }
            3 => {
                let hints = self.ask("antumbra-hints 2").unwrap();
                for label in hints.lines().filter_map(|line| line.strip_prefix("LABEL ")) {
                    assert_playable(position, label.split(' ').take(1));
                }
            }
            4 => {
                let taken = (!position.empties()).choose(&mut self.rng).unwrap();
                assert_eq!(self.ask(&format!("play {side} {taken}")), Err("illegal move".into()));
            }
            _ if position.is_over() => {
                let outcome = self.game.outcome().unwrap();
                let winner = outcome.winner().map(|side| (side.to_string(), outcome.margin(side)));
                let score = winner.map_or("0".into(), |(name, by)| format!("{}{by}", &name[..1]));
                assert_eq!(self.ask("final_score"), Ok(score));
                self.ask("clear_board").unwrap();
                self.game = Game::default();
            }
            5..=8 => {
                let mv = self.ask(&format!("genmove {side}")).unwrap().parse().unwrap();
                self.game.play_as(side, mv).unwrap();
            }
            _ => {
                let mv = self.any_move().unwrap();
                self.ask(&format!("play {side} {mv}")).unwrap();
                self.game.play(mv).unwrap();
            }
        }
    }
}

#[test]
fn gtp_keeps_the_same_game_as_its_controller() {
    for seed in 0..4 {
        let mut storm = Storm::new("gtp", seed);
        for _ in 0..250 {
            storm.gtp_command();
            let shown = antumbra::record::parse(storm.ask("showboard").unwrap()).unwrap();
            let (shown, known) = (shown.game.position(), storm.game.position());
            // A finished board does not say whose turn it is.
            let same_discs = Color::BOTH.iter().all(|&side| shown.discs(side) == known.discs(side));
            let is_same = if known.is_over() { same_discs } else { shown == known };
            assert!(is_same, "seed {seed}: {shown}, not {known}");
        }
        storm.engine.hang_up();
        assert!(storm.engine.rest().is_empty());
    }
}
