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
