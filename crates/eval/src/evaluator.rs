//! Follows a game action by action, and scores its present state.

use std::sync::Arc;

use motley_game::{Attacks, BySide, Change, Feature, Game, Side, Square};
use multiversion::multiversion;

use crate::network::Stack;
use crate::sums::Sums;
use crate::tapered::Tapered;
use crate::terms::{FEATURES, TEMPO, Terms};
use crate::{Weights, ending};

/// How many scores of pawns and kings are remembered.
const REMEMBERED: usize = 1 << 13;

/// A state as a fit needs it. Everything is for White.
pub struct Trace {
    /// The sum of its terms.
    pub lead: i32,
    /// From 1 in a full middlegame to 0 in a bare ending.
    pub phase: f32,
    /// How often each term counts, by its place in [`Weights::names`], without those of [`Weights::placement`]. A term may
    /// stand more than once.
    pub counts: Vec<(usize, i32)>,
    /// For each side, the term that would scale its lead, with the percentage that it adds.
    pub shortages: BySide<Option<(usize, i32)>>,
    /// The pieces on the boards.
    pub pieces: Vec<Change>,
    /// Where the kings are.
    pub kings: BySide<Option<Square>>,
    /// What the players have besides.
    pub features: Vec<Feature>,
    /// What the pieces attack, if that was asked for.
    pub attacks: Attacks,
}

/// Scores the states of one game. Tell it of every action that is played or taken back.
pub struct Evaluator {
    weights: Arc<Weights>,
    /// One for each state up to the present one at `ply`, and spare ones.
    stack: Vec<Sums>,
    ply: usize,
    accumulators: Stack,
    changes: Vec<Change>,
    extras: Vec<Feature>,
    attacks: Attacks,
    structures: Vec<(u64, Tapered)>,
}

impl Evaluator {
    /// An evaluator that has yet to be [`reset`](Evaluator::reset) to a game.
    pub fn new(weights: Arc<Weights>) -> Evaluator {
        Evaluator {
            weights,
            stack: vec![Sums::default()],
            ply: 0,
            accumulators: Stack::default(),
            changes: Vec::new(),
            extras: Vec::new(),
            attacks: Attacks::default(),
            structures: vec![(0, Tapered::default()); REMEMBERED],
        }
    }

    /// The weights in use.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Starts afresh from a game's present state.
    pub fn reset(&mut self, game: &dyn Game) {
        let (weights, pieces, mut sums) = (&*self.weights, game.pieces(), Sums::default());
        pieces.iter().for_each(|&change| sums.apply(weights, change));
        weights.layer.iter().for_each(|layer| self.accumulators.enter(layer, 0, &[]));
        (self.stack[0], self.ply) = (sums, 0);
        // All later accumulators are worked out from the first.
        self.network(game, Side::White, 0);
    }

    #[inline]
    fn sums(&self) -> &Sums {
        &self.stack[self.ply]
    }

    /// Follows the action that `game` has just played.
    #[inline]
    pub fn push(&mut self, game: &dyn Game) {
        push(self, game);
    }

    /// Takes back the last [`push`](Evaluator::push).
    #[inline]
    pub fn pop(&mut self) {
        self.ply -= 1;
    }

    /// Whether a side has anything besides pawns and kings.
    #[inline]
    pub fn has_pieces(&self, side: Side) -> bool {
        self.sums().force[side] > 0
    }

    /// Whether a piece of either side is near to a square on which it would win, in a game that has no family's network to
    /// judge that. Each tempo can then decide the game, and the score does not show it.
    #[inline]
    pub fn is_blind_to_race(&self) -> bool {
        self.sums().finishers > 0
            && !self.weights.layer.as_ref().is_some_and(|layer| layer.inputs.is_native())
    }

    /// Whether a piece of `side` stands on a square on which it wins.
    #[inline]
    pub fn is_on_finish(&self, side: Side) -> bool {
        self.sums().on_finish[side] > 0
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
        let lead = lead(self, game, side) * side.forward();
        let (leader, sign) = if lead > 0 { (side, 1) } else { (!side, -1) };
        if self.sums().is_sparse(leader)
            && let Some(theory) = &self.weights.theory
            && let Some(known) = theory.judge(&game.pieces(), leader, lead.abs())
        {
            return sign * known;
        }
        match self.shortage(leader) {
            Some((_, percent)) => lead * (100 + percent.clamp(-98, 100)) / 100,
            None => lead,
        }
    }

    /// Counts what the pieces attack. The game's features must be in `extras`.
    #[inline(always)]
    fn survey(&mut self, game: &dyn Game) {
        let mut forces = self.weights.forces;
        self.extras.iter().for_each(|extra| forces.in_hand[extra.side] |= self.weights.held[extra.index]);
        game.survey(&forces, &mut self.attacks);
    }

    /// The terms for those attacks, for White.
    #[inline(always)]
    fn attack_terms(&self) -> Tapered {
        let Some(by_attack) = &self.weights.by_attack else { return Tapered::default() };
        let (mut middle, mut end) = ([0_i32; 8], [0_i32; 8]);
        for (piece, counts) in &self.attacks.officers {
            let [in_middle, in_end] = &by_attack[piece.index()];
            for index in 0..middle.len() {
                middle[index] =
                    middle[index].wrapping_add(in_middle[index].wrapping_mul(counts[index].into()));
                end[index] = end[index].wrapping_add(in_end[index].wrapping_mul(counts[index].into()));
            }
        }
        let mut sum = Tapered::new(middle.iter().sum(), end.iter().sum());
        Terms::count_king_zone_attacks(&self.attacks, |term, count| {
            sum += self.weights.by_term[term] * count
        });
        sum
    }

    /// What the network adds, for White. The game's features must be in `extras`.
    #[inline(always)]
    fn network(&mut self, game: &dyn Game, side: Side, phase: i32) -> i32 {
        let (Some(layer), ply) = (&self.weights.layer, self.ply) else { return 0 };
        for viewer in Side::BOTH {
            let perspective = layer.inputs.perspective(viewer, self.stack[ply].kings[viewer]);
            self.accumulators.catch_up(layer, perspective, ply, game);
        }
        self.accumulators.score(layer, ply, &self.extras, side, phase) * side.forward()
    }

    #[inline]
    fn shortage(&self, leader: Side) -> Option<(usize, i32)> {
        let weights = Some(&*self.weights).filter(|weights| weights.needs_mating_force)?;
        ending::shortage(&weights.terms, self.sums(), leader).map(|term| (term, weights.by_term[term].end()))
    }

    #[inline]
    fn phase(&self) -> i32 {
        let force = self.sums().force[Side::White] + self.sums().force[Side::Black];
        ((force * self.weights.phase_per_force) >> 12).min(Tapered::FULL_PHASE)
    }

    /// What a state's score is made of, with or without the terms for what the pieces attack.
    pub fn trace(&mut self, game: &dyn Game, counts_attacks: bool) -> Trace {
        self.reset(game);
        let (side, mut counts) = (game.node().side, Vec::with_capacity(64));
        let lead = lead(self, game, side);
        if counts_attacks {
            self.survey(game);
        }
        let (weights, sums) = (&self.weights, self.sums());
        let mut add = |term: usize, count: i32| counts.extend((count != 0).then_some((term, count)));
        weights.structure.iter().for_each(|structure| structure.count(&sums.pawns, sums.kings, &mut add));
        count_extras(&self.extras, &mut add);
        add(TEMPO, side.forward());
        if counts_attacks {
            Terms::count_king_zone_attacks(&self.attacks, &mut add);
            for (piece, counts) in &self.attacks.officers {
                let (terms, piece_type, sign) = (&weights.terms, piece.piece_type(), piece.side().forward());
                let counts =
                    (terms.first_of_attacks(piece_type)..).zip(terms.count_attacks(piece_type, counts));
                counts.for_each(|(term, count)| add(term, count * sign));
            }
        }
        Trace {
            lead,
            phase: self.phase() as f32 / Tapered::FULL_PHASE as f32,
            counts,
            shortages: BySide::from_fn(|leader| self.shortage(leader)),
            pieces: game.pieces(),
            kings: sums.kings,
            features: self.extras.clone(),
            attacks: self.attacks.clone(),
        }
    }

    /// The terms for pawns and kings, for White. They seldom change, so they are remembered.
    #[inline(always)]
    fn structure(&mut self) -> Tapered {
        let Some(structure) = &self.weights.structure else { return Tapered::default() };
        let sums = &self.stack[self.ply];
        let key = sums.pawn_key ^ sums.king_key;
        let entry = &mut self.structures[(key >> 40) as usize % REMEMBERED];
        if entry.0 != key {
            *entry = (key, Tapered::default());
            structure
                .count(&sums.pawns, sums.kings, |term, count| entry.1 += self.weights.by_term[term] * count);
        }
        entry.1
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn push(evaluator: &mut Evaluator, game: &dyn Game) {
    evaluator.ply += 1;
    let (ply, Evaluator { weights, stack, accumulators, changes, .. }) = (evaluator.ply, evaluator);
    changes.clear();
    game.changes(changes);
    if stack.len() == ply {
        stack.push(Sums::default());
    }
    if let [before, sums] = &mut stack[ply - 1..=ply] {
        *sums = *before;
        changes.iter().for_each(|&change| sums.apply(weights, change));
    }
    if let Some(layer) = &weights.layer {
        accumulators.enter(layer, ply, changes);
    }
}

/// The sum of all terms, for White.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn lead(evaluator: &mut Evaluator, game: &dyn Game, side: Side) -> i32 {
    if evaluator.weights.has_extras {
        evaluator.extras.clear();
        game.features(&mut evaluator.extras);
    }
    if evaluator.weights.by_attack.is_some() {
        evaluator.survey(game);
    }
    let mut sum = evaluator.sums().score + evaluator.structure() + evaluator.attack_terms();
    let (Evaluator { weights, extras, attacks, .. }, phase) = (&*evaluator, evaluator.phase());
    let mut add = |term: usize, count: i32| sum += weights.by_term[term] * count;
    add(TEMPO, side.forward());
    count_extras(extras, &mut add);
    let hunt = if weights.needs_mating_force { ending::hunt(weights.grid, evaluator.sums()) } else { 0 };
    let dense = weights.dense.as_ref().map_or(0, |dense| dense.score(side, attacks, extras, phase));
    sum.at(phase) + hunt + dense * side.forward() + evaluator.network(game, side, phase)
}

/// Counts the game's own features, for White.
#[inline(always)]
fn count_extras(extras: &[Feature], mut count: impl FnMut(usize, i32)) {
    extras.iter().for_each(|extra| count(FEATURES + extra.index, extra.count * extra.side.forward()));
}

#[cfg(test)]
mod tests {
    use motley_catalogue::Catalogue;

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

    /// Self-play cannot mend a score that is so far off, since its chances of winning no longer respond to any weight.
    #[test]
    fn only_a_lopsided_game_seems_decided_from_the_start() {
        let (catalogue, lopsided) = (Catalogue::built_in(), ["bizarro-vs-fide", "maharajah"]);
        for about in catalogue.list().filter(|about| !lopsided.iter().any(|&name| about.name.contains(name)))
        {
            let variant = catalogue.variant(&about.name).unwrap();
            let (mut evaluator, game) =
                (Evaluator::new(Arc::new(Weights::new(&variant, None))), variant.start());
            evaluator.reset(&*game);
            let score = evaluator.score(&*game, Side::White);
            assert!(score.abs() < 1000, "{}: {score}", about.name);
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
        // Fairy-Stockfish's evaluation is 977. Engines agree on so won a position only within a factor of two.
        assert!((977 / 2..977 * 2).contains(&white), "a rook and a passed pawn up scores {white}");
    }
}
