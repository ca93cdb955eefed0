//! Finds the bytes in which a game gathers its controls, a bit for each.
//!
//! They show the keys that do nothing just now. Opposite directions nearly always have neighbouring
//! bits, with the other two beside them, and fire next.

use super::evidence::Evidence;
use crate::{Key, Keys};
use alloc::{collections::BTreeMap, vec::Vec};
use core::ops::Range;

/// Where the ROM keeps the codes of the last keys.
const ROM_KEY_STATE: Range<u16> = 0x5C00..0x5C10;

/// The keys that change each bit of a byte.
#[derive(Clone, Copy, Default)]
pub struct ControlByte([Keys; 8]);

impl ControlByte {
    pub fn find(all: &[Evidence]) -> Vec<Self> {
        let mut bytes = BTreeMap::<u16, Self>::new();
        for it in all {
            for &(address, mask) in &it.flags {
                let keys = &mut bytes.entry(address).or_default().0[mask.ilog2() as usize];
                *keys = *keys | it.key;
            }
        }
        let bytes = bytes.into_iter();
        (bytes.filter(|(address, byte)| !ROM_KEY_STATE.contains(address) && byte.is_of_controls()))
            .map(|(_, byte)| byte)
            .collect()
    }

    /// A copy of a half-row is no such byte, and nor is one in which a key changes several bits.
    fn is_of_controls(&self) -> bool {
        let bits = self.0.iter().filter(|keys| !keys.is_empty()).count();
        let changes: usize = self.0.iter().map(|keys| keys.iter().count()).sum();
        let is_in_place = |key: Key| self.bit(key) == Some(key as i32 % 5);
        bits >= 3 && changes == self.keys().iter().count() && !self.keys().iter().all(is_in_place)
    }

    pub fn keys(&self) -> Keys {
        self.0.into_iter().collect()
    }

    fn bit(&self, key: Key) -> Option<i32> {
        let bit = self.0.iter().position(|keys| keys.contains(key))?;
        Some(bit as i32)
    }

    /// Whether the keys have a bit each, with none between them.
    pub fn has_in_a_row(&self, keys: &[Key]) -> bool {
        let mask = keys
            .iter()
            .try_fold(0_u32, |mask, &key| self.bit(key).map(|bit| mask | 1 << bit));
        mask.is_some_and(|mask| mask >> mask.trailing_zeros() == (1 << keys.len()) - 1)
    }

    /// Whether they have the two bits that opposite directions most often do.
    pub fn has_as_pair(&self, keys: [Key; 2]) -> bool {
        matches!(keys.map(|key| self.bit(key)), [Some(a), Some(b)] if a ^ b == 1)
    }

    /// Whether the keys have the bits of the Kempston stick's left, right, up and down.
    pub fn is_like_kempston(&self, directions: [Key; 4]) -> bool {
        directions.map(|key| self.bit(key)) == [1, 0, 3, 2].map(Some)
    }
}
