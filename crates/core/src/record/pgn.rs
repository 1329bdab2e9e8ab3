//! PGN, as PlayOK, FlyOrDie, Edax and the converters of WTHOR write it.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag as nom_tag, take_while, take_while1};
use nom::character::complete::{anychar, char, one_of, satisfy, space0};
use nom::combinator::{eof, opt};
use nom::multi::{many_till, many1, separated_list1};
use nom::sequence::{delimited, preceded, terminated};

use super::error::Error;
use super::fields::{self, number, seconds, seconds_text};
use super::model::{Ending, Reason, Record, TagFormat};
use super::moves::{self, MoveListStyle};
use super::parsing::Parsed;
use super::text::{clean, excerpt, known_value, printable};
use super::{board, json, lines, pgn_tree, tagged};
use crate::board::{Color, Move, Position, Square};
use crate::game::{Game, MoveTree, TimeControl};

const QUOTES: &str = "\"\u{201c}\u{201d}\u{201e}\u{ff02}";

fn tag_name(input: &str) -> Parsed<'_, &str> {
    let name = take_while1(|c: char| c.is_alphanumeric() || c == '_');
    let space = || take_while(char::is_whitespace);
    delimited((space(), char('['), space()), name, (space(), one_of(QUOTES))).parse(input)
}

fn tag(input: &str) -> Parsed<'_, (&str, String)> {
    let end = || (one_of(QUOTES), space0, char(']'));
    let escaped =
        alt((preceded(char('\\'), satisfy(|c| c == '\\' || QUOTES.contains(c))), anychar));
    // Many writers escape nothing, so a value ends only at a quote and a bracket together.
    let value = alt((many_till(escaped, end()), terminated(many_till(anychar, end()), eof)));
    (tag_name, value.map(|(chars, _)| String::from_iter(chars))).parse(input)
}

/// A line without the quotes and the empty cells that a spreadsheet adds.
fn unquoted(line: &str) -> Cow<'_, str> {
    let line = line.trim().trim_end_matches(",\"\"").trim_end_matches(";\"\"");
    let line = line.trim_end_matches([',', ';', '\t']);
    match line.strip_prefix('"').and_then(|line| line.strip_suffix('"')) {
        Some(inner) => inner.replace("\"\"", "\"").into(),
        None => line.into(),
    }
}

/// Whether a tag begins here.
pub(super) fn begins(text: &str) -> bool {
    tag_name(text.strip_prefix('"').unwrap_or(text)).is_ok()
}

/// Whether a line begins moves that have no tags, but have a variation such as `(1... f6`.
pub(super) fn begins_bare(line: &str) -> bool {
    let numbered = |text: &str| {
        moves::move_number(text.trim_start())
            .is_ok_and(|(rest, _)| moves::square(rest.trim_start_matches(['.', ' '])).is_ok())
    };
    line.starts_with("1.") && line.split('(').skip(1).any(numbered)
}

/// The length of such moves: up to a blank line, a tag or another first move.
pub(super) fn bare_end(text: &str) -> Option<usize> {
    ["\n\n", "\n[", "\n1. "].iter().filter_map(|mark| Some(text.find(mark)? + 1)).min()
}

/// Whether a line is meant as a tag, well formed or not.
fn is_tag_line(line: &str) -> bool {
    (opt(char::<_, ()>('"')), char('['), space0, satisfy(char::is_alphabetic)).parse(line).is_ok()
        || begins(line)
}

/// Where a game probably begins, in text that follows one too long to read.
pub(super) fn next_game(text: &str) -> Option<usize> {
    ["\n\n[", "\n[Event "].iter().filter_map(|mark| text.find(mark)).min()
}

/// Whether a line begins a game in another format, which could pass for a variation or a comment.
/// One that is `set_apart` from earlier moves is a game if it makes too long a start to be chance.
fn opens_other_format(line: &str, set_apart: bool) -> bool {
    let run_together = line.split(' ').next().is_some_and(|word| word.len() >= 16);
    let is_game = |game: Game| run_together && game != Game::default() || game.turns().len() >= 8;
    let stands_alone = || lines::read(line).is_ok_and(|record| is_game(record.game));
    tagged::prefix(line).is_ok() && line.contains(';')
        || json::prefix(line).is_ok() && line.contains("\":")
        || (run_together || set_apart) && stands_alone()
}

/// Whether `line` is a game of its own, and no part of the `game` before it, which has no result:
/// either it cannot follow that game's moves, or it is set apart and written in another way.
fn is_next_game(game: &str, line: &str, set_apart: bool) -> bool {
    // Each try reads the game again, and no real one is longer.
    if game.len() > 1 << 14
        || alt((moves::square.map(drop), nom_tag("1.").map(drop))).parse(line).is_err()
    {
        return false;
    }
    let Ok(alone) = lines::read(line) else { return false };
    let is_run_together = (moves::square, moves::square).parse(line).is_ok();
    let is_numbered = game.lines().any(|line| moves::move_number(line.trim_start()).is_ok());
    let breaks_off = || read(game).is_ok() && read(&format!("{game}{line}")).is_err();
    is_run_together && is_numbered && set_apart
        || (set_apart || alone.game.turns().len() > 1) && breaks_off()
}

/// The length of the game that `text` begins with: up to its result, or the next game or title.
pub(super) fn end(text: &str) -> Option<usize> {
    let (mut at, mut in_moves, mut in_comment, mut after_blank) = (0, false, false, false);
    let (mut seen, mut has_moved) = ([false; 3], false);
    for raw in text.split_inclusive('\n') {
        let line = lines::tidy(raw);
        let opens_next = || {
            opens_other_format(&line, has_moved && after_blank)
                || has_moved && is_next_game(&text[..at], &line, after_blank)
        };
        if in_moves && !in_comment && opens_next() {
            return Some(at);
        } else if !raw.ends_with('\n') {
            return None;
        } else if in_moves && (begins(&line) || raw.starts_with("```")) {
            return Some(at);
        } else if !in_moves && is_tag_line(&line) {
            // A game with no moves ends where its names come again.
            let name = tag_name(&line).map_or("", |(_, name)| name);
            let once =
                ["Event", "Black", "White"].iter().position(|n| n.eq_ignore_ascii_case(name));
            if once.is_some_and(|index| std::mem::replace(&mut seen[index], true)) && after_blank {
                return Some(at);
            }
        } else if in_moves
            && !in_comment
            && after_blank
            && lines::is_title(&line)
            && !line.contains(['{', '('])
        {
            return Some(at);
        } else if !line.is_empty() {
            in_moves = true;
            let is_plain = !in_comment && line.starts_with(char::is_alphanumeric);
            has_moved = has_moved || is_plain && moves::resembles_moves(&line);
            in_comment =
                line.rfind(['{', '}']).map_or(in_comment, |at| line[at..].starts_with('{'));
            let last = line.rsplit(' ').next().unwrap_or_default();
            if !in_comment && !line.contains(';') && moves::whole_result(last).is_some() {
                return Some(at + raw.len());
            }
        }
        after_blank = line.is_empty();
        at += raw.len();
    }
    None
}

pub(super) fn read(text: &str) -> Result<Record, Error> {
    let (mut record, mut ending, mut how_it_ended) = (Record::default(), None, None);
    let mut body = String::new();
    let (mut in_moves, mut in_comment) = (false, false);
    for raw in text.lines() {
        let is_open = raw.rfind(['{', '}']).map_or(in_comment, |at| raw[at..].starts_with('{'));
        let line =
            if is_open && !is_tag_line(raw.trim_start()) { raw.into() } else { unquoted(raw) };
        let mut rest = &*line;
        if !in_moves && is_tag_line(line.trim_start()) {
            let broken = || {
                Error::malformed(format!("`{}` is not a tag like [Black \"Name\"]", excerpt(&line)))
            };
            let tags;
            (rest, tags) = many1(tag).parse(&*line).map_err(|_| broken().at_slice(text, raw))?;
            for (name, value) in tags {
                match clean(name).to_ascii_lowercase().as_str() {
                    "result" => ending = moves::whole_result(&value).flatten(),
                    "termination" => how_it_ended = Some(value),
                    _ => read_metadata(&mut record, &clean(name), &value)
                        .map_err(|e| e.at_slice(text, raw))?,
                }
            }
        }
        let rest = pgn_tree::clean_moves(rest, &mut in_comment);
        if in_moves || !lines::is_title(&rest) || rest.contains('{') {
            in_moves |= !rest.trim().is_empty();
            body.push_str(&rest);
        }
        // Tag lines stay as blank ones, so that errors count lines rightly.
        body.push('\n');
    }
    moves::replay(&mut record, &body, MoveListStyle::Pgn)?;
    if body.contains(['{', '(']) {
        pgn_tree::read(&mut record, &body);
    }
    let ending = ending.or(record.ending);
    let reason = how_it_ended.as_ref().and_then(|words| termination(&words.to_ascii_lowercase()));
    record.set_ending(ending.map(|ending| Ending { reason, ..ending }));
    if let Some(words) = how_it_ended.filter(|_| record.ending.is_none() || reason.is_none()) {
        record.keep_tag(TagFormat::Pgn, "Termination", &words);
    }
    Ok(record)
}

fn termination(value: &str) -> Option<Reason> {
    let words = [
        ("resign", Reason::Resignation),
        ("time", Reason::Timeout),
        ("infraction", Reason::Forfeit),
        ("abandon", Reason::Forfeit),
        ("agree", Reason::Agreement),
    ];
    words.into_iter().find(|(word, _)| value.contains(word)).map(|(_, reason)| reason)
}

fn read_metadata(record: &mut Record, tag: &str, value: &str) -> Result<(), Error> {
    let name = tag.to_ascii_lowercase();
    let side = usize::from(name.starts_with("white"));
    match name.as_str() {
        "event" => record.event = known_value(value),
        "site" => record.place = known_value(value),
        "round" => record.round = known_value(value),
        // Edax follows the real date with `0.0.0`.
        "date" | "utcdate" if record.date.is_none() && value != "0.0.0" => {
            record.date = known_value(value)
        }
        "black" | "white" => record.players[side] = known_value(value),
        "blackelo" | "whiteelo" | "blackrating" | "whiterating" => {
            record.ratings[side] = number(value);
        }
        "timecontrol" if time_control(value).is_some() => {
            record.time_controls = [time_control(value); 2];
        }
        "fen" => record.game = Game::new(start_position(clean(value).trim())?),
        "date" | "setup" => {}
        "variant" | "gametype" | "boardsize" | "size" => {
            fields::variant(record, value)?;
            if record.given_moves == 0 {
                record.keep_tag(TagFormat::Pgn, tag, value);
            }
        }
        _ => record.keep_tag(TagFormat::Pgn, tag, value),
    }
    Ok(())
}

fn time_control(value: &str) -> Option<TimeControl> {
    let (main, increment) = value.split_once('+').unwrap_or((value, "0"));
    fields::time_control(seconds(main)?, seconds(increment)?)
}

/// Edax's FEN, which lists row 8 first with `p` for Black and `P` for White, or a board string.
fn start_position(text: &str) -> Result<Position, Error> {
    let row = many1(one_of::<_, _, ()>("pP12345678")).map(|runs| {
        let squares = |run: char| match run.to_digit(10) {
            Some(empties) => "-".repeat(empties as usize),
            None => if run == 'p' { "X" } else { "O" }.to_owned(),
        };
        runs.into_iter().map(squares).collect::<String>()
    });
    let rows = separated_list1(char('/'), row);
    let board = match (rows, space0, one_of("bwBW")).parse(text) {
        Ok((_, (rows, _, side))) if rows.len() == 8 && rows.iter().all(|row| row.len() == 8) => {
            rows.into_iter().rev().chain([format!(" {side}")]).collect()
        }
        _ if board::resembles_board(text) => text.to_owned(),
        _ => return Err(Error::malformed("the FEN is not 8 rows of 8 squares, and then b or w")),
    };
    Ok(board::position(&board)?.0)
}

fn fen(position: Position) -> String {
    let row = |squares: &[Square]| {
        let discs: Vec<_> = squares.iter().map(|&square| position.disc_at(square)).collect();
        let runs = discs.chunk_by(|left, right| left == right).map(|run| match run[0] {
            Some(color) => ["p", "P"][color.index()].repeat(run.len()),
            None => run.len().to_string(),
        });
        runs.collect::<String>()
    };
    let rows: Vec<String> = Square::ALL.chunks(8).rev().map(row).collect();
    format!("{} {} - - 0 1", rows.join("/"), ["b", "w"][position.side_to_move().index()])
}

fn result_text(result: Option<Ending>) -> String {
    match result.map(|result| (result.margin, result.winner)) {
        None => "*".to_owned(),
        Some((Some(margin), _)) => {
            let black = (64 + margin.get()) / 2;
            format!("{black}-{}", black - margin.get())
        }
        Some((None, winner)) => {
            winner.map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner.index()]).to_owned()
        }
    }
}

fn write_tags(record: &Record, out: &mut String) {
    let mut tag = |name: &str, value: Option<&str>| {
        out.extend(["[", name, " \""]);
        let value = printable(value.unwrap_or("?"));
        for (at, c) in value.char_indices() {
            // A curly quote could end the value too, but only in front of a bracket.
            let ends =
                QUOTES.contains(c) && value[at + c.len_utf8()..].trim_start().starts_with(']');
            out.extend((c == '\\' || c == '"' || ends).then_some('\\'));
            out.push(c);
        }
        out.push_str("\"]\n");
    };
    let date = record.date.as_deref().map(|date| {
        let Some(parts) = fields::calendar_date(date) else { return date.to_owned() };
        [parts, vec!["??".to_owned(); 2]].concat()[..3].join(".")
    });
    tag("Event", record.event.as_deref());
    tag("Site", record.place.as_deref());
    tag("Date", date.as_deref().or(Some("????.??.??")));
    tag("Round", record.round.as_deref());
    tag("Black", record.player(Color::Black));
    tag("White", record.player(Color::White));
    tag("Result", Some(&result_text(record.result())));
    let [black, white] = record.time_controls;
    let clock = black.filter(|_| black == white).map(|control| {
        let text = format!("{}+{}", seconds_text(control.main), seconds_text(control.increment));
        text.trim_end_matches("+0").to_owned()
    });
    let reason = record.result().and_then(|result| result.reason).map(|reason| match reason {
        Reason::Resignation => "resignation",
        Reason::Timeout => "time forfeit",
        Reason::Forfeit => "rules infraction",
        Reason::Agreement => "agreement",
    });
    let start = Some(record.game.start()).filter(|&start| start != Position::START);
    let optional = [
        ("BlackElo", record.ratings[0].map(|rating| rating.to_string())),
        ("WhiteElo", record.ratings[1].map(|rating| rating.to_string())),
        ("TimeControl", clock),
        ("Termination", reason.map(str::to_owned)),
        ("Variant", (record.given_moves == Record::XOT_MOVES).then(|| "xot".to_owned())),
        ("SetUp", start.map(|_| "1".to_owned())),
        ("FEN", start.map(fen)),
    ];
    for (name, value) in optional.iter().filter(|(_, value)| value.is_some()) {
        tag(name, value.as_deref());
    }
    record.kept_tags(TagFormat::Pgn).for_each(|(name, value)| tag(name, Some(value)));
}

/// Writes a game as PlayOK does, with `--` for a pass, and then a blank line.
pub(super) fn write(record: &Record, out: &mut String) {
    write_tags(record, out);
    if record.tree != MoveTree::default() {
        return out.extend([
            "\n",
            &pgn_tree::write(record),
            " ",
            &result_text(record.result()),
            "\n\n",
        ]);
    }
    for (index, turn) in record.game.turns().iter().enumerate() {
        // Six pairs fit a line of 80 columns, with the result after them.
        out.push(if index % 12 == 0 { '\n' } else { ' ' });
        if index % 2 == 0 {
            out.push_str(&format!("{}. ", index / 2 + 1));
        }
        match turn.mv {
            Move::Play(square) => out.push_str(&square.to_string()),
            Move::Pass => out.push_str("--"),
        }
    }
    let gap = if record.game.turns().is_empty() { "\n" } else { " " };
    out.extend([gap, &result_text(record.result()), "\n\n"]);
}
