//! Pictures to and from PNG files.

use std::{
    io::{self, Cursor, ErrorKind},
    iter,
};

use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Filter, Transformations};

/// The most pixels in a picture once it is scaled.
const MAX_PIXELS: usize = 1 << 28;

/// Whether to spend time on making a file small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// For frames that come by the thousand.
    Fast,
    /// For a picture to keep.
    Small,
}

/// Decodes a PNG of any colour type as red, green and blue, row after row. `accept` is first given
/// its width and height, and may refuse them.
pub fn decode<T>(
    file: &[u8],
    accept: impl FnOnce(usize, usize) -> Result<T, String>,
) -> Result<(T, Vec<[u8; 3]>), String> {
    let unreadable = |cause| format!("this is not a whole PNG picture: {cause}");
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    let accepted = accept(width, height)?;
    let channels = reader.output_color_type().0.samples();
    let mut bytes = vec![0; width * height * channels];
    reader.next_frame(&mut bytes).map_err(unreadable)?;
    let colour = |pixel: &[u8]| *pixel.first_chunk().unwrap_or(&[pixel[0]; 3]);
    Ok((accepted, bytes.chunks_exact(channels).map(colour).collect()))
}

/// Encodes `pixels`, row after row, with each drawn `scale` times as wide and as high.
///
/// ```
/// use zedex_tools::png::{Effort, encode};
///
/// let file = encode(2, 1, &[0, 1], &[[0, 0, 0], [255, 255, 255]], 4, Effort::Small)?;
/// assert!(file.starts_with(b"\x89PNG"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// The pixels do not fit the size or the palette, or would be none or over 268 million once scaled.
pub fn encode(
    width: usize,
    height: usize,
    pixels: &[u8],
    palette: &[[u8; 3]],
    scale: usize,
    effort: Effort,
) -> io::Result<Vec<u8>> {
    check_size(width, height, scale)?;
    let highest = pixels.iter().fold(0, |highest, index| highest.max(*index));
    if pixels.len() != width * height || !(usize::from(highest) + 1..=256).contains(&palette.len())
    {
        return Err(refusal(
            "the pixels do not fit the picture's size and palette",
        ));
    }

    let has_nibbles = palette.len() <= 16;
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, (width * scale) as u32, (height * scale) as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    encoder.set_depth(if has_nibbles {
        BitDepth::Four
    } else {
        BitDepth::Eight
    });
    // The fast compressor finds only runs of zero, which is what a row like the one above becomes.
    let (compression, filter) = match effort {
        Effort::Fast => (Compression::Fastest, Filter::Up),
        Effort::Small => (Compression::High, Filter::NoFilter),
    };
    encoder.set_compression(compression);
    encoder.set_filter(filter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rows(pixels, width, scale, has_nibbles))?;
    writer.finish()?;
    Ok(file)
}

/// [`encode`] for a picture that has red, green and blue for each pixel.
#[doc(hidden)]
pub fn encode_colours(
    width: usize,
    height: usize,
    pixels: &[[u8; 3]],
    scale: usize,
    effort: Effort,
) -> io::Result<Vec<u8>> {
    check_size(width, height, scale)?;
    let mut data = Vec::with_capacity(pixels.len() * scale * scale);
    for row in pixels.chunks(width) {
        let start = data.len();
        match scale {
            1 => data.extend_from_slice(row),
            _ => data.extend(row.iter().flat_map(|&pixel| iter::repeat_n(pixel, scale))),
        }
        let written = start..data.len();
        (1..scale).for_each(|_| data.extend_from_within(written.clone()));
    }
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, (width * scale) as u32, (height * scale) as u32);
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(match effort {
        Effort::Fast => Compression::Fastest,
        Effort::Small => Compression::Balanced,
    });
    encoder.set_filter(Filter::Sub);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(data.as_flattened())?;
    writer.finish()?;
    Ok(file)
}

fn check_size(width: usize, height: usize, scale: usize) -> io::Result<()> {
    let sides = [width, height, scale, scale];
    match sides.into_iter().try_fold(1, usize::checked_mul) {
        Some(0) => Err(refusal("the picture is empty")),
        Some(1..=MAX_PIXELS) => Ok(()),
        _ => Err(refusal(
            "the picture is over the limit of 268 million pixels",
        )),
    }
}

fn refusal(cause: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, cause)
}

fn rows(pixels: &[u8], width: usize, scale: usize, has_nibbles: bool) -> Vec<u8> {
    let mut data = Vec::with_capacity(pixels.len() * scale * scale);
    // With a spare pixel to fill the last byte of an odd width.
    let mut wide = vec![0; width * scale + 1];
    for row in pixels.chunks_exact(width) {
        if scale == 1 {
            wide[..width].copy_from_slice(row);
        } else {
            for (cell, index) in wide.chunks_exact_mut(scale).zip(row) {
                cell.fill(*index);
            }
        }
        let start = data.len();
        if has_nibbles {
            let pairs = wide.as_chunks().0.iter();
            data.extend(pairs.map(|[left, right]| left << 4 | right));
        } else {
            data.extend_from_slice(&wide[..width * scale]);
        }
        let written = start..data.len();
        (1..scale).for_each(|_| data.extend_from_within(written.clone()));
    }
    data
}
