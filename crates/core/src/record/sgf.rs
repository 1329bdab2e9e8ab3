//! SGF, as Quarry, Edax, Cassio and GoGui write it.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{alpha1, anychar, char, multispace0, one_of};
use nom::combinator::recognize;
use nom::multi::{many0, many0_count, many1};
use nom::sequence::{delimited, preceded};

use super::annotations::{MAX_NESTING, TreeBuilder};
use super::error::Error;
use super::fields::{self, number, seconds, seconds_text};
use super::model::{Ending, Reason, Record, TagFormat};
use super::moves;
use super::parsing::Parsed;
use super::text::{clean, excerpt, known_value, printable};
use crate::board::{Bitboard, Color, Discs, Move, Position, Square};
use crate::game::{Game, MoveTree};

/// The properties that may name a square without being a move.
const MARKUP: [&str; 13] =
    ["C", "N", "CR", "MA", "SQ", "TR", "SL", "TB", "TW", "DD", "VW", "L", "M"];

struct SgfProperty<'a> {
    name: String,
    /// Slices of the game's text, with their escapes.
    values: Vec<&'a str>,
    in_root: bool,
}

fn property(input: &str) -> Parsed<'_, (&str, Vec<&str>)> {
    let content = many0_count(alt((is_not("]\\"), recognize((char('\\'), anychar)))));
    let value = delimited((multispace0, char('[')), recognize(content), char(']'));
    (alpha1, many1(value)).parse(input)
}

/// Old versions of SGF spell `SZ` as `SiZe`.
fn normal_name(name: &str) -> String {
    let capitals: String = name.chars().filter(char::is_ascii_uppercase).collect();
    if capitals.is_empty() || name.len() <= 2 { name.to_ascii_uppercase() } else { capitals }
}

/// What makes up the tree of moves, in the order of the text.
enum TreeItem<'a> {
    Open,
    Close,
    Move(&'a str),
    Comment(&'a str),
}

/// The properties of the main line, which is everything before the first closing parenthesis, and
/// the whole tree.
fn parse(text: &str) -> Result<(Vec<SgfProperty<'_>>, Vec<TreeItem<'_>>), Error> {
    let (mut properties, mut items, mut rest) = (Vec::new(), Vec::new(), text);
    // A node's comment is on its move, whichever comes first.
    let mut comments = Vec::new();
    let (mut depth, mut nodes, mut on_main_line) = (0_usize, 0, true);
    loop {
        // A spreadsheet may end each line with the commas of empty cells.
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let error = |message: String| Err(Error::malformed(message).at_slice(text, rest));
        if let Ok((after, mark)) = one_of::<_, _, ()>("(;)").parse(rest) {
            items.append(&mut comments);
            items.extend(match mark {
                '(' => Some(TreeItem::Open),
                ')' => Some(TreeItem::Close),
                _ => None,
            });
            match mark {
                '(' if depth == MAX_NESTING => {
                    return error(format!("variations are nested more than {MAX_NESTING} deep"));
                }
                '(' => depth += 1,
                ';' => nodes += 1,
                _ if depth <= 1 => return Ok((properties, items)),
                _ => (depth, on_main_line) = (depth - 1, false),
            }
            rest = after;
        } else if let Ok((after, (name, values))) = property(rest) {
            let name = normal_name(name);
            match name.as_str() {
                "B" | "W" => items.push(TreeItem::Move(values[0])),
                "C" => comments.push(TreeItem::Comment(values[0])),
                _ => {}
            }
            if on_main_line {
                properties.push(SgfProperty { name, values, in_root: nodes == 1 });
            }
            rest = after;
        } else if rest.contains(']') {
            return error(format!("expected an SGF property, not `{}`", excerpt(rest)));
        } else {
            return error("the SGF game is cut short: `)` is missing".to_owned());
        }
    }
}

fn unescaped(value: &str) -> Option<String> {
    known_value(&text_of(value))
}

fn text_of(value: &str) -> String {
    let joined = (char::<_, ()>('\\'), char('\n')).map(|_| None);
    let letter = alt((preceded(char('\\'), anychar), anychar)).map(Some);
    let (_, letters) = many0(alt((joined, letter))).parse(value).unwrap_or_default();
    String::from_iter(letters.into_iter().flatten()).replace('\n', " ")
}

/// Which row the letter `a` means in a square of two letters.
#[derive(Clone, Copy)]
enum RowOrder {
    /// Under `GM[2]`.
    FromTop,
    /// GoGui's way, with no `GM`.
    FromBottom,
}

impl RowOrder {
    fn square(self, value: &str) -> Option<Square> {
        let value = clean(value).trim().to_ascii_lowercase();
        let &[column @ b'a'..=b'h', row @ b'a'..=b'h'] = value.as_bytes() else {
            return value.parse().ok();
        };
        let row = match self {
            RowOrder::FromTop => row - b'a',
            RowOrder::FromBottom => b'h' - row,
        };
        Square::at((column - b'a').into(), row.into())
    }

    /// One square, or the rectangle between two.
    fn area(self, value: &str) -> Option<Bitboard> {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (self.square(from)?, self.square(to)?);
        let between = |at: usize, a: usize, b: usize| (a.min(b)..=a.max(b)).contains(&at);
        let inside = |at: &Square| {
            between(at.column(), from.column(), to.column())
                && between(at.row(), from.row(), to.row())
        };
        Some(Square::ALL.into_iter().filter(inside).collect())
    }
}

/// Refuses other games and sizes, and says how squares are written.
fn dialect(properties: &[SgfProperty]) -> Result<RowOrder, Error> {
    let value = |name: &str| {
        let found = properties.iter().find(|property| property.name == name)?;
        Some(clean(found.values[0]).trim().to_owned())
    };
    let rows = match value("GM").as_deref() {
        Some("2") => RowOrder::FromTop,
        Some("1") => return Err(Error::unsupported("Go, GM[1],")),
        Some(other) => return Err(Error::unsupported(format!("the game GM[{}]", excerpt(other)))),
        None if ["SZ", "B", "W", "AB", "AW"].into_iter().all(|name| value(name).is_none()) => {
            return Err(Error::malformed(
                "no `GM`, `SZ` or move says that this is an Othello game",
            ));
        }
        None => RowOrder::FromBottom,
    };
    match value("SZ").as_deref() {
        None | Some("8" | "8:8") => Ok(rows),
        Some(size) => Err(Error::board_size(size)),
    }
}

/// The start position, from the properties before the first move.
fn start_position(
    head: &[SgfProperty],
    first_mover: Color,
    rows: RowOrder,
) -> Result<Position, Error> {
    let values = |name: &'static str| {
        let named = head.iter().filter(move |property| property.name == name);
        named.flat_map(|property| &property.values).filter(|value| !value.trim().is_empty())
    };
    let area = |name: &'static str| {
        values(name).try_fold(Bitboard::EMPTY, |area, value| match rows.area(value) {
            Some(more) => Ok(area | more),
            None => Err(Error::malformed(format!("`{name}[{}]` names no square", excerpt(value)))),
        })
    };
    let (mut discs, cleared) = ([area("AB")?, area("AW")?], area("AE")?);
    let usual = discs == [Bitboard::EMPTY; 2];
    if usual {
        discs = Color::BOTH.map(|color| Position::START.discs(color) & !cleared);
    }
    let side = match values("PL")
        .next_back()
        .map(|value| clean(value).trim().to_ascii_uppercase())
        .as_deref()
    {
        None if usual => Color::Black,
        None => first_mover,
        Some("B" | "1") => Color::Black,
        Some("W" | "2") => Color::White,
        Some(other) => {
            return Err(Error::malformed(format!("`PL[{}]` is not B or W", excerpt(other))));
        }
    };
    Position::new(discs[0], discs[1], side).map_err(|error| Error::malformed(error.to_string()))
}

fn mover(property: &SgfProperty) -> Option<Color> {
    ["B", "W"].iter().position(|name| property.name == *name).map(|index| Color::BOTH[index])
}

pub(super) fn read(text: &str) -> Result<Record, Error> {
    let (properties, items) = parse(text)?;
    let rows = dialect(&properties)?;
    let first_move = properties.iter().position(|p| mover(p).is_some()).unwrap_or(properties.len());
    let first_mover = properties.iter().find_map(mover).unwrap_or(Color::Black);
    // The properties of one node come in any order, and Edax has a move in the root.
    let head = first_move.max(properties.iter().take_while(|property| property.in_root).count());
    let mut record =
        Record::new(Game::new(start_position(&properties[..head], first_mover, rows)?));
    for (index, property) in properties.iter().enumerate() {
        let outcome = match (mover(property), property.name.as_str()) {
            (Some(color), _) => play(&mut record, color, &property.values, rows),
            (None, "AB" | "AW" | "AE") if index >= head => {
                Err(Error::malformed("discs are set up after the first move"))
            }
            (None, "AB" | "AW" | "AE") => Ok(()),
            (None, _) => read_metadata(&mut record, property, rows),
        };
        outcome.map_err(|error| error.at_slice(text, property.values[0]))?;
    }
    record.set_ending(record.ending);
    if items.iter().skip(1).any(|item| matches!(item, TreeItem::Open | TreeItem::Comment(_))) {
        read_tree(&mut record, &items, rows);
    }
    Ok(record)
}

fn read_tree(record: &mut Record, items: &[TreeItem], rows: RowOrder) {
    let mut builder = TreeBuilder::new(record);
    for item in items {
        match *item {
            TreeItem::Open => builder.open(false),
            TreeItem::Close => builder.close(),
            TreeItem::Comment(value) => builder.comment(&text_of(value)),
            TreeItem::Move(value) => match rows.square(value) {
                Some(square) => builder.play(square),
                None if is_pass(value) => {}
                None => builder.fail(|line| moves::not_a_move(line, value)),
            },
        }
    }
    builder.finish(record);
}

fn is_pass(value: &str) -> bool {
    matches!(value.trim(), "" | "tt" | "TT") || clean(value).trim().parse() == Ok(Move::Pass)
}

fn play(record: &mut Record, color: Color, values: &[&str], rows: RowOrder) -> Result<(), Error> {
    let (turn, game) = (record.game.turns().len(), &mut record.game);
    let &[value] = values else { return Err(moves::not_a_move(game, &values.join("]["))) };
    match rows.square(value) {
        Some(square) => moves::play(game, Some(color), square.into()),
        None if is_pass(value) => moves::play(game, Some(color), Move::Pass),
        None => moves::play_text(game, Some(color), value),
    }?;
    if matches!(&game.turns()[turn..], [only] if only.mv == Move::Pass) {
        record.spoken_passes.push(turn);
    }
    Ok(())
}

fn read_metadata(record: &mut Record, property: &SgfProperty, rows: RowOrder) -> Result<(), Error> {
    let (name, value) = (property.name.as_str(), property.values[0]);
    if name == "RU" {
        fields::variant(record, value)?;
    }
    match name {
        "PB" | "PW" => record.players[usize::from(name == "PW")] = unescaped(value),
        "BR" | "WR" => record.ratings[usize::from(name == "WR")] = number(value),
        "DT" => record.date = unescaped(value),
        "EV" => record.event = unescaped(value),
        "PC" => record.place = unescaped(value),
        "RE" => record.ending = result(&clean(value).trim().to_ascii_uppercase()),
        "RO" => record.round = unescaped(value),
        "ON" if value.trim().eq_ignore_ascii_case("xot") => record.given_moves = Record::XOT_MOVES,
        "TM" => {
            let control =
                seconds(value).and_then(|main| fields::time_control(main, Duration::ZERO));
            record.time_controls = [control; 2];
        }
        _ if !property.in_root && !MARKUP.contains(&name) && rows.square(value).is_some() => {
            return Err(moves::not_a_move(&record.game, &format!("{name}[{value}]")));
        }
        // These describe the file, and the writer has its own.
        "GM" | "FF" | "CA" | "SZ" | "AP" | "PL" => {}
        _ if property.in_root && property.values.len() == 1 && name != "C" => {
            record.keep_tag(TagFormat::Sgf, name, &unescaped(value).unwrap_or_default());
        }
        _ => {}
    }
    Ok(())
}

fn result(value: &str) -> Option<Ending> {
    let (winner, how) = match value.split_once('+') {
        Some(("B", how)) => (Color::Black, how),
        Some(("W", how)) => (Color::White, how),
        _ => return matches!(value, "0" | "DRAW").then(|| Ending::by_margin(Discs::ZERO)),
    };
    let margin =
        number(how).filter(|&lead| lead > 0.0).and_then(|lead| Discs::new(lead.ceil() as i32));
    let reason = match how.chars().next() {
        Some('R') => Some(Reason::Resignation),
        Some('T') => Some(Reason::Timeout),
        Some('F') => Some(Reason::Forfeit),
        _ => None,
    };
    Some(Ending { winner: Some(winner), margin: margin.map(|lead| winner.for_black(lead)), reason })
}

fn result_text(result: Ending) -> String {
    let Some(winner) = result.winner else { return "0".to_owned() };
    let how = match (result.reason, result.margin) {
        (Some(Reason::Resignation), _) => "R".to_owned(),
        (Some(Reason::Timeout), _) => "T".to_owned(),
        (Some(Reason::Forfeit), _) => "F".to_owned(),
        (_, margin) => margin.map(|margin| margin.get().abs().to_string()).unwrap_or_default(),
    };
    format!("{}+{how}", winner.letter())
}

fn write_set_up(start: Position, out: &mut String) {
    let [black, white] = Color::BOTH.map(|color| start.discs(color));
    // With no disc listed, a reader assumes the usual four.
    let cleared =
        if (black | white).is_empty() { !Position::START.empties() } else { Bitboard::EMPTY };
    for (name, squares) in [("AB", black), ("AW", white), ("AE", cleared)] {
        out.push_str(if squares.is_empty() { "" } else { name });
        out.extend(squares.map(|square| format!("[{square}]")));
    }
    out.extend(["PL[", start.side_to_move().letter(), "]"]);
}

/// Writes a game on one line. Squares such as `f5`, with no passes, suit both Quarry and Edax.
pub(super) fn write(record: &Record, out: &mut String) {
    out.push_str("(;GM[2]FF[4]CA[UTF-8]SZ[8]");
    let date = record.date.as_deref().map(|date| {
        fields::calendar_date(date).map_or_else(|| date.to_owned(), |parts| parts.join("-"))
    });
    let [black, white] = record.time_controls;
    let clock = black.filter(|control| black == white && control.increment.is_zero());
    let properties = [
        ("EV", record.event.clone()),
        ("RO", record.round.clone()),
        ("PC", record.place.clone()),
        ("DT", date),
        ("PB", record.players[0].clone()),
        ("PW", record.players[1].clone()),
        ("BR", record.ratings[0].map(|rating| rating.to_string())),
        ("WR", record.ratings[1].map(|rating| rating.to_string())),
        ("TM", clock.map(|control| seconds_text(control.main))),
        ("ON", (record.given_moves == Record::XOT_MOVES).then(|| "xot".to_owned())),
        ("RE", record.result().map(result_text)),
    ];
    let kept = record.kept_tags(TagFormat::Sgf).map(|(name, value)| (name, Some(value.to_owned())));
    for (name, value) in properties.into_iter().chain(kept) {
        value.inspect(|value| write_property(name, value, out));
    }
    if record.game.start() != Position::START {
        write_set_up(record.game.start(), out);
    }
    write_node(&record.tree.ending_with(&record.game.path()), record.game.start(), out);
    out.push_str(")\n");
}

fn write_property(name: &str, value: &str, out: &mut String) {
    let value = printable(value).replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    out.extend([name, "[", &value, "]"]);
}

fn write_node(node: &MoveTree, position: Position, out: &mut String) {
    if !node.comment().is_empty() {
        write_property("C", node.comment(), out);
    }
    let position = position.play(Move::Pass).unwrap_or(position);
    let [open, close] = if node.branches().len() > 1 { ["(", ")"] } else { ["", ""] };
    for (square, next) in node.branches() {
        if let Ok(after) = position.play((*square).into()) {
            out.push_str(&format!("{open};{}[{square}]", position.side_to_move().letter()));
            write_node(next, after, out);
            out.push_str(close);
        }
    }
}
