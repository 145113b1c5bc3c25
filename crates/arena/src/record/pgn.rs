//! Writes a finished game as PGN.

use std::time::SystemTime;

use motley_rules::{Catalogue, Game, Side, Variant};
use motley_search::Score;

use super::{Record, Turn, san};
use crate::engine::{ORTHODOX, SHUFFLED};
use crate::player::Opinion;
use crate::verdict::result_text;
use crate::{ArenaError, Match};

/// The version of the record format.
pub(super) const FORMAT: &str = "1";
pub(super) const FORMAT_TAG: &str = "MotleyFormat";
pub(super) const MATCH_TAG: &str = "MotleyMatch";
pub(super) const GAME_TAG: &str = "MotleyGame";

const LINE_WIDTH: usize = 79;

/// Writes the games of one match.
pub(crate) struct PgnWriter<'a> {
    plan: &'a Match,
    identity: String,
    /// The rules that readers assume when there is no `Variant` tag.
    orthodox: Option<Variant>,
}

impl<'a> PgnWriter<'a> {
    pub(crate) fn new(plan: &'a Match) -> PgnWriter<'a> {
        PgnWriter { plan, identity: plan.identity(), orthodox: Catalogue::built_in().variant(ORTHODOX).ok() }
    }

    /// The game's text, which ends with a blank line.
    pub(crate) fn write(&self, record: &Record) -> Result<String, ArenaError> {
        let mut game = record.opening.game(&self.plan.variant)?;
        let tags = self.tags(record, &*game);
        let mut words = Vec::new();
        let mut needs_number = true;
        for turn in record.turns.iter().filter(|turn| !turn.actions.is_empty()) {
            let number = match (turn.side, game.node().move_number) {
                (Side::White, number) => format!("{number}. "),
                (Side::Black, number) if needs_number => format!("{number}... "),
                (Side::Black, _) => String::new(),
            };
            let actions: Vec<String> = turn.actions.iter().map(|&it| san::play(&mut *game, it)).collect();
            words.push(number + &actions.join(","));
            words.extend(remark(turn));
            needs_number = turn.time.is_some();
        }
        // These two share a line, which is how a whole game is told from one that was cut short.
        words.push(format!(
            "{} {}",
            comment(&record.verdict.to_string()),
            result_text(record.verdict.winner())
        ));
        Ok(format!("{tags}\n{}\n\n", wrap(&words)))
    }

    fn tags(&self, record: &Record, start: &dyn Game) -> String {
        let (plan, names, fixture) = (self.plan, self.plan.names(), record.fixture);
        let mut text = String::new();
        let mut add = |name: &str, value: &str| text += &(tag(name, value) + "\n");
        add("Event", &plan.event);
        add("Site", &plan.site);
        add("Date", &humantime::format_rfc3339(SystemTime::now()).to_string()[..10].replace('-', "."));
        add("Round", &(fixture.pair() + 1).to_string());
        add("White", &names[fixture.engine(Side::White)]);
        add("Black", &names[fixture.engine(Side::Black)]);
        add("Result", result_text(record.verdict.winner()));
        add(FORMAT_TAG, FORMAT);
        add(MATCH_TAG, &self.identity);
        add(GAME_TAG, &fixture.number().to_string());
        add("MotleyVariant", plan.variant.name());
        self.variant_tag(record, start).inspect(|variant| add("Variant", variant));
        add("SetUp", "1");
        add("FEN", &start.text());
        record.opening.name().inspect(|name| add("Opening", name));
        let [white, black] = Side::BOTH.map(|side| plan.engines[fixture.engine(side)].limits);
        if let Some(control) = white.control.filter(|&control| Some(control) == black.control) {
            add("TimeControl", &control.to_string());
        }
        add("WhiteLimits", &white.to_string());
        add("BlackLimits", &black.to_string());
        add("Termination", record.verdict.termination());
        text
    }

    /// Readers refuse a `Variant` that they do not know, so a game that they could follow gets none.
    fn variant_tag(&self, record: &Record, start: &dyn Game) -> Option<&str> {
        match self.plan.variant.about().xboard.as_deref() {
            Some(ORTHODOX) => None,
            Some(SHUFFLED) => Some(SHUFFLED),
            _ if self.is_orthodox(record, start) => None,
            _ => Some(self.plan.variant.name()),
        }
    }

    /// Whether orthodox rules give the same actions all through the game.
    fn is_orthodox(&self, record: &Record, start: &dyn Game) -> bool {
        let Some(Ok(mut twin)) = self.orthodox.as_ref().map(|rules| rules.position(&start.text())) else {
            return false;
        };
        let mut game = start.fork();
        record.turns.iter().flat_map(|turn| &turn.actions).all(|&action| {
            let agrees = twin.perft(1) == game.perft(1) && twin.play(&game.spell(action)).is_ok();
            agrees && game.push(action).side == twin.node().side
        })
    }
}

/// A tag pair, whose value stays text whatever it holds.
pub(super) fn tag(name: &str, value: &str) -> String {
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{name} \"{value}\"]")
}

fn comment(text: &str) -> String {
    format!("{{{}}}", text.replace('{', "(").replace('}', ")"))
}

/// The player's score, depth and time, as Cute Chess writes them: `{+0.31/12 0.250s}`.
fn remark(turn: &Turn) -> Option<String> {
    let opinion = turn.opinion.map(|Opinion { score, depth }| match score {
        Score::Centipawns(score) => format!("{:+.2}/{depth} ", f64::from(score) / 100.0),
        Score::Mate(turns) => {
            format!("{}M{}/{depth} ", if turns > 0 { '+' } else { '-' }, turns.unsigned_abs())
        }
    });
    Some(comment(&format!("{}{:.3}s", opinion.unwrap_or_default(), turn.time?.as_secs_f64())))
}

fn wrap(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + 1 + word.len() <= LINE_WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.clone()),
        }
    }
    lines.join("\n")
}
