//! The ROMs that we know, by the SHA-1 of each 16K.

use crate::machine::memory::BANK_LEN;
use alloc::{
    string::{String, ToString},
    vec::Vec,
};

const SPECTRUM_48: [&str; 1] = ["5ea7c2b824672e914525d1d5c419d71b84a426a2"];
const SPECTRUM_128: [&str; 2] = [
    "4f4b11ec22326280bdb96e3baf9db4b4cb1d02c5",
    "80080644289ed93d71a1103992a154cc9802b2fa",
];

/// Versions 4.0 and 4.1.
pub const PLUS_3: [[&str; 4]; 2] = [
    [
        "e319ed08b4d53a5e421a75ea00ea02039ba6555b",
        "c9969fc36095a59787554026a9adc3b87678c794",
        "22e50c6ba4157a3f6a821bd9937cd26e292775c6",
        "65f031caa8148a5493afe42c41f4929deab26b4e",
    ],
    [
        "62ec15a4af56cd1d206d0bd7011eac7c889a595d",
        "1a7812c383a3701e90e88d1da086efb0c033ac72",
        "8df145d10ff78f98138682ea15ebccb2874bf759",
        "be365f331942ec7ec35456b641dac56a0dbfe1f0",
    ],
];

/// Three dumps of 5.03, and 5.04T.
pub const TR_DOS: [&str; 4] = [
    "21695e3f2a8f796386ce66eea8a246b0ac44810c",
    "0a74bd34538a03d0e1d214b425d95c14ad10c8c4",
    "c9d69cf3a0219f6e37e7eb5046961fa8fa8eb2c6",
    "745e9caf576e64a5386ad845256d28593d34cc40",
];

pub fn sha1(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()
}

/// Whether any emulator can be expected to have this ROM, so that a file need not hold it.
pub fn is_standard(rom: &[u8]) -> bool {
    let banks = Vec::from_iter(rom.chunks(BANK_LEN).map(sha1));
    banks == SPECTRUM_48
        || banks == SPECTRUM_128
        || PLUS_3.iter().any(|version| banks == version)
        || TR_DOS.iter().any(|version| banks == [*version])
}
