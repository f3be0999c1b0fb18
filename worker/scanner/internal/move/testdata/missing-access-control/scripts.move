module council::votes {
    use aptos_framework::transaction_context;

    struct Motion has key { script: vector<u8>, text: vector<u8> }

    public fun enact(next: vector<u8>) acquires Motion {
        let motion = borrow_global_mut<Motion>(@council);
        assert!(transaction_context::get_script_hash() == motion.script, 1);
        motion.script = next;
    }

    public fun rewrite(next: vector<u8>) acquires Motion {
        borrow_global_mut<Motion>(@council).script = next; // want `Motion.script`
    }
}

module council::guardians {
    use aptos_std::secp256k1;
    use std::vector;

    struct Council has key { guardian: vector<u8>, round: u64 }

    fun address_of_key(key: vector<u8>): vector<u8> {
        let bytes = vector::empty();
        while (vector::length(&bytes) < 20) { copy_last(&mut key, &mut bytes) };
        vector::append(&mut bytes, key);
        bytes
    }

    fun copy_last(from: &mut vector<u8>, to: &mut vector<u8>) { vector::push_back(to, vector::pop_back(from)) }

    public fun advance(round: u64, digest: vector<u8>, signature: vector<u8>) acquires Council {
        let council = borrow_global_mut<Council>(@council);
        assert!(address_of_key(secp256k1::ecdsa_recover(digest, 0, &signature)) == council.guardian, 1);
        council.round = round;
    }
}
