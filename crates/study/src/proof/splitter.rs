//! Choosing the jobs: the open leaves of the proof that selective searches expect.

use std::collections::{HashMap, HashSet};

use antumbra_core::board::{Board, Discs, Move, Position};
use antumbra_core::engine::{Engine, Level, Query, Stop};
use antumbra_core::search::{BoundTest, STEP, Selectivity, opponent_alpha};

use super::job::{ProofError, ProofJob};
use super::tree::{ProofTree, children};

/// The search for a first guess at the score.
const GUESS_LEVEL: Level = Level::Depth(14);
/// Each ply from the root to the jobs about triples the positions, so a slip could fill the memory.
const MAX_POSITIONS: usize = 2_000_000;

/// The jobs of at most `empties` that `tree` still needs, if searches of this `selectivity` are
/// right. There are none once the root's score is proven.
pub fn split(
    engine: &mut Engine,
    tree: &ProofTree,
    empties: usize,
    selectivity: Selectivity,
) -> Result<Vec<ProofJob>, ProofError> {
    let (root, known) = (tree.root, tree.bounds(tree.root));
    let estimate = engine.analyze(root, &Query::at(GUESS_LEVEL), &Stop::new(), |_| {}).verdict;
    let mut score = estimate.eval().nearest_even().clamp(known.lower, known.upper);
    let mut splitter = Splitter { engine, tree, empties, selectivity, guesses: HashMap::new() };
    while splitter.is_above(root, score)? {
        score = score + STEP;
    }
    while !splitter.is_above(root, score - STEP)? {
        score = score - STEP;
    }
    let mut list =
        JobList { tree, guesses: splitter.guesses, jobs: Vec::new(), reached: HashSet::new() };
    for alpha in [score - STEP, score] {
        list.collect(root, alpha, &mut Vec::new());
    }
    Ok(list.jobs)
}

/// What is expected of a position against a bound, where that is not proven.
#[derive(Clone, Copy)]
enum Guess {
    Leaf { is_above: bool },
    Refuted(Move),
    AllFail,
}

type Guesses = HashMap<(Board, Discs), Guess>;

struct Splitter<'a> {
    engine: &'a mut Engine,
    tree: &'a ProofTree,
    empties: usize,
    selectivity: Selectivity,
    guesses: Guesses,
}

impl Splitter<'_> {
    /// A null-window search down to the jobs, which believes what is proven over any search.
    fn is_above(&mut self, position: Position, alpha: Discs) -> Result<bool, ProofError> {
        if let Some(proven) = self.tree.bounds(position).is_above(alpha) {
            return Ok(proven);
        }
        let guess = match self.guesses.get(&(position.board(), alpha)) {
            Some(&guess) => guess,
            None if self.guesses.len() >= MAX_POSITIONS => return Err(ProofError::TooManyJobs),
            None if position.empties().len() <= self.empties && position != self.tree.root => {
                Guess::Leaf { is_above: self.test(position, alpha).bounds.lower > alpha }
            }
            None => self.refutation(position, alpha)?.map_or(Guess::AllFail, Guess::Refuted),
        };
        self.guesses.insert((position.board(), alpha), guess);
        Ok(matches!(guess, Guess::Leaf { is_above: true } | Guess::Refuted(_)))
    }

    /// A move that beats `alpha`. Those that jobs have gone into come first, to waste none of them.
    fn refutation(&mut self, position: Position, alpha: Discs) -> Result<Option<Move>, ProofError> {
        let (begun, mut others): (Vec<_>, Vec<_>) =
            children(position).partition(|it| self.tree.holds(it.1));
        if let Some(mv) = self.first_above(begun, alpha)? {
            return Ok(Some(mv));
        }
        let hint = (others.len() > 1).then(|| self.test(position, alpha).best).flatten();
        others
            .sort_by_cached_key(|&(mv, next)| (mv.square() != hint, self.engine.static_eval(next)));
        self.first_above(others, alpha)
    }

    fn first_above(
        &mut self,
        moves: Vec<(Move, Position)>,
        alpha: Discs,
    ) -> Result<Option<Move>, ProofError> {
        for (mv, next) in moves {
            if !self.is_above(next, opponent_alpha(alpha))? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    fn test(&mut self, position: Position, alpha: Discs) -> BoundTest {
        let found = self.engine.test_bound(position, alpha, self.selectivity, &Stop::new());
        found.expect("nothing stops this search")
    }
}

struct JobList<'a> {
    tree: &'a ProofTree,
    /// Those that have not been visited yet.
    guesses: Guesses,
    jobs: Vec<ProofJob>,
    /// The positions on the lines of `jobs`.
    reached: HashSet<Board>,
}

impl JobList<'_> {
    fn collect(&mut self, position: Position, alpha: Discs, line: &mut Vec<Move>) {
        let refutation = match self.guesses.remove(&(position.board(), alpha)) {
            None => return,
            Some(Guess::Leaf { .. }) => return self.push(line, Some(alpha)),
            Some(Guess::Refuted(mv)) => Some(mv),
            Some(Guess::AllFail) => None,
        };
        for (mv, next) in children(position).filter(|it| refutation.is_none_or(|mv| mv == it.0)) {
            line.push(mv);
            self.collect(next, opponent_alpha(alpha), line);
            line.pop();
        }
        // All that lies below is proven or listed by way of other lines.
        if !self.tree.holds(position) && !self.reached.contains(&position.board()) {
            self.push(line, None);
        }
    }

    fn push(&mut self, line: &[Move], above: Option<Discs>) {
        let job = ProofJob::new(self.tree.root, line, above);
        self.reached.extend(job.path().map(Position::board));
        self.jobs.push(job);
    }
}
