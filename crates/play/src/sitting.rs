//! A game, with those who play it.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use motley_game::{Action, ActionError, BySide, Form, Game, Secrecy, Side, Status, View, result_text};
use motley_record::{Annotations, san};
use motley_search::{Clock, FULL_SKILL, Limits, Skill};
use rand::{Rng, RngExt};

use crate::Clocks;

/// The most actions in one game.
pub const MOST_ACTIONS: usize = 4000;
/// The engine's time for an action without a clock, and the most with one.
const USUAL_THOUGHT: Duration = Duration::from_secs(1);
const LONGEST_THOUGHT: Duration = Duration::from_secs(30);
/// What an action may lose on its way to the clock.
const OVERHEAD: Duration = Duration::from_millis(100);

/// To give back an increment does not bring a clock below this.
const LEAST_AFTER_TAKE_BACK: Duration = Duration::from_secs(1);

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// Someone at the screen.
    Person,
    /// Motley, at this skill level.
    Engine(u32),
}

/// How a game has ended.
#[derive(Clone)]
pub(crate) struct End {
    pub(crate) score: String,
    pub(crate) words: String,
}

/// A game between two seats.
///
/// Whatever is shown takes a [`Viewer`](crate::Viewer), or `None` for all that is true.
pub struct Sitting {
    pub(crate) game: Box<dyn Game>,
    pub(crate) seats: BySide<Seat>,
    pub(crate) clocks: Option<Clocks>,
    /// The players' names, where a record gave them.
    pub(crate) names: BySide<Option<String>>,
    /// An end that the board does not show, such as a resignation.
    pub(crate) declared: Option<End>,
    /// Whether two people play a side, each with a suit of its cards.
    pub(crate) partners: BySide<bool>,
    /// What its record said besides, if it was read from one.
    pub(crate) kept: Option<Annotations>,
    /// Whether it was over when it came from elsewhere, so that it has to stay as it is.
    pub(crate) is_archived: bool,
}

impl Sitting {
    /// Goes on with `game`, whose history is part of the sitting.
    pub fn new(game: Box<dyn Game>, seats: BySide<Seat>, clocks: Option<Clocks>) -> Result<Sitting> {
        ensure!(game.history().len() <= MOST_ACTIONS, "a game has at most {MOST_ACTIONS} actions");
        let (names, partners) = (BySide([None, None]), BySide([false; 2]));
        let mut sitting =
            Sitting { game, seats, clocks, names, declared: None, partners, kept: None, is_archived: false };
        sitting.seat(seats).map(|()| sitting)
    }

    /// Puts other players at a game that is being loaded.
    pub fn seat(&mut self, seats: BySide<Seat>) -> Result<()> {
        let is_known = |seat: Seat| !matches!(seat, Seat::Engine(level) if level > FULL_SKILL);
        ensure!(seats.0.into_iter().all(is_known), "a level is from 0 to {FULL_SKILL}");
        self.look_at_the_clocks();
        self.stop_the_clocks();
        (self.partners, self.seats) =
            (BySide::from_fn(|side| self.partners[side] && seats[side] == Seat::Person), seats);
        Ok(())
    }

    /// The same in the course of a game. Nobody gets to see another's secrets that way.
    pub fn change_seats(&mut self, seats: BySide<Seat>) -> Result<()> {
        let keeps_sides = Side::BOTH
            .into_iter()
            .all(|side| (seats[side] == Seat::Person) == (self.seats[side] == Seat::Person));
        ensure!(
            keeps_sides || self.end().is_some() || !self.has_secrets(&*self.game),
            "the players cannot change while there are secrets"
        );
        self.seat(seats)
    }

    /// Lets two people play a side, if it has a suit of cards for each.
    pub fn seat_partners(&mut self, side: Side) -> Result<()> {
        let suits = self.game.scene().cards.iter().filter(|suit| suit.side == side).count();
        ensure!(suits == 2 && self.seats[side] == Seat::Person, "{side} cannot be played by two people");
        self.partners[side] = true;
        Ok(())
    }

    /// The same game without its clocks.
    pub fn untimed(self) -> Sitting {
        Sitting { clocks: None, ..self }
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
        self.names[side].clone().unwrap_or_else(|| self.name_of_seat(side))
    }

    pub(crate) fn name_of_seat(&self, side: Side) -> String {
        match self.seats[side] {
            Seat::Person if self.head_count() > 1 => side.to_string(),
            Seat::Person => "You".to_owned(),
            Seat::Engine(FULL_SKILL) => "Motley".to_owned(),
            Seat::Engine(level) => format!("Motley, level {level}"),
        }
    }

    pub(crate) fn end(&self) -> Option<End> {
        let ruled = self.game.verdict().map(|it| End { score: it.score().to_owned(), words: it.to_string() });
        let length = format!("Draw at the limit of {MOST_ACTIONS} actions");
        let too_long = End { score: result_text(None).to_owned(), words: length };
        // A draw that could have been claimed does not undo the result that the players came to.
        let declared = self.declared.clone().filter(|_| matches!(self.game.status(), Status::Acts(_)));
        declared.or(ruled).or((self.game.history().len() >= MOST_ACTIONS).then_some(too_long))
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

    /// Plays a person's action, in long or short notation.
    pub fn act(&mut self, text: &str) -> Result<()> {
        self.check_is_open()?;
        self.person_to_act().context("it is not your turn")?;
        let action = san::read(&*self.game, text.trim()).map_err(|error| match error {
            ActionError::Illegal { text, .. } => anyhow!("'{text}' is not a legal action here"),
            other => other.into(),
        })?;
        self.push(action);
        Ok(())
    }

    /// Whether the player who acts is arranging pieces before the game.
    pub fn is_setting_up(game: &dyn Game) -> bool {
        let node = game.node();
        let has_only_drops = || game.actions().iter().all(|action| action.is(Form::Drop)) && !node.in_check;
        node.secrecy == Secrecy::Hidden
            || node.turn_start && !node.chance && (node.choosing || has_only_drops())
    }

    /// Makes a person's choices of a set-up by lot, until someone else has to act.
    pub fn fill(&mut self, random: &mut impl Rng) -> Result<()> {
        self.check_is_open()?;
        let side = self
            .person_to_act()
            .filter(|_| Sitting::is_setting_up(&*self.game))
            .context("there is nothing to set up")?;
        while self.person_to_act() == Some(side) && Sitting::is_setting_up(&*self.game) {
            let action = self.game.draw(random).or(self.game.actions().first().copied());
            self.push(action.context("there is nothing to set up")?);
        }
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
            skill: Skill::level(level),
            ..Limits::default()
        };
        Ok(Some((self.game.view(), limits)))
    }

    /// Plays what a search of the present state has chosen, unless the time that it has `spent` was too much.
    pub fn answer(&mut self, chosen: Action, spent: Duration) -> Result<()> {
        self.check_is_open()?;
        self.charge(spent);
        if self.end().is_some() {
            return Ok(());
        }
        self.push(self.game.unveiled(chosen).context("the engine's action is not legal here")?);
        Ok(())
    }

    fn push(&mut self, action: Action) {
        let (before, after) = (self.game.node(), self.game.push(action));
        if let Some(clocks) = &mut self.clocks {
            let earned = clocks.earned(before, after, !action.is(Form::Mark));
            (clocks.left[before.side], clocks.since) = (clocks.left[before.side] + earned, None);
        }
    }

    pub(crate) fn declare_lost(&mut self, side: Side, how: &str) {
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
        ensure!(
            !self.is_archived,
            "a finished game that was loaded stays as it is; step back, and play on from there"
        );
        let (mut game, mut was_shown, mut clocks) = (self.game.fork(), self.end().is_some(), self.clocks);
        while self.declared.is_none() {
            let action = *game.history().last().context("there is no action of yours to take back")?;
            let after = game.node();
            game.pop();
            if let Some(clocks) = &mut clocks {
                let (side, earned) =
                    (game.node().side, clocks.earned(game.node(), after, !action.is(Form::Mark)));
                clocks.left[side] = clocks.left[side]
                    .saturating_sub(earned)
                    .max(LEAST_AFTER_TAKE_BACK.min(clocks.left[side]));
            }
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
        if let (Some(_), Some(clocks)) = (self.declared.take(), &mut clocks) {
            clocks.left = BySide(clocks.left.0.map(|left| if left.is_zero() { clocks.start } else { left }));
        }
        self.kept.iter_mut().for_each(|kept| kept.truncate(game.history().len()));
        (self.game, self.clocks) = (game, clocks);
        self.stop_the_clocks();
        Ok(())
    }

    /// Another sitting, without clocks, in which the same players go on after so many actions.
    ///
    /// A state that has a secret is not copied, since the end of either game would show it for both.
    pub fn branch(&self, ply: usize) -> Result<Sitting> {
        let game = self.game_at(ply)?;
        ensure!(
            !self.has_secrets(&*game),
            "a second game cannot go on from here, since it would share its secrets"
        );
        Ok(Sitting { partners: self.partners, ..Sitting::new(game, self.seats, None)? })
    }
}
