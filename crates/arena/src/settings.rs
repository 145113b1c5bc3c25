//! The `key=value` words that follow a flag such as `--engine`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::ArenaError;
use crate::error::excerpt;

/// The settings of one flag. Each is taken by whoever understands it, and any that is left over is an error.
#[derive(Clone, Debug)]
pub struct Settings {
    flag: &'static str,
    pairs: Vec<(String, String)>,
    /// The keys that have been asked for, which are the ones to suggest.
    known: Vec<&'static str>,
}

impl Settings {
    /// Splits each word at its first `=`.
    pub fn new(flag: &'static str, words: &[impl AsRef<str>]) -> Result<Settings, ArenaError> {
        let mut settings = Settings { flag, pairs: Vec::new(), known: Vec::new() };
        for word in words.iter().map(AsRef::as_ref) {
            // A line break would start a new command in a protocol, or a new tag in a record.
            if word.contains(char::is_control) {
                return Err(settings.fault(format!("'{}' holds a control character", excerpt(word))));
            }
            let Some((key, value)) = word.split_once('=') else {
                return Err(settings.fault(format!("'{}' is not of the form key=value", excerpt(word))));
            };
            settings.pairs.push((key.to_owned(), value.to_owned()));
        }
        Ok(settings)
    }

    /// As [`Settings::new`], but the first word may be a bare path, which stands for `file=PATH`.
    pub fn with_file(flag: &'static str, words: &[String]) -> Result<Settings, ArenaError> {
        let is_setting = |word: &str| {
            word.split_once('=').is_some_and(|(key, _)| key.chars().all(|c| c.is_ascii_alphabetic()))
        };
        let mut words = words.to_vec();
        if let Some(path) = words.first_mut().filter(|word| !is_setting(word)) {
            path.insert_str(0, "file=");
        }
        Settings::new(flag, &words)
    }

    /// The words with `=true` after each that is one of these switches.
    pub fn spell_out(words: &[String], switches: &[&str]) -> Vec<String> {
        let is_switch = |word: &str| switches.iter().any(|switch| switch.eq_ignore_ascii_case(word));
        words.iter().map(|word| if is_switch(word) { format!("{word}=true") } else { word.clone() }).collect()
    }

    /// Takes a truth value.
    pub fn switch(&mut self, key: &'static str) -> Result<bool, ArenaError> {
        Ok(self.choice(key, &[("true", true), ("false", false)])?.unwrap_or(false))
    }

    /// An error about this flag.
    pub fn fault(&self, reason: impl Into<String>) -> ArenaError {
        ArenaError::Setting { flag: self.flag, reason: reason.into() }
    }

    /// Takes the value of a key. Of several, the last counts.
    pub fn text(&mut self, key: &'static str) -> Option<String> {
        self.known.push(key);
        self.take(|other| other.eq_ignore_ascii_case(key)).pop().map(|(_, value)| value)
    }

    /// Refuses any setting that nobody has taken.
    pub fn finish(self) -> Result<(), ArenaError> {
        let Some((key, _)) = self.pairs.first() else { return Ok(()) };
        Err(self.fault(format!("there is no key '{}'; the keys are {}", excerpt(key), self.known.join(", "))))
    }

    /// Takes the settings whose keys are `wanted`, in their order. `label` stands for them in messages.
    pub(crate) fn all(
        &mut self,
        label: &'static str,
        wanted: impl Fn(&str) -> bool,
    ) -> Vec<(String, String)> {
        self.known.push(label);
        self.take(|key| wanted(&key.to_ascii_lowercase()))
    }

    fn take(&mut self, wanted: impl Fn(&str) -> bool) -> Vec<(String, String)> {
        self.pairs.extract_if(.., |(key, _)| wanted(key)).collect()
    }

    /// Takes a value that `read` understands. `expected` says what that is.
    pub(crate) fn value<T>(
        &mut self,
        key: &'static str,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, ArenaError> {
        let Some(text) = self.text(key) else { return Ok(None) };
        let refusal = || self.fault(format!("{key}={} should be {expected}", excerpt(&text)));
        read(text.trim()).map(Some).ok_or_else(refusal)
    }

    /// Takes a number in a range.
    pub(crate) fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, ArenaError> {
        let expected = format!("a number from {} to {}", range.start(), range.end());
        self.value(key, &expected, |text| text.parse().ok().filter(|number| range.contains(number)))
    }

    /// Takes a number that has no default.
    pub(crate) fn required<T: FromStr + PartialOrd + Display>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<T, ArenaError> {
        self.number(key, range)?.ok_or_else(|| self.fault(format!("{key}= is missing")))
    }

    /// Takes one of a few words, in any letter case.
    pub fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, ArenaError> {
        let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
        self.value(key, &words.join(" or "), |text| {
            choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, choice)| choice)
        })
    }
}
