//! GTP: framing, turns, clocks, files and GoGui's extensions.

use std::time::Duration;

use antumbra::board::{Color, Move};
use antumbra::game::Game;

use crate::dialogue::{BLACK_IS_STUCK, Dialogue, WHITE_IS_STUCK, WIPE_OUT, game};
use crate::support::{antumbra, finish, run};

struct Gtp(Dialogue);

impl Gtp {
    fn at_level(level: &str) -> Gtp {
        Gtp(Dialogue::start(&["gtp", "-l", level, "--seed", "1"]))
    }

    /// An engine that has been told these moves, and no passes.
    fn after(moves: &str) -> Gtp {
        let mut gtp = Gtp::at_level("2");
        for turn in game(moves).turns().iter().filter(|turn| turn.mv != Move::Pass) {
            gtp.tell(&format!("play {} {}", turn.before.side_to_move(), turn.mv));
        }
        gtp
    }

    fn response(&mut self) -> String {
        self.0.until(str::is_empty).join("\n").trim_end().to_owned()
    }

    fn ask(&mut self, command: &str) -> String {
        self.0.send(command);
        self.response()
    }

    #[track_caller]
    fn tell(&mut self, command: &str) {
        assert_eq!(self.ask(command), "=", "{command}");
    }

    fn choose(&mut self, color: Color) -> Move {
        let response = self.ask(&format!("genmove {}", color.to_string().to_lowercase()));
        response.strip_prefix("= ").unwrap().parse().unwrap()
    }

    /// A move, and the seconds of CPU that it took. On one thread those are at most the time on
    /// the clock, and other work on the machine cannot add to them.
    fn choose_timed(&mut self, color: Color) -> (Move, f64) {
        let cpu = |gtp: &mut Gtp| gtp.ask("cputime")[2..].parse::<f64>().unwrap();
        let (before, mv) = (cpu(self), self.choose(color));
        (mv, cpu(self) - before)
    }

    fn state(&mut self) -> [String; 2] {
        [self.ask("gogui-rules_board"), self.ask("gogui-rules_side_to_move")]
    }

    /// Checks that a command fails, and changes nothing.
    #[track_caller]
    fn refuses(&mut self, command: impl AsRef<[u8]>, response: &str) {
        let before = self.state();
        self.0.send(command);
        assert_eq!(self.response(), response);
        assert_eq!(self.state(), before);
    }

    fn undo_all(&mut self) -> usize {
        let undone = std::iter::repeat_with(|| self.ask("undo")).take_while(|r| r == "=").count();
        assert_eq!(self.ask("undo"), "? cannot undo");
        undone
    }
}

#[test]
fn responses_are_framed_and_in_order() {
    let input = b"\xef\xbb\xbfprotocol_version\r\n\n \t\n# \xff\n7 name # x\n\t8\tcl\x01ear_board \n\
        Name\n9\n10 genmove\nknown_command play\nknown_command fly\n2147483647 list_games\nquit\nname\n";
    let run = run(&["gtp"], input);
    assert_eq!(
        run.stdout,
        "= 2\n\n=7 Antumbra\n\n=8\n\n? unknown command\n\n?9 unknown command\n\n\
         ?10 syntax error\n\n= true\n\n= false\n\n=2147483647 Othello\n\n=\n\n"
    );
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}

#[test]
fn every_listed_command_is_known_and_the_required_ones_are_listed() {
    let mut gtp = Gtp::at_level("1");
    let list = gtp.ask("list_commands");
    let names: Vec<_> = list[2..].lines().collect();
    for name in &names {
        assert_eq!(gtp.ask(&format!("known_command {name}")), "= true");
    }
    let required = "protocol_version name version known_command list_commands quit boardsize \
        clear_board komi play genmove loadsgf reg_genmove list_games set_level gogui-interrupt";
    assert!(required.split(' ').all(|name| names.contains(&name)), "{list}");
}

#[test]
fn the_colour_to_move_plays_normally() {
    let mut gtp = Gtp::at_level("2");
    gtp.tell("play BLACK f5");
    assert!(["= F4", "= D6", "= F6"].contains(&gtp.ask("genmove W").as_str()));
    assert_eq!(gtp.ask("gogui-rules_side_to_move"), "= black");
}

#[test]
fn an_omitted_pass_is_inferred_and_undone_with_the_move_after_it() {
    for (command, responses) in [("play w e3", &["="][..]), ("genmove w", &["= E3", "= F6"])] {
        let mut gtp = Gtp::after(BLACK_IS_STUCK);
        let before = gtp.state();
        assert_eq!(before[1], "= black");
        gtp.refuses("play w h8", "? illegal move");
        assert!(responses.contains(&gtp.ask(command).as_str()));
        gtp.tell("undo");
        assert_eq!(gtp.state(), before);
        assert_eq!(gtp.undo_all(), 8);
    }
    Gtp::after(WHITE_IS_STUCK).tell("play b g4");
}

#[test]
fn a_colour_cannot_move_while_the_other_has_the_turn_and_a_move() {
    let mut gtp = Gtp::at_level("2");
    gtp.refuses("play w e3", "? illegal move");
    gtp.refuses("genmove w", "? cannot move: it is not White's turn");
    gtp.refuses("reg_genmove w", "? cannot move: it is not White's turn");
    assert_eq!(gtp.undo_all(), 0);
}

#[test]
fn a_colour_with_no_move_may_pass_at_any_time_and_each_pass_is_one_undo() {
    for (command, response) in [("play {} PASS", "="), ("genmove {}", "= pass")] {
        let pass = |gtp: &mut Gtp, color, next: &str| {
            assert_eq!(gtp.ask(&command.replace("{}", color)), response);
            assert_eq!(gtp.ask("gogui-rules_side_to_move"), format!("= {next}"));
        };
        let mut gtp = Gtp::after(BLACK_IS_STUCK);
        gtp.refuses("play b e3", "? illegal move");
        pass(&mut gtp, "b", "white");
        pass(&mut gtp, "b", "white");
        gtp.tell("play w e3");
        assert_eq!(gtp.undo_all(), 11);

        let mut gtp = Gtp::after(WIPE_OUT);
        pass(&mut gtp, "b", "white");
        pass(&mut gtp, "w", "black");
        pass(&mut gtp, "w", "black");
        assert_eq!(gtp.ask("final_score"), "= B+64");
        assert_eq!(gtp.undo_all(), 12);
    }
}

#[test]
fn a_colour_with_a_move_may_not_pass() {
    let mut gtp = Gtp::after("f5");
    gtp.refuses("play w pass", "? illegal move");
    gtp.refuses("play b pass", "? illegal move");
    Gtp::after(BLACK_IS_STUCK).refuses("play w pass", "? illegal move");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let mut gtp = Gtp::after("f5");
    for (command, cause) in [
        ("play w a1", "illegal move"),
        ("play w f5", "illegal move"),
        ("play w j10", "illegal move"),
        ("play w", "syntax error"),
        ("play red d6", "syntax error"),
        ("play wd6", "syntax error"),
        ("play w d6 c3", "syntax error"),
        ("boardsize 19", "unacceptable size"),
        ("boardsize 99999999999999999999999", "unacceptable size"),
        ("boardsize eight", "syntax error"),
        ("set_game Go", "unsupported game"),
        ("komi much", "syntax error"),
        ("time_settings 1 2", "syntax error"),
        ("time_left b nan 0", "syntax error"),
        ("final_score", "cannot score"),
        ("loadsgf no-such-file", "cannot load file"),
        ("loadsgf .", "cannot load file"),
    ] {
        gtp.refuses(command, &format!("? {cause}"));
    }
    gtp.refuses(b"play w \xff\xfe", "? syntax error");
    gtp.refuses(b"\xc3\x28\x00", "? unknown command");
    gtp.refuses(format!("5 play w d6{}", " ".repeat(2 << 20)), "?5 line too long");
    for command in ["komi 6.5", "komi -7", "set_game Othello", "set_game Reversi"] {
        gtp.tell(command);
    }
    assert_eq!(gtp.undo_all(), 1);
}

#[test]
fn the_rules_extension_describes_each_kind_of_position() {
    let mut gtp = Gtp::after("f5");
    let board = "= ........\n........\n........\n...XXX..\n...OX...\n........\n........\n........";
    assert_eq!(gtp.ask("gogui-rules_board"), board);
    assert_eq!(gtp.ask("gogui-rules_legal_moves"), "= F4 D6 F6");
    assert_eq!(gtp.ask("gogui-rules_captured_count"), "= 1 4");
    assert!(gtp.ask("showboard").contains("\n4 . . . O X . . .\n5 . . . X X X . .\n"));
    assert_eq!(Gtp::after(BLACK_IS_STUCK).ask("gogui-rules_legal_moves"), "= pass");

    let mut gtp = Gtp::after(WIPE_OUT);
    assert_eq!(gtp.ask("gogui-rules_legal_moves"), "=");
    assert_eq!(gtp.ask("gogui-rules_final_result"), "= Black wins 64-0.");
}

#[test]
fn analysis_labels_legal_squares_at_every_level() {
    let mut gtp = Gtp(Dialogue::start(&["gtp", "--nodes", "20000"]));
    gtp.tell("play b f5");
    for entry in gtp.ask("gogui-analyze_commands")[2..].lines() {
        assert!(gtp.ask(entry.splitn(3, '/').nth(2).unwrap()).starts_with('='), "{entry}");
    }
    for level in ["dawn", "dusk", "1", "2"] {
        gtp.tell(&format!("set_level {level}"));
        let response = gtp.ask("antumbra-hints");
        let (labels, text) = response.split_once('\n').unwrap();
        let mut squares: Vec<_> = labels.split(' ').skip(2).step_by(2).collect();
        squares.sort();
        assert_eq!(squares, ["D6", "F4", "F6"]);
        assert!(labels.starts_with("= LABEL ") && text.starts_with("TEXT White "), "{response}");
    }
    assert!(gtp.ask("set_level 61").starts_with("? unknown level"));
}

#[test]
fn reg_genmove_repeats_itself_and_leaves_no_trace() {
    let (mut asked, mut unasked) = (Gtp::at_level("dawn"), Gtp::at_level("dawn"));
    for color in Color::BOTH.repeat(4) {
        let command = format!("reg_genmove {color}");
        let (before, first) = (asked.state(), asked.ask(&command));
        assert!((0..5).all(|_| asked.ask(&command) == first));
        assert_eq!(asked.state(), before);
        assert_eq!(asked.choose(color), unasked.choose(color));
    }
}

#[test]
fn an_interrupt_ends_the_search_before_it_and_gets_no_response() {
    let mut gtp = Gtp::at_level("60");
    gtp.0.send("1 genmove b");
    std::thread::sleep(Duration::from_millis(100));
    gtp.0.send("# interrupt\n2 set_level 1\n3 genmove w");
    let responses = [(); 3].map(|()| gtp.response());
    assert!(["=1 D3", "=1 C4", "=1 F5", "=1 E6"].contains(&responses[0].as_str()));
    assert!(responses[1] == "=2" && responses[2].starts_with("=3 "), "{responses:?}");
}

#[test]
fn every_kind_of_clock_bounds_a_search_that_would_never_end() {
    for settings in [
        "time_settings 1 0 0",
        "time_settings 0 1 4",
        "time_settings 999999 0 0\ntime_left b 0 0",
        "time_settings 1 1 5\ntime_left b 0 0",
        "time_settings 1 1 0\ntime_left b 1 0",
        "time_settings 1 0 0\nclear_board",
    ] {
        let mut gtp = Gtp::at_level("60");
        settings.lines().for_each(|command| gtp.tell(command));
        let (mv, seconds) = gtp.choose_timed(Color::Black);
        Game::default().play(mv).unwrap();
        assert!(seconds < 1.0, "{settings}: {seconds}");
    }
}

#[test]
fn a_clock_of_no_time_is_no_clock() {
    let game = |settings: &str| {
        let input = format!("{settings}\n{}", "genmove b\ngenmove w\n".repeat(8));
        run(&["gtp", "-l", "6", "-t", "1", "--seed", "1"], input).stdout
    };
    assert_eq!(game("time_settings 0 0 0\ntime_left b 0 0"), game("komi 0\nkomi 0"));
}

#[test]
fn a_clock_that_has_seen_no_reading_still_runs_down() {
    let mut gtp = antumbra(&["gtp", "--no-book", "-l", "60", "-t", "1"]);
    let input = format!("time_settings 2 0 0\n{}", "genmove b\ngenmove w\n".repeat(3));
    let log = finish(gtp.env("RUST_LOG", "info"), input).stderr;
    for color in Color::BOTH {
        let (mut most, mut moves) = (2000_u64, 0);
        for line in log.lines().filter_map(|line| line.split_once(&format!("{color} took "))) {
            let numbers = Vec::from_iter(line.1.split(' ').filter_map(|word| word.parse().ok()));
            let [used, left] = numbers[..] else { panic!("{log}") };
            (most, moves) = (most.saturating_sub(used), moves + 1);
            assert!(left <= most, "{log}");
        }
        assert!(moves == 3 && most < 2000, "{log}");
    }
}

#[test]
fn a_whole_game_fits_in_its_clock() {
    let mut gtp = Gtp::at_level("60");
    gtp.tell("time_settings 1 0 0");
    let (mut game, mut used) = (Game::default(), [0.0; 2]);
    while game.outcome().is_none() {
        let color = game.position().side_to_move();
        let (mv, seconds) = gtp.choose_timed(color);
        game.play(mv).unwrap();
        used[color.index()] += seconds;
    }
    // The margin is for the test's own commands, and for a system that counts CPU time in ticks.
    assert!(used.iter().all(|&seconds| seconds < 1.2), "{used:?}");
}

#[test]
fn loadsgf_sets_up_a_position_and_its_history() {
    let folder = tempfile::tempdir().unwrap();
    let mut gtp = Gtp(Dialogue::with(antumbra(&["gtp"]).current_dir(&folder)));
    let load = |gtp: &mut Gtp, text: &str, before: &str| {
        std::fs::write(folder.path().join("game.sgf"), text).unwrap();
        gtp.ask(&format!("loadsgf game.sgf {before}"))
    };
    let quarry = "(;GM[2]SZ[8];B[dc];W[cc];B[bc];W[bb];B[fe];W[ac];B[aa];W[ca];W[ec])";
    let gogui = "(;SZ[8];B[df];W[cf];B[bf];W[bg];B[fd];W[af];B[ah];W[ch];B[];W[ef])";
    let end = Gtp::after(&format!("{BLACK_IS_STUCK}e3")).state();
    let stuck = Gtp::after(BLACK_IS_STUCK).state();
    let passed = [stuck[0].clone(), "= white".to_owned()];
    for (text, before, state, history) in [
        (quarry, "", &end, 9),
        (quarry, "9", &stuck, 8),
        (quarry, "10", &end, 9),
        (gogui, "999", &end, 10),
        (gogui, "9", &stuck, 8),
        (gogui, "10", &passed, 9),
    ] {
        assert_eq!(load(&mut gtp, text, before), "=");
        assert_eq!((&gtp.state(), gtp.undo_all()), (state, history), "{text} {before}");
    }

    assert_eq!(load(&mut gtp, quarry, ""), "=");
    for text in ["", "(;GM[2]SZ[10];B[dc])", "(;GM[2]SZ[8];B[dc];W[aa])", "f5pad6"] {
        assert_eq!(load(&mut gtp, text, ""), "? cannot load file");
        assert_eq!(gtp.state(), end);
    }

    let white_to_move = format!("{}OX------XO{} O", "-".repeat(27), "-".repeat(27));
    assert_eq!(load(&mut gtp, &white_to_move, ""), "=");
    assert_eq!(gtp.state()[1], "= white");
    gtp.tell("clear_board");
    gtp.tell("play b f5");
    assert_eq!(gtp.state(), Gtp::after("f5").state());
}

#[test]
fn two_engines_play_whole_games_with_spoken_and_omitted_passes() {
    for (spoken, level) in [(true, "3"), (false, "3"), (true, "dusk"), (false, "dawn")] {
        let mut players = [Gtp::after(BLACK_IS_STUCK), Gtp::after(BLACK_IS_STUCK)];
        players[0].tell(&format!("set_level {level}"));
        let mut game = game(BLACK_IS_STUCK);
        while game.outcome().is_none() {
            if !spoken {
                game.pass_if_forced();
            }
            let color = game.position().side_to_move();
            let mv = players[color.index()].choose(color);
            game.play_as(color, mv).unwrap();
            players[(!color).index()].tell(&format!("play {color} {mv}"));
        }
        let score = match game.outcome().unwrap().margin(Color::Black).get() {
            0 => "= 0".to_owned(),
            margin @ 1.. => format!("= B+{margin}"),
            margin => format!("= W+{}", -margin),
        };
        assert_eq!(players.map(|mut gtp| gtp.ask("final_score")), [score.clone(), score]);
    }
}
