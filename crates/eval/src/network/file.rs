//! A network's weights, and the file that holds them.

use std::collections::BTreeMap;
use std::fs::File;
use std::hash::Hasher;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use fnv::FnvHasher;

use super::dense::DENSE;
use super::inputs::Layout;
use super::recipes::rows_per_owner;
use crate::shipped::shipped;

/// Neurons come in bands of so many, which fit a CPU's vector registers together.
pub const BAND: usize = 128;
/// The most bands of a network.
pub const MOST_BANDS: usize = 4;
/// The weight that makes a neuron fully active.
pub const ONE: f32 = 4096.0;

/// The first format is that of a stretched network, and the second that of a native one. The third, which is written, is
/// the second for either, with dense blocks.
const FORMATS: [&str; 3] = ["motley-network 1", "motley-network 2", "motley-network 3"];
/// The line after which the dense blocks follow.
const DENSE_BLOCKS: &str = "dense";
const EXTENSION: &str = "network";
const LARGEST_FILE: u64 = 16 << 20;

/// Each block by its name: the bands of its first row, then those of its second, and so on.
pub type Blocks<const N: usize> = BTreeMap<String, Vec<[i16; N]>>;

/// The weights from inputs to neurons.
#[derive(Debug, PartialEq, Eq)]
pub struct Network {
    layout: Layout,
    bands: usize,
    blocks: Blocks<BAND>,
    dense_blocks: Blocks<DENSE>,
    bytes: Vec<u8>,
    hash: u64,
}

impl Network {
    /// The weights are rounded as the file will have them.
    pub fn new(layout: Layout, bands: usize, blocks: &Blocks<BAND>, dense_blocks: &Blocks<DENSE>) -> Network {
        let boards = match layout {
            Layout::Stretched => "0 0 1".to_owned(),
            Layout::Native { files, ranks, boards } => format!("{files} {ranks} {boards}"),
        };
        let mut bytes = format!("{}\n{boards} {}\n", FORMATS[2], bands * BAND).into_bytes();
        write_blocks(blocks, bands, &mut bytes);
        bytes.extend(format!("{DENSE_BLOCKS}\n").bytes());
        write_blocks(dense_blocks, 1, &mut bytes);
        Network::read(bytes).expect("it has just been written")
    }

    /// Which boards it serves.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// How many bands of neurons each player's view has.
    pub fn bands(&self) -> usize {
        self.bands
    }

    /// The weights of the neurons that see squares.
    pub fn blocks(&self) -> &Blocks<BAND> {
        &self.blocks
    }

    /// Those of its dense neurons. There are none if it has no such neurons.
    pub fn dense_blocks(&self) -> &Blocks<DENSE> {
        &self.dense_blocks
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
            known.extend(shipped(&name).and_then(Network::read).map(Arc::new));
        }
        let will_stay = |network: &Network| folder.is_none() || network.layout == Layout::Stretched;
        if let Some(network) = known.iter().find(|network| network.hash == hash && will_stay(network)) {
            return Ok(Arc::clone(network));
        }
        let file = folder.and_then(|folder| File::open(folder.join(&name)).ok());
        file.and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes).ok())
            .ok_or_else(|| format!("the weights need the file {name} beside them"))?;
        let network = Network::read(bytes).filter(|network| network.hash == hash);
        network.map(Arc::new).ok_or_else(|| format!("{name} is damaged or cut short"))
    }

    fn read(bytes: Vec<u8>) -> Option<Network> {
        let mut rest = &bytes[..];
        let format = take_line(&mut rest).filter(|format| FORMATS.contains(format))?;
        let (layout, bands, blocks) = if format == FORMATS[0] {
            (Layout::Stretched, 1, read_unpacked_blocks(&mut rest)?)
        } else {
            let (layout, bands) = read_shape(take_line(&mut rest)?)?;
            (layout, bands, read_blocks(&mut rest, bands)?)
        };
        let dense_blocks = read_blocks(&mut rest, 1)?;
        Some(Network { layout, bands, blocks, dense_blocks, hash: hash(&bytes), bytes })
    }

    /// The contents of its file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// The blocks of the first format, which all have one size.
fn read_unpacked_blocks(rest: &mut &[u8]) -> Option<Blocks<BAND>> {
    let mut blocks = Blocks::new();
    while !rest.is_empty() {
        let name = take_line(rest)?;
        let pairs = rest.split_off(..2 * rows_per_owner(Layout::Stretched) * 2 * BAND)?.as_chunks::<2>().0;
        let bands = pairs.as_chunks::<BAND>().0.iter().map(|band| band.map(i16::from_le_bytes));
        blocks.insert(name.to_owned(), bands.collect());
    }
    Some(blocks)
}

/// Those up to the dense blocks, or to the end.
fn read_blocks<const N: usize>(rest: &mut &[u8], bands: usize) -> Option<Blocks<N>> {
    let mut blocks = Blocks::new();
    while !rest.is_empty() {
        let line = take_line(rest)?;
        if line == DENSE_BLOCKS {
            break;
        }
        let (rows, name) = line.split_once(' ')?;
        let packed = rest.split_off(..usize::from(rows.parse::<u16>().ok()?) * bands * (1 + N))?;
        blocks.insert(name.to_owned(), packed.chunks(1 + N).map(unpack).collect());
    }
    Some(blocks)
}

fn write_blocks<const N: usize>(blocks: &Blocks<N>, bands: usize, bytes: &mut Vec<u8>) {
    for (name, weights) in blocks {
        bytes.extend(format!("{} {name}\n", weights.len() / bands).bytes());
        bytes.extend(weights.iter().flat_map(pack));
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
    let native = Layout::Native { files: files.into(), ranks: ranks.into(), boards: boards.into() };
    Some((if files == 0 { Layout::Stretched } else { native }, bands))
}

/// A step, and then each weight as a signed number of steps.
fn pack<const N: usize>(band: &[i16; N]) -> impl Iterator<Item = u8> {
    let largest = band.iter().map(|weight| weight.unsigned_abs()).max().unwrap_or(0);
    let step = largest.div_ceil(i8::MAX as u16).clamp(1, u8::MAX.into());
    let steps = band.map(|weight| (f32::from(weight) / f32::from(step)).round() as i8 as u8);
    [step as u8].into_iter().chain(steps)
}

fn unpack<const N: usize>(packed: &[u8]) -> [i16; N] {
    std::array::from_fn(|neuron| i16::from(packed[1 + neuron] as i8) * i16::from(packed[0]))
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
        let dense_blocks = [("siege".to_owned(), vec![[-254; DENSE]; 24])].into();
        let network =
            Network::new(layout, 2, &[("hand: piece B".to_owned(), vec![band; 6])].into(), &dense_blocks);
        let kept = network.blocks()["hand: piece B"][5];
        assert!(band.iter().zip(kept).all(|(weight, kept)| (weight - kept).abs() <= 5), "{kept:?}");
        assert_eq!((network.layout(), network.dense_blocks()), (layout, &dense_blocks));
        let bytes = network.bytes();
        assert!(bytes.starts_with(b"motley-network 3\n9 10 1 256\n3 hand: piece B\n\x0a\x7f"));
        assert_eq!(Network::read(bytes[..bytes.len() - 1].to_vec()), None);
    }
}
