module jar::shares {
    struct Jar has key { worth: u64, shares: u64 }

    public fun add(jar: &mut Jar, amount: u64) {
        jar.worth = jar.worth + amount;
        let issued = if (jar.shares == 0) amount else amount * jar.shares / jar.worth; // want high `Jar.worth`
        jar.shares = jar.shares + issued;
    }

    public fun add_in_order(jar: &mut Jar, amount: u64) {
        let issued = if (jar.shares == 0) amount else amount * jar.shares / jar.worth;
        jar.worth = jar.worth + amount;
        jar.shares = jar.shares + issued;
    }
}
