//! What each state of a game should have been expected to score.

use motley_eval::WdlModel;

use crate::play::{Played, WON};

/// A state is worth what the search thought of it and of those after it, each counting this much less than the one
/// before, and at last the result. That is far less noisy than the result, and knows more than one search.
const DECAY: f64 = 0.83;
/// So many scores are enough to fit two numbers to.
const ENOUGH: usize = 20_000;

/// The WDL model under which the search's scores make the results likeliest.
pub(crate) fn calibrated(games: &[(u64, Played)]) -> WdlModel {
    let results = games.iter().flat_map(|(_, game)| {
        let scores = game.actions.iter().filter_map(|&(_, score)| score.filter(|score| score.abs() < WON));
        scores.map(|score| (f64::from(score), 2 - usize::from(game.half_points)))
    });
    let some: Vec<(f64, usize)> = results.clone().step_by(results.count() / ENOUGH + 1).collect();
    let surprise = |wdl_model: WdlModel| -> f64 {
        some.iter().map(|&(score, result)| -(wdl_model.chances(score)[result] + 1e-3).ln()).sum()
    };
    let mut best = (surprise(WdlModel::default()), WdlModel::default());
    for step in [81, 27, 9, 3] {
        let neighbour = |WdlModel { margin, scale }: WdlModel, [wider, flatter]: [i32; 2]| WdlModel {
            margin: (margin + wider * step).clamp(0, 2000),
            scale: (scale + flatter * step).clamp(80, 800),
        };
        while let Some(better) = [[1, 0], [-1, 0], [0, 1], [0, -1]]
            .map(|way| neighbour(best.1, way))
            .into_iter()
            .map(|wdl_model| (surprise(wdl_model), wdl_model))
            .find(|other| other.0 < best.0)
        {
            best = better;
        }
    }
    best.1
}

/// White's expected result before each action.
pub(crate) fn targets(game: &Played, wdl_model: WdlModel) -> Vec<f32> {
    let mut future = f64::from(game.half_points) / 2.0;
    let backwards = game.actions.iter().rev().map(|&(_, score)| {
        if let Some(score) = score {
            future = DECAY * future + (1.0 - DECAY) * wdl_model.expectation(score.into()).0;
        }
        future as f32
    });
    let mut targets: Vec<f32> = backwards.collect();
    targets.reverse();
    targets
}
