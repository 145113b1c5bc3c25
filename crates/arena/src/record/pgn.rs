//! Writes a finished game as PGN.

use motley_record::{Heading, Writer};
use motley_rules::Side;
use motley_search::Score;

use super::{Record, Turn};
use crate::player::Opinion;
use crate::verdict::result_text;
use crate::{ArenaError, Match};

pub(super) const MATCH_TAG: &str = "MotleyMatch";
pub(super) const GAME_TAG: &str = "MotleyGame";

/// Writes the games of one match.
pub(crate) struct PgnWriter<'a> {
    plan: &'a Match,
    identity: String,
    writer: Writer,
}

impl<'a> PgnWriter<'a> {
    pub(crate) fn new(plan: &'a Match) -> PgnWriter<'a> {
        PgnWriter { plan, identity: plan.identity(), writer: Writer::default() }
    }

    /// The game's text, which ends with a blank line.
    pub(crate) fn write(&self, record: &Record) -> Result<String, ArenaError> {
        let (plan, names, fixture) = (self.plan, self.plan.names(), record.fixture);
        let (mut game, mut remarks) = (record.opening.game(&plan.variant)?, Vec::new());
        for turn in &record.turns {
            for &action in &turn.actions {
                game.push(action);
            }
            remarks.extend(remark(turn).map(|text| (game.history().len(), text)));
        }
        let mut tags = vec![(MATCH_TAG, self.identity.clone()), (GAME_TAG, fixture.number().to_string())];
        tags.extend(record.opening.name().map(|name| ("Opening", name.to_owned())));
        let [white, black] = Side::BOTH.map(|side| plan.engines[fixture.engine(side)].limits);
        let control = white.control.filter(|&control| Some(control) == black.control);
        tags.extend(control.map(|control| ("TimeControl", control.to_string())));
        tags.extend([("WhiteLimits", white.to_string()), ("BlackLimits", black.to_string())]);
        tags.push(("Termination", record.verdict.termination().to_owned()));
        let heading = Heading {
            event: &plan.event,
            site: &plan.site,
            round: &(fixture.pair() + 1).to_string(),
            players: Side::BOTH.map(|side| names[fixture.engine(side)].as_str()),
            result: result_text(record.verdict.winner()),
            ending: &record.verdict.to_string(),
            tags,
            remarks,
        };
        Ok(self.writer.write(&*game, &heading))
    }
}

/// The player's score, depth and time, as Cute Chess writes them: `{+0.31/12 0.250s}`.
fn remark(turn: &Turn) -> Option<String> {
    let opinion = turn.opinion.map(|Opinion { score, depth }| match score {
        Score::Centipawns(score) => format!("{:+.2}/{depth} ", f64::from(score) / 100.0),
        Score::Mate(turns) => {
            format!("{}M{}/{depth} ", if turns > 0 { '+' } else { '-' }, turns.unsigned_abs())
        }
    });
    Some(format!("{}{:.3}s", opinion.unwrap_or_default(), turn.time?.as_secs_f64()))
}
