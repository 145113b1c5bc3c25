//! Learned weights, and the file that holds them.

use std::collections::BTreeMap;
use std::fmt;
use std::fmt::Write;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use motley_files::read_text_file;
use motley_game::{Variant, digest, shortened};

use crate::network::Network;
use crate::shipped::shipped;
use crate::{TermName, WdlModel};

/// Each format has all that the one before it has, and the last is written. The second adds a network, and the
/// third a hash of the definition.
const FORMATS: [&str; 3] = ["motley-weights 1", "motley-weights 2", "motley-weights 3"];
const OPTIONAL_KEYS: [&str; 2] = ["network ", "definition "];
const DAMAGED: &str = "the weights are damaged or cut short";
const LARGEST_FILE: u64 = 16 << 20;

/// What has been learned about one game, or about all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model {
    /// The name of the game, or [`Model::SHARED`].
    pub variant: String,
    /// The [`fingerprint`] of its rules.
    pub rules: u64,
    /// The [`Variant::definition_hash`] of its rules, which older files lack.
    pub definition: Option<u64>,
    /// What its scores mean.
    pub wdl_model: WdlModel,
    /// The network whose neurons are among its terms.
    pub network: Option<Arc<Network>>,
    /// For each term by its name, the centipawns that it adds to the first guess in a middlegame and in an ending.
    pub terms: BTreeMap<String, [i32; 2]>,
}

/// A hash of the pieces and of one fixed game. It misses a change of rules that this game does not meet.
pub fn fingerprint(variant: &Variant) -> u64 {
    let mut piece_types: Vec<String> = variant
        .piece_types()
        .iter()
        .map(|piece_type| format!("{}{}", piece_type.letter, piece_type.moves))
        .collect();
    let mut game = variant.start();
    piece_types.sort();
    let mut text = format!("{} {}", piece_types.join(" "), game.text());
    // One game, in which the actions take their turns by their spelling.
    for step in 0..80 {
        let mut actions: Vec<_> =
            game.actions().into_iter().map(|action| (game.spell(action), action)).collect();
        actions.sort_by(|one, other| one.0.cmp(&other.0));
        let Some((spelling, action)) = actions.get(step * 7 % actions.len().max(1)) else { break };
        text += &format!(" {} {spelling}", actions.len());
        game.push(*action);
    }
    digest(&text)
}

impl Model {
    /// Stands for the name of a game in the model of what all games have in common.
    pub const SHARED: &str = "_shared";
    /// The largest weight.
    pub const LARGEST: i32 = 3000;

    /// The name of a model's file.
    pub fn file_name(variant: &str) -> String {
        format!("{variant}.weights")
    }

    /// The model that ships with Motley under a name, if one does.
    pub fn embedded(variant: &str) -> Option<Model> {
        let bytes = shipped(&Model::file_name(variant))?;
        Some(
            Model::read(&String::from_utf8_lossy(&bytes), None)
                .unwrap_or_else(|fault| panic!("the built-in weights of {variant} are faulty: {fault}")),
        )
    }

    /// What the games that ship with Motley have in common.
    pub fn shared() -> &'static Model {
        static SHARED: LazyLock<Model> = LazyLock::new(|| Model::embedded(Model::SHARED).unwrap_or_default());
        &SHARED
    }

    /// The weight of a term in the model of one game, unless it is of a piece type that the model has never met.
    pub(crate) fn own(&self, name: &TermName) -> Option<[i32; 2]> {
        let has_met = |(piece_type, _): (&str, &str)| {
            let prefix = format!("{piece_type}: ");
            self.terms.range(prefix.clone()..).next().is_some_and(|(name, _)| name.starts_with(&prefix))
        };
        self.terms
            .get(&name.own)
            .copied()
            .or_else(|| name.own.split_once(": ").is_none_or(has_met).then_some([0; 2]))
    }

    /// The weight of a term in the shared model.
    pub(crate) fn sum(&self, name: &TermName) -> [i32; 2] {
        let parts = name.shared.iter().filter_map(|name| self.terms.get(name));
        parts.fold([0; 2], |sum, part| [sum[0] + part[0], sum[1] + part[1]])
    }

    /// Reads a file. Its network lies beside it, unless that is a shared one that ships with Motley.
    pub fn load(path: &Path) -> Result<Model, String> {
        let text = read_text_file(path, LARGEST_FILE).map_err(|error| error.to_string())?;
        Model::read(&text, path.parent()).map_err(|fault| format!("{}: {fault}", path.display()))
    }

    /// Refuses a game that it was not fitted to.
    pub fn check(&self, variant: &Variant) -> Result<(), String> {
        if self.variant != variant.name() {
            Err(format!("the weights were fitted to {}, not to {}", shortened(&self.variant), variant.name()))
        } else if self.rules != fingerprint(variant)
            || self.definition.is_some_and(|hash| hash != variant.definition_hash())
        {
            Err(format!("the weights were fitted to other rules of {}; train it again", variant.name()))
        } else {
            Ok(())
        }
    }

    fn read(text: &str, folder: Option<&Path>) -> Result<Model, String> {
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        if !lines.next().is_some_and(|first| FORMATS.contains(&first)) {
            let formats = FORMATS.join("' or '");
            return Err(format!("this version of Motley reads weights that begin with '{formats}'"));
        }
        let hash = |line: &str, key: &str| u64::from_str_radix(line.strip_prefix(key)?, 16).ok();
        let sum = lines.next_back().and_then(|line| hash(line, "checksum "));
        if sum != Some(digest(&lines.clone().flat_map(|line| [line, "\n"]).collect::<String>())) {
            return Err(DAMAGED.to_owned());
        }
        let [network, definition] = OPTIONAL_KEYS.map(|key| lines.clone().find_map(|line| hash(line, key)));
        let body = lines.filter(|line| !OPTIONAL_KEYS.iter().any(|key| line.starts_with(key)));
        let model = Model::read_body(body).ok_or(DAMAGED)?;
        Ok(Model {
            network: network.map(|hash| Network::find(hash, folder)).transpose()?,
            definition,
            ..model
        })
    }

    fn read_body<'a>(mut lines: impl Iterator<Item = &'a str>) -> Option<Model> {
        let number = |text: &str| {
            text.parse().ok().filter(|number| (-Model::LARGEST..=Model::LARGEST).contains(number))
        };
        let variant = lines.next()?.strip_prefix("variant ")?.to_owned();
        let rules = u64::from_str_radix(lines.next()?.strip_prefix("rules ")?, 16).ok()?;
        let (margin, scale) = lines.next()?.strip_prefix("outlook ")?.split_once(' ')?;
        let wdl_model = WdlModel {
            margin: number(margin).filter(|&it| it >= 0)?,
            scale: number(scale).filter(|&it| it > 0)?,
        };
        let term = |line: &str| {
            let mut words = line.splitn(3, ' ');
            let weight = [number(words.next()?)?, number(words.next()?)?];
            Some((words.next()?.to_owned(), weight))
        };
        Some(Model {
            variant,
            rules,
            wdl_model,
            terms: lines.map(term).collect::<Option<_>>()?,
            ..Model::default()
        })
    }

    fn body(&self) -> String {
        let Model { variant, rules, definition, wdl_model: WdlModel { margin, scale }, network, terms } =
            self;
        let mut text = format!("variant {variant}\nrules {rules:016x}\noutlook {margin} {scale}\n");
        text.extend(definition.map(|hash| format!("definition {hash:016x}\n")));
        text.extend(network.iter().map(|network| format!("network {:016x}\n", network.hash())));
        terms
            .iter()
            .for_each(|(name, [middle, end])| writeln!(text, "{middle} {end} {name}").unwrap_or_default());
        text
    }
}

/// The text of its file.
impl fmt::Display for Model {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = self.body();
        writeln!(out, "{}\n{body}checksum {:016x}", FORMATS[FORMATS.len() - 1], digest(&body))
    }
}

#[cfg(test)]
mod tests {
    use motley_catalogue::Catalogue;

    use super::*;

    #[test]
    fn every_game_has_a_model_that_was_fitted_to_its_rules() {
        for about in Catalogue::built_in().list() {
            let model = Model::embedded(&about.name).expect(&about.name);
            assert_eq!(model.check(&Catalogue::built_in().variant(&about.name).unwrap()), Ok(()));
        }
    }

    #[test]
    fn a_network_of_its_own_has_to_lie_beside_it_whole() {
        use crate::network::{BAND, Layout};
        let network = Arc::new(Network::new(
            Layout::Stretched,
            1,
            &[("piece".to_owned(), vec![[-300; BAND]; 130])].into(),
            &BTreeMap::new(),
        ));
        let model = Model { variant: "a".to_owned(), network: Some(network.clone()), ..Model::default() };
        let folder = tempfile::tempdir().unwrap();
        let [weights, file] = ["a.weights", &network.file_name()].map(|name| folder.path().join(name));
        std::fs::write(&weights, model.to_string()).unwrap();
        assert!(Model::load(&weights).unwrap_err().contains("beside them"));
        let (bytes, mut changed) = (network.bytes(), network.bytes().to_vec());
        changed[500] ^= 1;
        for faulty in [&bytes[..1000], &changed] {
            std::fs::write(&file, faulty).unwrap();
            assert!(Model::load(&weights).unwrap_err().contains("damaged"));
        }
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(Model::load(&weights), Ok(model));
    }

    #[test]
    fn a_users_weights_do_not_rest_on_a_network_that_a_release_may_replace() {
        let (folder, model) = (tempfile::tempdir().unwrap(), Model::embedded("shogi").unwrap());
        let (weights, network) = (folder.path().join("a.weights"), model.network.clone().unwrap());
        std::fs::write(&weights, model.to_string()).unwrap();
        assert!(Model::load(&weights).unwrap_err().contains("beside them"));
        std::fs::write(folder.path().join(network.file_name()), network.bytes()).unwrap();
        assert_eq!(Model::load(&weights), Ok(model));
    }

    #[test]
    fn a_file_reads_back_unless_it_is_damaged() {
        let model = Model {
            variant: "a".to_owned(),
            terms: [("N value".to_owned(), [12, -3])].into(),
            ..Model::default()
        };
        let text = model.to_string();
        assert_eq!(Model::read(&text.replace('\n', "\r\n\r\n"), None), Ok(model));
        for faulty in [
            text.replace("12 -3", "13 -3"),
            text[..text.len() - 30].to_owned(),
            text.replace("weights 3", "weights 4"),
        ] {
            assert!(Model::read(&faulty, None).is_err(), "{faulty}");
        }
    }
}
