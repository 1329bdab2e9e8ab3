//! Autosave, settings, and a home folder in a bad way.

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};

use super::harness::{Home, RunningGame};
use super::{DRAW, WIPE_OUT, assert_says, typed};
use crate::support::finish;

const TWO: &str = "--two-players";

#[test]
fn no_kill_loses_a_move_that_was_shown_or_spoils_a_save() {
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(9);
    let mut cut_short = 0;
    for _ in 0..200 {
        let home = Home::new();
        let mut running = RunningGame::on_pipe(home.command("play --two-players"));
        running.until("to move");
        let start = Instant::now();
        // The last move is left out, for a finished game is not resumed.
        running.press(typed(&DRAW[..118]));
        let seen = rng.random_range(1..6);
        (0..seen).for_each(|_| _ = running.until("played"));
        // Anywhere in the next move or two, however fast the disk is.
        let pause = start.elapsed().mul_f64(rng.random_range(0.0..2.0)) / seen;
        std::thread::sleep(pause.min(Duration::from_millis(50)));
        running.child.kill().unwrap();
        let shown = running.end().1.matches("  a  b  c").count() - 1;

        let resumed = home.play("--resume", "history\n");
        let kept = resumed.lines().last().unwrap();
        assert!(!resumed.contains("damaged") && DRAW.starts_with(kept), "{resumed}");
        assert!(kept.len() / 2 >= shown, "{shown} moves were shown, and {kept} kept");
        cut_short += usize::from(shown < 59);
    }
    assert!(cut_short > 0);
}

#[test]
fn a_new_game_keeps_the_unfinished_one() {
    let home = Home::new();
    home.play(TWO, "f5\nd6\nnew\nd3\nc4c3\n");
    home.play("", "");
    assert_eq!(home.history("--resume", ""), "c4c3");
    assert_eq!(home.history("", "resume 1"), "f5d6");
    assert_eq!(home.history("", "resume 2"), "d3");
    assert_says(&home.play("", "games\n"), "3 games in all");
}

#[test]
fn a_finished_game_is_kept_even_when_play_goes_back_into_it() {
    let home = Home::new();
    home.play(TWO, typed(WIPE_OUT));
    assert_says(&home.play("--resume", ""), "There is no unfinished game");
    assert_eq!(home.history("", "resume 1\ngoto 1\nc5"), "d3c5");
    assert_eq!(home.history("", "resume 1"), WIPE_OUT);
    assert_eq!(home.history("--resume", ""), "d3c5");
}

#[test]
fn review_finds_the_latest_game() {
    let home = Home::new();
    let review = || finish(&mut home.command("review --last --level 1"), "");
    assert_says(&review().stderr, "no game has been played");
    home.play(TWO, format!("f5\nnew\n{}goto 2\n", typed(WIPE_OUT)));
    assert_says(&review().stdout, "9 Black f4");
}

#[test]
fn other_commands_read_the_kept_games() {
    let home = Home::new();
    home.play(TWO, format!("f5\nnew\n{}goto 2\n", typed(WIPE_OUT)));
    let converted = finish(&mut home.command("convert games --to transcript"), "");
    assert_eq!((converted.status, converted.stdout), (Some(0), format!("f5\n{WIPE_OUT}\n")));
    let reviewed = finish(&mut home.command("review games/0002.toml --level 1"), "");
    assert_says(&reviewed.stdout, "9 Black f4");
    assert_eq!(home.history("--two-players --position games/0001.toml", "d6"), "f5d6");
}

#[test]
fn two_running_games_never_share_a_file() {
    let home = Home::new();
    home.play(TWO, "f5\n");
    let mut seats = Vec::new();
    for options in ["--resume", "--resume", TWO, TWO] {
        seats.push(RunningGame::on_pipe(home.command(&format!("play {options}"))));
        let said = seats.last_mut().unwrap().enter("");
        assert_eq!(said.contains("this is a copy"), seats.len() == 2, "{said}");
    }
    for (running, square) in seats.iter_mut().zip(["d6", "f4", "c4", "e6"]) {
        running.press(format!("{square}\nquit\n"));
    }
    seats.into_iter().for_each(|running| assert_eq!(running.end().0, Some(0)));
    let mut games: Vec<_> =
        (1..=4).map(|game| home.history("", &format!("resume {game}"))).collect();
    games.sort();
    assert_eq!(games, ["c4", "e6", "f5d6", "f5f4"]);
}

#[test]
fn damaged_files_are_named_set_aside_and_never_overwritten() {
    let home = Home::new();
    home.play(TWO, "f5\nnew\nd3\n");
    let illegal = home.read("games/0002.toml").replace("d3", "a1");
    home.write("games/0002.toml", &illegal);
    home.write("settings.toml", "level = [");
    let said = home.play("--resume", "set coach on\nnew\nc4\n");
    assert_says(&said, "Resumed game 1.");
    assert_says(&said, "0002.toml is damaged (a1 touches no opposing disc). It is set aside");
    assert_says(&said, "settings.toml is damaged (line 1:");

    home.write("settings.toml", "theme = 'plaid'");
    assert_says(&home.play("", "d3\n"), "settings.toml is damaged (the theme is");
    assert_eq!(home.read("games/0002.toml.damaged"), illegal);
    assert_eq!(home.read("settings.toml.damaged"), "level = [");
    assert_eq!(home.read("settings.toml.damaged-2"), "theme = 'plaid'");
}

#[test]
fn a_later_versions_settings_are_left_alone() {
    let home = Home::new();
    home.write("settings.toml", "version = 2");
    assert_says(&home.play("", "set coach on\n"), "needs a newer Antumbra");
    assert_eq!(home.read("settings.toml"), "version = 2");
}

#[test]
fn a_home_that_cannot_be_written_gets_one_warning() {
    let home = Home::new();
    // Unlike a read-only folder, this stops the superuser too.
    home.write("file", "");
    let mut command = home.command("play --two-players");
    command.env("ANTUMBRA_HOME", home.path("file/home"));
    let run = finish(&mut command, format!("set coach off\n{}", typed(WIPE_OUT)));
    assert_eq!((run.status, run.stdout.matches("Warning").count()), (Some(0), 1), "{run:?}");
    assert_says(&run.stdout, "Black wins 13-0");
}

#[test]
fn settings_last_and_options_override_them_for_one_run() {
    let home = Home::new();
    let marks_and_bells = |options| {
        let said = home.play(options, "f5\n");
        (said.contains('*'), said.matches('\x07').count())
    };
    assert_eq!(marks_and_bells(""), (true, 0));
    home.play("--level 3 --screen-reader", "set marks off\nset sound on\n");
    assert_eq!(marks_and_bells(""), (false, 1));
    assert_eq!(marks_and_bells("--marks --no-sound"), (true, 0));
    assert_says(&home.play("", "settings\nlevel easy\n"), "level dusk");
    assert_says(&home.play("", ""), "against dawn");
    assert_says(&home.read("settings.toml"), "screen-reader = false");
}

#[test]
fn the_protocols_never_read_the_settings() {
    let home = Home::new();
    let reply =
        || finish(&mut home.command("gtp --nodes 2000"), "genmove b\ngenmove w\nshowboard\n");
    let before = reply().stdout;
    home.play("", "set level dawn\nset screen-reader on\nset sound on\nset theme classic\n");
    assert_eq!(reply().stdout, before);
    home.write("settings.toml", "[");
    assert_eq!((reply().stderr, home.read("settings.toml")), (String::new(), "[".to_owned()));
}

#[test]
fn a_saved_game_keeps_its_dealt_moves_wherever_it_is_read() {
    let home = Home::new();
    home.play("--two-players --start random", "moves\nsave dealt.pgn\n");
    home.play("--position dealt.pgn --two-players", "");
    let converted = finish(&mut home.command("convert games --to pgn"), "").stdout;
    let count = |tag| converted.matches(tag).count();
    assert!(count("[Event") > 0 && count("[Variant \"xot\"]") == count("[Event"), "{converted}");
}

#[test]
fn a_save_that_will_not_open_is_named_wherever_it_is_read() {
    let home = Home::new();
    home.play(TWO, "f5\n");
    home.write("games/0002.toml", "version = 99");
    home.write("games/notes.toml", "not a save");
    for source in ["games", "games/0002.toml"] {
        let run = finish(&mut home.command(&format!("convert {source} --to transcript")), "");
        assert!(run.status == Some(1) && run.stderr.contains("newer Antumbra"), "{run:?}");
        assert!(!run.stderr.contains("notes"), "{run:?}");
    }
    assert_says(&home.play(TWO, "load games/0002.toml\n"), "needs a newer Antumbra");
}

#[cfg(unix)]
#[test]
fn saving_another_game_under_the_same_name_asks_first() {
    let home = Home::new();
    let mut running = RunningGame::on_terminal(home.command("play --two-players"));
    for (keys, answer) in [
        ("f5\r", "played"),
        ("save a.ggf\r", "Saved"),
        ("new\r", "New game"),
        ("save a.ggf\r", "Replace it?"),
    ] {
        running.press(keys);
        running.until(answer);
    }
    assert!(home.read("a.ggf").contains("B[F5]"));
}

#[test]
fn looking_back_leaves_a_game_finished() {
    let home = Home::new();
    home.play(TWO, format!("f5\nnew\n{}goto 4\n", typed(WIPE_OUT)));
    assert_says(&home.play("", "games\n"), "Game 2: pass and play, finished, 13-0");
    assert_eq!(home.history("--resume", ""), "f5");
}

#[test]
fn a_resumed_game_says_that_the_machine_waits() {
    let home = Home::new();
    home.play("", "f5\ngoto 1\n");
    assert_says(&home.play("--resume", ""), "Now at move 1 of 2. The machine is waiting");
}

#[test]
fn a_limit_does_not_change_the_level_of_a_saved_game() {
    let home = Home::new();
    home.play("-l dawn", "f5\n");
    let saved = home.read("games/0001.toml");
    let played_on = |options| {
        home.write("games/0001.toml", &saved);
        home.history(options, "resume 1\ngo\ngo\ngo")
    };
    assert_eq!(played_on("--nodes 500"), played_on(""));
    for options in ["--resume --nodes 500", "--resume"] {
        assert_says(&home.play(options, "go\n"), "against dawn");
    }
}

#[test]
fn a_finished_game_keeps_its_players_and_level() {
    let home = Home::new();
    home.play("-l dawn", format!("{WIPE_OUT}\nlevel 3\ngoto 4\nswap\n"));
    assert_says(&home.play("", "games\n"), "Game 1: Black against dawn, finished");
}

#[test]
fn settings_that_are_changed_at_once_are_all_kept() {
    let home = Home::new();
    let mut games = ["marks", "sound", "coach"].map(|key| {
        let mut game = RunningGame::on_pipe(home.command("play --two-players"));
        game.enter("");
        (key, game)
    });
    for round in 0..10 {
        let (word, value) = [("on", true), ("off", false)][round % 2];
        games.iter_mut().for_each(|(key, game)| game.press(format!("set {key} {word}\n")));
        games.iter_mut().for_each(|(_, game)| drop(game.enter("")));
        let stored = home.read("settings.toml");
        assert!(
            games.iter().all(|(key, _)| stored.contains(&format!("{key} = {value}"))),
            "{stored}"
        );
    }
}
