module post::rounds {
    use std::signer;

    struct Round has key { carrier: address, tips: u64, note: u64 }

    public entry fun start(keeper: &signer, carrier: address) {
        move_to(keeper, Round { carrier, tips: 0, note: 0 });
    }

    public entry fun tip(keeper: &signer, carrier: address) acquires Round {
        let round = borrow_global_mut<Round>(signer::address_of(keeper));
        assert!(round.carrier == carrier, 1);
        round.tips = round.tips + 1;
    }

    public entry fun leave_note(_passer: &signer, keeper: address, note: u64) acquires Round {
        borrow_global_mut<Round>(keeper).note = note; // want medium `it demands no capability`
    }
}
