//! An army that each player arranges face down, one square at a time.

use motley_board::{Bits, BySide, PieceType, PieceTypes, Side, Square};
use motley_game::{Action, Node, PositionError, Secrecy};
use motley_rules::board::Board;
use motley_rules::fen::Fields;
use motley_rules::settings::{Context, Fault};
use motley_rules::turn::Turn;
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::Deserialize;

use super::Random;
use crate::parts::{Schedule, Task};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// A letter for each piece. The last is the one that must not be lost.
    army: String,
    /// The regions that are filled first and second.
    back: String,
    front: String,
    /// The letters of the piece types that do best in front.
    vanguard: String,
}

pub(super) struct Muster<B> {
    pub(super) army: Vec<PieceType>,
    pub(super) piece_types: PieceTypes,
    /// The king or the flag.
    pub(super) prize: PieceType,
    vanguard: PieceTypes,
    back: BySide<B>,
    /// Each of its actions fills one square.
    schedule: Schedule<B>,
}

impl<B: Bits> Muster<B> {
    pub(super) fn new(settings: &Settings, context: &Context<'_>) -> Result<Self, Fault> {
        let (back, front) =
            (context.region::<B>("back", &settings.back)?, context.region::<B>("front", &settings.front)?);
        let stock = context.counts("army", &settings.army)?;
        let tasks = |side: Side| {
            back[side].into_iter().chain(front[side]).map(move |square| Task {
                side,
                region: B::of(square),
                stock,
            })
        };
        let army = context.row("army", &settings.army)?;
        Ok(Muster {
            piece_types: army.iter().copied().collect(),
            prize: *army.last().ok_or_else(|| Fault::new("army", "the army is empty"))?,
            vanguard: context.piece_types("vanguard", &settings.vanguard)?,
            schedule: Schedule::new(Side::BOTH.into_iter().flat_map(tasks).collect())?,
            army,
            back,
        })
    }

    /// The number of placements in all.
    pub(super) fn length(&self) -> u8 {
        self.schedule.length()
    }

    /// Who fills which square after so many placements, unless they were the last.
    #[inline(always)]
    pub(super) fn next(&self, placed: u8) -> Option<(Side, Square)> {
        self.schedule.next(placed).map(|task| (task.side, task.region.first()))
    }

    pub(super) fn size(&self, piece_type: PieceType) -> u32 {
        self.army.iter().filter(|&&other| other == piece_type).count() as u32
    }

    /// How many of a piece type a side does not have on the board.
    pub(super) fn missing(&self, board: &Board<B>, side: Side, piece_type: PieceType) -> u32 {
        self.size(piece_type).saturating_sub(board.like(piece_type.of(side)).count())
    }

    /// The legal actions after so many placements.
    pub(super) fn placements(&self, board: &Board<B>, placed: u8) -> impl Iterator<Item = Action> {
        let task = &self.schedule.tasks()[usize::from(placed)];
        task.placements(board, self.piece_types).map(|drop| drop.to(task.region.first()))
    }

    /// The node of a state, which during the set-up is that of a hidden choice.
    #[inline(always)]
    pub(super) fn node(&self, placed: u8, node: Node) -> Node {
        self.next(placed).map_or(node, |(side, _)| Node {
            side,
            choosing: true,
            secrecy: Secrecy::Hidden,
            ..node
        })
    }

    /// How well a square suits a piece type. Both one's own array and the guesses at the opponent's follow it.
    pub(super) fn fondness(&self, side: Side, square: Square, piece_type: PieceType) -> u32 {
        match self.back[side].contains(square) {
            true if piece_type == self.prize => 24,
            true if self.vanguard.contains(piece_type) => 1,
            _ => 4,
        }
    }

    /// How often to place a piece type. The prize is equally likely to end up on each square at the back.
    pub(super) fn weight(
        &self,
        board: &Board<B>,
        (side, square): (Side, Square),
        piece_type: PieceType,
    ) -> u32 {
        let usual = |piece_type: PieceType| {
            self.missing(board, side, piece_type) * self.fondness(side, square, piece_type)
        };
        let room = (self.back[side] & !board.occupied()).count();
        match piece_type == self.prize {
            _ if room == 0 || self.missing(board, side, self.prize) == 0 => usual(piece_type),
            true => self.piece_types.iter().filter(|&other| other != piece_type).map(usual).sum(),
            false => usual(piece_type) * (room - 1),
        }
    }

    pub(super) fn observe(&self, placed: u8, spelled: String, viewer: Side) -> String {
        match self.next(placed) {
            Some((side, _)) if side != viewer => format!("_{}", &spelled[1..]),
            _ => spelled,
        }
    }

    /// Reads how many placements have been made, and checks the board and the turn against that.
    pub(super) fn read(
        &self,
        board: &Board<B>,
        turn: Turn,
        fields: &mut Fields,
    ) -> Result<u8, PositionError> {
        let placed = self.schedule.read(fields)?;
        if placed == self.length() {
            return Ok(placed);
        }
        if (turn.side, turn.moves, turn.quiet, turn.number) != (Side::White, 0, 0, 1)
            || board.has_ep_targets()
        {
            return Err(PositionError::new(
                "nobody moves before the set-up is over, and then White moves first",
            ));
        }
        let (done, to_come) = self.schedule.tasks().split_at(placed.into());
        let agrees = |side: Side| {
            let filled: B =
                done.iter().filter(|task| task.side == side).flat_map(|task| task.region).collect();
            board.piece_types(self.piece_types) & board.side(side) == filled
                && self
                    .piece_types
                    .iter()
                    .all(|piece_type| board.like(piece_type.of(side)).count() <= self.size(piece_type))
        };
        let is_blocked = to_come.iter().any(|task| (board.occupied() & task.region).any());
        if is_blocked || !Side::BOTH.into_iter().all(agrees) {
            return Err(PositionError::new(format!(
                "the pieces on the board are not those of {placed} placements"
            )));
        }
        Ok(placed)
    }

    pub(super) fn write(&self, placed: u8, fields: &mut Fields) {
        self.schedule.write(placed, fields);
    }
}

/// Gives each disc a piece of the stock that is among its options, if that can be done. Any are left over that no disc
/// needs. Each way is drawn about as often as the product of `fondness` over the discs says.
pub(super) fn deal(
    options: &[PieceTypes],
    mut stock: Vec<PieceType>,
    fondness: impl Fn(usize, PieceType) -> u32,
    random: &mut Random,
) -> Option<Vec<PieceType>> {
    let count = stock.len();
    if options.len() > count {
        return None;
    }
    stock.shuffle(random);
    for disc in 0..options.len() {
        fetch(disc, disc, options, &mut stock, &mut vec![false; count]).then_some(())?;
    }
    // Random exchanges, each kept by how much likelier it makes the whole (Metropolis).
    let merit = |disc: usize, piece_type: PieceType| {
        options.get(disc).map_or(1, |set| u32::from(set.contains(piece_type)) * fondness(disc, piece_type))
    };
    for _ in 0..count * count {
        let (one, two) = (random.random_range(0..count), random.random_range(0..count));
        let (now, exchanged) = (
            merit(one, stock[one]) * merit(two, stock[two]),
            merit(one, stock[two]) * merit(two, stock[one]),
        );
        if random.random_range(0..now) < exchanged {
            stock.swap(one, two);
        }
    }
    stock.truncate(options.len());
    Some(stock)
}

/// Brings a piece that suits `disc` to the place `free`, while each disc before that place keeps one that suits it.
fn fetch(
    disc: usize,
    free: usize,
    options: &[PieceTypes],
    stock: &mut [PieceType],
    tried: &mut [bool],
) -> bool {
    if let Some(spare) = (free..stock.len()).find(|&spare| options[disc].contains(stock[spare])) {
        stock.swap(free, spare);
        return true;
    }
    (0..free).any(|other| {
        let is_lent = options[disc].contains(stock[other])
            && !std::mem::replace(&mut tried[other], true)
            && fetch(other, free, options, stock, tried);
        if is_lent {
            stock.swap(free, other);
        }
        is_lent
    })
}
