//! The game interface for any rulebook: a stack of states.

mod claims;
mod secrets;
mod seen;
mod shown;
mod stories;

use std::sync::Arc;

use motley_board::{Bits, Piece, PieceType, PieceTypes, Side, Square};
use motley_game::endgame::{MOST_MEN, Men, Retrograde};
use motley_game::{
    Action, Attacks, Change, Feature, Forces, Game, Node, Outcome, PieceTypeInfo, Playable, PositionError,
    Profile, Route, Scene, Stage, Story, Threats, Variant, View,
};
use rand::SeedableRng;

use self::seen::Seen;
use crate::attacks::Roles;
use crate::board::Board;
use crate::rulebook::{Random, Rulebook, advance};
use crate::survey::survey;
use crate::turn::Turn;
use crate::{attacks, exchange, fen, perft};

/// The field of a position whose secrets are only a guess by one player.
const SEEN_BY: &str = "seen-by";

/// A rulebook with its starting position.
pub struct Rules<R: Rulebook> {
    book: R,
    start: R::State,
    roles: Roles,
}

impl<R: Rulebook> Rules<R> {
    pub fn variant(book: R, profile: Profile, start: &str) -> Result<Variant, PositionError> {
        let (setup, dead_rights) = fen::read_position(&profile, book.masks(), R::last_mover, start)?;
        if let Some(dead_right) = dead_rights.into_iter().next() {
            return Err(dead_right);
        }
        let start = book.state(setup)?;
        let that = |test: fn(&PieceTypeInfo) -> bool| -> PieceTypes {
            let infos = profile.piece_types.iter().enumerate();
            infos.filter(|(_, info)| test(info)).map(|(index, _)| PieceType::new(index)).collect()
        };
        let roles = Roles { pawns: that(|info| info.pawn), kings: that(|info| info.royal) };
        let rules = Arc::new(Rules { book, start, roles });
        Ok(Variant {
            profile: Arc::new(profile),
            rules,
            hasher: Arc::new(|| 0),
            describer: Arc::new(String::new),
        })
    }
}

impl<R: Rulebook> Playable for Rules<R> {
    fn start(self: Arc<Self>, variant: &Variant) -> Box<dyn Game> {
        let start = self.start;
        Box::new(Session::new(self, variant, start))
    }

    fn position(self: Arc<Self>, variant: &Variant, text: &str) -> Result<Box<dyn Game>, PositionError> {
        let (mut setup, dead_rights) =
            fen::read_position(&variant.profile, self.book.masks(), R::last_mover, text)?;
        let named =
            |name: &str| Side::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(name));
        let viewer =
            if variant.has_secrets() { setup.fields.take(SEEN_BY, "white or black", named)? } else { None };
        let state = self.book.state(setup)?;
        Ok(Box::new(Session {
            viewer: viewer.map(|side| (side, 0)),
            start_notes: dead_rights.iter().map(|right| format!("{right}, so it is dropped")).collect(),
            ..Session::new(self, variant, state)
        }))
    }

    fn routes(&self, piece: Piece, from: Square) -> Vec<Route> {
        self.book.masks().routes(piece, from)
    }

    fn lent_targets(&self, piece: Piece, from: Square) -> Vec<Square> {
        (self.book.lent_steps(piece, from) & self.book.masks().squares).into_iter().collect()
    }

    fn promotions(&self, piece: Piece, on: Square) -> PieceTypes {
        self.book.masks().promotions(piece, on)
    }

    fn retrograde(&self) -> Option<&dyn Retrograde> {
        Some(self.book.masks())
    }

    fn has_secrets(&self) -> bool {
        self.book.secrets().is_some()
    }

    fn is_finish(&self, piece: Piece, on: Square) -> bool {
        self.book.masks().endings.is_finish(piece, on)
    }
}

struct Session<R: Rulebook> {
    rules: Arc<Rules<R>>,
    variant: Variant,
    /// The states so far, followed by spare ones that are kept to be overwritten.
    states: Vec<R::State>,
    /// The nodes of the states so far.
    nodes: Vec<Node>,
    history: Vec<Action>,
    /// The keys of those nodes, and the `earlier` ones.
    seen: Seen,
    king_to_rook: bool,
    /// The keys of states that stood before the first.
    earlier: Vec<u64>,
    /// The player for whom the states are a guess, and the length of the history from which they are.
    viewer: Option<(Side, usize)>,
    start_notes: Vec<String>,
}

for_each_cpu! {
    fn differences<B: Bits>(before: &[Board<B>], after: &[Board<B>], changes: &mut Vec<Change>) {
        for (index, (before, after)) in before.iter().zip(after).enumerate() {
            after.changes(before, (B::SPAN * index) as i32, changes);
        }
    }
}

/// Appends every piece, as a change to empty boards.
fn place_all<B: Bits>(boards: &[Board<B>], changes: &mut Vec<Change>) {
    for (index, board) in boards.iter().enumerate() {
        let placed = |square: Square| Change {
            piece: board.piece(square),
            square: B::on_board(square, index),
            added: true,
        };
        changes.extend(board.occupied().into_iter().map(placed));
    }
}

impl<R: Rulebook> Session<R> {
    fn new(rules: Arc<Rules<R>>, variant: &Variant, state: R::State) -> Self {
        let (nodes, king_to_rook) = (vec![rules.book.node(&state)], rules.book.masks().castling.king_to_rook);
        Session {
            rules,
            variant: variant.clone(),
            states: vec![state],
            seen: Seen::of(nodes.iter().map(|node| node.key)),
            nodes,
            history: Vec::new(),
            king_to_rook,
            earlier: Vec::new(),
            viewer: None,
            start_notes: Vec::new(),
        }
    }

    fn state(&self) -> &R::State {
        &self.states[self.history.len()]
    }

    fn boards(&self) -> &[Board<R::Bits>] {
        self.rules.book.boards(self.state())
    }

    fn board_of_target(&self, action: Action) -> &Board<R::Bits> {
        let boards = self.boards();
        &boards[R::Bits::board_of(action.target()).min(boards.len() - 1)]
    }

    /// Whether any of these sides has a piece in a hand, on a vertex or the like.
    fn has_pieces_elsewhere(&self, sides: &[Side]) -> bool {
        let mut features = Vec::new();
        self.features(&mut features);
        let holds_piece = |feature: &Feature| self.variant.features()[feature.index].piece_type.is_some();
        features.iter().any(|feature| holds_piece(feature) && sides.contains(&feature.side))
    }
}

impl<R: Rulebook> Game for Session<R> {
    fn variant(&self) -> &Variant {
        &self.variant
    }

    fn node(&self) -> Node {
        self.nodes[self.history.len()]
    }

    fn fill(&self, stage: Stage, actions: &mut Vec<Action>) {
        self.rules.book.list(self.state(), stage, actions);
    }

    fn push(&mut self, action: Action) -> Node {
        let now = self.history.len();
        if self.states.len() == now + 1 {
            self.states.push(self.states[now]);
        }
        let (past, spare) = self.states.split_at_mut(now + 1);
        let node = advance(&self.rules.book, &past[now], action, &mut spare[0]);
        self.nodes.push(node);
        self.seen.add(node.key);
        self.history.push(action);
        node
    }

    fn likely_key_change(&self, action: Action) -> u64 {
        Board::<R::Bits>::key_change(self.node().side, action) ^ Turn::SIDE_KEY
    }

    fn push_null(&mut self) -> Node {
        // Nothing before an illegal pass counts toward a repetition.
        let node = Node { quiet_turns: 0, ..self.push(Action::PASS) };
        self.nodes[self.history.len()] = node;
        node
    }

    fn pop(&mut self) {
        if self.history.pop().is_some() {
            self.nodes.pop().inspect(|node| self.seen.remove(node.key));
            self.viewer.take_if(|&mut (_, since)| since > self.history.len());
        }
    }

    fn history(&self) -> &[Action] {
        &self.history
    }

    fn changes(&self, changes: &mut Vec<Change>) {
        let before = &self.states[self.history.len().saturating_sub(1)];
        differences(self.rules.book.boards(before), self.boards(), changes);
    }

    fn pieces(&self) -> Vec<Change> {
        let mut pieces = Vec::with_capacity(64);
        place_all(self.boards(), &mut pieces);
        pieces
    }

    fn men(&self, most: usize) -> Option<Men> {
        let board = &self.boards()[0];
        let is_whole = || {
            let node = self.node();
            !(self.may_castle() || board.has_ep_targets() || node.chance || node.choosing)
        };
        (board.occupied().count() as usize <= most.min(MOST_MEN) && is_whole())
            .then(|| board.occupied().into_iter().map(|square| (board.piece(square), square)).collect())
    }

    fn may_castle(&self) -> bool {
        self.boards().iter().any(|board| board.castlers().any())
    }

    fn keep_checks(&self, actions: &mut Vec<Action>) {
        self.rules.book.masks().keep_checks(&self.boards()[0], self.node().side, actions);
    }

    fn checks_directly(&self, action: Action) -> bool {
        self.rules.book.masks().checks_directly(self.board_of_target(action), self.node().side, action)
    }

    fn features(&self, features: &mut Vec<Feature>) {
        self.rules.book.features(self.state(), features);
    }

    fn survey(&self, forces: &Forces, attacks: &mut Attacks) {
        attacks.officers.clear();
        (attacks.siege, attacks.ground, attacks.offers) = Default::default();
        for board in self.boards() {
            survey(self.rules.book.masks(), self.rules.roles, forces, board, attacks);
        }
    }

    fn threats(&self) -> Threats {
        let (masks, opponent, mut threats) = (self.rules.book.masks(), !self.node().side, Threats::default());
        for (index, board) in self.boards().iter().enumerate() {
            threats.set(index, attacks::attacked(masks, self.rules.roles, board, opponent));
        }
        threats
    }

    fn tolerated(&self) -> Vec<Action> {
        self.rules.book.tolerated(self.state())
    }

    fn is_compelled(&self) -> bool {
        self.rules.book.is_compelled(self.state())
    }

    fn weight(&self, outcome: Action) -> u32 {
        self.rules.book.weight(self.state(), outcome)
    }

    fn final_outcome(&self) -> Outcome {
        self.rules.book.final_outcome(self.state())
    }

    fn claim_since(&self, since: usize) -> Option<Outcome> {
        self.find_claim(since)
    }

    fn can_win(&self, side: Side) -> bool {
        let masks = self.rules.book.masks();
        masks.dead.leaves_a_win(masks, self.boards(), side) || self.has_pieces_elsewhere(&[side])
    }

    fn has_shuffled_castling(&self) -> bool {
        let wings = self.rules.book.masks().castling.wings.0;
        let homes: R::Bits = wings.as_flattened().iter().flat_map(|wing| [wing.king, wing.rook]).collect();
        self.boards().iter().any(|board| (board.castlers() & !homes).any())
    }

    fn see_ge(&self, action: Action, threshold: i32, values: &[i32; PieceType::LIMIT]) -> bool {
        let board = self.board_of_target(action);
        exchange::see_ge(self.rules.book.masks(), board, self.node().side, action, threshold, values)
    }

    fn perft(&self, depth: u32) -> u64 {
        perft::perft(&self.rules.book, self.state(), depth)
    }

    fn text(&self) -> String {
        self.text_of(self.state(), self.viewer())
    }

    fn start_notes(&self) -> &[String] {
        &self.start_notes
    }

    fn spell(&self, action: Action) -> String {
        self.spelled(self.state(), action)
    }

    fn has_fixed_spelling(&self, action: Action) -> bool {
        let (book, mut additions) = (&self.rules.book, String::new());
        book.finish_spelling(self.state(), action, &mut additions);
        additions.is_empty()
            && !action.is(motley_game::Form::Castle)
            && book.spell(self.state(), action).is_none()
    }

    fn spell_castling_king_to_rook(&mut self, always: bool) {
        self.king_to_rook = always || self.variant.castles_king_to_rook();
    }

    fn tell(&self, action: Action, viewer: Option<Side>) -> Story {
        self.story(action, viewer)
    }

    fn scene(&self) -> Scene {
        self.viewer().map_or_else(|| self.scene_of(self.state(), None), |viewer| self.scene_for(viewer))
    }

    fn view(&self) -> View {
        self.rules.book.secrets().map_or_else(|| View::open(self.fork()), |secrets| self.glimpse(secrets))
    }

    fn key_without_costs(&self) -> Option<u64> {
        self.rules.book.secrets()?.key_without_costs(self.state())
    }

    fn observe(&self, action: Action, viewer: Side) -> String {
        self.observed(self.state(), action, viewer)
    }

    fn play_observed(&mut self, text: &str) -> Option<Action> {
        self.push_observed(text)
    }

    fn viewer(&self) -> Option<Side> {
        self.viewer.map(|(viewer, _)| viewer)
    }

    fn hides_from(&self, viewer: Side) -> bool {
        self.rules.book.secrets().is_some_and(|secrets| secrets.hides(self.state(), viewer))
    }

    fn scene_for(&self, viewer: Side) -> Scene {
        self.scene_of(&self.veiled(viewer), Some(viewer))
    }

    fn text_for(&self, viewer: Side) -> String {
        match self.hides_from(viewer) {
            true => self.text_of(&self.guessed(viewer, &mut Random::seed_from_u64(0)), Some(viewer)),
            false => self.text_of(self.state(), None),
        }
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(Session {
            rules: Arc::clone(&self.rules),
            variant: self.variant.clone(),
            states: self.states[..=self.history.len()].to_vec(),
            nodes: self.nodes.clone(),
            history: self.history.clone(),
            seen: self.seen.clone(),
            king_to_rook: self.king_to_rook,
            earlier: self.earlier.clone(),
            viewer: self.viewer,
            start_notes: self.start_notes.clone(),
        })
    }
}
