//! An `.ay` file that is accepted has no control code in its text, and its last song can be played.
#![no_main]

use zedex_core::{
    ay::Tune,
    kind::Kind,
    session::{File, Options, Profile, Rom, Session},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(tune) = Tune::parse(bytes) {
        let titles = tune.songs.iter().map(|song| &song.title);
        let mut texts = titles.chain([&tune.author, &tune.notes]);
        assert!(texts.all(|text| !text.contains(char::is_control)));
        let file = File::new("a.ay", bytes.into(), Kind::Tune);
        let (name, bytes) = (String::new(), vec![0; 0x4000]);
        let (options, profile, rom) = (Options::default(), Profile::default(), Rom { name, bytes });
        let mut session = Session::open(Some(&file), &options, &profile, Some(&rom)).unwrap();
        session.play_song(tune.songs.len() - 1);
        session.run_frame(&mut ()).unwrap();
    }
});
