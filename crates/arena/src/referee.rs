//! Conducts one game: asks the players, rolls the dice, keeps the clocks and decides the result.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use motley_rules::{Action, BySide, Game, Side, Status};

use crate::adjudication::Adjudicator;
use crate::clock::Clock;
use crate::plan::Fixture;
use crate::player::{self, Player, Trouble};
use crate::record::{Record, Turn};
use crate::seed::Random;
use crate::verdict::Verdict;
use crate::{ArenaError, Match, Opening};

/// Trouble, and whose it is.
type Incident = (Side, Trouble);

/// Conducts games one after another, and keeps the engines running between them.
pub(crate) struct Referee<'a> {
    plan: &'a Match,
    stop: &'a Arc<AtomicBool>,
    /// By the index of their engine.
    players: [Option<Box<dyn Player>>; 2],
}

impl<'a> Referee<'a> {
    pub(crate) fn new(plan: &'a Match, stop: &'a Arc<AtomicBool>) -> Referee<'a> {
        Referee { plan, stop, players: [None, None] }
    }

    /// Plays a game to its end, unless the match is stopped.
    pub(crate) fn conduct(
        &mut self,
        fixture: Fixture,
        opening: Opening,
    ) -> Result<Option<Record>, ArenaError> {
        let engines = BySide::from_fn(|side| &self.plan.engines[fixture.engine(side)]);
        let mut table = Table {
            game: opening.game(&self.plan.variant)?,
            clocks: BySide::from_fn(|side| Clock::new(engines[side].limits)),
            dice: fixture.dice(self.plan.seed),
            adjudicator: Adjudicator::new(self.plan.adjudication),
            turns: Vec::new(),
        };
        let verdict = match self.seat(fixture, &*table.game).and_then(|mut players| table.play(&mut players))
        {
            Ok(verdict) => verdict,
            Err((loser, Trouble::Resigns)) => Verdict::Resignation { loser },
            Err((loser, Trouble::Forfeit(offence, detail))) => {
                // There is no knowing what state it is in.
                self.players[fixture.engine(loser)] = None;
                Verdict::Forfeit { loser, offence, detail }
            }
            Err((side, Trouble::Unfit(reason))) => return Err(engines[side].error(reason)),
            Err((_, Trouble::Stopped)) => return Ok(None),
        };
        for seat in &mut self.players {
            seat.take_if(|player| !player.end(&verdict));
        }
        Ok(Some(Record { fixture, opening, turns: table.turns, verdict }))
    }

    /// Starts the engines that are not running, and shows both the first position.
    fn seat(&mut self, fixture: Fixture, game: &dyn Game) -> Result<BySide<&mut dyn Player>, Incident> {
        let (plan, stop) = (self.plan, self.stop);
        let [first, second] = &mut self.players;
        let (white, black) = if fixture.engine(Side::White) == 0 { (first, second) } else { (second, first) };
        let [white, black] = [(Side::White, white), (Side::Black, black)].map(|(side, seat)| {
            let running =
                seat.take().map_or_else(|| player::start(&plan.engines[fixture.engine(side)], stop), Ok);
            let ready = running.and_then(|mut player| player.begin(game).map(|()| player));
            ready
                .map(|player| &mut **seat.insert(player) as &mut dyn Player)
                .map_err(|trouble| (side, trouble))
        });
        match (white, black) {
            (Ok(white), Ok(black)) => Ok(BySide([white, black])),
            // An engine that cannot play must not be given a win.
            (_, Err(incident @ (_, Trouble::Unfit(_)))) | (Err(incident), _) | (_, Err(incident)) => {
                Err(incident)
            }
        }
    }
}

/// A game in progress.
struct Table {
    game: Box<dyn Game>,
    clocks: BySide<Clock>,
    dice: BySide<Random>,
    adjudicator: Adjudicator,
    turns: Vec<Turn>,
}

impl Table {
    fn play(&mut self, players: &mut BySide<&mut dyn Player>) -> Result<Verdict, Incident> {
        loop {
            if let Some(verdict) = self.verdict() {
                return Ok(verdict);
            }
            let node = self.game.node();
            if node.turn_start || self.turns.is_empty() {
                self.turns.push(Turn::new(node.side));
            }
            let action = match self.game.roll(&mut self.dice[node.side]) {
                Some(roll) => roll,
                None => self.ask(node.side, players[node.side]).map_err(|trouble| (node.side, trouble))?,
            };
            for side in Side::BOTH {
                players[side].observe(&*self.game, action).map_err(|trouble| (side, trouble))?;
            }
            self.push(action);
        }
    }

    fn verdict(&self) -> Option<Verdict> {
        match self.game.status() {
            Status::Over(outcome) => Some(Verdict::Rules(outcome)),
            Status::Acts(_) => {
                let claim = self.game.claim().map(|ending| Verdict::Rules(self.game.claimed(ending)));
                claim.or_else(|| self.adjudicator.verdict())
            }
        }
    }

    fn ask(&mut self, side: Side, player: &mut dyn Player) -> Result<Action, Trouble> {
        let choice = player.choose(&*self.game, &self.clocks)?;
        self.clocks[side].spend(choice.time);
        // A player may have a say in the opponent's turn. That costs time, but earns none.
        if let Some(turn) = self.turns.last_mut().filter(|turn| turn.side == side) {
            turn.time = Some(turn.time.unwrap_or_default() + choice.time);
            turn.opinion = choice.opinion;
        }
        Ok(choice.action)
    }

    fn push(&mut self, action: Action) {
        let ends_turn = self.game.push(action).turn_start;
        let Some(turn) = self.turns.last_mut() else { return };
        turn.actions.push(action);
        if ends_turn && turn.time.is_some() {
            self.clocks[turn.side].end_turn();
            self.adjudicator.note_turn(turn.side, turn.opinion.map(|opinion| opinion.score));
        }
    }
}
