//! The rules and the tips, in a few positions to play.

use antumbra_core::board::Move;
use antumbra_core::game::Game;
use antumbra_core::record;

use super::lesson::{Lesson, LessonKind, LessonOutput, Tone};

struct TutorialStep {
    position: &'static str,
    question: &'static str,
    /// The right moves.
    right: &'static [&'static str],
    /// What to say after a wrong one.
    hint: &'static str,
    moral: &'static str,
}

const STEPS: [TutorialStep; 8] = [
    TutorialStep {
        position: "-------- -------- -------- ---OX--- ---XO--- -------- -------- -------- X",
        question: "You are Black. A move must trap a straight line of white discs between the new disc \
                   and another of yours. Play d3, c4, f5 or e6.",
        right: &["f5", "d3", "c4", "e6"],
        hint: "",
        moral: "The trapped disc has flipped to your side.",
    },
    TutorialStep {
        position: "-------- -------- --X-XO-- ---OO--- --XO---- -------- -------- -------- X",
        question: "A move flips every line that it traps: across, down and diagonally. Find the one that \
                   flips three lines.",
        right: &["e5"],
        hint: "That flips only one line. Look for a square beside three white discs.",
        moral: "All three lines have flipped.",
    },
    TutorialStep {
        position: "XO-O---- O------- -------- -------- -------- -------- -------- -------- X",
        question: "A side with no move must pass, and may pass only then. Play c1 or a3, and see.",
        right: &["c1", "a3"],
        hint: "",
        moral: "White had to pass. When neither side can move, the one with more discs wins.",
    },
    TutorialStep {
        position: "-OX----- -------- -------- ---OX--- ---XO--- -------- -------- -------- X",
        question: "A corner can never be flipped, since no line runs through it. Take one.",
        right: &["a1"],
        hint: "That is no corner. Look at the top left.",
        moral: "That disc is stable, and so are those that run along the edge from it.",
    },
    TutorialStep {
        position: "-------- -------- --O----- ---XO--- ---OO--- -------- -------- -------- X",
        question: "The squares diagonally beside the corners are X-squares. They often give a corner away. \
                   Play a move that does not.",
        right: &["f4", "d6", "f6"],
        hint: "From the X-square b2, White would take the corner a1.",
        moral: "Stay off the squares beside an empty corner while you can.",
    },
    TutorialStep {
        position: "-------- -------- -------- ---OX--- ---XOX-- -----O-- -------- -------- X",
        question: "Having many moves, which is mobility, matters more than having many discs. Find the move \
                   that leaves White only two replies.",
        right: &["e6"],
        hint: "That leaves White five or more. Try a quiet move, tucked in among the discs.",
        moral: "Flip few discs and stay inside, until your opponent has only bad moves left.",
    },
    TutorialStep {
        position: "--O-O--- ---O---- ---X---- ---XO--- ---OX--- -------- -------- -------- X",
        question: "White has left a gap on the top edge. Wedge a disc into it.",
        right: &["d1"],
        hint: "The gap is between c1 and e1.",
        moral: "White cannot flip a wedge along the edge, and you can use it to flip White's discs.",
    },
    TutorialStep {
        position: "XXXXXXXO XXOOOOOO XOXXXOXX XXXXOXX- XOXOOXO- XOOOXOXO XXXXXXXX XXXO-OOO O",
        question: "Now you are White. The last move in a region usually keeps its discs. So play into a \
                   region with an odd number of empty squares, which is parity.",
        right: &["e8"],
        hint: "That region has two squares, so Black would move last in it.",
        moral: "Black must now open the last region, and you move last in that one too.",
    },
];

#[derive(Default)]
pub(crate) struct Tutorial {
    /// How many steps have been posed.
    posed: usize,
    has_erred: bool,
}

fn start(step: &TutorialStep) -> Game {
    record::parse(step.position).expect("a test reads each step").game
}

impl Lesson for Tutorial {
    fn kind(&self) -> LessonKind {
        LessonKind::Tutorial
    }

    fn pose(&mut self, out: &mut LessonOutput) -> bool {
        let Some(step) = STEPS.get(self.posed) else { return false };
        (self.posed, self.has_erred) = (self.posed + 1, false);
        out.set_up(start(step));
        out.say(
            Tone::Question,
            format!("Step {} of {}. {}", self.posed, STEPS.len(), step.question),
        );
        true
    }

    fn answer(&mut self, mv: Option<Move>, out: &mut LessonOutput) {
        let step = &STEPS[self.posed - 1];
        match mv {
            Some(mv) if step.right.contains(&&*mv.to_string()) => {
                out.grade(None, !self.has_erred);
                out.play(&[mv]);
                out.say(Tone::Right, format!("Right. {}", step.moral));
                out.wait(true);
            }
            Some(_) => out.say(Tone::Wrong, format!("{} Try again.", step.hint)),
            None => out.say(Tone::Note, format!("Play {}.", step.right[0])),
        }
        self.has_erred = true;
    }
}

#[cfg(test)]
mod tests {
    use antumbra_core::board::{Bitboard, Position};

    use super::*;

    #[test]
    fn the_right_moves_of_each_step_are_those_that_do_what_it_asks() {
        let aims: [fn(Position, Position) -> bool; 8] = [
            |_, _| true,
            |before, after| before.board().opponent.len() - after.board().mover.len() == 3,
            |_, after| after.must_pass(),
            |_, after| !(after.board().opponent & Bitboard::CORNERS).is_empty(),
            |_, after| (after.legal_squares() & Bitboard::CORNERS).is_empty(),
            |_, after| after.legal_squares().len() == 2,
            |_, after| after.to_string().starts_with("--OXO"),
            |_, after| {
                after.empties().all(|square| !(square.neighbours() & after.empties()).is_empty())
            },
        ];
        for (step, aim) in STEPS.iter().zip(aims) {
            let position = start(step).position();
            let moves =
                position.legal_moves().filter(|&mv| aim(position, position.play(mv).unwrap()));
            let (mut moves, mut right) =
                (Vec::from_iter(moves.map(|mv| mv.to_string())), step.right.to_vec());
            moves.sort();
            right.sort_unstable();
            assert_eq!(moves, right, "{}", step.question);
            assert_eq!(step.hint.is_empty(), moves.len() == position.legal_squares().len());
        }
    }
}
