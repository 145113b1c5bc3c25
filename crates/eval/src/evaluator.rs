//! Follows a game action by action, and scores its present state.

use std::sync::Arc;

use motley_rules::{BySide, Change, Feature, Game, Side, Sight, Square};

use crate::Weights;
use crate::pawns::distance;
use crate::tapered::Tapered;
use crate::terms::{FEATURES, TEMPO};

/// Without pawns, a lead of less than this seldom mates.
const MATING_LEAD: i32 = 400;
/// For each square by which a king has closed in on a bare one, and driven it toward the edge.
const CLOSING_IN: i32 = 10;
const DRIVING_BACK: i32 = 14;

/// How many scores of pawns and kings are remembered.
const REMEMBERED: usize = 1 << 13;

/// The sums over all units of a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Sums {
    score: Tapered,
    force: BySide<i32>,
    /// As bits by square number.
    pawns: BySide<u128>,
    /// As bits by square number, since a side can have two.
    kings: BySide<u128>,
    /// Hashes of the pawns, of the kings, and of each side's pieces.
    pawn_key: u64,
    king_key: u64,
    piece_keys: BySide<u64>,
}

impl Sums {
    #[inline]
    fn kings(&self) -> BySide<Option<Square>> {
        BySide(self.kings.0.map(|kings| (kings != 0).then(|| Square::new(kings.trailing_zeros() as usize))))
    }

    #[inline]
    fn apply(&mut self, weights: &Weights, Change { unit, square, added }: Change) {
        let (feature, sign, side) = (weights.feature(unit, square), if added { 1 } else { -1 }, unit.side());
        let product = ((unit.index() << 8 | square.index()) as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let key = (product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        self.score += feature.score * sign;
        self.force[side] += feature.force * sign;
        if weights.pawns.contains(unit.kind()) {
            self.pawns[side] ^= 1 << (square.index() % 128);
            self.pawn_key ^= key;
        } else if weights.kings.contains(unit.kind()) {
            self.kings[side] ^= 1 << (square.index() % 128);
            self.king_key ^= key;
        } else {
            self.piece_keys[side] ^= key;
        }
    }
}

/// A state as a fit needs it. Everything is for White.
pub struct Trace {
    /// Its score.
    pub score: i32,
    /// From 1 in a full middlegame to 0 in a bare ending.
    pub phase: f32,
    /// How often each term counts, by its place in [`Weights::names`]. A term may stand more than once.
    pub counts: Vec<(usize, i32)>,
}

/// Scores the states of one game. Tell it of every action that is played or taken back.
pub struct Evaluator {
    weights: Arc<Weights>,
    stack: Vec<Sums>,
    changes: Vec<Change>,
    extras: Vec<Feature>,
    sights: Vec<Sight>,
    structures: Vec<(u64, Tapered)>,
}

impl Evaluator {
    /// An evaluator that has yet to be [`reset`](Evaluator::reset) to a game.
    pub fn new(weights: Arc<Weights>) -> Evaluator {
        let structures = vec![(0, Tapered::default()); REMEMBERED];
        Evaluator {
            weights,
            stack: vec![Sums::default()],
            changes: Vec::new(),
            extras: Vec::new(),
            sights: Vec::new(),
            structures,
        }
    }

    /// The weights in use.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Starts afresh from a game's present state.
    pub fn reset(&mut self, game: &dyn Game) {
        let mut sums = Sums::default();
        game.units().into_iter().for_each(|change| sums.apply(&self.weights, change));
        self.stack.clear();
        self.stack.push(sums);
    }

    #[inline]
    fn sums(&self) -> &Sums {
        &self.stack[self.stack.len() - 1]
    }

    /// Follows the action that `game` has just played.
    #[inline]
    pub fn push(&mut self, game: &dyn Game) {
        self.changes.clear();
        game.changes(&mut self.changes);
        let sums = self.stack.push_mut(*self.sums());
        self.changes.iter().for_each(|&change| sums.apply(&self.weights, change));
    }

    /// Takes back the last [`push`](Evaluator::push).
    #[inline]
    pub fn pop(&mut self) {
        self.stack.pop();
    }

    /// Whether a side has anything besides pawns and kings.
    #[inline]
    pub fn has_pieces(&self, side: Side) -> bool {
        self.sums().force[side] > 0
    }

    /// Hashes of parts of the state: the pawns, White's pieces and Black's pieces.
    #[inline]
    pub fn partial_keys(&self) -> [u64; 3] {
        let sums = self.sums();
        [
            sums.pawn_key,
            sums.piece_keys[Side::White] ^ sums.king_key,
            sums.piece_keys[Side::Black] ^ sums.king_key,
        ]
    }

    /// The worth of the present state in centipawns to `side`, whose turn it is.
    #[inline]
    pub fn score(&mut self, game: &dyn Game, side: Side) -> i32 {
        let mut sum = self.sums().score + self.structure();
        let Evaluator { weights, extras, sights, .. } = self;
        let mut add = |term: usize, count: i32| sum += weights.by_term[term] * count;
        count_extras(weights, game, extras, &mut add);
        if weights.has_sights {
            sights.clear();
            game.sights(sights);
            weights.terms.count_sights(sights, add);
        }
        let phase = self.phase();
        let (white, tempo) = (sum.at(phase), self.weights.by_term[TEMPO].at(phase));
        let leader = if white > 0 { Side::White } else { Side::Black };
        self.convertible(leader, white.abs()) * if leader == side { 1 } else { -1 } + tempo
    }

    #[inline]
    fn phase(&self) -> i32 {
        let force = self.sums().force[Side::White] + self.sums().force[Side::Black];
        ((force * self.weights.phase_per_force) >> 12).min(Tapered::FULL_PHASE)
    }

    /// The terms of a state, unless its score is not their sum, because what material can mate decides it.
    pub fn trace(&mut self, game: &dyn Game) -> Option<Trace> {
        self.reset(game);
        let (side, mut counts) = (game.node().side, Vec::new());
        let score = self.score(game, side) * side.forward();
        let (weights, sums, mut sights) = (&self.weights, self.sums(), Vec::new());
        let mut add = |term: usize, count: i32| counts.extend((count != 0).then_some((term, count)));
        for Change { unit, square, .. } in game.units() {
            weights.terms.placement(unit, square).for_each(|term| add(term, unit.side().forward()));
        }
        weights.structure.iter().for_each(|structure| structure.count(sums.pawns, sums.kings(), &mut add));
        count_extras(weights, game, &mut Vec::new(), &mut add);
        game.sights(&mut sights);
        weights.terms.count_sights(&sights, &mut add);
        add(TEMPO, side.forward());
        let (leader, phase) = (if score > 0 { Side::White } else { Side::Black }, self.phase() as f32);
        let is_linear = self.convertible(leader, MATING_LEAD) == MATING_LEAD;
        is_linear.then(|| Trace { score, phase: phase / Tapered::FULL_PHASE as f32, counts })
    }

    /// The terms for pawns and kings, for White. They seldom change, so they are remembered.
    #[inline]
    fn structure(&mut self) -> Tapered {
        let Some(structure) = &self.weights.structure else { return Tapered::default() };
        let sums = &self.stack[self.stack.len() - 1];
        let key = sums.pawn_key ^ sums.king_key;
        let entry = &mut self.structures[(key >> 40) as usize % REMEMBERED];
        if entry.0 != key {
            *entry = (key, Tapered::default());
            structure
                .count(sums.pawns, sums.kings(), |term, count| entry.1 += self.weights.by_term[term] * count);
        }
        entry.1
    }

    /// Corrects a lead for how hard it is to turn into mate.
    #[inline]
    fn convertible(&self, leader: Side, lead: i32) -> i32 {
        let (sums, grid) = (self.sums(), self.weights.grid);
        if !self.weights.needs_mating_force {
            return lead;
        }
        if sums.pawns[leader] == 0 && sums.force[leader] - sums.force[!leader] < MATING_LEAD {
            return lead / 6;
        }
        match (sums.kings()[leader], sums.kings()[!leader]) {
            (Some(hunter), Some(prey)) if sums.force[!leader] == 0 && sums.force[leader] >= MATING_LEAD => {
                let from_edge = |index: i32, count: i32| index.min(count - 1 - index);
                let room =
                    from_edge(grid.file(prey), grid.files()) + from_edge(grid.rank(prey), grid.ranks());
                lead + CLOSING_IN * (grid.files() - distance(grid, hunter, prey))
                    + DRIVING_BACK * (grid.files() - room)
            }
            _ => lead,
        }
    }
}

/// Counts the game's own features, for White.
#[inline]
fn count_extras(
    weights: &Weights,
    game: &dyn Game,
    room: &mut Vec<Feature>,
    mut count: impl FnMut(usize, i32),
) {
    if weights.has_extras {
        room.clear();
        game.features(room);
        room.iter().for_each(|extra| count(FEATURES + extra.index, extra.count * extra.side.forward()));
    }
}

#[cfg(test)]
mod tests {
    use motley_rules::Catalogue;

    use super::*;

    #[test]
    fn following_a_game_gives_the_same_score_as_starting_afresh() {
        let catalogue = Catalogue::built_in();
        for about in catalogue.list() {
            let variant = catalogue.variant(&about.name).unwrap();
            let weights = Arc::new(Weights::new(&variant, None));
            let (mut following, mut fresh) = (Evaluator::new(weights.clone()), Evaluator::new(weights));
            let mut game = variant.start();
            following.reset(&*game);
            for _ in 0..150 {
                let actions = game.actions();
                let Some(&action) = actions.get((game.node().key >> 8) as usize % actions.len().max(1))
                else {
                    break;
                };
                let side = game.push(action).side;
                following.push(&*game);
                fresh.reset(&*game);
                assert_eq!(
                    following.score(&*game, side),
                    fresh.score(&*game, side),
                    "{} {}",
                    about.name,
                    game.text()
                );
            }
        }
    }

    #[test]
    fn a_position_and_its_mirror_image_score_alike() {
        let variant = Catalogue::built_in().variant("chess").unwrap();
        let mut evaluator = Evaluator::new(Arc::new(Weights::new(&variant, None)));
        let mut score = |fen, side| {
            let game = variant.position(fen).unwrap();
            evaluator.reset(&*game);
            evaluator.score(&*game, side)
        };
        let white = score("6k1/5p1p/2n3p1/1P6/8/2B2P2/5PP1/R5K1 w - -", Side::White);
        assert_eq!(white, score("r5k1/5pp1/2b2p2/8/1p6/2N3P1/5P1P/6K1 b - -", Side::Black));
        assert!((450..900).contains(&white), "a rook and a pawn up scores {white}");
    }
}
