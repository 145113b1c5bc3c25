//! Bait: one unit has to end each of its moves under attack, and the opponent has to lift every attack on it.

use std::ops::RangeInclusive;

use motley_board::{Bits, Side, Square, Unit};
use motley_game::Action;
use motley_rules::movegen::{At, Mechanic, Moves};
use motley_rules::settings::Fault;
use motley_rules::traits::Traits;
use motley_rules::workshop::Workshop;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The letter of the bait, of which the array has one.
    kind: char,
    most_attackers: Option<u32>,
    /// The bait's first move, and the replies to it. They are the only ones, and are exempt from the rule.
    #[serde(default)]
    opening: Vec<String>,
}

pub struct Bait {
    bait: Unit,
    attackers: RangeInclusive<u32>,
    opening: Vec<(Square, Square)>,
    /// Where the bait's enemies start.
    enemies: Vec<(Square, Unit)>,
}

impl Bait {
    pub fn new<B: Bits>(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let kind = shop.kind("kind", settings.kind)?;
        let [&(_, bait)] = shop.start.iter().filter(|(_, unit)| unit.kind() == kind).collect::<Vec<_>>()[..]
        else {
            return Err(Fault::new("kind", "the array needs exactly one unit of this kind"));
        };
        let read = |text: &String| {
            let squares = shop.grid.read(text).and_then(|(from, rest)| Some((from, shop.grid.named(rest)?)));
            squares.ok_or_else(|| Fault::new("opening", "a move is two squares, such as e2e4"))
        };
        Ok(Bait {
            bait,
            attackers: 1..=settings.most_attackers.unwrap_or(u32::MAX),
            opening: settings.opening.iter().map(read).collect::<Result<_, _>>()?,
            enemies: shop.start.iter().copied().filter(|(_, unit)| unit.side() != bait.side()).collect(),
        })
    }

    fn squares<B: Bits>(&self, at: At<'_, B>) -> B {
        at.units(self.bait.kind().into(), self.bait.side())
    }

    /// The only moves, if the game is still in its opening.
    fn opening<B: Bits>(&self, at: At<'_, B>) -> Option<&[(Square, Square)]> {
        let (&(from, to), replies) = self.opening.split_first()?;
        let (square, moves) =
            if at.side() == self.bait.side() { (from, &self.opening[..1]) } else { (to, replies) };
        let is_untouched =
            || self.enemies.iter().all(|&(square, unit)| at.board.unit_if_any(square) == Some(unit));
        (self.squares(at).contains(square) && is_untouched()).then_some(moves)
    }
}

impl<B: Bits> Mechanic<B> for Bait {
    fn traits(&self) -> Traits {
        Traits::INSULAR | Traits::ARMS_KINGS | Traits::COMPELS | Traits::ODD_EXCHANGES
    }

    fn amend(&self, moves: &mut Moves<'_, '_, B>) {
        moves.sensitive = B::ALL;
        if let Some(opening) = self.opening(moves.at) {
            for from in moves.movers {
                let targets: B =
                    opening.iter().filter(|&&(origin, _)| origin == from).map(|&(_, to)| to).collect();
                (moves.steps[from], moves.sees[from]) =
                    (moves.steps[from] & targets, moves.sees[from] & targets);
            }
            moves.compel(moves.movers);
        }
    }

    fn admits(&self, before: At<'_, B>, _: Action, after: At<'_, B>) -> bool {
        let enemy: Side = !self.bait.side();
        let attackers =
            |square: Square| after.masks().attackers(&after.board, square, enemy, after.occupied()).count();
        let count: u32 = self.squares(after).into_iter().map(attackers).sum();
        let is_kept = if before.side() == enemy { count == 0 } else { self.attackers.contains(&count) };
        is_kept || self.opening(before).is_some()
    }
}
