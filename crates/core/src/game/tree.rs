//! Variations and comments.

use crate::board::Square;

/// The lines of play from one position, with a comment on each move. Passes are left out, so a
/// list of squares, a *path*, names a node. The first branch at each node is the main one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveTree {
    comment: String,
    branches: Vec<(Square, MoveTree)>,
}

impl MoveTree {
    /// A tree of one line.
    pub fn of(path: &[Square]) -> MoveTree {
        let mut tree = MoveTree::default();
        tree.add(path);
        tree
    }

    /// The comment on the move that led here; empty if there is none.
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// Replaces the comment. It is kept on one line.
    pub fn set_comment(&mut self, text: &str) {
        self.comment.clear();
        self.add_comment(text);
    }

    /// Adds words to the comment.
    pub fn add_comment(&mut self, text: &str) {
        for word in text.split(|c: char| c.is_ascii_whitespace()).filter(|word| !word.is_empty()) {
            self.comment += if self.comment.is_empty() { "" } else { " " };
            self.comment += word;
        }
    }

    /// The moves from here, the main one first.
    pub fn branches(&self) -> &[(Square, MoveTree)] {
        &self.branches
    }

    /// The node at the end of `path`, if the tree has it.
    pub fn get(&self, path: &[Square]) -> Option<&MoveTree> {
        path.iter().try_fold(self, |node, &square| Some(&node.branches[node.place_of(square)?].1))
    }

    /// The node at the end of `path`. Moves that are new come last among their branches.
    pub fn add(&mut self, path: &[Square]) -> &mut MoveTree {
        path.iter().fold(self, |node, &square| {
            let at = node.place_of(square).unwrap_or_else(|| {
                node.branches.push((square, MoveTree::default()));
                node.branches.len() - 1
            });
            &mut node.branches[at].1
        })
    }

    /// Adds `path`, and makes it the main line.
    pub fn promote(&mut self, path: &[Square]) {
        self.add(path);
        path.iter().fold(self, |node, &square| {
            let at = node.place_of(square).unwrap_or_default();
            node.branches[..=at].rotate_right(1);
            &mut node.branches[0].1
        });
    }

    /// Removes the last move of `path`, and all that follows it.
    pub fn remove(&mut self, path: &[Square]) {
        if let Some((last, before)) = path.split_last() {
            self.add(before).branches.retain(|(square, _)| square != last);
        }
    }

    /// The first branch, its first branch, and so on.
    pub fn main_line(&self) -> Vec<Square> {
        let nodes = std::iter::successors(self.branches.first(), |(_, next)| next.branches.first());
        nodes.map(|&(square, _)| square).collect()
    }

    /// The path to each leaf, the main line's first.
    pub fn lines(&self) -> Vec<Vec<Square>> {
        if self.branches.is_empty() {
            return vec![Vec::new()];
        }
        let after = |(square, next): &(Square, MoveTree)| {
            Vec::from_iter(next.lines().into_iter().map(|rest| [vec![*square], rest].concat()))
        };
        self.branches.iter().flat_map(after).collect()
    }

    /// The tree as a file must have it, where the main line is `game` and ends with that. Whatever
    /// goes on from there becomes a variation of the last move.
    pub(crate) fn ending_with(&self, game: &[Square]) -> MoveTree {
        let mut tree = self.clone();
        tree.promote(game);
        let further = std::mem::take(&mut tree.add(game).branches);
        if let Some((&last, before)) = game.split_last().filter(|_| !further.is_empty()) {
            let again = MoveTree { comment: String::new(), branches: further };
            tree.add(before).branches.insert(1, (last, again));
        }
        tree
    }

    fn place_of(&self, square: Square) -> Option<usize> {
        self.branches.iter().position(|&(own, _)| own == square)
    }
}
