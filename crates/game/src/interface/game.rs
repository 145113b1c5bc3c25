//! The game interface: all that search, protocols and the arena know about any game.

use crate::endgame::Men;
use motley_board::{PieceType, Side};
use rand::{Rng, RngExt};
use thiserror::Error;

use crate::{
    Action, Actor, Attacks, Change, Ending, Feature, Forces, Node, Outcome, Scene, Stage, Status, Story,
    Threats, Variant, View,
};

/// The most actions of a game that is read from text. Each thread of a search keeps a state for every one.
const MOST_ACTIONS: usize = 100_000;

/// A text that names no legal action.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ActionError {
    /// Nothing can be played any more.
    #[error("'{text}' comes after the end of the game ({outcome})")]
    GameOver {
        /// What was given.
        text: String,
        /// How the game ended.
        outcome: Outcome,
    },
    /// The game goes on, but not that way.
    #[error("'{text}' is not a legal action in {position}")]
    Illegal {
        /// What was given.
        text: String,
        /// The text of the position.
        position: String,
    },
    /// Short notation that fits several actions.
    #[error("'{text}' is ambiguous: it could be {choices}")]
    Ambiguous {
        /// What was given.
        text: String,
        /// What it could mean.
        choices: String,
    },
    /// The game has no room for another action.
    #[error("a game has at most {MOST_ACTIONS} actions")]
    TooLong,
}

/// A game in progress: the states since its first, of which the last is the present one.
///
/// The calls are coarse, so that one compiled search serves every game at little cost.
pub trait Game: Send + Sync {
    /// The rules being played.
    fn variant(&self) -> &Variant;

    /// The present state in brief.
    fn node(&self) -> Node;

    /// Appends the legal actions of `stage` to `actions`.
    fn fill(&self, stage: Stage, actions: &mut Vec<Action>);

    /// The moves that the rules forbid, but that some interface which referees this game allows. They are never chosen or
    /// counted. One that an interface sends is played, since refusing it would forfeit the game.
    fn tolerated(&self) -> Vec<Action> {
        Vec::new()
    }

    /// What an action would change in the key if it were an ordinary move and no more. It is only good as a hint.
    fn likely_key_change(&self, _action: Action) -> u64 {
        0
    }

    /// Plays a legal action.
    fn push(&mut self, action: Action) -> Node;

    /// Gives the turn away against the rules, for a search that may assume [`crate::Assumptions::null_move_is_sound`].
    fn push_null(&mut self) -> Node;

    /// Takes back the last action, if there is one.
    fn pop(&mut self);

    /// The actions played so far.
    fn history(&self) -> &[Action];

    /// Appends what the last action changed to `changes`.
    fn changes(&self, changes: &mut Vec<Change>);

    /// Every piece in play, as changes to empty boards.
    fn pieces(&self) -> Vec<Change>;

    /// The pieces of a game of fixed powers, if there are at most so many and they are all that an endgame table needs
    /// to know: nobody may castle or take en passant, and the set-up is over.
    fn men(&self, most: usize) -> Option<Men>;

    /// Whether a player still has a right to castle.
    fn may_castle(&self) -> bool;

    /// In a game of fixed powers, drops most of the legal moves that give no check.
    fn keep_checks(&self, actions: &mut Vec<Action>);

    /// Whether a move or a drop puts its piece where its own powers attack an enemy king. This is a quick guess,
    /// which misses discovered checks and knows nothing of mechanics.
    fn checks_directly(&self, action: Action) -> bool;

    /// Appends what the players have besides the pieces on the boards.
    fn features(&self, features: &mut Vec<Feature>);

    /// Counts what the pieces attack by their own moves. It overwrites `attacks`.
    fn survey(&self, forces: &Forces, attacks: &mut Attacks);

    /// What the opponent of the player who acts attacks, by the pieces' own moves.
    fn threats(&self) -> Threats;

    /// Whether the rules leave the player no quiet move. That can happen only without
    /// [`crate::Assumptions::may_stand_pat`].
    fn is_compelled(&self) -> bool;

    /// The weight of a chance outcome, or of a hidden choice. Its probability is its share of the weights of all legal
    /// outcomes.
    fn weight(&self, outcome: Action) -> u32;

    /// The result of the game, given that the present state has no action.
    fn final_outcome(&self) -> Outcome;

    /// A result that rests on the history, or on what is left on the board: usually a draw that could be claimed now.
    ///
    /// A state that first stood after `history()[..since]` counts as repeated
    /// at its second occurrence, since a search may assume that it can be repeated again.
    fn claim_since(&self, since: usize) -> Option<Outcome>;

    /// Whether some sequence of actions could still win the game for a side. A player who oversteps the time limit
    /// loses only if the opponent can. Where that cannot be ruled out, the answer is yes.
    fn can_win(&self, side: Side) -> bool;

    /// Whether a king or a rook may castle from a square other than its usual one, as in Chess960.
    fn has_shuffled_castling(&self) -> bool;

    /// Whether a move and the recaptures on its target gain at least `threshold`, by these values of the piece types.
    fn see_ge(&self, action: Action, threshold: i32, values: &[i32; PieceType::LIMIT]) -> bool;

    /// The number of sequences of `depth` legal actions.
    fn perft(&self, depth: u32) -> u64;

    /// The whole state as text, which [`Variant::position`] reads back.
    fn text(&self) -> String;

    /// What was left out of the first position's text because it could not hold, such as a right to castle without a
    /// rook. Each is a sentence for the user.
    fn start_notes(&self) -> &[String];

    /// The spelling of an action that is legal now.
    fn spell(&self, action: Action) -> String;

    /// Whether a legal action is known to be spelled the same wherever this player makes it, so that its text may be cached.
    fn has_fixed_spelling(&self, _action: Action) -> bool {
        false
    }

    /// Says whether to spell castling as the king taking its rook even where the rules do not, as `UCI_Chess960` asks.
    fn spell_castling_king_to_rook(&mut self, always: bool);

    /// An action that is legal now, in words: as `viewer` learns of it, or else with all its secrets.
    fn tell(&self, action: Action, viewer: Option<Side>) -> Story;

    /// What a display should show.
    fn scene(&self) -> Scene;

    /// An independent copy, with the same history.
    fn fork(&self) -> Box<dyn Game>;

    // The rest matters only in games with secrets.

    /// What the player who acts may know.
    fn view(&self) -> View {
        View::open(self.fork())
    }

    /// A key that states share which differ only in what their sealed choices have cost, if those cost anything. The static
    /// evaluation can then tell them apart, and one search serves them all.
    fn key_without_costs(&self) -> Option<u64> {
        None
    }

    /// What a player sees of an action that is legal now.
    fn observe(&self, action: Action, _viewer: Side) -> String {
        self.spell(action)
    }

    /// Plays an action that a player would see as `text`, if there is one.
    fn play_observed(&mut self, _text: &str) -> Option<Action> {
        None
    }

    /// The player from whose observations this game was built, if it was. The opponent's secrets are then a guess.
    fn viewer(&self) -> Option<Side> {
        None
    }

    /// Whether the present state has anything that a player cannot see.
    fn hides_from(&self, _viewer: Side) -> bool {
        false
    }

    /// What a display should show to one player.
    fn scene_for(&self, _viewer: Side) -> Scene {
        self.scene()
    }

    /// The state as a text that may be given to one player.
    fn text_for(&self, _viewer: Side) -> String {
        self.text()
    }
}

impl dyn Game + '_ {
    /// All legal actions.
    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::with_capacity(64);
        self.fill(Stage::All, &mut actions);
        actions
    }

    /// Who acts, or how the game has ended.
    pub fn status(&self) -> Status {
        let node = self.node();
        if self.actions().is_empty() {
            Status::Over(self.final_outcome())
        } else {
            Status::Acts(if node.chance { Actor::Chance } else { Actor::Player(node.side) })
        }
    }

    /// A draw that could be claimed now. Mate goes before a claim, so ask for the status first.
    pub fn claim(&self) -> Option<Ending> {
        self.claim_since(usize::MAX).filter(|outcome| outcome.winner.is_none()).map(|outcome| outcome.ending)
    }

    /// The legal action that `text` spells. Letter case is free, and castling may be spelled king to rook.
    pub fn parse(&self, text: &str) -> Result<Action, ActionError> {
        let actions = self.actions();
        let king_to_rook = |&&action: &&Action| {
            action.form() == crate::Form::Castle && self.variant().spell(action).eq_ignore_ascii_case(text)
        };
        // Spelling is slow, so the actions whose target the text seems to name are tried first.
        let grid = self.variant().grid();
        let is_named = |action: &&Action| {
            let name = [b'a' + grid.file(action.target()) as u8, b'1' + grid.rank(action.target()) as u8];
            text.as_bytes().windows(2).any(|pair| pair == name)
        };
        let mut likeliest_first = actions.iter().filter(is_named).chain(&actions);
        let spelled = likeliest_first.find(|&&action| self.spell(action).eq_ignore_ascii_case(text));
        spelled.or_else(|| actions.iter().find(king_to_rook)).copied().ok_or_else(|| self.refusal(text))
    }

    /// The error for a text that names no legal action.
    pub fn refusal(&self, text: &str) -> ActionError {
        let text = crate::shortened(text);
        match self.status() {
            Status::Over(outcome) => ActionError::GameOver { text, outcome },
            Status::Acts(_) => ActionError::Illegal {
                text,
                position: self.text_for(self.viewer().unwrap_or(self.node().side)),
            },
        }
    }

    /// The null move, by which analysis gives the turn away. `text` is how it was written.
    ///
    /// It is refused in check, and in games with mechanics, where it could be mistaken for a pass that the rules know.
    pub fn null_move(&self, text: &str) -> Result<Action, ActionError> {
        let (variant, node) = (self.variant(), self.node());
        let is_plain = variant.is_conventional() || !variant.has_mechanics() && !variant.has_secrets();
        let is_possible = is_plain && !node.chance && !node.in_check && !self.actions().is_empty();
        if is_possible { Ok(Action::PASS) } else { Err(self.refusal(text)) }
    }

    /// Like `play`, for what an interface sends: that may also be a [tolerated](Game::tolerated) move, or the null move `0000`.
    pub fn play_or_null(&mut self, text: &str) -> Result<Action, ActionError> {
        match self.play(text) {
            Err(ActionError::Illegal { .. }) if text == "0000" => {
                self.null_move(text).inspect(|&pass| _ = self.push(pass))
            }
            Err(error @ ActionError::Illegal { .. }) => {
                let found = self
                    .tolerated()
                    .into_iter()
                    .find(|&action| self.spell(action).eq_ignore_ascii_case(text));
                found.inspect(|&action| _ = self.push(action)).ok_or(error)
            }
            played => played,
        }
    }

    /// Refuses to let a game that is being read grow any longer, once it has reached the limit.
    pub fn check_room(&self) -> Result<(), ActionError> {
        if self.history().len() < MOST_ACTIONS { Ok(()) } else { Err(ActionError::TooLong) }
    }

    /// Plays the action that `text` spells, or that a player would see as `text`.
    pub fn play(&mut self, text: &str) -> Result<Action, ActionError> {
        self.check_room()?;
        match self.viewer().is_none().then(|| self.parse(text)) {
            Some(Ok(action)) => {
                self.push(action);
                Ok(action)
            }
            _ => self.play_observed(text).ok_or_else(|| self.refusal(text)),
        }
    }

    /// How the game has ended, counting a draw that could be claimed.
    pub fn verdict(&self) -> Option<Outcome> {
        match self.status() {
            Status::Over(outcome) => Some(outcome),
            Status::Acts(_) => self.claim_since(usize::MAX),
        }
    }

    /// The legal action that a search has meant, which may have guessed wrongly at its victim.
    pub fn unveiled(&self, chosen: Action) -> Option<Action> {
        let actions = self.actions();
        actions
            .contains(&chosen)
            .then_some(chosen)
            .or(actions.into_iter().find(|it| it.veiled() == chosen.veiled()))
    }

    /// The part of a search's line that is about the real game. In a game with secrets, all past the first action is
    /// about a guess.
    pub fn known_part(&self, line: &[Action]) -> Vec<Action> {
        match self.variant().has_secrets() {
            true => line.first().and_then(|&first| self.unveiled(first)).into_iter().collect(),
            false => line.to_vec(),
        }
    }

    /// A copy that stands before the first action.
    pub fn rewound(&self) -> Box<dyn Game> {
        let mut game = self.fork();
        self.history().iter().for_each(|_| game.pop());
        game
    }

    /// The spellings of a sequence of actions that is legal from now.
    pub fn spell_line(&self, line: &[Action]) -> Vec<String> {
        let mut game = self.fork();
        let spell_and_play = |&action: &Action| {
            let text = game.spell(action);
            game.push(action);
            text
        };
        line.iter().map(spell_and_play).collect()
    }

    /// Draws a chance outcome by its odds, if chance acts.
    pub fn roll(&self, rng: &mut impl Rng) -> Option<Action> {
        self.node().chance.then(|| self.draw(rng)).flatten()
    }

    /// Draws a chance outcome or a hidden choice by its [`Game::weight`].
    pub fn draw(&self, rng: &mut impl Rng) -> Option<Action> {
        let outcomes = self.actions();
        let total: u32 = outcomes.iter().map(|&outcome| self.weight(outcome)).sum();
        let mut ticket = i64::from(rng.random_range(0..total.max(1)));
        outcomes.into_iter().find(|&outcome| {
            ticket -= i64::from(self.weight(outcome));
            ticket < 0
        })
    }
}
