//! Objects are found by id, name and tag, in their order, however many come and go.

use fastrand::Rng;
use glam::DVec2;
use ledge_engine::{Input, Obj, World, content::ObjectTemplate};
use ledge_tests::{Level, object};

const WORDS: [&str; 3] = ["ant", "bee", "cat"];

fn check(world: &World, expected: &[Obj]) {
    assert_eq!(world.objects().collect::<Vec<_>>(), expected);
    assert!(expected.iter().all(|object| world.find_id(world.id(*object)) == Some(*object)));
    for word in WORDS {
        let named = expected.iter().copied().filter(|object| world.name(*object) == word);
        assert!(world.named(word).eq(named));
        let tagged = expected.iter().copied().filter(|object| world.tags(*object).contains(&word.into()));
        assert!(world.tagged(word).eq(tagged));
    }
}

#[test]
fn a_world_and_its_snapshots_each_find_their_own_objects() {
    let mut rng = Rng::with_seed(1);
    let mut world = Level::empty().with_all((0..300).map(|number| object(&format!("o{number:03}")))).play().world;
    let mut expected: Vec<_> = world.objects().collect();
    let mut snapshots = Vec::new();
    for _ in 0..12 {
        for _ in 0..200 {
            let (word, place) = (WORDS[rng.usize(..WORDS.len())], rng.usize(..expected.len()));
            match rng.u8(..4) {
                0 => expected.extend(world.spawn(ObjectTemplate::new(word, DVec2::ZERO))),
                1 => world.destroy(expected.remove(place)),
                2 => world.set_name(expected[place], word),
                _ => world.set_tags(expected[place], vec![word.into(), WORDS[0].into()]),
            }
        }
        world.step(Input::default());
        snapshots.push((world.clone(), expected.clone()));
    }
    for (world, expected) in &snapshots {
        check(world, expected);
    }
}
