//! Sorts games by what their mechanics mean to a player.

use toml::Value;

use super::Catalogue;
use crate::draw;

/// Each theme, with the mechanics and other keys of a definition that belong to it.
pub const THEMES: [(&str, &[&str]); 12] = [
    ("Fixed powers", &[PLAIN]),
    ("Different armies", &[ARMIES]),
    (
        "Changing powers",
        &["lend", "fling", "restrain", "moved", "rota", "toggle", "upgrade", "ring", "two-steps", "defect"],
    ),
    (
        "Odd captures",
        &[
            "remove",
            "blast",
            "explode",
            "recoil",
            "compel",
            "swallow",
            "retaliate",
            "bait",
            "darts",
            "shelter",
            "strikes",
        ],
    ),
    ("Longer turns", &["sequence", "slide", "gamble", "toggle", "bring-in", "cards"]),
    ("Dice and cards", &["deal", "roll", "slide", "gamble", "cards", draw::KEY]),
    (
        "Drops and swaps",
        &["hand", "revive", "gate", "bring-in", "spell", "tokens", "infect", "set-up", "swap", "swap-enemy"],
    ),
    ("Markers", &["follow", "bounce", "tokens", "discs", "darts"]),
    ("Stacks and guests", &["carry", "cover", "shed", "discs", "vertices", "hide", "infect", "share"]),
    ("Several boards", &["transfer", "orders"]),
    ("Secrets", &["secrets"]),
    (
        "Other goals",
        &["goal", "endings", "bait", "chase", "count-checks", "ban-checks", "counting", "facing-kings"],
    ),
];
/// These two stand for what a definition does not say by a key.
const PLAIN: &str = "(plain)";
const ARMIES: &str = "(armies)";

impl Catalogue {
    /// The [`THEMES`] of a game. It is not compiled to find out.
    pub fn themes(&self, name: &str) -> Vec<&'static str> {
        let Some((entry, rules)) = self.entry(name).ok().and_then(|it| Some((it, self.rules(it).ok()?)))
        else {
            return Vec::new();
        };
        let tables =
            ["mechanics", "secrets"].into_iter().filter_map(|key| rules.get(key).and_then(Value::as_table));
        let mut keys: Vec<&str> = tables.flat_map(|table| table.keys()).map(String::as_str).collect();
        keys.extend((keys.is_empty() && !rules.contains_key(draw::KEY)).then_some(PLAIN));
        keys.extend(entry.armies.as_ref().map(|_| ARMIES));
        keys.extend(rules.keys().map(String::as_str));
        THEMES
            .into_iter()
            .filter(|(_, own)| own.iter().any(|key| keys.contains(key)))
            .map(|(theme, _)| theme)
            .collect()
    }
}
