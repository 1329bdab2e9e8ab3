//! The lines that NBoard reads, in the forms that its parser and its board accept.

use std::time::Duration;

use antumbra_core::board::{Eval, Move, Verdict};
use antumbra_core::book::BookMove;
use antumbra_core::engine::{Analysis, Choice};
use antumbra_core::record::upper_case;

/// The GUI shows only the first 28 characters or so, but a log has room for more.
const LONGEST_STATUS: usize = 200;

/// A status line. One character beyond Latin-1 would silence the engine for good.
pub(super) fn status(text: &str) -> String {
    let shown = text.chars().map(|c| if c.is_ascii_graphic() || c == ' ' { c } else { '?' });
    format!("status {}", shown.take(LONGEST_STATUS).collect::<String>()).trim_end().to_owned()
}

pub(super) fn chosen(choice: &Choice, elapsed: Duration) -> String {
    let eval = choice.verdict.map(discs).unwrap_or_default();
    format!("=== {}/{eval}/{:.3}", upper_case(choice.mv), elapsed.as_secs_f64())
}

/// One iteration, as a block of `search` lines.
pub(super) fn search(found: &Analysis) -> impl Iterator<Item = String> {
    block(found, depth_token(found))
}

/// The same block twice, first with no depth. Two changes of token make the GUI drop all other rows.
pub(super) fn search_alone(found: &Analysis) -> impl Iterator<Item = String> {
    block(found, "0".to_owned()).chain(search(found))
}

fn block(found: &Analysis, depth: String) -> impl Iterator<Item = String> {
    let lines = found.lines.iter();
    lines.map(move |line| format!("search {} {} 0 {depth}", names(&line.pv), discs(line.verdict)))
}

/// A move of the book, at its price under the contempt. The book counts no games.
pub(super) fn book(known: &BookMove, pv: &[Move], price: Eval) -> String {
    let depth = known.verdict.exact().map_or(known.depth.to_string(), |_| "100%".to_owned());
    format!("book {} {:.2} 0 {depth}", names(pv), price.discs())
}

pub(super) fn nodestats(nodes: u64, elapsed: Duration) -> String {
    format!("nodestats {nodes} {:.3}", elapsed.as_secs_f64())
}

pub(super) fn analysis(ply: usize, for_black: Verdict) -> String {
    format!("analysis {ply} {}", discs(for_black))
}

fn names(pv: &[Move]) -> String {
    pv.iter().map(|&mv| upper_case(mv)).collect::<Vec<_>>().join("-")
}

fn discs(verdict: Verdict) -> String {
    format!("{:.2}", verdict.eval().discs())
}

/// The GUI drops rows when the token changes, so a block has one: that of its least sure line.
pub(super) fn depth_token(found: &Analysis) -> String {
    let certainty = found.lines.iter().map(|line| match line.verdict {
        // The GUI takes 100% for proof.
        Verdict::Likely { confidence, .. } => (1, format!("{}%", confidence.get().min(99))),
        Verdict::Outcome(_) => (2, "100%W".to_owned()),
        Verdict::Proven(_) => (3, "100%".to_owned()),
        _ => (0, found.depth.to_string()),
    });
    certainty.min().map(|(_, token)| token).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::board::{Discs, Eval, Percent, Square};
    use antumbra_core::engine::Line;

    #[test]
    fn a_block_claims_no_more_than_its_least_sure_line() {
        let proven = Verdict::Proven(Discs::MAX);
        for (verdict, tail) in [
            (Verdict::Estimate(Eval::from_discs(-1.25)), "-1.25 0 12"),
            (Verdict::Likely { discs: Discs::ZERO, confidence: Percent(100) }, "0.00 0 99%"),
            (Verdict::Outcome(std::cmp::Ordering::Less), "-1.00 0 100%W"),
            (proven, "64.00 0 100%"),
        ] {
            let mv = Move::Play(Square::F5);
            let lines =
                [proven, verdict].map(|verdict| Line::new(mv, verdict, vec![mv, Move::Pass]));
            let found = Analysis::new(lines.into(), verdict, 12);
            let token = tail.rsplit(' ').next().unwrap();
            let block = [format!("search F5-PA 64.00 0 {token}"), format!("search F5-PA {tail}")];
            assert_eq!(search(&found).collect::<Vec<_>>(), block);
        }
    }
}
