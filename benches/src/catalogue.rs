//! Each game's middlegames, beside Fairy-Stockfish in chess, and in the same game if it has that.

use std::fs;

use anyhow::{Context, Result};
use motley_catalogue::{Case, Catalogue, read_suite};

use crate::plot::{self, Panel};
use crate::program::{Program, Work};
use crate::{Arguments, median};

/// Read at run time, since they lie outside this package.
const SUITES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../perft/suites");
const SUITE_NAMES: [&str; 3] = ["referee", "fairy-stockfish", "cutechess"];
/// The positions of each game that are measured.
const POSITIONS: usize = 2;
/// A perft goes deeper until it takes this long, in seconds, or is this deep.
const LEAST_TIME: f64 = 0.01;
const DEEPEST: u32 = 12;
const SEARCH_MS: u32 = 60;
/// With fewer actions in a state, perft measures the making of moves more than their generation.
const FEW_ACTIONS: f64 = 10.0;

/// The speeds of perft and of the search, or their ratios to others.
type Pair = [f64; 2];

struct Figures<'a> {
    name: &'a str,
    actions: f64,
    speeds: Pair,
    beside_chess: Pair,
    beside_same: Option<Pair>,
}

pub(crate) fn print(arguments: &Arguments, names: &[String]) -> Result<()> {
    let (catalogue, cases) = (Catalogue::built_in(), cases()?);
    let (mut motley, mut yardstick) = (Program::start(&arguments.motley)?, Program::start(&arguments.fairy)?);
    let builds = [&arguments.fairy].into_iter().chain(&arguments.fairy_large);
    let mut rivals: Vec<Program> = builds.map(|path| Program::start(path)).collect::<Result<_>>()?;
    let chess = positions(&middlegames(&cases, "chess"));
    let mut all: Vec<Figures<'_>> = Vec::new();
    println!("| Game | Perft, M/s | To chess | To the same | Search, M/s | To chess | To the same |");
    println!("| --- |{}", " ---: |".repeat(6));
    for about in catalogue.list().filter(|about| names.is_empty() || names.contains(&about.name)) {
        let (name, cases) = (about.name.as_str(), middlegames(&cases, &about.name));
        let own = positions(&cases);
        let mut entrants = vec![(&mut motley, name, &own), (&mut yardstick, "chess", &chess)];
        entrants.extend(rivals.iter_mut().find(|rival| rival.plays(name)).map(|rival| (rival, name, &own)));
        let speeds = speeds(&mut entrants, arguments.rounds)?;
        let ratios = |theirs: &Pair| [0, 1].map(|task| speeds[0][task] / theirs[task]);
        let actions =
            median(cases.iter().map(|case| case.game.perft(3) as f64 / case.game.perft(2) as f64).collect());
        let (beside_chess, beside_same) = (ratios(&speeds[1]), speeds.get(2).map(ratios));
        all.push(Figures { name, actions, speeds: speeds[0], beside_chess, beside_same });
        all.last().inspect(|figures| println!("{}", figures.row()));
    }
    let panels = panels(&all);
    panels.iter().for_each(|panel| println!("\n{}\n{}", panel.heading(), panel.slowest()));
    if let Some(path) = &arguments.plot {
        fs::write(path, plot::svg(&panels)).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

impl Figures<'_> {
    fn row(&self) -> String {
        let cells = [0, 1].map(|task| {
            let same = self.beside_same.map_or_else(String::new, |ratios| format!("{:.1}", ratios[task]));
            format!("{:.2} | {:.1} | {same}", self.speeds[task], self.beside_chess[task])
        });
        format!("| `{}` | {} |", self.name, cells.join(" | "))
    }
}

fn panels<'a>(all: &[Figures<'a>]) -> Vec<Panel<'a>> {
    let panel = |title: &'static str, ratio: fn(&Figures<'_>) -> Option<f64>| {
        Panel::new(title, all.iter().filter_map(|figures| Some((figures.name, ratio(figures)?))).collect())
    };
    vec![
        panel("Perft, beside Fairy-Stockfish in the same game", |it| Some(it.beside_same?[0])),
        panel("Search, beside Fairy-Stockfish in the same game", |it| Some(it.beside_same?[1])),
        panel("Perft with ten or more actions a state, beside its chess", |it| {
            (it.actions >= FEW_ACTIONS).then_some(it.beside_chess[0])
        }),
        panel("Search, beside its chess", |it| Some(it.beside_chess[1])),
    ]
}

pub(crate) fn cases() -> Result<Vec<Case>> {
    let (catalogue, mut cases) = (Catalogue::built_in(), Vec::new());
    for path in SUITE_NAMES.map(|name| format!("{SUITES}/{name}.epd")) {
        let suite = fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))?;
        cases.extend(
            read_suite(&suite, catalogue, catalogue.variant("chess")?).collect::<Result<Vec<_>, _>>()?,
        );
    }
    Ok(cases)
}

/// A search ends at once where the next action wins, so those are left out. If that leaves none, the start has to do.
pub(crate) fn middlegames<'a>(cases: &'a [Case], name: &str) -> Vec<&'a Case> {
    let is_open = |case: &&Case| {
        case.game.actions().into_iter().all(|action| {
            let mut game = case.game.fork();
            game.push(action);
            game.verdict().is_none_or(|outcome| outcome.winner != Some(case.game.node().side))
        })
    };
    let own = cases.iter().filter(|case| case.game.variant().name() == name);
    let later = own.clone().filter(|case| case.game.node().move_number > 1);
    let open: Vec<&Case> = later.filter(is_open).take(POSITIONS).collect();
    if open.is_empty() { own.take(1).collect() } else { open }
}

/// As arguments of `position`, or the start if there are none. Chance would answer a search at once, so its first outcomes are played.
pub(crate) fn positions(cases: &[&Case]) -> Vec<String> {
    let position = |case: &&Case| {
        let mut game = case.game.fork();
        while let Some(&outcome) = game.actions().first().filter(|_| game.node().chance) {
            game.push(outcome);
        }
        format!("fen {}", game.text())
    };
    if cases.is_empty() { vec!["startpos".to_owned()] } else { cases.iter().map(position).collect() }
}

/// The median speeds of some programs, each in its game and its positions. They take turns in every round.
fn speeds(entrants: &mut [(&mut Program, &str, &Vec<String>)], rounds: u32) -> Result<Vec<Pair>> {
    let mut rates: Vec<Vec<Pair>> = vec![Vec::new(); entrants.len()];
    entrants.iter_mut().try_for_each(|(program, name, _)| program.set("UCI_Variant", name))?;
    for _ in 0..rounds {
        for ((program, _, positions), rates) in entrants.iter_mut().zip(&mut rates) {
            let (mut counted, mut searched) = (Work::default(), Work::default());
            for position in positions.iter() {
                counted = counted.and(perft(program, position)?);
                searched = searched.and(program.search(position, SEARCH_MS)?);
            }
            rates.push([counted.rate(), searched.rate()]);
        }
    }
    Ok(rates
        .iter()
        .map(|rates| [0, 1].map(|task| median(rates.iter().map(|it| it[task]).collect())))
        .collect())
}

fn perft(program: &mut Program, position: &str) -> Result<Work> {
    let mut work = Work::default();
    for depth in 2..=DEEPEST {
        work = program.perft(position, depth)?;
        if work.seconds >= LEAST_TIME {
            break;
        }
    }
    Ok(work)
}
