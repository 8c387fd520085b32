//! Settlement registries: neither cuts nor the workspace's size change a verdict, and what is chained again adds up.

#![no_main]

use kryverify::registry::{self, Options, Stream};
use kryverify::{Reason, Streaming};
use kryverify_fuzz::seed::{pick, seed};
use kryverify_fuzz::{check_with_less, choices, fields, given};
use kryverify_vectors::mint::registry::{chained, text, totals};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(
    init: seed(&["registry"], |case| vec![pick(case, &["registry", "registry_anchor", "party"])]),
    |input: &[u8]| run(input)
);

fn run(input: &[u8]) {
    let ([registry, anchor, party], mut random) = (fields(input), choices(input));
    let options =
        Options { anchor: given(anchor), party: given(party).and_then(|party| str::from_utf8(party).ok()) };
    let mut check = |registry: &[u8]| {
        let mut workspace = vec![0xA5; options.workspace_size()];
        let mut stream = Stream::new(&options, &mut workspace);
        for chunk in registry.chunks(random.usize(1..300)).chain([&[][..]]) {
            workspace.resize(stream.workspace_wanted(chunk.len()).max(workspace.len()), 0xA5);
            stream.update(&mut workspace, chunk);
        }
        let verdict = stream.finish(&mut workspace);
        let whole = |workspace: &mut [u8]| registry::verify(registry, &options, workspace);
        assert_eq!(whole(&mut vec![0; 20 * (registry.len() + anchor.len()) + 1024]), verdict);
        check_with_less(&verdict, random.usize(..1000), whole);
        verdict
    };
    _ = check(registry);

    // With true hashes, an edit reaches the rules behind them.
    let entries =
        registry.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice::<Value>(line).ok());
    let entries = chained(entries.filter(Value::is_object).collect());
    match check(text(&entries).as_bytes()) {
        Ok(verified) if entries.iter().all(|entry| entry["amount"].as_f64() < Some(1e300)) => {
            let totals = totals(&entries);
            let settled =
                options.party.map(|party| totals.get(party).map_or(0.0, |kry| kry.as_f64().unwrap()));
            assert_eq!((verified.parties as usize, verified.settled), (totals.len(), settled));
        }
        Ok(_) => {}
        Err(failure) => assert_ne!(failure.reason, Reason::EntryOutOfPlace),
    }
}
