//! GGF, PGN, SGF and JSON as other programs write them, and as we do.

use std::time::Duration;

use super::*;
use crate::board::{Color, Discs, Eval, Move};
use crate::game::TimeControl;
use crate::record::{Ending, Note, Reason, parse_ggf};

fn clock(main: u64, increment: u64) -> Option<TimeControl> {
    Some(TimeControl::new(Duration::from_secs(main), Duration::from_secs(increment)))
}

#[test]
fn ggf_numbers_are_read_in_every_form_and_never_spoil_a_move() {
    let moves = "B[F5//3.25]W[d6/-1,50/5.0E-4]B[C3/NaN/-1]W[D3/x/1e999]B[C4/2/3/4]";
    let record = parse_ggf(ggf("TB[1:30:00/10/30]TW[05:00//02:00]RE[2:r]", moves)).unwrap();
    assert_eq!(line(&record), TIGER);
    assert_eq!(record.note(0), Note::new(None, Some(Duration::from_millis(3250))));
    assert_eq!(
        record.note(1),
        Note::new(Some(Eval::from_discs(-1.5)), Some(Duration::from_micros(500)))
    );
    assert_eq!([record.note(2), record.note(3)], [Note::default(); 2]);
    assert_eq!(record.time_controls, [clock(5400, 10), clock(300, 0)]);
    assert_eq!(
        record.ending,
        Some(Ending { reason: Some(Reason::Resignation), ..Ending::by_margin(Discs::of(2)) })
    );
    assert_eq!(parse_ggf(ggf("TI[0]", "")).unwrap(), Record::default());
}

#[test]
fn ggf_keeps_a_trailing_pass_and_adds_none() {
    let text = written(BEFORE_PASS, Format::Ggf);
    assert!(parse_ggf(&text).unwrap().game.position().must_pass());
    let passed = parse_ggf(text.replace(";)", "B[PA];)")).unwrap().game;
    assert_eq!(passed.turns().last().map(|turn| turn.mv), Some(Move::Pass));
    assert_eq!(passed.position().side_to_move(), Color::White);
}

#[test]
fn the_strict_entry_takes_one_whole_ggf_game_only() {
    let game = ggf("", "B[F5]");
    for text in ["", "f5", "(;GM[2]SZ[8];B[f5])", "(;;)", &game[..game.len() - 2], &game.repeat(2)]
    {
        assert!(parse_ggf(text).is_err(), "{text}");
    }
}

#[test]
fn ggf_names_are_not_escaped() {
    let mut bytes = ggf("PB[Bob [2000] :)]PW[Ren?\\]", "B[F5]").into_bytes();
    *bytes.iter_mut().find(|byte| **byte == b'?').unwrap() = 0xe9;
    for record in [parse(&bytes), parse_ggf(&bytes)] {
        assert_eq!(
            record.unwrap().players,
            ["Bob [2000] :)", "René\\"].map(|name| Some(name.to_owned()))
        );
    }
}

#[test]
fn an_archive_line_may_hold_two_games() {
    let komi = ggf("TY[s8kr20]KB[F5/2.00/27.23]KW[F5/-8.27]KM[-3.133]RE[-22.87]", "B[f5]");
    let zeros = ggf("", "B[c4]").replace("O*------*O", "0X______x0");
    assert_reads(&format!("2 {komi}{zeros}\nset game {komi}"), &["f5", "c4", "f5"]);
}

#[test]
fn a_wipe_out_is_blacks_whatever_the_tag_says() {
    for (format, right, wrong) in [
        (Format::Ggf, "RE[+64.000]", "RE[-64.000]"),
        (Format::Pgn, "64-0", "0-1"),
        (Format::Sgf, "RE[B+64]", "RE[W+64]"),
    ] {
        let text = written(WIPE_OUT, format);
        assert!(text.contains(right), "{text}");
        let record = parse(text.replace(right, wrong)).unwrap();
        assert_eq!((record.ending, record.result()), (None, Some(Ending::by_margin(Discs::MAX))));
    }
}

#[test]
fn pgn_comments_and_variations_hold_no_moves() {
    let text = "[Event \"?\"]\n[Date \"2026.??.??\"]\n[Date \"0.0.0\"]\n[White \"A \"B\" {C\"] [Result \"0-1\"]\n\
                [TimeControl \"120+2\"]\n\n 1. f5 {f4?\n\nwins 1-0\n} d6 (1... f6 (1... f4) {)}) 2. c3\nd3 $1 ; e3 1-0\n3. c4\n{? wins -31-95} *";
    let record = parse(text).unwrap();
    assert_eq!(line(&record), TIGER);
    assert_eq!(record.player(Color::White), Some("A \"B\" {C"));
    assert_eq!((record.event, record.date.as_deref()), (None, Some("2026.??.??")));
    assert_eq!(
        record.ending.map(|ending| (ending.winner, ending.margin)),
        Some((Some(Color::White), None))
    );
    assert_eq!(record.time_controls, [clock(120, 2); 2]);
}

#[test]
fn pgn_games_end_without_a_result_or_a_blank_line() {
    let text = "[Black \"a\"]\n\n[Black \"b\"]\n1. F5 D6\n[Black \u{201c}c\u{201d}]\n1. C4\n\nNext round\n\"[Black \"\"d\"\"]\",\n1. D3,";
    assert_reads(text, &[&line(&Record::default()), "f5d6", "c4", "d3"]);
}

#[test]
fn pgn_may_come_in_a_code_fence_or_in_quoted_cells() {
    assert_reads("```pgn\n[Black \"a\"]\n1. F5 D6\n```\n", &["f5d6"]);
    assert_reads("\"[Black \"\"a\"\"]\";\"\"\n\"1. F5 D6\";\"\"\n", &["f5d6"]);
}

#[test]
fn fen_lists_row_8_first_with_black_in_lower_case() {
    let tag = "[FEN \"8/8/3P4/3Ppp2/2ppp3/2pP4/8/8 w - - 0 1\"]";
    assert_reads(&format!("{tag}\n\n1. f4 *"), &[&format!("{TIGER_BOARD} f4")]);
    assert!(written(TIGER_BOARD, Format::Pgn).contains(tag));
}

#[test]
fn moves_are_given_only_if_a_tag_says_so() {
    let given = |text: &str| parse(text).unwrap().given_moves;
    assert_eq!(given("f5d6c4d3c3f4f6g5"), 0);
    assert_eq!(given("[Variant \"xot\"]\n1. f5 d6 2. c4 d3 3. c3 f4 4. f6 g5"), 8);
}

#[test]
fn sgf_is_read_in_each_dialect() {
    for text in [
        "(;GM[2]FF[4]\nSZ[8]\n;B[fe];W[df];B[cc]\n;W[dc];B[cd]\n)",
        "(;FF[4]SZ[8]AP[GoGui:1.5];B[fd];W[dc];B[cf];W[df];B[ce])",
        "(;FF[4]GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]RE[Void]B[f5];W[d6];B[c3];W[d3];B[c4];)",
        "(\n;GaMe[2]SiZe[8]C[a \\] (;B[a1\\]) \\\\];B[f5](;W[d6];B[c3](;W[d3];B[c4])(;W[a1]))(;W[f6]))",
    ] {
        assert_reads(text, &[TIGER]);
    }
    assert_reads(
        "(;GM[2]AB[cc][cd:ed][ee:fe]AW[dc][de:df];W[fd])",
        &[&format!("{TIGER_BOARD} f4")],
    );
    let text = written(&format!("{BEFORE_PASS}a1"), Format::Sgf);
    for pass in [";B[];W[a1]", ";B[PA];W[a1]", ";B[tt];W[a1]"] {
        assert_eq!(parse(text.replace(";W[a1]", pass)).unwrap().game, parse(&text).unwrap().game);
    }
}

#[test]
fn quest_json_is_read_alone_and_in_lists() {
    let game = r#"{"players":[{"name":"a}"},{"name":"b"}],"tcb":60000,
        "position":{"moves":[{"t":218,"m":"f5"},{"m":"d6"},{"s":"LOSE:TIMEUP"}]}}"#;
    let record = parse(format!(r#"5:::{{"args":[{game}]}}"#)).unwrap();
    assert_eq!((line(&record).as_str(), record.player(Color::Black)), ("f5d6", Some("a}")));
    assert_eq!(record.note(0).time, Some(Duration::from_millis(218)));
    assert_eq!(record.ending, Some(Ending::win(Color::White, Reason::Timeout)));
    assert_reads(&format!("[{game},{game},\n{game}\n]"), &["f5d6"; 3]);
    let squares = (0..BEFORE_PASS.len()).step_by(2).map(|at| &BEFORE_PASS[at..at + 2]);
    let moves: Vec<_> = squares.chain(["-"]).map(|m| serde_json::json!({ "m": m })).collect();
    let passed = parse(serde_json::json!({ "position": { "moves": moves } }).to_string()).unwrap();
    assert_eq!(passed.game.turns().len(), 35);
}

#[test]
fn what_we_write_does_not_change() {
    let tags = "PC[Club]DT[1710115200]PB[Ann]PW[B\\b]RE[-64:t]RB[1500.5]TI[1:30]";
    let record = parse(ggf(tags, "B[f5/1.5/2]W[d6]B[c3]")).unwrap();
    let expected = [
        (Format::Transcript, "f5d6c3\n".to_owned()),
        (
            Format::Ggf,
            ggf("PC[Club]DT[1710115200]PB[Ann]PW[B\\b]RE[-64.000:t]RB[1500.5]TI[1:30]TY[8]", "B[F5/1.50/2]W[D6]B[C3]") + "\n",
        ),
        (
            Format::Pgn,
            "[Event \"?\"]\n[Site \"Club\"]\n[Date \"2024.03.11\"]\n[Round \"?\"]\n[Black \"Ann\"]\n\
             [White \"B\\\\b\"]\n[Result \"0-64\"]\n[BlackElo \"1500.5\"]\n[TimeControl \"90\"]\n\
             [Termination \"time forfeit\"]\n\n1. f5 d6 2. c3 0-64\n\n"
                .to_owned(),
        ),
        (
            Format::Sgf,
            "(;GM[2]FF[4]CA[UTF-8]SZ[8]PC[Club]DT[2024-03-11]PB[Ann]PW[B\\\\b]BR[1500.5]TM[90]RE[W+T]\
             ;B[f5];W[d6];B[c3])\n"
                .to_owned(),
        ),
    ];
    for (format, text) in expected {
        assert_eq!(format.text(&record), text);
    }
}

#[test]
fn a_ggf_clock_has_whole_seconds_and_stays_a_clock() {
    for (main, increment, text) in
        [(60_500, 100, "TI[1:00]"), (500, 0, "TI[1]"), (0, 2500, "TI[0/2]")]
    {
        let control =
            TimeControl::new(Duration::from_millis(main), Duration::from_millis(increment));
        let record = Record { time_controls: [Some(control); 2], ..Record::default() };
        assert!(Format::Ggf.text(&record).contains(text), "{text}");
    }
}

#[test]
fn a_pgn_game_with_no_result_does_not_swallow_a_transcript() {
    let spaced = "1. d3 c3 2. b3 d2 3. e1 d6 4. d7 e3 5. f4";
    assert_reads(&format!("[Black \"A\"]\n1. f5 d6\n\n{spaced}\n"), &["f5d6", WIPE_OUT]);
    assert_reads(&format!("[Black \"A\"]\n{{Not f5 d6}}\n\n{spaced}\n"), &[WIPE_OUT]);
    assert_reads("[Black \"A\"]\nf5 f6\n\ne6 f4\n", &["f5f6e6f4"]);
}

#[test]
fn a_pgn_tag_may_have_any_name_on_a_line_of_its_own() {
    for name in ["2ndBoard", "_Source", "\u{ff11}st"] {
        let record = parse(format!("[Event \"x\"][{name} \"y\"]\n\n1. f5 d6 *\n")).unwrap();
        let text = Format::Pgn.text(&record);
        let again = parse(&text).unwrap();
        assert!(text.contains(" \"y\"]\n") && again.game == record.game, "{text}");
        assert_eq!(Format::Pgn.text(&again), text);
    }
}
