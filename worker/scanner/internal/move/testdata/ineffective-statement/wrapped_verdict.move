module gate::passes {
    use aptos_std::ed25519;

    fun signed(key: vector<u8>, seal: vector<u8>, text: vector<u8>): bool {
        assert!(vector::length(&seal) == 64, 1);
        let key = ed25519::new_unvalidated_public_key_from_bytes(key);
        ed25519::signature_verify_strict(&ed25519::new_signature_from_bytes(seal), &key, text)
    }

    public fun admit(key: vector<u8>, seal: vector<u8>, text: vector<u8>) {
        signed(key, seal, text); // want high `thrown away`
    }

    public fun admit_checked(key: vector<u8>, seal: vector<u8>, text: vector<u8>) {
        assert!(signed(key, seal, text), 2);
    }
}
