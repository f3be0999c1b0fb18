module guild::chair {
    struct Guild has key { chair: address, dues: u64 }

    public entry fun set_dues(who: &signer, dues: u64) acquires Guild {
        let guild = borrow_global_mut<Guild>(@guild);
        assert!(signer::address_of(who) == guild.chair, 1);
        guild.dues = dues;
    }

    public entry fun appoint(who: &signer, chair: address) acquires Guild {
        assert!(signer::address_of(who) == chair, 1);
        borrow_global_mut<Guild>(@guild).chair = chair; // want critical `set Guild.chair`
    }

    public entry fun hand_over(who: &signer, chair: address) acquires Guild {
        let guild = borrow_global_mut<Guild>(@guild);
        assert!(signer::address_of(who) == guild.chair, 1);
        guild.chair = chair;
    }
}
