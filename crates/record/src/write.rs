//! Writes a game as PGN.

use std::time::SystemTime;

use motley_catalogue::Catalogue;
use motley_game::{Game, Side, Variant};

use crate::{FORMAT, FORMAT_TAG, VARIANT_TAG, san, xboard};

const LINE_WIDTH: usize = 79;

/// What a record says besides the game itself.
#[derive(Clone, Debug, Default)]
pub struct Heading<'a> {
    /// The `Event` tag.
    pub event: &'a str,
    /// The `Site` tag.
    pub site: &'a str,
    /// The `Round` tag.
    pub round: &'a str,
    /// The names of White and Black.
    pub players: [&'a str; 2],
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: &'a str,
    /// How the game ended, in words.
    pub ending: &'a str,
    /// Any further tags.
    pub tags: Vec<(&'static str, String)>,
    /// Comments in order, each with the number of actions that come before it. That must end a turn.
    pub remarks: Vec<(usize, String)>,
}

/// Writes games.
pub struct Writer {
    /// The rules that readers assume when there is no `Variant` tag.
    orthodox: Option<Variant>,
}

impl Default for Writer {
    fn default() -> Writer {
        let catalogue = Catalogue::built_in();
        Writer { orthodox: catalogue.variant(catalogue.default_name()).ok() }
    }
}

impl Writer {
    /// The text of a game with all its history, which ends with a blank line.
    pub fn write(&self, game: &dyn Game, heading: &Heading<'_>) -> String {
        let Heading { event, site, round, players: [white, black], result, .. } = *heading;
        let date = humantime::format_rfc3339(SystemTime::now()).to_string()[..10].replace('-', ".");
        let start = game.rewound().text();
        let mut tags = vec![("Event", event), ("Site", site), ("Date", &date), ("Round", round)];
        tags.extend([("White", white), ("Black", black), ("Result", result)]);
        // XBoard reads the FEN as soon as it meets it, so these two come first and not in their sorted place.
        let variant_tag = self.variant_tag(game);
        let men = variant_tag.and_then(|_| xboard::variant_men(game.variant()));
        tags.extend(variant_tag.map(|name| ("Variant", name)));
        tags.extend(men.as_deref().map(|men| ("VariantMen", men)));
        let sorted = tags.len();
        tags.extend([
            (FORMAT_TAG, FORMAT),
            (VARIANT_TAG, game.variant().name()),
            ("SetUp", "1"),
            ("FEN", &start),
        ]);
        tags.extend(heading.tags.iter().map(|(name, value)| (*name, value.as_str())));
        tags[sorted..].sort_unstable();
        let tags: String = tags.into_iter().map(|(name, value)| tag(name, value) + "\n").collect();
        let mut words = turns(game, &heading.remarks, variant_tag.is_none());
        // These two share a line, which is how a whole game is told from one that was cut short.
        words.push(format!("{} {result}", comment(heading.ending)));
        format!("{tags}\n{}\n\n", wrap(&words))
    }

    /// Readers refuse a `Variant` that they do not know, so a game that they could follow gets none.
    fn variant_tag<'a>(&self, game: &'a dyn Game) -> Option<&'a str> {
        let variant = game.variant();
        let is_orthodox = self.orthodox.as_ref().is_some_and(|orthodox| match &variant.about().xboard {
            Some(_) => orthodox.name() == variant.name(),
            None => has_same_actions(orthodox, game),
        });
        (!is_orthodox).then(|| variant.about().xboard.as_deref().unwrap_or(variant.name()))
    }
}

/// Whether other rules give the same actions all through a game.
fn has_same_actions(rules: &Variant, played: &dyn Game) -> bool {
    let mut game = played.rewound();
    let Ok(mut twin) = rules.position(&game.text()) else { return false };
    played.history().iter().all(|&action| {
        let agrees = twin.perft(1) == game.perft(1) && twin.play_or_null(&game.spell(action)).is_ok();
        agrees && game.push(action).side == twin.node().side
    })
}

/// Each turn with its number and its actions joined by commas, and the remarks between them.
///
/// A game that any reader can follow as chess has only short notation.
fn turns(played: &dyn Game, remarks: &[(usize, String)], is_chess: bool) -> Vec<String> {
    let (mut game, mut remarks) = (played.rewound(), remarks.iter().peekable());
    let (mut words, mut follows_white, mut follows_roll) = (Vec::<String>::new(), false, false);
    for &action in played.history() {
        let node = game.node();
        let is_long = !is_chess && xboard::needs_both_squares(&*game, action);
        let text = if is_long { san::play_long(&mut *game, action) } else { san::play(&mut *game, action) };
        match words.last_mut().filter(|_| !node.turn_start || follows_roll) {
            Some(turn) => turn.extend([",", &text]),
            None => {
                words.push(match node.side {
                    Side::White => format!("{}. {text}", node.move_number),
                    Side::Black if follows_white => text,
                    Side::Black => format!("{}... {text}", node.move_number),
                });
                follows_white = node.side == Side::White;
            }
        }
        follows_roll = node.chance;
        let is_due =
            |&&(after, _): &&(usize, String)| after <= game.history().len() && game.node().turn_start;
        while let Some((_, remark)) = remarks.next_if(is_due) {
            words.push(comment(remark));
            (follows_white, follows_roll) = (false, false);
        }
    }
    words.extend(remarks.map(|(_, remark)| comment(remark)));
    words
}

/// A tag pair, whose value stays text whatever it holds.
pub fn tag(name: &str, value: &str) -> String {
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{name} \"{value}\"]")
}

fn comment(text: &str) -> String {
    format!("{{{}}}", text.replace('{', "(").replace('}', ")").replace(char::is_control, " "))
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
