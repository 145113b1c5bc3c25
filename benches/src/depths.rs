//! How deep the search gets in each game with the same number of nodes. A shallow game is one that prunes badly.

use anyhow::Result;
use motley_catalogue::Catalogue;

use crate::catalogue::{cases, middlegames, positions};
use crate::program::Program;
use crate::{Arguments, median};

pub(crate) fn print(arguments: &Arguments, nodes: u64) -> Result<()> {
    let (cases, mut motley, mut depths) = (cases()?, Program::start(&arguments.motley)?, Vec::new());
    for about in Catalogue::built_in().list() {
        motley.set("UCI_Variant", &about.name)?;
        // A proved win ends a search at any depth, so the shallower of a game's positions counts.
        let mut least = u32::MAX;
        for position in positions(&middlegames(&cases, &about.name)) {
            least = least.min(motley.depth(&position, nodes)?);
        }
        depths.push((least, format!("`{}`", about.name)));
    }
    depths.sort();
    println!("| Depth | Games | They are |\n| ---: | ---: | --- |");
    for alike in depths.chunk_by(|one, next| one.0 == next.0) {
        let names: Vec<&str> = alike.iter().map(|(_, name)| name.as_str()).collect();
        println!("| {} | {} | {} |", alike[0].0, names.len(), names.join(", "));
    }
    println!("\nThe median is {}.", median(depths.iter().map(|&(depth, _)| depth.into()).collect()));
    Ok(())
}
