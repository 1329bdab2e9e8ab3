//! What a request asks for, once its positions and moves have been checked.

use antumbra_core::board::{Move, Position};
use antumbra_core::book::Book;
use antumbra_core::engine::Query;
use antumbra_core::game::Game;
use antumbra_core::record::Record;

use super::answer::Body;
use super::error::{ApiError, ApiErrorKind};
use super::request::{AnalyzeRequest, Best, Id, Limited, Operation, Request};
use super::search::Search;
use crate::book_json::BookReport;
use crate::book_listing::BookListing;
use crate::games;
use crate::review::{GameHeader, GameSource, ReviewOptions};

pub enum ApiTask {
    /// It needs no search, so it is done already.
    Done(Body),
    Search(Search),
    /// To end the requests that have this id.
    Cancel(Id),
}

impl ApiTask {
    /// Reads a line. `default` has the limits for a request that gives none.
    pub fn read(line: &str, default: &Query, book: &Book) -> (Id, Result<ApiTask, ApiError>) {
        match Request::parse(line) {
            Ok(Request { id, operation }) => (id, ApiTask::new(operation, default, book)),
            Err((id, error)) => (id, Err(error)),
        }
    }

    fn new(operation: Operation, default: &Query, book: &Book) -> Result<ApiTask, ApiError> {
        Ok(match operation {
            Operation::Position(request) => {
                ApiTask::Done(Body::Position(line(request.position)?.position().into()))
            }
            Operation::Book(request) => {
                let listing = BookListing::new(book, &line(request.position)?);
                let listing = listing.map_err(|error| ApiErrorKind::Engine.because(error))?;
                ApiTask::Done(Body::Book(BookReport::new(&listing, false)))
            }
            Operation::Cancel(request) => ApiTask::Cancel(request.target),
            Operation::Move(Limited { request, limits }) => ApiTask::Search(Search::Move {
                position: line(request.position)?.position(),
                query: limits.for_play(default),
                seed: request.seed,
                use_book: request.book.unwrap_or(true),
            }),
            Operation::Analyze(Limited { request, limits }) => {
                ApiTask::Search(analysis(request, limits.for_analysis(default)?)?)
            }
            Operation::Review(Limited { request, limits }) => {
                let record = record("game", &request.game)?;
                let header = GameHeader::new(&record, GameSource::Text("argument".into()), 1);
                ApiTask::Search(Search::Review {
                    options: ReviewOptions::new(limits.for_analysis(default)?)
                        .skip(record.given_moves),
                    game: Box::new((header, record.game)),
                    progress: request.progress.unwrap_or_default(),
                })
            }
        })
    }
}

fn record(key: &str, text: &str) -> Result<Record, ApiError> {
    games::parse(text).map_err(|error| ApiErrorKind::Position.saying(format!("{key}: {error}")))
}

fn line(position: Option<String>) -> Result<Game, ApiError> {
    Ok(record("position", &position.unwrap_or_default())?.game)
}

fn analysis(request: AnalyzeRequest, limits: Query) -> Result<Search, ApiError> {
    let position = line(request.position)?.position();
    let best = match (request.best, &request.only) {
        (Some(Best::Count(count)), _) => count.get(),
        (None, None) => 1,
        _ => Query::ALL,
    };
    let mut query = Query { best, win_loss_draw: request.wld.unwrap_or_default(), ..limits };
    if let Some(only) = request.only {
        if only.is_empty() {
            return Err(ApiErrorKind::Request.saying("only: the list has no move"));
        }
        let moves = only.iter().map(|text| legal_move(position, text));
        query =
            query.only(moves.collect::<Result<Vec<_>, _>>()?.into_iter().flat_map(Move::square));
    }
    Ok(Search::Analyze { position, query, progress: request.progress.unwrap_or_default() })
}

fn legal_move(position: Position, text: &str) -> Result<Move, ApiError> {
    games::legal_move(position, text)
        .map_err(|why| ApiErrorKind::Move.saying(format!("only: {why}")))
}
