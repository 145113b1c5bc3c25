//! A game that plays the draw itself, and then hands every call to the game with the drawn rules.

use std::sync::{Arc, OnceLock};

use motley_board::{PieceType, Side};
use motley_game::endgame::Men;
use motley_game::{
    Action, Attacks, Change, Feature, Forces, Game, Node, Outcome, Scene, Stage, Story, Threats, Variant,
    capitalised,
};
use motley_rules::board::scramble;

use super::{Draw, Picks};

pub(super) struct DrawnGame {
    draw: Arc<Draw>,
    /// The variant until the draw is over.
    undrawn: Variant,
    picks: Picks,
    /// The outcomes of the draw, and then the actions of play.
    history: Vec<Action>,
    /// It stays empty until the drawn rules are needed.
    play: OnceLock<Play>,
    king_to_rook: bool,
}

/// The game after the draw.
struct Play {
    game: Box<dyn Game>,
    variant: Variant,
    /// Turns the game's keys into those of this draw. The array's is then known without compiling anything.
    salt: u64,
}

impl Play {
    fn salted(&self, node: Node) -> Node {
        Node { key: node.key ^ self.salt, ..node }
    }
}

impl DrawnGame {
    pub(super) fn at_array(draw: &Arc<Draw>, picks: Picks) -> DrawnGame {
        DrawnGame {
            draw: Arc::clone(draw),
            undrawn: draw.dress(&draw.plain),
            picks,
            history: Vec::new(),
            play: OnceLock::new(),
            king_to_rook: false,
        }
    }

    pub(super) fn in_play(draw: &Arc<Draw>, picks: Picks, game: Box<dyn Game>) -> DrawnGame {
        let drawn = DrawnGame::at_array(draw, picks);
        DrawnGame { play: drawn.adopt(game).into(), ..drawn }
    }

    fn adopt(&self, mut game: Box<dyn Game>) -> Play {
        game.spell_castling_king_to_rook(self.king_to_rook);
        let salt = game.variant().start().node().key ^ self.array_key();
        Play { variant: self.draw.dress(game.variant()), game, salt }
    }

    fn array_key(&self) -> u64 {
        self.picks.iter().fold(self.draw.array.node().key, |key, &pick| scramble(key ^ pick as u64))
    }

    fn is_drawing(&self) -> bool {
        self.picks.len() < self.draw.rows.count()
    }

    /// The game with the drawn rules. The draw must be over.
    fn play(&self) -> &Play {
        self.play.get_or_init(|| {
            let variant = self.draw.rows.variant(&self.picks);
            self.adopt(variant.unwrap_or_else(|fault| panic!("a built-in draw is faulty: {fault}")).start())
        })
    }

    /// Takes a step in the game with the drawn rules.
    fn advance(&mut self, action: Action, step: impl FnOnce(&mut dyn Game) -> Node) -> Node {
        self.play();
        self.history.push(action);
        let Some(play) = self.play.get_mut() else { unreachable!("the game has just been started") };
        let node = step(&mut *play.game);
        play.salted(node)
    }

    /// The game that knows the rules, as far as they have been drawn.
    fn rules(&self) -> &dyn Game {
        if self.is_drawing() { &*self.draw.array } else { &*self.play().game }
    }

    /// The game that knows where the pieces stand, for which nothing has to be compiled.
    fn table(&self) -> &dyn Game {
        self.play.get().map_or(&*self.draw.array, |play| &*play.game)
    }

    /// The number of entries in each row that has yet to be drawn from.
    fn rows_left(&self) -> impl Iterator<Item = usize> {
        (self.picks.len()..self.draw.rows.count()).map(|row| self.draw.rows.entries(row).count())
    }

    fn outcomes(&self) -> impl Iterator<Item = Action> + use<> {
        (0..self.rows_left().next().unwrap_or(0) as u16).map(Action::roll)
    }
}

impl Game for DrawnGame {
    fn variant(&self) -> &Variant {
        if self.is_drawing() { &self.undrawn } else { &self.play().variant }
    }

    fn node(&self) -> Node {
        match self.play.get() {
            Some(play) => play.salted(play.game.node()),
            None => Node { key: self.array_key(), chance: self.is_drawing(), ..self.draw.array.node() },
        }
    }

    fn fill(&self, stage: Stage, actions: &mut Vec<Action>) {
        if self.is_drawing() {
            actions.extend(self.outcomes().filter(|&outcome| stage.admits(outcome)));
        } else {
            self.play().game.fill(stage, actions);
        }
    }

    fn push(&mut self, action: Action) -> Node {
        if !self.is_drawing() {
            return self.advance(action, |game| game.push(action));
        }
        self.picks.push(action.number().into());
        self.history.push(action);
        self.node()
    }

    /// During the draw there is no turn to give away, so the row's first entry is drawn.
    fn push_null(&mut self) -> Node {
        if self.is_drawing() {
            self.push(Action::roll(0))
        } else {
            self.advance(Action::PASS, |game| game.push_null())
        }
    }

    fn pop(&mut self) {
        if self.history.pop().is_none() {
            return;
        }
        match self.play.get_mut() {
            Some(play) if !play.game.history().is_empty() => play.game.pop(),
            _ => {
                self.play.take();
                self.picks.pop();
            }
        }
    }

    fn history(&self) -> &[Action] {
        &self.history
    }

    fn changes(&self, changes: &mut Vec<Change>) {
        self.table().changes(changes);
    }

    fn pieces(&self) -> Vec<Change> {
        self.table().pieces()
    }

    fn men(&self, _: usize) -> Option<Men> {
        None
    }

    fn may_castle(&self) -> bool {
        self.table().may_castle()
    }

    fn keep_checks(&self, actions: &mut Vec<Action>) {
        self.table().keep_checks(actions);
    }

    fn checks_directly(&self, action: Action) -> bool {
        self.table().checks_directly(action)
    }

    fn features(&self, features: &mut Vec<Feature>) {
        self.rules().features(features);
    }

    fn survey(&self, forces: &Forces, attacks: &mut Attacks) {
        self.rules().survey(forces, attacks);
    }

    fn threats(&self) -> Threats {
        self.table().threats()
    }

    fn is_compelled(&self) -> bool {
        self.rules().is_compelled()
    }

    fn weight(&self, outcome: Action) -> u32 {
        if self.is_drawing() { 1 } else { self.rules().weight(outcome) }
    }

    fn final_outcome(&self) -> Outcome {
        self.rules().final_outcome()
    }

    fn claim_since(&self, since: usize) -> Option<Outcome> {
        let table = self.table();
        table.claim_since(since.saturating_sub(self.history.len() - table.history().len()))
    }

    fn can_win(&self, side: Side) -> bool {
        self.rules().can_win(side)
    }

    fn has_shuffled_castling(&self) -> bool {
        self.rules().has_shuffled_castling()
    }

    fn see_ge(&self, action: Action, threshold: i32, values: &[i32; PieceType::LIMIT]) -> bool {
        self.rules().see_ge(action, threshold, values)
    }

    fn perft(&self, depth: u32) -> u64 {
        if depth as usize <= self.rows_left().count() {
            return self.rows_left().take(depth as usize).map(|entries| entries as u64).product();
        }
        let count_after = |outcome: Action| {
            let mut next = self.fork();
            next.push(outcome);
            next.perft(depth - 1)
        };
        if self.is_drawing() { self.outcomes().map(count_after).sum() } else { self.rules().perft(depth) }
    }

    fn text(&self) -> String {
        let drawn = self.draw.rows.drawn(&self.picks);
        drawn.fold(self.table().text(), |text, (row, entry)| format!("{text} {row}={entry}"))
    }

    fn start_notes(&self) -> &[String] {
        self.table().start_notes()
    }

    fn spell(&self, action: Action) -> String {
        match self.draw.rows.entries(self.picks.len()).nth(action.number().into()) {
            Some(entry) => format!("{}:{entry}", self.draw.next(&self.picks)),
            None => self.rules().spell(action),
        }
    }

    fn spell_castling_king_to_rook(&mut self, always: bool) {
        self.king_to_rook = always;
        if let Some(play) = self.play.get_mut() {
            play.game.spell_castling_king_to_rook(always);
        }
    }

    fn tell(&self, action: Action, viewer: Option<Side>) -> Story {
        let Some(entry) = self.draw.rows.entries(self.picks.len()).nth(action.number().into()) else {
            return self.rules().tell(action, viewer);
        };
        let deed = format!("The {} draws the trait {entry}", self.draw.next(&self.picks));
        Story { name: capitalised(entry), brief: Some(entry.to_owned()), deed, events: Vec::new() }
    }

    fn scene(&self) -> Scene {
        let mut scene = self.rules().scene();
        let drawn = self.draw.rows.drawn(&self.picks);
        drawn.for_each(|(row, entry)| scene.note(capitalised(row), entry.to_owned()));
        if self.is_drawing() {
            scene.prompt = format!("Chance draws the {}'s trait", self.draw.next(&self.picks));
        }
        scene
    }

    fn fork(&self) -> Box<dyn Game> {
        let copy =
            |play: &Play| Play { game: play.game.fork(), variant: play.variant.clone(), salt: play.salt };
        Box::new(DrawnGame {
            draw: Arc::clone(&self.draw),
            undrawn: self.undrawn.clone(),
            picks: self.picks.clone(),
            history: self.history.clone(),
            play: self.play.get().map(copy).map_or_else(OnceLock::new, OnceLock::from),
            king_to_rook: self.king_to_rook,
        })
    }
}
