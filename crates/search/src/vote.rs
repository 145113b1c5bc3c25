//! Which thread's answer is played.

use motley_game::Action;

use crate::{Report, Score};

/// What the worst score among the threads counts for, in centipawns.
const LEAST_VOTE: i64 = 14;

/// The deepest report with the action that has the most votes. Each thread's vote counts by its depth, and by how far its
/// score is above the worst. The first thread decides alone if any has seen a forced result, since only it proves those.
pub(crate) fn elect(mut reports: Vec<Report>) -> Report {
    let ballot = |report: &Report| match report.lines.first()?.score {
        Score::Centipawns(centipawns) => Some((report.best_action()?, report.depth, centipawns.into())),
        Score::Mate(_) => None,
    };
    let ballots: Vec<(Action, u32, i64)> =
        reports.iter().map(ballot).collect::<Option<_>>().unwrap_or_default();
    let worst = ballots.iter().map(|&(.., score)| score).min().unwrap_or(0);
    let votes = |action: Action| -> i64 {
        let supporters = ballots.iter().filter(|&&(own, ..)| own == action);
        supporters.map(|&(_, depth, score)| i64::from(depth) * (score - worst + LEAST_VOTE)).sum()
    };
    let standing = |&thread: &usize| (votes(ballots[thread].0), ballots[thread].1);
    reports.swap_remove((0..ballots.len()).rev().max_by_key(standing).unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Line;

    fn winner(ballots: &[(u16, u32, Score)]) -> (u16, u32) {
        let report = |&(number, depth, score): &(u16, u32, Score)| {
            let lines = vec![Line { score, actions: vec![Action::option(number)] }];
            Report { depth, lines, ..Report::default() }
        };
        let elected = elect(ballots.iter().map(report).collect());
        (elected.best_action().unwrap().number(), elected.depth)
    }

    #[test]
    fn a_majority_or_a_better_score_outvotes_the_first_thread() {
        let [level, ahead] = [0, 60].map(Score::Centipawns);
        assert_eq!(winner(&[(1, 10, level), (2, 10, level)]), (1, 10));
        assert_eq!(winner(&[(1, 12, level), (2, 9, level), (2, 10, level)]), (2, 10));
        assert_eq!(winner(&[(1, 10, level), (1, 10, level), (2, 10, ahead)]), (2, 10));
    }

    #[test]
    fn nothing_outvotes_the_first_threads_mate() {
        let ahead = Score::Centipawns(900);
        assert_eq!(winner(&[(1, 5, Score::Mate(3)), (2, 20, ahead), (2, 20, ahead)]), (1, 5));
    }
}
