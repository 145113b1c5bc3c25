//! Perft and search inside one process, in one game for each rulebook.

use criterion::{Criterion, Throughput};
use motley_catalogue::Catalogue;
use motley_search::{Control, Limits, Searcher};

const GAMES: [&str; 5] = ["chess", "cwda-rookies-nutters", "cohens-error", "east-west", "rabbit-hole-light"];
const PERFT_DEPTH: u32 = 4;
const NODES: u64 = 50_000;

fn main() -> anyhow::Result<()> {
    let mut criterion = Criterion::default().configure_from_args();
    let mut searcher = Searcher::new(1, 1)?;
    for name in GAMES {
        let (game, mut group) =
            (Catalogue::built_in().variant(name)?.start(), criterion.benchmark_group(name));
        group.throughput(Throughput::Elements(game.perft(PERFT_DEPTH)));
        group.bench_function("perft", |bencher| bencher.iter(|| game.perft(PERFT_DEPTH)));
        group.throughput(Throughput::Elements(NODES));
        group.bench_function("search", |bencher| {
            bencher.iter(|| {
                searcher.clear();
                searcher.search(
                    &game.view(),
                    &Limits { nodes: Some(NODES), ..Limits::default() },
                    &Control::new(),
                    &|_| {},
                )
            });
        });
    }
    criterion.final_summary();
    Ok(())
}
