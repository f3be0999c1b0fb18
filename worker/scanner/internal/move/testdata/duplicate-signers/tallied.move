module ferry::wardens;

use sui::ecdsa_k1;

public struct Wardens has store { keys: vector<vector<u8>>, needed: u64 }

public fun approve(wardens: &Wardens, order: &vector<u8>, seals: vector<vector<u8>>) {
    let (mut good, mut n) = (0, 0);
    while (n < seals.length()) { // want high `one signer can repeat`
        let key = ecdsa_k1::secp256k1_ecrecover(&seals[n], order, 1);
        if (wardens.keys.contains(&key)) good = good + 1;
        n = n + 1;
    };
    assert!(good >= wardens.needed);
}

public fun approve_once(wardens: &Wardens, order: &vector<u8>, seals: vector<vector<u8>>) {
    let (mut good, mut n, mut met) = (0, 0, vec_set::empty());
    while (n < seals.length()) {
        let key = ecdsa_k1::secp256k1_ecrecover(&seals[n], order, 1);
        met.insert(key);
        if (wardens.keys.contains(&key)) good = good + 1;
        n = n + 1;
    };
    assert!(good >= wardens.needed);
}
