//! The members of a zip.

use super::{UnpackError, checked, inflate, spend};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

/// The upper half of code page 437, in which the format has names that are not UTF-8.
const IBM_PC: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{A0}";

/// Unpacks the member with this index by a method from before deflate, if it can.
pub type LegacyUnpacker<'a> = &'a dyn Fn(usize) -> Option<Vec<u8>>;

pub struct Zip<'a>(ZipSliceArchive<&'a [u8]>);

pub struct Member<'a> {
    pub index: usize,
    pub name: String,
    record: ZipFileHeaderRecord<'a>,
}

/// A first member, the end of an empty zip, or the mark of one that was meant to span floppies.
pub fn is_zip(bytes: &[u8]) -> bool {
    let signatures: [&[u8]; 4] = [b"PK\x03\x04", b"PK\x05\x06", b"PK00PK", b"PK\x07\x08PK"];
    signatures.iter().any(|start| bytes.starts_with(start))
}

/// A member's name with `/` between its folders, whichever system zipped it or named it.
pub fn member_name(name: &str) -> String {
    let parts = name.split(['/', '\\']).filter(|p| !matches!(*p, "" | "."));
    parts.collect::<Vec<_>>().join("/")
}

fn damaged(cause: rawzip::Error) -> String {
    format!("the zip is damaged or cut short: {cause}")
}

impl<'a> Zip<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, String> {
        ZipArchive::from_slice(bytes).map(Self).map_err(damaged)
    }

    /// The files, without the folders.
    pub fn members(&self) -> Result<Vec<Member<'_>>, String> {
        let mut members = Vec::new();
        for (index, record) in self.0.entries().enumerate() {
            let record = record.map_err(damaged)?;
            let name = text(record.file_path().as_bytes());
            if !name.ends_with(['/', '\\']) {
                let name = member_name(&name);
                members.push(Member {
                    index,
                    name,
                    record,
                });
            }
        }
        Ok(members)
    }

    pub fn unpack(
        &self,
        Member { index, record, .. }: &Member,
        allowance: &mut usize,
        unpack_legacy: LegacyUnpacker,
    ) -> Result<Vec<u8>, UnpackError> {
        let length = usize::try_from(record.uncompressed_size_hint()).unwrap_or(usize::MAX);
        if length > *allowance {
            return Err(UnpackError::TooLarge);
        }
        if record.flags().is_encrypted() {
            return Err(UnpackError::Damaged("it needs a password".into()));
        }
        let entry = self.0.get_entry(record.wayfinder());
        let entry = entry.map_err(|cause| UnpackError::Damaged(cause.to_string()))?;
        let bytes = match record.compression_method() {
            CompressionMethod::DEFLATE => inflate(&mut entry.data(), allowance)?,
            CompressionMethod::STORE => {
                spend(allowance, entry.data().len())?;
                entry.data().into()
            }
            method => {
                spend(allowance, length)?;
                let unknown = || format!("its method, {method}, is not read here or has failed");
                unpack_legacy(*index).ok_or_else(|| UnpackError::Damaged(unknown()))?
            }
        };
        checked(bytes, record.crc32())
    }
}

fn text(name: &[u8]) -> String {
    let character = |&byte: &u8| match byte.checked_sub(0x80) {
        Some(index) => IBM_PC.chars().nth(index.into()),
        None => Some(byte.into()),
    };
    str::from_utf8(name).map_or_else(|_| name.iter().filter_map(character).collect(), Into::into)
}

#[test]
fn an_old_name_is_read_as_the_ibm_pc_showed_it() {
    assert_eq!(text(b"Espa\xA4a \x9C\xE1\xFF"), "España £ß\u{A0}");
}
