//! The game interface for any rulebook: a stack of states.

use std::sync::Arc;

use motley_board::{Bits, Kind, KindSet, Square, Unit};

use crate::board::Board;
use crate::rulebook::Rulebook;
use crate::scene::unit_letter;
use crate::variant::{Playable, Profile};
use crate::{
    Action, Change, Ending, Feature, Figure, Form, Game, Node, Outcome, PositionError, Route, Scene, Stage,
    Variant,
};
use crate::{exchange, perft, text};

/// Fifty turns for each player.
const QUIET_TURNS_TO_DRAW: u16 = 100;

/// A rulebook with its starting position.
pub(crate) struct Rules<R: Rulebook> {
    book: R,
    start: R::State,
}

impl<R: Rulebook> Rules<R> {
    pub(crate) fn variant(book: R, profile: Profile, start: &str) -> Result<Variant, PositionError> {
        let start = book.state(text::read_position(&profile, book.masks(), start)?)?;
        Ok(Variant { profile: Arc::new(profile), rules: Arc::new(Rules { book, start }) })
    }
}

impl<R: Rulebook> Playable for Rules<R> {
    fn start(self: Arc<Self>, variant: &Variant) -> Box<dyn Game> {
        let start = self.start;
        Box::new(Session::new(self, variant, start))
    }

    fn position(self: Arc<Self>, variant: &Variant, text: &str) -> Result<Box<dyn Game>, PositionError> {
        let state = self.book.state(text::read_position(&variant.profile, self.book.masks(), text)?)?;
        Ok(Box::new(Session::new(self, variant, state)))
    }

    fn routes(&self, unit: Unit, from: Square) -> Vec<Route> {
        self.book.masks().routes(unit, from)
    }

    fn promotions(&self, unit: Unit, on: Square) -> KindSet {
        self.book.masks().promotions(unit, on)
    }

    fn is_finish(&self, unit: Unit, on: Square) -> bool {
        let masks = self.book.masks();
        masks.racers.contains(unit.kind()) && masks.finish[unit.side()].contains(on)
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
    king_to_rook: bool,
}

for_each_cpu! {
    fn advance<R: Rulebook>(book: &R, before: &R::State, action: Action, state: &mut R::State) -> Node {
        book.play(before, action, state);
        book.node(state)
    }
}

for_each_cpu! {
    fn differences<B: Bits>(before: &[Board<B>], after: &[Board<B>], changes: &mut Vec<Change>) {
        for (index, (before, after)) in before.iter().zip(after).enumerate() {
            after.changes(before, 64 * index as i32, changes);
        }
    }
}

impl<R: Rulebook> Session<R> {
    fn new(rules: Arc<Rules<R>>, variant: &Variant, state: R::State) -> Self {
        let (nodes, king_to_rook) = (vec![rules.book.node(&state)], rules.book.masks().castling.king_to_rook);
        Session {
            rules,
            variant: variant.clone(),
            states: vec![state],
            nodes,
            history: Vec::new(),
            king_to_rook,
        }
    }

    fn state(&self) -> &R::State {
        &self.states[self.history.len()]
    }

    fn boards(&self) -> &[Board<R::Bits>] {
        self.rules.book.boards(self.state())
    }

    /// Whether any unit is in a hand, on a vertex or the like.
    fn has_units_elsewhere(&self) -> bool {
        let mut features = Vec::new();
        self.features(&mut features);
        features.iter().any(|feature| self.variant.features()[feature.index].kind.is_some())
    }

    fn is_repeated(&self, since: usize) -> bool {
        let (now, mut seen) = (self.node(), false);
        for (index, node) in self.nodes.iter().enumerate().rev().skip(1).filter(|(_, node)| node.turn_start) {
            if node.key == now.key {
                if seen || index > since {
                    return true;
                }
                seen = true;
            }
            if node.quiet_turns == 0 && !self.rules.book.masks().recycles {
                break;
            }
        }
        false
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
        self.history.push(action);
        node
    }

    fn push_null(&mut self) -> Node {
        // Nothing before an illegal pass counts toward a repetition.
        let node = Node { quiet_turns: 0, ..self.push(Action::PASS) };
        self.nodes[self.history.len()] = node;
        node
    }

    fn pop(&mut self) {
        if self.history.pop().is_some() {
            self.nodes.pop();
        }
    }

    fn history(&self) -> &[Action] {
        &self.history
    }

    fn changes(&self, changes: &mut Vec<Change>) {
        let before = &self.states[self.history.len().saturating_sub(1)];
        differences(self.rules.book.boards(before), self.boards(), changes);
    }

    fn units(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        differences(&vec![Board::empty(); self.boards().len()], self.boards(), &mut changes);
        changes
    }

    fn features(&self, features: &mut Vec<Feature>) {
        self.rules.book.features(self.state(), features);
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

    fn claim_since(&self, since: usize) -> Option<Ending> {
        let (node, masks) = (self.node(), self.rules.book.masks());
        if !node.turn_start {
            None
        } else if (node.quiet_turns >= 2 || masks.recycles) && self.is_repeated(since) {
            Some(Ending::Repetition)
        } else if node.quiet_turns >= QUIET_TURNS_TO_DRAW {
            Some(Ending::FiftyMoves)
        } else {
            (masks.dead.covers(masks, self.boards()) && !self.has_units_elsewhere())
                .then_some(Ending::DeadMaterial)
        }
    }

    fn wins_exchange(&self, action: Action, threshold: i32, values: &[i32; Kind::LIMIT]) -> bool {
        let boards = self.boards();
        let board = &boards[action.target().board().min(boards.len() - 1)];
        exchange::wins_exchange(self.rules.book.masks(), board, self.node().side, action, threshold, values)
    }

    fn perft(&self, depth: u32) -> u64 {
        perft::perft(&self.rules.book, self.state(), depth)
    }

    fn text(&self) -> String {
        let (book, state) = (&self.rules.book, self.state());
        text::write_position(
            &self.variant.profile,
            book.masks(),
            self.boards(),
            R::turn(state),
            &book.fields(state),
        )
    }

    fn spell(&self, action: Action) -> String {
        if let Some(text) = self.rules.book.spell(self.state(), action) {
            return text;
        }
        let (king, rook) = (action.origin(), action.target());
        let wing = self.rules.book.masks().wing(self.node().side, king, rook);
        let at_home =
            R::Bits::of(king) == R::Bits::of(wing.king) && R::Bits::of(rook) == R::Bits::of(wing.rook);
        if action.form() == Form::Castle && at_home && !self.king_to_rook {
            let to =
                if self.variant.boards() > 1 { wing.king_to.on_board(rook.board()) } else { wing.king_to };
            return text::spell(&self.variant, Action::new(Form::Step, king, to, action.mover()));
        }
        let (masks, mut text) = (self.rules.book.masks(), text::spell(&self.variant, action));
        let names_itself =
            masks.of(action.mover().of(self.node().side)).promotions[action.target()].names_itself;
        if action.is_displacement()
            && action.promotion().is_none()
            && names_itself[usize::from(action.victim().is_some())]
        {
            text.push(masks.spelled(action.mover()));
        }
        text
    }

    fn spell_castling_king_to_rook(&mut self, always: bool) {
        self.king_to_rook = always || self.variant.castles_king_to_rook();
    }

    fn scene(&self) -> Scene {
        let figure = |Change { unit, square, .. }: Change| Figure {
            unit,
            square,
            letter: unit_letter(self.variant.kind(unit.kind()).letter, unit.side()),
        };
        let node = self.node();
        let mut scene = Scene {
            grid: self.variant.grid(),
            boards: self.variant.boards(),
            figures: self.units().into_iter().map(figure).collect(),
            markers: Vec::new(),
            notes: Vec::new(),
            prompt: format!("{} to move", node.side),
        };
        self.rules.book.decorate(self.state(), &mut scene);
        if self.perft(1) == 0 {
            scene.prompt = self.final_outcome().to_string();
        } else if node.in_check {
            scene.prompt += ", in check";
        }
        scene
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(Session {
            rules: Arc::clone(&self.rules),
            variant: self.variant.clone(),
            states: self.states[..=self.history.len()].to_vec(),
            nodes: self.nodes.clone(),
            history: self.history.clone(),
            king_to_rook: self.king_to_rook,
        })
    }
}
