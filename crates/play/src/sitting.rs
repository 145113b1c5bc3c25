//! A game, with those who play it.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use motley_game::{Action, BySide, Game, Scene, Side, View, result_text};
use motley_record::san;
use motley_search::{Clock, FULL_SKILL, Limits};
use rand::{Rng, RngExt};

use crate::Clocks;

/// The most actions in one game.
pub const MOST_ACTIONS: usize = 4000;
/// The engine's time for an action without a clock, and the most with one.
const USUAL_THOUGHT: Duration = Duration::from_secs(1);
const LONGEST_THOUGHT: Duration = Duration::from_secs(30);
/// What an action may lose on its way to the clock.
const OVERHEAD: Duration = Duration::from_millis(100);

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// Someone at the screen.
    Person,
    /// Motley, at this skill level.
    Engine(u32),
}

/// An action of the game so far, as one player has seen it.
pub struct Played {
    /// Who made it, or for whom chance did.
    pub side: Side,
    /// The number of its move.
    pub number: u32,
    /// Its spelling.
    pub spelling: String,
    /// Its short notation, where that gives nothing away.
    pub short: String,
}

/// How a game has ended.
#[derive(Clone)]
pub(crate) struct End {
    pub(crate) score: String,
    pub(crate) words: String,
}

/// A game between two seats.
///
/// Whatever is shown takes a **viewer**: the side whose knowledge it is limited to, or `None` for all that is true.
pub struct Sitting {
    pub(crate) game: Box<dyn Game>,
    pub(crate) seats: BySide<Seat>,
    pub(crate) clocks: Option<Clocks>,
    /// The players' names, where a record gave them.
    pub(crate) names: BySide<Option<String>>,
    /// An end that the board does not show, such as a resignation.
    pub(crate) declared: Option<End>,
}

impl Sitting {
    /// Goes on with `game`, whose history is part of the sitting.
    pub fn new(game: Box<dyn Game>, seats: BySide<Seat>, clocks: Option<Clocks>) -> Result<Sitting> {
        let is_known = |seat: Seat| !matches!(seat, Seat::Engine(level) if level > FULL_SKILL);
        ensure!(seats.0.into_iter().all(is_known), "a level is from 0 to {FULL_SKILL}");
        ensure!(game.history().len() <= MOST_ACTIONS, "a game has at most {MOST_ACTIONS} actions");
        Ok(Sitting { game, seats, clocks, names: BySide([None, None]), declared: None })
    }

    /// The same game, without clocks, for these players.
    pub fn reseated(self, seats: BySide<Seat>) -> Sitting {
        let names = if seats == self.seats { self.names } else { BySide([None, None]) };
        Sitting { seats, names, clocks: None, ..self }
    }

    /// The true game, with all its secrets.
    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// The game as it stood after so many actions.
    pub fn game_at(&self, ply: usize) -> Result<Box<dyn Game>> {
        let (mut game, plies) = (self.game.fork(), self.game.history().len());
        ensure!(ply <= plies, "the game has only {plies} actions");
        (ply..plies).for_each(|_| game.pop());
        Ok(game)
    }

    /// Who plays each side.
    pub fn seats(&self) -> BySide<Seat> {
        self.seats
    }

    /// What to call a side's player.
    pub fn name(&self, side: Side) -> String {
        self.names[side].clone().unwrap_or_else(|| match self.seats[side] {
            Seat::Person if self.seats[!side] == Seat::Person => side.to_string(),
            Seat::Person => "You".to_owned(),
            Seat::Engine(FULL_SKILL) => "Motley".to_owned(),
            Seat::Engine(level) => format!("Motley, level {level}"),
        })
    }

    pub(crate) fn end(&self) -> Option<End> {
        let ruled = self.game.verdict().map(|it| End { score: it.score().to_owned(), words: it.to_string() });
        let length = format!("Draw at the limit of {MOST_ACTIONS} actions");
        let too_long = End { score: result_text(None).to_owned(), words: length };
        ruled.or(self.declared.clone()).or((self.game.history().len() >= MOST_ACTIONS).then_some(too_long))
    }

    /// How the game has ended, in words.
    pub fn ending(&self) -> Option<String> {
        self.end().map(|end| end.words)
    }

    /// The person who has to act now, if one has.
    pub fn person_to_act(&self) -> Option<Side> {
        let node = self.game.node();
        (self.seats[node.side] == Seat::Person && !node.chance && self.end().is_none()).then_some(node.side)
    }

    /// The viewer for someone who says that they sit at `claimed`. A finished game, or one between engines, hides
    /// nothing.
    pub fn viewer(&self, claimed: Option<Side>) -> Result<Option<Side>> {
        let people: Vec<Side> = self.people().collect();
        if !self.game.variant().has_secrets() || people.is_empty() || self.end().is_some() {
            return Ok(None);
        }
        match (claimed, &people[..]) {
            (Some(side), _) if !people.contains(&side) => {
                bail!("{side} is the engine, whose secrets are its own")
            }
            (Some(side), _) | (None, &[side]) => Ok(Some(side)),
            (None, _) => Ok(Some(self.game.node().side)),
        }
    }

    /// What `viewer` sees of a state.
    pub fn scene(game: &dyn Game, viewer: Option<Side>) -> Scene {
        viewer.map_or_else(|| game.scene(), |viewer| game.scene_for(viewer))
    }

    /// The text of a state, as `viewer` may have it.
    pub fn position(game: &dyn Game, viewer: Option<Side>) -> String {
        viewer.map_or_else(|| game.text(), |viewer| game.text_for(viewer))
    }

    /// The actions so far.
    pub fn played(&self, viewer: Option<Side>) -> Vec<Played> {
        let mut game = self.game.rewound();
        let play = |&action: &Action| {
            let node = game.node();
            let spelling = viewer.map_or_else(|| game.spell(action), |viewer| game.observe(action, viewer));
            let short = Some(san::play(&mut *game, action)).filter(|_| !game.variant().has_secrets());
            Played {
                side: node.side,
                number: node.move_number,
                short: short.unwrap_or(spelling.clone()),
                spelling,
            }
        };
        self.game.history().iter().map(play).collect()
    }

    /// Plays a person's action, in long or short notation.
    pub fn act(&mut self, text: &str) -> Result<()> {
        self.check_is_open()?;
        self.person_to_act().context("it is not your turn")?;
        let action = san::read(&*self.game, text.trim())?;
        self.push(action);
        Ok(())
    }

    fn check_is_open(&mut self) -> Result<()> {
        self.look_at_the_clocks();
        self.ending().map_or(Ok(()), |ending| bail!("the game is over: {ending}"))
    }

    /// Rolls if chance acts. Otherwise it returns the search that the engine needs, whose choice is for
    /// [`Sitting::answer`].
    pub fn go_on(&mut self, random: &mut impl Rng) -> Result<Option<(View, Limits)>> {
        self.check_is_open()?;
        if let Some(roll) = self.game.roll(random) {
            self.push(roll);
            return Ok(None);
        }
        let side = self.game.node().side;
        let Seat::Engine(level) = self.seats[side] else {
            bail!("it is {side}'s turn, and not the engine's")
        };
        let clock =
            |it: Clocks| Clock { remaining: it.left[side], increment: it.increment, moves_to_go: None };
        let limits = Limits {
            move_time: Some(if self.clocks.is_some() { LONGEST_THOUGHT } else { USUAL_THOUGHT }),
            clock: self.clocks.map(clock),
            overhead: OVERHEAD,
            seed: random.random(),
            skill: Some(level).filter(|&level| level < FULL_SKILL),
            ..Limits::default()
        };
        Ok(Some((self.game.view(), limits)))
    }

    /// Plays what a search of the present state has chosen.
    pub fn answer(&mut self, chosen: Action) -> Result<()> {
        self.check_is_open()?;
        self.push(Sitting::unveiled(&*self.game, chosen).context("the engine's action is not legal here")?);
        Ok(())
    }

    /// The legal action that a search has meant, which may have guessed wrongly at its victim.
    pub fn unveiled(game: &dyn Game, chosen: Action) -> Option<Action> {
        let actions = game.actions();
        actions
            .contains(&chosen)
            .then_some(chosen)
            .or(actions.into_iter().find(|it| it.veiled() == chosen.veiled()))
    }

    fn push(&mut self, action: Action) {
        let (before, after) = (self.game.node(), self.game.push(action));
        if let Some(clocks) = self.clocks.as_mut().filter(|_| after.turn_start && !before.chance) {
            clocks.left[before.side] += clocks.increment;
        }
    }

    /// The side whose clock runs. None does before the first action.
    pub fn running_clock(&self) -> Option<Side> {
        let node = self.game.node();
        (self.clocks.is_some() && !node.chance && !self.game.history().is_empty() && self.end().is_none())
            .then_some(node.side)
    }

    /// Brings the clocks up to now, and ends the game if one has run out.
    pub fn look_at_the_clocks(&mut self) -> Option<Clocks> {
        let running = self.running_clock();
        let clocks = self.clocks.as_mut()?;
        clocks.look(running, Instant::now());
        if let Some(side) = running.filter(|&side| clocks.left[side].is_zero()) {
            if self.game.can_win(!side) {
                self.declare_lost(side, "loses on time");
            } else {
                let words = format!("Draw: {side} is out of time, but {} cannot win", !side);
                self.declared = Some(End { score: result_text(None).to_owned(), words });
            }
        }
        self.clocks
    }

    fn declare_lost(&mut self, side: Side, how: &str) {
        let score = result_text(Some(!side));
        self.declared = Some(End { score: score.to_owned(), words: format!("{side} {how}") });
    }

    /// Resigns for the person whose turn it is, or else for the one who is waiting.
    pub fn resign(&mut self) -> Result<()> {
        self.check_is_open()?;
        let side = self.game.node().side;
        let side = [side, !side].into_iter().find(|&side| self.seats[side] == Seat::Person);
        self.declare_lost(side.context("only a person can resign")?, "resigns");
        Ok(())
    }

    /// Takes back a resignation or a loss on time, or else all back to a person's last decision.
    ///
    /// It refuses to return to a state whose secrets have since been shown, by an action or by the end of the game.
    pub fn take_back(&mut self) -> Result<()> {
        self.look_at_the_clocks();
        let (mut game, mut was_shown) = (self.game.fork(), self.end().is_some());
        while self.declared.is_none() {
            let action = *game.history().last().context("there is no action of yours to take back")?;
            game.pop();
            // What an action reveals is added to its spelling. A capture tells something even if nothing is added.
            was_shown |= action.victim().is_some()
                || self.people().any(|side| game.observe(action, side).len() > game.spell(action).len());
            if !game.node().chance && self.seats[game.node().side] == Seat::Person {
                break;
            }
        }
        ensure!(
            !(was_shown && self.has_secrets(&*game)),
            "that cannot be taken back, since the game cannot go on with secrets that have been shown"
        );
        if let (Some(_), Some(clocks)) = (self.declared.take(), &mut self.clocks) {
            clocks.left = BySide(clocks.left.0.map(|left| if left.is_zero() { clocks.start } else { left }));
        }
        self.game = game;
        Ok(())
    }

    /// Another sitting, without clocks, that goes on after so many actions. People play both sides, unless the game is
    /// one with secrets.
    ///
    /// A state that has a secret is not copied, since the end of either game would show it for both.
    pub fn branch(&self, ply: usize) -> Result<Sitting> {
        let game = self.game_at(ply)?;
        ensure!(
            !self.has_secrets(&*game),
            "a second game cannot go on from here, since it would share its secrets"
        );
        let seats = if game.variant().has_secrets() { self.seats } else { BySide([Seat::Person; 2]) };
        Sitting::new(game, seats, None)
    }

    /// The sides that people play.
    fn people(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|&side| self.seats[side] == Seat::Person)
    }

    /// Whether a state hides anything from a person.
    fn has_secrets(&self, game: &dyn Game) -> bool {
        self.people().any(|side| game.hides_from(side))
    }
}
