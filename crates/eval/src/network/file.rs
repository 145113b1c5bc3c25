//! A network's weights, and the file that holds them.

use std::collections::BTreeMap;
use std::fs::File;
use std::hash::Hasher;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use fnv::FnvHasher;

use super::inputs::Layout;
use super::recipes::rows_per_owner;
use crate::shipped::shipped;

/// Neurons come in bands of so many, which fit a CPU's vector registers together.
pub const BAND: usize = 128;
/// The most bands of a network.
pub const MOST_BANDS: usize = 4;
/// The weight that makes a neuron fully active.
pub const ONE: f32 = 4096.0;

/// The first format is that of a stretched network, and the second that of a native one.
const FORMATS: [&str; 2] = ["motley-network 1", "motley-network 2"];
const EXTENSION: &str = "network";
const LARGEST_FILE: u64 = 16 << 20;

/// Each block by its name: the bands of its first row, then those of its second, and so on.
pub type Blocks = BTreeMap<String, Vec<[i16; BAND]>>;

/// The weights from inputs to neurons.
#[derive(Debug, PartialEq, Eq)]
pub struct Network {
    layout: Layout,
    bands: usize,
    blocks: Blocks,
    hash: u64,
}

impl Network {
    /// The weights are rounded as the file will have them. A stretched network has one band.
    pub fn new(layout: Layout, bands: usize, mut blocks: Blocks) -> Network {
        if layout != Layout::Stretched {
            blocks.values_mut().flatten().for_each(|band| *band = unpack(&pack(band)));
        }
        let network = Network { layout, bands, blocks, hash: 0 };
        Network { hash: hash(&network.bytes()), ..network }
    }

    /// Which boards it serves.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// How many bands of neurons each player's view has.
    pub fn bands(&self) -> usize {
        self.bands
    }

    /// Its weights.
    pub fn blocks(&self) -> &Blocks {
        &self.blocks
    }

    /// The hash of its file, by which models name it.
    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }

    /// The name of its file.
    pub fn file_name(&self) -> String {
        file_name(self.hash)
    }

    /// The network with this hash: one that ships with Motley, or one in the folder of a user's weights.
    ///
    /// A later release replaces a family's network. So a user's weights never rest on the one that ships, and need their
    /// own copy.
    pub(crate) fn find(hash: u64, folder: Option<&Path>) -> Result<Arc<Network>, String> {
        static SHIPPED: Mutex<Vec<Arc<Network>>> = Mutex::new(Vec::new());
        let (name, mut bytes) = (file_name(hash), Vec::new());
        let mut known = SHIPPED.lock().unwrap_or_else(PoisonError::into_inner);
        if known.iter().all(|network| network.hash != hash) {
            known.extend(shipped(&name).and_then(|bytes| Network::read(&bytes)).map(Arc::new));
        }
        let will_stay = |network: &Network| folder.is_none() || network.layout == Layout::Stretched;
        if let Some(network) = known.iter().find(|network| network.hash == hash && will_stay(network)) {
            return Ok(Arc::clone(network));
        }
        let file = folder.and_then(|folder| File::open(folder.join(&name)).ok());
        file.and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes).ok())
            .ok_or_else(|| format!("the weights need the file {name} beside them"))?;
        let network = Network::read(&bytes).filter(|network| network.hash == hash);
        network.map(Arc::new).ok_or_else(|| format!("{name} is damaged or cut short"))
    }

    fn read(bytes: &[u8]) -> Option<Network> {
        let (mut rest, mut blocks) = (bytes, Blocks::new());
        let (layout, bands) = match FORMATS.iter().position(|&format| bytes.starts_with(format.as_bytes()))? {
            0 => take_line(&mut rest).map(|_| (Layout::Stretched, 1))?,
            _ => take_line(&mut rest).and_then(|_| read_shape(take_line(&mut rest)?))?,
        };
        while !rest.is_empty() {
            let line = take_line(&mut rest)?;
            let (name, weights) = if layout == Layout::Stretched {
                let pairs = rest.split_off(..2 * rows_per_owner(layout) * 2 * BAND)?.as_chunks::<2>().0;
                (line, pairs.as_chunks::<BAND>().0.iter().map(|band| band.map(i16::from_le_bytes)).collect())
            } else {
                let (rows, name) = line.split_once(' ')?;
                let packed = rest.split_off(..usize::from(rows.parse::<u16>().ok()?) * bands * (1 + BAND))?;
                (name, packed.as_chunks().0.iter().map(unpack).collect())
            };
            blocks.insert(name.to_owned(), weights);
        }
        Some(Network { layout, bands, blocks, hash: hash(bytes) })
    }

    /// The contents of its file.
    pub fn bytes(&self) -> Vec<u8> {
        let heading = match self.layout {
            Layout::Stretched => format!("{}\n", FORMATS[0]),
            Layout::Native { files, ranks, boards } => {
                format!("{}\n{files} {ranks} {boards} {}\n", FORMATS[1], self.bands * BAND)
            }
        };
        let mut bytes = heading.into_bytes();
        for (name, weights) in &self.blocks {
            if self.layout == Layout::Stretched {
                bytes.extend(format!("{name}\n").bytes());
                bytes.extend(weights.iter().flatten().flat_map(|weight| weight.to_le_bytes()));
            } else {
                bytes.extend(format!("{} {name}\n", weights.len() / self.bands).bytes());
                bytes.extend(weights.iter().flat_map(pack));
            }
        }
        bytes
    }
}

fn take_line<'a>(rest: &mut &'a [u8]) -> Option<&'a str> {
    let line = rest.split_off(..=rest.iter().position(|&byte| byte == b'\n')?)?;
    Some(str::from_utf8(line).ok()?.trim_end())
}

/// Reads the files, ranks, boards and neurons. Returns the layout and the bands.
fn read_shape(line: &str) -> Option<(Layout, usize)> {
    let numbers: Vec<u16> = line.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let [files, ranks, boards, neurons] = numbers.try_into().ok()?;
    let bands = (1..=MOST_BANDS).find(|bands| bands * BAND == usize::from(neurons))?;
    Some((Layout::Native { files: files.into(), ranks: ranks.into(), boards: boards.into() }, bands))
}

/// A step, and then each weight as a signed number of steps.
fn pack(band: &[i16; BAND]) -> [u8; 1 + BAND] {
    let largest = band.iter().map(|weight| weight.unsigned_abs()).max().unwrap_or(0);
    let step = largest.div_ceil(i8::MAX as u16).clamp(1, u8::MAX.into());
    let steps = |weight: i16| (f32::from(weight) / f32::from(step)).round() as i8 as u8;
    std::array::from_fn(|index| index.checked_sub(1).map_or(step as u8, |neuron| steps(band[neuron])))
}

fn unpack([step, steps @ ..]: &[u8; 1 + BAND]) -> [i16; BAND] {
    steps.map(|steps| i16::from(steps as i8) * i16::from(*step))
}

fn file_name(hash: u64) -> String {
    format!("{hash:016x}.{EXTENSION}")
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_native_network_reads_back_with_each_weight_within_half_a_step() {
        let band: [i16; BAND] = std::array::from_fn(|neuron| 1270 - 19 * neuron as i16);
        let layout = Layout::Native { files: 9, ranks: 10, boards: 1 };
        let network = Network::new(layout, 2, [("hand: piece B".to_owned(), vec![band; 6])].into());
        let kept = network.blocks()["hand: piece B"][5];
        assert!(band.iter().zip(kept).all(|(weight, kept)| (weight - kept).abs() <= 5), "{kept:?}");
        let bytes = network.bytes();
        assert!(bytes.starts_with(b"motley-network 2\n9 10 1 256\n3 hand: piece B\n\x0a\x7f"));
        assert_eq!(Network::read(&bytes[..bytes.len() - 1]), None);
        assert_eq!(Network::read(&bytes), Some(network));
    }
}
