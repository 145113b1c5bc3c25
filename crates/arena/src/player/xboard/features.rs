//! What an XBoard engine says of itself in answer to `protover`.

/// The features that the arena heeds, or that ask for nothing it would otherwise do.
const ACCEPTED: [&str; 16] = [
    "ping", "setboard", "usermove", "time", "reuse", "variants", "option", "memory", "smp", "nps", "done",
    "myname", "debug", "sigint", "sigterm", "colors",
];

/// What an engine has said of itself, in order.
#[derive(Default)]
pub(super) struct Features(Vec<(String, String)>);

impl Features {
    /// Reads the `name=value` and `name="value"` pairs of one line.
    fn read(mut text: &str) -> Vec<(String, String)> {
        let mut pairs = Vec::new();
        while let Some((name, rest)) = text.split_once('=') {
            let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |quoted| (quoted, '"'));
            let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
            pairs.push((name.trim().to_owned(), value.to_owned()));
            text = rest;
        }
        pairs
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.get(name) == Some("1")
    }

    pub(super) fn denies(&self, name: &str) -> bool {
        self.get(name) == Some("0")
    }

    pub(super) fn options(&self) -> Vec<String> {
        let options = self.0.iter().filter(|(name, _)| name == "option");
        options.filter_map(|(_, option)| Some(option.split_once(" -")?.0.to_owned())).collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Notes the features in a line, and returns the answers to them.
    pub(super) fn note(&mut self, line: &str) -> Vec<String> {
        let offered = line.strip_prefix("feature ").map(Features::read).unwrap_or_default();
        let answer = |(name, value): &(String, String)| {
            let is_accepted = ACCEPTED.contains(&name.as_str()) || value == "0";
            format!("{} {name}", if is_accepted { "accepted" } else { "rejected" })
        };
        let answers = offered.iter().map(answer).collect();
        self.0.extend(offered);
        answers
    }
}
