module shop::forms {
    fun net(amount: u64): u64 {
        let fee = amount / 1000; // want `amount / 1000`
        amount - fee
    }

    fun fee_for_each(fee: u64): u64 { fee / 100 }

    fun fee_share(terms: &Terms, stake: u64): u64 { terms.earned * stake / terms.staked }
}
