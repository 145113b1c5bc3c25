//! How a game's inputs get their weights from a network's blocks.
//!
//! A network knows no piece by name. A piece's weights are a sum of four blocks: for its role, for its moves, for its
//! force, and for the squares that it attacks. So what is learned of one piece also serves those that resemble it.

use motley_game::{Attacks, FeatureInfo, Piece, PieceType, Route, Side, Square, Variant};

use super::dense::{Groups, Subject};
use super::inputs::{BIAS, COUNTS, Inputs, LINES, Layout, REACH, stretched, surrounding};
use crate::activity::{Survey, chance_open};
use crate::guess::OPEN;
use crate::terms::{kinship, role};

/// How much of its row a square gets that a piece is sure to see.
const ATTACK: f32 = 0.4;
/// The centipawns of a piece that gets the whole row for force.
const FORCE: f32 = 600.0;
/// How large each count of a group has to be to get its whole row. All rows are then of one size, and learn at one pace.
const USUAL_OF_OFFICERS: [f32; Attacks::COUNTS] =
    [10.0, 1.0, 1.5, 1.0, 1.0, 1.0, 1.0, 1.5, 1.0, 1.0, 1.0, 1.0];
const USUAL_OF_SIEGE: [f32; Attacks::COUNTS] = [1.5, 1.0, 1.0, 1.0, 1.0, 3.0, 6.0, 3.0, 10.0, 8.0, 1.0, 1.0];
const USUAL_OF_GROUND: [f32; Attacks::COUNTS] = [4.0, 1.0, 1.0, 1.0, 1.5, 1.0, 1.0, 5.0, 1.0, 1.5, 4.0, 2.0];
const USUAL_OF_OFFERS: [f32; Attacks::COUNTS] = [3.0, 2.0, 2.0, 2.0, 10.0, 1.5, 1.0, 3.0, 0.5, 0.5, 0.5, 1.0];

/// A share of one row of a block, that goes into one input.
#[derive(Clone, Copy, Debug)]
pub struct Wire {
    /// The input.
    pub input: usize,
    /// The row.
    pub row: usize,
    /// How much of it.
    pub share: f32,
}

/// What some inputs take from one block.
pub struct Recipe {
    /// The name of the block. A network that lacks it does without.
    pub block: String,
    /// How many rows the block has.
    pub rows: usize,
    /// The shares.
    pub wires: Vec<Wire>,
}

/// A piece's block has these rows for a friend and again for an enemy: one for each cell, one for standing anywhere,
/// and one for each square around the king.
pub(super) fn rows_per_owner(layout: Layout) -> usize {
    layout.cells() + 1 + layout.surroundings()
}

fn attack(input: usize, row: usize, route: &Route) -> Wire {
    Wire { input, row, share: ATTACK * chance_open(route, OPEN) as f32 }
}

impl Recipe {
    /// Those of the inputs that belong to no piece on a board. A count takes a row for each number up to it.
    pub fn of_the_rest(inputs: &Inputs, variant: &Variant) -> Vec<Recipe> {
        let of_feature = |(index, info): (usize, &FeatureInfo)| {
            let wires = [false, true].into_iter().flat_map(|is_enemy| {
                let (input, row) =
                    (Inputs::first_of_feature(index, is_enemy), usize::from(is_enemy) * COUNTS);
                (0..COUNTS).flat_map(move |count| {
                    (0..=count).map(move |less| Wire { input: input + count, row: row + less, share: 1.0 })
                })
            });
            Recipe { block: name_of_feature(variant, info), rows: 2 * COUNTS, wires: wires.collect() }
        };
        let bias = Recipe {
            block: "bias".to_owned(),
            rows: 1,
            wires: vec![Wire { input: BIAS, row: 0, share: 1.0 }],
        };
        let all = variant.features().iter().enumerate().map(of_feature).chain([bias]);
        all.filter(|_| inputs.is_native()).collect()
    }

    /// Those of one piece type, whose inputs are those of the piece type numbered `number`.
    pub fn of_piece_type(
        inputs: &Inputs,
        variant: &Variant,
        piece_type: PieceType,
        number: usize,
    ) -> Vec<Recipe> {
        let (layout, info) = (inputs.layout(), variant.piece_type(piece_type));
        let (mut places, mut attacks) = (Vec::new(), Vec::new());
        for (owner, side) in Side::BOTH.into_iter().enumerate() {
            let (piece, cells) = (piece_type.of(side), layout.cells());
            let (input, row) = (inputs.first_of_piece(number, owner > 0), owner * rows_per_owner(layout));
            for cell in 0..cells {
                places.extend([cell, cells].map(|it| Wire {
                    input: input + cell,
                    row: row + it,
                    share: 1.0,
                }));
                let routes = captures(variant, piece, square_of(layout, variant, cell));
                attacks.extend(
                    routes.map(|route| attack(input + cell, row + inputs.cell(route.target), &route)),
                );
            }
            let (input, row) = (input + cells, row + cells + 1);
            places.extend((0..layout.surroundings()).map(|it| Wire {
                input: input + it,
                row: row + it,
                share: 1.0,
            }));
            if inputs.is_native() {
                attacks.extend(attacks_around_the_king(variant, piece, input, row));
            }
        }
        let force = force(variant, piece_type);
        let forces = places.iter().map(|&wire| Wire { share: force, ..wire }).collect();
        let role = role(info);
        let blocks = [
            (role.to_owned(), places.clone()),
            (kinship(info), places),
            (format!("what a {role} sees"), attacks),
            ("force".to_owned(), if info.pawn || info.royal { Vec::new() } else { forces }),
        ];
        blocks.map(|(block, wires)| Recipe { block, rows: 2 * rows_per_owner(layout), wires }).into()
    }

    /// Those of the dense neurons for the officers of one piece type, which is numbered `number`.
    pub fn of_officers(
        groups: Groups,
        variant: &Variant,
        piece_type: PieceType,
        number: usize,
    ) -> Vec<Recipe> {
        let info = variant.piece_type(piece_type);
        let blocks = [
            (role(info).to_owned(), 1.0),
            (kinship(info), 1.0),
            ("force".to_owned(), force(variant, piece_type)),
        ];
        let recipe = |(block, share): (String, f32)| {
            Recipe::of_counts(
                groups,
                Subject::Officers(number),
                block,
                USUAL_OF_OFFICERS.map(|it| it / share),
            )
        };
        blocks.map(recipe).into()
    }

    /// Those of the dense neurons for all other counts.
    pub fn of_other_counts(groups: Groups, variant: &Variant) -> Vec<Recipe> {
        let ones = [1.0; Attacks::COUNTS];
        let offers =
            variant.rewards_losses().then(|| (Subject::Offers, "offers".to_owned(), USUAL_OF_OFFERS));
        let features = variant.features().iter().enumerate();
        let features =
            features.map(|(index, info)| (Subject::Feature(index), name_of_feature(variant, info), ones));
        [
            (Subject::Tempo, "bias".to_owned(), ones),
            (Subject::Siege, "siege".to_owned(), USUAL_OF_SIEGE),
            (Subject::Ground, "ground".to_owned(), USUAL_OF_GROUND),
        ]
        .into_iter()
        .chain(offers)
        .chain(features)
        .map(|(subject, block, usual)| Recipe::of_counts(groups, subject, block, usual))
        .collect()
    }

    /// A block with a row for each count of the mover's group, and then of the opponent's.
    fn of_counts(groups: Groups, subject: Subject, block: String, usual: [f32; Attacks::COUNTS]) -> Recipe {
        let (first, rows) = (groups.number(subject, false) * Attacks::COUNTS, 2 * Attacks::COUNTS);
        let wire = |row: usize| Wire { input: first + row, row, share: 1.0 / usual[row % Attacks::COUNTS] };
        Recipe { block, rows, wires: (0..rows).map(wire).collect() }
    }
}

fn name_of_feature(variant: &Variant, info: &FeatureInfo) -> String {
    let piece = info.piece_type.map(|it| format!(": {}", kinship(variant.piece_type(it))));
    format!("{}{}", info.name, piece.unwrap_or_default())
}

/// How much a piece type takes of the block for force.
fn force(variant: &Variant, piece_type: PieceType) -> f32 {
    (Survey::new(variant, piece_type.of(Side::White)).value(OPEN, 1.0) as f32 / FORCE).min(2.0)
}

/// The square for which a cell stands. Of several boards, the first stands for all.
fn square_of(layout: Layout, variant: &Variant, cell: usize) -> Option<Square> {
    let (grid, cell) = (variant.grid(), cell as i32);
    match layout {
        Layout::Stretched => grid.square(
            stretched(cell % LINES, LINES, grid.files()),
            stretched(cell / LINES, LINES, grid.ranks()),
        ),
        Layout::Native { files, ranks, .. } => grid.square(cell % files, cell / files % ranks),
    }
}

fn captures(variant: &Variant, piece: Piece, from: Option<Square>) -> impl Iterator<Item = Route> {
    from.into_iter().flat_map(move |from| variant.routes(piece, from)).filter(|route| route.captures)
}

/// From each square around the king, a piece attacks the others that it would from the middle of the board.
fn attacks_around_the_king(variant: &Variant, piece: Piece, input: usize, row: usize) -> Vec<Wire> {
    let (grid, mut wires) = (variant.grid(), Vec::new());
    let (file, rank) = (grid.files() / 2, grid.rank_for(piece.side(), grid.ranks() / 2));
    for route in captures(variant, piece, grid.square(file, rank)) {
        let leap = (grid.file(route.target) - file, grid.rank(route.target) - rank);
        for (files, ranks) in
            (-REACH..=REACH).flat_map(|ranks| (-REACH..=REACH).map(move |files| (files, ranks)))
        {
            let both = surrounding(files, ranks).zip(surrounding(files + leap.0, ranks + leap.1));
            wires.extend(both.map(|(from, to)| attack(input + from, row + to, &route)));
        }
    }
    wires
}
