//! What self-play games say about a game: how fair it is, and what its pieces are worth.
//!
//! The worths owe nothing to the evaluation. They are those of a logistic regression of results on material.

use std::collections::BTreeMap;

use anyhow::Result;
use motley_game::{Action, Variant};
use rayon::prelude::*;

use crate::data::Archive;
use crate::play::Played;

/// The games are dealt into so many parts. Leaving out each in turn shows the error (the jackknife).
const PARTS: usize = 20;
/// Student's factor for a 95% interval from so many parts.
const STUDENT: f64 = 2.09;
/// Material counts only if nothing has been captured or promoted for so many actions, before and after.
const CALM: usize = 3;
/// The regression improves each worth in turn, so many times.
const SWEEPS: usize = 150;

/// A figure, and half the width of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub struct Figure(pub f64, pub f64);

/// By how many White leads in each piece type, which is given by its place in a list.
type Balance = Vec<(usize, i32)>;
/// For each balance and each part, the states that had it and White's points from them.
type Tally = BTreeMap<Balance, [[f64; 2]; PARTS]>;

/// The count of some games.
#[derive(Default)]
pub struct Census {
    /// Each variant's name and games, and White's percentage.
    pub scores: Vec<(String, usize, Figure)>,
    /// Piece types count as one if they have the same name and moves.
    piece_types: Vec<(String, bool)>,
    tally: Tally,
}

impl Census {
    /// Counts the games of one variant.
    pub(crate) fn add(&mut self, variant: &Variant, archive: &Archive<'_>) -> Result<()> {
        let mut results = [0.0; 3];
        for games in archive.replay() {
            let games = games?;
            games.iter().for_each(|(_, played)| results[usize::from(played.half_points)] += 1.0);
            self.count_material(variant, &games);
        }
        let count: f64 = results.iter().sum();
        let total =
            |of: &dyn Fn(f64) -> f64| results[0] * of(0.0) + results[1] * of(50.0) + results[2] * of(100.0);
        let mean = total(&|percent| percent) / count;
        let variance = total(&|percent| (percent - mean).powi(2)) / (count - 1.0);
        self.scores.push((
            variant.name().to_owned(),
            count as usize,
            Figure(mean, 1.96 * (variance / count).sqrt()),
        ));
        Ok(())
    }

    fn count_material(&mut self, variant: &Variant, games: &[(u64, Played)]) {
        for (number, Played { actions, half_points }) in games {
            let mut game = variant.start();
            for (index, &(action, score)) in actions.iter().enumerate() {
                let near = &actions[index.saturating_sub(CALM)..actions.len().min(index + CALM)];
                if score.is_some()
                    && game.variant().is(variant)
                    && !near.iter().any(|it| Action::is_noisy(it.0))
                {
                    let mut leads = vec![0; variant.piece_types().len()];
                    game.pieces()
                        .iter()
                        .for_each(|it| leads[it.piece.piece_type().index()] += it.piece.side().forward());
                    let balance = self.balance(variant, &leads);
                    let [states, points] =
                        &mut self.tally.entry(balance).or_default()[*number as usize % PARTS];
                    (*states, *points) = (*states + 1.0, *points + f64::from(*half_points) / 2.0);
                }
                game.push(action);
            }
        }
    }

    fn balance(&mut self, variant: &Variant, leads: &[i32]) -> Balance {
        let uneven =
            variant.piece_types().iter().zip(leads).filter(|&(info, &lead)| lead != 0 && !info.royal);
        let place = |(info, &lead): (&motley_game::PieceTypeInfo, &i32)| {
            let piece_type = (format!("{} ({})", info.name, info.moves), info.pawn);
            let known = self.piece_types.iter().position(|other| *other == piece_type);
            self.piece_types.extend(known.is_none().then_some(piece_type));
            (known.unwrap_or(self.piece_types.len() - 1), lead)
        };
        uneven.map(place).collect()
    }

    /// Each piece type with its worth, in units of the first type of pawn. There are none in a game without pawns.
    pub fn worths(&self) -> Vec<(&str, Figure)> {
        let Some(pawn) = self.piece_types.iter().position(|&(_, is_pawn)| is_pawn) else { return Vec::new() };
        let fits: Vec<Vec<f64>> =
            (0..PARTS).into_par_iter().map(|left_out| self.regression(left_out)).collect();
        let figure = |piece_type: usize| {
            let worths = fits.iter().map(|fit| fit[piece_type] / fit[pawn]);
            let mean = worths.clone().sum::<f64>() / PARTS as f64;
            let variance =
                worths.map(|it| (it - mean).powi(2)).sum::<f64>() * (PARTS - 1) as f64 / PARTS as f64;
            Figure(mean, STUDENT * variance.sqrt())
        };
        let mut worths: Vec<_> = self
            .piece_types
            .iter()
            .enumerate()
            .map(|(piece_type, (name, _))| (&**name, figure(piece_type)))
            .collect();
        worths.sort_by(|one, other| one.1.0.total_cmp(&other.1.0));
        worths
    }

    /// Newton's method, on one piece type at a time.
    fn regression(&self, left_out: usize) -> Vec<f64> {
        let (mut columns, mut rows) = (vec![Vec::new(); self.piece_types.len()], Vec::new());
        for (balance, parts) in &self.tally {
            balance
                .iter()
                .for_each(|&(piece_type, lead)| columns[piece_type].push((rows.len(), f64::from(lead))));
            rows.push(
                [0, 1].map(|sum| parts.iter().map(|part| part[sum]).sum::<f64>() - parts[left_out][sum]),
            );
        }
        let (mut worths, mut log_odds) = (vec![0.0; columns.len()], vec![0.0_f64; rows.len()]);
        for piece_type in (0..columns.len()).cycle().take(SWEEPS * columns.len()) {
            let (mut slope, mut bend) = (0.0, 1.0);
            for &(row, lead) in &columns[piece_type] {
                let ([states, points], chance) = (rows[row], 1.0 / (1.0 + (-log_odds[row]).exp()));
                slope += lead * (points - states * chance);
                bend += lead * lead * states * chance * (1.0 - chance);
            }
            let step = (slope / bend).clamp(-1.0, 1.0);
            worths[piece_type] += step;
            columns[piece_type].iter().for_each(|&(row, lead)| log_odds[row] += lead * step);
        }
        worths
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worths_behind_exact_results_are_found() {
        let piece_types = vec![("pawn".to_owned(), true), ("piece".to_owned(), false)];
        let mut census = Census { piece_types, ..Census::default() };
        for (pawns, pieces) in [(1, 0), (-2, 1), (-4, 1), (3, -2)] {
            let points = 1000.0 / (1.0 + (-0.5 * (f64::from(pawns) + 3.25 * f64::from(pieces))).exp());
            census.tally.insert(vec![(0, pawns), (1, pieces)], [[1000.0, points]; PARTS]);
        }
        let (name, Figure(worth, error)) = census.worths()[1];
        assert!(name == "piece" && (worth - 3.25).abs() < 0.01 && error < 0.01, "{worth} {error}");
    }
}
