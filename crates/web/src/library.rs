//! The games, each in a PGN file that is rewritten before any change to it is told.

use std::cmp::Reverse;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Context;
use axum::http::StatusCode;
use fs_err::{self as fs, File};
use motley_catalogue::Catalogue;
use motley_files::write_whole;
use motley_play::{Sitting, read_records};
use motley_record::Reader;
use serde::{Deserialize, Serialize};

use crate::fault::{Answer, Fault};

const MOST_GAMES: usize = 1000;
/// So many stay in memory, with their clocks running.
const MOST_OPEN: usize = 64;

/// The name of a game, which is safe as that of a file.
#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(try_from = "String")]
pub(crate) struct Id(String);

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Id, &'static str> {
        let is_fit = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_fit.then_some(Id(text)).ok_or("the name of a game is 16 hexadecimal digits")
    }
}

/// What the list of games says about one.
#[derive(Serialize)]
pub(crate) struct Summary {
    id: Id,
    variant: String,
    players: [String; 2],
    result: String,
    /// Seconds since 1970.
    changed: u64,
}

/// A game in memory, with the time at which its file was last known to be the same.
struct Open {
    id: Id,
    sitting: Sitting,
    written: Option<SystemTime>,
}

pub(crate) struct Library {
    folder: PathBuf,
    /// The last to be used comes last.
    open: Mutex<Vec<Open>>,
}

fn written(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

impl Library {
    pub(crate) fn open(folder: &Path) -> anyhow::Result<Library> {
        fs::create_dir_all(folder).context("cannot keep games")?;
        Ok(Library { folder: folder.to_owned(), open: Mutex::default() })
    }

    fn path(&self, id: &Id) -> PathBuf {
        self.folder.join(format!("{}.pgn", id.0))
    }

    fn ids(&self) -> Answer<Vec<Id>> {
        let names =
            fs::read_dir(&self.folder)?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        Ok(names.filter_map(|name| Id::try_from(name.strip_suffix(".pgn")?.to_owned()).ok()).collect())
    }

    /// The latest first. A damaged one is listed too, and says what is wrong when it is opened.
    pub(crate) fn list(&self) -> Answer<Vec<Summary>> {
        let summary = |id: Id| {
            let path = self.path(&id);
            let game = File::open(&path).ok().and_then(|file| Reader::new(file).next()?.ok());
            let game = game.unwrap_or_default();
            let [white, black, result] =
                ["White", "Black", "Result"].map(|tag| game.tag(tag).unwrap_or("?").to_owned());
            let changed =
                written(&path).and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
            let variant = game.variant_name().unwrap_or_default();
            Summary { id, variant, players: [white, black], result, changed: changed.as_secs() }
        };
        let mut summaries: Vec<Summary> = self.ids()?.into_iter().map(summary).collect();
        summaries.sort_by_key(|summary| Reverse(summary.changed));
        Ok(summaries)
    }

    pub(crate) fn add(&self, sittings: &[Sitting]) -> Answer<Vec<Id>> {
        let _one_at_a_time = self.open.lock();
        if self.ids()?.len() + sittings.len() > MOST_GAMES {
            let cause = format!("at most {MOST_GAMES} games are kept; delete some first");
            return Err(Fault(StatusCode::TOO_MANY_REQUESTS, cause));
        }
        let add = |sitting: &Sitting| {
            let id = Id(format!("{:016x}", rand::random::<u64>()));
            self.write(&id, sitting).map(|()| id)
        };
        sittings.iter().map(add).collect()
    }

    pub(crate) fn remove(&self, id: &Id) -> Answer<()> {
        let _one_at_a_time = self.open.lock();
        fs::remove_file(self.path(id))
            .map_err(|error| Fault(StatusCode::NOT_FOUND, format!("cannot delete it: {error}")))
    }

    fn write(&self, id: &Id, sitting: &Sitting) -> Answer<()> {
        write_whole(&self.path(id), |file| file.write_all(sitting.record().as_bytes()))
            .map_err(|error| Fault(StatusCode::INTERNAL_SERVER_ERROR, format!("cannot write {error}")))
    }

    fn read(&self, id: &Id, catalogue: &Catalogue) -> Answer<Sitting> {
        let path = self.path(id);
        let file = File::open(&path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Fault(StatusCode::NOT_FOUND, format!("there is no such game: {error}")),
            _ => Fault(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
        })?;
        let loaded = read_records(file, catalogue, &catalogue.variant_or_default(None)?, 1);
        Ok(loaded.with_context(|| path.display().to_string())?.sittings.remove(0))
    }

    /// Works on a game, and saves it if its course has changed. What cannot be saved has not happened.
    pub(crate) fn with<T>(
        &self,
        id: &Id,
        catalogue: &Catalogue,
        work: impl FnOnce(&mut Sitting) -> Answer<T>,
    ) -> Answer<T> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        // Another server may share the folder.
        let known = open.iter().position(|open| open.id == *id).map(|index| open.remove(index));
        let mut sitting = match known.filter(|known| known.written == written(&self.path(id))) {
            Some(known) => known.sitting,
            None => self.read(id, catalogue)?,
        };
        let course = |sitting: &Sitting| (sitting.game().history().len(), sitting.ending());
        let before = course(&sitting);
        sitting.look_at_the_clocks();
        let answer = work(&mut sitting);
        if course(&sitting) != before {
            self.write(id, &sitting)?;
        }
        if open.len() >= MOST_OPEN {
            open.remove(0);
        }
        open.push(Open { id: id.clone(), sitting, written: written(&self.path(id)) });
        answer
    }
}
