//! How the chances that Motley shows have come true in timed games, and the factors that would fit those games best.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};
use motley_catalogue::Catalogue;
use motley_eval::{WdlModel, Weights};
use motley_record::{Reader, Transcript};

/// A score that a player gave in a game.
struct Forecast {
    /// That of the game's self-play.
    wdl_model: WdlModel,
    /// The lead of whoever was ahead.
    centipawns: f64,
    /// 0 if that side won, 1 if it drew and 2 if it lost.
    result: usize,
}

/// The scores in the comments of a game, such as `{+0.35/9 0.012s}`.
fn forecasts(transcript: &Transcript, models: &mut BTreeMap<String, WdlModel>) -> Result<Vec<Forecast>> {
    let catalogue = Catalogue::built_in();
    let variant = transcript.variant(catalogue, &catalogue.variant("chess")?)?;
    let model = models.entry(variant.name().to_owned());
    let wdl_model = *model.or_insert_with(|| Weights::new(&variant, None).wdl_model());
    let Some(white_result) =
        ["1-0", "1/2-1/2", "0-1"].iter().position(|&it| transcript.result.as_deref() == Some(it))
    else {
        return Ok(Vec::new());
    };
    let (played, mut forecasts) = (transcript.play(&variant, usize::MAX)?, Vec::new());
    let mut game = played.rewound();
    for (entry, &action) in transcript.actions.iter().zip(played.history()) {
        let pawns =
            entry.notes.first().and_then(|note| note.strip_prefix('{')?.split('/').next()?.parse().ok());
        forecasts.extend(pawns.map(|pawns: f64| {
            let is_white_ahead = pawns * f64::from(game.node().side.forward()) >= 0.0;
            let result = if is_white_ahead { white_result } else { 2 - white_result };
            Forecast { wdl_model, centipawns: 100.0 * pawns.abs(), result }
        }));
        game.push(action);
    }
    Ok(forecasts)
}

/// The percentages of the margin and of the scale under which the results are likeliest.
fn fit(forecasts: &[Forecast]) -> [i32; 2] {
    let surprise = |percentages: [i32; 2]| -> f64 {
        let chance = |it: &Forecast| it.wdl_model.stretched(percentages).chances(it.centipawns)[it.result];
        forecasts.iter().map(|forecast| -(chance(forecast) + 1e-3).ln()).sum()
    };
    let mut best = [100; 2];
    loop {
        let neighbours =
            [[0, 0], [5, 0], [-5, 0], [0, 5], [0, -5]].map(|[one, other]| [best[0] + one, best[1] + other]);
        let scored = neighbours.into_iter().filter(|it| it[1] > 0).map(|it| (surprise(it), it));
        match scored.min_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((_, better)) if better != best => best = better,
            _ => return best,
        }
    }
}

pub(crate) fn print(record: &Path) -> Result<()> {
    let (mut all, mut models, mut games) = (Vec::new(), BTreeMap::new(), 0);
    for transcript in Reader::new(File::open(record)?) {
        all.extend(forecasts(&transcript?, &mut models)?);
        games += 1;
    }
    ensure!(!all.is_empty(), "{} has no finished game with scores", record.display());
    // For each tenth of the expected score: the forecasts, and the wins and draws that were foreseen and that came.
    let mut rows = [[0.0; 5]; 5];
    for forecast in &all {
        let [win, draw, _] = forecast.wdl_model.on_the_clock().chances(forecast.centipawns);
        let row = &mut rows[((10.0 * (win + draw / 2.0 - 0.5)) as usize).min(4)];
        let counts = [1.0, win, f64::from(forecast.result == 0), draw, f64::from(forecast.result == 1)];
        row.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    }
    println!(
        "| Expected score | Wins foreseen | Wins | Draws foreseen | Draws |\n| --- | ---: | ---: | ---: | ---: |"
    );
    for (least, [count, sums @ ..]) in (50..).step_by(10).zip(rows).filter(|(_, row)| row[0] > 0.0) {
        let cells = sums.map(|sum| format!("{:.0}%", 100.0 * sum / count));
        println!("| {least} to {}% | {} |", least + 10, cells.join(" | "));
    }
    let ([margin, scale], variants) = (fit(&all), models.len());
    println!(
        "\nIn these {games} games of {variants} variants, {margin}% of the margin and {scale}% of the scale fit best."
    );
    Ok(())
}
