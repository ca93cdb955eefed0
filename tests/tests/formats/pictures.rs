//! Indexed PNG files.

use std::io::Cursor;

use proptest::{prelude::*, sample::select};
use zedex_tools::png::{Effort, encode};

use crate::formats::samples::seeded;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_picture_decodes_to_its_pixels_scaled(
        width in 1_usize..12,
        height in 1_usize..6,
        scale in 1_usize..4,
        colours in select(&[2_u8, 16, 17, 255][..]),
        effort in select(&[Effort::Fast, Effort::Small][..]),
        noise: [u8; 60],
    ) {
        let palette: Vec<_> = (0..colours).map(|index| [index, !index, 9]).collect();
        let pixels = &noise.map(|byte| byte % colours)[..width * height];
        let file = encode(width, height, pixels, &palette, scale, effort).unwrap();

        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        prop_assert_eq!(reader.next_frame(&mut rgb).unwrap().width as usize, width * scale);
        let source = |at: usize| at / (width * scale) / scale * width + at % (width * scale) / scale;
        let expected = (0..pixels.len() * scale * scale).flat_map(|at| palette[usize::from(pixels[source(at)])]);
        prop_assert_eq!(rgb, expected.collect::<Vec<_>>());
    }
}

#[test]
fn an_impossible_picture_is_an_error() {
    for (width, pixel, scale) in [
        (1, 0, 0),
        (1, 0, usize::MAX),
        (1, 0, 20_000),
        (2, 0, 1),
        (1, 1, 1),
    ] {
        assert!(encode(width, 1, &[pixel], &[[0; 3]], scale, Effort::Fast).is_err());
    }
}
