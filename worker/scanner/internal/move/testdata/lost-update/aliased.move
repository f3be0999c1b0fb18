module chips::table {
    struct Stack has key { chips: u64 }

    public entry fun pass(giver: &signer, to: address, amount: u64) acquires Stack {
        let from = signer::address_of(giver);
        let (mine, theirs) = (borrow_global<Stack>(from).chips, borrow_global<Stack>(to).chips);
        borrow_global_mut<Stack>(from).chips = mine - amount;
        borrow_global_mut<Stack>(to).chips = theirs + amount; // want high `two records differ`
    }

    public entry fun pass_to_other(giver: &signer, to: address, amount: u64) acquires Stack {
        let from = signer::address_of(giver);
        assert!(from != to, 1);
        let (mine, theirs) = (borrow_global<Stack>(from).chips, borrow_global<Stack>(to).chips);
        borrow_global_mut<Stack>(from).chips = mine - amount;
        borrow_global_mut<Stack>(to).chips = theirs + amount;
    }

    public entry fun pass_in_turn(giver: &signer, to: address, amount: u64) acquires Stack {
        let mine = borrow_global_mut<Stack>(signer::address_of(giver));
        mine.chips = mine.chips - amount;
        let theirs = borrow_global_mut<Stack>(to);
        theirs.chips = theirs.chips + amount;
    }
}
