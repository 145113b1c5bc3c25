//! A study as a web page.

use std::collections::BTreeSet;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use motley_game::Side;

use super::drawing::{diagram, plot};
use super::sample::Sample;
use super::self_play::{NEARLY_BEST, Played, VARIED_ACTIONS};
use super::{Effort, Study};

const BINS: u32 = 10;
const LISTED_ACTIONS: usize = 24;

pub(super) fn page(study: &Study) -> Markup {
    let (variant, Effort { games, nodes, seed }) = (study.start.variant(), study.effort);
    let details = [
        results(study),
        endings(study),
        lengths(study),
        widths(study),
        first_actions(study),
        shortest_win(study),
    ];
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (variant.about().title) ": a study" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (variant.about().title) }
                p { (variant.about().summary) }
                @if !variant.about().inventor.is_empty() { p.note { "Credit: " (variant.about().inventor) } }
                (diagram(&*study.start))
                p.note { @for piece_type in variant.piece_types() { (piece_type.letter) " " (piece_type.name) ". " } }
                @for ((question, answer), detail) in study.answers().into_iter().zip(details) {
                    h2 { (question) }
                    p { (answer) }
                    (detail)
                }
                h2 { "Method" }
                p {
                    "These are results of engine self-play, and people may find otherwise. Motley "
                    (env!("CARGO_PKG_VERSION")) " played " (games) " games of " code { (variant.name()) } " at " (nodes)
                    " nodes an action, with seed " (seed) ". In the first " (VARIED_ACTIONS) " actions luck picked among
                    those within " (NEARLY_BEST) " centipawns of the best. Draws were claimed at once. Ranges and error
                    bars are 95% intervals. They cover the luck of the sample, and not the engine's blind spots."
                }
            }
        }
    }
}

fn percentages(study: &Study, test: impl Fn(&Played) -> bool) -> [f64; 3] {
    study.sample(|game| test(game).into()).share().map(|share| 100.0 * share)
}

fn results(study: &Study) -> Markup {
    let bar = |(label, points): (&str, f64)| {
        (label.to_owned(), percentages(study, |it| it.points(Side::White) == points))
    };
    plot("Results", "%", &[("White wins", 1.0), ("Draw", 0.5), ("Black wins", 0.0)].map(bar))
}

fn endings(study: &Study) -> Markup {
    let ending = |game: &Played| game.outcome.map_or("Cut off".to_owned(), |outcome| outcome.to_string());
    html! {
        table {
            tr { th { "Ending" } th { "Games" } }
            @for name in study.games.iter().map(ending).collect::<BTreeSet<_>>() {
                tr { td { (name) } td { (study.sample(|game| (ending(game) == name).into()).percentage()) } }
            }
        }
    }
}

/// Ranges of moves that cover all games, each with its label.
fn bins(study: &Study) -> impl Iterator<Item = (String, std::ops::Range<u32>)> {
    let longest = study.games.iter().map(|game| game.moves).fold(1, u32::max);
    let size = longest.div_ceil(BINS);
    let bin = move |first: u32| {
        (
            if size == 1 { first.to_string() } else { format!("{first}\u{2013}{}", first + size - 1) },
            first..first + size,
        )
    };
    (1..=longest).step_by(size as usize).map(bin)
}

fn lengths(study: &Study) -> Markup {
    let bars: Vec<_> = bins(study)
        .map(|(label, moves)| (label, percentages(study, |it| moves.contains(&it.moves))))
        .collect();
    plot("Games by their length in moves", "%", &bars)
}

fn widths(study: &Study) -> Markup {
    let bar = |(label, moves): (String, std::ops::Range<u32>)| {
        // The actions of one game are alike, so each game counts once.
        let own = |game: &Played| {
            game.widths.iter().filter(|it| moves.contains(&it.0)).map(|it| f64::from(it.1)).collect()
        };
        let sample: Sample =
            study.games.iter().map(own).filter(|own: &Sample| own.count > 0.0).map(Sample::mean).collect();
        (label, [-1.0, 0.0, 1.0].map(|sign| sample.mean() + sign * sample.margin()))
    };
    plot("Choices for each action, by the move", "", &bins(study).map(bar).collect::<Vec<_>>())
}

fn first_actions(study: &Study) -> Markup {
    let start = &study.start;
    html! {
        @if !study.first_actions.is_empty() {
            table {
                tr { th { "Action" } th { "Search, in pawns" } th { "Holds" } th { (start.node().side) "'s score in play" } }
                @for action in study.first_actions.iter().take(LISTED_ACTIONS) {
                    tr {
                        td { code { (start.spell(action.line.actions[0])) } }
                        td { (action.line.score) }
                        td { (if study.holds(action) { "yes" } else { "no" }) }
                        td { @if action.points.count > 0.0 { (action.points.percentage()) " in " (action.points.count) " games" } }
                    }
                }
            }
        }
    }
}

fn shortest_win(study: &Study) -> Markup {
    let wins = study.games.iter().filter(|game| game.points(Side::White) != 0.5);
    let Some(shortest) = wins.min_by_key(|game| game.actions.len()) else { return html! {} };
    let mut game = study.start.rewound();
    let texts: Vec<String> =
        shortest.actions.iter().map(|&action| motley_record::san::play(&mut *game, action)).collect();
    html! {
        p { "The shortest win in self-play took " (shortest.moves) " moves. " (game.scene().prompt) ":" }
        (diagram(&*game))
        p.note { code { (texts.join(" ")) } }
    }
}
